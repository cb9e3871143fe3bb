//! What has just happened, worked out by comparing one scene with the next.

use escape_protocol::{Catcher, Decoy, Phase, Player, Scene, SeatId, Status};

use crate::{Event, EventKind, Viewer};

/// A close race changes leader every few steps, which is no news.
const ROUNDS_BETWEEN_LEADERS: u32 = 20;
/// About a second, as nobody reads places faster.
const ROUNDS_BETWEEN_LOOKS: u32 = 7;

/// Whether the places are due another look, when the last was in round `then`. A server ranks
/// everyone for each page, so all that needs the places asks in the same rounds.
pub fn places_are_due(then: u32, now: u32) -> bool {
    then / ROUNDS_BETWEEN_LOOKS != now / ROUNDS_BETWEEN_LOOKS
}

/// Such as ` by a killer`; empty if fog hides it.
pub(crate) fn by_whom(player: &Player) -> &'static str {
    match player.caught_by {
        None => "",
        Some(Catcher::Star) => " by a star",
        Some(Catcher::Killer) => " by a killer",
        Some(Catcher::Thing(kind)) if kind.is_rock() => " by a rock",
        Some(Catcher::Thing(kind)) if kind.is_boss() => " by the boss",
        Some(Catcher::Thing(kind)) if kind.is_missile() => " by a gunner's shot",
        Some(Catcher::Thing(_)) => " by a gunner",
    }
}

impl Viewer {
    pub(crate) fn events_since(&mut self, old: &Scene) -> Vec<Event> {
        let new = &self.scene;
        let is_next_round = new.round.wrapping_sub(old.round) == 1;
        let mut events = Vec::new();
        let mut stayed = 0;
        for (nth, player) in new.players.iter().enumerate() {
            let in_place = old.players.get(nth).filter(|before| before.id == player.id);
            match in_place.or_else(|| old.player(player.id)) {
                Some(before) => {
                    stayed += 1;
                    events.extend(self.changes(before, player));
                    events.extend(self.keys_and_decoys(old, before, player));
                }
                None => events.push(self.event(EventKind::Joined, player, "joined")),
            }
        }
        if stayed < old.players.len() {
            let gone = old.players.iter().filter(|player| new.player(player.id).is_none());
            events.extend(gone.map(|player| self.event(EventKind::Left, player, "left")));
        }
        if places_are_due(old.round, new.round) {
            events.extend(self.change_of_lead());
        }
        if !is_next_round {
            for event in events.iter_mut() {
                event.at = None;
            }
        }
        events
    }

    fn changes(&self, old: &Player, new: &Player) -> Vec<Event> {
        let mut events = Vec::new();
        let mut tell = |kind, what: &str| events.push(self.event(kind, new, what));
        if new.caught > old.caught {
            match new.status == Status::Out {
                true => tell(EventKind::Out, "is out"),
                false => tell(EventKind::Caught, &format!("was caught{}", by_whom(new))),
            }
        }
        if new.finishes > old.finishes {
            match self.counts_laps() {
                true => tell(EventKind::Lap, &format!("finished lap {}", new.finishes)),
                false => tell(EventKind::Finished, "escaped"),
            }
        }
        match (old.connected, new.connected) {
            (true, false) => tell(EventKind::Dropped, "dropped out"),
            (false, true) => tell(EventKind::Returned, "is back"),
            (true, true) | (false, false) => {}
        }
        events
    }

    /// In fog a rival's keys and decoys come and go from sight, so only the viewer's own are news.
    fn keys_and_decoys(&self, old: &Scene, before: &Player, player: &Player) -> Option<Event> {
        if self.is_foggy() && !self.is_me(player.id) {
            return None;
        }
        let is_dropped =
            |decoy: &Decoy<SeatId>| decoy.owner == player.id && !old.decoys.contains(decoy);
        if player.keys & !before.keys != 0 {
            Some(self.event(EventKind::Key, player, "took a key"))
        } else if self.scene.decoys.iter().any(is_dropped) {
            Some(self.event(EventKind::Decoy, player, "dropped a decoy"))
        } else {
            None
        }
    }

    fn change_of_lead(&mut self) -> Option<Event> {
        let scene = &self.scene;
        let [first, second, ..] = self.standings() else { return None };
        let leads_alone = first.place == Some(1) && second.place == Some(2);
        let quiet_until = self.leader.map_or(0, |(_, round)| round);
        let is_news = self.leader.is_none_or(|(leader, _)| leader != first.seat)
            && scene.round >= quiet_until.saturating_add(ROUNDS_BETWEEN_LEADERS);
        if scene.phase != Phase::Race || !leads_alone || !is_news {
            return None;
        }
        let leader = first.seat;
        self.leader = Some((leader, scene.round));
        Some(self.event(EventKind::Lead, scene.player(leader)?, "takes the lead"))
    }

    fn event(&self, kind: EventKind, player: &Player, what: &str) -> Event {
        Event {
            kind,
            seat: player.id,
            is_you: self.is_me(player.id),
            round: self.scene.round,
            at: player.figure.map(|figure| figure.at),
            text: format!("{} {what}", player.name),
            what: what.into(),
            tone: kind.tone(),
        }
    }
}
