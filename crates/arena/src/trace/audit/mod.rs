//! What must hold in any trace, checked from its lines alone. It would catch a fault in the rules
//! themselves, which playing the commands again cannot.

mod blaster;
mod laps;
mod totals;

use std::sync::Arc;

use escape_game::{Board, Command, Event, GameMode, Match, Order, PlayerId, Pos, Rules, Status};

use self::blaster::Shooting;
use self::laps::Laps;
use self::totals::PlayerTotals;
use super::{Check, EventLine, Frame, PlayerState, Results, TraceLine};

/// A check that a line fails.
#[derive(Clone)]
pub(super) struct Breach {
    pub(super) check: Check,
    pub(super) message: String,
}

impl Breach {
    pub(super) fn new(check: Check, message: String) -> Self {
        Self { check, message }
    }
}

pub(super) type Verdict = Result<(), Breach>;

fn require(holds: bool, check: Check, message: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(Breach::new(check, message())) }
}

pub(super) struct Audit {
    board: Arc<Board>,
    rules: Rules,
    latest: Option<Frame>,
    /// What is wrong with the latest round, unless a `renew` event follows and explains it.
    unless_renewed: Option<Breach>,
    all_totals: Vec<PlayerTotals>,
    shooting: Shooting,
    laps: Laps,
}

impl Audit {
    pub(super) fn new(game: &Match) -> Self {
        let names = game.players().iter().map(|player| player.entrant.name.clone());
        Self {
            board: game.board().clone(),
            rules: game.rules().clone(),
            latest: None,
            unless_renewed: None,
            all_totals: names.map(PlayerTotals::new).collect(),
            shooting: Shooting::default(),
            laps: Laps::new(game),
        }
    }

    pub(super) fn read(&mut self, line: &TraceLine) -> Verdict {
        match line {
            TraceLine::Start(_) => Ok(()),
            TraceLine::Round(frame) => self.settle().and_then(|()| self.round(frame)),
            TraceLine::Event(event) => self.event(event),
            TraceLine::End(results) => self.settle().and_then(|()| self.results(results)),
        }
    }

    pub(super) fn stalls(&self) -> impl Iterator<Item = String> {
        self.all_totals.iter().filter_map(PlayerTotals::stall)
    }

    /// Whatever the latest round showed, its events must have explained by now.
    fn settle(&self) -> Verdict {
        self.unless_renewed.clone().map_or(Ok(()), Err)?;
        self.shooting.settle()?;
        self.latest.as_ref().map_or(Ok(()), |frame| self.laps.settle(frame))
    }

    fn round(&mut self, frame: &Frame) -> Verdict {
        let verdict = self.in_the_open(frame).and_then(|()| self.moves(frame));
        self.all_totals
            .resize_with(frame.players.len().max(self.all_totals.len()), PlayerTotals::default);
        for (player, totals) in frame.players.iter().zip(&mut self.all_totals) {
            totals.round(player, frame);
        }
        self.shooting.round(self.latest.as_ref(), frame, self.rules.catch_up);
        self.latest = Some(frame.clone());
        if self.rules.mode == GameMode::Endless && self.rules.generated.is_some() {
            self.unless_renewed = verdict.err();
            return Ok(());
        }
        verdict
    }

    fn in_the_open(&self, frame: &Frame) -> Verdict {
        let players = frame.players.iter().map(|player| player.at);
        let hunters = frame.stars.iter().chain(&frame.killers).map(|hunter| hunter.at);
        let things = frame.things.iter().map(|thing| thing.at);
        players.chain(hunters).chain(things).try_for_each(|at| {
            let message = || format!("a figure is inside the wall at {at}");
            require(!self.board.is_wall(at), Check::InsideWall, message)
        })
    }

