//! House bots find the way, dodge, and differ in strength.

use escape_game::*;

/// Finishes, catches and total score over 100 generated boards.
fn record(strength: BotStrength, layout: Layout) -> (u32, u32, i64) {
    let level = Level::new("a".into(), Ground::Generated(layout), Rules::default()).unwrap();
    let id = PlayerId(0);
    let mut totals = (0, 0, 0);
    for seed in 0..100 {
        let mut game = Match::new(level.plan(seed), [Entrant::default()]);
        let mut bot = HouseBot::new(strength, id, seed);
        while !game.is_over() {
            let order = bot.decide(&game).map(|command| Order::Command(id, command));
            game.step(order.as_slice());
        }
        let tally = game.player(id).tally;
        totals.0 += tally.finishes;
        totals.1 += tally.caught;
        totals.2 += game.score(id);
    }
    totals
}

#[test]
fn champions_get_farther_in_a_rally_than_the_aces_beside_them() {
    let mut rules = Rules::of(GameMode::Rally);
    rules.decoys = true;
    let level = Level::new("a".into(), Ground::Generated(Layout::Arena), rules).unwrap();
    let strengths = [BotStrength::Ace, BotStrength::Champion];
    let mut progress = [0; 2];
    for seed in 0..12 {
        let mut game = Match::new(level.plan(seed), vec![Entrant::default(); 4]);
        let bot = |id: PlayerId| HouseBot::new(strengths[id.index() % 2], id, seed);
        let mut bots: Vec<_> = game.ids().map(bot).collect();
        while !game.is_over() {
            let order =
                |(id, bot): (_, &mut HouseBot)| Some(Order::Command(id, bot.decide(&game)?));
            game.step(&game.ids().zip(&mut bots).filter_map(order).collect::<Vec<_>>());
        }
        for id in game.ids() {
            progress[id.index() % 2] += game.progress(id);
        }
    }
    assert!(progress[1] > progress[0], "{progress:?}");
}

#[test]
fn each_strength_scores_more_and_is_caught_less_than_the_one_below() {
    for layout in [Layout::Maze, Layout::Arena] {
        let [rookie, scout, ace] = [0, 1, 2].map(|nth| record(BotStrength::mixed(nth), layout));
        let records = format!("{layout:?}: {rookie:?} {scout:?} {ace:?}");
        println!("{records}");
        assert!(rookie.0 >= 50 && ace.0 >= 95, "{records}");
        assert!(rookie.1 > scout.1 && scout.1 > ace.1, "{records}");
        assert!(rookie.2 < scout.2 && scout.2 < ace.2, "{records}");
    }
}
