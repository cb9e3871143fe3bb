//! Flags that several commands share.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use escape_arena::Timeouts;
use escape_client::default_data_dir;
use escape_grade::Trust;
use escape_teaching::Records;

use crate::listener::Stderr;

#[derive(Clone, clap::Args)]
pub(crate) struct DataFlag {
    /// Where settings, saves and results are kept [default: your data directory]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataFlag {
    pub(crate) fn dir(&self) -> PathBuf {
        self.data.clone().unwrap_or_else(default_data_dir)
    }

    pub(crate) fn records(&self) -> Records {
        Records::new(&self.dir(), Arc::new(Stderr::default()))
    }
}

#[derive(Clone, clap::Args)]
pub(crate) struct TimeoutFlags {
    /// Seconds for an outside bot's first answer, or `off`
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    #[arg(default_value_t = Limit(Timeouts::default().start))]
    start_timeout: Limit,
    /// Seconds for each later answer, or `off`
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    #[arg(default_value_t = Limit(Timeouts::default().round))]
    round_timeout: Limit,
    /// Wait for ever, for a debugger
    #[arg(long)]
    no_timeouts: bool,
}

#[derive(Clone, Copy)]
struct Limit(Option<Duration>);

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(time) => write!(f, "{}", time.as_secs_f64()),
            None => f.write_str("off"),
        }
    }
}

fn seconds(text: &str) -> Result<Limit, &'static str> {
    let seconds = if text == "off" { Some(0.0) } else { text.parse().ok() };
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.map(|time| Limit(Some(time).filter(|time| !time.is_zero())))
        .ok_or("give seconds, such as 0.5, or `off`")
}

impl TimeoutFlags {
    pub(crate) fn timeouts(&self) -> Timeouts {
        let limit = |Limit(limit)| limit.filter(|_| !self.no_timeouts);
        Timeouts { start: limit(self.start_timeout), round: limit(self.round_timeout) }
    }
}

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct TrustFlag {
    /// Where students' programs cannot be confined, run them with your files, rights and network
    #[arg(long)]
    give_programs_full_access: bool,
}

impl TrustFlag {
    pub(crate) fn trust(self) -> Trust {
        if self.give_programs_full_access { Trust::FullAccessIfNeedBe } else { Trust::SandboxOnly }
    }
}
