//! One line of a program's output, and the advice for each way of getting it wrong.

use escape_game::{Command, Pos, Round};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::failure::excerpt;
use crate::process::Mistake;

pub(crate) const MOVES: &str = r#""N", "E", "S", "W", "stop", "fire" or "warp""#;
/// The most cells that one answer may mark.
pub(crate) const MAX_MARKS: usize = 256;
/// The most characters of a note that are kept.
pub(crate) const MAX_NOTE: usize = 200;
const KEYS: [&str; 4] = ["round", "move", "note", "marks"];

/// What a bot says to one round.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Answer {
    /// `None` carries on.
    pub(crate) command: Option<Command>,
    pub(crate) note: String,
    pub(crate) marks: Vec<Pos>,
}

/// A mistake, with the words that explain it.
pub(crate) struct Advice {
    pub(crate) mistake: Mistake,
    pub(crate) words: String,
}

/// What a line turned out to be.
pub(crate) enum Output {
    Blank,
    /// An answer, as far as it made sense.
    Answer {
        round: Round,
        answer: Answer,
        advice: Option<Advice>,
    },
    /// Meant as an answer, so that no better one is to be expected for this round.
    Spoilt(Advice),
    /// Something else that the program printed.
    Stray(Advice),
}

impl Output {
    /// `asked` is the round that is waiting for an answer.
    pub(crate) fn read(line: &[u8], asked: Round) -> Self {
        let (line, _) = encoding_rs::UTF_8.decode_with_bom_removal(line);
        let line = line.trim();
        let example = format!(r#"{{"round":{asked},"move":"N"}}"#);
        // Only an object will do: a derived parser would take a printed position for an answer.
        match serde_json::from_str::<Map<String, Value>>(line) {
            Ok(fields) if KEYS.iter().any(|key| fields.contains_key(*key)) => {
                Self::from_fields(&fields, &example)
            }
            _ if line.is_empty() => Self::Blank,
            Err(error) if error.is_eof() && line.starts_with('{') => {
                let words = format!(
                    "spread an answer over several lines. Put each answer on one line, like \
                     {example}. In Python, leave `indent` out of json.dumps."
                );
                Self::Spoilt(Advice { mistake: Mistake::SplitAnswer, words })
            }
            _ => {
                let words = format!(
                    "printed `{}`, which is not an answer and was ignored. Standard output is only \
                     for JSON like {example}. Send other text to stderr: in Python, \
                     print(..., file=sys.stderr).",
                    excerpt(line)
                );
                Self::Stray(Advice { mistake: Mistake::StrayOutput, words })
            }
        }
    }

    fn from_fields(fields: &Map<String, Value>, example: &str) -> Self {
        let round = match round_in(fields, example) {
            Ok(round) => round,
            Err(advice) => return Self::Spoilt(advice),
        };
        let note = match fields.get("note") {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(note)) => note.clone(),
            Some(other) => other.to_string(),
        };
        let mut answer = Answer { note, ..Answer::default() };
        let about_move = command_in(fields, example).map(|command| answer.command = command).err();
        let about_marks = marks_in(fields).map(|marks| answer.marks = marks).err();
        Self::Answer { round, answer, advice: about_move.or(about_marks) }
    }
}

fn round_in(fields: &Map<String, Value>, example: &str) -> Result<Round, Advice> {
    let cause = match fields.get("round").map(|round| (round, Round::deserialize(round))) {
        Some((_, Ok(round))) => return Ok(round),
        Some((round, Err(_))) => format!(
            "gave \"round\" as {}, but it must be a whole number with no quotes around it",
            excerpt(&round.to_string())
        ),
        None => "left \"round\" out of its answer".into(),
    };
    let words = format!("{cause}. Copy it from the message that you answer, like {example}.");
    Err(Advice { mistake: Mistake::UnreadableRound, words })
}

