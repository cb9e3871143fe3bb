//! Blaster, fog and portals, in the pictures of `crate::tests`.

use super::ThingKind::{self, *};
use crate::Command::{Fire, Go, Warp};
use crate::Dir::{E, N, W};
use crate::tests::{STRAIGHT_ON, play, scene, wait};
use crate::*;

const ME: PlayerId = PlayerId(0);
const RIVAL: PlayerId = PlayerId(1);

/// Everyone faces east, and only the things given are there.
fn range(picture: &[&str], rules: Rules, things: &[(ThingKind, i16)]) -> Match {
    let mut game = scene(picture, Rules { blaster: true, ..rules }, STRAIGHT_ON);
    game.round = Round(1);
    for player in &mut game.players {
        player.figure.dir = E;
    }
    game.blaster.things.clear();
    for &(kind, col) in things.iter() {
        _ = game.blaster.add(kind, Pos::new(0, col), E);
    }
    game
}

fn cols(game: &Match, kind: ThingKind) -> Vec<i16> {
    game.things()
        .iter()
        .filter(|thing| thing.kind == kind)
        .map(|thing| thing.figure.at.col)
        .collect()
}

#[test]
fn a_bolt_flies_three_cells_a_round_stops_at_a_wall_and_needs_a_reload() {
    let mut game = range(&["YP       # ", "          X"], Rules::default(), &[]);
    let flights = [(); 5].map(|()| {
        play(&mut game, &[Fire]);
        cols(&game, Bolt)
    });
    assert_eq!(flights, [vec![4], vec![7], vec![], vec![], vec![4]]);
}

#[test]
fn a_bolt_takes_only_the_first_hunter_even_head_on_and_it_returns_from_a_spawn_spot() {
    for picture in ["YP<    < X#Z", "YP   < < X#Z"] {
        let mut game = range(&[picture], Rules { practice: true, ..Rules::default() }, &[]);
        play(&mut game, &[Fire]);
        assert_eq!(
            game.hunters.iter().map(|hunter| hunter.away).collect::<Vec<_>>(),
            [true, false]
        );
        assert_eq!((game.score(ME), game.player(ME).gunnery.points), (0, 2));
        wait(&mut game, 40);
        assert_eq!((game.hunters[0].away, game.hunters[0].figure.at.col), (false, 11));
    }
}

#[test]
fn a_rivals_bolt_stuns_once_and_a_teammates_or_a_shield_does_nothing() {
    let picture = ["YP P          X"];
    let mut game = range(&picture, Rules::default(), &[]);
    let cols = [(); 6].map(|()| {
        play(&mut game, &[Fire, Go(E)]);
        game.player(RIVAL).figure.at.col
    });
    assert_eq!((cols, game.player(ME).gunnery.hits), ([3, 3, 3, 3, 4, 5], 1));

    let mut mates = range(&picture, Rules::default(), &[]);
    let mut shielded = range(&picture, Rules::default(), &[]);
    for player in &mut mates.players {
        player.entrant.team = Some(0);
    }
    shielded.players[1].status = Status::Shielded;
    for game in [&mut mates, &mut shielded] {
        play(game, &[Fire]);
        assert!(!game.player(RIVAL).gunnery.stunned && game.things().is_empty());
    }
}

#[test]
fn rocks_split_in_two_and_smaller_ones_score_more() {
    let outcomes = [LargeRock, MediumRock, SmallRock].map(|rock| {
        let mut game = range(&["YP         X"], Rules::default(), &[(rock, 4)]);
        play(&mut game, &[Fire]);
        (
            cols(&game, MediumRock).len(),
            cols(&game, SmallRock).len(),
            game.player(ME).gunnery.points,
        )
    });
    assert_eq!(outcomes, [(2, 0, 1), (0, 2, 2), (0, 0, 4)]);
}

#[test]
fn a_small_gunner_aims_and_its_shell_catches() {
    let mut game = range(&["YP         X"], Rules::default(), &[(SmallGunner, 9)]);
    assert_eq!(wait(&mut game, 5), ["Yc         X"]);
}

#[test]
fn a_warp_is_never_nearer_the_x_and_must_cool_down() {
    let mut landings = std::collections::BTreeSet::new();
    for seed in 0..50 {
        let mut game = scene(&["Y   P   X# "], Rules { blaster: true, ..Rules::default() }, seed);
        play(&mut game, &[Warp]);
        landings.insert(game.player(ME).figure.at.col);
        play(&mut game, &[Warp]);
        assert!(!game.events().iter().any(|event| matches!(event, Event::Warp { .. })));
    }
    assert!(landings.into_iter().eq(0..=4));
}

