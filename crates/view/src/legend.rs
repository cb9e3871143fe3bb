//! What the things on the board are.

use escape_protocol::HunterKind;

use crate::Viewer;

/// Something that is drawn on a board. Each screen has its own picture of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// The viewer's own figure.
    You,
    /// The X.
    Goal,
    /// The hunter that wanders.
    Star,
    /// The hunter that chases.
    Killer,
    /// Either end of a portal.
    Portal,
    /// A cell of a checkpoint.
    Checkpoint,
    /// A key that opens the X.
    Key,
    /// What hunters take for a player.
    Decoy,
    /// A rock of any size.
    Rock,
    /// A gunner of any size.
    Gunner,
    /// A gunner's shot.
    Shell,
    /// The pickup that shields.
    Shield,
    /// The pickup that gives a life back.
    Repair,
    /// The pickup that speeds up firing.
    Rapid,
}

/// One line of the legend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LegendEntry {
    /// What to draw.
    pub symbol: Symbol,
    /// A word or two to put beside it.
    pub label: &'static str,
    /// A sentence, for help.
    pub meaning: &'static str,
}

impl Symbol {
    fn entry(self) -> LegendEntry {
        let (label, meaning) = match self {
            Self::You => ("you", "This is you."),
            Self::Goal => ("way out", "Reach a cell beside it."),
            Self::Star => ("star", "It catches you if you meet."),
            Self::Killer => ("killer", "It chases the nearest player."),
            Self::Portal => ("portal", "Step on it to come out at its twin."),
            Self::Checkpoint => ("checkpoint", "Once past it, you return here if caught."),
            Self::Key => ("key", "Take enough of them to open the X."),
            Self::Decoy => ("decoy", "Hunters take it for a player. You have one a lap."),
            Self::Rock => ("rocks", "They catch you, and split when shot."),
            Self::Gunner => ("gunners", "They shoot at you."),
            Self::Shell => ("their fire", "It catches you if it hits."),
            Self::Shield => ("shield", "Pick it up to be safe for a while."),
            Self::Repair => ("repair", "Pick it up to get a life back."),
            Self::Rapid => ("rapid fire", "Pick it up to shoot faster."),
        };
        LegendEntry { symbol: self, label, meaning }
    }

    /// Whether only Blaster has it.
    pub fn is_blasters(self) -> bool {
        BLASTER.contains(&self)
    }
}

const BLASTER: [Symbol; 6] =
    [Symbol::Rock, Symbol::Gunner, Symbol::Shell, Symbol::Shield, Symbol::Repair, Symbol::Rapid];

impl Viewer {
    /// What this viewer can meet in this match. A watcher's has no [`Symbol::You`].
    pub fn legend(&self) -> Vec<LegendEntry> {
        let scene = &self.scene;
        // The hunters are known only once the match is set up, and without an X more keep coming.
        let is_open = scene.hunters.is_empty() || !scene.info.goal_counts;
        let has = |kind| is_open || scene.hunters.iter().any(|hunter| hunter.kind == kind);
        let always = [
            (Symbol::You, self.me().is_some()),
            (Symbol::Goal, scene.info.goal_counts),
            (Symbol::Star, has(HunterKind::Star)),
            (Symbol::Killer, has(HunterKind::Killer)),
            (Symbol::Portal, !scene.board.portals.is_empty()),
            (Symbol::Checkpoint, !self.checkpoints(None).is_empty()),
            (Symbol::Key, self.keys_needed() > 0),
            (Symbol::Decoy, self.has_decoys()),
        ];
        let blaster = BLASTER.map(|symbol| (symbol, scene.info.has_blaster));
        let present = always.into_iter().chain(blaster).filter(|&(_, is_present)| is_present);
        present.map(|(symbol, _)| symbol.entry()).collect()
    }
}
