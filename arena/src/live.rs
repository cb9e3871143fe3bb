//! A bot or pilot in a live room, as an ordinary client.

use std::sync::Arc;
use std::time::Duration;

use escape_game as game;
use escape_protocol::{
    self as wire, Connection, LinkError, News, Phase, SeatId, Snapshot, Status, ToServer,
};

use crate::brain::Brain;
use crate::briefing::Briefing;
use crate::trace::{
    Ending, HunterView, Marksmanship, PlayerResult, PlayerView, Positions, ThingView,
};
use crate::voice::{Mistake, Voice};
use crate::{Contender, Listener, Patience};

/// Before saying ready again, so that people can read the results.
const BREATHER: Duration = Duration::from_secs(3);

#[derive(Debug, thiserror::Error)]
pub enum LiveError {
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("The bot left the room because it stopped working. Mend it and join again.")]
    Dropped,
}

/// A contender's seat in a live room.
pub struct LiveSeat {
    connection: Connection,
    contender: Contender,
    patience: Patience,
    voice: Arc<Voice>,
    me: Option<SeatId>,
    /// Counts the times that the round has gone back, as it does when a race is restarted.
    races: u32,
    /// The count when the contender last raced.
    raced: Option<u32>,
}

impl LiveSeat {
    /// `connection` has its join queued or sent.
    pub fn new(
        connection: Connection,
        contender: Contender,
        patience: Patience,
        listener: Listener,
    ) -> Self {
        let voice = Voice::new(&contender.name(), listener);
        Self { connection, contender, patience, voice, me: None, races: 0, raced: None }
    }

    /// Says ready and runs the next race. Gives the result, unless the race was broken off.
    pub async fn race(&mut self) -> Result<Option<PlayerResult>, LiveError> {
        if let Some(last) = self.raced {
            self.until(|seat| !seat.is_racing() || seat.races != last).await?;
            self.during(tokio::time::sleep(BREATHER), Self::is_racing).await?;
        }
        while !self.is_racing() {
            // Again whenever it has been forgotten, as it is when the teacher moves the seat.
            let me = self.connection.snapshot().zip(self.me).and_then(|(room, me)| room.player(me));
            if me.is_some_and(|me| !me.profile.ready) {
                self.connection.send(&ToServer::Ready);
            }
            self.hear().await?;
        }
        self.raced = Some(self.races);
        let voice = self.voice.clone();
        self.run(Brain::start(&self.contender, voice.clone(), self.patience), &voice).await
    }

    /// Gives up the seat.
    pub async fn leave(mut self) {
        self.connection.send(&ToServer::Leave);
        self.connection.flush().await;
    }

    fn is_racing(&self) -> bool {
        self.connection.snapshot().zip(self.me).is_some_and(|(snapshot, me)| {
            matches!(snapshot.phase, Phase::Countdown(_) | Phase::Race)
                && snapshot.player(me).is_some_and(|player| player.status != Status::Waiting)
        })
    }

    fn round(&self) -> u32 {
        self.connection.snapshot().map_or(0, |snapshot| snapshot.round)
    }

    async fn hear(&mut self) -> Result<(), LinkError> {
        let before = self.round();
        if let News::Seat(seat) = self.connection.next().await? {
            self.me = Some(seat.id);
        }
        self.races += u32::from(self.round() < before);
        Ok(())
    }

    async fn until(&mut self, done: impl Fn(&Self) -> bool) -> Result<(), LinkError> {
        self.during(std::future::pending::<()>(), done).await.map(drop)
    }

    /// Keeps up with the room while `work` runs, unless `give_up` comes true first.
    async fn during<T>(
        &mut self,
        work: impl Future<Output = T>,
        give_up: impl Fn(&Self) -> bool,
    ) -> Result<Option<T>, LinkError> {
        let mut work = std::pin::pin!(work);
        while !give_up(self) {
            tokio::select! {
                result = &mut work => return Ok(Some(result)),
                heard = self.hear() => heard?,
            }
        }
        Ok(None)
    }

    /// A bot that is still thinking is sent no further rounds, so it never falls behind.
    async fn run(
        &mut self,
        mut brain: Brain,
        voice: &Voice,
    ) -> Result<Option<PlayerResult>, LiveError> {
        let race = self.races;
        let is_over = |room: &Self| !room.is_racing() || room.races != race;
        let mut lineup = Lineup::default();
        let mut briefed: Option<(Arc<wire::Board>, Briefing)> = None;
        while let Some((snapshot, me)) = self.connection.snapshot().zip(self.me)
            && !is_over(self)
        {
            let positions = Arc::new(lineup.positions(snapshot));
            // Until the race begins, newcomers can change who is who.
            let holds = |(board, briefing): &(_, Briefing)| {
                *board == snapshot.board && lineup.index(me) == Some(briefing.you)
            };
            let (_, briefing) = match briefed.take().filter(holds) {
                Some(known) => briefed.insert(known),
                None => {
                    let briefing = lineup.briefing(snapshot, me).ok_or(LinkError::Garbled)?;
                    brain.brief(&briefing);
                    briefed.insert((snapshot.board.clone(), briefing))
                }
            };
            let round = snapshot.round;
            let Some(answer) = self.during(brain.ask(briefing, &positions), is_over).await? else {
                break;
            };
            if let Some(command) = answer.map_err(|_| LiveError::Dropped)? {
                self.connection.send(&ToServer::Answer { round, command: on_wire(command) });
            }
            if round > 0 && self.round() > round {
                voice.explain(Mistake::Late, || {
                    format!("answered round {round} after the next began, so that move was not made. Think less.")
                });
            }
            self.until(|room| room.round() != round || is_over(room)).await?;
        }

        let Some(snapshot) = self.connection.snapshot() else { return Ok(None) };
        let ending = lineup.ending(snapshot);
        let finished = matches!(snapshot.phase, Phase::Results(_));
        let mine = self.me.and_then(|me| lineup.index(me)).filter(|_| finished);
        let result = mine.and_then(|index| ending.players.get(index).cloned());
        brain.end(&lineup.positions(snapshot), &ending).await;
        Ok(result)
    }
}

