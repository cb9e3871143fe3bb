//! `apply(diff(a, b))` gives `b`, and nothing that a peer sends can panic the other end.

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
    let figure = (0..3u16, 0..3u16, select(&Dir::ALL[..]), any::<bool>())
        .prop_map(|(row, col, dir, stepped)| Figure { at: Pos { row, col }, dir, stepped });
    option::weighted(0.9, figure)
}

fn player(id: u32) -> impl Strategy<Value = Player> {
    use Status::*;
    let status = select(&[Waiting, Shielded, Racing, Caught, Finished, Out][..]);
    (figure(), status, 0..3u32, any::<bool>()).prop_map(move |(figure, status, caught, ready)| {
        let name = Name::fitted("ada");
        let kind = PlayerKind::Person;
        let badge = Badge(0);
        let profile = Profile { name, kind, badge, team: None, ready, connected: true, total: 0 };
        let record = Record { caught, ..Record::default() };
        Player { id: SeatId(id), profile, status, figure, record }
    })
}

prop_compose! {
    fn extras()(
        things in vec((0..4u16, select(&Dir::ALL[..])), 0..6),
        shots in vec(0..3u32, 1..3),
        blaster in prop::bool::weighted(0.9),
        sealed: bool,
        lit in option::of(0..2u16),
    ) -> Arc<Extras> {
        let thing = |(col, dir)| Thing { kind: ThingKind::Bolt, at: Pos { row: 1, col }, dir };
        let gunnery = |(seat, shots)| (SeatId(seat), Gunnery { shots, ..Gunnery::default() });
        Arc::new(Extras {
            portals: Vec::new(),
            blaster,
            things: things.into_iter().map(thing).collect(),
            gunnery: (0..).zip(shots).map(gunnery).collect(),
            sealed,
            lit: lit.map(|length| vec![(Pos::default(), length)]),
        })
    }
}

prop_compose! {
    fn snapshot()(
        players in subsequence((0..12).collect::<Vec<_>>(), 0..=12)
            .prop_flat_map(|ids| prop_oneof![4 => Just(ids.clone()), 1 => Just(ids).prop_shuffle()])
            .prop_flat_map(|ids| ids.into_iter().map(player).collect::<Vec<_>>()),
        hunters in vec((prop::bool::weighted(0.05), figure()), 0..20),
        (round, seconds, col, title) in (0..3u32, 0..2u8, 0..2u16, "[ab]"),
        extras in option::weighted(0.8, extras()),
        (notice, teams) in (option::of("[ab]"), vec(0..2i64, 0..2)),
    ) -> Snapshot {
        let kinds = [HunterKind::Star, HunterKind::Killer];
        Snapshot {
            stage: Arc::new(MatchInfo { title: title.into(), ..MatchInfo::default() }),
            board: Arc::new(Board { start: Pos { row: 0, col }, ..Board::default() }),
            phase: Phase::Countdown(seconds),
            notice: notice.map(Text::from),
            round,
            players,
            hunters: (hunters.into_iter())
                .map(|(killer, figure)| Hunter { kind: kinds[usize::from(killer)], figure })
                .collect(),
            teams,
            extras,
        }
    }
}

fn decode(bytes: &[u8]) -> Result<Option<ToClient>, FrameError> {
    ClientCodec::default().decode(&mut BytesMut::from(bytes))
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn applying_the_difference_gives_the_new_snapshot(mut old in snapshot(), new in snapshot()) {
        let frame = encode(&ToClient::Delta(diff(&old, &new)));
        let Ok(Some(ToClient::Delta(delta))) = decode(&frame) else { panic!("not a delta") };
        prop_assert_eq!(old.apply(delta), Ok(()));
        prop_assert!(diff(&old, &new).is_empty());
        prop_assert_eq!(old, new);
    }

    #[test]
    fn a_damaged_delta_is_refused_or_leaves_a_snapshot_that_still_works(
        mut old in snapshot(), new in snapshot(), damage in vec((any::<usize>(), any::<u8>()), 1..4),
    ) {
        let mut frame = encode(&ToClient::Delta(diff(&old, &new))).to_vec();
        for (place, byte) in damage {
            let place = place % frame.len();
            frame[place] = byte;
        }
        if let Ok(Some(ToClient::Delta(delta))) = decode(&frame) && old.apply(delta).is_ok() {
            prop_assert_eq!(old.apply(diff(&old, &new)), Ok(()));
            prop_assert_eq!(old, new);
        }
    }

    #[test]
    fn the_same_holds_on_the_newest_wire(
        old in snapshot(), new in snapshot(), damage in option::of(any::<(usize, u8)>()),
    ) {
        let [mut old, new] = [old, new].map(Scene::from);
        let Some(message) = new.since(&old, Wire::NEWEST) else { return Ok(()) };
        let mut frame = encode(&message).to_vec();
        if let Some((place, byte)) = damage {
            let place = place % frame.len();
            frame[place] = byte;
        }
        let fits = decode(&frame).ok().flatten().is_some_and(|message| old.apply(message).is_ok());
        prop_assert!(damage.is_some() || (fits && old == new));
        if fits && let Some(mending) = new.since(&old, Wire::NEWEST) {
            prop_assert_eq!(old.apply(mending), Ok(()));
            prop_assert_eq!(old, new);
        }
    }

    #[test]
    fn a_frame_is_read_only_when_whole(snapshot in snapshot(), cut: usize) {
        let message = ToClient::full(snapshot);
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
