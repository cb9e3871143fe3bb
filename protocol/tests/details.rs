//! Applying what `Scene::since` gives brings a scene up to date, and damage to it does no harm.

use std::sync::Arc;

use bytes::BytesMut;
use escape_protocol::*;
use proptest::collection::{btree_map, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use tokio_util::codec::Decoder;

/// Mostly the first value, so that two players often differ in one field or in none.
fn seldom<T: Clone + std::fmt::Debug + 'static>(values: &'static [T]) -> impl Strategy<Value = T> {
    prop_oneof![4 => Just(values[0].clone()), 1 => select(values)]
}

prop_compose! {
    fn player_details()(
        total_place_points in seldom(&[0, 55]),
        place_points in seldom(&[None, Some(10)]),
        first_finish in seldom(&[None, Some(300)]),
        lives_left in seldom(&[None, Some(0), Some(3)]),
        shield_left in select(&[0, 1, 9, 10, 40][..]),
        caught_by in seldom(&[None, Some(Catcher::Star), Some(Catcher::Thing(ThingKind::Shell))]),
        keys in seldom(&[0, 0b101]),
        checkpoints_passed in seldom(&[0, 1, 2, 255]),
        steps_on_return in seldom(&[None, Some(7)]),
        has_decoy: bool,
        warps_from in seldom(&[None, Some(9)]),
    ) -> PlayerDetails {
        let mut details = PlayerDetails::default();
        details.total_place_points = total_place_points;
        details.place_points = place_points;
        details.first_finish = first_finish;
        details.lives_left = lives_left;
        details.shield_left = shield_left;
        details.caught_by = caught_by;
        details.keys = keys;
        details.checkpoints_passed = checkpoints_passed;
        details.steps_on_return = steps_on_return;
        details.has_decoy = has_decoy;
        details.warps_from = warps_from;
        details
    }
}

fn player((id, (is_shielded, stepped)): (u32, (bool, bool))) -> Player {
    let profile = Profile {
        name: Name::fitted("ada"),
        kind: PlayerKind::Person,
        badge: Badge(0),
        team: None,
        ready: false,
        connected: true,
        total: 0,
    };
    let status = if is_shielded { Status::Shielded } else { Status::Racing };
    let figure = Some(Figure { at: Pos::default(), dir: Dir::N, stepped });
    Player { id: SeatId(id), profile, status, figure, record: Record::default() }
}

prop_compose! {
    fn scene()(
        round in 0..3u32,
        players in btree_map(0..6u32, any::<(bool, bool)>(), 0..6),
        details in btree_map((0..6u32).prop_map(SeatId), player_details(), 0..6),
        decoys in vec(0..3u32, 0..4),
        wave in option::of(1..3u32),
        [lesson, results, standings, note] in [(); 4].map(|()| option::of("[ab]")),
    ) -> Scene {
        let players = players.into_iter().map(player).collect();
        let mut scene = Scene::from(Snapshot { round, players, ..Snapshot::default() });
        let table = |title| Arc::new(Table::new(title, Vec::new()));
        let annotation = |note: String| Annotation::new(SeatId(0), note.into(), Vec::new());
        let decoy = |ends| Decoy::new(SeatId(0), Pos::default(), ends);
        scene.details.brief = lesson.map(|lesson| {
            let mut brief = Brief::default();
            brief.lesson = lesson.into();
            Arc::new(brief)
        });
        scene.details.players = details;
        scene.details.decoys = decoys.into_iter().map(decoy).collect();
        scene.details.wave = wave;
        scene.details.results = results.map(table);
        scene.details.standings = standings.map(table);
        scene.details.annotations = note.into_iter().map(annotation).collect();
        scene
    }
}

fn receive(scene: &mut Scene, frame: &[u8]) -> Result<(), BadDelta> {
    match ClientCodec::default().decode(&mut BytesMut::from(frame)) {
        Ok(Some(message)) => scene.apply(message),
        _ => Err(BadDelta),
    }
}

fn update(scene: &mut Scene, to: &Scene) -> Result<(), BadDelta> {
    to.since(scene, Wire::NEWEST).map_or(Ok(()), |message| receive(scene, &encode(&message)))
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn applying_the_difference_gives_the_new_scene(mut old in scene(), new in scene()) {
        prop_assert_eq!(update(&mut old, &new), Ok(()));
        prop_assert_eq!(new.since(&old, Wire::NEWEST), None);
        prop_assert_eq!(old, new);
    }

    #[test]
    fn the_first_wire_is_sent_no_details(old in scene(), new in scene()) {
        let plain = Scene::from(new.snapshot.clone());
        prop_assert_eq!(new.since(&old, Wire::FIRST), plain.since(&old, Wire::FIRST));
        prop_assert_eq!(new.full(Wire::FIRST), ToClient::full(new.snapshot));
    }

    #[test]
    fn a_damaged_delta_is_refused_or_leaves_a_scene_that_still_works(
        mut old in scene(), new in scene(), damage in vec(any::<(usize, u8)>(), 1..4),
    ) {
        let Some(message) = new.since(&old, Wire::NEWEST) else { return Ok(()) };
        let mut frame = encode(&message).to_vec();
        for (place, byte) in damage {
            let place = place % frame.len();
            frame[place] = byte;
        }
        if receive(&mut old, &frame).is_ok() {
            prop_assert_eq!(update(&mut old, &new), Ok(()));
            prop_assert_eq!(old, new);
        }
    }
}
