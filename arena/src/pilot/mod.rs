//! Pilots: Rhai scripts that run inside the program, once a round. A script's last value is its
//! move, and the map `memory` is kept from round to round.

mod sandbox;
mod view;

use std::sync::Arc;
use std::time::{Duration, Instant};

use escape_game::{Command, Entrant, Fault, Match, Plan};
use parking_lot::Mutex;
use rhai::{AST, Dynamic, Engine, EvalAltResult, Map, Position, Scope};

use self::sandbox::{MAX_SCRIPT_BYTES, MAX_STEPS};
use self::view::View;
use crate::brain::Dropped;
use crate::briefing::Briefing;
use crate::outside::MOVES;
use crate::trace::Positions;
use crate::voice::{Mistake, Voice, excerpt};

/// Far more than the steps need, unless each is a search of a huge array.
const MAX_TIME: Duration = Duration::from_secs(1);

/// A script that compiles.
pub struct Pilot {
    name: String,
    script: AST,
}

fn engine() -> Engine {
    let mut engine = sandbox::engine();
    view::register(&mut engine);
    engine
}

impl Pilot {
    pub fn compile(name: String, bytes: &[u8]) -> Result<Self, Fault> {
        if bytes.len() > MAX_SCRIPT_BYTES {
            return Err(Fault::new(1, 1, "the pilot is over the limit of 64 KiB; make it shorter"));
        }
        let script = engine()
            .compile(escape_game::decode_text(bytes)?)
            .map_err(|error| fault(error.position(), error.err_type().to_string()))?;
        Ok(Self { name, script })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Flies round 0 of `plan`, and gives the move.
    pub fn dry_round(self: Arc<Self>, plan: Plan) -> Result<Option<Command>, Fault> {
        let game = Match::new(plan, [Entrant::named(&self.name)]);
        let flight = Flight::new(self, Voice::new("", Arc::new(|_| ())));
        let view =
            View { briefing: Briefing::of(&game, 0), positions: Positions::of(&game).into() };
        flight.cockpit.fly(view, Map::new().into()).map(|(command, _)| command)
    }
}

/// A pilot in one match.
pub(crate) struct Flight {
    cockpit: Arc<Cockpit>,
    memory: Dynamic,
    voice: Arc<Voice>,
}

struct Cockpit {
    engine: Engine,
    pilot: Arc<Pilot>,
    took_off: Arc<Mutex<Instant>>,
}

impl Flight {
    pub(crate) fn new(pilot: Arc<Pilot>, voice: Arc<Voice>) -> Self {
        let (mut engine, printer, debugger) = (engine(), voice.clone(), voice.clone());
        engine.on_print(move |line| printer.relay(line.as_bytes()));
        engine.on_debug(move |line, _, _| debugger.relay(line.as_bytes()));
        let took_off = Arc::new(Mutex::new(Instant::now()));
        let clock = took_off.clone();
        engine.on_progress(move |steps| {
            (steps % 64 == 0 && clock.lock().elapsed() > MAX_TIME).then_some(Dynamic::UNIT)
        });
        Self {
            cockpit: Arc::new(Cockpit { engine, pilot, took_off }),
            memory: Map::new().into(),
            voice,
        }
    }

    /// Runs on a thread of its own, so that a pilot inside a server never holds up a round.
    pub(crate) async fn ask(
        &mut self,
        briefing: &Briefing,
        positions: &Arc<Positions>,
    ) -> Result<Option<Command>, Dropped> {
        let view = View { briefing: briefing.clone(), positions: positions.clone() };
        let (cockpit, memory) = (self.cockpit.clone(), self.memory.take());
        let flown = tokio::task::spawn_blocking(move || cockpit.fly(view, memory)).await;
        let flown = flown.unwrap_or_else(|_| Err(Fault::new(1, 1, "the script broke its engine")));
        let (command, memory) = flown.map_err(|fault| {
            let round = positions.round;
            self.voice
                .explain(Mistake::Crashed, || format!("was dropped in round {round}: {fault}"));
            Dropped
        })?;
        self.memory = memory;
        Ok(command)
    }
}

impl Cockpit {
    /// Gives the move and the new memory.
    fn fly(&self, view: View, memory: Dynamic) -> Result<(Option<Command>, Dynamic), Fault> {
        *self.took_off.lock() = Instant::now();
        let mut scope = Scope::new();
        scope.push_dynamic("memory", memory).push("view", view);
        let value: Dynamic = (self.engine.eval_ast_with_scope(&mut scope, &self.pilot.script))
            .map_err(|error| explain(*error))?;
        let memory = scope.rewind(1).remove("memory").unwrap_or_default();
        if value.is_unit() {
            return Ok((None, memory));
        }
        let word = excerpt(&value.to_string());
        let command = serde_json::from_value(word.as_str().into()).map_err(|_| {
            let message =
                format!("the script ended with `{word}`; end with {MOVES}, or () to carry on");
            Fault::new(1, 1, message)
        })?;
        Ok((Some(command), memory))
    }
}

fn explain(mut error: EvalAltResult) -> Fault {
    if let EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = error {
        return explain(*inner);
    }
    let position = error.take_position();
    let message = match error {
        EvalAltResult::ErrorTooManyOperations(_) => {
            format!("over {MAX_STEPS} steps in one round; look for a loop that does not end")
        }
        EvalAltResult::ErrorTerminated(..) => {
            format!("over {MAX_TIME:?} in one round; sort and search less")
        }
        EvalAltResult::ErrorDataTooLarge(..) => "over the memory limit; keep less data".into(),
        EvalAltResult::ErrorStackOverflow(_) => "calls nest over 16 deep; use a loop".into(),
        other => other.to_string(),
    };
    fault(position, message)
}

fn fault(position: Position, message: String) -> Fault {
    Fault::new(position.line().unwrap_or(1), position.position().unwrap_or(1), message)
}
