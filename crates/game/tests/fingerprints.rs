//! A stored race replays as it was played. The fingerprints were taken from release ac868f6, and
//! are never to be changed.

use std::hash::Hasher;
use std::sync::Arc;

use escape_game::expedition::{Expedition, Situation};
use escape_game::{
    Board, BotStrength, Command, Course, Dice, Entrant, GameMode, Ground, HouseBot, Layout, Level,
    Match, Order, Plan, Pos, Ranking, Rules, Sight,
};
use fnv::FnvHasher;

const PORTALS: &str = "7 x 20 2 portals 1
####################
#Y   1   #     Z   #
#        #         #
#   Z              #
#        #    1    #
#        #        X#
####################";

fn note(hasher: &mut FnvHasher, fact: impl serde::Serialize) {
    hasher.write(&serde_json::to_vec(&fact).unwrap());
}

fn cells(sight: &Sight) -> Vec<Pos> {
    let run = |(first, length): (Pos, u16)| {
        (0..length as i16).map(move |east| Pos::new(first.row, first.col + east))
    };
    sight.runs().flat_map(run).collect()
}

/// Plays house bots that now and then fire or warp, and notes all that can be seen.
fn play(plan: Plan, players: usize, hasher: &mut FnvHasher) -> Match {
    note(hasher, &plan);
    let mut dice = Dice::new(plan.seed());
    let mut game =
        Match::new(plan, vec![Entrant::default(); players]).with_ranking(Ranking::ByScore);
    let bot = |id: escape_game::PlayerId| HouseBot::new(BotStrength::mixed(id.index() + 2), id, 1);
    let mut bots: Vec<_> = game.ids().map(bot).collect();
    while !game.is_over() && game.round().0 < 900 {
        let mut orders = Vec::new();
        for (id, bot) in game.ids().zip(&mut bots) {
            let whim = dice.one_in(60).then(|| dice.pick(&[Command::Fire, Command::Warp]));
            orders.extend(whim.or(bot.decide(&game)).map(|command| Order::Command(id, command)));
        }
        game.step(&orders);
        note(hasher, game.events());
        for hunter in game.hunters().iter() {
            note(hasher, (hunter.figure.at, hunter.away));
        }
        for thing in game.things().iter() {
            note(hasher, (thing.figure.at, thing.kind));
        }
        for (id, standing) in game.ids().zip(game.placings()) {
            note(hasher, (game.player(id).figure.at, standing.score, standing.place));
            note(hasher, (game.player(id).tally.efficiency, game.health(id), game.boss_health()));
            note(hasher, cells(&game.sight(id)));
        }
    }
    let teams = game.team_placings();
    let winners: Vec<_> = game.ids().filter(|id| game.placings()[id.index()].won).collect();
    let sides =
        if teams.is_empty() { winners.len() } else { teams.iter().filter(|it| it.won).count() };
    note(hasher, ((winners, sides > 1), teams.iter().map(|it| it.score).collect::<Vec<_>>()));
    game
}

#[test]
fn every_classic_mode_plays_as_it_was_released() {
    let portals = Ground::Drawn(Arc::new(Board::parse(PORTALS.as_bytes()).unwrap().0));
    let grounds = [portals, Ground::Generated(Layout::Maze), Ground::Generated(Layout::Arena)];
    let modes =
        [GameMode::Race, GameMode::Timed, GameMode::Survival, GameMode::Endless, GameMode::Solo];
    let fingerprints = modes.map(|mode| {
        let plain = Rules { mode, ..Rules::default() };
        let variants = [
            Rules { blaster: true, lives: Some(3), teams: 2, ..plain.clone() },
            Rules { fog: Some(9), max_rounds: Some(120), ..plain.clone() },
            plain,
        ];
        let mut hasher = FnvHasher::default();
        for (seed, ground) in (0..).zip(&grounds) {
            for rules in &variants {
                let level = Level::new("a".into(), ground.clone(), rules.clone()).unwrap();
                play(level.plan(seed), 4, &mut hasher);
                note(&mut hasher, Course::new("b".into(), [level]));
            }
        }
        hasher.finish()
    });
    assert_eq!(
        fingerprints,
        [
            18441578221432459240,
            794063028607898845,
            15338567763819973579,
            5318783501016907391,
            17501430209264115950
        ]
    );
}

#[test]
fn an_expeditions_fights_go_as_they_were_released() {
    let mut hasher = FnvHasher::default();
    let mut expedition = Expedition::new("ada".into(), 1);
    while let Some(&(lane, _)) = expedition.ways().first() {
        expedition.assign(expedition.path().len() % 3);
        expedition.travel(lane);
        match expedition.situation() {
            Situation::Fighting { .. } => {
                let game = play(expedition.plan().unwrap(), 1, &mut hasher);
                expedition.conclude(&game);
            }
            Situation::Deciding(_) => assert!((0..3).any(|nth| expedition.decide(nth))),
            Situation::Shopping => {
                for nth in 2..5 {
                    _ = expedition.buy(nth);
                }
                expedition.leave_shop();
            }
            Situation::Travelling | Situation::Won => {}
        }
        note(&mut hasher, expedition.hero());
        if expedition.deaths() > 60 {
            break;
        }
    }
    assert_eq!((expedition.path().len(), hasher.finish()), (18, 1121936717265423851));
}
