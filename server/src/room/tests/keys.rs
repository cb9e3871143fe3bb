//! What becomes of a key press or a bot's answer.

use super::*;

#[test]
fn two_quick_turns_both_happen_and_a_held_key_builds_no_backlog() {
    let mut bench = bench(|_| ());
    let [ada] = bench.race(["ada"]);
    bench.press(ada, &[Dir::N, Dir::E]);
    bench.wait(TICK);
    assert_eq!(bench.cell(ada), (10, 5));
    bench.wait(TICK);
    assert_eq!(bench.cell(ada), (10, 6));
    bench.press(ada, &[Dir::E; 50]);
    bench.press(ada, &[Dir::S]);
    bench.wait(TICK);
    assert_eq!(bench.cell(ada), (11, 6));
}

#[test]
fn a_bots_answer_to_an_earlier_round_is_dropped() {
    let mut bench = bench(|_| ());
    let [bot] = bench.race(["bot"]);
    bench.wait(TICK);
    for (round, cell) in [(0, (11, 5)), (2, (10, 5))] {
        bench.room.command(bot, Command::Go(Dir::N), Some(Round(round)), bench.now);
        bench.wait(TICK);
        assert_eq!(bench.cell(bot), cell);
    }
}

#[test]
fn a_player_who_keeps_turning_but_gets_no_nearer_is_stuck() {
    let mut bench = bench(|_| ());
    let [ada] = bench.race(["ada"]);
    for dir in [Dir::N, Dir::S].into_iter().cycle().take(160) {
        bench.press(ada, &[dir]);
        bench.wait(TICK);
    }
    assert_eq!(bench.room.report(|_| false).players[0].trouble, Some(Trouble::Stuck));
}

#[test]
fn a_key_pressed_in_the_countdown_survives_a_newcomer() {
    let mut bench = bench(|_| ());
    let ada = bench.join("ada");
    bench.room.ready(ada, bench.now);
    bench.press(ada, &[Dir::N]);
    bench.join("bob");
    bench.wait(3 * SECOND + TICK);
    assert_eq!(bench.cell(ada), (10, 5));
}
