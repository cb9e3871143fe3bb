//! The notes and marks that bots sent with their moves.

use std::collections::BTreeMap;

use escape_game::Round;
use escape_protocol::{Annotation, Scene, Text};
use escape_scene::seat_of;

use super::NoteView;
use crate::answer::{MAX_MARKS, MAX_NOTE};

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
