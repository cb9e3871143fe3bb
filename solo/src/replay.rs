//! A recorded match on the ordinary screen, with a remote control.

use std::time::Duration;

use escape_client::{App, Closed, Hud, Ink, Key, Mark, Preferences, Request, Tty};
use escape_game::{Match, PlayerId, Pos, Recording};
use escape_protocol::{self as wire, SeatId};
use escape_server::spectate;
use tokio::time::{Instant, sleep_until};

const TICK: Duration = Duration::from_millis(150);
/// In quarters of the real speed.
const SPEEDS: [(u32, &str); 6] = [(1, "1/4"), (2, "1/2"), (4, "1"), (8, "2"), (16, "4"), (32, "8")];
const SEEK: usize = 25;
/// A match is kept at this many moments, so that seeking replays only a little.
const CHECKPOINTS: usize = 50;
const KEYS: &str = "space pause  , . step  + - speed  [ ] 0-9 seek  tab follow  r route  y quit";

struct Projector<'a> {
    recording: &'a Recording,
    game: Match,
    checkpoints: Vec<Match>,
    /// Where each player was in each round.
    paths: Vec<Vec<Pos>>,
    playing: bool,
    speed: usize,
    route: bool,
}

pub async fn replay(
    tty: &mut Tty,
    preferences: &mut Preferences,
    recording: &Recording,
    title: &str,
) -> Result<(), Closed> {
    let (mut projector, mut app) = (Projector::new(recording), App::default());
    app.following = Some(SeatId(0));
    let mut next_round = Instant::now() + 4 * TICK;
    loop {
        app.on_snapshot(&spectate(&projector.game, title, TICK));
        app.hud = Some(projector.hud(title, app.following));
        tty.draw(&preferences.current, |canvas| app.draw(canvas, preferences)).await?;
        tokio::select! {
            key = tty.key() => match key? {
                Some(key) if !app.is_distracted() && projector.on_key(key) => {}
                Some(key) if app.on_key(key, preferences) == Some(Request::Quit) => return Ok(()),
                _ => {}
            },
            () = app.animate() => {}
            () = sleep_until(next_round), if projector.playing => {
                next_round = Instant::now() + TICK * 4 / SPEEDS[projector.speed].0;
                projector.seek(projector.round() + 1);
                projector.playing = projector.round() < recording.rounds.len();
            }
        }
    }
}

impl<'a> Projector<'a> {
    fn new(recording: &'a Recording) -> Self {
        let (mut checkpoints, mut paths) = (Vec::new(), Vec::new());
        let every = (recording.rounds.len() / CHECKPOINTS + 1) as u32;
        recording.replay(|game| {
            checkpoints.extend(game.round().0.is_multiple_of(every).then(|| game.clone()));
            paths.push(game.players().iter().map(|player| player.figure.at).collect());
        });
        Self {
            recording,
            game: recording.opening(),
            checkpoints,
            paths,
            playing: true,
            speed: 2,
            route: false,
        }
    }

    fn round(&self) -> usize {
        self.game.round().0 as usize
    }

    fn seek(&mut self, round: usize) {
        let nearest = self.checkpoints.iter().rfind(|game| game.round().0 as usize <= round);
        if let Some(nearest) =
            nearest.filter(|game| round < self.round() || game.round() > self.game.round())
        {
            self.game = nearest.clone();
        }
        let rounds = self.recording.rounds.iter().take(round).skip(self.round());
        rounds.for_each(|orders| self.game.step(orders));
    }

    /// Whether the key was one of the remote control's.
    fn on_key(&mut self, key: Key) -> bool {
        let (round, last) = (self.round(), self.recording.rounds.len());
        match key.folded() {
            Key::Char(' ' | 'p') | Key::Enter => {
                self.playing = !self.playing;
                self.seek(if round == last { 0 } else { round });
            }
            key @ (Key::Char(',' | '<' | '.' | '>') | Key::Left | Key::Right) => {
                self.playing = false;
                let back = matches!(key, Key::Char(',' | '<') | Key::Left);
                self.seek(if back { round.saturating_sub(1) } else { round + 1 });
            }
            Key::Char('+' | '=') | Key::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Key::Char('-') | Key::Down => self.speed = self.speed.saturating_sub(1),
            Key::Char('[') => self.seek(round.saturating_sub(SEEK)),
            Key::Char(']') => self.seek(round + SEEK),
            Key::Char(digit @ '0'..='9') => self.seek(last * (digit as usize - '0' as usize) / 10),
            Key::Char('r') => self.route = !self.route,
            _ => return false,
        }
        true
    }

    fn hud(&self, title: &str, following: Option<SeatId>) -> Hud {
        let followed = following
            .map(|seat| PlayerId(seat.0 as u16))
            .filter(|id| id.index() < self.game.players().len());
        let who = followed.map_or("the leader".into(), |id| {
            let player = self.game.player(id);
            format!("{} ({:?}, score {})", player.entrant.name, player.state, self.game.score(id))
        });
        let pace =
            if self.playing { format!("x{}", SPEEDS[self.speed].1) } else { "paused".into() };
        let routed = followed.filter(|_| self.route);
        Hud {
            left: if routed.is_some() {
                format!("{who}  . shortest  + taken")
            } else {
                format!("{title}: {who}")
            },
            right: format!("{pace}  round {}/{}", self.round(), self.recording.rounds.len()),
            keys: KEYS.into(),
            marks: routed.map(|id| self.routes(id)).unwrap_or_default(),
        }
    }

    fn routes(&self, id: PlayerId) -> Vec<(wire::Pos, Mark)> {
        let board = self.game.board();
        let shortest = std::iter::successors(Some(board.start()), |&at| board.way_out(at));
        let taken = self
            .paths
            .iter()
            .take(self.round() + 1)
            .filter_map(|round| round.get(id.index()).copied());
        let marked = shortest
            .map(|at| (at, Mark('.', Ink::Goal)))
            .chain(taken.map(|at| (at, Mark('+', Ink::Accent))));
        marked
            .map(|(at, mark)| (wire::Pos { row: at.row as u16, col: at.col as u16 }, mark))
            .collect()
    }
}
