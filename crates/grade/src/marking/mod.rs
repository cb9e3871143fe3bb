//! Plays an entry on every level. Its mark is the mean of its levels' marks.

mod scale;

use std::io;
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use escape_arena::{Arena, Contender, FailureKind, Listener, Timeouts, ensure_ends};
use escape_game::{BotStrength, Course, MAX_PLAYERS, Plan};
use tokio_util::sync::CancellationToken;

use self::scale::{Achievement, HOUSE_BOTS, Scale, mean};
use crate::marks::{ME, last_words, worst};
use crate::{LevelMark, Marked, Race, Status};

/// The built-in script that bots are marked on, unless match flags say otherwise.
pub const MARKING_SCRIPT: &str = "homework";
/// For a mark: enough to keep the standard deviation from luck to about 2 marks.
pub const RACES_PER_LEVEL: usize = 12;
/// For an estimate, which a student waits for.
pub(crate) const ESTIMATE_RACES_PER_LEVEL: usize = 4;

/// In one race, so that a bot which is only just in time every round cannot take hours.
pub(crate) const TIME_PER_RACE: Duration = Duration::from_secs(30);
/// After this many races running in which an entry is too slow, it plays only one on each level,
/// until it is in time again.
const SLOW_RACES: usize = 2;

/// The races that every entry runs, with the scale of each level.
pub struct Marker {
    levels: Vec<MarkedLevel>,
    /// House bots that play beside the entry.
    company: Vec<BotStrength>,
    house_marks: OnceLock<[(BotStrength, u32); HOUSE_BOTS.len()]>,
    /// How long each of a program's answers is waited for.
    pub timeouts: Timeouts,
    /// Stops the marking and ends the bots' processes.
    pub cancel: CancellationToken,
}

struct MarkedLevel {
    name: String,
    plans: Vec<Plan>,
    scale: Scale,
}

/// Rounding takes nothing down to 0, which is kept for a bot that achieved nothing.
fn overall(level_marks: impl ExactSizeIterator<Item = f64>) -> u32 {
    let mark = mean(level_marks);
    (mark.round() as u32).max(u32::from(mark > 0.0))
}

fn too_many_house_bots() -> io::Error {
    io::Error::other("there are too many house bots; ask for fewer")
}

impl Marker {
    /// Race `i` of `races` plays the course's level `i` with `seed + i`, as in `escape run`. It is
    /// quick, except that a level without an X has the house bots play to set its scale.
    pub fn new(
        course: &Course,
        seed: u64,
        races: usize,
        company: Vec<BotStrength>,
    ) -> io::Result<Self> {
        ensure_ends(course)?;
        if company.len() >= MAX_PLAYERS {
            return Err(too_many_house_bots());
        }
        let levels = course.levels().enumerate().take(races).map(|(index, level)| {
            let level = level.clone().even_handed();
            let numbers = (index..races).step_by(course.level_count());
            let plans: Vec<_> =
                numbers.map(|nth| level.plan(seed.wrapping_add(nth as u64))).collect();
            let scale = Scale::new(level.rules().mode, &plans, &company);
            MarkedLevel { name: level.name().into(), plans, scale }
        });
        Ok(Self {
            levels: levels.collect(),
            company,
            house_marks: OnceLock::new(),
            timeouts: Timeouts::default(),
            cancel: CancellationToken::new(),
        })
    }

    /// What each house bot would get. The first call plays them, which takes as long as marking
    /// an entry.
    pub fn house_marks(&self) -> &[(BotStrength, u32)] {
        let mark = |bot, level: &MarkedLevel| {
            let race = |plan| Achievement::of_house_bot(bot, plan, &self.company);
            level.scale.mark(&level.plans.iter().map(race).collect::<Vec<_>>())
        };
        let marks = |bot| (bot, overall(self.levels.iter().map(|level| mark(bot, level))));
        self.house_marks.get_or_init(|| HOUSE_BOTS.map(marks))
    }

    /// What 0 and 100 mean, for a student.
    pub fn explanation(&self) -> String {
        scale::explanation(self.levels.iter().map(|level| &level.scale)).into()
    }

    fn arena(&self, contender: &Contender, listener: Listener) -> io::Result<Arena> {
        let mut arena = Arena::new(vec![contender.clone()], self.company.clone(), &listener)
            .ok_or_else(too_many_house_bots)?;
        arena.timeouts = self.timeouts;
        arena.time_per_match = Some(TIME_PER_RACE);
        arena.cancel = self.cancel.clone();
        Ok(arena)
    }

    /// Plays one bot. An error is this machine's, and not the bot's. Call it outside any async runtime.
    pub fn mark(&self, contender: &Contender) -> io::Result<Marked> {
        let (heard, unread) = mpsc::channel();
        let name = format!("[{}] ", contender.name());
        let listener =
            move |line: &str| _ = heard.send(line.strip_prefix(&name).unwrap_or(line).into());
        let arena = self.arena(contender, Arc::new(listener))?;

        let mut run =
            MarkingRun { arena, unread, said: Vec::new(), slow_races: 0, races: Vec::new() };
        let levels: Vec<_> =
            self.levels.iter().map(|it| run.play(it)).collect::<io::Result<_>>()?;
        let MarkingRun { said, races, .. } = run;
        let status = worst(&races).map_or(Status::Ok, Race::status);
        let mark = Some(overall(levels.iter().map(|level| level.mark)));
        Ok(Marked { status, mark, unfit: None, levels, races, said })
    }
}

/// One entry's way through the levels.
struct MarkingRun {
    arena: Arena,
    /// The arena's log is capped, which bounds this.
    unread: mpsc::Receiver<String>,
    said: Vec<String>,
    /// How many races running it has been too slow in.
    slow_races: usize,
    /// The worst of each level so far.
    races: Vec<Race>,
}

impl MarkingRun {
    fn play(&mut self, level: &MarkedLevel) -> io::Result<LevelMark> {
        let mut result = LevelMark { name: level.name.clone(), ..LevelMark::default() };
        let (mut achieved, mut levels_worst) = (Vec::new(), None);
        for plan in &level.plans {
            if self.slow_races >= SLOW_RACES && !achieved.is_empty() {
                break;
            }
            let played = self.arena.play_one(plan.clone())?;
            played.ensure_ran()?;
            let mut race =
                Race { level: level.name.clone(), played, mark: None, last_words: String::new() };
            // After a first failure the messages would only repeat.
            if self.races.iter().chain(&levels_worst).all(|race| race.mark.is_some()) {
                let said: Vec<_> = self.unread.try_iter().collect();
                if race.failure().is_some_and(|it| it.kind == FailureKind::Crashed) {
                    race.last_words = last_words(&said);
                }
                self.said.extend(said);
            }
            let is_slow = race.failure().is_some_and(|it| it.kind == FailureKind::TooSlow);
            self.slow_races = if is_slow { self.slow_races + 1 } else { 0 };

            let tally = race.played.game.player(ME).tally;
            result.finished += tally.finishes.min(1);
            result.caught += tally.caught;
            // A bot that fails keeps what it had achieved by then.
            let own = Achievement::of(&race.played.recording);
            achieved.push(own);
            result.failed += u32::from(race.failure().is_some());
            race.mark = race.failure().is_none().then(|| level.scale.mark(&[own]));
            levels_worst = worst(levels_worst.into_iter().chain([race]));
        }
        self.races.extend(levels_worst);
        result.races = achieved.len() as u32;
        result.mark = level.scale.mark(&achieved);
        Ok(result)
    }
}
