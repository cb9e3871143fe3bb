//! Runs one script: it takes requests and gives replies.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use escape_game::Command;
use parking_lot::Mutex;
use rhai::{AST, Array, Dynamic, Engine, Map, Scope};
use serde::{Deserialize, Serialize};

use super::engine::engine;
use super::faults;
use super::faults::Stop;
use super::helper::Helper;
use super::values::Values;
use super::view::{self, View};
use crate::FailureKind;
use crate::answer::{Answer, MAX_MARKS, MAX_NOTE};
use crate::messages::Briefing;
use crate::trace::Frame;

/// In one match. The log shows fewer still, and the rest would only cost time.
const MAX_PRINTS: usize = 1000;
const MAX_PRINTS_A_WATCHED_ROUND: usize = 30;
const MAX_PRINT_CHARS: usize = 512;

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    /// Begins a match, with nothing in `memory`.
    Compile(Script),
    Play(Option<Box<Briefing>>, Frame),
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Script {
    pub(super) source: String,
    pub(super) lacks: Vec<Helper>,
    /// For all the matches of this process together.
    pub(super) total_steps: Option<u64>,
    /// Whether each round's reply has its [`Values`].
    pub(super) is_watched: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Reply {
    /// A request that has no move to give gets the default.
    pub(super) answer: Result<Answer, Stop>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) warnings: Vec<Stop>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) values: Option<Values>,
}

impl From<Result<Answer, Stop>> for Reply {
    fn from(answer: Result<Answer, Stop>) -> Self {
        Self { answer, warnings: Vec::new(), values: None }
    }
}

pub(super) struct Interpreter {
    engine: Engine,
    source: String,
    script: AST,
    memory: Dynamic,
    is_watched: bool,
    prints_left: Arc<AtomicUsize>,
    view: Option<View>,
    /// The note and marks of the round under way.
    answer: Arc<Mutex<Answer>>,
}

impl Interpreter {
    pub(super) fn new(print: impl Fn(&str) + Send + Sync + 'static) -> Self {
        let mut engine = engine();
        view::register(&mut engine);
        Self {
            prints_left: register_printing(&mut engine, print),
            is_watched: false,
            answer: register_annotating(&mut engine),
            engine,
            source: String::new(),
            script: AST::empty(),
            memory: Map::new().into(),
            view: None,
        }
    }

    pub(super) fn handle(&mut self, request: Request) -> Reply {
        match request {
            Request::Compile(script) => self.compile(script),
            Request::Play(briefing, frame) => match View::next(self.view.take(), briefing, frame) {
                Some(view) => self.play(view),
                None => Err(Stop::new(FailureKind::Crashed, "the board is unreadable")).into(),
            },
        }
    }

    fn compile(&mut self, Script { source, lacks, total_steps, is_watched }: Script) -> Reply {
        self.memory = Map::new().into();
        self.is_watched = is_watched;
        self.prints_left.store(MAX_PRINTS, Ordering::Relaxed);
        if source == self.source {
            return Ok(Answer::default()).into();
        }
        self.script = match self.engine.compile(&source) {
            Ok(script) => script,
            Err(error) => return Err(faults::of_parsing(&error, &source)).into(),
        };
        for helper in lacks {
            view::switch_off(&mut self.engine, helper);
        }
        if let Some(total) = total_steps {
            let taken = AtomicU64::new(0);
            self.engine.on_progress(move |_| {
                (taken.fetch_add(1, Ordering::Relaxed) >= total).then(|| total.to_string().into())
            });
        }
        self.source = source;
        Reply {
            warnings: faults::warnings(&self.script, &self.source),
            ..Ok(Answer::default()).into()
        }
    }

    fn play(&mut self, view: View) -> Reply {
        self.view = Some(view.clone());
        if self.is_watched {
            self.prints_left.store(MAX_PRINTS_A_WATCHED_ROUND, Ordering::Relaxed);
        }
        let mut scope = Scope::new();
        scope.push_dynamic("memory", self.memory.take()).push("view", view);
        let value = self.engine.eval_ast_with_scope(&mut scope, &self.script);
        let values = self.is_watched.then(|| Values::of(&scope));
        self.memory = scope.rewind(1).remove("memory").unwrap_or_default();

        let command = value
            .map_err(|error| faults::of_running(*error, &self.source, &self.memory))
            .and_then(|value| self.command_in(&value));
        let said = std::mem::take(&mut *self.answer.lock());
        Reply { values, ..command.map(|command| Answer { command, ..said }).into() }
    }

    fn command_in(&self, value: &Dynamic) -> Result<Option<Command>, Stop> {
        if value.is_unit() {
            return Ok(None);
        }
        serde_json::from_value(value.to_string().trim().into())
            .map_err(|_| faults::of_last_value(value, &self.source))
    }
}

/// Gives the number of lines that may still be printed.
fn register_printing(
    engine: &mut Engine,
    print: impl Fn(&str) + Send + Sync + 'static,
) -> Arc<AtomicUsize> {
    let allowance = Arc::new(AtomicUsize::new(0));
    let left = allowance.clone();
    let print = Arc::new(move |line: &str| {
        if left.try_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1)).is_ok()
        {
            print(&line.chars().take(MAX_PRINT_CHARS).collect::<String>());
        }
    });
    let debug = print.clone();
    engine.on_print(move |line| print(line));
    engine.on_debug(move |line, _, _| debug(line));
    allowance
}

/// Adds `note` and `mark`, which fill in the answer that is returned.
fn register_annotating(engine: &mut Engine) -> Arc<Mutex<Answer>> {
    let answer = Arc::new(Mutex::new(Answer::default()));
    let noted = answer.clone();
    engine.register_fn("note", move |note: Dynamic| {
        noted.lock().note = note.to_string().chars().take(MAX_NOTE).collect();
    });
    let marked = answer.clone();
    engine.register_fn("mark", move |at: Array| {
        view::cell(&at).map(|at| {
            let marks = &mut marked.lock().marks;
            marks.push(at);
            marks.truncate(MAX_MARKS);
        })
    });
    answer
}
