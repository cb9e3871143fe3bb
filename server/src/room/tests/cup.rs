//! A cup, from its first level to its podium.

use super::*;

fn short_cup(options: &mut MatchOptions) {
    options.script = Some("cup".into());
    options.max_rounds = Some(2);
}

/// Plays a cup through with no Ready after the first. Gives each race's board.
fn play_cup(bench: &mut Bench, id: SeatId) -> Vec<String> {
    bench.room.ready(id, bench.now);
    let mut last_ended = bench.now;
    while bench.room.podium.is_none() {
        let races = bench.results.len();
        bench.press(id, &[Dir::N]);
        bench.wait(TICK);
        if bench.results.len() > races {
            last_ended = bench.now;
        }
        assert!(bench.now - last_ended < 20 * SECOND, "stuck in {:?}", bench.phase());
    }
    bench.results.iter().map(|result| result.board.to_string()).collect()
}

#[test]
fn a_cup_goes_on_by_itself_to_a_podium_that_no_class_cuts_short() {
    let mut bench = bench(short_cup);
    let [ada, bob] = ["ada", "bob"].map(|name| bench.join(name));
    bench.room.ready(bob, bench.now);
    let levels = bench.room.policy.setup.course.level_count();
    assert_eq!(play_cup(&mut bench, ada).len(), levels);
    assert_eq!(bench.phase(), Phase::Results(Start::WhenReady));
    bench.room.ready(ada, bench.now);
    bench.room.ready(bob, bench.now);
    bench.wait(14 * SECOND);
    assert_eq!(bench.phase().name(), "results");
    bench.wait(2 * SECOND);
    assert_eq!(*bench.scene().info.caption, format!("Cup 1/{levels}"));
}

#[test]
fn a_cup_stops_for_a_room_in_which_nobody_plays() {
    let mut bench = bench(short_cup);
    bench.race(["ada"]);
    bench.wait(60 * SECOND);
    assert_eq!((bench.phase(), bench.results.len()), (Phase::Results(Start::WhenReady), 1));
}

#[test]
fn a_class_has_ten_seconds_to_read_any_results_but_the_teacher_or_a_lone_player_can_go_on() {
    let after_a_race = |names: &[&str]| {
        let mut bench = bench(|options| options.max_rounds = Some(2));
        let seats: Vec<_> = names.iter().map(|name| bench.join(name)).collect();
        assert!(bench.room.start_now(Progress::default(), bench.now));
        bench.wait(3 * SECOND + 3 * TICK);
        for seat in seats {
            bench.room.ready(seat, bench.now);
        }
        bench
    };
    assert_eq!(after_a_race(&["ada"]).phase().name(), "countdown");
    let mut class = after_a_race(&["ada", "bob"]);
    class.wait(9 * SECOND);
    assert_eq!(class.phase().name(), "results");
    class.wait(2 * SECOND);
    assert_eq!(class.phase().name(), "countdown");
    assert!(class.scene().last_race.is_some() && class.scene().results().is_none());
    let mut class = after_a_race(&["ada", "bob"]);
    assert!(class.room.start_now(class.room.progress(), class.now));
}

#[test]
fn races_are_numbered_on_through_a_change_of_board() {
    let mut bench =
        bench(|options| (options.board, options.max_rounds) = (Some("green".into()), Some(2)));
    bench.race(["ada"]);
    bench.wait(SECOND);
    bench.change_policy(|policy| policy.course_serial += 1);
    assert_eq!(&*bench.room.next_fixture().caption, "Race 2");
}
