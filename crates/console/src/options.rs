//! Changing the match. What there is to change comes from [`OPTIONS`].

use anyhow::Context;
use escape_protocol::control::{MatchChange, Op};
use escape_setup::{DEFAULT, MatchOption, OPTIONS, ValueKind};
use serde_json::Value;

use crate::confirmation::Confirmation;
use crate::files::Wanted;
use crate::picker::{NO_CHANGE, Picked, Picker};
use crate::{Console, Remote};

fn named(name: &str) -> anyhow::Result<&'static MatchOption> {
    MatchOption::named(name).with_context(|| format!("a match has no option {name}"))
}

impl<R: Remote> Console<'_, R> {
    pub(crate) async fn change_board(&mut self) -> anyhow::Result<()> {
        self.change(named("board")?).await
    }

    pub(crate) async fn change_script(&mut self) -> anyhow::Result<()> {
        self.change(named("script")?).await
    }

    pub(crate) async fn change_mode(&mut self) -> anyhow::Result<()> {
        self.change(named("mode")?).await
    }

    pub(crate) async fn try_board(&mut self) -> anyhow::Result<()> {
        match self.pick_level_file("A board to try for one race", named("board")?, None).await? {
            Some(board) => self.carry_out(Op::Try { board }).await,
            None => Ok(()),
        }
    }

    pub(crate) async fn change_option(&mut self) -> anyhow::Result<()> {
        let row = |option: &'static MatchOption| {
            (format!("{:13} {}", option.label, gist(option)), option)
        };
        match self.pick(Picker::new("What to change", OPTIONS.iter().map(row))).await? {
            Picked::Item(option) => return self.change(option).await,
            Picked::Typed(text) => self.class.refuse(format!("a match has no option {text}")),
            Picked::Nothing => {}
        }
        Ok(())
    }

    async fn change(&mut self, option: &MatchOption) -> anyhow::Result<()> {
        let Some(value) = self.pick_value(option).await? else { return Ok(()) };
        if names_levels(option) && !self.may_leave_the_levels().await? {
            return Ok(());
        }
        self.carry_out(Op::Match(MatchChange::from_iter([(option.name.into(), value)]))).await
    }

    /// Asks, once the class has begun its levels. There is no way back to where it had got.
    async fn may_leave_the_levels(&mut self) -> anyhow::Result<bool> {
        if self.class.report.races == 0 && self.class.races_under_way() == 0 {
            return Ok(true);
        }
        let text = "Every room begins what you picked from its first level, and a cup that is \
                    under way ends with no podium. Finished races still count.";
        self.confirm(Confirmation::new(
            "Change the levels?",
            text,
            "Go on as we are",
            "Change them",
        ))
        .await
    }

    async fn pick_value(&mut self, option: &MatchOption) -> anyhow::Result<Option<Value>> {
        if names_levels(option) {
            let back = (format!("{DEFAULT:20} as at the start"), DEFAULT.to_owned());
            let picked = self.pick_level_file(option.label, option, Some(back)).await?;
            return Ok(picked.map(Value::from));
        }
        let as_json = |word: &str| match word {
            "on" => Value::from(true),
            _ => word.parse().unwrap_or_else(|_| Value::from(word)),
        };
        let choices = option.choices().into_iter().map(|word| (word.clone(), as_json(&word)));
        let title = format!("{}: {}", option.label, gist(option));
        let picker = Picker::new(title, undoing(option.kind).chain(choices));
        Ok(match self.pick(picker.beginning_with_no_change(NO_CHANGE)).await? {
            Picked::Item(value) => Some(value),
            Picked::Typed(text) => Some(as_json(&text)),
            Picked::Nothing => None,
        })
    }

    async fn pick_level_file(
        &mut self,
        title: &str,
        option: &MatchOption,
        last: Option<(String, String)>,
    ) -> anyhow::Result<Option<String>> {
        let built_in =
            option.choices().into_iter().map(|name| (format!("{name:20} built in"), name));
        let wanted = Wanted {
            title,
            built_in: built_in.chain(last).collect(),
            extension: "txt",
            takes_folder: false,
        };
        self.pick_file(wanted).await
    }
}

fn names_levels(option: &MatchOption) -> bool {
    matches!(option.kind, ValueKind::Board | ValueKind::Script)
}

/// The first clause of an option's help, which is what fits beside its label.
fn gist(option: &MatchOption) -> &'static str {
    option.help.split([':', ';', '[']).next().unwrap_or_default().trim_end()
}

/// The choices that switch an option off, and put it back to what the server was started with.
fn undoing(kind: ValueKind) -> impl Iterator<Item = (String, Value)> {
    let has_off = matches!(kind, ValueKind::Switch | ValueKind::Number { least: 1.., .. });
    [DEFAULT].into_iter().chain(has_off.then_some("off")).map(|word| (word.into(), word.into()))
}
