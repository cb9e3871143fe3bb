//! One player's place in a room, whether or not they are connected.

use escape_game::{BotStrength, Entrant, HouseBot, PlayerId, Round};
use escape_protocol::{Badge, Name, Player, PlayerKind, SeatId};
use escape_scene::Participant;
use tokio::time::Instant;

use super::card::{Card, Who};
use super::meter::LinkMeter;
use super::run::Run;

/// Ids from here up are the house bots', which are the same in every room.
const HOUSE_SEATS: u32 = 1 << 31;

pub(super) struct Seat {
    pub(super) id: SeatId,
    pub(super) holder: Holder,
    pub(super) card: Card,
    pub(super) badge: Badge,
    pub(super) team: Option<u8>,
    pub(super) ready: bool,
    pub(super) run: Option<Run>,
    pub(super) meter: LinkMeter,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holder {
    Student(PlayerKind, Presence),
    House(BotStrength),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    Connected,
    AwaySince(Instant),
}

impl Seat {
    /// The seat starts out as away.
    pub(super) fn for_student(id: SeatId, kind: PlayerKind, card: Card, now: Instant) -> Self {
        let holder = Holder::Student(kind, Presence::AwaySince(now));
        Self {
            id,
            holder,
            card,
            badge: Badge(0),
            team: None,
            ready: false,
            run: None,
            meter: LinkMeter::default(),
        }
    }

    pub(super) fn for_house(nth: usize, strength: BotStrength) -> Self {
        Self {
            id: SeatId(HOUSE_SEATS + nth as u32),
            holder: Holder::House(strength),
            card: Card::named(Name::fitted(&strength.bot_name(nth))),
            badge: Badge(0),
            team: None,
            ready: true,
            run: None,
            meter: LinkMeter::default(),
        }
    }

    pub(super) fn kind(&self) -> PlayerKind {
        match self.holder {
            Holder::Student(kind, _) => kind,
            Holder::House(_) => PlayerKind::House,
        }
    }

    pub(super) fn is_house(&self) -> bool {
        self.kind() == PlayerKind::House
    }

    pub(super) fn away_since(&self) -> Option<Instant> {
        if let Holder::Student(_, Presence::AwaySince(at)) = self.holder { Some(at) } else { None }
    }

    pub(super) fn is_connected(&self) -> bool {
        self.away_since().is_none()
    }

    pub(super) fn set_presence(&mut self, now: Presence) {
        if let Holder::Student(_, presence) = &mut self.holder {
            *presence = now;
        }
    }

    pub(super) fn who(&self) -> Who {
        Who { seat: self.id, kind: self.kind(), name: self.card.name.clone() }
    }

    /// Gives the seat a part in a race.
    pub(super) fn enter(&mut self, player: PlayerId, seed: u64, round: Round) -> Entrant {
        let bot = match self.holder {
            Holder::House(strength) => Some(HouseBot::new(strength, player, seed)),
            Holder::Student(..) => None,
        };
        self.run = Some(Run::new(player, bot, round));
        Entrant {
            name: self.card.name.to_string(),
            team: self.team,
            extra_shield: self.card.assist.shield,
            extra_lives: self.card.assist.lives,
        }
    }

    pub(super) fn participant(&self) -> Participant {
        let player = Player {
            id: self.id,
            name: self.card.shown_name.clone(),
            kind: self.kind(),
            badge: self.badge,
            team: self.team,
            ready: self.ready,
            connected: self.is_connected(),
            total: self.card.total.score,
            ..Player::default()
        };
        Participant { player, id: self.run.as_ref().map(|run| run.player) }
    }
}
