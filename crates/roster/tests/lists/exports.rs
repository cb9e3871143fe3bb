//! What platforms and school offices export.

use super::*;

#[test]
fn each_sample_gives_its_students() {
    let canvas = "Ada Quill=004210001|Ben Okoro=004210002|Cy Marsh=004210003";
    for (file, students) in [
        ("canvas-student-list.csv", canvas),
        ("canvas-gradebook-later.csv", canvas),
        ("moodle-spanish.csv", "Ana Ruiz Peña=0041|Luis Soto Gil=0042"),
        ("gradescope.csv", "Ada Quill=0041|Ben Okoro=0042"),
        ("brightspace.csv", "Ada Quill=00410001|Ben Okoro=00410002"),
        ("blackboard-roster.csv", "Ada Quill=0041|Zoë Müller=0042"),
        ("github-classroom.csv", "Ada Quill=adaq|Ben Okoro=|Cy Marsh=cym"),
        ("roles-oneroster.csv", "Ada Quill=0041"),
        ("two-name-columns.csv", "ADA MAY QUILL=A111111|BEN DEL RIO=A222222"),
        ("preferred-name.csv", "Adelaide Quill=0041"),
        ("classroom.csv", "Ada Quill=|Sam Okoro="),
    ] {
        assert_eq!(outcome(sample(file)), students, "{file}");
        assert_eq!(read(sample(file)).unwrap().notes, [""; 0], "{file}");
    }
}

#[test]
fn a_platforms_own_ids_are_kept_apart_from_the_schools() {
    for file in ["canvas-student-list.csv", "canvas-gradebook-later.csv"] {
        let ada = &people(sample(file))[0];
        assert_eq!([&ada.platform_id, &ada.school_id], ["71001", "004210001"]);
    }
    assert_eq!(people(sample("brightspace.csv"))[0].login, "ada.quill");
}

#[test]
fn moodle_is_read_in_its_languages() {
    for headings in [
        "Prénom,Nom,Numéro d’identification,Adresse de courriel",
        "Prénom,Nom de famille,Numéro d'identification,Adresse de courriel",
        "Vorname,Nachname,ID-Nummer,E-Mail-Adresse",
        "Nome,Sobrenome,Número de identificação,Endereço de e-mail",
        "Nome,Apelido,Número de identificação (ID),Endereço de email",
        "Nome,Cognome,Codice identificativo,Indirizzo email",
        "Voornaam,Achternaam,ID-nummer,E-mailadres",
        "Nombre,Apellido(s),Número de ID,Dirección de correo",
        "Imię,Nazwisko,Numer ID,E-mail",
    ] {
        let ada = &people(format!("{headings}\nAda,van Quill,07,aq@x.edu"))[0];
        let read = [&ada.given, &ada.family, &ada.school_id, &ada.email];
        assert_eq!(read, ["Ada", "van Quill", "07", "aq@x.edu"], "{headings}");
    }
}

#[test]
fn other_systems_give_the_schools_id() {
    assert_all_give(
        "Ada Quill=0041",
        &[
            "ID,Student_Number,LastFirst,Enroll_Status\n7,0041,\"Quill, Ada\",0\n8,0042,\"Day, Kim\",2",
            "Term,Fall\n\nStudent Name,ID,Registration Status\n\"Quill, Ada\",0041,**Web Registered**\n\
             \"Day, Kim\",0042,Drop/Delete",
            "Last Name,First Name,Student ID,Availability\nQuill,Ada,0041,Yes\nDay,Kim,0042,No\n\
             Lee_PreviewUser,Pat,,Yes",
            "Name,SID,Email,Role\nAda Quill,0041,aq@x.edu,Student\nPat Lee,,pl@x.edu,TA",
            "Student,ID,SIS User ID,Name (901),Email (902)\n\"Quill, Ada (she/her)\",7,0041,1,1",
            "Legal Surname,Legal Forename,Student ID,Parent Name\nQuill,Ada,0041,Jo Quill",
            "Student Name (Last First),Student ID\n\"Quill, Ada\",0041\nTotal students: 1,",
            "No.,Name,Student ID\n1,Ada Quill,0041\n2,,\n3,,",
            "identifier,github_username,name\n0041,adaq,Ada Quill",
        ],
    );
}

#[test]
fn a_teams_report_is_read_as_far_as_its_participants() {
    let report = "1. Summary\nMeeting title\tLab\n\n2. Participants\nName\tFirst Join\tEmail\tRole\n\
        Pat Lee\t9:00\tpl@x.edu\tOrganizer\nAda Quill\t9:01\taq@x.edu\tPresenter\n\n\
        3. In-Meeting Activities\nName\tJoin Time\tLeave Time\tEmail\nAda Quill\t9:01\t9:30\taq@x.edu";
    assert_eq!(outcome(report), "Ada Quill=");
    assert_noted(report, "Another table starts on line 9");
}

#[test]
fn a_row_that_is_left_out_is_reported_with_its_reason() {
    let skipped = |file| read(sample(file)).unwrap().skipped;
    assert_eq!(
        skipped("roles-oneroster.csv"),
        [
            (3, "Pat Lindqvist (role is teacher)".into()),
            (4, "Ben Okoro (status is tobedeleted)".into())
        ]
    );
    assert_eq!(skipped("classroom.csv"), [(2, "Date".into()), (3, "Points".into())]);
    assert_all_give("Ada Quill=", &["Nom,Prénom,Email\nBarème,,\nQuill,Ada,aq@x.edu"]);
    assert_noted("Name,Role\nAda Quill,Mentor", "whose Role is `Mentor`");
    assert_refused("Name,Role\nPat Lee,Teacher", "line 2: Pat Lee (Role is Teacher)");
}

#[test]
fn the_teacher_can_choose_both_halves_of_the_name() {
    let text = "Name,Clan,Known\nx,Quill,Ada\n";
    let with = |names: &[&str]| {
        let name = names.iter().map(|&name| name.into()).collect();
        ClassList::read(text.as_bytes(), &ChosenColumns { name, ..ChosenColumns::default() })
    };
    assert_noted(text, "choose two name columns");
    assert_eq!(summary(&with(&["known", "clan"]).unwrap().people), "Ada Quill=");
    assert_eq!(with(&["known", "klan"]), Err(ListError::NoSuchColumn("klan".into())));
    assert_eq!(with(&["known", "clan", "name"]), Err(ListError::NameColumns));
}
