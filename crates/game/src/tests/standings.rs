use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::Command::Go;
use crate::Dir::*;
use crate::standings::place_points;

/// Each player's place and place points.
fn places(game: &Match) -> Vec<(usize, u32)> {
    game.placings().iter().map(|placing| (placing.place, placing.place_points)).collect()
}

#[test]
fn a_race_goes_by_finishing_and_then_by_having_played() {
    let mut game = race(&["P YP P  PX"]);
    game.step(&[1, 2, 3].map(|id| Order::Command(PlayerId(id), Go(E))));
    game.step(&[Order::End]);
    assert_eq!(places(&game), [(4, 0), (2, 55), (2, 55), (1, 100)]);
}

#[test]
fn place_points_run_from_100_to_10_in_any_field_and_a_tie_shares_them() {
    for field in 2..=MAX_PLAYERS {
        let points: Vec<_> = (1..=field).map(|place| place_points(place, 1, field)).collect();
        assert_eq!((points[0], points[field - 1]), (100, 10));
        assert!(points.is_sorted_by(|one, next| one > next || (one == next && field > 91)));
        assert_eq!(place_points(1, field, field), 55);
    }
    assert_eq!(place_points(1, 1, 1), 100);
    let mut practice = scene(&["YP X"], Rules { practice: true, ..Rules::default() }, 1);
    play(&mut practice, &[Go(E)]);
    assert_eq!((places(&practice), winners(&practice).0), (vec![(1, 0)], vec![]));
}

#[test]
fn outlasting_everyone_without_a_move_wins_nothing_alone_or_for_a_team() {
    for teams in [0, 2] {
        let survival = Rules { teams, ..Rules::of(GameMode::Survival) };
        let mut game = scene(&["YP   < X#ZP"], survival, STRAIGHT_ON);
        play(&mut game, &[Go(E)]);
        wait(&mut game, 5);
        assert!(game.is_over() && game.score(PlayerId(1)) > game.score(PlayerId(0)));
        assert_eq!(places(&game), [(1, 100), (2, 0)]);
        assert_eq!(winners(&game), (vec![PlayerId(0)], false));
    }
}

#[test]
fn distance_decides_between_teams_on_the_same_laps() {
    let team_rally = || {
        let rules = Rules { teams: 2, ..Rules::of(GameMode::Rally) };
        let mut game = scene(&["YP                  X", " P                   "], rules, 1);
        game.players[1].figure.at = game.players[0].figure.at;
        game
    };
    let mut ahead = team_rally();
    play(&mut ahead, &[Go(E), Go(E)]);
    play(&mut ahead, &[Command::Stop]);
    wait(&mut ahead, 8);
    assert_eq!(winners(&ahead), (vec![PlayerId(1)], false));

    let mut level = team_rally();
    play(&mut level, &[Go(E), Go(E)]);
    wait(&mut level, 8);
    assert_eq!(winners(&level), (vec![PlayerId(0), PlayerId(1)], true));
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_better_place_never_earns_fewer_points_and_only_those_who_played_win(
        mode in prop::sample::select(GameMode::OFFERED),
        teams in prop::sample::select(&[0, 2, 3][..]),
        eagerness in prop::collection::vec(0..3u32, 1..7),
        seed: u64,
    ) {
        let rules = Rules { teams, max_rounds: Some(60), ..Rules::of(mode.parse().unwrap()) };
        let board = Board::from_lines(&["Y      Z ", "  ##     ", "        X"]).unwrap();
        let plan = Plan::new(Arc::new(board), rules, seed).unwrap();
        let mut game = Match::new(plan, vec![Entrant::default(); eagerness.len()]);
        let mut dice = Dice::new(seed);
        while !game.is_over() {
            let order = |(id, &eagerness)| match dice.below(200) {
                0 => Some(Order::Leave(id)),
                roll => (roll < 40 * eagerness).then(|| Order::Command(id, Go(dice.pick(&Dir::ALL)))),
            };
            game.step(&game.ids().zip(&eagerness).filter_map(order).collect::<Vec<_>>());
        }
        let placings = game.placings();
        for (player, own) in game.players().iter().zip(&placings) {
            let mut behind = placings.iter().filter(|other| other.place >= own.place);
            prop_assert!(behind.all(|other| other.place_points <= own.place_points));
            prop_assert_eq!(own.place_points > 0, player.has_played() && !player.has_forfeited());
            prop_assert!(!own.won || player.has_played() && (own.place == 1 || teams > 0));
        }
    }
}
