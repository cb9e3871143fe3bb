//! Rallies, keys and decoys.

use std::collections::BTreeSet;

use super::*;
use crate::Command::{Fire, Go, Stop};
use crate::Dir::{E, N, W};

const ME: PlayerId = PlayerId(0);
/// A lap of 20 steps, with a checkpoint every 4.
const LANE: &str = "YP                   X";

fn rally(picture: &[&str]) -> Match {
    scene(picture, Rules::of(GameMode::Rally), STRAIGHT_ON)
}

fn catch(game: &mut Match) {
    game.catch(ME, Catcher::Star);
    while game.player(ME).status == Status::Caught {
        game.step(&[]);
    }
}

#[test]
fn a_caught_player_returns_after_five_rounds_to_the_last_checkpoint_passed() {
    let mut game = rally(&[LANE]);
    let cols: Vec<_> = game.checkpoints().iter().map(|cells| cells[0].col).collect();
    assert_eq!(cols, [4, 8, 12, 16]);
    play(&mut game, &[Go(E)]);
    wait(&mut game, 8);
    // Going back over an earlier checkpoint loses nothing.
    play(&mut game, &[Go(W)]);
    assert_eq!(wait(&mut game, 6), ["Y  P                 X"]);
    let caught_in = game.round().0;
    catch(&mut game);
    assert_eq!(draw(&game), ["Y       S            X"]);
    assert_eq!((game.round().0 - caught_in, game.player(ME).checkpoints_passed()), (5, 2));
}

#[test]
fn a_new_lap_forgets_its_checkpoints() {
    let mut game = rally(&[LANE]);
    play(&mut game, &[Go(E)]);
    wait(&mut game, 19);
    catch(&mut game);
    assert_eq!(draw(&game), ["S                    X"]);
    assert_eq!((game.score(ME), game.progress(ME)), (1, 20));
}

#[test]
fn a_rally_is_ranked_by_laps_and_then_by_distance_into_the_lap() {
    let mut game = rally(&["YP  P   P   P        X", "            P         "]);
    all_have_played(&mut game);
    game.players[0].tally.finishes = 1;
    game.players[4].figure.at.col += 1;
    game.step(&[Order::End]);
    let places: Vec<_> = game.placings().iter().map(|it| it.place).collect();
    assert_eq!(places, [1, 5, 4, 2, 2]);
}

#[test]
fn players_start_apart_and_equally_far_from_the_x_and_cannot_slip_past_a_checkpoint() {
    for (seed, layout) in (0..20).zip([Layout::Maze, Layout::Arena].into_iter().cycle()) {
        let level = Level::new("a".into(), Ground::Generated(layout), Rules::of(GameMode::Rally));
        let game = Match::new(level.unwrap().plan(seed), vec![Entrant::default(); 30]);
        let starts: BTreeSet<_> = game.players.iter().map(|player| player.figure.at).collect();
        assert!(starts.len() > 1, "{layout} {seed}");
        assert_eq!(game.checkpoints().len(), 4);
        for start in starts {
            assert_eq!(game.board.steps_left(start), Some(game.lap_length()));
            let board = &game.board;
            let nearer = |&at: &Pos| {
                let steps = board.steps_left(at)?.checked_sub(1)?;
                board.neighbours(at).find(|&next| board.steps_left(next) == Some(steps))
            };
            let route = || std::iter::successors(Some(start), nearer);
            assert!(game.checkpoints().iter().all(|cells| route().any(|at| cells.contains(&at))));
        }
    }
}

#[test]
fn a_rally_can_be_played_on_the_smallest_boards() {
    for picture in ["YX", "Y X", "Y$X", "$YX", "Y  X"] {
        let plan = rally(&[picture]).plan;
        let mut game = Match::new(plan, [Entrant::default()]);
        let mut bot = HouseBot::new(BotStrength::Champion, ME, 0);
        while !game.is_over() {
            game.step(bot.decide(&game).map(|command| Order::Command(ME, command)).as_slice());
        }
        assert!(game.player(ME).tally.finishes >= 100, "{picture}");
    }
}

#[test]
fn the_x_opens_only_for_a_player_with_a_key_and_the_key_stays_for_the_others() {
    let mut game = race(&["Y $P P X"]);
    assert_eq!(play(&mut game, &[Go(W), Go(E)]), ["Y P   PX"]);
    assert_eq!(game.events(), [Event::Key { player: ME, key: 0, at: Pos::new(0, 2) }]);
    assert_eq!(game.ids().map(|id| game.steps_to_go(id)).collect::<Vec<_>>(), [Some(4), Some(8)]);
    play(&mut game, &[Go(E), Go(W)]);
    assert_eq!(wait(&mut game, 3), ["Y P   FX"]);
    play(&mut game, &[Stop, Go(E)]);
    wait(&mut game, 3);
    assert_eq!((game.is_over(), game.score(PlayerId(1))), (true, 491));
}

#[test]
fn keys_outlast_a_catch_but_not_a_lap_and_in_a_rally_each_is_a_checkpoint() {
    let has_every_key = |game: &Match| game.board().opens_to(game.player(ME).keys());
    let mut game = rally(&["YP$                  X"]);
    play(&mut game, &[Go(E)]);
    catch(&mut game);
    assert_eq!((game.player(ME).figure.at.col, has_every_key(&game)), (2, true));
    play(&mut game, &[Go(E)]);
    wait(&mut game, 18);
    assert_eq!((game.score(ME), has_every_key(&game)), (1, false));
}

