//! The first release's ways into an [`Arena`], which know neither the newer house bots nor notes.

#![allow(deprecated)]

use std::io;

use escape_game::{Course, Match, Recording, Strength};

use crate::{Arena, Contender, Listener, Takeover};

impl Arena {
    /// See [`Self::seating`].
    #[deprecated = "use `seating`"]
    pub fn new(
        contenders: Vec<Contender>,
        house: Vec<Strength>,
        listener: &Listener,
    ) -> Option<Self> {
        Self::seating(contenders, house.into_iter().map(Into::into).collect(), listener)
    }

    /// See [`Self::play_course`].
    #[deprecated = "use `play_course`"]
    pub fn play<E: From<io::Error>>(
        &self,
        (course, seed): (&Course, u64),
        games: u64,
        cores: usize,
        mut deliver: impl FnMut(Recording, Match) -> Result<(), E>,
    ) -> Result<(), E> {
        self.play_course(course, seed, games, cores, |played| {
            deliver(played.recording, played.game)
        })
    }

    /// See [`Self::play_from`].
    #[deprecated = "use `play_from`"]
    pub fn take_over(&self, takeover: &Takeover) -> io::Result<(Recording, Match)> {
        self.play_from(takeover).map(|played| (played.recording, played.game))
    }
}
