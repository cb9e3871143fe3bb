//! `escape roster`.

mod codes;
mod import;
mod list;

use escape_protocol::Name;
use escape_store::Who::Called;
use escape_teaching::Operation;

use crate::changes::carry_out;
use crate::flags::DataFlag;

/// Keeps a class's students for a term, each with a personal code
#[derive(clap::Args)]
#[command(mut_arg("data", |data| data.global(true)))]
#[command(after_help = "Examples:
  escape roster import period3 export.csv
  escape roster codes period3 --out slips.html
  escape host --roster period3
  escape results --roster period3 --gradebook --out grades.csv")]
pub(crate) struct Roster {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    data: DataFlag,
}

#[derive(clap::Subcommand)]
enum Action {
    Import(import::Import),
    Codes(codes::Codes),
    /// Lists the rosters, or one roster's students
    #[command(after_help = "Examples:\n  escape roster list\n  escape roster list period3")]
    List {
        /// The roster [default: all]
        name: Option<String>,
        /// List those who were removed from it, moved or merged instead
        #[arg(long, requires = "name")]
        former: bool,
    },
    /// Adds one student, and shows their code
    #[command(after_help = "Example:\n  escape roster add period3 \"Kim Day\" --id 0047")]
    Add {
        /// The roster
        name: String,
        /// Their full name
        student: String,
        /// The school's id for them
        #[arg(long)]
        id: Option<String>,
    },
    /// Takes one student off a roster. Adding or importing them again brings back their record
    #[command(after_help = "Example:\n  escape roster remove period3 0047")]
    Remove {
        /// The roster
        name: String,
        /// Their id, full name or name on screen
        student: String,
    },
    /// Moves a student to another roster, with their code, results and work
    #[command(after_help = "Example:\n  escape roster move period3 0047 period4")]
    Move {
        /// The roster that they are on
        from: String,
        /// Their id, full name or name on screen
        student: String,
        /// The roster that they go to
        to: String,
    },
    /// Makes one student of two who are the same, with the results and work of both
    #[command(after_help = "Example:\n  escape roster merge period3 \"Ada Qiull\" \"Ada Quill\"")]
    Merge {
        /// The roster
        name: String,
        /// The id, full name or name on screen of the one who goes
        student: String,
        /// The one whose name and code stay
        into: String,
    },
    /// Chooses a student's name on screen, for every lesson from now on
    #[command(after_help = "Example:\n  escape roster rename period3 \"Sam Okoro\" Sammy")]
    Rename {
        /// The roster
        name: String,
        /// Their id, full name or name on screen
        student: String,
        /// 1 to 14 columns wide
        to: Name,
    },
    /// Sets how many of each student's best lessons the league counts
    #[command(after_help = "Example:\n  escape roster best period3 5")]
    Best {
        /// The roster
        name: String,
        /// How many [default: two in every three]
        #[arg(value_parser = clap::value_parser!(u32).range(1..))]
        classes: Option<u32>,
    },
    /// Erases a roster for good, with its students, codes, work, lessons and results
    #[command(after_help = "Examples:
  escape roster erase period3 --yes
  escape roster erase period3 --student 0047 --yes")]
    Erase {
        /// The roster
        name: String,
        /// Erase only this student, who may have been removed already
        #[arg(long)]
        student: Option<String>,
        /// Go ahead. Without it, this only says what would be lost
        #[arg(long)]
        yes: bool,
    },
}

impl Roster {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let records = self.data.records();
        let is_sure = matches!(self.action, Action::Erase { yes: true, .. });
        let operation = match self.action {
            Action::Import(import) => return import.run(records),
            Action::Codes(codes) => return codes.run(records),
            Action::List { name, former } => {
                return list::run(&records.store, name.as_deref(), former);
            }
            Action::Add { name, student, id } => {
                Operation::Add { roster: name, name: student, id: id.unwrap_or_default() }
            }
            Action::Remove { name, student } => {
                Operation::Remove { roster: name, student: Called(student) }
            }
            Action::Move { from, student, to } => {
                Operation::Move { roster: from, student: Called(student), to }
            }
            Action::Merge { name, student, into } => {
                Operation::Merge { roster: name, student: Called(student), into: Called(into) }
            }
            Action::Rename { name, student, to } => {
                Operation::Rename { roster: name, student: Called(student), to }
            }
            Action::Best { name, classes } => {
                Operation::CountBest { roster: name, lessons: classes }
            }
            Action::Erase { name, student: Some(student), .. } => {
                Operation::EraseStudent { roster: name, student: Called(student) }
            }
            Action::Erase { name, student: None, .. } => Operation::EraseRoster { roster: name },
        };
        carry_out(records, operation, is_sure)
    }
}
