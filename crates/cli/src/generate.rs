//! `escape generate`.

use clap::builder::RangedU64ValueParser;
use escape_game::{Layout, MAX_SIDE, MIN_GENERATED_SIDE};

use crate::output::say;

/// Prints a board file that can always be solved
#[derive(clap::Args)]
#[command(after_help = "Example:
  escape generate --kind maze --rows 22 --cols 75 --seed 7 > my-maze.txt")]
pub(crate) struct Generate {
    #[arg(long, value_enum, default_value_t = LayoutName::Maze)]
    kind: LayoutName,
    /// 7 to 512
    #[arg(long, value_name = "N", default_value_t = 22, value_parser = side())]
    rows: usize,
    /// 7 to 512
    #[arg(long, value_name = "N", default_value_t = 75, value_parser = side())]
    cols: usize,
    /// The same seed gives the same board
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LayoutName {
    /// Corridors, with loops so that a hunter can be dodged
    Maze,
    /// Open floor with obstacles
    Arena,
}

fn side() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(MIN_GENERATED_SIDE as u64..=MAX_SIDE as u64)
}

impl Generate {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let layout = match self.kind {
            LayoutName::Maze => Layout::Maze,
            LayoutName::Arena => Layout::Arena,
        };
        say(layout.board(self.rows, self.cols, self.seed).to_string().trim_end())
    }
}
