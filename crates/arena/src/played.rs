//! A match that has been played, with what its bots said.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};

use escape_game::{Match, PlayerId, Recording};
use escape_protocol::{ROUND_LENGTH, Scene};
use escape_scene::Observer;

use crate::Failure;
use crate::trace::{Annotations, Results, TraceError, read_annotated, write_annotated};

/// A match that has been played.
#[derive(Clone, Debug)]
pub struct Played {
    /// What it takes to play it again.
    pub recording: Recording,
    /// The match after its last round.
    pub game: Match,
    /// The notes and marks that bots sent with their moves.
    pub annotations: Annotations,
    /// Why bots were dropped. A trace does not keep these.
    pub failures: BTreeMap<PlayerId, Failure>,
}

impl From<Recording> for Played {
    /// Plays the recording to its last round.
    fn from(recording: Recording) -> Self {
        Self {
            game: recording.replay(|_| ()),
            recording,
            annotations: Annotations::default(),
            failures: BTreeMap::new(),
        }
    }
}

impl Played {
    /// The `wanted` game of a trace, from 1, with its bots' notes and marks.
    pub fn read_trace(input: impl BufRead, wanted: usize) -> Result<Self, TraceError> {
        let (recording, annotations) = read_annotated(input, wanted)?;
        Ok(Self { annotations, ..recording.into() })
    }

    /// Writes the game as a trace, with its bots' notes and marks.
    pub fn write_trace(&self, out: &mut impl Write) -> io::Result<()> {
        write_annotated(&self.recording, &self.annotations, out)
    }

    /// An error if this machine failed to run any of the bots.
    pub fn ensure_ran(&self) -> io::Result<()> {
        self.failures.values().try_for_each(Failure::ensure_ran)
    }

    /// The results, with an error for each bot that was dropped.
    pub fn results(&self) -> Results {
        let mut results = Results::of(&self.game);
        for (id, player) in self.game.ids().zip(&mut results.players) {
            player.error = self.failures.get(&id).map(ToString::to_string);
        }
        results
    }

    /// Every round from 0, with nothing hidden and with the bots' notes and marks.
    pub fn scenes(&self, title: &str) -> impl Iterator<Item = Scene> {
        let mut game = self.recording.opening();
        let mut observer = Observer::titled(&game, title, ROUND_LENGTH);
        let steps = std::iter::once(None).chain(self.recording.rounds.iter().map(Some));
        steps.map(move |orders| {
            if let Some(orders) = orders {
                game.step(orders);
                observer.follow(&game);
            }
            let mut scene = observer.everything(&game);
            self.annotations.add_to(&mut scene);
            scene
        })
    }
}
