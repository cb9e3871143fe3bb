//! What a room shows: scenes for clients, and status for the teacher.

use std::time::Duration;

use escape_arena::scene::{Heading, Member, Scenery};
use escape_game::Match;
use escape_protocol::control::{PlayerStatus, RoomStatus, Trouble};
use escape_protocol::{Phase, Player, Scene, SeatId, Snapshot};

use super::{Fixture, Room, Seat};

impl Room {
    pub(super) fn set_scenery(&mut self) {
        let race = self.race.as_ref();
        let fixture = race.map_or_else(|| self.next_fixture(), |race| race.fixture.clone());
        let mut heading = Heading::default();
        heading.room = self.name.to_string().into();
        heading.title = fixture.title.clone();
        heading.caption = fixture.caption.clone();
        heading.bulletin.clone_from(&self.bulletin);
        heading.tick = self.policy.tick;
        if matches!(self.phase, Phase::Results(_)) && !self.directed {
            let Fixture { caption, title, .. } = self.next_fixture();
            heading.bulletin.push(format!("Next: {caption}, {title}").into());
        }
        self.scenery = Scenery::new(&fixture.plan, race.map(|race| &race.game), heading);
        self.changed = true;
    }

    pub(super) fn cast(&self) -> Vec<Member> {
        let member = |seat: &Seat| {
            Member::new(seat.id, seat.profile.clone(), seat.run.as_ref().map(|run| run.player))
        };
        self.seats.iter().map(member).collect()
    }

    pub(super) fn foggy_game(&self) -> Option<&Match> {
        self.race.as_ref().map(|race| &race.game).filter(|game| game.is_foggy())
    }

    /// What watchers see, which outside fog is what everyone does.
    pub(crate) fn scene(&self) -> Scene {
        let game = self.race.as_ref().map(|race| &race.game);
        let mut scene = self.scenery.scene(self.phase, game, &self.cast());
        scene.snapshot.notice = self.notice().cloned();
        scene
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        self.scene().snapshot
    }

    pub(super) fn status(&self, watchers: usize, lagging: impl Fn(SeatId) -> bool) -> RoomStatus {
        let (snapshot, game) = (self.snapshot(), self.race.as_ref().map(|race| &race.game));
        let status = |(seat, player): (&Seat, Player)| PlayerStatus {
            chosen_name: Some(seat.own_name()).filter(|name| *name != player.profile.name),
            name: player.profile.name,
            kind: player.profile.kind,
            state: player.status,
            ready: player.profile.ready,
            team: player.profile.team,
            total: player.profile.total,
            trouble: lagging(seat.id).then_some(Trouble::Lagging).or(seat.trouble(game)),
            extra_shield: seat.extra_shield,
            extra_lives: seat.extra_lives,
        };
        RoomStatus {
            name: self.name.clone(),
            phase: self.phase.name().into(),
            round: snapshot.round,
            board: snapshot.stage.title.clone(),
            watchers,
            players: self.seats.iter().zip(snapshot.players).map(status).collect(),
        }
    }
}

/// A match with nothing hidden, with each player's index as their seat.
pub fn spectate(game: &Match, title: &str, tick: Duration) -> Snapshot {
    escape_arena::scene::spectate(game, title, tick).snapshot
}
