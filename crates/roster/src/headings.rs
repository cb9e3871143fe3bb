//! What schools and their platforms call each column.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::field::Field;
use crate::limits::MAX_LENGTH;
use crate::words::{bare, folded, has_digit, is_among};

/// Whole names under these have the family name first.
const FAMILY_FIRST: &str = "lastfirst lastnamefirstname lastfirstmiddle namelastfirst sortablename \
    nomprenom nometprenom namevorname nachnamevorname apellidosynombre apellidosynombres \
    apellidosnombre cognomenome cognomeenome hovaten hoten";

/// Of two columns for one field, the one on the earlier line here is taken. A word has its accents
/// only if it is also somebody's name without them.
const HEADINGS: &[(Field, &str)] = &[
    (
        Field::Name,
        "name names fullname student students pupil pupils learner participant firstandlastname \
         nom nomcomplet eleve etudiant nombre nombrecompleto nombreyapellidos alumno alumna \
         estudiante nome nomecompleto aluno nominativo studente alunno naam volledigenaam leerling \
         schuler schulerin vollstandigername namn navn nimi név imieinazwisko adsoyad adısoyadı \
         фио 姓名 氏名 名前 이름 성명 الاسم",
    ),
    (Field::Name, FAMILY_FIRST),
    (Field::Name, "displayname"),
    (
        Field::Given,
        "firstname firstnames first fname givenname givennames given forename forenames \
         firstmiddle christianname vorname vornamen prenom prenoms nombres primeironome \
         nomeproprio voornaam fornamn fornavn etunimi imie jmeno krestnijmeno keresztnev adı имя \
         tên 名",
    ),
    (
        Field::Family,
        "lastname last lname surname familyname nachname familienname nomdefamille apellido \
         apellidos cognoms sobrenome apelido ultimonome cognome achternaam efternamn etternavn \
         efternavn sukunimi nazwisko prijmeni vezeteknev soyad soyadı фамилия họ họđệm họlót 姓 성",
    ),
    (Field::Preferred, "preferredfirstname preferredfirst preferredforename chosenfirstname"),
    (
        Field::Preferred,
        "preferredname preferred prefname pref chosenname chosen livedname knownas goesby rufname \
         roepnaam prenomusuel prenomdusage nombrepreferido nomesocial",
    ),
    (Field::Preferred, "nickname spitzname surnom apodo"),
    (Field::SchoolId, "sisuserid sisid orgdefinedid"),
    (
        Field::SchoolId,
        "idnumber idno studentnumber studentno studentnum sid snum perm permnumber bannerid \
         admissionnumber admissionno idnummer matrikelnummer matrikelnr schulernummer \
         numerodidentification numeroetudiant numerodetudiant netudiant matricule numerodeid \
         numerodeidentificacion numerodeidentificacao matricula codiceidentificativo matricola \
         studentnummer leerlingnummer numerid mssv masv 学号 学籍番号 idナンバー 학번",
    ),
    (Field::SchoolId, "id"),
    (Field::SchoolId, "schoolid localid"),
    (Field::SchoolId, "userid"),
    (Field::SchoolId, "sourcedid"),
    (Field::PlatformId, "canvasid canvasuserid"),
    (
        Field::Login,
        "sisloginid login loginid username anmeldename benutzername nomdutilisateur \
         nombredeusuario nomedeusuario nomedeutilizador identificacaodeusuario nomeutente \
         gebruikersnaam",
    ),
    (Field::Login, "netid cwl"),
    (Field::Login, "githubusername"),
    (
        Field::Email,
        "email emailaddress emailadresse mailadresse courriel adressedecourriel adresseemail \
         adressemail correo correoelectronico direcciondecorreo direcciondecorreoelectronico \
         enderecodeemail enderecoeletronico indirizzoemail emailadres adresemail epost \
         epostadress epostadresse sahkopostiosoite адресэлектроннойпочты メールアドレス 电子邮件地址",
    ),
    (Field::Email, "mail emailid schoolemail primaryemail preferredemail"),
    (Field::Email, "userprincipalname"),
    (Field::Section, "section"),
    (Field::Section, "sectionname sections"),
];

/// What may stand round a heading and change nothing, as in `Student First Name`.
const PREFIXES: [&str; 7] = ["student", "students", "pupil", "pupils", "learner", "legal", "child"];
const SUFFIXES: [&str; 7] = [
    "ofstudent",
    "deleleve",
    "deletudiant",
    "delalumno",
    "delestudiante",
    "doaluno",
    "desschulers",
];

static MEANINGS: LazyLock<HashMap<&str, (Field, usize)>> = LazyLock::new(|| {
    let lines = HEADINGS.iter().enumerate();
    let words = |(rank, &(field, words)): (usize, &(Field, &'static str))| {
        words.split(' ').map(move |word| (word, (field, rank)))
    };
    lines.flat_map(words).collect()
});

/// The field under `heading`, and its rank among rivals, of which the lowest is the best.
pub(crate) fn meaning(heading: &str) -> Option<(Field, usize)> {
    if heading.len() > MAX_LENGTH {
        return None;
    }
    exact_meaning(heading).or_else(|| {
        // Canvas puts a number in brackets after the title of each assignment.
        let (before, _) = heading.split_once('(').filter(|(_, remark)| !has_digit(remark))?;
        exact_meaning(before).map(|(field, rank)| (field, rank + HEADINGS.len()))
    })
}

fn exact_meaning(heading: &str) -> Option<(Field, usize)> {
    let accented = folded(heading);
    let heading = bare(heading);
    let ends = PREFIXES.iter().filter_map(|prefix| heading.strip_prefix(prefix));
    let starts = SUFFIXES.iter().filter_map(|suffix| heading.strip_suffix(suffix));
    let mut forms = [accented.as_str(), &heading].into_iter().chain(ends).chain(starts);
    forms.find_map(|form| MEANINGS.get(form).copied())
}

pub(crate) fn puts_family_first(heading: &str) -> bool {
    is_among(bare(heading).trim_start_matches("student"), FAMILY_FIRST)
}