    fn moves(&self, frame: &Frame) -> Verdict {
        let Some(before) = &self.latest else { return Ok(()) };
        let stars = before.stars.iter().zip(&frame.stars);
        let hunters = stars.chain(before.killers.iter().zip(&frame.killers));
        // A new wave brings back even the hunter whose end has just set it off.
        let is_new_wave = frame.wave != before.wave;
        hunters
            .filter(|(was, is)| !(was.away || is_new_wave && self.board.spawns().contains(&is.at)))
            .try_for_each(|(was, is)| one_step(was.at, is.at))?;
        let mut players = before.players.iter().zip(&frame.players);
        players.try_for_each(|(was, is)| self.player_moves(was, is, &frame.commands))
    }

    fn player_moves(&self, was: &PlayerState, is: &PlayerState, orders: &[Order]) -> Verdict {
        // A newcomer may take a leaver's id, and step off the start in the same round.
        let may_be_new = orders.iter().any(|order| matches!(order, Order::Join(_)))
            && is.at.distance(self.board.start()) <= 1;
        let returns = !was.state.is_on_board() && self.laps.may_return(is.id, is.at, &self.board);
        if is.state == Status::Shielded && (may_be_new || returns) {
            return Ok(());
        }
        let waits = is.at == was.at && is.dir == was.dir && !is.state.is_on_board();
        require(was.state.is_on_board() || waits, Check::ActedWhileCaught, || {
            format!("player {} acts while caught or off the board", is.id.0)
        })?;
        let to_go = |at| self.board.steps_to_go(at, was.key_set());
        let warps = self.rules.has_blaster()
            && orders.contains(&Order::Command(is.id, Command::Warp))
            && (to_go(is.at) >= to_go(was.at)
                || self.board.steps_left(is.at) >= self.board.steps_left(was.at));
        if warps {
            return Ok(());
        }
        one_step(was.at, is.at).or_else(|_| one_step(was.at, self.board.through(is.at)))
    }

    fn event(&mut self, line: &EventLine) -> Verdict {
        self.shooting.event(line.event)?;
        match line.event {
            Event::Caught { player, at } => {
                self.shown(player, at, &[Status::Caught, Status::Out])?.count_catch();
            }
            Event::Finish { player, at } => {
                self.shown(player, at, &[Status::Finished])?.count_finish(line.round);
            }
            Event::Join { player } => {
                if let Some(totals) = self.all_totals.get_mut(player.index()) {
                    *totals = PlayerTotals::new(format!("player {}", player.0));
                }
            }
            Event::Renew => {
                let board = Board::from_lines(line.board.as_deref().unwrap_or_default());
                self.board =
                    board.map_err(|fault| Breach::new(Check::Form, fault.to_string()))?.into();
                self.unless_renewed = None;
                if let Some(frame) = &self.latest {
                    self.in_the_open(frame)?;
                }
            }
            _ => {}
        }
        let Some(frame) = &self.latest else { return Ok(()) };
        self.laps.event(line.event, frame, &self.board)
    }

    /// The totals of a player whom the round shows as an event claims.
    fn shown(
        &mut self,
        id: PlayerId,
        at: Pos,
        states: &[Status],
    ) -> Result<&mut PlayerTotals, Breach> {
        let player = self.latest.as_ref().and_then(|frame| frame.players.get(id.index()));
        let agrees = player.is_some_and(|player| player.at == at && states.contains(&player.state));
        let totals =
            self.all_totals.get_mut(id.index()).filter(|_| agrees || self.unless_renewed.is_some());
        totals.ok_or_else(|| {
            let message = format!("the round does not show player {} so at {at}", id.0);
            Breach::new(Check::Results, message)
        })
    }

    fn results(&self, results: &Results) -> Verdict {
        require(results.players.len() == self.all_totals.len(), Check::Results, || {
            "the results do not list every player".into()
        })?;
        for ((id, outcome), totals) in
            (0..).map(PlayerId).zip(&results.players).zip(&self.all_totals)
        {
            totals.agrees_with(outcome, self.shooting.tally(id), &self.rules)?;
        }
        totals::ranks_by_score(results)
    }
}

fn one_step(from: Pos, to: Pos) -> Verdict {
    let cells = from.distance(to);
    require(cells <= 1, Check::Jump, || {
        format!("a figure moves {cells} cells, from {from} to {to}")
    })
}
