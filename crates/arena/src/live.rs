//! A bot or pilot in a live room, as an ordinary client.

use std::sync::Arc;
use std::time::Duration;

use escape_protocol::{
    Connection, Connector, DialError, Incoming, Join, LinkError, Phase, Player, SeatId, Status,
    Text, ToServer, redial,
};
use escape_steering::{Ms, Pinger, on_wire};
use tokio::time::Instant;

use crate::bot::Bot;
use crate::process::{BotLog, Mistake};
use crate::timeouts::Allowance;
use crate::trace::PlayerResult;
use crate::{Contender, Listener, Timeouts};

/// Before saying ready again, so that people can read the results.
const BREATHER: Duration = Duration::from_secs(3);

/// Why a contender stopped racing.
#[derive(Debug, thiserror::Error)]
pub enum LiveError {
    /// The connection ended.
    #[error(transparent)]
    Link(#[from] LinkError),
    /// The server did not come back.
    #[error(transparent)]
    Dial(#[from] DialError),
    /// The contender failed, and the listener has been told how.
    #[error("The bot left the room because it stopped working. Mend it and join again.")]
    Dropped,
}

/// A contender's seat in a live room.
pub struct LiveSeat {
    connection: Connection,
    /// With the seat's token, once it has one.
    join: Join,
    contender: Contender,
    timeouts: Timeouts,
    log: Arc<BotLog>,
    me: Option<SeatId>,
    /// Counts the times that the round has gone back, as it does when a race is restarted.
    races: u32,
    /// The count when the contender last raced.
    raced: Option<u32>,
    /// Times the link, for the teacher to see.
    pinger: Pinger,
    epoch: Instant,
}

impl LiveSeat {
    /// Sends `join` on a fresh `connection`.
    pub fn new(
        mut connection: Connection,
        mut join: Join,
        contender: Contender,
        timeouts: Timeouts,
        listener: Listener,
    ) -> Self {
        connection.send(&ToServer::Join(join.clone()));
        // A code is offered once. It would let the bot into the next lesson, as a token does not.
        join.code = None;
        let log = BotLog::new(&contender.name(), listener);
        Self {
            connection,
            join,
            contender,
            timeouts,
            log,
            me: None,
            races: 0,
            raced: None,
            pinger: Pinger::default(),
            epoch: Instant::now(),
        }
    }

    /// Waits for the server to come back after an error that [is
    /// temporary](LinkError::is_temporary), and asks for the seat again. The next [`Self::race`]
    /// takes up a race that is still under way.
    pub async fn rejoin(&mut self, connect: &Connector) -> Result<(), LiveError> {
        let connection = redial(connect).await?;
        self.join.token.take_if(|_| !connection.has_same_server_as(&self.connection));
        self.connection = connection;
        self.connection.send(&ToServer::Rejoin(self.join.clone()));
        self.join.code = None;
        self.raced = None;
        Ok(())
    }

    /// For the next [`Self::rejoin`].
    pub fn offer_code(&mut self, code: Text) {
        self.join.code = Some(code);
    }

    /// Says ready and runs the next race. Gives the result, unless the race was broken off.
    pub async fn race(&mut self) -> Result<Option<PlayerResult>, LiveError> {
        if let Some(last) = self.raced {
            self.until(|seat| !seat.is_racing() || seat.races != last).await?;
            self.during(tokio::time::sleep(BREATHER), Self::is_racing).await?;
        }
        while !self.is_racing() {
            // Again whenever it has been forgotten, as it is when the teacher moves the seat.
            if self.player().is_some_and(|me| !me.ready) {
                self.connection.send(&ToServer::Ready);
            }
            self.hear().await?;
        }
        self.raced = Some(self.races);
        let allowance = Allowance { timeouts: self.timeouts, per_match: None };
        let mut bot = Bot::start(&self.contender, self.log.clone(), allowance);
        self.play(&mut bot).await?;

        let Some((scene, me)) = self.connection.scene().zip(self.me) else { return Ok(None) };
        let (results, index) = bot.results(scene, me);
        bot.end(scene, &results).await;
        let index = index.filter(|_| matches!(scene.phase, Phase::Results(_)));
        Ok(index.map(|index| results.players[index].clone()))
    }

    /// Gives up the seat.
    pub async fn leave(mut self) {
        self.connection.send(&ToServer::Leave);
        self.connection.flush().await;
    }

    /// A bot that is still thinking is sent no further rounds, so it never falls behind.
    async fn play(&mut self, bot: &mut Bot) -> Result<(), LiveError> {
        // The first answer waits for the program to start, which is no slowness of its thinking.
        let mut has_answered = false;
        let race = self.races;
        let is_over = |seat: &Self| !seat.is_racing() || seat.races != race;
        while let Some((scene, me)) = self.connection.scene().zip(self.me)
            && !is_over(self)
        {
            let round = scene.round;
            let question = bot.look(scene, me);
            let Some(answer) = self.during(bot.ask(question), is_over).await? else { break };
            if let Some(command) = answer.map_err(|_| LiveError::Dropped)?.command {
                self.connection.send(&ToServer::Answer { round, command });
            }
            if std::mem::replace(&mut has_answered, true) && self.round() > round {
                let words = format!(
                    "answered round {round} after the next began, so that move was not made. \
                     Think less."
                );
                self.log.explain(Mistake::Late, &words);
            }
            self.until(|seat| seat.round() != round || is_over(seat)).await?;
        }
        Ok(())
    }

    fn player(&self) -> Option<&Player> {
        self.connection.scene()?.player(self.me?)
    }

    fn is_racing(&self) -> bool {
        let phase = self.connection.scene().map(|scene| scene.phase);
        matches!(phase, Some(Phase::Countdown(_) | Phase::Race))
            && self.player().is_some_and(|me| me.status != Status::Waiting)
    }

    fn round(&self) -> u32 {
        self.connection.scene().map_or(0, |scene| scene.round)
    }

    async fn hear(&mut self) -> Result<(), LinkError> {
        let before = self.round();
        let heard = self.connection.next().await?;
        let now = self.epoch.elapsed().as_millis() as Ms;
        match heard {
            Incoming::Seat(seat) => {
                self.me = Some(seat.id);
                self.join.token = Some(seat.token);
            }
            Incoming::Pong => self.pinger.pong(now),
            Incoming::Personal(lines) => lines.iter().for_each(|line| self.log.say(line)),
            Incoming::Scene | Incoming::Rooms(_) | Incoming::PoorLink(_) | Incoming::Receipt(_) => {
            }
        }
        if self.pinger.ping(self.is_racing(), now) {
            self.connection
                .send(&ToServer::Ping { delay_ms: self.pinger.trips.usual().map(on_wire) });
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
}
