//! The terminal, as an operation on the records sees it.

use std::sync::OnceLock;

use escape_teaching::Listener;
use indicatif::ProgressBar;

use crate::ask::ask_for_line;
use crate::output::note;

#[derive(Default)]
pub(crate) struct Stderr {
    bar: OnceLock<ProgressBar>,
}

impl Listener for Stderr {
    fn note(&self, words: String) {
        match self.bar.get() {
            Some(bar) => bar.suspend(|| note(words)),
            None => note(words),
        }
    }

    fn progress(&self, done: usize, total: usize, latest: Option<String>) {
        let bar = self.bar.get_or_init(|| ProgressBar::new(total as u64));
        bar.set_position(done as u64);
        if let Some(latest) = latest {
            self.note(format!("{:>7}  {latest}", format!("{done}/{total}")));
        }
        if done == total {
            bar.finish_and_clear();
        }
    }

    fn ask(&self, question: &str) -> anyhow::Result<Option<String>> {
        ask_for_line(&textwrap::fill(question, 79))
    }
}
