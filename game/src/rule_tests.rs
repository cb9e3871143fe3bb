//! The rules as pictures: state + commands → state.
//!
//! `P` is a racing player and `^ > v <` are stars, facing that way. A player is drawn `S` while
//! shielded, `c` when caught, `F` when finished and `o` when out.

use std::sync::Arc;

use crate::Command::{Go, Stop};
use crate::Dir::{E, N, S, W};
use crate::*;

const ARROWS: [char; 4] = ['^', '>', 'v', '<'];

pub(crate) fn scene(picture: &[&str], settings: Settings, seed: u64) -> Match {
    let cells = || {
        let rows = (0..).zip(picture);
        rows.flat_map(|(r, line)| (0..).zip(line.chars()).map(move |(c, x)| (Pos::new(r, c), x)))
    };
    let floor = |line: &&str| line.replace(|c| !"#XYZ".contains(c), " ");
    let board = Board::from_lines(&picture.iter().map(floor).collect::<Vec<_>>()).unwrap();
    let plan = Plan::new(Arc::new(board), Settings { stars: 0, killers: 0, ..settings }, seed);
    let players: Vec<_> = cells().filter(|&(_, cell)| cell == 'P').collect();
    let mut game = Match::new(plan.unwrap(), players.iter().map(|_| Entrant::named("p")));
    for (player, (at, _)) in game.players.iter_mut().zip(players) {
        (player.figure.at, player.state) = (at, State::Racing);
    }
    for (at, cell) in cells() {
        if let Some(dir) = ARROWS.iter().position(|&arrow| arrow == cell) {
            let figure = Figure::standing(at, Dir::ALL[dir]);
            game.spawn(HunterKind::Star, at);
            game.hunters.last_mut().unwrap().figure = figure;
        }
    }
    game.dice = Dice::new(seed);
    game
}

/// With this seed no star turns in the first dozen rolls.
pub(crate) const STRAIGHT_ON: u64 = 3;

#[test]
fn the_pictures_seed_keeps_stars_straight() {
    let straight = |&seed: &u64| {
        let mut dice = Dice::new(seed);
        (0..12).all(|_| !dice.one_in(10))
    };
    assert_eq!((0..).find(straight), Some(STRAIGHT_ON));
}

fn race(picture: &[&str]) -> Match {
    scene(picture, Settings::default(), STRAIGHT_ON)
}

fn draw(game: &Match) -> Vec<String> {
    let mut grid: Vec<Vec<char>> = game.board.lines().iter().map(|l| l.chars().collect()).collect();
    let mut put = |at: Pos, glyph| grid[at.row as usize][at.col as usize] = glyph;
    game.hunters.iter().for_each(|h| put(h.figure.at, ARROWS[h.figure.dir as usize]));
    game.players.iter().for_each(|p| put(p.figure.at, ['S', 'P', 'c', 'F', 'o'][p.state as usize]));
    grid.iter().map(String::from_iter).collect()
}

pub(crate) fn play(game: &mut Match, commands: &[Command]) -> Vec<String> {
    let orders: Vec<_> = game.ids().zip(commands).map(|(id, &c)| Order::Command(id, c)).collect();
    game.step(&orders);
    draw(game)
}

pub(crate) fn wait(game: &mut Match, rounds: u32) -> Vec<String> {
    (0..rounds).for_each(|_| game.step(&[]));
    draw(game)
}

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
        scene(&["YP <", "##X#"], Settings { points: 1000, ..Settings::default() }, STRAIGHT_ON);
    assert_eq!(play(&mut game, &[Go(E)]), ["Y F ", "##X#"]);
    assert_eq!((game.score(PlayerId(0)), game.is_over()), (1499, true));
}

#[test]
fn finishers_in_one_round_share_the_place() {
    let mut game = race(&["YPP X P"]);
    play(&mut game, &[Go(E), Go(E), Go(W)]);
    wait(&mut game, 1);
    assert_eq!(game.ids().map(|id| game.standing(id).place).collect::<Vec<_>>(), [3, 1, 1]);
    assert_eq!(game.winners(), (vec![PlayerId(1), PlayerId(2)], true));
}

