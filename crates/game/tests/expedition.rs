//! Simulated expeditions. `--nocapture` prints the figures of `docs/adventures.md`.

use escape_game::expedition::{Expedition, Situation, Stop, Ware};
use escape_game::*;

const ME: PlayerId = PlayerId(0);
const RUNS: u64 = 20;

#[derive(Clone, Copy)]
struct Style {
    strength: BotStrength,
    /// The upgrades that points go to, in turn.
    upgrades: &'static [usize],
    /// Rests when hurt, shops, and takes no risks.
    prudent: bool,
}

const CAREFUL: Style =
    Style { strength: BotStrength::Ace, upgrades: &[2, 0, 1, 2, 3, 1], prudent: true };
const CARELESS: Style = Style { strength: BotStrength::Rookie, upgrades: &[], prudent: false };

/// Makes one move; gives the rounds that it took.
fn advance(run: &mut Expedition, style: Style) -> u32 {
    let hero = run.hero().clone();
    let hurt = hero.health * 3 < hero.attributes().max_health * 2;
    match run.situation().clone() {
        Situation::Travelling if hero.points > 0 && !style.upgrades.is_empty() => {
            run.assign(
                style.upgrades[(2 * hero.level - hero.points % 2) as usize % style.upgrades.len()],
            );
        }
        Situation::Travelling => {
            let liking = |&(_, stop): &(usize, Stop)| match stop {
                Stop::Rest if hurt => 3,
                Stop::Shop => 2,
                Stop::Encounter if !hurt => 1,
                _ => 0,
            };
            run.travel(
                run.ways()
                    .into_iter()
                    .max_by_key(|way| liking(way) * u8::from(style.prudent))
                    .unwrap()
                    .0,
            );
        }
        Situation::Deciding(tale) => {
            let mut order: Vec<_> = (0..tale.choices.len()).collect();
            order.sort_by_key(|&nth| tale.choices[nth].mishap.is_some() == style.prudent);
            assert!(
                order.into_iter().any(|nth| run.decide(nth)),
                "{} has no free choice",
                tale.title
            );
        }
        Situation::Shopping => {
            let wanted = |(ware, price): &(Ware, u32)| {
                style.prudent && *price <= hero.coins && (*ware != Ware::Bandage || hurt)
            };
            match run.wares().iter().rposition(wanted) {
                Some(nth) => assert!(run.buy(nth)),
                None => run.leave_shop(),
            }
        }
        Situation::Fighting { seed, .. } => {
            let mut game = Match::new(run.plan().unwrap(), [Entrant::default()]);
            let mut bot = HouseBot::new(style.strength, ME, seed);
            while !game.is_over() && game.round().0 < 1500 {
                game.step(bot.decide(&game).map(|command| Order::Command(ME, command)).as_slice());
            }
            run.conclude(&game);
            return game.round().0;
        }
        Situation::Won => {}
    }
    0
}

/// Runs won without dying, deaths in all (giving up a run at 10), and mean rounds fought.
fn simulate(label: &str, style: Style) -> (usize, u32, u32) {
    let mut flawless = 0;
    let mut deaths = 0;
    let mut rounds = 0;
    for seed in 0..RUNS {
        let mut run = Expedition::new("sim".into(), seed);
        while *run.situation() != Situation::Won && run.deaths() < 10 {
            rounds += advance(&mut run, style);
        }
        flawless += usize::from(run.deaths() == 0);
        deaths += run.deaths();
    }
    println!(
        "{label}: {flawless} of {RUNS} without dying, {deaths} deaths, {} rounds a run",
        rounds / RUNS as u32
    );
    (flawless, deaths, rounds / RUNS as u32)
}

#[test]
fn a_careful_player_usually_wins_without_dying_and_a_careless_one_often_dies() {
    let careful = simulate("careful", CAREFUL);
    let careless = simulate("careless", CARELESS);
    simulate("prudent, but a poor dodger", Style { strength: BotStrength::Scout, ..CAREFUL });
    assert!(careful.0 >= 14 && careless.0 <= 2 && careless.1 >= 3 * RUNS as u32);
}

#[test]
fn every_attribute_saves_lives() {
    let deaths = |label, upgrades| simulate(label, Style { upgrades, prudent: false, ..CAREFUL }).1;
    let unspent = deaths("no points", &[]);
    for (label, upgrade) in
        [("health", &[0]), ("armour", &[1]), ("attack", &[2]), ("critical", &[3])]
    {
        assert!(deaths(label, upgrade) * 10 < unspent * 8, "{label}");
    }
}

