//! Who is who from one list to the next.

use escape_roster::{ChosenColumns, ClassList, Known, Match, Namesakes, Person, match_up};

fn people(text: &str) -> Vec<Person> {
    ClassList::read(text.as_bytes(), &ChosenColumns::default()).unwrap().people
}

/// For each line: `new`, the known student's index, and `?` or `??` for a likely or unlikely doubt.
fn matched(known: &str, later: &str) -> Result<String, Namesakes> {
    let known = people(known);
    let known: Vec<_> = known.iter().map(|person| Known { person, is_current: true }).collect();
    let words = match_up(&known, &people(later))?.into_iter().map(|found| match found {
        Match::New => "new".into(),
        Match::Sure(known) => known.to_string(),
        Match::Doubtful { known, is_likely } => {
            format!("{known}{}", if is_likely { "?" } else { "??" })
        }
    });
    Ok(words.collect::<Vec<String>>().join(" "))
}

const CLASS: &str = "Id,Name\n01,Ada Quill\n02,Kim Day\n03,Sam Okoro\n";

#[test]
fn a_name_outweighs_a_register_number_and_any_disagreement_is_a_doubt() {
    for (later, expected) in [
        ("Id,Name\n1,Ada Quill\n3,SAM OKORO\n", "0 2"),
        ("Sam Okoro\nKim Day\nLou Ash\n", "2 1 new"),
        ("Id,Name\n01,Ada Quill\n02,Ben New\n03,Kim Day\n04,Sam Okoro\n", "0 new 1? 2?"),
        ("Id,Name\n01,Kim Day\n02,Sam Okoro\n03,Zed Last\n", "1? 2? new"),
        ("Id,Name\n01,Kim Day\n02,Sam Okorro\n", "1? 2?"),
        ("Id,Name\n01,Ada Marsh\n02,Lou Ash\n", "0? 1??"),
        ("Id,Name\n02,Ada Quill\n03,Sam Ortiz\n", "0? 2??"),
        ("Ada May Quill\nDay Kim\nSám Okoro\n", "0? 1? 2?"),
    ] {
        assert_eq!(matched(CLASS, later).unwrap(), expected, "{later}");
    }
}

#[test]
fn a_login_follows_a_student_through_a_new_name_and_number() {
    let known = "Id,Name,Login\n1,Ada Quill,aq\n2,Sam Lee,sl\n";
    assert_eq!(matched(known, "Id,Name,Login\n2,Adelaide Marsh,aq\n").unwrap(), "0?");
    assert_eq!(matched(known, "Id,Name,Login\n9,Sam Lee,sl2\n").unwrap(), "1??");
}

#[test]
fn a_parents_email_address_does_not_make_two_children_one() {
    let known = "Name,Email\nAda Quill,home@example.org\n";
    assert_eq!(matched(known, "Name,Email\nBenedict Quill,home@example.org\n").unwrap(), "new");
}

#[test]
fn namesakes_are_told_apart_only_by_ids_that_have_not_moved() {
    let known = "Id,Name\n1,Sam Lee\n2,Sam Lee\n3,Zoe Ash\n";
    assert_eq!(matched(known, "Id,Name\n2,Sam Lee\n1,Sam Lee\n").unwrap(), "1 0");
    assert_eq!(matched(known, "Id,Name\n1,Sam Lee\n").unwrap(), "0?");
    let one = "Id,Name\n1,Sam Lee\n2,Zoe Ash\n";
    assert_eq!(matched(one, "Id,Name\n1,Sam Lee\n2,Sam Lee\n3,Zoe Ash\n").unwrap(), "0?? new 1?");
    assert!(matched(known, "Sam Lee").is_err());
    assert!(matched("Sam Lee", known).is_err());
    assert!(matched(known, "Id,Name\n1,Al New\n2,Sam Lee\n3,Sam Lee\n4,Zoe Ash\n").is_err());
}

#[test]
fn a_joiner_makes_nobody_another_student() {
    assert_eq!(matched("علی\u{200c}رضا کریمی", "علیرضا کریمی").unwrap(), "0");
}
