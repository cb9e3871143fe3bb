//! Runs one script: it takes requests and gives replies.

use std::sync::Arc;

use escape_game::Command;
use parking_lot::Mutex;
use rhai::{AST, Array, Dynamic, Engine, Map, Scope};
use serde::{Deserialize, Serialize};

use super::engine::engine;
use super::faults;
use super::faults::Stop;
use super::view::{self, View};
use crate::FailureKind;
use crate::answer::{Answer, MAX_MARKS, MAX_NOTE, MOVES};
use crate::failure::excerpt;
use crate::told::Briefing;
use crate::trace::Frame;

/// In one match. The log shows fewer still, and the rest would only cost time.
const MAX_PRINTS: usize = 1000;
const MAX_PRINT_CHARS: usize = 512;

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    Compile(String),
    Play(Option<Box<Briefing>>, Frame),
}

/// A request that has no move to give is answered with the default [`Answer`].
pub(super) type Reply = Result<Answer, Stop>;

pub(super) struct Interpreter {
    engine: Engine,
    source: String,
    script: AST,
    memory: Dynamic,
    view: Option<View>,
    /// The note and marks of the round under way.
    answer: Arc<Mutex<Answer>>,
}

impl Interpreter {
    pub(super) fn new(print: impl Fn(&str) + Send + Sync + 'static) -> Self {
        let mut engine = engine();
        view::register(&mut engine);
        register_printing(&mut engine, print);
        Self {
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
            Request::Compile(source) => {
                self.script = self.engine.compile(&source).map_err(faults::of_parsing)?;
                self.source = source;
                Ok(Answer::default())
            }
            Request::Play(briefing, frame) => {
                let view = View::next(self.view.take(), briefing, frame);
                let view =
                    view.ok_or(Stop::new(FailureKind::Crashed, "the board is unreadable"))?;
                self.view = Some(view.clone());
                let command = self.play(view)?;
                Ok(Answer { command, ..std::mem::take(&mut *self.answer.lock()) })
            }
        }
    }

    fn play(&mut self, view: View) -> Result<Option<Command>, Stop> {
        let mut scope = Scope::new();
        scope.push_dynamic("memory", self.memory.take()).push("view", view);
        let value: Dynamic = (self.engine.eval_ast_with_scope(&mut scope, &self.script))
            .map_err(|error| faults::of_running(*error, &self.source))?;
        self.memory = scope.rewind(1).remove("memory").unwrap_or_default();
        if value.is_unit() {
            return Ok(None);
        }
        let word = excerpt(&value.to_string());
        serde_json::from_value(word.as_str().into()).map_err(|_| {
            let message =
                format!("the script ended with `{word}`; end with {MOVES}, or () to carry on");
            Stop::new(FailureKind::Crashed, message)
        })
    }
}

fn register_printing(engine: &mut Engine, print: impl Fn(&str) + Send + Sync + 'static) {
    let printed = Mutex::new(0);
    let print = Arc::new(move |line: &str| {
        let mut printed = printed.lock();
        if *printed < MAX_PRINTS {
            *printed += 1;
            print(&line.chars().take(MAX_PRINT_CHARS).collect::<String>());
        }
    });
    let debug = print.clone();
    engine.on_print(move |line| print(line));
    engine.on_debug(move |line, _, _| debug(line));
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
