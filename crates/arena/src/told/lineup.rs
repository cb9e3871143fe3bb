//! Gives players the steady indexes that bots rely on, while a room's list changes.

use std::sync::Arc;

use escape_game::{Dir, KeySet, PlayerId, Round, State};
use escape_protocol::{
    Board, Gunnery, HunterKind, Player, PlayerDetails, Scene, SeatId, Snapshot, Status,
};

use super::Briefing;
use crate::scene::{game_cell, game_dir, game_state, game_thing};
use crate::trace::{
    DecoyView, Frame, HunterView, Marksmanship, PlayerOutcome, PlayerResult, PlayerState, Results,
    ThingView, key_numbers,
};

/// The players of one match, as one bot has come to know them.
#[derive(Default)]
pub(crate) struct Lineup {
    runners: Vec<Runner>,
    /// The board and the bot's index in the last briefing.
    briefed: Option<(Arc<Board>, usize)>,
}

/// A player as last seen.
struct Runner {
    player: Player,
    details: PlayerDetails,
    gunnery: Option<Gunnery>,
    has_left: bool,
}

impl Lineup {
    pub(crate) fn index(&self, seat: SeatId) -> Option<usize> {
        self.runners.iter().position(|runner| runner.player.id == seat)
    }

    /// Takes in the next scene. A newcomer takes the index of someone who has left, if anyone has.
    pub(crate) fn follow(&mut self, scene: &Scene) {
        let in_match = || scene.snapshot.players.iter().filter(|it| it.status != Status::Waiting);
        for runner in &mut self.runners {
            runner.has_left = !in_match().any(|player| player.id == runner.player.id);
        }
        for player in in_match() {
            let known = self.index(player.id);
            let runner = Runner::new(scene, player, known.map(|index| &self.runners[index]));
            match known.or_else(|| self.runners.iter().position(|runner| runner.has_left)) {
                Some(index) => self.runners[index] = runner,
                None => self.runners.push(runner),
            }
        }
    }

    /// `None` if the last one still holds.
    pub(crate) fn fresh_briefing(&mut self, scene: &Scene, me: SeatId) -> Option<Briefing> {
        let you = self.index(me)?;
        let subject = Some((scene.snapshot.board.clone(), you));
        if self.briefed == subject {
            return None;
        }
        self.briefed = subject;
        Some(Briefing::new(scene, you))
    }

    pub(crate) fn frame(&self, scene: &Scene) -> Frame {
        let snapshot = &scene.snapshot;
        let players = (0..).map(PlayerId).zip(&self.runners);
        let things = snapshot.extras.iter().flat_map(|extras| &extras.things);
        let things = things.map(|thing| ThingView {
            kind: game_thing(thing.kind),
            at: game_cell(thing.at),
            dir: game_dir(thing.dir),
        });
        let decoys = scene.details.decoys.iter().filter_map(|decoy| {
            let player = PlayerId(self.index(decoy.owner)? as u16);
            Some(DecoyView { player, at: game_cell(decoy.at), ends: Round(decoy.ends) })
        });
        Frame {
            round: Round(snapshot.round),
            players: players.map(|(id, runner)| runner.state(id, snapshot)).collect(),
            stars: hunters(snapshot, HunterKind::Star),
            killers: hunters(snapshot, HunterKind::Killer),
            things: things.collect(),
            decoys: decoys.collect(),
            wave: scene.details.wave,
            commands: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub(crate) fn results(&self, scene: &Scene) -> Results {
        Results {
            rounds: Round(scene.snapshot.round),
            players: self.runners.iter().map(|runner| runner.outcome(scene)).collect(),
            teams: scene.snapshot.teams.clone(),
        }
    }
}

impl Runner {
    fn new(scene: &Scene, player: &Player, before: Option<&Self>) -> Self {
        let mut details = scene.details.players.get(&player.id).cloned().unwrap_or_default();
        // Wire 1 has only the best time, which is the first finish until there is a second.
        let remembered = before.and_then(|before| before.details.first_finish);
        details.first_finish = details.first_finish.or(remembered).or(player.record.best_time);
        let gunnery = scene.snapshot.gunnery(player.id);
        Self { player: player.clone(), details, gunnery, has_left: false }
    }

    fn state(&self, id: PlayerId, snapshot: &Snapshot) -> PlayerState {
        let figure = self.player.figure;
        let state = game_state(self.player.status).filter(|_| !self.has_left);
        PlayerState {
            id,
            at: game_cell(figure.map_or(snapshot.board.start, |figure| figure.at)),
            dir: figure.map_or(Dir::N, |figure| game_dir(figure.dir)),
            state: state.unwrap_or(State::Out),
            team: self.player.profile.team,
            stunned: self.gunnery.is_some_and(|gunnery| gunnery.stunned),
            health: None,
            hidden: figure.is_none(),
            keys: Some(key_numbers(KeySet::from_bits(self.details.keys))),
            lives: self.details.lives_left,
            shield: Some(self.details.shield_left),
            laps: Some(self.player.record.finishes),
            checkpoints: Some(self.details.checkpoints_passed),
            has_decoy: Some(self.details.has_decoy),
        }
    }

    fn outcome(&self, scene: &Scene) -> PlayerOutcome {
        let Player { id, profile, record, .. } = &self.player;
        let mut result = PlayerResult {
            name: profile.name.to_string(),
            finished: self.details.first_finish.map(Round),
            score: record.score,
            deaths: record.caught,
            place: record.place.map(usize::from),
            finishes: record.finishes,
            team: profile.team,
            blaster: self.gunnery.map(|Gunnery { shots, hits, pickups, points, .. }| {
                Marksmanship { shots, hits, pickups, points }
            }),
        };
        let mut place_points = self.details.place_points;
        // Only the table of results still has those who left.
        let table = scene.details.results.as_ref().filter(|_| self.has_left);
        if let Some(line) = table.and_then(|table| table.line(*id)) {
            result.score = line.score;
            result.place = Some(line.place.into());
            place_points = line.place_points.try_into().ok();
        }
        PlayerOutcome { result, place_points, error: None }
    }
}

fn hunters(snapshot: &Snapshot, kind: HunterKind) -> Vec<HunterView> {
    let of_kind = snapshot.hunters.iter().filter(|hunter| hunter.kind == kind);
    let figures = of_kind.filter_map(|hunter| hunter.figure);
    figures
        .map(|figure| HunterView {
            at: game_cell(figure.at),
            dir: game_dir(figure.dir),
            away: false,
        })
        .collect()
}