#[test]
fn pickups_shield_give_a_life_back_and_speed_up_the_gun() {
    let lives = Rules { lives: Some(3), ..Rules::default() };
    let mut game = range(
        &["YP                     X"],
        lives,
        &[(Repair, 2), (Repair, 3), (Shield, 4), (Rapid, 5)],
    );
    game.players[0].tally.caught = 1;
    play(&mut game, &[Go(E)]);
    wait(&mut game, 3);
    for _ in 0..3 {
        play(&mut game, &[Fire]);
    }
    assert_eq!(
        (game.lives_left(ME), game.player(ME).status, game.player(ME).gunnery.shots),
        (Some(3), Status::Shielded, 3)
    );
}

#[test]
fn without_blaster_firing_does_nothing_and_keeps_the_shield_waiting() {
    let mut game = scene(&["YP  X"], Rules::default(), 1);
    let before = game.players.clone();
    for command in [Fire, Warp] {
        play(&mut game, &[command]);
    }
    assert_eq!((game.players == before, game.things().len()), (true, 0));
}

#[test]
fn fog_shows_what_is_near_and_in_line_of_sight() {
    let picture = ["Y   #    ", "  P #   X", "         "];
    let game = scene(&picture, Rules { fog: Some(4), ..Rules::default() }, 1);
    let lit = game.sight(ME);
    let shown = |row| {
        (0..9)
            .map(|col| if lit.contains(Pos::new(row, col)) { 'o' } else { '.' })
            .collect::<String>()
    };
    assert_eq!([0, 1, 2].map(shown), ["ooooo....", "ooooo....", "oooooo..."]);
    assert!(!game.can_see(ME, Pos::new(1, 5)));
}

#[test]
fn portals_are_named_in_the_header_and_the_shortest_route_and_house_bots_use_them() {
    let grid = "Y 1#1  X\n";
    assert!(
        Board::parse(format!("1 x 8 0\n{grid}").as_bytes())
            .unwrap_err()
            .message
            .contains("cannot be reached")
    );
    assert!(
        Board::parse(format!("1 x 8 0 portals 2\n{grid}").as_bytes())
            .unwrap_err()
            .message
            .contains("two cells")
    );
    let (board, _) = Board::parse(format!("1 x 8 0 Portals 1\n{grid}").as_bytes()).unwrap();
    assert_eq!((board.shortest(), board.to_string()), (4, format!("1 x 8 0 portals 1\n{grid}")));

    let plan = Plan::new(board.into(), Rules::default(), 0).unwrap();
    let mut game = Match::new(plan.clone(), [Entrant::default()]);
    let mut bot = HouseBot::new(BotStrength::Ace, ME, 0);
    while !game.is_over() {
        game.step(bot.decide(&game).map(|command| Order::Command(ME, command)).as_slice());
    }
    assert_eq!(game.player(ME).tally.efficiency, Some(100));
    let mut game = Match::new(plan, [Entrant::default()]);
    let cols = [Go(E), Go(E), Go(N), Go(E), Go(W)].map(|command| {
        play(&mut game, &[command]);
        game.player(ME).figure.at.col
    });
    assert_eq!(cols, [1, 4, 4, 5, 2]);
}

#[test]
fn a_field_of_view_is_the_floor_that_can_be_seen_and_the_walls_beside_it() {
    for (seed, reach) in [(0, 1), (1, 7), (2, 23), (3, MAX_FOG)] {
        let board = Layout::Arena.board(70, 110, seed);
        let floor: Vec<_> = board.floor().collect();
        let rules = Rules { fog: Some(reach), ..Rules::default() };
        let mut game = Match::new(Plan::new(board.into(), rules, 0).unwrap(), [Entrant::default()]);
        for &from in floor.iter().step_by(601) {
            game.players[0].figure.at = from;
            let sees_floor = |at| !game.board.is_wall(at) && game.can_see(ME, at);
            let is_lit = |at: &Pos| {
                let mut around = (0..9).map(|n| Pos::new(at.row + n / 3 - 1, at.col + n % 3 - 1));
                let is_near_wall = game.board.is_wall(*at) && at.distance(from) <= reach.into();
                sees_floor(*at) || (is_near_wall && around.any(sees_floor))
            };
            let cells = || (0..70).flat_map(|row| (0..110).map(move |col| Pos::new(row, col)));
            let sight = game.sight(ME);
            let run = |(first, length): (Pos, u16)| {
                (0..length as i16).map(move |east| Pos::new(first.row, first.col + east))
            };
            assert!(cells().filter(is_lit).eq(sight.runs().flat_map(run)), "{from}, fog {reach}");
            assert!(cells().all(|at| sight.contains(at) == is_lit(&at)), "{from}, fog {reach}");
        }
    }
}
