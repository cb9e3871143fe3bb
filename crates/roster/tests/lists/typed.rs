//! Lists with no headings, and files that are no lists.

use super::*;

const PAIR: &str = "Ada Quill=|Sam Okoro=";

#[test]
fn each_sample_gives_its_students() {
    for file in ["numbered.txt", "mail-lines.txt", "titled.txt", "oneline.txt"] {
        assert_eq!(outcome(sample(file)), PAIR, "{file}");
    }
    assert_eq!(outcome(sample("nohead-name-id.csv")), "Ada Quill=0042|Sam Okoro=0043");
    assert_eq!(read(sample("titled.txt")).unwrap().skipped, [(1, "Period 3".into())]);
    assert_noted(sample("oneline.txt"), "Several names share a line");
}

#[test]
fn numbers_titles_and_roles_are_not_students() {
    assert_all_give(
        PAIR,
        &[
            "1.Ada Quill\n2.Sam Okoro",
            "01) Quill, Ada\n02) Okoro, Sam",
            "1\tAda Quill\n2\tSam Okoro",
            "1,Ada Quill\n2,Sam Okoro",
            "1 - Ada Quill\n2 - Sam Okoro",
            "• Ada Quill\n• Sam Okoro",
            "Class list\nAda Quill\nSam Okoro\nTotal: 2",
            "CS 101, Fall 2026\nMs Lee\nAda Quill\nSam Okoro",
            "CS101\nFall 2026\n7B\nQuill, Ada\nOkoro, Sam",
            "Computer Science\n\n1. Ada Quill\n2. Sam Okoro",
            "Robotics Club\n\nAda Quill\nSam Okoro",
            "Mr Day's class\nAda Quill\nSam Okoro",
            "Ms Ada Quill\nMr Sam Okoro",
            "Ada  Quill\nSam Okoro",
            "Ada Quill   Sam Okoro",
            "Group A\nAda Quill\nGroup B\nSam Okoro",
            "Students\n1. Ada Quill\n2. Sam Okoro",
            "Names:\nAda Quill, Sam Okoro",
            "Ada Quill; Sam Okoro",
            "Quill, Ada; Okoro, Sam",
            "Ada Quill and Sam Okoro",
            "Pat Lee (teacher)\nAda Quill\nSam Okoro",
            "Ada Quill,student\nPat Lee,teacher\nSam Okoro,student",
            "Ada Quill,F,85\nSam Okoro,M,100",
        ],
    );
    assert_all_give("Ada=|Sam=|Kim=", &["Ada, Sam, Kim", "Ada, Sam and Kim", "Ada\nSam\nKim"]);
    assert_all_give(
        "Ada Quill=|Sam Okoro=|Kim Day=|Cy Marsh=",
        &["Ada Quill, Sam Okoro, Kim Day,\nCy Marsh"],
    );
}

#[test]
fn a_name_that_is_like_something_else_is_still_a_student() {
    assert_all_give("Ada Last=|Anna Ho=|Kim Ta=", &["Last, Ada\nHo, Anna\nTa, Kim"]);
    assert_all_give("Ana María Ruiz Peña=|Luis Soto=", &["Ruiz Peña, Ana María\nSoto, Luis"]);
    assert_all_give("Student 1=|Student 2=", &["Student 1\nStudent 2"]);
    assert_all_give("JOÃO SÁ=|Åsa Berg=", &["JOÃO SÁ\nÅsa Berg"]);
    assert_all_give("Ada Quill=|Robert \"Bob\" Lee=", &["Ada Quill\nRobert \"Bob\" Lee"]);
    assert_all_give("Ada Quill=|Sam List=", &["Ada Quill\nSam List", "Name\nAda Quill\nSam List"]);
    assert_all_give(
        "李雷=|韩梅梅=|王小明=",
        &["李雷、韩梅梅、王小明", "1、李雷\n2、韩梅梅\n3、王小明"],
    );
    assert_noted("Ada Quill\nBring a coat", "Line 2, `Bring a coat`");
    assert_noted("Robotics\nAda Quill\nSam Okoro", "Line 1, `Robotics`, was taken as a student");
    assert_noted("Ada Quill Sam Okoro", "If it is several");
}