fn command_in(fields: &Map<String, Value>, example: &str) -> Result<Option<Command>, Advice> {
    if let Some(command) = fields.get("move") {
        return Option::deserialize(command).map_err(|_| {
            let command = excerpt(&command.to_string());
            let words =
                format!("gave the unknown move {command}. Use {MOVES}, or null to carry on.");
            Advice { mistake: Mistake::UnknownMove, words }
        });
    }
    let Some(found) = fields.keys().find(|key| !KEYS.contains(&key.as_str())) else {
        return Ok(None);
    };
    let words = format!(
        "answered with \"{}\", which was ignored. The key for the move is \"move\", like \
         {example}.",
        excerpt(found)
    );
    Err(Advice { mistake: Mistake::NoMove, words })
}

fn marks_in(fields: &Map<String, Value>) -> Result<Vec<Pos>, Advice> {
    let marks = Option::deserialize(fields.get("marks").unwrap_or(&Value::Null));
    marks.map(Option::unwrap_or_default).map_err(|_| Advice {
        mistake: Mistake::UnreadableMarks,
        words: r#"gave "marks" that are not cells. Use a list like [[2,3],[2,4]]."#.into(),
    })
}

#[cfg(test)]
mod tests {
    use escape_game::Dir;
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const MOVES: [(&str, Option<Command>); 5] = [
        (r#""N""#, Some(Command::Go(Dir::N))),
        (r#""W""#, Some(Command::Go(Dir::W))),
        (r#""stop""#, Some(Command::Stop)),
        (r#""fire""#, Some(Command::Fire)),
        ("null", None),
    ];

    fn answer(line: &str) -> Option<(Round, Option<Command>)> {
        let Output::Answer { round, answer, .. } = Output::read(line.as_bytes(), Round(0)) else {
            return None;
        };
        Some((round, answer.command))
    }

    fn advice(line: &str) -> String {
        match Output::read(line.as_bytes(), Round(0)) {
            Output::Blank | Output::Answer { advice: None, .. } => String::new(),
            Output::Answer { advice: Some(advice), .. }
            | Output::Spoilt(advice)
            | Output::Stray(advice) => advice.words,
        }
    }

    #[test]
    fn each_wrong_answer_gets_its_own_advice() {
        for (line, words) in [
            (
                r#"{"round":0,"dir":"E"}"#,
                r#""dir", which was ignored. The key for the move is "move""#,
            ),
            (r#"{"move":"E"}"#, r#"left "round" out"#),
            (
                r#"{"round":"0","move":"E"}"#,
                r#"gave "round" as "0", but it must be a whole number"#,
            ),
            ("{", "on one line"),
            (r#"{"round":0,"move":"up"}"#, r#"unknown move "up""#),
            (r#"{"round":0,"move":"E","marks":[1,2]}"#, "not cells"),
            (r#"{"at":[1,2]}"#, "not an answer"),
        ] {
            assert!(advice(line).contains(words), "{line}: {}", advice(line));
        }
        assert_eq!(advice("\u{feff}{\"round\":0,\"move\":\"E\",\"note\":3}\r\n"), "");
    }

    proptest! {
        #![proptest_config(Config {
            rng_seed: RngSeed::Fixed(4),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn an_answer_is_read_however_it_is_spaced_and_only_when_whole(
            round: u32, (word, command) in select(&MOVES[..]), gap in "[ \t\r]{0,3}", cut: usize,
        ) {
            let line = format!(r#"{gap}{{"move":{gap}{word},"why":[1],{gap}"round":{round}}}"#);
            prop_assert_eq!(answer(&format!("{line}{gap}")), Some((Round(round), command)));
            prop_assert_eq!(answer(&line[..cut % line.len()]), None);
        }

        #[test]
        fn what_a_beginner_prints_is_no_answer(
            line in r#"\[[0-9], ([0-9]|"N")\]|[0-9]{1,3}|"[NESW]"|\{'round': [0-9]\}|[^{]{0,20}"#,
        ) {
            prop_assert_eq!(answer(&line), None);
        }
    }
}
