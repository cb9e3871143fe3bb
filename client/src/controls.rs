//! From a player's keys to commands, and their own figure ahead of the server.

use std::time::Duration;

use escape_protocol::{Ack, Command, Dir, Figure, KeyPress, ToServer};
use escape_steering::{Ms, RoundTrips, Sighting, Steering};
use escape_view::Viewer;
use tokio::time::{Instant, sleep_until};

use crate::layouts::CAPITAL_SIGMA;
use crate::settings::SteeringStyle;
use crate::{Action, Key};

/// A stray letter or two is a slip of the finger.
const SLIPS: u32 = 2;
const MAX_OVERSLEEP: Ms = 20;

pub(crate) struct Controls {
    steering: Steering,
    epoch: Instant,
    /// How late the timer has been. On Windows it can be 16 ms.
    oversleep: RoundTrips,
    /// Letters that did nothing, since the race began or the keys last proved to work.
    unknown_letters: u32,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            steering: Steering::default(),
            epoch: Instant::now(),
            oversleep: RoundTrips::default(),
            unknown_letters: 0,
        }
    }
}

impl Action {
    /// Where it steers a figure that is `facing` that way, if it steers.
    pub(crate) fn direction(self, style: SteeringStyle, facing: Dir) -> Option<Dir> {
        let ahead = if style == SteeringStyle::Retro { facing } else { Dir::N };
        let turns =
            [Self::Up, Self::Right, Self::Down, Self::Left].iter().position(|&it| it == self)?;
        Some([ahead, ahead.right(), ahead.reverse(), ahead.left()][turns])
    }
}

impl Controls {
    fn now(&self) -> Ms {
        self.epoch.elapsed().as_millis() as Ms
    }

    /// Takes in the scene that `viewer` has just seen.
    pub(crate) fn see(&mut self, viewer: &Viewer, ack: Option<Ack>) {
        let Some(scene) = viewer.scene() else { return };
        let me = viewer.me();
        let goal_is_open = viewer.goal_is_open(me.map(|me| me.id));
        self.steering.see(Sighting::of(scene, me, goal_is_open), ack, self.now());
        if scene.results().is_some() {
            self.unknown_letters = 0;
        }
    }

    pub(crate) fn is_held_up(&self) -> bool {
        self.steering.is_held_up()
    }

    pub(crate) fn reset(&mut self) {
        self.steering.reset();
    }

    pub(crate) fn ping(&mut self) -> Option<ToServer> {
        self.steering.clock.ping(self.now())
    }

    pub(crate) fn pong(&mut self) {
        self.steering.clock.pong(self.now());
    }

    pub(crate) fn allow_for(&mut self, screen: &RoundTrips) {
        self.steering.clock.screen.clone_from(screen);
    }

    /// Resolves when the player's figure has moved on, and wants drawing. Safe to cancel.
    pub(crate) async fn step(&mut self) {
        let before = self.figure();
        while self.figure() == before {
            let Some(due) = self.steering.next_step() else { return std::future::pending().await };
            let alarm = (due - self.oversleep.allowance().min(MAX_OVERSLEEP)).max(self.now());
            sleep_until(self.epoch + Duration::from_millis(alarm as u64)).await;
            self.oversleep.add(self.now() - alarm);
            self.steering.advance(self.now().max(due));
        }
    }

    /// What `action` asks for, if the player can do that now.
    pub(crate) fn press(
        &mut self,
        action: Action,
        style: SteeringStyle,
        viewer: &Viewer,
    ) -> Option<KeyPress> {
        let scene = viewer.scene().filter(|scene| scene.notice.is_none())?;
        let facing = if style == SteeringStyle::Retro { self.facing()? } else { Dir::N };
        let command = match action {
            Action::Up | Action::Right | Action::Down | Action::Left => {
                Command::Go(action.direction(style, facing)?)
            }
            Action::Stop => Command::Stop,
            Action::Fire if scene.info.has_blaster || viewer.has_decoys() => Command::Fire,
            Action::Warp if scene.info.has_blaster => Command::Warp,
            Action::Fire
            | Action::Warp
            | Action::Quit
            | Action::Help
            | Action::Settings
            | Action::Follow
            | Action::Pause
            | Action::QuickSave
            | Action::Save
            | Action::Immortal => return None,
        };
        self.steering.press(command, self.now())
    }

    /// What to tell a player on the board whose keyboard does not type what they think.
    pub(crate) fn advice(&mut self, key: Key, action: Option<Action>) -> Option<&'static str> {
        self.figure()?;
        match (key, action) {
            (Key::Char(CAPITAL_SIGMA), _) => {
                return Some("Turn Caps Lock off, or use the arrow keys.");
            }
            (Key::Char(typed), None) if typed.is_alphabetic() || !typed.is_ascii() => {
                self.unknown_letters = self.unknown_letters.saturating_add(1);
                if self.unknown_letters > SLIPS {
                    return Some("That key does nothing here. To steer, use the arrow keys.");
                }
            }
            // On an AZERTY keyboard the other two of the four work by chance.
            (Key::Down | Key::Right, _) | (_, Some(Action::Up | Action::Left)) => {
                self.unknown_letters = 0
            }
            _ => {}
        }
        None
    }

    /// Where the player's next key will act; `None` while they are off the board.
    pub(crate) fn figure(&self) -> Option<Figure> {
        self.steering.figure()
    }

    /// Where the player is going. `None` is stopped.
    pub(crate) fn heading(&self) -> Option<Dir> {
        self.steering.heading()
    }

    pub(crate) fn facing(&self) -> Option<Dir> {
        self.heading().or(Some(self.figure()?.dir))
    }
}
