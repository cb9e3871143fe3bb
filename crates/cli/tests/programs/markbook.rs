//! Marks in the data folder, through the operations that the teacher's page has.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use escape_roster::Person;
use escape_teaching::export::Extra;
use escape_teaching::marking::Marking;
use escape_teaching::{Answer, Done, Import, Listener, Operation, Records};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::program;

#[derive(Default)]
struct Notes(Mutex<Vec<String>>);

impl Listener for Notes {
    fn note(&self, words: String) {
        self.0.lock().unwrap().push(words);
    }
}

struct Term {
    records: Records,
    home: TempDir,
}

impl Term {
    /// Sam's entry and a stranger's have been marked.
    fn new() -> Self {
        escape_arena::host_pilots_in(program("escape"));
        let home = tempfile::tempdir().unwrap();
        let records = Records::new(&home.path().join("data"), Arc::new(Notes::default()));
        records.store.import("p3", &["Sam Okoro", "Kim Day"].map(Person::named), &[]).unwrap();
        let work = home.path().join("work");
        fs::create_dir(&work).unwrap();
        for (file, pilot) in [("Sam Okoro.rhai", "()"), ("zork.rhai", r#""stop""#)] {
            fs::write(work.join(file), pilot).unwrap();
        }
        let mut term = Self { records, home };
        term.does(json!({ "op": "mark", "roster": "p3", "assignment": "maze", "work": work }));
        term
    }

    fn does(&mut self, op: Value) -> Done {
        self.records.carry_out(serde_json::from_value(op).unwrap()).unwrap()
    }

    fn undoes(&mut self, done: Done) -> Done {
        self.does(json!({ "op": "undo", "change": done.change.unwrap() }))
    }

    /// Each row's name and file, and whether it has its feedback.
    fn rows(&self) -> Vec<String> {
        let book = self.book();
        let line = |row: &escape_teaching::markbook::Row| {
            let has_feedback = book.feedback(row).contains("By level");
            format!("{}:{}:{has_feedback}", row.name, row.file())
        };
        book.rows.iter().map(line).collect()
    }

    fn book(&self) -> escape_teaching::markbook::Markbook {
        self.records.markbook_to_show(&self.records.store.roster("p3").unwrap(), "maze").unwrap()
    }

    fn gives(&mut self, file: &str, names: &[&str]) -> Done {
        let roster = self.records.store.roster("p3").unwrap();
        let students: Vec<_> = names.iter().map(|&it| roster.student(it).unwrap().id).collect();
        let row = self.book().rows.iter().find(|it| it.file() == file).unwrap().key().to_owned();
        let (roster, assignment) = ("p3".into(), "maze".into());
        self.records.carry_out(Operation::GiveEntry { roster, assignment, row, students }).unwrap()
    }

    fn sets_mark(&mut self, student: &str, mark: &str) -> Done {
        self.does(json!({ "op": "set_mark", "roster": "p3", "assignment": "maze", "student": student, "mark": mark, "reason": "ill" }))
    }

    fn retypes_kims_mark(&self, was: &str, mark: &str) {
        let path = self.book().sheet_path();
        let [was, mark] = [was, mark].map(|it| format!(",Kim Day,,{it},"));
        let sheet = fs::read_to_string(&path).unwrap();
        assert!(sheet.contains(&was), "{sheet}");
        fs::write(path, sheet.replace(&was, &mark)).unwrap();
    }

    fn exported_mark(&self, line: usize) -> String {
        let book = self.records.gradebook("p3").unwrap();
        book.homework[0].by_student[&book.lines[line].member.id].text()
    }

    fn folder(&self) -> PathBuf {
        self.book().sheet_path().parent().unwrap().into()
    }

    fn has_anywhere(&self, word: &str) -> bool {
        let files = walkdir::WalkDir::new(self.home.path().join("data")).into_iter().flatten();
        files.map(|it| it.into_path()).any(|path| {
            let bytes = fs::read(&path).unwrap_or_default();
            format!("{}{}", path.display(), String::from_utf8_lossy(&bytes)).contains(word)
        })
    }
}

#[test]
fn an_undo_puts_every_entry_back_where_it_was_with_its_feedback() {
    let mut term = Term::new();
    let marked = term.rows();
    assert_eq!(marked, ["Sam Okoro:Sam Okoro.rhai:true", "Kim Day::false", "zork:zork.rhai:true"]);
    term.retypes_kims_mark("", "70");
    let undone = term.does(json!({ "op": "undo" }));
    assert_eq!(term.rows()[0], "Sam Okoro::false");
    term.undoes(undone);
    assert_eq!((term.rows(), term.exported_mark(1)), (marked.clone(), "70".into()));

    for (file, names) in
        [("zork.rhai", &["Kim"][..]), ("Sam Okoro.rhai", &["Kim"]), ("Sam Okoro.rhai", &[])]
    {
        let giving = term.gives(file, names);
        let given = term.rows();
        let undone = term.undoes(giving);
        assert_eq!(term.rows(), marked, "{file} {names:?}");
        let redone = term.undoes(undone);
        assert_eq!(term.rows()[..2], given[..2], "{file} {names:?}");
        assert_eq!(term.rows().len(), given.len(), "{file} {names:?}");
        term.undoes(redone);
    }
    let set = json!({ "op": "set_mark", "roster": "p3", "assignment": "other", "student": "Sam", "mark": "1", "reason": "x" });
    assert!(term.records.carry_out(serde_json::from_value(set).unwrap()).is_err());
}

#[test]
fn erasing_a_student_takes_an_entry_that_was_given_to_nobody_and_any_dropped_file() {
    let mut term = Term::new();
    escape_files::save_file(&Records::uploads(&term.records.data).join("7/list.csv"), b"Okoro")
        .unwrap();
    term.gives("Sam Okoro.rhai", &[]);
    assert!(term.has_anywhere("Okoro"));
    term.does(json!({ "op": "erase_student", "roster": "p3", "student": "Sam" }));
    assert!(!term.has_anywhere("Okoro"));
    assert_eq!(term.rows(), ["Kim Day::false", "zork:zork.rhai:true"]);
}

#[test]
fn an_automatic_backup_keeps_the_feedback_of_the_marks_that_it_has() {
    let mut term = Term::new();
    let marked = term.rows();
    term.records.store.import("p4", &[Person::named("Lou Ash")], &[]).unwrap();
    let backup = term.records.store.automatic_backups().remove(0);
    term.gives("zork.rhai", &["Kim"]);
    term.does(json!({ "op": "restore", "file": backup }));
    assert_eq!(term.rows(), marked);
}

#[test]
fn a_page_of_feedback_is_deleted_only_when_the_folder_is_written() {
    let mut term = Term::new();
    let (out, marked) = (term.folder(), term.rows());
    let matches = vec![("zork.rhai".into(), "Kim".into())];
    drop(
        Marking { out: out.clone(), matches, ..Marking::default() }.prepare(&term.records).unwrap(),
    );
    assert_eq!(term.rows(), marked);

    term.records.store.erase_student("p3", "Sam").unwrap();
    assert_eq!(term.rows().len(), 2);
    let pages = || fs::read_dir(out.join("feedback")).unwrap().count();
    assert_eq!(pages(), 3);
    term.gives("zork.rhai", &["Kim"]);
    assert_eq!(pages(), 1);
}

#[test]
fn a_merged_students_work_goes_with_their_mark_and_comes_back_on_an_undo() {
    // Lou has no row yet.
    for kept in ["Kim Day", "Lou Ash"] {
        let mut term = Term::new();
        term.does(json!({ "op": "add", "roster": "p3", "name": "Lou Ash", "id": "" }));
        term.does(json!({ "op": "add", "roster": "p3", "name": "Max Orr", "id": "" }));
        let marked = term.rows();
        let merge =
            term.does(json!({ "op": "merge", "roster": "p3", "student": "Sam", "into": kept }));
        let merged = term.rows();
        assert!(merged.contains(&format!("{kept}:Sam Okoro.rhai:true")), "{merged:?}");
        term.sets_mark("Max", "50");
        assert_eq!(term.rows(), merged);
        let undone = term.undoes(merge);
        assert_eq!(term.rows(), marked);
        term.undoes(undone);
        assert_eq!(term.rows(), merged);
    }
}

#[test]
fn a_merged_students_override_is_inherited_only_once() {
    let mut term = Term::new();
    term.sets_mark("Sam", "50");
    term.does(json!({ "op": "merge", "roster": "p3", "student": "Sam", "into": "Kim" }));
    assert_eq!(term.book().rows[0].mark.text(), "50");
    term.sets_mark("Kim", "");
    assert_eq!(term.book().rows[0].mark.overridden, None);
}

#[test]
fn marks_with_an_unreadable_sheet_are_shown_but_neither_changed_nor_handed_out() {
    let mut term = Term::new();
    let (marked, sheet) = (term.rows(), term.book().sheet_path());
    let typed = b"name,mark,reason\r\nKim Day,70,\xe1\xee\xeb\r\n";
    fs::write(&sheet, typed).unwrap();
    assert_eq!(term.rows(), marked);
    assert!(term.book().unread_sheet.is_some());
    let set = json!({ "op": "set_mark", "roster": "p3", "assignment": "maze", "student": "Sam", "mark": "1", "reason": "x" });
    let roster = term.records.store.roster("p3").unwrap();
    for refusal in [
        term.records.gradebook("p3").err(),
        term.records.markbook(&roster, "maze").err(),
        term.records.carry_out(serde_json::from_value(set).unwrap()).err(),
    ] {
        let refusal = format!("{:#}", refusal.unwrap());
        assert!(refusal.contains("grades.csv") && refusal.contains("CSV UTF-8"), "{refusal}");
    }
    assert_eq!(fs::read(&sheet).unwrap(), typed);
    assert!(term.records.gradebook_with("p3", &[Extra::League]).is_ok());
    assert!(term.records.gradebook_with("p3", &[Extra::Marks]).is_err());

    fs::write(&sheet, "name,mark,reason\nKim Day,70,ill\n").unwrap();
    assert_eq!(term.exported_mark(1), "70");
}

#[test]
fn an_export_has_a_typed_mark_though_no_feedback_can_be_written() {
    let term = Term::new();
    let folder = term.folder();
    fs::write(folder.join("grades.csv"), "name,mark,reason\nKim Day,70,ill\n").unwrap();
    fs::remove_dir_all(folder.join("feedback")).unwrap();
    fs::write(folder.join("feedback"), "in the way").unwrap();
    assert_eq!(term.exported_mark(1), "70");
}

#[test]
fn a_typed_mark_outlasts_a_damaged_record() {
    let term = Term::new();
    let (marked, sams, record) =
        (term.rows(), term.exported_mark(0), term.folder().join("record.json"));
    term.retypes_kims_mark("", "70");
    fs::write(&record, "damaged").unwrap();
    let refusal = format!("{:#}", term.records.gradebook("p3").err().unwrap());
    assert!(refusal.contains("record.json") && refusal.contains("delete it"), "{refusal}");

    fs::remove_file(&record).unwrap();
    assert_eq!(term.book().rows[1].mark.text(), "70");
    assert_eq!([0, 1].map(|line| term.exported_mark(line)), [&sams, "70"]);
    assert_eq!(term.rows()[..2], marked[..2]);

    term.retypes_kims_mark("70", "80");
    fs::remove_file(&record).unwrap();
    let marking = Marking { out: record.parent().unwrap().into(), ..Marking::default() };
    marking.prepare(&term.records).unwrap().run(&term.records).unwrap();
    assert_eq!([0, 1].map(|line| term.exported_mark(line)), [&sams, "80"]);
}

#[test]
fn a_restore_an_undo_and_an_erasure_keep_a_typed_mark_with_the_record_or_without() {
    let mut term = Term::new();
    let (sams, record) = (term.exported_mark(0), term.folder().join("record.json"));
    term.records.store.import("p4", &[Person::named("Lou Ash")], &[]).unwrap();
    let backup = term.home.path().join("backup.sqlite");
    fs::copy(term.records.store.automatic_backups().remove(0), &backup).unwrap();
    let restore = json!({ "op": "restore", "file": backup });
    let mut kims = 0;
    let mut types_then = |term: &mut Term, loses_record: bool, op: &Value| {
        let was = if kims == 0 { String::new() } else { kims.to_string() };
        kims += 10;
        term.retypes_kims_mark(&was, &kims.to_string());
        if loses_record {
            fs::remove_file(&record).unwrap();
        }
        term.does(op.clone());
        let kim = term.rows().iter().position(|row| row.starts_with("Kim")).unwrap();
        assert_eq!(term.exported_mark(kim), kims.to_string(), "{op} {loses_record}");
    };

    for loses_record in [false, true] {
        for op in [&restore, &json!({ "op": "undo" })] {
            term.sets_mark("Sam", "99");
            types_then(&mut term, loses_record, op);
            assert_eq!(term.exported_mark(0), sams, "{op} {loses_record}");
        }
    }
    term.does(json!({ "op": "add", "roster": "p3", "name": "Zoe Ashworth", "id": "" }));
    term.sets_mark("Zoe", "1");
    for (loses_record, student) in [(false, "Zoe Ashworth"), (true, "Sam Okoro")] {
        let erase = json!({ "op": "erase_student", "roster": "p3", "student": student });
        types_then(&mut term, loses_record, &erase);
        assert!(!term.has_anywhere(student), "{student}");
    }
}

#[test]
fn a_sheet_without_its_record_belongs_to_the_homework_last_marked_into_its_folder() {
    let term = Term::new();
    let (sams, out) = (term.exported_mark(0), term.folder());
    fs::remove_dir_all(&out).unwrap();
    let work = term.home.path().join("work");
    fs::remove_file(work.join("zork.rhai")).unwrap();
    let marking = Marking {
        work: Some(work),
        out: out.clone(),
        roster: Some("p3".into()),
        assignment: Some("later".into()),
        ..Marking::default()
    };
    marking.prepare(&term.records).unwrap().run(&term.records).unwrap();
    fs::write(out.join("grades.csv"), "name,mark,reason\nSam Okoro,70,ill\n").unwrap();
    fs::remove_file(out.join("record.json")).unwrap();

    let book = term.records.gradebook("p3").unwrap();
    let sam = book.lines[0].member.id;
    let marks = Vec::from_iter(book.homework.iter().map(|it| it.by_student[&sam].text()));
    assert_eq!(marks, [&sams, "70"]);
}

#[test]
fn typed_marks_follow_their_homework_to_a_folder_of_the_teachers_and_into_a_backup() {
    let mut term = Term::new();
    let heard = Arc::new(Notes::default());
    term.records = Records::new(&term.records.data, heard.clone());
    let has_heard = |words| std::mem::take(&mut *heard.0.lock().unwrap()).concat().contains(words);
    term.retypes_kims_mark("", "70");
    let folder = term.home.path().join("again");
    let marking = Marking {
        work: Some(term.home.path().join("work")),
        out: folder.clone(),
        roster: Some("p3".into()),
        assignment: Some("maze".into()),
        ..Marking::default()
    };
    marking.prepare(&term.records).unwrap().run(&term.records).unwrap();
    assert_eq!((term.folder(), term.exported_mark(1)), (folder.clone(), "70".into()));

    term.retypes_kims_mark("70", "80");
    let backup = term.home.path().join("term.backup");
    assert_eq!(term.does(json!({ "op": "back_up", "file": backup })).change, None);
    term.retypes_kims_mark("80", "9o");
    term.records.gradebook_with("p3", &[Extra::Marks]).unwrap();
    assert!(has_heard("Kim Day's mark for maze, 9o, is no number"));

    term.does(json!({ "op": "restore", "file": backup }));
    assert!(has_heard("again has newer marks of maze"));
    assert_eq!(term.exported_mark(1), "9o");
    term.does(json!({ "op": "erase_student", "roster": "p3", "student": "Sam" }));
    assert!(has_heard("again still has their marks"));

    fs::remove_dir_all(folder).unwrap();
    term.does(json!({ "op": "restore", "file": backup }));
    assert_eq!(term.exported_mark(1), "80");
    assert!(has_heard("again has gone"));
}

#[test]
fn an_erasure_goes_on_past_every_failure_and_names_what_is_left() {
    let mut term = Term::new();
    let work = term.home.path().join("work");
    term.does(json!({ "op": "mark", "roster": "p3", "assignment": "later", "work": work }));
    let (data, unreadable) = (term.records.data.clone(), term.folder());
    escape_files::save_file(&Records::uploads(&data).join("7/list.csv"), b"Okoro").unwrap();
    fs::write(unreadable.join("record.json"), "damaged").unwrap();
    // No backup can be made.
    let _ = fs::remove_dir_all(data.join("backups"));
    fs::write(data.join("backups"), "").unwrap();

    let erase = json!({ "op": "erase_student", "roster": "p3", "student": "Sam" });
    let error = term.records.carry_out(serde_json::from_value(erase).unwrap()).unwrap_err();
    assert!(error.to_string().contains(&*unreadable.to_string_lossy()), "{error}");
    fs::remove_dir_all(unreadable).unwrap();
    assert!(!term.has_anywhere("Okoro"));
}

#[test]
fn erasing_a_student_who_never_had_a_row_takes_their_unmatched_work() {
    let mut term = Term::new();
    let work = term.home.path().join("work");
    fs::write(work.join("Lou Ashworth.rhai"), r#""N""#).unwrap();
    term.does(json!({ "op": "mark", "roster": "p3", "assignment": "maze", "work": work }));
    term.does(json!({ "op": "add", "roster": "p3", "name": "Lou Ashworth", "id": "" }));
    term.does(json!({ "op": "erase_student", "roster": "p3", "student": "Lou" }));
    assert!(!term.has_anywhere("Ashworth"));
    assert_eq!(term.rows().len(), 3);
}

#[test]
fn an_answer_about_one_pair_of_students_is_not_taken_for_another() {
    let home = tempfile::tempdir().unwrap();
    let mut records = Records::new(&home.path().join("data"), Arc::new(Notes::default()));
    let file = home.path().join("list.csv");
    let mut import = Import { roster: "p3".into(), file: file.clone(), ..Import::default() };
    fs::write(&file, "Name,ID\nAda Quill,101\nKim Day,102\n").unwrap();
    records.carry_out(Operation::Import(import.clone())).unwrap();
    let answers = |records: &Records, import: &Import, list: &str| {
        fs::write(&file, list).unwrap();
        Vec::from_iter(records.preview(import).unwrap().doubts.iter().map(Answer::from))
    };
    import.answers = answers(&records, &import, "Name,ID\nBen New,101\nKim Day,102\n");
    let later = answers(&records, &import, "Name,ID\nAda Quill,101\nLou Ash,102\n");
    assert_eq!((import.answers.len(), later.len()), (1, 1));
    assert!(records.carry_out(Operation::Import(import.clone())).is_err());
    records.carry_out(Operation::Import(Import { answers: later, ..import })).unwrap();
}

#[test]
fn a_removed_student_is_brought_back_beside_a_namesake() {
    let mut term = Term::new();
    let sam = term.records.store.roster("p3").unwrap().members.remove(0);
    term.records.store.import("p4", &[Person::named("Sam Okoro")], &[]).unwrap();
    term.does(json!({ "op": "remove", "roster": "p3", "student": sam.id }));
    term.does(json!({ "op": "move", "roster": "p4", "student": "Sam", "to": "p3" }));
    let done = term.does(json!({ "op": "bring_back", "roster": "p3", "student": sam.id }));
    assert_eq!(done.student.as_ref().map(|it| &it.code), Some(&sam.code));
    assert_eq!(term.rows()[0], "Sam Okoro:Sam Okoro.rhai:true");
    term.undoes(done);
    assert_eq!(term.rows()[0], "Kim Day::false");
}
