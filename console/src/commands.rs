//! From a key on the overview to an operation, by way of any questions that it needs.

use std::convert::Infallible;
use std::path::{Path, PathBuf};

use escape_protocol::Name;
use escape_protocol::control::{MatchChange, Op, Reply};
use serde_json::Value;

use crate::overview::Entry;
use crate::{Console, Remote};

fn any(text: &str) -> Result<String, Infallible> {
    Ok(text.into())
}

/// The server may have been started in another folder, so files are named in full.
fn in_full(name: &str) -> String {
    let path = Path::new(name).canonicalize().ok().filter(|path| path.is_file());
    path.map_or(name.into(), |path| path.display().to_string())
}

/// `teams 2 lives 3` as a change of the match.
fn options(text: &str) -> Result<MatchChange, String> {
    let words: Vec<_> = text.split([' ', '=', ',']).filter(|word| !word.is_empty()).collect();
    let field = |pair: &[&str]| {
        let value = match pair.get(1).copied().unwrap_or("on") {
            "on" => true.into(),
            "off" => false.into(),
            word => word.parse().unwrap_or(Value::from(word)),
        };
        (pair[0].trim_start_matches('-').replace('-', "_"), value)
    };
    serde_json::from_value(Value::Object(words.chunks(2).map(field).collect()))
        .map_err(|error| error.to_string())
}

impl<R: Remote> Console<'_, R> {
    pub(crate) async fn command(&mut self, letter: char) -> anyhow::Result<Option<Op>> {
        let status = &self.screen.status;
        Ok(match letter {
            's' => Some(Op::Start),
            'h' => Some(Op::Hold { on: !status.hold }),
            'l' => Some(Op::Lock { on: !status.locked }),
            'c' => Some(Op::Code { on: status.code.is_none() }),
            'g' => Some(Op::Aliases { on: !status.aliases }),
            'f' if status.frozen.is_some() => Some(Op::Resume),
            'f' => {
                let message = self
                    .ask(
                        "Freeze every screen with this message",
                        "Eyes on the teacher, please.",
                        any,
                    )
                    .await?;
                message.map(|message| Op::Freeze { message: message.into() })
            }
            'r' => self
                .confirm('r', "Break off every race and start it again?")
                .await?
                .then_some(Op::Restart),
            'x' => self
                .confirm('x', "Send everyone away and begin the next class? Results stay.")
                .await?
                .then_some(Op::Reset),
            't' => {
                let board = self.ask("A board file to try for one race", "maze", any).await?;
                board.map(|board| Op::Try { board: in_full(&board) })
            }
            'b' | 'p' | 'm' | 'o' => {
                self.change_of_match(letter).await?.map(|change| Op::Match(Box::new(change)))
            }
            'u' => self.tournament().await?,
            'w' | 'n' | 'v' | 'k' | 'a' => self.on_selection(letter).await?,
            _ => None,
        })
    }

    async fn change_of_match(&mut self, letter: char) -> anyhow::Result<Option<MatchChange>> {
        let (question, default) = match letter {
            'b' => ("A board file or built-in board; maze and arena are new every race", "maze"),
            'p' => ("A script file, or nothing for the built-in script", ""),
            'm' => ("The mode: race, timed, survival or endless", "race"),
            _ => (
                "Options, such as: teams 2, lives 3, bots 4, duration 120, stars 8, killers 0, fog 6, blaster on. 0 undoes.",
                "",
            ),
        };
        let read = |text: &str| {
            let mut change = MatchChange::default();
            match letter {
                'b' => change.board = Some(in_full(text)),
                'p' => change.script = Some(PathBuf::from(in_full(text))),
                'm' => change.mode = Some(text.to_lowercase()),
                _ => change = options(text)?,
            }
            Ok::<_, String>(change)
        };
        Ok(self
            .ask(question, default, read)
            .await?
            .filter(|change| *change != MatchChange::default()))
    }

    async fn on_selection(&mut self, letter: char) -> anyhow::Result<Option<Op>> {
        Ok(match (letter, self.screen.selected().cloned()) {
            ('w', Some(Entry::Room(room) | Entry::Player(_, room))) => {
                self.watch(room).await.map(|()| None)?
            }
            ('k', Some(Entry::Kicked(name))) => Some(Op::Readmit { name }),
            ('k', Some(Entry::Player(name, _))) => {
                self.confirm('k', &format!("Kick {name}?")).await?.then_some(Op::Kick { name })
            }
            ('n', Some(Entry::Player(name, _))) => self
                .ask(&format!("A new name for {name}"), &name, str::parse::<Name>)
                .await?
                .map(|to| Op::Rename { name, to }),
            ('v', Some(Entry::Player(name, room))) => self
                .ask(&format!("The room to move {name} to"), &room, str::parse::<Name>)
                .await?
                .map(|room| Op::Move { name, room }),
            ('a', Some(Entry::Player(name, _))) => {
                let question = format!(
                    "Extra rounds of shield, then extra lives, for {name}. Nobody is told; 0 0 undoes."
                );
                let numbers = |text: &str| match text
                    .split_whitespace()
                    .map(str::parse)
                    .collect::<Vec<_>>()[..]
                {
                    [Ok(shield)] => Ok((shield, 0)),
                    [Ok(shield), Ok(lives)] => Ok((shield, lives)),
                    _ => Err("Type two numbers, such as 20 2."),
                };
                self.ask(&question, "20 2", numbers).await?.map(|(shield, lives)| Op::Assist {
                    name,
                    shield,
                    lives,
                })
            }
            _ => {
                self.screen.reply =
                    Some(Reply::Error { message: "pick a player with the arrows first".into() });
                None
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_read_as_a_teacher_would_type_them() {
        let change = options("teams 2, --star-rule=wander practice").unwrap();
        assert_eq!(
            (change.teams, change.star_rule.as_deref(), change.practice),
            (Some(2), Some("wander"), Some(true))
        );
        assert_eq!(options("bot-strength ace").unwrap().fields().unwrap()["bot_strength"], "ace");
    }
}
