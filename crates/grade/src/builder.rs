//! Finds the bots in an entry and builds them, on tools that have first been proved to work.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use escape_arena::{Arena, Contender, Language, Listener};
use escape_game::{Board, Ground, Level, PlayerId, Rules};

use crate::build::{BuildError, Prepared, build};
use crate::entry::Entry;
use crate::environment_errors::excuse_for_build;
use crate::project::Project;
use crate::sandbox::{Sandbox, Trust};
use crate::source::{Source, SourceKind};

const LANE: &[u8] = b"3 x 8 0\n########\n#Y    X#\n########\n";
/// Enough to walk the lane, and to be dropped for not answering.
const TRIAL_ROUNDS: u32 = 8;

/// One for each language, which is tried out when the first entry needs it.
#[derive(Default)]
struct Toolchain {
    /// If it does not work, the cause.
    works: OnceLock<Result<(), String>>,
    is_modern: OnceLock<bool>,
}

/// Call its methods outside any async runtime.
pub struct Builder {
    sandbox: Sandbox,
    toolchains: BTreeMap<&'static str, Toolchain>,
}

/// One file of an entry that could be the bot.
pub(crate) struct Candidate<'a> {
    pub(crate) source: &'a Source,
    pub(crate) bot: Result<Prepared, BuildError>,
}

impl Candidate<'_> {
    fn plays(&self) -> bool {
        self.bot.as_ref().is_ok_and(|bot| try_out(bot.contender()).is_ok())
    }
}

impl Builder {
    /// Does nothing yet.
    pub fn new(trust: Trust) -> Self {
        let toolchains = SourceKind::ALL.map(|kind| (kind.name(), Toolchain::default()));
        Self { sandbox: Sandbox::new(trust), toolchains: toolchains.into() }
    }

    /// Whether a program has had to run with full access.
    pub fn has_run_unconfined(&self) -> bool {
        self.sandbox.has_run_unconfined()
    }

    /// An entry's one bot, and its path within the download.
    pub fn only_bot(&self, entry: &Entry) -> Result<(String, Prepared), BuildError> {
        match &self.candidates(entry)?[..] {
            [Candidate { source, bot }] => Ok((source.origin.clone(), bot.clone()?)),
            several => {
                let names: Vec<_> = several.iter().map(|it| it.source.path.as_str()).collect();
                Err(BuildError::Unclear(format!(
                    "the bot could be {}; take the others out",
                    names.join(" or ")
                )))
            }
        }
    }

