//! One figure from several runs.

use std::fmt::{self, Display, Formatter};

/// Shows as the median and the range, to the precision that is asked for.
pub(crate) struct Spread(Vec<f64>);

impl Spread {
    pub(crate) fn of(runs: impl IntoIterator<Item = f64>) -> Self {
        let mut runs = Vec::from_iter(runs);
        runs.sort_by(f64::total_cmp);
        Self(runs)
    }

    /// Run by run, so that a noisy minute falls on both sides of a ratio.
    pub(crate) fn of_ratios<Run>(runs: &[Run], bases: &[Run], figure: fn(&Run) -> f64) -> Self {
        Self::of(runs.iter().zip(bases).map(|(run, base)| figure(run) / figure(base)))
    }

    pub(crate) fn median(&self) -> f64 {
        self.0[self.0.len() / 2]
    }
}

impl Display for Spread {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let digits = f.precision().unwrap_or(2);
        let [least, most] = [self.0[0], self.0[self.0.len() - 1]];
        write!(f, "{:.digits$} ({least:.digits$} to {most:.digits$})", self.median())
    }
}

/// Measures each of `field` in turn, `runs` times over, and gives each one's runs.
pub(crate) fn in_turn<Who, Run>(
    field: &[Who],
    runs: u8,
    mut measure: impl FnMut(&Who) -> anyhow::Result<Run>,
) -> anyhow::Result<Vec<Vec<Run>>> {
    let mut all: Vec<_> = field.iter().map(|_| Vec::new()).collect();
    for _ in 0..runs {
        for (who, runs) in field.iter().zip(&mut all) {
            runs.push(measure(who)?);
        }
    }
    Ok(all)
}

/// As [`in_turn`], with the whole field at the same time.
pub(crate) fn at_once<Who: Sync, Run: Send>(
    field: &[Who],
    runs: u8,
    measure: impl Fn(&Who) -> anyhow::Result<Run> + Sync,
) -> anyhow::Result<Vec<Vec<Run>>> {
    let mut all: Vec<_> = field.iter().map(|_| Vec::new()).collect();
    for _ in 0..runs {
        std::thread::scope(|scope| {
            let threads = Vec::from_iter(field.iter().map(|who| scope.spawn(|| measure(who))));
            for (thread, runs) in threads.into_iter().zip(&mut all) {
                runs.push(thread.join().expect("measuring does not panic")?);
            }
            anyhow::Ok(())
        })?;
    }
    Ok(all)
}

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Runs {
    /// Each figure is the median of this many
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    pub(crate) runs: u8,
}
