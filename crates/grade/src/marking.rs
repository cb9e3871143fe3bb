//! Plays an entry on every level, and puts what it did on a scale from 0 to 100.
//!
//! On each level, 0 is what standing still achieves and 100 what the best house bot does on the
//! same seeds. An entry's mark is the mean of its levels' marks.

use std::io;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use escape_arena::{Arena, Contender, FailureKind, Listener, Pilot, Timeouts};
use escape_game::{BotStrength, Course, Match, Plan};
use tokio_util::sync::CancellationToken;

use crate::marks::{ME, status_of};
use crate::{LevelMark, Marked, Race, Status};

/// The built-in script that bots are marked on, unless match flags say otherwise.
pub const MARKING_SCRIPT: &str = "classic";
/// For a mark.
pub const RACES_PER_LEVEL: usize = 3;
/// For an estimate, which a student waits for.
pub const ESTIMATE_RACES_PER_LEVEL: usize = 1;

const HOUSE_BOTS: [BotStrength; 4] =
    [BotStrength::Rookie, BotStrength::Scout, BotStrength::Ace, BotStrength::Champion];
/// In one race, so that a bot which is only just in time every round cannot take hours.
const TIME_PER_RACE: Duration = Duration::from_secs(30);
/// After this many races running in which an entry is too slow, the rest count as the same.
const SLOW_RACES: usize = 2;

/// The races that every entry runs, with the scale of each level.
pub struct Marker {
    levels: Vec<MarkedLevel>,
    /// House bots that play beside the entry.
    company: Vec<BotStrength>,
    house_marks: Vec<(BotStrength, u32)>,
    /// How long each of a program's answers is waited for.
    pub timeouts: Timeouts,
    /// Stops the marking and ends the bots' processes.
    pub cancel: CancellationToken,
}

struct MarkedLevel {
    name: String,
    plans: Vec<Plan>,
    /// What standing still achieves, in the mean.
    floor: f64,
    /// What the best house bot does.
    ceiling: f64,
}

impl MarkedLevel {
    fn mark(&self, achieved: f64) -> f64 {
        let gained = achieved - self.floor;
        if gained <= 0.0 { 0.0 } else { 100.0 * gained / (self.ceiling - self.floor).max(gained) }
    }
}

/// Steps made good in each round; in a mode without an X, the score.
fn achievement(game: &Match) -> f64 {
    if !game.rules().mode.goal_counts() {
        return game.score(ME) as f64;
    }
    let finish = game.player(ME).tally.first_finish.filter(|_| !game.rules().mode.has_laps());
    let rounds = finish.map(|round| round.0).or(game.round_limit()).unwrap_or(game.round().0);
    game.progress(ME) as f64 / f64::from(rounds.max(1))
}

fn mean_achievement(arena: &Arena, plans: &[Plan]) -> io::Result<f64> {
    let mut achieved = Vec::new();
    for plan in plans {
        achieved.push(achievement(&arena.play_one(plan.clone())?.game));
    }
    Ok(mean(achieved.into_iter()))
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1) as f64;
    values.sum::<f64>() / count
}

impl Marker {
    /// Race `i` of `races` plays the course's level `i` with `seed + i`, as in `escape run`. This
    /// plays the house bots, to set the scale.
    pub fn new(
        course: &Course,
        seed: u64,
        races: usize,
        company: Vec<BotStrength>,
    ) -> io::Result<Self> {
        let mut marker = Self {
            levels: Vec::new(),
            company,
            house_marks: Vec::new(),
            timeouts: Timeouts::default(),
            cancel: CancellationToken::new(),
        };
        let still = Pilot::compile(String::new(), b"()").map_err(io::Error::other)?;
        let still = marker.arena(vec![Contender::Pilot(still.into())], None, Arc::new(|_| ()))?;
        let house = HOUSE_BOTS.map(|bot| marker.arena(Vec::new(), Some(bot), Arc::new(|_| ())));
        let house: Vec<_> = house.into_iter().collect::<io::Result<_>>()?;

        let mut house_marks = vec![Vec::new(); house.len()];
        for (index, level) in course.levels().enumerate().take(races) {
            let numbers = (index..races).step_by(course.level_count());
            let plans: Vec<_> =
                numbers.map(|nth| level.plan(seed.wrapping_add(nth as u64))).collect();
            let floor = mean_achievement(&still, &plans)?;
            let achieved = house.iter().map(|arena| mean_achievement(arena, &plans));
            let achieved: Vec<_> = achieved.collect::<io::Result<_>>()?;
            let ceiling = achieved.iter().copied().fold(floor, f64::max);
            let level = MarkedLevel { name: level.name().into(), plans, floor, ceiling };
            for (marks, achieved) in house_marks.iter_mut().zip(achieved) {
                marks.push(level.mark(achieved));
            }
            marker.levels.push(level);
        }
        let overall = house_marks.into_iter().map(|marks| mean(marks.into_iter()).round() as u32);
        marker.house_marks = HOUSE_BOTS.into_iter().zip(overall).collect();
        Ok(marker)
    }