#[test]
fn the_shortest_route_takes_the_best_keys_in_the_best_order() {
    let shortest = |needed| {
        let board = Board::with_features(&["$     $ Y  $    X      $"], "", needed).unwrap();
        assert_eq!(board.route().len() as u32, board.shortest() + 1);
        board.shortest()
    };
    assert_eq!([0, 1, 2, 3, 4].map(shortest), [7, 7, 11, 23, 37]);
}

#[test]
fn hunters_chase_a_decoy_in_place_of_its_owner_until_it_fades() {
    let rules = Rules { decoys: true, practice: true, ..Rules::of(GameMode::Rally) };
    let mut game = scene(&["YP                   X", "                      "], rules, 1);
    play(&mut game, &[Go(E)]);
    play(&mut game, &[Fire]);
    assert_eq!((game.player(ME).heading(), game.has_decoy(ME)), (Some(E), false));
    play(&mut game, &[Stop]);
    for _ in 2..DECOY_ROUNDS {
        play(&mut game, &[Fire]);
        assert_eq!(game.scratch.targets, [Pos::new(0, 2)]);
    }
    assert_eq!(game.decoys(), []);
    wait(&mut game, 1);
    assert_eq!(game.scratch.targets, [Pos::new(0, 3)]);

    play(&mut game, &[Go(E)]);
    wait(&mut game, 17);
    assert!(game.has_decoy(ME), "a new lap brings a new decoy");
}

#[test]
fn a_player_is_told_what_caught_them() {
    for (kind, picture) in [(HunterKind::Star, "YP<  X"), (HunterKind::Killer, "YP < X")] {
        let caught_by = |seed| {
            let mut game = scene(&[picture], Rules::default(), seed);
            game.hunters[0].kind = kind;
            game.spawn(HunterKind::Killer, Pos::new(0, 5));
            play(&mut game, &[Go(E)]);
            game.player(ME).caught_by()
        };
        let causes: Vec<_> = (0..20).filter_map(caught_by).collect();
        assert!(!causes.is_empty() && causes.iter().all(|&cause| cause == kind.into()));
    }
}

#[test]
fn the_shield_left_counts_the_rounds_in_which_a_catch_cannot_happen() {
    let mut game = rally(&[LANE]);
    game.players[0].put_on(Pos::new(0, 0));
    let mut left = vec![game.shield_left(ME)];
    for _ in 0..11 {
        play(&mut game, &[Go(N)]);
        left.push(game.shield_left(ME));
    }
    assert!(left.into_iter().eq((0..=10).rev().map(Some).chain([None])));
}

#[test]
fn whoever_comes_furthest_wins_even_without_a_lap() {
    let mut game = rally(&[LANE, " P                    "]);
    assert_eq!(winners(&game), (vec![], false));
    play(&mut game, &[Go(E)]);
    assert_eq!((game.score(ME), winners(&game)), (0, (vec![ME], false)));
}

#[test]
fn catch_up_shields_a_straggler_who_is_held_up_until_they_are_past_and_never_a_leader() {
    let states = |catch_up| {
        let rules = Rules { catch_up, ..Rules::of(GameMode::Rally) };
        let mut game = scene(&["Y P    P   P                   X"], rules, STRAIGHT_ON);
        all_have_played(&mut game);
        let held_up = wait(&mut game, 20);
        assert_eq!(game.is_catching_up(ME), catch_up);
        play(&mut game, &[Go(E)]);
        [held_up, wait(&mut game, 15)].concat()
    };
    assert_eq!(
        states(true),
        ["Y S    S   P                   X", "Y      P   S      P            X"]
    );
    assert_eq!(
        states(false),
        ["Y P    P   P                   X", "Y      P   P      P            X"]
    );
}

#[test]
fn a_gap_sets_the_checkpoints_apart_and_a_final_doubles_the_points_of_those_who_stay() {
    let rules =
        Rules { checkpoint_gap: Some(6), double_points: true, ..Rules::of(GameMode::Rally) };
    let mut game = scene(&["YPP PP               X"], rules, STRAIGHT_ON);
    assert_eq!(Vec::from_iter(game.checkpoints().iter().map(|cells| cells[0].col)), [2, 8, 14]);
    all_have_played(&mut game);
    game.step(&[Order::Leave(PlayerId(2)), Order::Leave(PlayerId(3))]);
    let placings = game.placings().into_iter().map(|it| (it.place, it.place_points, it.won));
    assert_eq!(
        Vec::from_iter(placings),
        [(2, 140, false), (1, 200, true), (3, 0, false), (3, 0, false)]
    );
}

#[test]
fn catch_up_runs_out_for_someone_who_stays_put_and_comes_again_after_a_catch() {
    let rules = Rules { catch_up: true, ..Rules::of(GameMode::Rally) };
    let mut game = scene(&["YP         P                   X"], rules, STRAIGHT_ON);
    all_have_played(&mut game);
    let shielded = |game: &mut Match| (0..100).filter(|_| wait(game, 1)[0].contains('S')).count();
    assert_eq!(shielded(&mut game), 25);
    catch(&mut game);
    play(&mut game, &[Go(E)]);
    play(&mut game, &[Stop]);
    assert_eq!(shielded(&mut game), 8 + 24);
}