#[test]
fn a_run_that_is_saved_and_loaded_at_every_move_ends_exactly_like_one_that_is_not() {
    let [mut straight, mut reloaded] = [(); 2].map(|()| Expedition::new("sim".into(), 3));
    while *straight.situation() != Situation::Won {
        advance(&mut straight, CAREFUL);
        advance(&mut reloaded, CAREFUL);
        reloaded = serde_json::from_str(&serde_json::to_string(&reloaded).unwrap()).unwrap();
    }
    assert_eq!((reloaded.path().len(), &reloaded), (18, &straight));
}

#[test]
fn dying_costs_coins_but_not_the_run_and_a_cleared_encounter_can_be_played_again() {
    let mut run = Expedition::new("sim".into(), 3);
    while !run.can_train() {
        advance(&mut run, CAREFUL);
    }
    let stops = run.path().len();
    let coins = run.hero().coins;
    run.train();
    run.conclude(&Match::new(run.plan().unwrap(), [Entrant::default()]));
    assert_eq!(
        (run.deaths(), run.hero().coins, run.situation()),
        (1, coins - coins / 3, &Situation::Travelling)
    );
    run.train();
    advance(&mut run, CAREFUL);
    assert!(run.path().len() == stops && run.hero().coins > coins - coins / 3);
}

#[test]
fn walking_past_a_fight_says_what_it_would_have_earned() {
    let mut run = Expedition::new("sim".into(), 3);
    while run.plan().is_none() {
        advance(&mut run, CAREFUL);
    }
    let mut game = Match::new(run.plan().unwrap(), [Entrant::default()]);
    game.step(&[Order::Immortal(ME, true)]);
    while !game.is_over() {
        let at = game.player(ME).figure.at;
        let nearer = game.board().steps_left(at).map(|steps| steps - 1);
        let way = Dir::ALL.into_iter().find(|&dir| game.board().steps_left(at.step(dir)) == nearer);
        game.step(&[Order::Command(ME, Command::Go(way.unwrap()))]);
    }
    let forgone = run.forgone(&game).unwrap();
    assert!(forgone.enemies >= 8 && forgone.coins == 2 * forgone.enemies, "{forgone:?}");
    run.conclude(&game);
    assert_eq!(run.log().last(), Some(&forgone.to_string()));
}

#[test]
fn a_hero_who_has_not_grown_is_warned_before_the_last_stop_ahead_of_the_first_boss() {
    let mut saved = serde_json::json!(Expedition::new("sim".into(), 3));
    let warnings = [3, 4, 5].map(|stops| {
        saved["path"] = serde_json::json!(vec![1; stops]);
        serde_json::from_value::<Expedition>(saved.clone()).unwrap().boss_warning()
    });
    let boar = Some(ThingKind::Boar);
    assert_eq!(warnings.map(|warning| warning.map(|warning| warning.boss)), [None, boar, boar]);
}

#[test]
fn a_hero_who_is_warned_of_a_boss_loses_to_it_more_often_than_one_who_is_not() {
    // Fights and falls, for the unwarned and the warned.
    let mut counts = [[0; 2]; 2];
    for (seed, upgrades) in (0..RUNS).zip([&[][..], CAREFUL.upgrades].into_iter().cycle()) {
        let style = Style { strength: BotStrength::Scout, upgrades, prudent: seed % 4 > 1 };
        let mut run = Expedition::new("sim".into(), seed);
        while *run.situation() != Situation::Won && run.deaths() < 3 {
            let is_boss =
                run.plan().is_some_and(|plan| plan.rules().encounter.unwrap().boss().is_some());
            let [fights, falls] = &mut counts[usize::from(run.boss_warning().is_some())];
            let deaths = run.deaths();
            advance(&mut run, style);
            if is_boss {
                *fights += 1;
                *falls += run.deaths() - deaths;
            }
        }
    }
    let [unwarned, warned] = counts.map(|[fights, falls]| 100 * falls / fights);
    println!("falls to a boss: {unwarned}% unwarned, {warned}% warned; {counts:?}");
    assert!(warned > 50 && unwarned < 30, "{counts:?}");
}
