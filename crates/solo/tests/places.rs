//! Screens work out the running order themselves, and it must be the one that the rules keep.

use escape_game::{BotStrength, Entrant, HouseBot, Match, Order, Placing, PlayerId};
use escape_protocol::ROUND_LENGTH;
use escape_scene::spectate;
use escape_setup::MatchOptions;
use escape_view::Viewer;

const PLAYERS: usize = 8;
const ROUNDS: u32 = 200;

#[test]
fn the_view_places_everyone_as_the_rules_do_in_every_round_of_the_cup() {
    let cup = MatchOptions::default().or_cup().load().unwrap().course;
    assert!(cup.levels().any(|level| level.plan(0).board().keys_needed() > 0));
    for level in cup.levels().filter(|level| level.rules().mode.has_laps()) {
        let mut game = Match::new(level.plan(1), vec![Entrant::default(); PLAYERS]);
        let mut bots: Vec<_> =
            game.ids().map(|id| (id, HouseBot::new(BotStrength::Scout, id, 1))).collect();
        let mut viewer = Viewer::default();
        while game.round().0 < ROUNDS && !game.is_over() {
            viewer.see(&spectate(&game, "", ROUND_LENGTH));
            let shown: Vec<_> = viewer
                .standings()
                .iter()
                .map(|line| (line.seat.0, line.place, line.steps_left))
                .collect();
            let line = |(id, placing): (PlayerId, Placing)| {
                (id.0.into(), Some(placing.place as u16), game.steps_to_go(id))
            };
            let mut kept: Vec<_> = game.ids().zip(game.placings()).map(line).collect();
            kept.sort_by_key(|&(_, place, _)| place);
            assert_eq!(shown, kept, "{} in round {}", level.name(), game.round());

            let orders = bots
                .iter_mut()
                .filter_map(|(id, bot)| Some(Order::Command(*id, bot.decide(&game)?)));
            let orders: Vec<_> = orders.collect();
            game.step(&orders);
        }
    }
}
