//! The match flags, made from the table of options.

use clap::builder::PossibleValuesParser;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command, value_parser};

use crate::{MatchOption, MatchOptions, OPTIONS, ValueKind};

/// Commands name this group to say that a flag of theirs goes with no match flag.
const GROUP: &str = "match";

fn flag(option: &MatchOption) -> Arg {
    let flag = Arg::new(option.name).long(option.flag()).help(option.help);
    match option.kind {
        ValueKind::Switch => flag.action(ArgAction::SetTrue),
        ValueKind::Number { least, most } => {
            flag.value_name("N").value_parser(value_parser!(u64).range(least..=most))
        }
        ValueKind::Choice(words) => flag
            .value_name(option.name.to_uppercase())
            .value_parser(PossibleValuesParser::new(words)),
        ValueKind::Board => flag.value_name("FILE|NAME").conflicts_with("script"),
        ValueKind::Script => {
            flag.value_name("FILE").value_parser(value_parser!(std::path::PathBuf))
        }
    }
}

impl clap::Args for MatchOptions {
    fn group_id() -> Option<clap::Id> {
        Some(GROUP.into())
    }

    fn augment_args(command: Command) -> Command {
        let names = OPTIONS.iter().map(|option| option.name);
        let group = ArgGroup::new(GROUP).multiple(true).args(names);
        command.next_help_heading("Match").group(group).args(OPTIONS.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for MatchOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut options = Self::default();
        options.update_from_arg_matches(matches)?;
        Ok(options)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for option in OPTIONS {
            if matches.value_source(option.name) == Some(ValueSource::CommandLine) {
                let value = matches.get_raw(option.name).and_then(|mut values| values.next());
                (option.field_mut)(self).store(value);
            }
        }
        Ok(())
    }
}
