//! Coming, going and teams.

use super::*;

#[test]
fn a_latecomer_watches_then_joins_the_next_level() {
    let mut bench = bench(|_| ());
    let [ada] = bench.race(["ada"]);
    bench.wait(TICK);
    let late = bench.join("late");
    assert_eq!(bench.player(late).status, Status::Waiting);
    bench.run_home(ada);
    assert_eq!((bench.phase(), bench.room.next_due()), (Phase::Results(Start::WhenReady), None));
    let [(who, score)] = &bench.results[0].scores[..] else { panic!("only ada raced") };
    assert_eq!((who.seat, score.placing.place, score.placing.score), (ada, 1, 500 + 500 - 77));

    for id in [ada, late] {
        bench.room.ready(id, bench.now);
    }
    bench.wait(10 * SECOND);
    assert_eq!(
        (&*bench.scene().info.caption, bench.player(late).status),
        ("Level 2/9", Status::Shielded)
    );
}

#[test]
fn a_full_room_gives_up_only_a_held_seat_with_nothing_to_lose() {
    let mut bench = bench(|_| ());
    let [ada, bob, _] = ["ada", "bob", "cy"].map(|name| bench.join(name));
    bench.room.seat_mut(ada).unwrap().card.total.score = 1;
    bench.disconnect(ada);
    assert!(!bench.room.make_space(bench.now));
    bench.disconnect(bob);
    assert!(bench.room.make_space(bench.now) && bench.room.seat_mut(bob).is_none());
}

#[test]
fn teams_stay_even_as_players_come_and_go() {
    let mut bench = bench(|options| {
        options.teams = Some(2);
        options.bots = Some(1);
    });
    let [ada, bob, cy] = ["ada", "bob", "cy"].map(|name| bench.join(name));
    let teams =
        |bench: &Bench| bench.room.seats.iter().filter_map(|seat| seat.team).collect::<Vec<_>>();
    assert_eq!(teams(&bench), [1, 0, 1, 0]);
    for id in [ada, cy] {
        bench.room.unseat(id, bench.now);
    }
    assert_eq!((teams(&bench), bench.player(bob).team), (vec![0, 1], Some(0)));
}

#[test]
fn endless_takes_a_newcomer_at_once_and_rests_while_nobody_is_there() {
    let mut bench = bench(|options| options.mode = Some(GameMode::Endless));
    let ada = bench.join("ada");
    bench.wait(5 * SECOND);
    let late = bench.join("late");
    bench.wait(TICK);
    assert_eq!((bench.phase(), bench.player(late).status), (Phase::Race, Status::Shielded));
    for id in [ada, late] {
        bench.disconnect(id);
    }
    assert_eq!(bench.room.next_due(), Some(bench.now + SEAT_HELD));
}

#[test]
fn a_leaver_keeps_their_line_in_an_endless_match_however_many_join_after() {
    let mut bench = bench(|options| options.mode = Some(GameMode::Endless));
    let [ada, _stays] = bench.race(["ada", "stays"]);
    bench.run_home(ada);
    bench.wait(2 * SECOND);
    assert_eq!(bench.results.len(), 1, "a finish is stored while the match goes on");
    bench.room.unseat(ada, bench.now);
    for _ in 0..200 {
        let passer_by = bench.join("passer-by");
        bench.wait(TICK);
        bench.room.unseat(passer_by, bench.now);
    }
    bench.room.break_off(bench.now);
    let last = bench.room.outbox.results.pop().unwrap();
    let (who, score) = &last.scores[0];
    assert_eq!(
        (last.key, who.seat, score.placing.place, score.finishes),
        (bench.results[0].key, ada, 1, 1)
    );
}

#[test]
fn a_join_just_before_the_first_round_leaves_the_races_grounds_as_they_were() {
    let mut bench = bench(|options| options.max_rounds = Some(5));
    bench.race(["ada"]);
    let starter = escape_store::Starter::OwnRoom;
    bench.room.phase.running_mut().unwrap().stakes.grounds.starter = starter;
    bench.join("late");
    bench.wait(2 * SECOND);
    assert_eq!((bench.results[0].scores.len(), bench.results[0].grounds.starter), (2, starter));
}
