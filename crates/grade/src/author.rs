//! What the name of a file or folder says of who handed it in.

use crate::source::split_ending;

/// Who a download says that an entry is from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(tag = "from", rename_all = "snake_case")]
pub enum Author {
    /// From `surnamefirst_userid_fileid_name.ext`.
    Canvas {
        /// The surname and the first name, run together in small letters.
        name: String,
        /// Canvas's own id for the student.
        user_id: String,
    },
    /// From `Full Name_id_assignsubmission_file`.
    Moodle {
        /// The student's full name.
        name: String,
        /// Moodle's number for the student in this one assignment, which no roster has.
        participant: String,
    },
    /// From Canvas's `anon_code_fileid_name.ext`, while an assignment is marked anonymously.
    Anonymous {
        /// As `anon_code`. Nothing outside Canvas says whose it is.
        name: String,
    },
    /// From `Assignment_login_attempt_date_name.ext`.
    Blackboard { assignment_and_login: String },
    /// A file or folder that the student or the teacher named.
    Plain {
        /// Its name without the ending.
        name: String,
    },
}

impl Author {
    /// What the download calls them.
    pub fn name(&self) -> &str {
        match self {
            Self::Canvas { name, .. }
            | Self::Moodle { name, .. }
            | Self::Anonymous { name }
            | Self::Plain { name } => name,
            Self::Blackboard { assignment_and_login: whole } => {
                whole.split_once('_').map_or(whole, |(_, login)| login)
            }
        }
    }

    /// The same for a screen that the class sees: without the id of a hand-in's `Label_ID`.
    pub(crate) fn public_name(&self) -> &str {
        let splits = std::iter::successors(split_id(self.name()), |(label, _)| split_id(label));
        // A short number tells `team_1` from `team_2`.
        let ids = splits.filter(|(_, id)| id.len() > 2 && is_surely_an_id(id));
        ids.last().map_or(self.name(), |(label, _)| label)
    }

    /// The platform's number for them, if it gives one.
    pub fn id(&self) -> &str {
        match self {
            Self::Canvas { user_id, .. } => user_id,
            Self::Moodle { participant, .. } => participant,
            Self::Anonymous { .. } | Self::Blackboard { .. } | Self::Plain { .. } => "",
        }
    }
}

/// The two parts of `Label_ID`. The second may only be the rest of a name.
pub(crate) fn split_id(name: &str) -> Option<(&str, &str)> {
    name.rsplit_once('_')
}

/// Of a `Label_ID` whose second part is no name, or else all of `name`.
pub(crate) fn label_before_id(name: &str) -> &str {
    split_id(name).filter(|(_, id)| is_surely_an_id(id)).map_or(name, |(label, _)| label)
}

fn is_surely_an_id(part: &str) -> bool {
    part.contains(|c: char| c.is_ascii_digit())
}

/// All that one name at the top of a download says.
#[derive(Debug)]
pub(crate) struct Label {
    pub(crate) author: Author,
    /// Only Canvas says.
    pub(crate) is_late: Option<bool>,
    /// Greater for a later upload.
    pub(crate) upload: u64,
    /// The name that the student gave the file.
    pub(crate) own_name: String,
}

impl Label {
    pub(crate) fn read(name: &str, is_file: bool) -> Self {
        let parts: Vec<_> = name.split('_').collect();
        Self::of_moodle(&parts)
            .or_else(|| Self::of_blackboard(&parts))
            .or_else(|| Self::of_anonymous(&parts))
            .or_else(|| Self::of_canvas(&parts).filter(|_| is_file))
            .unwrap_or_else(|| {
                let stem = if is_file { split_ending(name).0 } else { name };
                Self::undated(Author::Plain { name: stem.into() }, name.into())
            })
    }

    fn undated(author: Author, own_name: String) -> Self {
        Self { author, is_late: None, upload: 0, own_name }
    }

    /// Without folders, Moodle puts the file's own name after the same words.
    fn of_moodle(parts: &[&str]) -> Option<Self> {
        let marker = parts.iter().position(|part| part.eq_ignore_ascii_case("assignsubmission"))?;
        let (participant, name) = parts[..marker].split_last().filter(|(id, _)| is_number(id))?;
        let author = Author::Moodle { name: name.join(" "), participant: (*participant).into() };
        Some(Self::undated(author, parts.get(marker + 2..).unwrap_or_default().join("_")))
    }

