//! A session against a server that the test plays by hand, in virtual time.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use escape_client::{Depth, Key, Preferences, Session};
use escape_emulator::Emulator;
use escape_protocol::*;
use futures_util::StreamExt;
use tokio::io::{AsyncWriteExt, DuplexStream, duplex};
use tokio::sync::mpsc;
use tokio_util::codec::FramedRead;

const FIRST: Token = Token([1; 16]);
const SECOND: Token = Token([2; 16]);

/// The far ends of a running session: its server, its keyboard, its screen and its disk.
struct Surroundings {
    calls: mpsc::UnboundedReceiver<DuplexStream>,
    terminal: Emulator,
    stored: Arc<Mutex<Option<Token>>>,
}

struct Call(FramedRead<DuplexStream, ServerCodec>);

impl Surroundings {
    fn of_a_client_with(join: Join) -> Self {
        let (ring, calls) = mpsc::unbounded_channel();
        let connect: Connector = Box::new(move || {
            let (ours, theirs) = duplex(1 << 16);
            ring.send(theirs).unwrap();
            Box::pin(async { Ok(Connection::open(ours).await.unwrap()) })
        });
        let (terminal, mut tty) = Emulator::open(Depth::None);
        let stored = Arc::new(Mutex::new(join.token));
        let disk = stored.clone();
        tokio::spawn(async move {
            let mut session = Session::open(connect, join).await?;
            session.keep_token(move |token| {
                *disk.lock().unwrap() = token;
                String::new()
            });
            session.run(&mut tty, &mut Preferences::default()).await
        });
        Self { calls, terminal, stored }
    }

    /// The next connection, and the first thing said on it.
    async fn answer(&mut self) -> (Call, ToServer) {
        let mut pipe = self.calls.recv().await.unwrap();
        greet(&mut pipe).await.unwrap();
        let mut frames = FramedRead::new(pipe, ServerCodec::default());
        let first = frames.next().await.unwrap().unwrap();
        (Call(frames), first)
    }

    async fn screen(&mut self) -> String {
        self.terminal.screen(Duration::from_millis(10)).await
    }

    async fn stored(&mut self) -> Option<Token> {
        self.screen().await;
        *self.stored.lock().unwrap()
    }
}

impl Call {
    async fn say(&mut self, message: ToClient) {
        self.0.get_mut().write_all(&encode(&message)).await.unwrap();
    }

    async fn seat(&mut self, token: Token) {
        self.say(ToClient::Seat(Seat { id: SeatId(0), token })).await;
        self.say(ToClient::Scene(Box::default())).await;
    }
}

fn ada(token: Option<Token>) -> Join {
    Join { token, ..Join::new(Name::fitted("ada")) }
}

#[tokio::test(start_paused = true)]
async fn after_an_interruption_only_the_running_client_can_take_the_seat_back() {
    let mut around = Surroundings::of_a_client_with(ada(Some(SECOND)));
    let (mut call, request) = around.answer().await;
    assert_eq!(request, ToServer::Join(ada(Some(SECOND))));
    call.seat(FIRST).await;
    assert_eq!(around.stored().await, Some(FIRST));
    assert!(!around.screen().await.contains("no longer held"));

    call.say(ToClient::Goodbye(DisconnectReason::Interrupted)).await;
    assert!(around.screen().await.contains("The server was shut down"));
    assert_eq!(around.stored().await, None);
    let (mut call, request) = around.answer().await;
    assert_eq!(request, ToServer::Rejoin(ada(Some(FIRST))));
    call.seat(FIRST).await;
    assert_eq!(around.stored().await, Some(FIRST));
    assert!(!around.screen().await.contains("no longer held"));
}

#[tokio::test(start_paused = true)]
async fn a_student_is_told_when_the_seat_was_not_held_after_all() {
    let mut around = Surroundings::of_a_client_with(ada(None));
    around.answer().await.0.seat(FIRST).await;
    assert!(around.screen().await.contains("Reconnecting"));
    let (mut call, _) = around.answer().await;
    call.seat(SECOND).await;
    call.say(ToClient::Personal(vec!["You are 4th in the league.".into()])).await;
    let screen = around.screen().await;
    assert!(screen.contains("no longer held") && screen.contains("4th in the league"), "{screen}");
}

#[tokio::test(start_paused = true)]
async fn a_personal_code_neither_uses_nor_leaves_a_stored_seat() {
    let with_code = |token| Join { code: Some("K7M".into()), ..ada(token) };
    for is_typed in [true, false] {
        let join = if is_typed { ada(Some(FIRST)) } else { with_code(Some(FIRST)) };
        let mut around = Surroundings::of_a_client_with(join);
        around.answer().await.0.say(ToClient::Goodbye(DisconnectReason::PersonalCodeNeeded)).await;
        if is_typed {
            assert!(around.screen().await.contains("your personal code"));
            for key in
                [Key::Char('K'), Key::Pasted('7'), Key::Pasted('M'), Key::Pasted('\n'), Key::Enter]
            {
                around.terminal.press(key);
            }
        }
        let (mut call, request) = around.answer().await;
        assert!(matches!(request, ToServer::Claim(_)));
        assert_eq!(call.0.next().await.unwrap().unwrap(), ToServer::Join(ada(None)));
        call.seat(SECOND).await;
        assert_eq!(around.stored().await, None);
    }
}
