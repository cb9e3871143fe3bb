//! From an entry to its mark. A 0 means that the bot ran and achieved nothing, or does not compile
//! on a machine that could have compiled it. All else that goes wrong gives no mark, and a cause.

use std::io;

use crate::build::BuildError;
use crate::builder::{Builder, Candidate};
use crate::entry::Entry;
use crate::environment_errors::{excuse_for, excuse_for_silence};
use crate::marking::Marker;
use crate::marks::{Marked, Status};

/// An entry's mark, and which of its files earned it.
#[derive(Debug)]
pub struct Assessment {
    /// Its path within the download.
    pub file: String,
    /// Its text.
    pub source: String,
    /// Other files that could have been the bot, and would have got the same mark.
    pub equals: Vec<String>,
    pub marked: Marked,
}

impl Assessment {
    /// Builds and plays every bot in `entry`. Call it outside any async runtime.
    pub fn of(entry: &Entry, builder: &Builder, marker: &Marker) -> io::Result<Self> {
        let unmarked = |unfit| Self {
            file: entry.file.clone(),
            source: String::new(),
            equals: Vec::new(),
            marked: Marked::unfit(unfit),
        };
        let candidates = match builder.candidates(entry) {
            Ok(candidates) => candidates,
            Err(unfit) => return Ok(unmarked(unfit)),
        };
        let mut all = candidates
            .iter()
            .map(|it| Self::of_one(it, entry, marker))
            .collect::<io::Result<Vec<_>>>()?;
        if all.iter().any(|one| one.marked.mark != all[0].marked.mark) {
            let outcome = |(candidate, one): (&Candidate, &Self)| {
                let mark = one.marked.mark.map_or("no mark".into(), |mark| mark.to_string());
                format!("{} ({mark})", candidate.source.path)
            };
            let outcomes: Vec<_> = candidates.iter().zip(&all).map(outcome).collect();
            return Ok(unmarked(BuildError::Unclear(format!(
                "the bot could be {}",
                outcomes.join(" or ")
            ))));
        }
        let mut first = all.remove(0);
        first.equals = all.into_iter().map(|other| other.file).collect();
        if entry.is_late == Some(true) && first.marked.status == Status::Ok {
            first.marked.status = Status::Late;
        }
        Ok(first)
    }

    fn of_one(
        Candidate { source, bot }: &Candidate,
        entry: &Entry,
        marker: &Marker,
    ) -> io::Result<Self> {
        let mut marked = match bot.as_ref().map(|bot| marker.mark(bot.contender())) {
            Ok(Ok(marked)) => marked,
            Ok(Err(error)) if error.kind() == io::ErrorKind::Interrupted => return Err(error),
            Ok(Err(error)) => Marked::unfit(BuildError::NotRun(error.to_string())),
            Err(unfit) => Marked::unfit(unfit.clone()),
        };
        let sources = entry.project.iter().flat_map(|project| project.reached_from(source));
        let words = sources.flat_map(|source| source.text.split(|c: char| !c.is_alphanumeric()));
        if let Some(excuse) = excuse(&marked, words) {
            marked = Marked { said: marked.said, ..Marked::unfit(BuildError::NotRun(excuse)) };
        }
        Ok(Self {
            file: source.origin.clone(),
            source: source.text.clone(),
            equals: Vec::new(),
            marked,
        })
    }
}

/// Why a program with these `words` in its source crashed, if that may be this machine's doing.
fn excuse<'a>(marked: &Marked, words: impl Iterator<Item = &'a str>) -> Option<String> {
    let race = marked.worst().filter(|race| race.failure().is_some_and(|it| it.fault.is_none()))?;
    let has_stopped_at_once = marked.status == Status::Crashed && marked.mark == Some(0);
    excuse_for(&race.last_words)
        .or_else(|| excuse_for_silence(words).filter(|_| has_stopped_at_once))
}

#[cfg(test)]
mod tests {
    use escape_arena::Contender;

    use super::*;
    use crate::build::build;
    use crate::sandbox::Sandbox;
    use crate::{Terms, Trust};

    fn mark(command: &str) -> io::Result<Marked> {
        let (setup, _) = Terms::default().load_for_estimate().unwrap();
        let marker = Marker::new(&setup.course, setup.seed, 1, Vec::new())?;
        marker.mark(&Contender::Outside(command.into()))
    }

    #[test]
    fn a_bot_that_this_machine_cannot_start_gets_no_mark() {
        // No system takes a NUL in a command, and this program hosts no pilots.
        assert!(mark("a\0b").is_err());
        let project = Entry::of_pilot("ada", "ada.rhai", b"()".into()).project.unwrap();
        let built = build(&Sandbox::new(Trust::default()), &project, &project.sources[0], "ada");
        let marked = Marked::unfit(built.err().unwrap());
        assert_eq!((marked.status, marked.mark), (Status::NotRun, None));
    }

    #[test]
    #[cfg(unix)]
    fn only_a_crash_is_excused_and_only_by_its_last_lines() {
        for (rest, is_excused) in [
            ("exit 1", true),
            ("yes '  at Bot.main' | head -n 20 >&2; exit 1", true),
            ("seq 9 >&2; exit 1", false),
            (r#"while read line; do echo '{"move":"E"}'; done"#, false),
        ] {
            let marked = mark(&format!("echo 'log: Permission denied' >&2; {rest}")).unwrap();
            assert_ne!(marked.status, Status::Ok);
            assert_eq!(excuse(&marked, std::iter::empty()).is_some(), is_excused, "{rest}");
        }
    }
}
