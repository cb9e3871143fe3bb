//! A pilot on a thread, for programs that do not call [`host_pilots`](super::host_pilots). These
//! limits stop accidents. They are checked between a script's steps, so one step can exceed them.

use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use rhai::{Array, Blob, Dynamic, Engine, EvalAltResult, INT, ImmutableString, Map, Position};

use super::engine::engine;
use super::interpreter::{Interpreter, Reply, Request};
use super::{MAX_TIME, faults};
use crate::bot::BotLog;

/// For the variables of the script, and again for those of each function call.
const MAX_WEIGHT: usize = 2 << 20;
/// Rhai adds up an array's strings, and the largest board must fit.
const MAX_TEXT: usize = 1 << 20;
const MAX_NESTING: usize = 32;
const USES_BETWEEN_WEIGHINGS: INT = 16;

pub(super) struct ThreadPilot {
    interpreter: Arc<Mutex<Interpreter>>,
    asked: Arc<Mutex<Instant>>,
}

impl ThreadPilot {
    pub(super) fn start(log: Arc<BotLog>) -> Self {
        let mut engine = engine();
        limit_memory(&mut engine);
        let asked = Arc::new(Mutex::new(Instant::now()));
        let clock = asked.clone();
        engine.on_progress(move |steps| {
            (steps % 64 == 0 && clock.lock().elapsed() > MAX_TIME).then_some(Dynamic::UNIT)
        });
        let interpreter = Interpreter::new(engine, move |line| log.relay(line.as_bytes()));
        Self { interpreter: Arc::new(Mutex::new(interpreter)), asked }
    }

    /// Runs off the caller's thread, so that a pilot inside a server never holds up a round.
    pub(super) async fn handle(&self, request: Request) -> Reply {
        let interpreter = self.interpreter.clone();
        let asked = self.asked.clone();
        let handled = tokio::task::spawn_blocking(move || {
            *asked.lock() = Instant::now();
            interpreter.lock().handle(request)
        });
        handled.await.unwrap_or_else(|_| Err(faults::broken_engine()))
    }
}

/// Unlike other errors, this kind cannot be caught by the script.
fn too_large() -> Box<EvalAltResult> {
    EvalAltResult::ErrorDataTooLarge("Variables".into(), Position::NONE).into()
}

fn limit_memory(engine: &mut Engine) {
    engine.set_max_string_size(MAX_TEXT).set_max_array_size(32 << 10).set_max_map_size(16 << 10);
    engine.register_fn("replace", |text: &mut ImmutableString, old: &str, new: &str| {
        replace(text, old, new)
    });
    engine.register_fn("replace", |text: &mut ImmutableString, old: char, new: &str| {
        replace(text, &old.to_string(), new)
    });

    // Rhai's own limits miss map keys, and what is put into a nested array by index.
    #[expect(deprecated, reason = "Rhai marks the hook as volatile, not as going away")]
    engine.on_var(|_, _, mut context| {
        let uses = context.tag().as_int().unwrap_or(0);
        *context.tag_mut() = (uses + 1).into();
        let mut allowance = MAX_WEIGHT;
        let mut variables = context.scope().iter_raw();
        let fits = uses % USES_BETWEEN_WEIGHINGS != 0
            || variables.all(|(_, _, value)| weigh(value, &mut allowance, 0).is_some());
        if fits { Ok(None) } else { Err(too_large()) }
    });
}

/// Rhai's own builds its result before it looks at the size.
fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Result<(), Box<EvalAltResult>> {
    if text.matches(old).count().saturating_mul(new.len()) > MAX_TEXT {
        return Err(too_large());
    }
    *text = text.replace(old, new).into();
    Ok(())
}

/// Takes a value's bytes from `allowance`; `None` if it runs out.
fn weigh(value: &Dynamic, allowance: &mut usize, depth: usize) -> Option<()> {
    let mut spend = |bytes| allowance.checked_sub(bytes).map(|left| *allowance = left);
    spend(if depth > MAX_NESTING { usize::MAX } else { size_of::<Dynamic>() })?;
    if value.is_array() {
        value.read_lock::<Array>()?.iter().try_for_each(|item| weigh(item, allowance, depth + 1))
    } else if value.is_map() {
        let map = value.read_lock::<Map>()?;
        spend(map.keys().map(|key| key.len() + 32).sum())?;
        map.values().try_for_each(|item| weigh(item, allowance, depth + 1))
    } else if value.is_string() {
        spend(value.read_lock::<ImmutableString>()?.len())
    } else if value.is_blob() {
        spend(value.read_lock::<Blob>()?.len())
    } else {
        Some(())
    }
}