    /// What each house bot would get.
    pub fn house_marks(&self) -> &[(BotStrength, u32)] {
        &self.house_marks
    }

    /// The first player is the contender if there is one, or else `house_bot`.
    fn arena(
        &self,
        contender: Vec<Contender>,
        house_bot: Option<BotStrength>,
        listener: Listener,
    ) -> io::Result<Arena> {
        let house = house_bot.into_iter().chain(self.company.iter().copied()).collect();
        let mut arena = Arena::new(contender, house, &listener)
            .ok_or_else(|| io::Error::other("there are too many house bots; ask for fewer"))?;
        arena.timeouts = self.timeouts;
        arena.time_per_match = Some(TIME_PER_RACE);
        arena.cancel = self.cancel.clone();
        Ok(arena)
    }

    /// Plays one bot. Call it outside any async runtime.
    pub fn mark(&self, contender: &Contender) -> io::Result<Marked> {
        let (heard, unread) = mpsc::channel();
        let name = format!("[{}] ", contender.name());
        let listener =
            move |line: &str| _ = heard.send(line.strip_prefix(&name).unwrap_or(line).into());
        let arena = self.arena(vec![contender.clone()], None, Arc::new(listener))?;

        let mut tour = Tour { arena, unread, said: Vec::new(), slow_races: 0, worst: None };
        let levels: Vec<_> =
            self.levels.iter().map(|it| tour.play(it)).collect::<io::Result<_>>()?;
        let worst = tour.worst.map(|(_, race)| race);
        let said = tour.said;
        let status = match worst.as_ref().and_then(Race::failure) {
            Some(failure) => status_of(failure, &said),
            None => Status::Ok,
        };
        let mark = Some(mean(levels.iter().map(|level| level.mark)).round() as u32);
        Ok(Marked { status, mark, unfit: None, levels, worst, said })
    }
}

/// One entry's way through the levels.
struct Tour {
    arena: Arena,
    /// The arena's log is capped, which bounds this.
    unread: mpsc::Receiver<String>,
    said: Vec<String>,
    /// How many races running it has been too slow in.
    slow_races: usize,
    /// With the race's own mark, which is `None` for a failure.
    worst: Option<(Option<f64>, Race)>,
}

impl Tour {
    fn play(&mut self, level: &MarkedLevel) -> io::Result<LevelMark> {
        let races = level.plans.len() as u32;
        let mut result = LevelMark { name: level.name.clone(), races, ..LevelMark::default() };
        let mut achieved = Vec::new();
        for plan in &level.plans {
            if self.slow_races == SLOW_RACES {
                break;
            }
            let race =
                Race { level: level.name.clone(), played: self.arena.play_one(plan.clone())? };
            // After a first failure the messages would only repeat.
            if self.worst.as_ref().is_none_or(|(mark, _)| mark.is_some()) {
                self.said.extend(self.unread.try_iter());
            }
            let is_slow = race.failure().is_some_and(|it| it.kind == FailureKind::TooSlow);
            self.slow_races = if is_slow { self.slow_races + 1 } else { 0 };

            let tally = race.played.game.player(ME).tally;
            result.finished += tally.finishes.min(1);
            result.caught += tally.caught;
            let own = race.failure().is_none().then(|| achievement(&race.played.game));
            achieved.extend(own);
            let mark = own.map(|own| level.mark(own));
            if self.worst.as_ref().is_none_or(|(worst, _)| mark < *worst) {
                self.worst = Some((mark, race));
            }
        }
        result.failed = races - achieved.len() as u32;
        let share_played = achieved.len() as f64 / f64::from(races);
        result.mark = level.mark(mean(achieved.into_iter())) * share_played;
        Ok(result)
    }
}
