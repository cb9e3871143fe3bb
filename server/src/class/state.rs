//! All that is known of one class, and which of it has yet to be stored.

use std::collections::BTreeSet;

use escape_protocol::control::WorkshopReport;
use escape_setup::Setup;
use escape_store::{Batch, ClassKey, MemberId, RaceKey, Roster, Rulings, new_key};

use super::bracket::Bracket;
use super::devices::CodeUses;
use super::register::Register;
use super::settings::Settings;
use super::term::Term;

pub(crate) struct State {
    pub(crate) register: Register,
    /// What the settings' options came to.
    pub(super) setup: Setup,
    settings: Settings,
    bracket: Option<Bracket>,
    /// The class's roster, once it has been read.
    pub(super) term: Option<Term>,
    pub(super) code_uses: CodeUses,
    /// All that are stored, as they were last read.
    pub(super) rosters: Vec<Roster>,
    /// The students of other rosters whose codes have been typed here.
    pub(super) strays: BTreeSet<MemberId>,
    pub(super) rulings: Rulings,
    /// What has been handed in, as it was last read.
    pub(super) work: WorkshopReport,
    /// The store's latest change when those were read. `None` until they have been.
    pub(super) read_at: Option<i64>,
    /// From a tournament's start until everyone is back in the main room, no room starts a race.
    pub(crate) holds_rooms_for_tournament: bool,
    /// While a class is being sent away, nobody is let into it.
    pub(super) is_ending: bool,
    /// Whether anything of the class has been stored. A server to which nobody came leaves nothing.
    pub(super) is_stored: bool,
    /// Changes that are not in the register or marked below.
    pub(super) unsaved: Batch,
    settings_changed: Change,
    bracket_changed: bool,
    tables_changed: bool,
}

/// How soon the settings must be stored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    None,
    /// With the next change of any kind.
    WithTheNext,
    Now,
}

impl State {
    pub(super) fn new(register: Register, settings: Settings, setup: Setup) -> Self {
        Self::restored(ClassKey(new_key()), register, settings, setup, None)
    }

    pub(super) fn restored(
        key: ClassKey,
        register: Register,
        settings: Settings,
        setup: Setup,
        bracket: Option<Bracket>,
    ) -> Self {
        Self {
            register,
            setup,
            settings,
            bracket_changed: bracket.is_some(),
            bracket,
            term: None,
            code_uses: CodeUses::default(),
            rosters: Vec::new(),
            strays: BTreeSet::new(),
            rulings: Rulings::default(),
            work: WorkshopReport::default(),
            read_at: None,
            holds_rooms_for_tournament: false,
            is_ending: false,
            is_stored: false,
            unsaved: Batch::new(key),
            settings_changed: Change::WithTheNext,
            tables_changed: false,
        }
    }

    pub(super) fn key(&self) -> ClassKey {
        self.unsaved.class
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Whatever is changed through this is stored.
    pub(crate) fn settings_mut(&mut self) -> &mut Settings {
        self.settings_changed = Change::Now;
        &mut self.settings
    }

    /// For a change that is not worth a write of its own.
    pub(super) fn settings_quietly(&mut self) -> &mut Settings {
        self.settings_changed = self.settings_changed.max(Change::WithTheNext);
        &mut self.settings
    }

    /// Plays `setup` from the next race. The script goes on from where it was unless `rewinds`, and
    /// the seeds from where they were unless `reseeds`.
    pub(crate) fn change_setup(&mut self, mut setup: Setup, rewinds: bool, reseeds: bool) {
        let settings = self.settings_mut();
        settings.options = setup.options.clone();
        settings.course_serial += u32::from(rewinds);
        if reseeds {
            settings.seed_serial += 1;
            settings.seed = setup.seed;
        }
        setup.seed = settings.seed;
        self.setup = setup;
    }

    pub(crate) fn bracket(&self) -> Option<&Bracket> {
        self.bracket.as_ref()
    }

    /// Whatever is changed through this is stored.
    pub(crate) fn bracket_mut(&mut self) -> Option<&mut Bracket> {
        self.bracket_changed = true;
        self.bracket.as_mut()
    }

    /// In place of any other, whose tables stay stored.
    pub(crate) fn set_bracket(&mut self, mut bracket: Option<Bracket>) {
        if let Some(bracket) = &mut bracket {
            self.settings_mut().tournaments += 1;
            bracket.number = self.settings.tournaments;
            bracket.tag = format!("tournament {}", bracket.number);
        }
        self.bracket = bracket;
        self.bracket_changed = true;
    }

    pub(crate) fn tournaments_held(&self) -> u32 {
        self.settings.tournaments
    }

    pub(crate) fn has_tournament_under_way(&self) -> bool {
        self.bracket().is_some_and(|bracket| !bracket.is_over(&self.register))
    }

    /// A room names its cup by its place in the script, which comes round again.
    pub(super) fn cup_tag(&self, cup: &str) -> String {
        format!("{}/{cup}", self.settings.sitting)
    }

    /// Gives the race that no longer counts, if the heat had been run.
    pub(crate) fn void_heat(&mut self, heat: &str) -> Option<RaceKey> {
        self.tables_changed = true;
        let race = self.register.void_heat(heat)?;
        self.unsaved.voided.push(race);
        Some(race)
    }

    /// Everything that has changed since the last time, to be stored as one.
    pub(super) fn take_unsaved(&mut self) -> Batch {
        let key = self.key();
        let mut batch = std::mem::replace(&mut self.unsaved, Batch::new(key));
        let bracket_changed = std::mem::take(&mut self.bracket_changed);
        if bracket_changed {
            let json = |bracket| serde_json::to_string(bracket).ok();
            batch.bracket = Some(self.bracket.as_ref().and_then(json));
        }
        let tables_changed = std::mem::take(&mut self.tables_changed) || bracket_changed;
        if let Some(bracket) = self.bracket.as_ref().filter(|_| tables_changed) {
            batch.tournaments.insert(bracket.number, bracket.record(&self.register));
            for entry in &bracket.entries {
                if let Some(it) = self.register.get_mut(entry.student) {
                    it.has_results = true;
                }
            }
        }
        batch.students = self.register.take_unsaved();
        let least = if batch.is_empty() { Change::Now } else { Change::WithTheNext };
        if self.settings_changed >= least {
            self.settings_changed = Change::None;
            batch.settings = serde_json::to_string(&self.settings).ok();
            batch.roster.clone_from(&self.settings.roster);
        }
        self.is_stored |= !batch.is_empty();
        batch
    }
}