#[test]
fn columns_are_told_by_what_they_hold() {
    assert_all_give(
        "Ada Quill=0042|Sam Okoro=0043",
        &[
            "0042,Ada Quill\n0043,Sam Okoro",
            "aq@x.edu;0042;Quill, Ada\nso@x.edu;0043;Okoro, Sam",
            "1\tAda Quill\taq@x.edu\t0042\n2\tSam Okoro\tso@x.edu\t0043",
            "\"Quill, Ada\",0042,Blue\n\"Okoro, Sam\",0043,Blue",
            "Quill, Ada, 0042\nOkoro, Sam, 0043",
            "Ada Quill, 0042, 2012-03-04\nSam Okoro, 0043, 2012-05-06",
            "Period 3\nAda Quill,0042\nSam Okoro,0043",
            "CS 101\n0042,Ada Quill\n0043,Sam Okoro",
            "Period 3,,\nAda Quill,0042,\nSam Okoro,0043,",
            "Students\nAda Quill,0042\nSam Okoro,0043",
            "Tanuló,Azonosító\nAda Quill,0042\nSam Okoro,0043",
            "Quill,Ada,0042,aquill@x.edu\nOkoro,Sam,0043,sam.okoro@x.edu",
            "Quill, Ada 0042\nOkoro, Sam 0043",
            "Ada Quill    0042    aq@x.edu\nSam Okoro    0043    so@x.edu",
            "0042 Ada Quill\n0043 Sam Okoro",
            "Ada Quill (0042)\nSam Okoro (0043)",
            "Period 3\nAda Quill - 0042\nSam Okoro - 0043",
            "Ada Quill,aquill,0042\nSam Okoro,sokoro,0043",
        ],
    );
    assert_all_give("Ada Quill=0042|Sam Okoro=", &["Ada Quill,0042\nSam Okoro"]);
    assert_all_give("Ada Quill=|Sam Okoro=0043", &["Ada Quill\nSam Okoro,0043"]);
}

#[test]
fn an_address_is_taken_out_of_the_name() {
    for text in [
        "Ada Quill <aq@x.edu>\nSam Okoro <so@x.edu>",
        "To: Ada Quill <aq@x.edu>, \"Okoro, Sam\" <so@x.edu>",
        "Quill, Ada <aq@x.edu>; Okoro, Sam <so@x.edu>;",
        "\"Quill, Ada\" <aq@x.edu>,\n\"Okoro, Sam\" <so@x.edu>",
        "Ada Quill (aq@x.edu)\nSam Okoro - so@x.edu",
        "Quill, Ada aq@x.edu\nOkoro, Sam so@x.edu",
        "aq@x.edu Ada Quill\nso@x.edu Sam Okoro",
        "aq@x.edu,Ada Quill\nso@x.edu,Sam Okoro",
        "Name,Room\nAda Quill <aq@x.edu>,1\nSam Okoro <so@x.edu>,1",
    ] {
        assert_eq!(outcome(text), PAIR, "{text}");
        assert_eq!(people(text)[1].email, "so@x.edu", "{text}");
    }
    assert_eq!(shown(&people("ada.quill@x.edu, sam@x.edu")), ["ada", "sam"]);
}

#[test]
fn a_doubtful_line_is_refused_by_its_number() {
    assert_refused(sample("qmark.csv"), "line 2 has a name with `?`");
    for name in ["Zo\u{fffd} Day", "ZoÃ« Day", "??", "\u{fffd}\u{fffd}"] {
        assert_refused(format!("Ada Quill\n{name}"), "line 2 has a name with `?`");
    }
    assert_refused("Kim Day\nAda Quill, Sam Okoro", "line 2 could be one student or two");
    assert_refused("Ada Quill\nKim Day\nSam,Okoro", "line 3 has several columns");
    assert_refused("import os\nx = os.name", "line 2 has something other than a name");
    assert_refused(format!("Ada Quill{}Sam Okoro", "\n".repeat(10_000)), "line 10001 goes past");
}

#[test]
fn a_file_of_another_kind_is_refused_as_what_it_is() {
    assert_refused(sample("mac.rtf"), "rich text");
    assert_refused(b"%PDF-1.7\n%\xe2\xe3", "a PDF");
    assert_refused("\u{feff}\n<html><table><tr><td>Ada Quill", "web page");
    assert_refused(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Excel");
    assert_refused(b"\x89PNG\r\n", "a picture");
    assert_refused("[{\"name\": \"Ada\"}]", "JSON");
    assert_refused("BEGIN:VCARD\nFN:Ada Quill", "contact cards");
}
