//! From keys to commands. A turn is shown at once, before the server has confirmed it.

use escape_protocol::{Command, Dir};
use escape_view::Viewer;

use crate::Action;
use crate::settings::Steering;

/// Rounds for which a turn is shown unconfirmed.
const UNCONFIRMED_ROUNDS: u32 = 3;

#[derive(Default)]
pub(crate) struct Turns {
    /// The latest turn asked for, and in which round.
    unconfirmed: Option<(Command, u32)>,
}

impl Turns {
    /// What `action` asks for, if the player can do that now.
    pub(crate) fn command(
        &mut self,
        action: Action,
        steering: Steering,
        viewer: &Viewer,
    ) -> Option<Command> {
        let scene = &viewer.scene()?;
        if scene.notice.is_some() || !viewer.me()?.status.is_on_board() {
            return None;
        }
        let ahead = match steering {
            Steering::Compass => Dir::N,
            Steering::Retro => self.facing(viewer).unwrap_or(Dir::N),
        };
        let turn = match action {
            Action::Up => Command::Go(ahead),
            Action::Right => Command::Go(ahead.turned(1)),
            Action::Down => Command::Go(ahead.turned(2)),
            Action::Left => Command::Go(ahead.turned(3)),
            Action::Stop => Command::Stop,
            Action::Fire => {
                return (scene.info.has_blaster || viewer.has_decoys()).then_some(Command::Fire);
            }
            Action::Warp => return scene.info.has_blaster.then_some(Command::Warp),
            Action::Quit
            | Action::Help
            | Action::Settings
            | Action::Follow
            | Action::Pause
            | Action::QuickSave
            | Action::Save
            | Action::Immortal => return None,
        };
        self.unconfirmed = Some((turn, scene.round));
        Some(turn)
    }

    /// Forgets a turn that has been made, or that never will be.
    pub(crate) fn catch_up(&mut self, viewer: &Viewer) {
        let round = viewer.scene().map_or(0, |scene| scene.round);
        let is_on_board = viewer.me().is_some_and(|me| me.status.is_on_board());
        self.unconfirmed = self.unconfirmed.filter(|&(turn, asked)| {
            let is_recent = (asked..asked.saturating_add(UNCONFIRMED_ROUNDS)).contains(&round);
            is_on_board && is_recent && Some(turn) != moving(viewer).map(Command::Go)
        });
    }

    /// Where the player is going. `None` is stopped.
    pub(crate) fn heading(&self, viewer: &Viewer) -> Option<Dir> {
        match self.unconfirmed {
            Some((Command::Go(dir), _)) => Some(dir),
            Some(_) => None,
            None => moving(viewer),
        }
    }

    pub(crate) fn facing(&self, viewer: &Viewer) -> Option<Dir> {
        self.heading(viewer).or(Some(viewer.me()?.figure?.dir))
    }
}

fn moving(viewer: &Viewer) -> Option<Dir> {
    viewer.me()?.figure.filter(|figure| figure.stepped).map(|figure| figure.dir)
}
