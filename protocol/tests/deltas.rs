//! The delta between two scenes turns one into the other, and nothing that a peer sends can panic
//! the other end.

use std::sync::Arc;

use bytes::BytesMut;
use escape_protocol::*;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};
use tokio_util::codec::Decoder;

/// Few cells, so that figures often are one step, or none, from where they were.
fn figure() -> impl Strategy<Value = Option<Figure>> {
    let figure = (0..3i16, 0..3i16, select(&Dir::ALL[..]), any::<bool>())
        .prop_map(|(row, col, dir, stepped)| Figure { at: Pos { row, col }, dir, stepped });
    option::weighted(0.9, figure)
}

const STATUSES: &[Status] = {
    use Status::*;
    &[Waiting, Shielded, Racing, Caught, Finished, Out]
};

prop_compose! {
    /// Varies every field that a delta guesses at, and some that it only compares.
    fn player(id: u32)(
        figure in figure(),
        status in select(STATUSES),
        caught in 0..3u32,
        shield_left in select(&[0, 1, 9, 10, 40][..]),
        steps_on_return in option::of(0..2u32),
        caught_by in option::of(select(&[Catcher::Star, Catcher::Thing(ThingKind::Shell)][..])),
        name in "[ab]",
        [ready, has_played] in any::<[bool; 2]>(),
    ) -> Player {
        Player {
            id: SeatId(id), name: Name::fitted(&name), figure, status, caught, shield_left,
            steps_on_return, caught_by, ready, has_played, ..Player::default()
        }
    }
}

prop_compose! {
    fn scene()(
        players in subsequence((0..12).collect::<Vec<_>>(), 0..=12)
            .prop_flat_map(|ids| prop_oneof![4 => Just(ids.clone()), 1 => Just(ids).prop_shuffle()])
            .prop_flat_map(|ids| ids.into_iter().map(player).collect::<Vec<_>>()),
        hunters in vec((prop::bool::weighted(0.05), figure()), 0..20),
        things in vec((0..4i16, select(&Dir::ALL[..])), 0..6),
        decoys in vec(0..3u32, 0..4),
        (round, seconds, col, lit) in (0..3u32, 0..2u8, 0..2i16, option::of(0..2u16)),
        (title, notice, results) in ("[ab]", option::of("[ab]"), option::of("[ab]")),
    ) -> Scene {
        let kinds = [HunterKind::Star, HunterKind::Killer];
        let hunter = |(is_killer, figure)| Hunter { kind: kinds[usize::from(is_killer)], figure };
        let thing = |(col, dir)| Thing { kind: ThingKind::Bolt, at: Pos { row: 1, col }, dir };
        let decoy = |ends| Decoy { owner: SeatId(0), at: Pos::default(), ends };
        Scene {
            info: Arc::new(MatchInfo { title: title.into(), ..MatchInfo::default() }),
            board: Arc::new(Board { start: Pos { row: 0, col }, ..Board::default() }),
            phase: Phase::Countdown(seconds),
            notice: notice.map(Text::from),
            round,
            players,
            hunters: hunters.into_iter().map(hunter).collect(),
            things: things.into_iter().map(thing).collect(),
            decoys: decoys.into_iter().map(decoy).collect(),
            lit: lit.map(|length| vec![(Pos::default(), length)]),
            last_race: results.map(|title| Arc::new(Results { heading: title.into(), ..Results::default() })),
            ..Scene::default()
        }
    }
}

fn decode(bytes: &[u8]) -> Result<Option<ToClient>, FrameError> {
    ClientCodec::default().decode(&mut BytesMut::from(bytes))
}

fn delta_frame(old: &Scene, new: &Scene) -> Vec<u8> {
    encode(&ToClient::Delta(Delta::between(old, new).unwrap_or_default())).to_vec()
}

fn receive(scene: &mut Scene, frame: &[u8]) -> Result<(), BadDelta> {
    let Ok(Some(ToClient::Delta(delta))) = decode(frame) else { return Err(BadDelta) };
    delta.apply(scene)
}

proptest! {
    #![proptest_config(Config { cases: 600, max_shrink_iters: 500, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn applying_the_delta_gives_the_new_scene(mut old in scene(), new in scene()) {
        let frame = delta_frame(&old, &new);
        prop_assert_eq!(receive(&mut old, &frame), Ok(()));
        prop_assert_eq!(Delta::between(&old, &new), None);
        prop_assert_eq!(old, new);
    }

    #[test]
    fn a_damaged_delta_is_refused_or_leaves_a_scene_that_still_works(
        mut old in scene(),
        new in scene(),
        damage in vec(any::<(usize, u8)>(), 1..4),
    ) {
        let mut frame = delta_frame(&old, &new);
        for (place, byte) in damage {
            let place = place % frame.len();
            frame[place] = byte;
        }
        if receive(&mut old, &frame).is_ok() {
            let mending = delta_frame(&old, &new);
            prop_assert_eq!(receive(&mut old, &mending), Ok(()));
            prop_assert_eq!(old, new);
        }
    }

    #[test]
    fn a_frame_is_read_only_when_whole(scene in scene(), cut: usize) {
        let message = ToClient::Scene(scene.into());
        let frame = encode(&message);
        prop_assert_eq!(decode(&frame[..cut % frame.len()]).unwrap(), None);
        prop_assert_eq!(decode(&frame).unwrap(), Some(message));
    }

    #[test]
    fn junk_never_makes_a_server_wait_for_more_than_one_frame(junk in vec(any::<u8>(), 516..600)) {
        let read = ServerCodec::default().decode(&mut BytesMut::from(&junk[..]));
        prop_assert!(!matches!(read, Ok(None)));
    }
}

#[test]
fn huge_claims_and_trailing_bytes_are_refused() {
    assert!(matches!(decode(&[0xff, 0xff, 0xff, 0x7f]), Err(FrameError::TooLong(_))));
    assert!(matches!(decode(&[0x80; 4]), Err(FrameError::TooLong(_))));
    let endless_string = [10, 1, 0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f];
    assert!(matches!(decode(&endless_string), Err(FrameError::Unreadable)));
    assert!(matches!(decode(&[2, 3, 0]), Err(FrameError::Unreadable)));
}
