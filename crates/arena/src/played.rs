//! A match that has been played, with what its bots said.

use std::collections::BTreeMap;

use escape_game::{Match, PlayerId, Recording, Round};
use escape_protocol::{Annotation, ROUND_LENGTH, Scene, Text};
use escape_scene::{Observer, seat_of};

use crate::Failure;
use crate::bot::{MAX_MARKS, MAX_NOTE};
use crate::trace::{NoteView, Results};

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

/// The notes and marks that bots sent with their moves, by the round that they were looking at.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotations(BTreeMap<Round, Vec<NoteView>>);

impl Annotations {
    /// Keeps as much of it as the limits allow, unless it says nothing.
    pub(crate) fn add(&mut self, round: Round, mut note: NoteView) {
        note.note = Text::from(note.note.chars().take(MAX_NOTE).collect::<String>());
        note.marks.retain(|at| at.row >= 0 && at.col >= 0);
        note.marks.truncate(MAX_MARKS);
        let is_second = self.at(round).iter().any(|other| other.player == note.player);
        let is_empty = note.note.is_empty() && note.marks.is_empty();
        if !is_second && !is_empty && note.player.index() < escape_game::MAX_PLAYERS {
            self.0.entry(round).or_default().push(note);
        }
    }

    /// What bots sent with their answers to `round`.
    pub fn at(&self, round: Round) -> &[NoteView] {
        self.0.get(&round).map_or(&[], Vec::as_slice)
    }

    /// Puts its round's annotations into a scene from [`spectate`](escape_scene::spectate).
    pub fn add_to(&self, scene: &mut Scene) {
        let annotation = |note: &NoteView| Annotation {
            seat: seat_of(note.player),
            note: note.note.clone(),
            marks: note.marks.clone(),
        };
        let notes = self.at(Round(scene.round));
        scene.annotations = notes.iter().map(annotation).collect();
    }
}
