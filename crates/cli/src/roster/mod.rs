//! `escape roster`.

mod codes;
mod import;

use std::path::Path;

use anyhow::{Context, bail, ensure};
use escape_client::forget_codes;
use escape_protocol::{Name, Text, counted};
use escape_roster::Person;
use escape_store::{Member, Rosters};

use crate::flags::DataFlag;
use crate::output::{note, say, say_table};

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
    /// Takes one student off a roster. Their races stay, under their name on screen
    #[command(after_help = "Example:\n  escape roster remove period3 0047")]
    Remove {
        /// The roster
        name: String,
        /// Their id, full name or name on screen
        student: String,
    },
    /// Chooses a student's name on screen, for every class from now on
    #[command(after_help = "Example:\n  escape roster rename period3 \"Sam Okoro\" Sammy")]
    Rename {
        /// The roster
        name: String,
        /// Their id, full name or name on screen
        student: String,
        /// 1 to 14 columns wide
        to: Name,
    },
    /// Sets how many of each student's best classes the league counts
    #[command(after_help = "Example:\n  escape roster best period3 5")]
    Best {
        /// The roster
        name: String,
        /// How many [default: two in every three]
        #[arg(value_parser = clap::value_parser!(u32).range(1..))]
        classes: Option<u32>,
    },
    /// Erases a roster for good, with its students, codes, work, classes and results
    #[command(after_help = "Example:\n  escape roster erase period3 --yes")]
    Erase {
        /// The roster
        name: String,
        /// Go ahead. Without it, this only says what would be lost
        #[arg(long)]
        yes: bool,
    },
}

impl Roster {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let rosters = Rosters::new(&self.data.dir());
        match self.action {
            Action::Import(import) => import.run(&rosters),
            Action::Codes(codes) => codes.run(&rosters),
            Action::List { name: None } => list_rosters(&rosters),
            Action::List { name: Some(name) } => list_students(&rosters, &name),
            Action::Add { name, student, id } => add(&rosters, &name, &student, id),
            Action::Remove { name, student } => {
                say(format!("Removed {}.", label(&rosters.remove(&name, &student)?.person)))
            }
            Action::Rename { name, student, to } => {
                let member = rosters.rename(&name, &student, &to)?;
                say(format!("{} is {to} on screen.", label(&member.person)))
            }
            Action::Best { name, classes } => {
                rosters.count_best(&name, classes)?;
                let best = classes.map_or("two in every three".into(), |best| best.to_string());
                say(format!("Of each student's classes, the league counts the best {best}."))
            }
            Action::Erase { name, yes } => erase(&rosters, &self.data.dir(), &name, yes),
        }
    }
}

/// The full name, with the id if there is one.
fn label(person: &Person) -> String {
    match person.id() {
        "" => person.name(),
        id => format!("{} ({id})", person.name()),
    }
}

fn list_rosters(rosters: &Rosters) -> anyhow::Result<()> {
    let all = rosters.all()?;
    if all.is_empty() {
        note("There is no roster yet; `escape roster import` makes one.");
        return Ok(());
    }
    let rows = all.into_iter().map(|roster| [roster.name, roster.members.len().to_string()]);
    say_table(["roster", "students"], 1, rows)
}

fn list_students(rosters: &Rosters, name: &str) -> anyhow::Result<()> {
    let row = |Member { person, screen_name, .. }| {
        [person.id().to_owned(), person.name(), screen_name.to_string()]
    };
    say_table(["id", "name", "on screen"], 3, rosters.get(name)?.members.into_iter().map(row))
}

fn add(rosters: &Rosters, name: &str, student: &str, id: Option<String>) -> anyhow::Result<()> {
    let mut person = Person::named(student);
    ensure!(person.name().contains(char::is_alphanumeric), "give the student's name, in quotes");
    person.school_id = Text::from(id.unwrap_or_default().trim()).to_string();
    let Member { screen_name, code, .. } = rosters.add(name, &person)?;
    say(format!("Added {}, who is {screen_name} on screen. Their code is {code}.", label(&person)))
}

fn erase(rosters: &Rosters, data: &Path, name: &str, is_sure: bool) -> anyhow::Result<()> {
    let book = rosters.gradebook(name)?;
    let races: i64 = book.classes.iter().map(|class| class.races).sum();
    let what = format!(
        "{name}, with its {}, their work and the results of {}",
        counted(book.lines.len(), "student"),
        counted(races, "race")
    );
    if !is_sure {
        bail!("this would erase {what}, for good; add --yes to go ahead");
    }
    let codes: Vec<_> = rosters.get(name)?.members.into_iter().map(|member| member.code).collect();
    rosters.erase(name)?;
    forget_codes(data, &codes)
        .context("the roster is erased, but a remembered code of it may be left")?;
    note("Slips, marks and other files that you wrote are separate; delete those yourself.");
    say(format!("Erased {what}."))
}
