//! A place in a recording, and how it moves.

use std::time::Duration;

use escape_game::{Match, PlayerId, Pos, Recording};
use escape_protocol::ROUND_LENGTH;

use super::controls::{Control, LEAP};

/// In quarters of the real speed.
const SPEEDS: [(u32, &str); 6] = [(1, "1/4"), (2, "1/2"), (4, "1"), (8, "2"), (16, "4"), (32, "8")];
const REAL_SPEED: usize = 2;
/// A match is kept at this many moments, so that seeking replays only a little.
const BOOKMARKS: usize = 50;

/// One player in one round.
#[derive(Clone, Copy)]
struct Footprint {
    at: Pos,
    times_caught: u32,
}

pub(super) struct Playback<'a> {
    recording: &'a Recording,
    game: Match,
    bookmarks: Vec<Match>,
    /// By round, and then by player.
    footprints: Vec<Vec<Footprint>>,
    is_playing: bool,
    speed: usize,
    shows_routes: bool,
    remark: Option<&'static str>,
}

impl<'a> Playback<'a> {
    pub(super) fn new(recording: &'a Recording) -> Self {
        let mut bookmarks = Vec::new();
        let mut footprints = Vec::new();
        let every = (recording.rounds.len() / BOOKMARKS + 1) as u32;
        recording.replay(|game| {
            bookmarks.extend(game.round().0.is_multiple_of(every).then(|| game.clone()));
            let players = game.players().iter();
            let round = players.map(|player| Footprint {
                at: player.figure.at,
                times_caught: player.tally.caught,
            });
            footprints.push(round.collect());
        });
        Self {
            recording,
            game: recording.opening(),
            bookmarks,
            footprints,
            is_playing: true,
            speed: REAL_SPEED,
            shows_routes: false,
            remark: None,
        }
    }

    pub(super) fn game(&self) -> &Match {
        &self.game
    }

    pub(super) fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub(super) fn shows_routes(&self) -> bool {
        self.shows_routes
    }

    /// Why the last key did nothing.
    pub(super) fn remark(&self) -> Option<&str> {
        self.remark
    }

    pub(super) fn round_length(&self) -> Duration {
        let (quarters, _) = SPEEDS[self.speed];
        ROUND_LENGTH * 4 / quarters
    }

    /// Such as `x2  round 51/400`.
    pub(super) fn position(&self) -> String {
        let (_, speed) = SPEEDS[self.speed];
        let pace = if self.is_playing { format!("x{speed}") } else { "paused".into() };
        format!("{pace}  round {}/{}", self.round(), self.last_round())
    }

    pub(super) fn advance(&mut self) {
        self.seek(self.round() + 1);
        self.is_playing = self.round() < self.last_round();
    }

    /// Without a `followed` player, anyone's catch is the next.
    pub(super) fn obey(&mut self, control: Control, followed: Option<PlayerId>) {
        let round = self.round();
        self.remark = None;
        match control {
            Control::Pause => {
                self.is_playing = !self.is_playing;
                self.seek(if round == self.last_round() { 0 } else { round });
            }
            Control::StepBack => self.stop_at(round.saturating_sub(1)),
            Control::Step => self.stop_at(round + 1),
            Control::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Control::Slower => self.speed = self.speed.saturating_sub(1),
            Control::LeapBack => self.seek(round.saturating_sub(LEAP)),
            Control::Leap => self.seek(round + LEAP),
            Control::GoTo(tenths) => self.seek(self.last_round() * tenths / 10),
            Control::NextCatch => match self.next_catch(followed) {
                Some(catch) => self.stop_at(catch),
                None => {
                    self.is_playing = false;
                    self.remark = Some("There is no later catch. 0 goes back to the start.");
                }
            },
            Control::Routes => self.shows_routes = !self.shows_routes,
        }
    }

    pub(super) fn shortest_route(&self) -> Vec<Pos> {
        self.game.board().route()
    }

    pub(super) fn route_taken(&self, id: PlayerId) -> impl Iterator<Item = Pos> {
        let rounds = self.footprints.iter().take(self.round() + 1);
        rounds.filter_map(move |round| Some(round.get(id.index())?.at))
    }

    fn round(&self) -> usize {
        self.game.round().0 as usize
    }

    fn last_round(&self) -> usize {
        self.recording.rounds.len()
    }

    fn next_catch(&self, followed: Option<PlayerId>) -> Option<usize> {
        let catches = |round: &Vec<Footprint>| -> u32 {
            let players = round.iter().enumerate();
            let counted =
                players.filter(|&(index, _)| followed.is_none_or(|id| id.index() == index));
            counted.map(|(_, footprint)| footprint.times_caught).sum()
        };
        let so_far = catches(self.footprints.get(self.round())?);
        self.footprints.iter().position(|round| catches(round) > so_far)
    }

    pub(super) fn stop_at(&mut self, round: usize) {
        self.is_playing = false;
        self.seek(round);
    }

    fn seek(&mut self, round: usize) {
        let nearest = self.bookmarks.iter().rfind(|game| game.round().0 as usize <= round);
        let helps = |game: &&Match| round < self.round() || game.round() > self.game.round();
        if let Some(nearest) = nearest.filter(helps) {
            self.game = nearest.clone();
        }
        let rounds = self.recording.rounds.iter().take(round).skip(self.round());
        for orders in rounds {
            self.game.step(orders);
        }
    }
}