    /// At least one. A file that does not read the game itself is among several only if it plays,
    /// and then it stands for the files that it launches.
    pub(crate) fn candidates<'a>(
        &self,
        entry: &'a Entry,
    ) -> Result<Vec<Candidate<'a>>, BuildError> {
        let project = entry.project.as_ref().map_err(|reason| BuildError::NoBot(reason.clone()))?;
        let starts = project.starts();
        let candidate = |source| Candidate {
            source,
            bot: self.build(project, source, entry.author.public_name()),
        };
        let (mut kept, mut idle, mut launched) = (Vec::new(), Vec::new(), Vec::new());
        for start in &starts {
            let candidate = candidate(start.source);
            if start.is_surely_a_bot
                || starts.len() == 1
                || matches!(candidate.bot, Err(BuildError::NotRun(_)))
            {
                kept.push(candidate);
            } else if candidate.plays() {
                launched.extend(
                    project.reached_from(start.source).into_iter().skip(1).map(|it| &it.path),
                );
                kept.push(candidate);
            } else {
                idle.push(candidate);
            }
        }
        if kept.iter().any(|it| !launched.contains(&&it.source.path)) {
            kept.retain(|it| !launched.contains(&&it.source.path));
        }
        let mut chosen = if kept.is_empty() { idle } else { kept };

        // What a file looks like is only a guess, which must not cost a bot that works.
        let others = project.passed_over(&starts);
        let could_play =
            |it: &Candidate| it.plays() || matches!(it.bot, Err(BuildError::NotRun(_)));
        if !others.is_empty() && !chosen.iter().any(could_play) {
            let working: Vec<_> =
                others.into_iter().map(candidate).filter(Candidate::plays).collect();
            chosen.retain(|it| working.is_empty() || it.source.reads_input());
            chosen.extend(working);
        }
        Ok(chosen)
    }

    /// A fault is the student's only on a machine that could have built the program.
    fn build(&self, project: &Project, start: &Source, name: &str) -> Result<Prepared, BuildError> {
        let (kind, toolchain) = (start.kind, &self.toolchains[start.kind.name()]);
        toolchain.works.get_or_init(|| self.prove(kind)).clone().map_err(BuildError::NotRun)?;
        match build(&self.sandbox, project, start, name) {
            Err(BuildError::Program(said)) => Err(
                match excuse_for_build(
                    &said,
                    project
                        .own_build
                        .as_deref()
                        .filter(|_| kind != SourceKind::Program(Language::Python)),
                ) {
                    Some(excuse) => BuildError::NotRun(excuse),
                    None if *toolchain.is_modern.get_or_init(|| self.is_modern(kind)) => {
                        BuildError::Program(said)
                    }
                    None => BuildError::NotRun(format!(
                        "it does not compile with this machine's {}, which is old; mark it with a newer one",
                        kind.name()
                    )),
                },
            ),
            outcome => outcome,
        }
    }

    fn build_text(&self, kind: SourceKind, text: &str) -> Result<Prepared, BuildError> {
        let path = kind.starter_file();
        let project = Project {
            sources: Vec::from_iter(Source::new(path.into(), path.into(), text.into())),
            ..Project::default()
        };
        build(&self.sandbox, &project, &project.sources[0], "starter")
    }

    /// On macOS and Windows, `javac` or `python` may be only a stub that offers to install itself.
    fn prove(&self, kind: SourceKind) -> Result<(), String> {
        let broken = |said: &str| {
            let said =
                said.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("nothing").trim();
            format!(
                "{} does not work on this machine, even for the starter; install it. It said: {said}",
                kind.name()
            )
        };
        match self.build_text(kind, kind.starter()) {
            Ok(starter) => try_out(starter.contender()).map_err(|said| broken(&said)),
            Err(BuildError::NotRun(reason)) => Err(reason),
            Err(fault) => Err(broken(&fault.to_string())),
        }
    }

    /// Whether it takes what students are taught today: Python 3.10, C++20 and Java 17.
    fn is_modern(&self, kind: SourceKind) -> bool {
        let text = match kind {
            SourceKind::Pilot => return true,
            SourceKind::Program(Language::Python) => "match 1:\n    case _:\n        pass\n",
            SourceKind::Program(Language::Cpp) => "#include <concepts>\nint main() {}\n",
            SourceKind::Program(Language::Java) => {
                "sealed interface A {} record Bot() implements A {}"
            }
        };
        self.build_text(kind, text).is_ok()
    }
}

/// Whether a bot plays at all. The error is what it said, or else why it was dropped.
fn try_out(bot: &Contender) -> Result<(), String> {
    let said = Arc::new(Mutex::new(Vec::new()));
    let heard = said.clone();
    let listener: Listener = Arc::new(move |line| {
        if let Ok(mut heard) = heard.lock() {
            heard.push(line.to_owned());
        }
    });
    let (board, _) = Board::parse(LANE).expect("the lane is a board");
    let rules = Rules { max_rounds: Some(TRIAL_ROUNDS), ..Rules::default() };
    let level = Level::new(String::new(), Ground::Drawn(board.into()), rules)
        .expect("the lane can be played");
    let arena = Arena::new(vec![bot.clone()], Vec::new(), &listener)
        .expect("there is space for one player");
    let played = arena.play_one(level.plan(0)).map_err(|error| error.to_string())?;
    match played.failures.get(&PlayerId(0)) {
        // This machine's failure is nothing against the bot, and marking will report it.
        Some(_) if played.ensure_ran().is_err() => Ok(()),
        Some(failure) if !played.game.player(PlayerId(0)).has_played() => Err(said
            .lock()
            .ok()
            .and_then(|said| said.first().cloned())
            .unwrap_or_else(|| failure.message.clone())),
        _ => Ok(()),
    }
}
