//! Follows one case round by round, and says why it failed.
//!
//! A round has the number that the bot saw as `view.round` when it chose its move.

use escape_game::{
    BotStrength, Command, Dir, Event, Figure, HunterKind, KeySet, Match, PlayerId, Pos,
};
use escape_protocol::counted;

use crate::goal::Goal;

const ME: PlayerId = PlayerId(0);
const RIVAL: PlayerId = PlayerId(1);
/// With no hunter to wait for, a bot that has repeated itself for this long will not stop.
const PATIENCE: usize = 30;

/// Why a case failed.
pub(crate) struct Miss {
    /// The one to stop the replay at.
    pub(crate) round: u32,
    pub(crate) sentence: String,
    /// Those that the sentence is about.
    pub(crate) cells: Vec<Pos>,
}

/// The bot as a round left it.
#[derive(Clone, Copy)]
struct Footprint {
    at: Pos,
    heading: Option<Dir>,
    steps_to_go: u32,
    keys: KeySet,
}

pub(crate) struct Referee<'a> {
    goal: &'a Goal,
    rival: Option<BotStrength>,
    /// From round 0.
    trail: Vec<Footprint>,
    /// As the last round left them.
    hunters: Vec<Figure>,
    last_command: Option<Command>,
    first_catch: Option<Miss>,
    miss: Option<Miss>,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(goal: &'a Goal, rival: Option<BotStrength>, opening: &Match) -> Self {
        let mut referee = Self {
            goal,
            rival,
            trail: Vec::new(),
            hunters: Vec::new(),
            last_command: None,
            first_catch: None,
            miss: None,
        };
        referee.note(opening);
        referee
    }

    fn note(&mut self, game: &Match) {
        let me = game.player(ME);
        let steps_to_go = game.steps_to_go(ME).unwrap_or(0);
        self.trail.push(Footprint {
            at: me.figure.at,
            heading: me.heading(),
            steps_to_go,
            keys: me.keys(),
        });
        self.hunters = game.hunters().iter().map(|hunter| hunter.figure).collect();
    }

    /// Takes in a round, and says whether the case is still open.
    pub(crate) fn follow(&mut self, game: &Match, command: Option<Command>) -> bool {
        let before = self.trail[self.trail.len() - 1];
        let way = match command {
            Some(Command::Go(dir)) => Some(dir),
            Some(Command::Stop) => None,
            _ => before.heading,
        };
        let round = game.round().0 - 1;
        let deed = || deed(command, way);
        let wall = way.map(|dir| before.at.step(dir)).filter(|&at| game.board().is_wall(at));
        if let Some(wall) = wall.filter(|_| !self.goal.may_hit_walls) {
            self.miss = Some(Miss {
                round,
                sentence: format!("Round {round}: you {} into a wall.", deed()),
                cells: vec![wall],
            });
        } else if game
            .events()
            .iter()
            .any(|event| matches!(event, Event::Caught { player: ME, .. }))
        {
            let (hunter, at) = self.catcher(game, before.at);
            let catch = Miss {
                round,
                sentence: format!("Round {round}: you {}, and {hunter}.", deed()),
                cells: vec![at],
            };
            if self.goal.may_be_caught { &mut self.first_catch } else { &mut self.miss }
                .get_or_insert(catch);
        }
        self.last_command = command;
        self.note(game);
        let is_stuck = game.hunters().is_empty()
            && self.cycle().is_some_and(|(since, _)| self.trail.len() - since > PATIENCE);
        self.miss.is_none()
            && !is_stuck
            && game.players().iter().all(|player| player.tally.finishes == 0)
    }

    /// What the hunter did that has just caught the bot, and where it came from.
    fn catcher(&self, game: &Match, came_from: Pos) -> (String, Pos) {
        let here = game.player(ME).figure.at;
        let mut hunters = game.hunters().iter().zip(&self.hunters);
        let met = hunters.find(|(now, before)| {
            now.figure.at == here || (now.figure.at, before.at) == (came_from, here)
        });
        let Some((now, before)) = met else { return ("were caught".into(), here) };
        let kind = if now.kind == HunterKind::Star { "star" } else { "killer" };
        let how = if now.figure.at != here {
            "ran into you head on"
        } else if !now.figure.stepped {
            "stood there"
        } else if now.figure.dir == before.dir {
            "went straight on into the same cell"
        } else if now.figure.dir == before.dir.reverse()
            && game.board().is_wall(before.at.step(before.dir))
        {
            "bounced off a wall into the same cell"
        } else {
            "turned into the same cell"
        };
        (format!("a {kind} {how}"), before.at)
    }

    /// If the trail ends by repeating itself three times over: since when, and every how many rounds.
    fn cycle(&self) -> Option<(usize, usize)> {
        let length = self.trail.len();
        let repeats = |period: usize| {
            let same = (period..length)
                .rev()
                .take_while(|&nth| self.trail[nth].at == self.trail[nth - period].at)
                .count();
            (same >= (2 * period).max(6)).then(|| (length - same - period, period))
        };
        (1..=length / 3).find_map(repeats)
    }

    /// `None` if the case is passed.
    pub(crate) fn verdict(mut self, game: &Match) -> Option<Miss> {
        if self.miss.is_some() {
            return self.miss;
        }
        let has_finished =
            |id: PlayerId| game.players().get(id.index()).is_some_and(|it| it.tally.finishes > 0);
        let round = game.round().0;
        if has_finished(ME) && !has_finished(RIVAL) {
            let allowed = self.goal.allowed(game.board()).filter(|&allowed| round > allowed)?;
            return self
                .after_catch("You were too slow")
                .or_else(|| Some(self.too_long(game, allowed)));
        }
        let steps = counted(self.trail[self.trail.len() - 1].steps_to_go, "step");
        let sentence = match self.rival.filter(|_| has_finished(RIVAL)) {
            Some(rival) if has_finished(ME) => format!(
                "Round {round}: the {} reached the X with you, and a draw is no win.",
                rival.name()
            ),
            Some(rival) => format!(
                "Round {round}: the {} reached the X while you had {steps} to go.",
                rival.name()
            ),
            None => format!("After {} you still had {steps} to go.", counted(round, "round")),
        };
        let loss = match self.rival.filter(|_| has_finished(RIVAL)) {
            Some(rival) => format!("You did not beat the {}", rival.name()),
            None => "You ran out of rounds".into(),
        };
        self.after_catch(&loss).or_else(|| self.stuck(game)).or(Some(Miss {
            round,
            sentence,
            cells: Vec::new(),
        }))
    }

    /// Blames `loss` on the first catch, if there was one.
    fn after_catch(&mut self, loss: &str) -> Option<Miss> {
        let catch = self.first_catch.take()?;
        Some(Miss {
            sentence: catch.sentence.replacen(
                "Round",
                &format!("{loss}, after a catch in round"),
                1,
            ),
            ..catch
        })
    }

    fn too_long(&self, game: &Match, allowed: u32) -> Miss {
        let mut pairs = self.trail.windows(2);
        let unit =
            if pairs.clone().any(|pair| pair[0].at == pair[1].at) { "round" } else { "step" };
        let round = pairs.position(|pair| pair[1].steps_to_go >= pair[0].steps_to_go).unwrap_or(0);
        let (taken, shortest) = (counted(game.round(), unit), game.board().shortest());
        let limit = if allowed > shortest {
            format!(" (up to {allowed} would pass)")
        } else {
            String::new()
        };
        let sentence = format!(
            "You took {taken}, and {shortest} is enough{limit}: in round {round} you left \
             the shortest way, which is ringed."
        );
        let Footprint { at, keys, .. } = self.trail[round];
        Miss {
            round: round as u32,
            sentence,
            cells: game.board().route_from(at, keys).split_off(1),
        }
    }

    fn stuck(&self, game: &Match) -> Option<Miss> {
        let (since, period) = self.cycle()?;
        let lap = &self.trail[since..since + period];
        let mut cells: Vec<_> = lap.iter().map(|it| it.at).collect();
        cells.sort_unstable();
        cells.dedup();
        let board = game.board();
        let sentence = match cells.len() {
            _ if let Some(nth) = lap.iter().position(|it| it.at.reaches(board.goal())) => {
                let keys = counted(lap[nth].keys.count(), "key");
                format!(
                    "Round {}: you were at the X with {keys}, and it needs {}.",
                    since + nth,
                    board.keys_needed()
                )
            }
            1 if self.last_command.is_none() => {
                format!("You have stood still since round {since}, because you gave no move.")
            }
            1 => format!("You have stood still since round {since}."),
            2 => {
                format!("You have gone back and forth between these two cells since round {since}.")
            }
            count => {
                format!("You have gone round these {} cells since round {since}.", in_words(count))
            }
        };
        // In a loop, the first choice that leads back to where it began.
        Some(Miss { round: (since + period - 1) as u32, sentence, cells })
    }
}

fn deed(command: Option<Command>, way: Option<Dir>) -> String {
    let way = way.map(|dir| ["north", "east", "south", "west"][dir as usize]);
    match (command, way) {
        (Some(Command::Go(_)), Some(way)) => format!("went {way}"),
        (Some(Command::Warp), Some(way)) => format!("could not warp, and so carried on {way}"),
        (Some(_), Some(way)) => format!("fired, and so carried on {way}"),
        (None, Some(way)) => format!("gave no move, and so carried on {way}"),
        (_, None) => "stood still".into(),
    }
}

fn in_words(count: usize) -> String {
    let small = ["three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    small.get(count.wrapping_sub(3)).map_or_else(|| count.to_string(), |&word| word.into())
}
