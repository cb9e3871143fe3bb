//! A student's drafts and hand-ins, from one tab, computer and lesson to the next.

use serde_json::{Value, json};

use crate::harness::{Page, Served};
use crate::privacy::{LESSON, with_roster};

fn pilot(source: &str) -> Value {
    json!({ "kind": "pilot", "source": source })
}

/// Gives the earlier drafts, if the server lists them.
fn save(page: &mut Page, source: &str, is_new_version: bool) -> Value {
    let request = json!({ "type": "save_draft", "serial": 1, "draft": pilot(source), "is_new_version": is_new_version });
    page.say(request).hears("draft_kept")["earlier"].take()
}

fn open(earlier: &Value) -> Value {
    json!({ "type": "open_draft", "id": earlier["id"], "is_hand_in": earlier["is_hand_in"] })
}

fn workshop(server: &Served, code: &str) -> Page {
    Page::open(server, "workshop", json!({ "code": code }))
}

#[test]
fn a_students_drafts_wait_for_them_in_the_next_lesson_and_for_nobody_else() {
    let (home, [ada, sam]) = with_roster();
    for source in ["first", "second"] {
        save(&mut workshop(&home.serve(&format!("{LESSON} --carry-on no")), &ada), source, false);
    }
    let server = home.serve(LESSON);
    let [mut own, mut other] = [ada, sam].map(|code| workshop(&server, &code));
    assert_eq!(own.hears("welcome")["drafts"], json!([pilot("second")]));
    save(&mut own, "to", false);
    save(&mut own, "today", false);
    let earlier = save(&mut own, "the starter", true);
    let texts = earlier
        .as_array()
        .unwrap()
        .iter()
        .map(|it| own.say(open(it)).hears("draft")["draft"].take());
    assert_eq!(texts.collect::<Vec<_>>(), ["today", "second", "first"].map(pilot));
    assert_eq!(other.hears("welcome")["drafts"], json!([]));
    other.say(open(&earlier[0])).hears("said");
}

#[test]
fn an_oversized_draft_is_refused_by_its_serial_and_the_next_still_begins_a_version() {
    let (home, [ada, _]) = with_roster();
    let server = home.serve(LESSON);
    let mut page = workshop(&server, &ada);
    save(&mut page, "before", false);
    let draft = pilot(&"#".repeat(70_000));
    page.say(json!({ "type": "save_draft", "serial": 7, "draft": draft, "is_new_version": true }));
    assert_eq!(page.hears("draft_refused")["serial"], 7);
    assert_eq!(save(&mut page, "after", false).as_array().unwrap().len(), 1);
}

#[test]
fn an_older_tab_is_given_the_newer_draft() {
    let (home, [ada, _]) = with_roster();
    let server = home.serve(LESSON);
    let mut older = workshop(&server, &ada);
    save(&mut older, "old", false);
    save(&mut workshop(&server, &ada), "new", false);
    assert_eq!(older.hears("newer_draft")["draft"], pilot("new"));
    assert_eq!(save(&mut older, "newer", false).as_array().unwrap().len(), 2);
}

#[test]
fn someone_who_only_hands_in_is_in_the_lesson_through_a_crash_and_finds_the_work_next_week() {
    let (home, [ada, sam]) = with_roster();
    let server = home.serve(LESSON);
    home.write("pilot.rhai", r#""E""#);
    for file in ["pilot.rhai", "lane.txt"] {
        assert_eq!(
            home.run(&format!("escape hand-in {} {file} --code {sam}", server.address)).code,
            0
        );
    }
    drop(server);
    let mut server = home.serve(LESSON);
    server.op(r#"{"op":"lock"}"#);
    let status = server.op(r#"{"op":"status"}"#);
    assert_eq!(
        (&status["absent"], &status["workshop"]["hand_ins"][1]["name"]),
        (&json!(["Adaeze Quillon"]), &json!("Samira"))
    );
    workshop(&server, &sam).hears("welcome");
    assert_eq!(workshop(&server, &ada).next()["type"], "refused");

    server.op(r#"{"op":"reset"}"#);
    let book = home.run("escape results --roster p3 --gradebook --csv").out;
    let attended: Vec<_> = book.lines().filter_map(|row| row.split(',').nth(4)).collect();
    assert_eq!(attended, ["attended", "0", "1"]);
    server.op(r#"{"op":"workshop"}"#);
    let drafts = workshop(&server, &sam).hears("welcome")["drafts"].take();
    assert_eq!(
        (&drafts[0]["sketch"]["lines"][1], &drafts[1]),
        (&json!("#Y      X#"), &pilot(r#""E""#))
    );
}

#[test]
fn a_browsers_old_draft_is_offered_only_under_a_name_that_nobody_else_has_had() {
    let (home, [ada, sam]) = with_roster();
    home.write("p4.txt", "Samira Lee\n");
    assert_eq!(home.run("escape roster import p4 p4.txt").code, 0);
    let server = home.serve(LESSON);
    let names =
        [ada, sam].map(|code| workshop(&server, &code).hears("welcome")["draft_names"].take());
    assert_eq!(names, [json!(["Adaeze"]), json!([])]);
}

#[test]
fn a_tournament_of_hand_ins_shows_no_full_name() {
    let (home, codes) = with_roster();
    let mut server = home.serve(LESSON);
    home.write("pilot.rhai", r#""E""#);
    for code in codes {
        home.run(&format!("escape hand-in {} pilot.rhai --code {code}", server.address));
    }
    let pilots = server.op(r#"{"op":"status"}"#)["workshop"]["pilots"].take();
    server.op(&json!({ "op": "tournament", "minutes": 5, "pilots": pilots }).to_string());
    let shown = server.op(r#"{"op":"status"}"#)["tournament"].to_string();
    assert!(
        shown.contains("Samira") && !shown.contains("Okoro") && !shown.contains("7004"),
        "{shown}"
    );
}
