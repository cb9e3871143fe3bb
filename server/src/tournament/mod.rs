//! Tournaments: qualifiers in parallel heats, then a final. Everyone races every qualifier, so that
//! nobody spends the lesson knocked out. The class holds the draw and the results; this runs them.

mod bots;
mod draw;
mod error;
mod organiser;
mod planning;
mod runner;

pub(crate) use self::error::TournamentError;
pub(crate) use self::organiser::Organiser;
pub(crate) use self::runner::Amendment;
