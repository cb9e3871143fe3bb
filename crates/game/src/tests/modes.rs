//! What each mode adds, and how places are given.

use super::*;
use crate::Command::{Fire, Go};
use crate::Dir::{E, W};

#[test]
fn a_timed_finisher_returns_and_equal_finishes_draw() {
    let timed = Rules { mode: GameMode::Timed, max_rounds: Some(9), ..Rules::default() };
    let mut game = scene(&["YPP X"], timed, 1);
    assert_eq!(play(&mut game, &[Go(E), Go(E)]), ["Y PFX"]);
    assert_eq!(wait(&mut game, 1), ["S  FX"]);
    for _ in 0..20 {
        play(&mut game, &[Go(E), Go(E)]);
    }
    assert_eq!((game.round(), game.score(PlayerId(0))), (Round(9), 2));
    assert_eq!(winners(&game), (vec![PlayerId(1)], false));
    assert_eq!(game.players[1].tally.finishes, 3);

    let mut even = scene(&["YP X P"], game.rules().clone(), 1);
    play(&mut even, &[Go(E), Go(W)]);
    assert!(winners(&even).1);
}

#[test]
fn in_survival_the_x_does_nothing_and_the_last_side_left_wins() {
    let survival = Rules { mode: GameMode::Survival, ..Rules::default() };
    let mut game = scene(&["YP <  PX#Z"], survival.clone(), STRAIGHT_ON);
    all_have_played(&mut game);
    assert_eq!(wait(&mut game, 5), ["Yo    PX#Z"]);
    assert_eq!((game.round(), winners(&game)), (Round(2), (vec![PlayerId(1)], false)));

    let teams = Rules { teams: 2, ..survival.clone() };
    let mut game = scene(&["YP P< P X#Z"], teams, STRAIGHT_ON);
    all_have_played(&mut game);
    wait(&mut game, 5);
    assert_eq!(winners(&game), (vec![PlayerId(0), PlayerId(2)], false));

    let mut safe = scene(&["YP PX#Z"], survival.clone(), 1);
    all_have_played(&mut safe);
    wait(&mut safe, 600);
    assert_eq!((safe.round(), safe.hunters.len(), winners(&safe).1), (Round(500), 50, true));

    let mut lone = scene(&["YP X#Z"], survival.clone(), 1);
    wait(&mut lone, 600);
    assert!(!lone.is_over());
    let no_spot = Arc::new(Board::from_lines(&["Y X"]).unwrap());
    assert_eq!(Plan::new(no_spot, survival, 0), Err(PlanError::NoSpawnSpot));
}

#[test]
fn endless_takes_newcomers_keeps_a_leavers_score_and_renews_a_generated_board() {
    let rules = Rules { mode: GameMode::Endless, teams: 2, ..Rules::default() };
    let level = Level::new("maze".into(), Ground::Generated(Layout::Maze), rules).unwrap();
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
        scene(&["YP X P", "   ###", "  P   "], Rules { teams: 2, ..Rules::default() }, 1);
    play(&mut game, &[Go(E), Go(W)]);
    assert_eq!(game.team_placings().iter().map(|it| it.score).collect::<Vec<_>>(), [499, 998]);
}

#[test]
fn the_campaign_ends_on_the_third_catch_of_one_level_or_after_the_last() {
    let solo = Rules { mode: GameMode::Solo, points: 100, ..Rules::default() };
    let mut caught = scene(&["YP< X"], solo.clone(), STRAIGHT_ON);
    let mut cleared = scene(&["YP X"], solo.clone(), 1);
    wait(&mut caught, 1);
    play(&mut cleared, &[Go(E)]);
    let level = Level::new("a".into(), Ground::Drawn(cleared.board.clone()), solo).unwrap();
    let mut campaign = Campaign::new(Course::new("c".into(), [level.clone(), level]).unwrap(), 0);
    assert_eq!(Match::new(campaign.plan(), [Entrant::default()]).players[0].status, Status::Racing);

    let verdicts = [&caught, &caught, &cleared, &caught, &caught].map(|a| campaign.conclude(a));
    let again = Verdict::Caught;
    let on = Verdict::Cleared { score: 599 };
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

#[test]
fn a_score_attack_sends_a_larger_wave_once_the_last_is_shot_and_pays_more_for_it() {
    let picture = ["YP  <         X#Z"];
    let mut game = scene(&picture, Rules::of(GameMode::ScoreAttack), STRAIGHT_ON);
    game.players[0].figure.dir = E;
    play(&mut game, &[Fire]);
    assert_eq!((game.score(PlayerId(0)), game.wave(), game.hunters.len()), (20, Some(2), 4));
    assert!(game.hunters.iter().all(|hunter| !hunter.away));

    wait(&mut game, 3);
    game.hunters[0].figure.at = Pos::new(0, 3);
    play(&mut game, &[Fire]);
    assert_eq!((game.score(PlayerId(0)), game.wave()), (20 + 40, Some(2)));
    game.players[0].immortal = true;
    wait(&mut game, 196);
    assert_eq!((game.wave(), game.hunters.len()), (Some(3), 7));
}

#[test]
fn a_score_attack_ends_with_the_third_life() {
    let rules = Rules::of(GameMode::ScoreAttack);
    let level = Level::new("a".into(), Ground::Generated(Layout::Arena), rules).unwrap();
    let mut game = Match::new(level.plan(0), [Entrant::default()]);
    while !game.is_over() {
        play(&mut game, &[Go(E)]);
    }
    let me = game.player(PlayerId(0));
    assert_eq!((me.status, me.tally.caught - me.gunnery.repairs), (Status::Out, 3));
}
