//! Tournaments: qualifiers in parallel heats, then a final. Everyone races every qualifier, so that
//! nobody spends the lesson knocked out. The class holds the draw and the results; this runs them.

mod draw;
mod error;
mod organiser;
mod pilots;
mod planning;
mod runner;

pub(crate) use self::error::TournamentError;
pub(crate) use self::organiser::Organiser;
pub(crate) use self::runner::Amendment;