    /// The receipt has no name after the date.
    fn of_blackboard(parts: &[&str]) -> Option<Self> {
        let marker = (2..parts.len()).find(|&at| parts[at] == "attempt")?;
        let date = parts.get(marker + 1)?.trim_end_matches(".txt").replace('-', "");
        Some(Self {
            author: Author::Blackboard { assignment_and_login: parts[..marker].join("_") },
            is_late: None,
            upload: date.parse().ok().filter(|_| date.len() == 14)?,
            own_name: parts[marker + 2..].join("_"),
        })
    }

    fn of_anonymous(parts: &[&str]) -> Option<Self> {
        let is_late = parts.first()?.eq_ignore_ascii_case("late");
        let ["anon", code, upload, name @ ..] = &parts[usize::from(is_late)..] else { return None };
        Some(Self {
            author: Author::Anonymous { name: format!("anon_{code}") },
            is_late: Some(is_late),
            upload: upload.parse().ok()?,
            own_name: without_attempt(&name.join("_")),
        })
    }

    fn of_canvas(parts: &[&str]) -> Option<Self> {
        let ids = (1..parts.len().saturating_sub(2))
            .find(|&at| is_number(parts[at]) && is_number(parts[at + 1]))?;
        let is_late = ids > 1 && parts[ids - 1].eq_ignore_ascii_case("late");
        let name = parts[..ids - usize::from(is_late)].join("_");
        Some(Self {
            author: Author::Canvas { name, user_id: parts[ids].into() },
            is_late: Some(is_late),
            upload: parts[ids + 1].parse().ok()?,
            own_name: without_attempt(&parts[ids + 2..].join("_")),
        })
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Canvas calls a second `bot.py` `bot-2.py`.
fn without_attempt(name: &str) -> String {
    let (stem, ending) = split_ending(name);
    let stem =
        stem.rsplit_once('-').filter(|(_, attempt)| is_number(attempt)).map_or(stem, |it| it.0);
    format!("{stem}.{ending}")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn read(name: &str) -> (String, String, bool, String) {
        let label = Label::read(name, name.contains('.'));
        (
            label.author.name().into(),
            label.author.id().into(),
            label.is_late == Some(true),
            label.own_name,
        )
    }

    #[test]
    fn each_platforms_names_are_read() {
        for (file, name, id, is_late, own_name) in [
            ("quillada_1001_77_my_bot.py", "quillada", "1001", false, "my_bot.py"),
            ("d'arcy_zoe_LATE_1004_78_Bot-2.JAVA", "d'arcy_zoe", "1004", true, "Bot.java"),
            ("late_7_8_pilot-1.rhai.txt", "late", "7", false, "pilot.rhai"),
            ("Ada Quill_31_assignsubmission_file_", "Ada Quill", "31", false, ""),
            ("Ada Quill_31_assignsubmission_file", "Ada Quill", "31", false, ""),
            ("Ada Quill_31_assignsubmission_file_my_bot.py", "Ada Quill", "31", false, "my_bot.py"),
            ("LATE_anon_Qq9rT_5524_pilot.rhai", "anon_Qq9rT", "", true, "pilot.rhai"),
            ("Maze bot_a_q_attempt_2026-09-14-10-02-11_my_bot.py", "a_q", "", false, "my_bot.py"),
            ("Maze bot_aq_attempt_2026-09-14-10-02-11.txt", "aq", "", false, ""),
            ("Ada-Q_0042.rhai", "Ada-Q_0042", "", false, "Ada-Q_0042.rhai"),
            ("sam_1_2.rhai", "sam_1_2", "", false, "sam_1_2.rhai"),
        ] {
            assert_eq!(read(file), (name.into(), id.into(), is_late, own_name.into()));
        }
    }

    #[test]
    fn a_public_name_has_no_id() {
        for (name, public) in [
            ("Ada-Q_0042", "Ada-Q"),
            ("team_12", "team_12"),
            ("Ada_0042_final", "Ada"),
            ("Ada_2024_001", "Ada"),
            ("team_red", "team_red"),
        ] {
            assert_eq!(Author::Plain { name: name.into() }.public_name(), public);
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

        #[test]
        fn an_id_is_always_one_of_the_names_numbers(
            name in "(_|é|LATE|[0-9]{1,22}|-|\\.|txt|assignsubmission){0,12}",
        ) {
            let (_, id, _, _) = read(&name);
            prop_assert!(id.is_empty() || (is_number(&id) && name.split('_').any(|part| part == id)));
        }
    }
}
