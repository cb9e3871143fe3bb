//! The small types that the rules and the wire each have their own of.

use escape_game::{self as game, State};
use escape_protocol::{self as wire, Status};

pub(crate) fn wire_cell(at: game::Pos) -> wire::Pos {
    wire::Pos { row: at.row as u16, col: at.col as u16 }
}

pub(crate) fn game_cell(at: wire::Pos) -> game::Pos {
    game::Pos::new(at.row as i16, at.col as i16)
}

pub(super) fn wire_dir(dir: game::Dir) -> wire::Dir {
    wire::Dir::ALL[dir as usize]
}

pub(crate) fn game_dir(dir: wire::Dir) -> game::Dir {
    game::Dir::ALL[dir as usize]
}

pub(crate) fn wire_command(command: game::Command) -> wire::Command {
    match command {
        game::Command::Go(dir) => wire::Command::Go(wire_dir(dir)),
        game::Command::Stop => wire::Command::Stop,
        game::Command::Fire => wire::Command::Fire,
        game::Command::Warp => wire::Command::Warp,
    }
}

/// A command from the wire, as the rules take it.
pub fn command(command: wire::Command) -> game::Command {
    match command {
        wire::Command::Go(dir) => game::Command::Go(game_dir(dir)),
        wire::Command::Stop => game::Command::Stop,
        wire::Command::Fire => game::Command::Fire,
        wire::Command::Warp => game::Command::Warp,
    }
}

pub(super) fn wire_status(state: State) -> Status {
    match state {
        State::Shielded => Status::Shielded,
        State::Racing => Status::Racing,
        State::Caught => Status::Caught,
        State::Finished => Status::Finished,
        State::Out => Status::Out,
    }
}

/// `None` for someone who is not in the match.
pub(crate) fn game_state(status: Status) -> Option<State> {
    match status {
        Status::Waiting => None,
        Status::Shielded => Some(State::Shielded),
        Status::Racing => Some(State::Racing),
        Status::Caught => Some(State::Caught),
        Status::Finished => Some(State::Finished),
        Status::Out => Some(State::Out),
    }
}

/// Both ways from one list, since the two enums name their kinds alike.
macro_rules! thing_kinds {
    ($($kind:ident),*) => {
        pub(super) fn wire_thing(kind: game::ThingKind) -> wire::ThingKind {
            match kind {
                $(game::ThingKind::$kind => wire::ThingKind::$kind),*
            }
        }

        pub(crate) fn game_thing(kind: wire::ThingKind) -> game::ThingKind {
            match kind {
                $(wire::ThingKind::$kind => game::ThingKind::$kind),*
            }
        }
    };
}

thing_kinds! {
    Bolt, Shell, LargeRock, MediumRock, SmallRock, LargeGunner, SmallGunner, Shield, Repair, Rapid,
    Boar, Queen, Monolith
}
