//! A student's client: it joins, says ready, runs for the X, and remembers what it was shown.

use std::sync::Arc;

use escape_protocol::{
    Command, Connection, Dir, DisconnectReason, Incoming, Join, KeyPress, LinkError, Name, Phase,
    Scene, Seat, Text, ToServer,
};
use escape_server::Server;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::task::JoinHandle;

/// What is on a student's screen, and in their client's memory.
#[derive(Clone, Default)]
pub(crate) struct Screen {
    pub(crate) seat: Option<Seat>,
    /// `None` while they are not connected.
    pub(crate) scene: Option<Scene>,
    pub(crate) personal: Vec<Text>,
    pub(crate) reason: Option<DisconnectReason>,
}

pub(crate) struct Student {
    pub(crate) join: Join,
    /// The rounds that they wait before setting off.
    delay: u32,
    screen: Arc<Mutex<Screen>>,
    leave: Arc<Notify>,
    client: Option<JoinHandle<()>>,
}

impl Student {
    pub(crate) fn new(name: &str, delay: u32) -> Self {
        Self {
            join: Join::new(Name::fitted(name)),
            delay,
            screen: Arc::default(),
            leave: Arc::default(),
            client: None,
        }
    }

    pub(crate) fn screen(&self) -> Screen {
        self.screen.lock().clone()
    }

    /// Connects with the token, if there is one, in `request`: a join or a rejoin.
    pub(crate) fn connect(
        &mut self,
        server: &Server,
        request: fn(Join) -> ToServer,
        code: Option<Text>,
    ) {
        self.disconnect();
        let (ours, theirs) = tokio::io::duplex(1 << 16);
        server.attach(theirs, [192, 0, 2, 1].into());
        let token = self.screen().seat.map(|seat| seat.token).or(self.join.token);
        let request = request(Join { token, code, ..self.join.clone() });
        let screen = self.screen.clone();
        let leave = self.leave.clone();
        let delay = self.delay;
        screen.lock().reason = None;
        self.client = Some(tokio::spawn(async move {
            let Ok(mut connection) = Connection::open(ours).await else { return };
            connection.send(&request);
            tokio::select! {
                ended = play(&mut connection, &screen, delay) => if let LinkError::Goodbye(why) = ended {
                    screen.lock().reason = Some(why);
                },
                () = leave.notified() => {
                    connection.send(&ToServer::Leave);
                    connection.flush().await;
                    screen.lock().seat = None;
                }
            }
            screen.lock().scene = None;
        }));
    }

    /// As a closed laptop does.
    pub(crate) fn disconnect(&mut self) {
        if let Some(client) = self.client.take() {
            client.abort();
        }
        self.screen.lock().scene = None;
    }

    /// Gives up the seat, if they are connected.
    pub(crate) fn leave(&self) {
        self.leave.notify_waiters();
    }
}

async fn play(connection: &mut Connection, screen: &Mutex<Screen>, delay: u32) -> LinkError {
    loop {
        match connection.next().await {
            Ok(Incoming::Seat(seat)) => screen.lock().seat = Some(seat),
            Ok(Incoming::Personal(lines)) => screen.lock().personal = lines,
            Ok(_) => screen.lock().scene = connection.scene().cloned(),
            Err(error) => return error,
        }
        let me = screen.lock().seat.as_ref().map(|seat| seat.id);
        let Some((room, me)) = connection.scene().zip(me) else { continue };
        let is_ready = room.player(me).is_none_or(|me| me.ready);
        match room.phase {
            Phase::Lobby(_) | Phase::Results(_) if !is_ready => connection.send(&ToServer::Ready),
            Phase::Race if room.round >= delay => connection
                .send(&ToServer::Command(KeyPress::new(Command::Go(Dir::E), room.round + 1))),
            _ => {}
        }
    }
}
