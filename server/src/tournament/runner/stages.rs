//! Starting a stage: who is there, who has come late, and which room each of them goes to.

use std::time::Duration;

use escape_protocol::{Name, SeatId};
use tokio::time::Instant;

use super::Runner;
use crate::class::{Director, Entry};
use crate::room::Fixture;
use crate::tournament::draw::draw_remaining;
use crate::tournament::planning::INTERMISSION;

/// How often a tournament that is waiting for its entrants looks whether they are all there.
const ROLL_CALL: Duration = Duration::from_millis(100);

impl Runner {
    pub(super) async fn start_stage(&mut self) {
        let now = Instant::now();
        if self.due().is_empty() {
            return self.stand_down().await;
        }
        let present = self.class.present().await;
        let absent = self.read(|bracket, register| {
            let mut seated =
                bracket.entries.iter().filter(|entry| register.is_seated(entry.student));
            seated.any(|entry| !present.contains(&entry.student))
        });
        if absent == Some(true) && self.waits_for_absent.is_some_and(|until| now < until) {
            self.next_stage = Some(now + ROLL_CALL);
            return;
        }
        self.waits_for_absent = None;
        // For a class that is frozen, or not there, the stage is put off for another intermission.
        if present.is_empty() || self.class.read(|state| state.settings().frozen.is_some()) {
            self.next_stage = Some(now + INTERMISSION);
            return;
        }
        self.enter_latecomers(&present);
        let _rooms_of_the_stage_before = std::mem::take(&mut self.directors);
        for heat in self.due() {
            self.start_heat(heat).await;
        }
        self.next_stage = self.running.is_empty().then_some(now + INTERMISSION);
        self.seat_watchers().await;
    }

    pub(super) fn room_of(&self, heat: usize) -> Name {
        match self.read(|bracket, _| heat == bracket.final_heat()) {
            Some(true) => Name::fitted("final"),
            Some(false) | None => Name::fitted("heat-").numbered(heat + 1),
        }
    }

    /// Every heat of a stage has the same board and seed.
    pub(super) async fn start_heat(&mut self, heat: usize) {
        let drawn = self.class.change(|state| {
            let finalists = state.bracket()?.finalists(&state.register);
            let bracket = state.bracket_mut()?;
            if heat == bracket.final_heat() {
                bracket.heats[heat].runners = finalists;
            }
            let stage = bracket.heats[heat].stage;
            bracket.stages_begun = bracket.stages_begun.max(stage + 1);
            let seed = bracket.seed.wrapping_add(stage as u64);
            let mut fixture =
                Fixture::of_level(bracket.course.level(stage), seed, &bracket.stage_name(stage));
            fixture.plan = fixture.plan.limited_to(bracket.schedule.rounds_per_race);
            Some((fixture, bracket.tag_of(heat), bracket.heats[heat].runners.clone()))
        });
        let room = self.room_of(heat);
        let Some((fixture, tag, runners)) = drawn else { return };
        let director = self.directors.remove(&room).or_else(|| Director::new(&self.class, &room));
        let Some(director) = director else { return };
        for &id in &runners {
            self.class.relocate(id, &room).await;
        }
        self.running.insert(heat, director.run(fixture.into_heat(tag, runners)).await);
        self.directors.insert(room, director);
    }

    /// Whoever is connected and in no heat that is running watches one, as far as there is space.
    async fn seat_watchers(&mut self) {
        let Some(&heat) = self.running.keys().next() else { return };
        let room = self.room_of(heat);
        let there = self.class.ask(&room, |live, _| live.students().len()).await.unwrap_or(0);
        let mut idle = self.class.present().await;
        self.read(|_, register| {
            let is_idle =
                |id| register.room_of(id).is_some_and(|it| !self.directors.contains_key(&it));
            idle.retain(|&id| is_idle(id));
        });
        for id in idle.into_iter().take(escape_game::MAX_PLAYERS.saturating_sub(there)) {
            self.class.relocate(id, &room).await;
        }
        self.class.refresh_rooms().await;
    }

    pub(super) async fn welcome_latecomers(&mut self) {
        let present = self.class.present().await;
        if self.enter_latecomers(&present) {
            self.class.refresh_rooms().await;
        }
        self.seat_watchers().await;
    }

    /// Draws them into the qualifiers that have not begun. `false` if that changed nothing.
    fn enter_latecomers(&self, present: &[SeatId]) -> bool {
        let late = self.read(|bracket, _| {
            let is_late = |id: &&SeatId| bracket.entries.iter().all(|entry| entry.student != **id);
            let has_qualifiers_left = bracket.stages_begun < bracket.schedule.qualifiers;
            let is_open = has_qualifiers_left || bracket.stages_begun == 0;
            present.iter().filter(is_late).filter(|_| is_open).copied().collect::<Vec<_>>()
        });
        let Some(late) = late.filter(|late| !late.is_empty()) else { return false };
        self.class.change(|state| {
            let entered = state.bracket().into_iter().flat_map(|bracket| &bracket.entries);
            let staying =
                entered.map(|entry| entry.student).filter(|&id| state.register.is_seated(id));
            let entrants: Vec<_> = staying.chain(late.iter().copied()).collect();
            if let Some(bracket) = state.bracket_mut() {
                bracket.entries.extend(late.iter().map(|&student| Entry { student, bot: None }));
                draw_remaining(bracket, &entrants);
            }
        });
        true
    }
}
