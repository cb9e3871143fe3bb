//! `escape lesson`.

use escape_store::{LessonName, SeatMatch, Store, Who};
use escape_teaching::Operation;

use crate::ask::confirm;
use crate::changes::carry_out;
use crate::flags::DataFlag;
use crate::output::{note, note_table, say_table};

/// Lists lessons, and puts right what was stored of one
#[derive(clap::Args)]
#[command(mut_arg("data", |data| data.global(true)))]
#[command(after_help = "A lesson is named as `escape lesson list` shows it: period3/2, or 7.

Examples:
  escape lesson list
  escape lesson void period3/2
  escape lesson excuse period3/2 \"Ada Quill\"
  escape lesson assign 7 period3")]
pub(crate) struct Lesson {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    data: DataFlag,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Lists the lessons, void ones too
    #[command(after_help = "Example:\n  escape lesson list period3")]
    List {
        /// Only this roster's [default: all]
        roster: Option<String>,
    },
    /// Leaves a lesson, or one race of it, out of every total
    #[command(
        after_help = "Examples:\n  escape lesson void period3/2\n  escape lesson void period3/2 --race 17"
    )]
    Void(Target),
    /// Brings back a lesson or a race that is void, or counts a race that too few were in
    #[command(after_help = "Example:\n  escape lesson count period3/2 --race 17")]
    Count(Target),
    /// Gives a lesson a title. Its column in the gradebook keeps the one it has
    #[command(after_help = "Example:\n  escape lesson title period3/2 \"Portals and keys\"")]
    Title {
        /// The lesson
        lesson: LessonName,
        /// Up to 60 characters
        title: String,
    },
    /// Keeps an absence from counting against a student
    #[command(after_help = "Example:\n  escape lesson excuse period3/2 \"Ada Quill\"")]
    Excuse {
        /// The lesson
        lesson: LessonName,
        /// Their id, full name or name on screen
        student: String,
    },
    /// Gives a lesson to a roster, or says who someone in it was
    #[command(after_help = "Examples:
  escape lesson assign 7 period3
  escape lesson assign 7 period3 --match \"root2=Ada Quill\" --match Sam=")]
    Assign {
        /// The lesson
        lesson: LessonName,
        /// The roster
        roster: String,
        /// Someone in the lesson is this student, or with nothing after the = a guest
        #[arg(long = "match", value_name = "NAME=STUDENT", value_parser = pair)]
        matches: Vec<(String, Option<Who>)>,
        /// Go ahead without asking
        #[arg(long)]
        yes: bool,
    },
    /// Makes one line of someone who joined twice, in a lesson without a roster
    #[command(after_help = "Example:\n  escape lesson merge 7 Ada2 Ada")]
    Merge {
        /// The lesson
        lesson: LessonName,
        /// The name, or the number in CSV's `student`, that goes
        student: String,
        /// The one that stays
        into: String,
    },
    /// Erases a lesson for good, with its names, results and guests' work
    #[command(after_help = "Example:\n  escape lesson erase 7 --yes")]
    Erase {
        /// The lesson
        lesson: LessonName,
        /// Go ahead. Without it, this only says what would be lost
        #[arg(long)]
        yes: bool,
    },
}

#[derive(clap::Args)]
struct Target {
    /// The lesson
    lesson: LessonName,
    /// Only this race, by its number in `escape results --races`
    #[arg(long, value_name = "N")]
    race: Option<i64>,
}

fn pair(text: &str) -> Result<(String, Option<Who>), &'static str> {
    let (name, student) = text.rsplit_once('=').ok_or("write it as NAME=STUDENT")?;
    Ok((name.trim().into(), Some(student.trim()).filter(|it| !it.is_empty()).map(Who::from)))
}

impl Lesson {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let records = self.data.records();
        let is_sure = matches!(self.action, Action::Erase { yes: true, .. });
        let operation = match self.action {
            Action::List { roster } => return list(&records.store, roster),
            Action::Void(Target { lesson, race }) => Operation::Void { lesson, race },
            Action::Count(Target { lesson, race }) => Operation::Count { lesson, race },
            Action::Title { lesson, title } => Operation::Title { lesson, title },
            Action::Excuse { lesson, student } => {
                Operation::Excuse { lesson, student: Who::Called(student) }
            }
            Action::Assign { lesson, roster, matches, yes } => {
                let plan = records.store.plan_assignment(&lesson, &roster, &matches)?;
                note_table(["in the lesson", "is", "going by"], 3, plan.seats.iter().map(seat_row));
                if !yes {
                    note("Add --match NAME=STUDENT for each that is wrong, or has no student.");
                    confirm("Assign the lesson so?")?;
                }
                Operation::Assign { lesson, roster, matches }
            }
            Action::Merge { lesson, student, into } => {
                Operation::MergeSeats { lesson, student, into }
            }
            Action::Erase { lesson, .. } => Operation::EraseLesson { lesson },
        };
        carry_out(records, operation, is_sure)
    }
}

fn seat_row(SeatMatch { seat, name, member, is_guess }: &SeatMatch) -> [String; 3] {
    let (student, evidence) = match member {
        Some(member) => (
            member.person.label(),
            if *is_guess { "the name" } else { "their code, or your --match" },
        ),
        None => ("a guest".into(), ""),
    };
    [format!("{name} ({seat})"), student, evidence.into()]
}

fn list(store: &Store, roster: Option<String>) -> anyhow::Result<()> {
    let roster = roster.map(|name| store.roster(&name)).transpose()?.map(|roster| roster.name);
    let mut lessons = store.lessons()?;
    lessons.retain(|lesson| roster.is_none() || lesson.roster == roster);
    if lessons.is_empty() {
        note("No lesson is stored yet.");
        return Ok(());
    }
    let row = |lesson: escape_store::Lesson| {
        let races = if lesson.is_void { "void".into() } else { lesson.races.to_string() };
        [lesson.name().to_string(), lesson.began, lesson.title, races, lesson.id.to_string()]
    };
    say_table(["lesson", "began", "title", "races", "class"], 3, lessons.into_iter().map(row))
}
