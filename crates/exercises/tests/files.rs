//! Whatever an exercise's file says, it is refused or its cases can be drawn.

use escape_exercises::Exercise;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_shape_can_be_drawn_at_every_size_that_is_taken(
        shape in select(&["corridor", "stairs", "path", "maze", "room", "hall", "tunnel"][..]),
        (rows, cols, growth) in (0..12u8, 0..18u8, 0..9u8),
        (count, seed, loops) in (0..4u8, 0..99u32, 0..9u8),
        (portals, keys, spawns) in (0..3u8, 0..3u8, 0..3u8),
    ) {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("own");
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("start.rhai"), "").unwrap();
        let text = format!(
            "format = 1\ntitle = 'Own'\nlesson = 1\ntext = ''\n[cases]\nshape = '{shape}'\n\
             smallest = [{rows}, {cols}]\nlargest = [{}, {}]\ncount = {count}\nseed = {seed}\n\
             loops = {loops}\nportals = {portals}\nkeys = {keys}\nspawns = {spawns}",
            rows + growth,
            cols + growth,
        );
        std::fs::write(folder.join(Exercise::FILE), text).unwrap();
        match Exercise::read(&folder) {
            Ok(exercise) => prop_assert_eq!(exercise.task().example.len(), 1),
            Err(note) if note.message.contains("do not fit") => prop_assert!(portals + keys + spawns > 0),
            Err(note) => prop_assert!(note.message.contains("; give "), "{}", note),
        }
    }
}
