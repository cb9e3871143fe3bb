//! The pages in real browsers. Each test here runs one file of tests in `.ci/web`.

use std::process::Command;
use std::sync::{Mutex, PoisonError};

use crate::harness::program;

fn passes(file: &str) {
    // Browsers are too heavy to run side by side.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let output = Command::new("node")
        .args(["--test", "--test-reporter=spec", file])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../.ci/web"))
        .env("ESCAPE_PROGRAMS", program("escape-server").parent().unwrap())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

#[test]
#[ignore = "needs Node and Chromium"]
fn the_play_page() {
    passes("play.test.mjs");
}

#[test]
#[ignore = "needs Node and Chromium"]
fn the_projector() {
    passes("projector.test.mjs");
}

#[test]
#[ignore = "needs Node and Chromium"]
fn the_workshop() {
    passes("workshop.test.mjs");
}

#[test]
#[ignore = "needs Node and Chromium"]
fn the_exercises() {
    passes("exercises.test.mjs");
}

#[test]
#[ignore = "needs Node and Chromium"]
fn the_teachers_page() {
    passes("teacher.test.mjs");
}

#[test]
#[ignore = "needs Node and Chromium"]
fn a_class_with_a_roster() {
    passes("roster.test.mjs");
}

#[test]
#[ignore = "needs Node and Chromium"]
fn every_screen_with_30_and_64_players() {
    passes("crowds.test.mjs");
}

#[test]
#[ignore = "needs Node and Chromium"]
fn no_text_is_cut_off_with_the_longest_names() {
    passes("legibility.test.mjs");
}

#[test]
#[ignore = "needs Node and Chromium"]
fn finding_the_page_and_the_client() {
    passes("directions.test.mjs");
}

#[test]
#[ignore = "needs Node, Chromium, nginx and OpenSSL"]
fn behind_a_proxy_that_encrypts() {
    passes("https.test.mjs");
}

#[test]
#[ignore = "needs Node and Firefox"]
fn a_race_in_firefox() {
    passes("firefox.test.mjs");
}
