//! Moving, hunting and catching.

use super::*;
use crate::Command::{Go, Stop};
use crate::Dir::{E, N, S, W};

#[test]
fn a_player_keeps_going_until_told_to_stop() {
    let mut game = race(&["YP       X"]);
    assert_eq!(wait(&mut game, 2), ["YP       X"]);
    assert_eq!(play(&mut game, &[Go(E)]), ["Y P      X"]);
    assert_eq!(wait(&mut game, 2), ["Y   P    X"]);
    assert_eq!(play(&mut game, &[Stop]), ["Y   P    X"]);
}

#[test]
fn a_wall_or_the_edge_turns_a_figure_round_and_it_steps_back() {
    let mut game = race(&["  P#  >", "Y     X"]);
    assert_eq!(play(&mut game, &[Go(E)]), [" P # < ", "Y     X"]);
}

#[test]
fn between_two_walls_a_figure_stays_and_keeps_its_direction() {
    let mut game = race(&["Y P ^  X"]);
    assert_eq!(play(&mut game, &[Go(S)]), ["Y P ^  X"]);
    assert_eq!(game.players[0].heading(), Some(S));
}

#[test]
fn a_hunter_catches_on_the_same_cell_and_by_swapping() {
    assert_eq!(play(&mut race(&["YP <   X"]), &[Go(E)]), ["Y c    X"]);
    assert_eq!(play(&mut race(&["YP<    X"]), &[Go(E)]), ["Y<c    X"]);
    assert_eq!(play(&mut race(&["YP<    X"]), &[]), ["Yc     X"]);
}

#[test]
fn following_a_hunter_or_being_followed_is_safe() {
    assert_eq!(play(&mut race(&["Y>P>    X"]), &[Go(E)]), ["Y >P>   X"]);
    let mut sidestep = race(&["YP<  X", "      "]);
    assert_eq!(play(&mut sidestep, &[Go(S)]), ["Y<   X", " P    "]);
}

#[test]
fn players_pass_through_players_and_hunters_through_hunters() {
    assert_eq!(play(&mut race(&["Y PP >< X"]), &[Go(E), Go(W)]), ["Y PP <> X"]);
}

#[test]
fn finishing_beats_being_caught_and_scores_points_plus_500_less_the_round() {
    let mut game =
        scene(&["YP <", "##X#"], Rules { points: 1000, ..Rules::default() }, STRAIGHT_ON);
    assert_eq!(play(&mut game, &[Go(E)]), ["Y F ", "##X#"]);
    assert_eq!((game.score(PlayerId(0)), game.is_over()), (1499, true));
}

#[test]
fn finishers_in_one_round_share_the_place() {
    let mut game = race(&["YPP X P"]);
    play(&mut game, &[Go(E), Go(E), Go(W)]);
    wait(&mut game, 1);
    assert_eq!(game.placings().iter().map(|it| it.place).collect::<Vec<_>>(), [3, 1, 1]);
    assert_eq!(winners(&game), (vec![PlayerId(1), PlayerId(2)], true));
}

#[test]
fn a_very_late_finish_scores_one_in_a_race_and_less_than_nothing_alone() {
    for (mode, score) in [(GameMode::Race, 1), (GameMode::Solo, -101)] {
        let mut game =
            scene(&["YP X"], Rules { mode, max_rounds: Some(999), ..Rules::default() }, 1);
        wait(&mut game, 600);
        play(&mut game, &[Go(E)]);
        assert_eq!(game.score(PlayerId(0)), score);
    }
}

#[test]
fn a_caught_player_is_away_for_14_rounds_and_ignores_commands() {
    let mut game = race(&["Y  P<   X"]);
    wait(&mut game, 1);
    game.hunters.clear();
    for _ in 0..13 {
        assert_eq!(play(&mut game, &[Go(E)]), ["Y  c    X"]);
    }
    assert_eq!(play(&mut game, &[Go(E)]), ["S       X"]);
    assert_eq!(wait(&mut game, 50), ["S       X"]);
}

#[test]
fn the_shield_ends_ten_rounds_after_the_first_move() {
    let mut game = race(&["YP<            X"]);
    game.players[0].put_on(Pos::new(0, 0));
    assert_eq!(wait(&mut game, 2), ["S              X"]);
    game.hunters.clear();
    play(&mut game, &[Go(E)]);
    assert_eq!(wait(&mut game, 9), ["Y         S    X"]);
    assert_eq!(wait(&mut game, 1), ["Y          P   X"]);
}

