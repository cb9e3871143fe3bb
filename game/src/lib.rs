//! The rules of Escape! as pure code: no clock, file, socket or async.
//!
//! A [`Plan`], its entrants and the [`Order`]s given each round decide a [`Match`], on every
//! platform and in every later release. So there are no floats here and no hash-order iteration.

mod blaster;
mod board;
mod campaign;
mod course;
mod dice;
pub mod expedition;
mod figures;
mod fog;
mod generate;
mod geometry;
mod house;
mod matches;
mod modes;
mod recording;
mod round;
#[cfg(test)]
mod rule_tests;
mod script;
mod settings;
mod standings;
mod text;
mod tournament;

pub use blaster::{Gunnery, Target, Thing, ThingKind};
pub use board::{Board, MAX_SIDE};
pub use campaign::{Campaign, Verdict};
pub use course::{Course, Ground, Level};
pub use dice::Dice;
pub use figures::{Command, Entrant, Figure, Hunter, HunterKind, Player, PlayerId, State, Tally};
pub use fog::MAX_FOG;
pub use generate::{Layout, MIN_GENERATED_SIDE};
pub use geometry::{Dir, Pos};
pub use house::{HouseBot, Strength};
pub use matches::{Event, Match, Order, Round};
pub use modes::Mode;
pub use recording::Recording;
pub use script::{ScriptLine, looks_like_script, parse_script};
pub use settings::{MAX_HUNTERS, MAX_PLAYERS, MAX_TEAMS, Plan, PlanError, Settings, StarRule};
pub use standings::Standing;
pub use text::{Fault, MAX_FILE_BYTES, decode_text};
pub use tournament::{Heat, HeatResult, Schedule, Tournament};
