//! `escape roster`.

mod codes;
mod import;
mod list;

use std::path::Path;

use anyhow::{Context, bail, ensure};
use escape_client::forget_codes;
use escape_protocol::{Name, Text, counted};
use escape_roster::Person;
use escape_store::{Member, Move, Store};

use crate::changes::say_change;
use crate::flags::DataFlag;
use crate::output::{note, say};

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
        let data = self.data.dir();
        let store = Store::new(&data);
        match self.action {
            Action::Import(import) => import.run(&store),
            Action::Codes(codes) => codes.run(&store, &data),
            Action::List { name, former } => list::run(&store, name.as_deref(), former),
            Action::Add { name, student, id } => add(&store, &name, &student, id),
            Action::Remove { name, student } => say_change(store.remove(&name, &student)?),
            Action::Move { from, student, to } => {
                let Move { words, namesake } = store.move_student(&from, &student, &to)?;
                if let Some(namesake) = namesake {
                    let name = namesake.person.label();
                    note(format!(
                        "{to} had {name} already. If they are one, use `escape roster merge`."
                    ));
                }
                say_change(words)
            }
            Action::Merge { name, student, into } => {
                say_change(store.merge(&name, &student, &into)?)
            }
            Action::Rename { name, student, to } => say(store.rename(&name, &student, &to)?),
            Action::Best { name, classes } => say(store.count_best(&name, classes)?),
            Action::Erase { name, student, yes } => erase(&store, &data, &name, student, yes),
        }
    }
}

fn add(store: &Store, name: &str, student: &str, id: Option<String>) -> anyhow::Result<()> {
    let mut person = Person::named(student);
    ensure!(person.name().contains(char::is_alphanumeric), "give the student's name, in quotes");
    person.school_id = Text::from(id.unwrap_or_default().trim()).to_string();
    let Member { person, screen_name, code, .. } = store.add(name, &person)?;
    say(format!("Added {}, who is {screen_name} on screen. Their code is {code}.", person.label()))
}

fn erase(
    store: &Store,
    data: &Path,
    name: &str,
    student: Option<String>,
    is_sure: bool,
) -> anyhow::Result<()> {
    let what = match &student {
        Some(student) => {
            format!("{}, with their code, work and results", store.find_erasable(name, student)?.1)
        }
        None => {
            let book = store.gradebook(name)?;
            let races: i64 = book.lessons.iter().map(|lesson| lesson.races).sum();
            format!(
                "{name}, with its {}, their work and the results of {}",
                counted(book.lines.len(), "student"),
                counted(races, "race")
            )
        }
    };
    if !is_sure {
        bail!("this would erase {what}, for good; add --yes to go ahead");
    }
    let codes = match &student {
        Some(student) => store.erase_student(name, student)?,
        None => store.erase_roster(name)?,
    };
    forget_codes(data, &codes).context("it is erased, but a remembered code may be left")?;
    note(
        "Slips, marks, backups and other files that you wrote are separate; delete those yourself.",
    );
    say(format!("Erased {what}."))
}