#[test]
fn the_last_life_puts_a_player_out_unless_they_were_given_more() {
    let one_life = Rules { lives: Some(1), ..Rules::default() };
    let mut game = scene(&["YP< P< X"], one_life, STRAIGHT_ON);
    game.players[1].entrant.extra_lives = 1;
    assert_eq!(wait(&mut game, 1), ["Yo  c  X"]);
}

#[test]
fn nobody_is_caught_in_practice_or_while_immortal() {
    let practice = Rules { practice: true, ..Rules::default() };
    assert_eq!(wait(&mut scene(&["YP<  X"], practice, STRAIGHT_ON), 1), ["YP   X"]);
    let mut game = race(&["YP<  X"]);
    game.step(&[Order::Immortal(PlayerId(0), true)]);
    assert_eq!(draw(&game), ["YP   X"]);
}

#[test]
fn the_round_limit_is_500_or_three_times_the_shortest_route() {
    assert_eq!(race(&["YP X"]).round_limit(), Some(500));
    let mut long = race(&[&format!("YP{}X", " ".repeat(299))]);
    wait(&mut long, 1000);
    assert_eq!((long.round(), long.score(PlayerId(0))), (Round(900), 0));
}

/// Per mille of 20,000 seeded rounds in which a hunter, heading east, goes N, E, S and W.
fn turn_rates(kind: HunterKind, star_rule: StarRule, state: Status) -> [u32; 4] {
    let picture = ["YP     X", "        ", "    >   ", "        "];
    let rules = Rules { star_rule, max_rounds: Some(u32::MAX), ..Rules::default() };
    let mut game = scene(&picture, rules, 0);
    game.hunters[0].kind = kind;
    game.players[0].status = state;
    let hunter = game.hunters[0];
    let mut counts = [0; 4];
    for _ in 0..20_000 {
        game.hunters[0] = hunter;
        game.step(&[]);
        counts[game.hunters[0].figure.dir as usize] += 1;
    }
    counts.map(|count| count / 20)
}

#[test]
fn hunters_turn_at_the_stated_rates() {
    use HunterKind::*;
    use StarRule::*;
    use Status::*;
    for (kind, rule, state, expected) in [
        (Star, Hunt, Racing, [100, 900, 0, 0]),
        (Star, Wander, Racing, [50, 900, 50, 0]),
        (Star, Hunt, Shielded, [50, 900, 50, 0]),
        (Killer, Wander, Racing, [250, 500, 0, 250]),
        (Killer, Hunt, Shielded, [250, 500, 250, 0]),
    ] {
        let rates = turn_rates(kind, rule, state);
        let near = |(rate, wanted): (&u32, u32)| rate.abs_diff(wanted) <= wanted.min(10);
        assert!(rates.iter().zip(expected).all(near), "{kind:?} {rule:?} {state:?}: {rates:?}");
    }
}

#[test]
fn a_killer_hunts_the_nearest_player_and_the_dice_break_ties() {
    let went_north = |picture: [&str; 5]| {
        let north = |&seed: &u64| {
            let mut game = scene(&picture, Rules::default(), seed);
            game.hunters[0].kind = HunterKind::Killer;
            game.step(&[]);
            game.hunters[0].figure.dir == N
        };
        (0..4000).filter(north).count()
    };
    assert!((900..1100).contains(&went_north(["Y   X", " P", " >", "", " P"])));
    assert_eq!(went_north(["YP  X", "", " >", " P", ""]), 0);
    assert!((430..570).contains(&went_north(["YP  X", "", " >", "", " P"])));
}

#[test]
fn the_order_of_the_players_changes_nothing() {
    let level = Level::new("a".into(), Ground::Generated(Layout::Arena), Rules::default());
    let plan = level.unwrap().plan(0);
    let [mut forward, mut backward] =
        [(); 2].map(|()| Match::new(plan.clone(), vec![Entrant::default(); 20]));
    let mut dice = Dice::new(5);
    for _ in 0..400 {
        let mut commands: Vec<_> = (0..20).map(|_| Go(dice.pick(&Dir::ALL))).collect();
        play(&mut forward, &commands);
        commands.reverse();
        play(&mut backward, &commands);
        assert_eq!(forward.hunters, backward.hunters);
        assert!(forward.players.iter().eq(backward.players.iter().rev()));
    }
    assert!(forward.players.iter().any(|player| player.tally.caught > 0));
}
