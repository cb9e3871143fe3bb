//! The rules of Escape! as pure code: no clock, file, socket or async.
//!
//! A [`Plan`], its entrants and the [`Order`]s given each round decide a [`Match`], on every
//! platform and in every later release. So there are no floats here and no hash-order iteration.

mod blaster;
mod board;
mod campaign;
mod catch_up;
mod course;
mod decoy;
mod dice;
mod events;
pub mod expedition;
mod figures;
mod fog;
mod generate;
mod house;
mod hunting;
mod matches;
mod modes;
mod plan;
mod recording;
mod round;
mod rules;
mod script;
mod standings;
#[cfg(test)]
mod tests;
mod text;
mod track;

pub use blaster::{Gunnery, Target, ThingState};
pub use board::{Board, KeySet, MAX_KEYS, Sketch, looks_like_script};
pub use campaign::{Campaign, Verdict};
pub use course::{Course, Ground, Level};
pub use decoy::DECOY_ROUNDS;
pub use dice::Dice;
pub use escape_base::{
    Catcher, Command, Decoy, Dir, Figure, HunterKind, MAX_SIDE, Pos, Status, Thing, ThingKind,
};
pub use events::{Event, Order, Round};
pub use figures::{Entrant, HunterState, Player, PlayerId, Tally};
pub use fog::{MAX_FOG, Sight};
pub use generate::{Layout, MIN_GENERATED_SIDE};
pub use house::{BotStrength, HouseBot};
pub use matches::Match;
pub use modes::GameMode;
pub use plan::{MAX_HUNTERS, MAX_PLAYERS, MAX_TEAMS, Plan, PlanError};
pub use recording::Recording;
pub use rules::{Rules, StarRule};
pub use script::{ScriptEntry, ScriptLine, ScriptText};
pub use standings::{Performance, Placing, Ranking, TeamPlacing, place_points};
pub use text::{Fault, MAX_FILE_BYTES, decode_text, normalise_newlines};
