//! Blaster, portals and fog in snapshots. What fog hides never leaves the server.

use std::sync::Arc;

use escape_game::{self as game, Match, PlayerId};
use escape_protocol::{Dir, Extras, Gunnery, Pos, SeatId, Snapshot, Thing, ThingKind};

use super::Room;
use super::view::{cell, hunters};

/// `None` for a plain game. `shown` decides which things are in it.
pub(super) fn extras(
    game: &Match,
    seats: impl Iterator<Item = (SeatId, PlayerId)>,
    shown: impl Fn(game::Pos) -> bool,
) -> Option<Arc<Extras>> {
    let blaster = game.settings().blaster;
    if !blaster && !game.is_foggy() && game.board().portals().is_empty() {
        return None;
    }
    let things = game.things().iter().filter(|thing| shown(thing.figure.at));
    Some(Arc::new(Extras {
        portals: game.board().portals().iter().map(|ends| ends.map(cell)).collect(),
        blaster,
        things: things.map(thing).collect(),
        gunnery: seats.filter(|_| blaster).map(|(seat, id)| (seat, gunnery(game, id))).collect(),
        sealed: game.settings().mode.goal_counts() && !game.goal_is_open(),
        lit: None,
    }))
}

fn gunnery(game: &Match, id: PlayerId) -> Gunnery {
    let gunnery = game.player(id).gunnery;
    let game::Gunnery { shots, hits, pickups, points, repairs, stunned, .. } = gunnery;
    let (rapid, can_warp) = (gunnery.has_rapid_fire(game.round()), gunnery.can_warp(game.round()));
    let health = game.health(id).map(|health| (health, game.boss_health()));
    Gunnery { shots, hits, pickups, points, repairs, stunned, rapid, can_warp, health }
}

fn thing(thing: &game::Thing) -> Thing {
    let kind = match thing.kind {
        game::ThingKind::Bolt => ThingKind::Bolt,
        game::ThingKind::Shell => ThingKind::Shell,
        game::ThingKind::LargeRock => ThingKind::LargeRock,
        game::ThingKind::MediumRock => ThingKind::MediumRock,
        game::ThingKind::SmallRock => ThingKind::SmallRock,
        game::ThingKind::LargeGunner => ThingKind::LargeGunner,
        game::ThingKind::SmallGunner => ThingKind::SmallGunner,
        game::ThingKind::Shield => ThingKind::Shield,
        game::ThingKind::Repair => ThingKind::Repair,
        game::ThingKind::Rapid => ThingKind::Rapid,
        game::ThingKind::Boar => ThingKind::Boar,
        game::ThingKind::Queen => ThingKind::Queen,
        game::ThingKind::Monolith => ThingKind::Monolith,
    };
    Thing { kind, at: cell(thing.figure.at), dir: Dir::ALL[thing.figure.dir as usize] }
}

impl Room {
    pub(super) fn runners(&self) -> impl Iterator<Item = (SeatId, PlayerId)> {
        self.seats.iter().filter_map(|seat| Some((seat.id, seat.run.as_ref()?.player)))
    }

    pub(super) fn foggy_game(&self) -> Option<&Match> {
        self.race.as_ref().map(|race| &race.game).filter(|game| game.is_foggy())
    }

    /// What `seat` sees in fog, given what watchers see. `None` if that is the same: there is no
    /// fog, or the seat is only watching.
    pub(super) fn through_fog(&self, seat: SeatId, common: &Snapshot) -> Option<Snapshot> {
        let game = self.foggy_game()?;
        let (_, me) =
            self.runners().find(|&(id, me)| id == seat && game.player(me).is_still_in())?;
        let shown = |at| game.can_see(me, at);
        let mut view = Snapshot {
            hunters: hunters(game, shown),
            extras: extras(game, self.runners(), shown),
            ..common.clone()
        };
        for player in &mut view.players {
            player.figure = player
                .figure
                .filter(|figure| shown(game::Pos::new(figure.at.row as i16, figure.at.col as i16)));
        }
        let lit = game.field_of_view(me);
        let runs = lit.chunk_by(|a, b| a.step(game::Dir::E) == *b);
        let runs: Vec<(Pos, u16)> = runs.map(|run| (cell(run[0]), run.len() as u16)).collect();
        Arc::make_mut(view.extras.as_mut()?).lit = Some(runs);
        Some(view)
    }
}
