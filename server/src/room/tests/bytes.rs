//! What a room costs, on the wire and in memory.

use escape_protocol::{Delta, ToClient};

use super::*;

#[test]
fn the_reference_room_stays_within_its_bytes_a_round() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("reference.txt");
    std::fs::write(&file, escape_game::Board::reference().to_string()).unwrap();
    for (mode, practice, most) in [(GameMode::Endless, true, 17), (GameMode::Race, false, 21)] {
        let mut bench = bench(|options| {
            options.board = Some(file.display().to_string());
            options.stars = None;
            options.killers = None;
            options.mode = Some(mode);
            options.practice = practice;
        });
        let ids = bench.race([""; 30]);
        let mut dice = escape_game::Dice::new(0);
        let mut bytes = 0;
        let mut ack_bytes = 0;
        let mut old = bench.room.scene();
        for _ in 0..499 {
            for id in ids {
                let figure = old.player(id).unwrap().figure.unwrap();
                if !figure.stepped || dice.one_in(5) {
                    bench.press(
                        id,
                        &[Dir::ALL[(figure.dir as usize + 1 + dice.below(3) as usize) % 4]],
                    );
                }
            }
            bench.wait(TICK);
            let new = bench.room.scene();
            bytes += escape_protocol::encode(&ToClient::Delta(Delta::between(&old, &new).unwrap()))
                .len();
            let acks = bench.room.outbox.acks.drain(..);
            ack_bytes += acks
                .map(|(_, ack)| escape_protocol::encode(&ToClient::Ack(ack)).len())
                .sum::<usize>();
            old = new;
        }
        assert_eq!((old.round, old.hunters.len()), (499, 60));
        // Everyone gets the delta, and only their own acks.
        bytes += ack_bytes / ids.len();
        println!("{mode:?}: {:.1} bytes a round", bytes as f64 / 499.0);
        assert!(bytes <= most * 499, "{mode:?}: {bytes} bytes");
    }
}

#[test]
fn rooms_on_one_board_hold_one_copy_of_it() {
    let mut first = bench(|_| {});
    first.race(["Ada"]);
    let policy = first.room.policy.clone();
    let second = Room::new(Name::fitted("side"), policy, Progress::default(), first.now, first.now);
    assert!(Arc::ptr_eq(&first.scene().board, &second.scene().board));
}
