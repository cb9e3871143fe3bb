//! From the lobby to the results, and the teacher's interventions.

use super::*;

#[test]
fn a_race_starts_ten_seconds_after_the_first_is_ready_or_when_all_are() {
    let mut bench = bench(|options| options.bots = Some(2));
    let [ada, bob] = ["ada", "bob"].map(|name| bench.join(name));
    assert_eq!((bench.phase(), bench.room.next_due()), (Phase::Lobby(Start::WhenReady), None));
    bench.room.ready(ada, bench.now);
    bench.wait(9 * SECOND);
    assert_eq!(bench.phase(), Phase::Lobby(Start::In(1)));
    bench.wait(SECOND);
    assert_eq!((bench.phase(), bench.player(bob).status), (Phase::Countdown(3), Status::Shielded));
    self::bench(|_| ()).race(["ada", "bob"]);
}

#[test]
fn once_someone_is_home_the_idle_and_disconnected_are_not_waited_for() {
    let mut bench = bench(|_| ());
    let [ada, _idle, gone] = bench.race(["ada", "idle", "gone"]);
    bench.disconnect(gone);
    bench.run_home(ada);
    let troubles: Vec<_> =
        bench.room.report(|_| false).players.iter().map(|player| player.trouble).collect();
    assert_eq!(troubles, [None, Some(Trouble::Idle), Some(Trouble::Disconnected)]);
    bench.wait(60 * SECOND);
    assert_eq!((bench.phase().name(), bench.round()), ("results", 101));
}

#[test]
fn a_suspended_server_plays_one_round_and_no_burst() {
    let mut bench = bench(|_| ());
    bench.race(["ada"]);
    bench.now += 60 * SECOND;
    bench.wait(Duration::ZERO);
    assert_eq!(bench.round(), 1);
}

#[test]
fn a_freeze_stops_rounds_and_held_seats_and_resumes_with_a_countdown() {
    let mut bench = bench(|_| ());
    let [_, bob] = bench.race(["ada", "bob"]);
    bench.wait(TICK * 5);
    bench.disconnect(bob);
    bench.change_policy(|policy| policy.frozen = Some("Listen".into()));
    assert_eq!(bench.room.next_due(), None);
    bench.wait(2 * SEAT_HELD);
    bench.change_policy(|policy| policy.frozen = None);
    assert_eq!((bench.phase(), bench.round()), (Phase::Countdown(3), 5));
    bench.wait(SEAT_HELD - SECOND);
    assert_eq!(bench.room.students().count(), 2);
    bench.wait(SECOND);
    assert_eq!(bench.room.students().count(), 1);
}

#[test]
fn held_races_wait_for_the_teacher_and_a_tried_board_neither_counts_nor_moves_the_script_on() {
    let mut bench = bench(|options| options.max_rounds = Some(2));
    bench.change_policy(|policy| policy.hold = true);
    let ada = bench.join("ada");
    bench.room.ready(ada, bench.now);
    bench.room.try_out(Arc::new(bench.room.policy.setup.course.level(4).clone()), bench.now);
    assert_eq!(bench.phase(), Phase::Lobby(Start::Held));
    for title in ["archipelago", "meadow", "citadel"] {
        assert!(bench.room.start_now(bench.room.progress(), bench.now));
        bench.wait(5 * SECOND);
        assert_eq!(
            (&*bench.scene().info.title, bench.phase()),
            (title, Phase::Results(Start::Held))
        );
    }
    let stored: Vec<_> = bench.results.iter().map(|result| &*result.board).collect();
    assert_eq!(stored, ["meadow", "citadel"]);
}

#[test]
fn a_restart_stores_an_endless_match_and_a_tournament_drops_half_a_race() {
    let mut endless = bench(|options| options.mode = Some(GameMode::Endless));
    let mut race = bench(|_| ());
    for bench in [&mut endless, &mut race] {
        bench.race(["ada"]);
        bench.wait(SECOND);
    }
    assert!(endless.room.restart(endless.now) && endless.room.outbox.results.len() == 1);
    race.change_policy(|policy| policy.tournament = true);
    assert_eq!((race.phase(), race.room.outbox.results.len()), (Phase::Lobby(Start::Held), 0));
}
