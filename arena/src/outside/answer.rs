//! One line of a bot's output.

use escape_game::{Command, Round};
use serde::Deserialize;
use serde_json::Value;

#[derive(Debug, PartialEq)]
pub(super) struct Answer {
    pub(super) round: Round,
    /// The error is the move as it was written.
    pub(super) command: Result<Option<Command>, Value>,
}

impl Answer {
    /// Only an object will do: a derived parser would take a printed position, `[7, 16]`, for one.
    pub(super) fn parse(line: &[u8]) -> Option<Self> {
        let fields: Value = serde_json::from_slice(line).ok()?;
        let (round, command) = (Round::deserialize(&fields["round"]).ok()?, &fields["move"]);
        Some(Self { round, command: Option::deserialize(command).map_err(|_| command.clone()) })
    }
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

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

        #[test]
        fn an_answer_is_read_however_it_is_spaced_and_only_when_whole(
            round: u32, (word, command) in select(&MOVES[..]), gap in "[ \t\r]{0,3}", cut: usize,
        ) {
            let line = format!(r#"{gap}{{"move":{gap}{word},"why":[1],{gap}"round":{round}}}"#);
            let answer = Answer { round: Round(round), command: Ok(command) };
            prop_assert_eq!(Answer::parse(format!("{line}{gap}").as_bytes()), Some(answer));
            prop_assert_eq!(Answer::parse(&line.as_bytes()[..cut % line.len()]), None);
        }

        #[test]
        fn what_a_beginner_prints_is_no_answer(
            line in r#"\[[0-9], ([0-9]|"N")\]|[0-9]{1,3}|"[NESW]"|\{'round': [0-9]\}|[^{]{0,20}"#,
        ) {
            prop_assert_eq!(Answer::parse(line.as_bytes()), None);
        }

        #[test]
        fn an_unknown_move_is_kept_to_be_quoted(word in "up|north|[0-9]{1,9}") {
            let answer = Answer::parse(format!(r#"{{"round":1,"move":"{word}"}}"#).as_bytes());
            prop_assert_eq!(answer.unwrap().command, Err(Value::from(word)));
        }
    }
}
