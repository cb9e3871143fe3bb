//! `escape`: one small file for each command, wiring the other crates together.

mod ask;
mod backup;
mod bot;
mod changes;
mod check;
mod code;
mod console;
mod contest;
mod doctor;
mod exercise;
mod expedition;
mod file_kind;
mod flags;
mod generate;
mod grade;
mod hand_in;
mod host;
mod lesson;
mod listener;
mod load;
mod menu;
mod output;
mod play;
mod player;
mod reference;
mod replay;
mod results;
mod roster;
mod run;
mod sheet;
mod system;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use escape_client::{block_on, run_program};

const EXAMPLES: &str = "Examples:
  escape                     the menu
  escape host                serve a class, and open the teacher's page
  escape check my-board.txt
  escape exercise            the exercises, from a first move to a bot that wins
  escape bot new my-bot";

/// Escape! Race through a maze to the X while stars and killers hunt you.
#[derive(Parser)]
#[command(
    name = "escape",
    version,
    propagate_version = true,
    args_conflicts_with_subcommands = true
)]
#[command(after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Subcommands>,
    #[command(flatten)]
    player: player::PlayerFlags,
}

#[derive(Subcommand)]
enum Subcommands {
    Play(play::Play),
    Expedition(expedition::Expedition),
    Host(host::Host),
    Console(console::Console),
    Check(check::Check),
    Generate(generate::Generate),
    Run(run::Run),
    Verify(verify::Verify),
    Replay(replay::Replay),
    Bot(bot::Bot),
    Exercise(exercise::ExerciseCommand),
    Grade(grade::Grade),
    Contest(contest::Contest),
    HandIn(hand_in::HandIn),
    Roster(roster::Roster),
    Results(results::Results),
    Lesson(lesson::Lesson),
    Log(changes::Log),
    Undo(changes::Undo),
    Backup(backup::Backup),
    Restore(backup::Restore),
    Load(load::Load),
    Doctor(doctor::Doctor),
    Completions(reference::Completions),
    ManPages(reference::ManPages),
}

fn main() -> ExitCode {
    escape_grade::host_sandbox();
    escape_arena::host_pilots();
    run_program(run_command)
}

fn run_command() -> anyhow::Result<()> {
    // Windows' shells leave it to the program to expand `*.txt`.
    let matches = Arguments::command().try_get_matches_from(wild::args_os())?;
    let Arguments { command, player } = Arguments::from_arg_matches(&matches)?;
    match command {
        None => block_on(menu::run(player)),
        Some(Subcommands::Play(play)) => block_on(play.run()),
        Some(Subcommands::Expedition(expedition)) => block_on(expedition.run()),
        Some(Subcommands::Host(host)) => block_on(host.run()),
        Some(Subcommands::Console(console)) => block_on(console.run()),
        Some(Subcommands::Check(check)) => check.run(),
        Some(Subcommands::Generate(generate)) => generate.run(),
        Some(Subcommands::Run(run)) => block_on(run.in_order_of(&matches).run()),
        Some(Subcommands::Verify(verify)) => verify.run(),
        Some(Subcommands::Replay(replay)) => block_on(replay.run()),
        Some(Subcommands::Bot(bot)) => block_on(bot.run()),
        Some(Subcommands::Exercise(exercise)) => block_on(exercise.run()),
        Some(Subcommands::Grade(grade)) => block_on(grade.run()),
        Some(Subcommands::Contest(contest)) => block_on(contest.run()),
        Some(Subcommands::HandIn(hand_in)) => block_on(hand_in.run()),
        Some(Subcommands::Roster(roster)) => roster.run(),
        Some(Subcommands::Results(results)) => results.run(),
        Some(Subcommands::Lesson(lesson)) => lesson.run(),
        Some(Subcommands::Log(log)) => log.run(),
        Some(Subcommands::Undo(undo)) => undo.run(),
        Some(Subcommands::Backup(backup)) => backup.run(),
        Some(Subcommands::Restore(restore)) => restore.run(),
        Some(Subcommands::Load(load)) => block_on(load.run()),
        Some(Subcommands::Doctor(doctor)) => block_on(doctor.run()),
        Some(Subcommands::Completions(completions)) => completions.run(Arguments::command()),
        Some(Subcommands::ManPages(pages)) => pages.run(Arguments::command()),
    }
}
