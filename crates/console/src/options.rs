//! Changing the match. What there is to change comes from [`OPTIONS`].

use anyhow::Context;
use escape_protocol::control::{MatchChange, Op};
use escape_setup::{DEFAULT, MatchOption, OPTIONS, ValueKind};
use serde_json::Value;

use crate::console::Console;
use crate::files::Wanted;
use crate::picker::{NO_CHANGE, Picked, Picker};
use crate::remote::Remote;

fn named(name: &str) -> anyhow::Result<&'static MatchOption> {
    MatchOption::named(name).with_context(|| format!("a match has no option {name}"))
}

impl<R: Remote> Console<'_, R> {
    pub(crate) async fn change_named(&mut self, name: &str) -> anyhow::Result<()> {
        self.change(named(name)?).await
    }

    pub(crate) async fn try_board(&mut self) -> anyhow::Result<()> {
        match self.pick_level_file("A board to try for one race", named("board")?, None).await? {
            Some(board) => self.carry_out(Op::Try { board }).await,
            None => Ok(()),
        }
    }

    pub(crate) async fn change_option(&mut self) -> anyhow::Result<()> {
        let row = |option: &'static MatchOption| {
            (format!("{:13} {}", option.label, option.gist()), option)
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
        self.carry_out(Op::Match(MatchChange::from_iter([(option.name.into(), value)]))).await
    }

    async fn pick_value(&mut self, option: &MatchOption) -> anyhow::Result<Option<Value>> {
        if names_levels(option) {
            let back = (format!("{DEFAULT:20} as at the start"), DEFAULT.to_owned());
            let picked = self.pick_level_file(option.label, option, Some(back)).await?;
            return Ok(picked.map(Value::from));
        }
        let picker = Picker::new(format!("{}: {}", option.label, option.gist()), option.menu());
        Ok(match self.pick(picker.beginning_with_no_change(NO_CHANGE)).await? {
            Picked::Item(value) => Some(value),
            Picked::Typed(text) => Some(MatchOption::json_of(&text)),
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
