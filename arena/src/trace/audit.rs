//! What must hold in any trace, checked from its lines alone. It would catch a fault in the rules
//! themselves, which playing the commands again cannot.

use std::sync::Arc;

use escape_game::{Board, Event, Match, Mode, Order, PlayerId, Pos, Round, Settings, State};

use super::{Check, Ending, EventLine, Line, PlayerView, Positions, RoundLine};

/// A player who stays within a step of one cell for this many rounds has stalled.
const STALL_ROUNDS: u32 = 50;

pub(super) type Verdict = Result<(), (Check, String)>;

pub(super) struct Audit {
    board: Arc<Board>,
    settings: Settings,
    before: Option<Positions>,
    /// What is wrong with the latest round, unless a `renew` event follows and explains it.
    renewal_pending: Option<(Check, String)>,
    ledgers: Vec<Ledger>,
    causes: super::causes::Causes,
}

#[derive(Default)]
struct Ledger {
    name: String,
    first_finish: Option<Round>,
    finishes: u32,
    catches: u32,
    left: bool,
    anchor: Option<(Pos, Round)>,
    stall: Option<(Pos, Round)>,
}

impl Audit {
    pub(super) fn new(game: &Match) -> Self {
        let names = game.players().iter().map(|player| player.entrant.name.clone());
        Self {
            board: game.board().clone(),
            settings: game.settings().clone(),
            before: None,
            renewal_pending: None,
            causes: Default::default(),
            ledgers: names.map(|name| Ledger { name, ..Ledger::default() }).collect(),
        }
    }

    pub(super) fn read(&mut self, line: &Line) -> Verdict {
        if matches!(line, Line::Round(_) | Line::End(_)) {
            self.renewal_pending.clone().map_or_else(|| self.causes.settle(), Err)?;
        }
        match line {
            Line::Round(round) => self.round(round),
            Line::Event(event) => self.event(event),
            Line::End(ending) => self.ending(ending),
            Line::Start(_) => Err((Check::Form, "a game starts before the last one ended".into())),
        }
    }

    pub(super) fn stalls(&self) -> impl Iterator<Item = String> {
        self.ledgers.iter().filter_map(|Ledger { name, stall, .. }| {
            let (at, since) = (*stall)?;
            Some(format!(
                "{name} stalled at {at} for {STALL_ROUNDS} rounds or more from round {since}"
            ))
        })
    }

    fn round(&mut self, line: &RoundLine) -> Verdict {
        let now = &line.positions;
        let verdict = self.in_the_open(now).and_then(|()| self.moves(line));
        self.ledgers.resize_with(now.players.len().max(self.ledgers.len()), Ledger::default);
        for (player, ledger) in now.players.iter().zip(&mut self.ledgers) {
            ledger.left |= line.commands.contains(&Order::Leave(player.id));
            ledger.watch_for_stall(player, now.round);
        }
        self.causes.round(self.before.as_ref(), line);
        self.before = Some(now.clone());
        let may_renew = self.settings.mode == Mode::Endless && self.settings.generated.is_some();
        if may_renew {
            self.renewal_pending = verdict.err();
            return Ok(());
        }
        verdict
    }

    fn in_the_open(&self, now: &Positions) -> Verdict {
        let hunters = now.stars.iter().chain(&now.killers).map(|hunter| hunter.at);
        let things = now.things.iter().map(|thing| thing.at);
        let mut cells = now.players.iter().map(|player| player.at).chain(hunters).chain(things);
        match cells.find(|&at| self.board.is_wall(at)) {
            Some(at) => Err((Check::InsideWall, format!("a figure is inside the wall at {at}"))),
            None => Ok(()),
        }
    }