/// Gives players the steady indexes that bots rely on, while the room's list changes.
#[derive(Default)]
struct Lineup {
    seats: Vec<(SeatId, PlayerView)>,
}

impl Lineup {
    fn index(&self, seat: SeatId) -> Option<usize> {
        self.seats.iter().position(|&(id, _)| id == seat)
    }

    fn positions(&mut self, snapshot: &Snapshot) -> Positions {
        self.seats.iter_mut().for_each(|(_, view)| view.state = game::State::Out);
        for player in &snapshot.players {
            let Some(state) = state(player.status) else { continue };
            let vacated = || self.seats.iter().position(|&(id, _)| snapshot.player(id).is_none());
            let index = self.index(player.id).or_else(vacated).unwrap_or(self.seats.len());

            let seen = player.figure.map(|figure| (cell(figure.at), dir(figure.dir)));
            let (at, dir) = seen.unwrap_or((cell(snapshot.board.start), game::Dir::N));
            let id = game::PlayerId(index as u16);
            let stunned = snapshot.gunnery(player.id).is_some_and(|gunnery| gunnery.stunned);
            let seat = (
                player.id,
                PlayerView {
                    id,
                    at,
                    dir,
                    state,
                    team: player.profile.team,
                    stunned,
                    health: None,
                    hidden: seen.is_none(),
                },
            );
            self.seats.splice(index..(index + 1).min(self.seats.len()), [seat]);
        }
        let hunters = |kind| {
            let of_kind = snapshot.hunters.iter().filter(|hunter| hunter.kind == kind);
            let figures = of_kind.filter_map(|hunter| hunter.figure);
            figures
                .map(|figure| HunterView { at: cell(figure.at), dir: dir(figure.dir), away: false })
                .collect()
        };
        Positions {
            round: game::Round(snapshot.round),
            players: self.seats.iter().map(|(_, view)| view.clone()).collect(),
            stars: hunters(wire::HunterKind::Star),
            killers: hunters(wire::HunterKind::Killer),
            things: snapshot
                .extras
                .iter()
                .flat_map(|extras| &extras.things)
                .filter_map(thing)
                .collect(),
        }
    }

    fn briefing(&self, snapshot: &Snapshot, me: SeatId) -> Option<Briefing> {
        let lines: Vec<&str> = snapshot.board.lines.iter().map(|line| &**line).collect();
        let mark =
            |[at, _]: &[wire::Pos; 2]| lines.get(usize::from(at.row))?.chars().nth(at.col.into());
        let marks: String = snapshot.portals().iter().filter_map(mark).collect();
        let board = Arc::new(game::Board::with_portals(&lines, &marks).ok()?);
        Some(Briefing { you: self.index(me)?, board, mode: snapshot.stage.mode.to_string() })
    }

    fn ending(&self, snapshot: &Snapshot) -> Ending {
        let result = |&(seat, _): &(SeatId, _)| {
            snapshot.player(seat).map_or_else(PlayerResult::default, |player| PlayerResult {
                name: player.profile.name.to_string(),
                finished: player.record.best_time.map(game::Round),
                score: player.record.score,
                deaths: player.record.caught,
                place: player.record.place.map(usize::from),
                finishes: player.record.finishes,
                team: player.profile.team,
                blaster: (snapshot.gunnery(seat)).map(
                    |wire::Gunnery { shots, hits, pickups, points, .. }| Marksmanship {
                        shots,
                        hits,
                        pickups,
                        points,
                    },
                ),
            })
        };
        let players = self.seats.iter().map(result).collect();
        Ending { rounds: game::Round(snapshot.round), players, teams: snapshot.teams.clone() }
    }
}

/// The two kinds have the same names in JSON.
fn thing(thing: &wire::Thing) -> Option<ThingView> {
    let kind = serde_json::to_value(thing.kind).and_then(serde_json::from_value).ok()?;
    Some(ThingView { kind, at: cell(thing.at), dir: dir(thing.dir) })
}

fn cell(at: wire::Pos) -> game::Pos {
    game::Pos::new(at.row as i16, at.col as i16)
}

fn dir(dir: wire::Dir) -> game::Dir {
    game::Dir::ALL[dir as usize]
}

fn state(status: Status) -> Option<game::State> {
    Some(match status {
        Status::Waiting => return None,
        Status::Shielded => game::State::Shielded,
        Status::Racing => game::State::Racing,
        Status::Caught => game::State::Caught,
        Status::Finished => game::State::Finished,
        Status::Out => game::State::Out,
    })
}

fn on_wire(command: game::Command) -> wire::Command {
    match command {
        game::Command::Go(dir) => wire::Command::Go(wire::Dir::ALL[dir as usize]),
        game::Command::Stop => wire::Command::Stop,
        game::Command::Fire => wire::Command::Fire,
        game::Command::Warp => wire::Command::Warp,
    }
}
