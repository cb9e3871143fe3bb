//! What each student is called.

use super::*;

const VIETNAMESE: &str = "Nguyễn Văn An\nTrần Thị Bình\nLê Minh An\n";

fn family_first(text: &str) -> ClassList {
    let chosen = ChosenColumns { is_family_first: true, ..ChosenColumns::default() };
    ClassList::read(text.as_bytes(), &chosen).unwrap()
}

#[test]
fn screens_show_the_preferred_name() {
    assert_eq!(shown(&people(sample("preferred-name.csv"))), ["Ada"]);
    let text =
        "Name,Preferred Name\nAdelaide Quill,Ada Quill\nSam Day,N/A\nAda Marsh,\nM Lee,Mary Jo";
    assert_eq!(shown(&people(text)), ["Ada Q", "Sam", "Ada M", "Mary Jo"]);

    let mut ada = people(text).remove(0);
    ada.update(&Person::named("Adelaide Quill"));
    assert_eq!(ada.preferred, "Ada Quill");
}

#[test]
fn capitals_are_shown_in_ordinary_case() {
    assert_eq!(shown(&people(sample("two-name-columns.csv"))), ["Ada", "Ben"]);
    let class =
        people("SAM OKORO\nSAM ORTIZ\nMARY-JO DAY\nJJ Lee\nTJ LEE\nJO LEE\nİPEK AK\nDeShawn Li");
    assert_eq!(shown(&class), ["Sam Ok", "Sam Or", "Mary-Jo", "JJ", "TJ", "Jo", "İpek", "DeShawn"]);
}

#[test]
fn a_family_name_may_come_first() {
    let list = family_first(VIETNAMESE);
    assert_eq!(summary(&list.people), "Nguyễn Văn An=|Trần Thị Bình=|Lê Minh An=");
    assert_eq!(shown(&list.people), ["An N", "Bình", "An L"]);
    assert!(list.notes.is_empty());
    assert!(["nguyễn văn an", "Nguyễn, Văn An"].iter().all(|it| list.people[0].answers_to(it)));
    assert_eq!(summary(&family_first("Họ đệm,Tên\nNguyễn Văn,An").people), "Nguyễn Văn An=");
    assert_eq!(shown(&people("QUILL Ada\nDE LA TOUR Jean Luc")), ["Ada", "Jean"]);
}

#[test]
fn a_list_that_seems_to_have_the_family_name_first_gets_a_hint() {
    assert_noted(VIETNAMESE, "the family name is first");
    assert_noted("Ada Quill\nLi Marsh\nSam Day", "such as `Li Marsh`");
    assert_noted("Cognome e nome\nRossi Ada", "the family name is first");
    assert!(read("An Nguyen\nAda Quill\nLi Chen").unwrap().notes.is_empty());
}

#[test]
fn the_order_is_put_right_once_and_stays_right() {
    let mut an = people(VIETNAMESE).remove(0);
    an.update(&family_first(VIETNAMESE).people[0]);
    assert_eq!(shown(&[an.clone()]), ["An"]);
    an.update(&people(VIETNAMESE)[0]);
    assert_eq!(an, family_first(VIETNAMESE).people[0]);
    an.update(&Person::named("Andy Nguyen"));
    assert_eq!(an, Person::named("Andy Nguyen"));
}

#[test]
fn a_family_name_may_be_spelled_like_an_honorific() {
    for list in ["Name\n\"Herr, Jacob\"\nMs Ada Quill", "Herr, Jacob\nQuill, Ada"] {
        assert_eq!(summary(&people(list)), "Jacob Herr=|Ada Quill=");
    }
}
