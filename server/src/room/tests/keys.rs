//! What becomes of a key press or a bot's answer.

use escape_protocol::{Ack, LinkQuality};

use super::*;

#[test]
fn a_key_waits_for_its_round_and_a_late_one_is_played_in_the_next_and_counted() {
    let mut bench = bench(|_| ());
    let [ada] = bench.race(["ada"]);
    let press = |bench: &mut Bench, dir, round, serial| {
        let press =
            KeyPress { serial, delay_ms: Some(40), ..KeyPress::new(Command::Go(dir), round) };
        bench.room.press(ada, press, bench.now, bench.now);
    };
    press(&mut bench, Dir::N, 2, 1);
    press(&mut bench, Dir::S, 1000, 2);
    bench.wait(TICK);
    assert_eq!(bench.cell(ada), (11, 5));
    bench.wait(TICK + Duration::from_millis(20));
    assert_eq!(bench.cell(ada), (10, 5));
    press(&mut bench, Dir::E, 2, 3);
    bench.wait(TICK);
    assert_eq!(bench.cell(ada), (10, 6));

    let acks = [(ada, Ack::new(1, Some(300))), (ada, Ack::new(3, Some(-20)))];
    assert_eq!(bench.room.outbox.acks, acks);
    let link = bench.room.report(|_| false).players[0].link;
    assert_eq!(link, Some(LinkQuality::new(Some(40), 2, 1)));
}

#[test]
fn a_bots_answer_to_an_earlier_round_is_dropped() {
    let mut bench = bench(|_| ());
    let [bot] = bench.race(["bot"]);
    bench.wait(TICK);
    for (round, cell) in [(0, (11, 5)), (2, (10, 5))] {
        bench.room.answer(bot, Round(round), Command::Go(Dir::N), bench.now);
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
fn a_key_pressed_in_the_countdown_survives_a_newcomer_and_a_restart() {
    let mut bench = bench(|_| ());
    let ada = bench.join("ada");
    bench.room.ready(ada, bench.now);
    bench.press(ada, &[Dir::N]);
    bench.join("bob");
    bench.room.restart(bench.now);
    bench.wait(3 * SECOND + TICK);
    assert_eq!(bench.cell(ada), (10, 5));
}
