//! What only wire 2 says of a match.

use escape_game::{self as game, Match, Plan, PlayerId, StarRule, Target};
use escape_protocol::{Brief, Catcher, Decoy, Details, PlayerDetails, Text};

use super::convert::{wire_cell, wire_thing};
use super::{Member, runners};

pub(super) fn brief(plan: &Plan, game: Option<&Match>, lesson: Text) -> Brief {
    let rules = plan.rules();
    let cells = |cells: &[game::Pos]| cells.iter().copied().map(wire_cell).collect();
    let mut brief = Brief::default();
    brief.mode = rules.mode.name().into();
    brief.lesson = lesson;
    brief.has_laps = rules.mode.has_laps();
    brief.distance_wins = rules.mode.distance_wins();
    brief.stars_hunt = rules.star_rule == StarRule::Hunt;
    brief.fog = rules.fog;
    brief.has_decoys = rules.has_decoys();
    if rules.mode.goal_counts() {
        brief.keys = cells(plan.board().keys());
        brief.keys_needed = plan.board().keys_needed();
    }
    if let Some(game) = game {
        brief.lap_length = game.lap_length();
        brief.checkpoints = game.checkpoints().iter().map(|line| cells(line)).collect();
    }
    brief
}

/// Only a `placed` match shows its place points.
pub(super) fn details(game: Option<&Match>, members: &[Member], placed: bool) -> Details {
    let places = game.filter(|_| placed).map(Match::places).unwrap_or_default();
    let of_member = |member: &Member| {
        let running = game.zip(member.player);
        let mut details = running.map(|(game, id)| player(game, id)).unwrap_or_default();
        let placing = places.iter().find(|placing| Some(placing.player) == member.player);
        details.place_points = placing.map(|placing| placing.place_points);
        details.total_place_points = member.total_place_points;
        (member.seat, details)
    };
    let mut details = Details::default();
    details.players = members.iter().map(of_member).collect();
    details.wave = game.and_then(Match::wave);
    details
}

fn player(game: &Match, id: PlayerId) -> PlayerDetails {
    let player = game.player(id);
    let warp_wait = player.gunnery.warp_wait(game.round());
    let mut details = PlayerDetails::default();
    details.first_finish = player.tally.first_finish.map(|round| round.0);
    details.lives_left = game.lives_left(id);
    details.shield_left = game.shield_left(id).unwrap_or(0);
    details.caught_by = player.caught_by().and_then(catcher);
    details.keys = player.keys().bits();
    details.checkpoints_passed = player.checkpoints_passed();
    details.has_decoy = game.has_decoy(id);
    details.warps_from = (warp_wait > 0).then(|| game.round().0 + warp_wait);
    if player.is_still_in() && !player.state.is_on_board() {
        let from_start = game.board().steps_to_go(game.board().start(), player.keys());
        details.steps_on_return = game.steps_to_go(id).filter(|&steps| Some(steps) != from_start);
    }
    details
}

fn catcher(target: Target) -> Option<Catcher> {
    match target {
        Target::Star => Some(Catcher::Star),
        Target::Killer => Some(Catcher::Killer),
        Target::Thing(kind) => Some(Catcher::Thing(wire_thing(kind))),
        Target::Player(_) => None,
    }
}

pub(super) fn decoys(
    game: &Match,
    members: &[Member],
    shown: impl Fn(game::Pos) -> bool,
) -> Vec<Decoy> {
    let decoy = |decoy: &game::Decoy| {
        let (owner, _) = runners(members).find(|&(_, id)| id == decoy.owner)?;
        Some(Decoy::new(owner, wire_cell(decoy.at), decoy.ends.0))
    };
    game.decoys().iter().filter(|decoy| shown(decoy.at)).filter_map(decoy).collect()
}
