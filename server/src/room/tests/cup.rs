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
        assert!(bench.now - last_ended < 8 * SECOND, "stuck in {:?}", bench.phase());
    }
    bench.results.iter().map(|result| result.board.to_string()).collect()
}

#[test]
fn a_cup_goes_on_by_itself_to_a_podium_that_no_ready_cuts_short() {
    let mut bench = bench(short_cup);
    let ada = bench.join("ada");
    let levels = bench.room.policy.setup.course.level_count();
    assert_eq!(play_cup(&mut bench, ada).len(), levels);
    assert_eq!(bench.phase(), Phase::Results(Start::WhenReady));
    bench.room.ready(ada, bench.now);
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