#[test]
fn a_very_late_finish_scores_one_in_a_race_and_less_than_nothing_alone() {
    for (mode, score) in [(Mode::Race, 1), (Mode::Solo, -101)] {
        let mut game =
            scene(&["YP X"], Settings { mode, max_rounds: Some(999), ..Settings::default() }, 1);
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
    (0..13).for_each(|_| assert_eq!(play(&mut game, &[Go(E)]), ["Y  c    X"]));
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
    let one_life = Settings { lives: Some(1), ..Settings::default() };
    let mut game = scene(&["YP< P< X"], one_life, STRAIGHT_ON);
    game.players[1].entrant.extra_lives = 1;
    assert_eq!(wait(&mut game, 1), ["Yo  c  X"]);
}

#[test]
fn nobody_is_caught_in_practice_or_while_immortal() {
    let practice = Settings { practice: true, ..Settings::default() };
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

#[test]
fn a_timed_finisher_returns_and_equal_finishes_draw() {
    let timed = Settings { mode: Mode::Timed, max_rounds: Some(9), ..Settings::default() };
    let mut game = scene(&["YPP X"], timed, 1);
    assert_eq!(play(&mut game, &[Go(E), Go(E)]), ["Y PFX"]);
    assert_eq!(wait(&mut game, 1), ["S  FX"]);
    (0..20).for_each(|_| drop(play(&mut game, &[Go(E), Go(E)])));
    assert_eq!((game.round(), game.score(PlayerId(0))), (Round(9), 2));
    assert_eq!(game.winners(), (vec![PlayerId(1)], false));
    assert_eq!(game.players[1].tally.finishes, 3);

    let mut even = scene(&["YP X P"], game.settings().clone(), 1);
    play(&mut even, &[Go(E), Go(W)]);
    assert!(even.winners().1);
}

#[test]
fn in_survival_the_x_does_nothing_and_the_last_side_left_wins() {
    let survival = Settings { mode: Mode::Survival, ..Settings::default() };
    let mut game = scene(&["YP <  PX#Z"], survival.clone(), STRAIGHT_ON);
    assert_eq!(wait(&mut game, 5), ["Yo    PX#Z"]);
    assert_eq!((game.round(), game.winners()), (Round(2), (vec![PlayerId(1)], false)));

    let teams = Settings { teams: 2, ..survival.clone() };
    let mut game = scene(&["YP P< P X#Z"], teams, STRAIGHT_ON);
    wait(&mut game, 5);
    assert_eq!(game.winners(), (vec![PlayerId(0), PlayerId(2)], false));

    let mut safe = scene(&["YP PX#Z"], survival.clone(), 1);
    wait(&mut safe, 600);
    assert_eq!((safe.round(), safe.hunters.len(), safe.winners().1), (Round(500), 50, true));

    let mut lone = scene(&["YP X#Z"], survival.clone(), 1);
    wait(&mut lone, 600);
    assert!(!lone.is_over());
    let no_spot = Arc::new(Board::from_lines(&["Y X"]).unwrap());
    assert_eq!(Plan::new(no_spot, survival, 0), Err(PlanError::NoSpawnSpot));
}

#[test]
fn endless_takes_newcomers_keeps_a_leavers_score_and_renews_a_generated_board() {
    let settings = Settings { mode: Mode::Endless, teams: 2, ..Settings::default() };
    let level = Level::new("maze".into(), Ground::Generated(Layout::Maze), settings).unwrap();
    let mut game = Match::new(level.plan(3), ["a", "b"].map(Entrant::named));
    let join = |name| Order::Join(Entrant::named(name));
    game.players[0].tally.finishes = 4;
    game.step(&[Order::Leave(PlayerId(0)), join("c"), join("d")]);
    assert_eq!(game.score(PlayerId(0)), 4);
    assert_eq!((game.vacancies().count(), game.vacancies().last()), (125, Some(PlayerId(0))));
    let seats: Vec<_> = game.players.iter().map(|p| (&*p.entrant.name, p.entrant.team)).collect();
    assert_eq!(seats, [("a", Some(0)), ("b", Some(1)), ("c", Some(0)), ("d", Some(0))]);
    wait(&mut game, 799);
    assert_eq!(game.events(), [Event::Renew]);
    assert_ne!(game.board(), game.plan().board());
    assert!(!game.is_over());
}

#[test]
fn a_short_team_is_scaled_up() {
    let mut game =
        scene(&["YP X P", "   ###", "  P   "], Settings { teams: 2, ..Settings::default() }, 1);
    play(&mut game, &[Go(E), Go(W)]);
    assert_eq!(game.team_scores(), [499, 998]);
}

/// Per mille of 20,000 seeded rounds in which a hunter, heading east, goes N, E, S and W.
fn turn_rates(kind: HunterKind, star_rule: StarRule, state: State) -> [u32; 4] {
    let picture = ["YP     X", "        ", "    >   ", "        "];
    let settings = Settings { star_rule, max_rounds: Some(u32::MAX), ..Settings::default() };
    let mut game = scene(&picture, settings, 0);
    (game.hunters[0].kind, game.players[0].state) = (kind, state);
    let (hunter, mut counts) = (game.hunters[0], [0; 4]);
    for _ in 0..20_000 {
        game.hunters[0] = hunter;
        game.step(&[]);
        counts[game.hunters[0].figure.dir as usize] += 1;
    }
    counts.map(|count| count / 20)
}

#[test]
fn hunters_turn_at_the_stated_rates() {
    use {HunterKind::*, StarRule::*, State::*};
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
            let mut game = scene(&picture, Settings::default(), seed);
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
    let level = Level::new("a".into(), Ground::Generated(Layout::Arena), Settings::default());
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

#[test]
fn the_campaign_ends_on_the_third_catch_of_one_level_or_after_the_last() {
    let solo = Settings { mode: Mode::Solo, points: 100, ..Settings::default() };
    let (mut caught, mut cleared) =
        (scene(&["YP< X"], solo.clone(), STRAIGHT_ON), scene(&["YP X"], solo.clone(), 1));
    wait(&mut caught, 1);
    play(&mut cleared, &[Go(E)]);
    let level = Level::new("a".into(), Ground::Drawn(cleared.board.clone()), solo).unwrap();
    let mut campaign = Campaign::new(Course::new("c".into(), [level.clone(), level]).unwrap(), 0);
    assert_eq!(Match::new(campaign.plan(), [Entrant::default()]).players[0].state, State::Racing);

    let verdicts = [&caught, &caught, &cleared, &caught, &caught].map(|a| campaign.conclude(a));
    let (again, on) = (Verdict::Caught, Verdict::Cleared { score: 599 });
    assert_eq!(verdicts, [again, again, on, again, again]);
    assert_eq!(campaign.clone().conclude(&caught), Verdict::Lost);
    assert_eq!(
        (campaign.conclude(&cleared), campaign.total()),
        (Verdict::Won { score: 599 }, 1198)
    );
    campaign.set_immortal(true);
    campaign.set_immortal(false);
    assert!(!campaign.is_ranked());
}