    fn moves(&self, line: &RoundLine) -> Verdict {
        let (Some(before), now) = (&self.before, &line.positions) else { return Ok(()) };
        let jump = |from: Pos, to: Pos| match from.distance(to) {
            0 | 1 => Ok(()),
            cells => {
                Err((Check::Jump, format!("a figure moves {cells} cells, from {from} to {to}")))
            }
        };
        let stars = before.stars.iter().zip(&now.stars);
        stars
            .chain(before.killers.iter().zip(&now.killers))
            .filter(|(was, _)| !was.away)
            .try_for_each(|(was, is)| jump(was.at, is.at))?;

        let anyone_joined = line.commands.iter().any(|order| matches!(order, Order::Join(_)));
        for (was, is) in before.players.iter().zip(&now.players) {
            let on_start = is.state == State::Shielded
                && is.at.distance(self.board.start()) <= u32::from(anyone_joined);
            if on_start && (anyone_joined || !was.state.is_on_board()) {
                continue;
            }
            let unchanged = is.at == was.at && is.dir == was.dir && !is.state.is_on_board();
            if !was.state.is_on_board() && !unchanged {
                let message = format!("player {} acts while caught or off the board", is.id.0);
                return Err((Check::ActedWhileCaught, message));
            }
            let warps = self.settings.blaster
                && line.commands.contains(&Order::Command(is.id, escape_game::Command::Warp));
            if !warps || self.board.steps_left(is.at) < self.board.steps_left(was.at) {
                jump(was.at, is.at).or_else(|_| jump(was.at, self.board.through(is.at)))?;
            }
        }
        Ok(())
    }

    fn event(&mut self, line: &EventLine) -> Verdict {
        self.causes.event(line.event)?;
        match line.event {
            Event::Caught { player, at } => {
                self.shown(player, at, &[State::Caught, State::Out])?.catches += 1;
            }
            Event::Finish { player, at } => {
                let ledger = self.shown(player, at, &[State::Finished])?;
                ledger.finishes += 1;
                ledger.first_finish.get_or_insert(line.round);
            }
            Event::Join { player } => {
                if let Some(ledger) = self.ledgers.get_mut(player.index()) {
                    *ledger = Ledger { name: format!("player {}", player.0), ..Ledger::default() };
                }
            }
            Event::Renew => {
                let board = Board::from_lines(line.board.as_deref().unwrap_or_default());
                self.board = Arc::new(board.map_err(|fault| (Check::Form, fault.to_string()))?);
                self.renewal_pending = None;
                return self.before.iter().try_for_each(|now| self.in_the_open(now));
            }
            _ => {}
        }
        Ok(())
    }

    /// The ledger of a player whom the round shows as an event claims.
    fn shown(
        &mut self,
        id: PlayerId,
        at: Pos,
        states: &[State],
    ) -> Result<&mut Ledger, (Check, String)> {
        let player = self.before.as_ref().and_then(|round| round.players.get(id.index()));
        let agrees = player.is_some_and(|player| player.at == at && states.contains(&player.state));
        let ledger =
            self.ledgers.get_mut(id.index()).filter(|_| agrees || self.renewal_pending.is_some());
        ledger
            .ok_or((Check::Results, format!("the round does not show player {} so at {at}", id.0)))
    }

    fn ending(&self, ending: &Ending) -> Verdict {
        if ending.players.len() != self.ledgers.len() {
            return Err((Check::Results, "the results do not list every player".into()));
        }
        for ((id, result), ledger) in (0..).zip(&ending.players).zip(&self.ledgers) {
            let shooting = self.causes.tally(PlayerId(id));
            let score = match self.settings.mode {
                Mode::Race => ledger.first_finish.map_or(0, |round| {
                    (i64::from(self.settings.points) + i64::from(shooting.points) + 500
                        - i64::from(round.0))
                    .max(1)
                }),
                Mode::Timed | Mode::Endless if !ledger.left => ledger.finishes.into(),
                _ => result.score,
            };
            let claimed = (result.finished, result.finishes, result.deaths, result.score);
            if claimed != (ledger.first_finish, ledger.finishes, ledger.catches, score)
                || result.blaster.unwrap_or_default() != shooting
            {
                let message = format!(
                    "the result of {} does not match the events: {} finishes, {} catches, score {score}",
                    result.name, ledger.finishes, ledger.catches
                );
                return Err((Check::Results, message));
            }
        }
        Ok(())
    }
}

impl Ledger {
    fn watch_for_stall(&mut self, player: &PlayerView, round: Round) {
        let stays = |&(at, _): &(Pos, _)| player.state.is_on_board() && at.distance(player.at) <= 1;
        let (at, since) = self.anchor.filter(stays).unwrap_or((player.at, round));
        self.anchor = Some((at, since));
        if round.0.saturating_sub(since.0) >= STALL_ROUNDS {
            self.stall.get_or_insert((at, since));
        }
    }
}
