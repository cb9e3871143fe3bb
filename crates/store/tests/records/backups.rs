//! Backups, by hand and automatic.

use std::fs;

use escape_store::{DamageCheck, FILE, Grounds, Store, StoreError};

use crate::school::{School, people};

#[test]
fn a_backup_or_a_plain_copy_made_in_mid_lesson_has_that_lesson() {
    let school = School::with(&["Ada Quill"]);
    fs::write(school.path().join("settings.json"), "{}").unwrap();
    let mut today = school.begin(Some("p3"));
    let seat = today.seat(&school.member("Ada"));
    today.race(Grounds::default(), &[seat]);
    today.hand_in(seat, "mine").unwrap();
    let stick = tempfile::tempdir().unwrap();
    let [backup, copy] = ["backup", "copy"].map(|name| stick.path().join(name));
    school.store().back_up(&backup).unwrap();
    fs::copy(school.path().join(FILE), &copy).unwrap();
    assert!(matches!(school.store().restore(&backup), Err(StoreError::InUse)));

    for (file, has_settings) in [(backup, true), (copy, false)] {
        let other = School::new();
        assert_eq!(other.store().restore(&file).unwrap().replaced, None);
        assert_eq!(other.line("p3", "Ada"), school.line("p3", "Ada"));
        assert_eq!(other.hand_ins(), school.hand_ins());
        assert_eq!(other.path().join("settings.json").exists(), has_settings);
    }
}

#[test]
fn restoring_keeps_what_it_replaces_even_if_that_is_damaged() {
    let school = School::with(&["Ada Quill"]);
    let backup = school.path().join("mine.backup");
    school.store().back_up(&backup).unwrap();
    school.play(&[&["Ada"]]);
    let replaced = school.store().restore(&backup).unwrap().replaced.unwrap();
    assert_eq!(school.line("p3", "Ada").attended(), 0);

    let sheet = "marked-homework/roster-1/1-maze/grades.csv";
    escape_files::save_file(&school.path().join(sheet), b"marks").unwrap();
    fs::write(school.path().join(FILE), "damaged").unwrap();
    let damaged = school.store().restore(&replaced).unwrap().replaced.unwrap();
    let marks = damaged.with_extension("files").join(sheet);
    assert_eq!(fs::read(&marks).unwrap(), b"marks");
    assert_eq!(
        (school.line("p3", "Ada").attended(), fs::read(damaged).unwrap()),
        (1, b"damaged".into())
    );
    school.store().erase_roster("p3").unwrap();
    assert!(!marks.exists());
}

#[test]
fn only_a_lesson_whose_server_has_gone_has_a_port_to_carry_on_at() {
    let school = School::with(&["Ada Quill"]);
    let mut today = school.begin(Some("p3"));
    today.crash();
    assert_eq!(school.store().port_to_carry_on(), None);
    drop(today);
    assert_eq!(school.store().port_to_carry_on(), Some(7000));
}

#[test]
fn a_file_that_is_no_backup_is_neither_restored_nor_replaced() {
    let school = School::with(&["Ada Quill"]);
    let [list, backup] = ["list.csv", "backup"].map(|name| school.path().join(name));
    fs::write(&list, "Ada Quill").unwrap();
    for file in [&list, &school.path().join(FILE)] {
        assert!(matches!(school.store().back_up(file), Err(StoreError::NotOurs(_))));
    }
    school.store().back_up(&backup).unwrap();
    school.store().back_up(&backup).unwrap();
    let whole = fs::read(&backup).unwrap();
    fs::write(&backup, &whole[..whole.len() / 2]).unwrap();
    for file in [&list, &backup] {
        assert!(matches!(school.store().restore(file), Err(StoreError::NotABackup(_))));
    }
    assert_eq!(school.store().rosters().unwrap().len(), 1);
}

#[test]
fn a_few_automatic_backups_are_kept_for_each_occasion() {
    let school = School::with(&["Ada Quill"]);
    school.play(&[&["Ada"]]);
    for roster in ["p4", "p5", "p6", "p7", "p8"] {
        school.store().import(roster, &people(&["Ada Quill"]), &[]).unwrap();
    }
    school.begin(Some("p3")).end();
    let count = |occasion: &str| {
        let names =
            school.path().join("backups").read_dir().unwrap().map(|it| it.unwrap().file_name());
        names.filter(|name| name.to_string_lossy().contains(occasion)).count()
    };
    assert_eq!([count("after-lesson"), count("before-import")], [1, 3]);

    let backup = school.path().join("mine.backup");
    school.store().back_up(&backup).unwrap();
    fs::write(school.path().join(FILE), "damaged").unwrap();
    let damaged = school.store().restore(&backup).unwrap().replaced.unwrap();
    for _ in 0..12 {
        school.store().restore(&backup).unwrap();
    }
    assert_eq!((count("before-restore"), damaged.exists()), (10 + 1, true));
}

#[test]
fn an_import_that_changes_nothing_makes_no_backup() {
    let school = School::with(&["Ada Quill=1"]);
    let store = school.store();
    store.import("p3", &people(&["Ada Quill=1"]), &[]).unwrap();
    assert!(store.import("p3", &people(&["Ben New=1"]), &[]).is_err());
    assert!(store.automatic_backups().is_empty());
}

#[test]
fn stores_that_share_a_check_for_damage_make_it_until_it_passes() {
    let school = School::with(&["Ada Quill"]);
    let check = DamageCheck::default();
    let read = || Store::sharing(school.path(), check.clone()).rosters();
    read().unwrap();
    // The header's count of free pages, which no query reads.
    let mut bytes = fs::read(school.path().join(FILE)).unwrap();
    bytes[39] ^= 1;
    fs::write(school.path().join(FILE), bytes).unwrap();
    read().unwrap();
    check.forget();
    for _ in 0..2 {
        assert!(read().unwrap_err().to_string().contains("is damaged"));
    }
}

#[test]
fn a_tournament_of_a_later_format_is_not_misread() {
    let school = School::with(&["Ada Quill"]);
    school.play(&[&["Ada"]]);
    let db = rusqlite::Connection::open(school.path().join(FILE)).unwrap();
    db.execute(r#"INSERT INTO tournaments VALUES (1, 1, '{"format":2}')"#, []).unwrap();
    assert!(school.store().tournaments(1).unwrap_err().to_string().contains("newer release"));
}
