//! The one thing that a viewer most needs to be told, during a match and between two.

use escape_protocol::{Phase, Player, PlayerKind, Start, Status};

use crate::comparison::by_whom;
use crate::{EventKind, Tone, Viewer};

/// For how long a lap or a key is news.
const MILESTONE_ROUNDS: u32 = 12;
const LATE_TURN_ROUNDS: u32 = 8;

/// The news line of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct News {
    /// What it is about, for a screen that adds a hint of its own.
    pub kind: NewsKind,
    /// Whole sentences.
    pub text: String,
    pub tone: Tone,
    /// Whether saying ready goes straight to the results, as only house bots are still racing.
    pub can_skip: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewsKind {
    /// The viewer's match is about to begin.
    Countdown,
    /// The viewer was caught, and will return.
    Caught,
    /// A turn missed its round, so the viewer's figure is not where it was drawn.
    LateTurn,
    /// The viewer has just finished a lap, taken a key or been given help.
    Milestone,
    /// The viewer can only look on: a watcher, a latecomer, or one who has finished or is out.
    Watching,
}

/// What starts the next race.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StartPrompt {
    /// A whole sentence, or nothing if all that there is to say is the offer.
    pub text: String,
    /// What saying ready would do, as in "Press Enter" or "Tap" followed by `to start now`.
    /// `None` if it would do nothing.
    pub offer: Option<String>,
}

impl Viewer {
    /// `None` between races, and while the viewer is simply racing.
    pub fn news(&self) -> Option<News> {
        let scene = &self.scene;
        let countdown = match scene.phase {
            Phase::Lobby(_) | Phase::Results(_) => return None,
            Phase::Countdown(seconds) => Some(seconds),
            Phase::Race => None,
        };
        let news = |kind, text, tone| Some(News { kind, text, tone, can_skip: false });
        let Some(me) = self.me() else {
            let text = countdown.map(|seconds| format!("Starting in {seconds}. {}", self.aim()));
            return news(NewsKind::Watching, text.unwrap_or_default(), Tone::Quiet);
        };
        let moved = self.arrival().map(|words| words + " ").unwrap_or_default();
        let done = |text, tone| {
            let can_skip = !scene.players.iter().any(|other| other.id != me.id && !is_house(other));
            Some(News { kind: NewsKind::Watching, text, tone, can_skip })
        };
        match (me.status, countdown) {
            (Status::Waiting, _) => {
                news(NewsKind::Watching, format!("{moved}You join the next race."), Tone::Notable)
            }
            (_, Some(seconds)) => {
                let team = self.my_team().map(|team| format!("You are on team {team}."));
                let text = format!(
                    "Get ready: {seconds}. {}",
                    self.arrival().or(team).unwrap_or(self.aim())
                );
                news(NewsKind::Countdown, text, Tone::Notable)
            }
            (Status::Caught, None) => news(NewsKind::Caught, self.setback(me), Tone::Bad),
            _ if self.is_still_in(me) && self.has_just_turned_late() => {
                news(NewsKind::LateTurn, "The network made that turn late.".into(), Tone::Notable)
            }
            _ if me.is_catching_up => news(
                NewsKind::Milestone,
                "Catch-up shield! Nothing can catch you for a moment.".into(),
                Tone::Good,
            ),
            _ if self.is_still_in(me) => news(NewsKind::Milestone, self.milestone(me)?, Tone::Good),
            (Status::Finished, None) => {
                done(format!("You escaped! Score {}.", me.score), Tone::Good)
            }
            _ => match by_whom(me) {
                "" => done("You are out.".into(), Tone::Bad),
                by_whom => done(format!("Caught{by_whom}! You are out."), Tone::Bad),
            },
        }
    }

    fn has_just_turned_late(&self) -> bool {
        self.late_turn
            .is_some_and(|round| self.scene.round.saturating_sub(round) < LATE_TURN_ROUNDS)
    }

    fn setback(&self, me: &Player) -> String {
        let place = if me.checkpoints_passed > 0 { "your last checkpoint" } else { "the start" };
        format!("Caught{}! You are back at {place} in a moment.", by_whom(me))
    }

    fn milestone(&self, me: &Player) -> Option<String> {
        let (kind, round) = self.milestone?;
        if self.scene.round.saturating_sub(round) >= MILESTONE_ROUNDS {
            return None;
        }
        if kind == EventKind::Lap {
            return Some(format!("Lap {} done! Go again.", me.finishes));
        }
        Some(match self.keys_lacking(me) {
            0 => "The X is open!".into(),
            lacking => format!("A key! Take {lacking} more."),
        })
    }

    /// `None` during a match.
    pub fn call(&self) -> Option<StartPrompt> {
        let start = match self.scene.phase {
            Phase::Lobby(start) | Phase::Results(start) => start,
            Phase::Countdown(_) | Phase::Race => return None,
        };
        let is_awaited = |player: &&Player| player.connected && !is_house(player) && !player.ready;
        let awaited = self.scene.players.iter().filter(is_awaited).count();
        let more = if awaited == 1 { "1 more is".into() } else { format!("{awaited} more are") };
        let is_ready = self.me().map(|me| me.ready);
        // A class is given time to read its results, however many are ready.
        let people =
            self.scene.players.iter().filter(|it| it.connected && it.kind == PlayerKind::Person);
        let is_reading = people.count() > 1 && (self.is_over() || !self.podium().is_empty());
        let text = match (start, is_ready) {
            (Start::Held, Some(_)) => "Wait here: the next race will be started for you.".into(),
            (Start::Held, None) => "The next race has not been started yet.".into(),
            (Start::In(seconds), _) if is_ready == Some(false) || is_reading || awaited == 0 => {
                format!("Starting in {seconds}.")
            }
            (Start::In(seconds), _) => format!("Starting in {seconds}, or when {more} ready."),
            (Start::WhenReady, None) => "The race starts when the players are ready.".into(),
            (Start::WhenReady, Some(true)) => format!("The race starts when {more} ready."),
            (Start::WhenReady, Some(false)) => String::new(),
        };
        let offer = if awaited == 1 && !is_reading { "to start now" } else { "when you are ready" };
        let is_offered = start != Start::Held && is_ready == Some(false);
        Some(StartPrompt { text, offer: is_offered.then(|| offer.into()) })
    }
}

fn is_house(player: &Player) -> bool {
    player.kind == PlayerKind::House
}
