//! Whatever the files in a zip are called, no path leads out of it and no student gets two entries.
//!
//! Each line of the input is a file: its path, and after a tab its contents.

#![no_main]

use std::collections::HashSet;
use std::io::{Cursor, Write};
use std::sync::LazyLock;

use escape_grade::{Owner, match_roster, read_download};
use escape_roster::{ChosenColumns, ClassList};
use zip::write::{SimpleFileOptions, ZipWriter};

static CLASS: LazyLock<ClassList> = LazyLock::new(|| {
    let export = include_bytes!("../../crates/roster/tests/samples/canvas.csv");
    ClassList::read(export, &ChosenColumns::default()).unwrap()
});

fn zipped(listing: &str) -> Vec<u8> {
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for line in listing.lines() {
        let (path, contents) = line.split_once('\t').unwrap_or((line, ""));
        // A zip takes no path twice.
        if zip.start_file(path, options).is_ok() {
            zip.write_all(contents.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

libfuzzer_sys::fuzz_target!(|listing: &str| {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(&zipped(listing)).unwrap();
    let Ok(download) = read_download(file.path()) else { return };
    let entries = &download.entries;

    assert!(entries.iter().all(|entry| entry.file.split('/').all(|part| part != "..")));
    assert!(entries.iter().all(|entry| !entry.is_starter() || entry.fingerprint().is_none()));

    let mut served = HashSet::new();
    for owner in match_roster(entries.iter().map(|entry| &entry.author), &CLASS.people) {
        if let Owner::Student(student) | Owner::Group(student) = owner {
            assert!(served.insert(student));
        }
    }
});
