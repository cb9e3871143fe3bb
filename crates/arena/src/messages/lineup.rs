//! Gives players the steady indexes that bots rely on, while a room's list changes.

use std::sync::Arc;

use escape_game::{Dir, KeySet, PlayerId, Round};
use escape_protocol::{Board, HunterKind, Phase, Player, Scene, SeatId, Status};

use super::Briefing;
use crate::trace::{
    Frame, HunterView, Marksmanship, PlayerResult, PlayerState, Results, key_numbers,
};

/// The players of one match, as one bot has come to know them.
#[derive(Default)]
pub(crate) struct Lineup {
    /// As last seen. One who has left is out.
    players: Vec<Player>,
    /// The board and the bot's index in the last briefing.
    briefed: Option<(Arc<Board>, usize)>,
}

impl Lineup {
    pub(crate) fn index(&self, seat: SeatId) -> Option<usize> {
        self.players.iter().position(|player| player.id == seat)
    }

    /// Takes in the next scene. A newcomer takes the index of someone who has left, if anyone has.
    pub(crate) fn follow(&mut self, scene: &Scene) {
        let in_match = || scene.players.iter().filter(|it| it.status != Status::Waiting);
        let has_left = |known: &Player| !in_match().any(|player| player.id == known.id);
        for leaver in self.players.iter_mut().filter(|known| has_left(known)) {
            leaver.status = Status::Out;
        }
        for player in in_match() {
            match self.index(player.id).or_else(|| self.players.iter().position(has_left)) {
                Some(index) => self.players[index].clone_from(player),
                None => self.players.push(player.clone()),
            }
        }
    }

    /// `None` if the last one still holds.
    pub(crate) fn fresh_briefing(&mut self, scene: &Scene, me: SeatId) -> Option<Briefing> {
        let you = self.index(me)?;
        let subject = Some((scene.board.clone(), you));
        if self.briefed == subject {
            return None;
        }
        self.briefed = subject;
        Some(Briefing::new(scene, you))
    }

    pub(crate) fn frame(&self, scene: &Scene) -> Frame {
        let players = (0..).map(PlayerId).zip(&self.players);
        let id_of = |seat| Some(PlayerId(self.index(seat)? as u16));
        let decoys = scene.decoys.iter().filter_map(|it| Some(it.owned_by(id_of(it.owner)?)));
        Frame {
            round: Round(scene.round),
            players: players.map(|(id, player)| state(id, player, scene)).collect(),
            stars: hunters(scene, HunterKind::Star),
            killers: hunters(scene, HunterKind::Killer),
            things: scene.things.clone(),
            decoys: decoys.collect(),
            wave: scene.wave,
            commands: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub(crate) fn results(&self, scene: &Scene) -> Results {
        Results {
            rounds: Round(scene.round),
            players: self.players.iter().map(|player| result(player, scene)).collect(),
            teams: scene.teams.iter().map(|team| team.score).collect(),
        }
    }
}

fn state(id: PlayerId, player: &Player, scene: &Scene) -> PlayerState {
    PlayerState {
        id,
        at: player.figure.map_or(scene.board.start, |figure| figure.at),
        dir: player.figure.map_or(Dir::N, |figure| figure.dir),
        state: player.status,
        team: player.team,
        stunned: player.stunned,
        health: None,
        hidden: player.figure.is_none(),
        keys: Some(key_numbers(KeySet::from_bits(player.keys))),
        lives: player.lives_left,
        shield: Some(player.shield_left),
        laps: Some(player.finishes),
        checkpoints: Some(player.checkpoints_passed),
        has_decoy: Some(player.has_decoy),
    }
}

fn result(player: &Player, scene: &Scene) -> PlayerResult {
    let &Player { shots, hits, pickups, bonus: points, .. } = player;
    let line = scene.results().and_then(|race| race.table.line(player.id));
    let is_over = matches!(scene.phase, Phase::Results(_));
    PlayerResult {
        name: player.name.to_string(),
        finished: player.first_finish.map(Round),
        score: line.map_or(player.score, |line| line.score),
        deaths: player.caught,
        place: line.map(|line| line.place.into()),
        finishes: player.finishes,
        team: player.team,
        blaster: scene.info.has_blaster.then_some(Marksmanship { shots, hits, pickups, points }),
        place_points: is_over.then(|| line.map_or(0, |line| line.place_points as u32)),
        error: None,
    }
}

fn hunters(scene: &Scene, kind: HunterKind) -> Vec<HunterView> {
    let of_kind = scene.hunters.iter().filter(|hunter| hunter.kind == kind);
    let figures = of_kind.filter_map(|hunter| hunter.figure);
    figures.map(|figure| HunterView { at: figure.at, dir: figure.dir, away: false }).collect()
}
