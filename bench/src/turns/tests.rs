//! The same laps on virtual time, with the real client and server in this process.

use std::time::Duration;

use escape_client::{Depth, Input, Key, Preferences, Session, Tty};
use escape_emulator::Link;
use escape_protocol::control::{Op, Reply};
use escape_protocol::{Connection, Connector, Dir, Join, LinkQuality, Name};
use escape_server::{Config, Server};
use escape_setup::MatchOptions;
use futures_util::{StreamExt, stream};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};
use tokio::sync::mpsc;

use super::laps::{self, BOARD_FLAGS, Score, Screen};

const TURNS: u32 = 80;
const PIPE_BYTES: usize = 1 << 16;

/// The two ends of a pipe that goes over `link`.
fn pipe_over(link: Link) -> (DuplexStream, DuplexStream) {
    let ((near, near_relay), (far, far_relay)) = (duplex(PIPE_BYTES), duplex(PIPE_BYTES));
    tokio::spawn(link.relay(near_relay, far_relay, 1));
    (near, far)
}

fn start_server(folder: &std::path::Path) -> Server {
    #[derive(clap::Parser)]
    struct Flags {
        #[command(flatten)]
        options: MatchOptions,
    }
    let board = folder.join("board.txt");
    std::fs::write(&board, laps::board()).unwrap();
    let flags = ["server"].into_iter().chain(BOARD_FLAGS.split(' '));
    let Flags { options } = clap::Parser::parse_from(flags);
    let board = Some(board.display().to_string());
    Server::start(Config::new(MatchOptions { board, ..options })).unwrap()
}

/// The link lies between client and server, or as over SSH between the student and a hosted client.
/// Gives the per cent of right turns, what the teacher is told, and whether the student has the
/// sign.
async fn run_laps(link: Link, is_hosted: bool) -> (usize, LinkQuality, bool) {
    let folder = tempfile::tempdir().unwrap();
    let server = start_server(folder.path());
    let mut events = server.events().await.unwrap();
    let served = server.clone();
    let connect: Connector = Box::new(move || {
        let (near, far) = if is_hosted { duplex(PIPE_BYTES) } else { pipe_over(link) };
        served.attach(far, [192, 0, 2, 1].into());
        Box::pin(async { Ok(Connection::open(near).await.unwrap()) })
    });

    let (students_end, clients_end) = if is_hosted { pipe_over(link) } else { duplex(PIPE_BYTES) };
    let (typed, drawn) = tokio::io::split(clients_end);
    let keys = stream::unfold(typed, |mut typed| async move {
        Some((Input::Key(Key::Char(typed.read_u8().await.ok()?.into())), typed))
    });
    let [mut there, mut back] = link.ways(2);
    let trips = (0..if is_hosted { 12 } else { 0 }).map(Duration::from_secs);
    let trips = trips.map(move |sent| Input::RoundTrip(back.arrival(there.arrival(sent)) - sent));
    let mut tty = Tty::new(drawn, stream::iter(trips).chain(keys), (80, 24), Depth::None);
    tokio::spawn(async move {
        let mut session = Session::open(connect, Join::new(Name::fitted("ada"))).await?;
        session.run(&mut tty, &mut Preferences::default()).await
    });

    let (mut written, mut keyboard) = tokio::io::split(students_end);
    let (shown, output) = mpsc::channel(1024);
    tokio::spawn(async move {
        let mut buffer = vec![0; PIPE_BYTES];
        while let Ok(length @ 1..) = written.read(&mut buffer).await {
            let _ = shown.send(buffer[..length].to_vec()).await;
        }
    });
    let (fingers, mut pressed) = mpsc::channel(8);
    tokio::spawn(async move {
        while let Some(key) = pressed.recv().await {
            keyboard.write_u8(key).await.unwrap();
        }
    });
    let mut screen = Screen::new(output);
    let press = |dir: Dir| Ok(fingers.try_send(b"wdsa"[dir as usize])?);
    let attempts = laps::run(&mut screen, press, TURNS, 3).await.unwrap();

    let Reply::Status(status) = server.control(Op::Status).await else { panic!("no status") };
    let mut lines = Vec::new();
    while let Ok(Some(more)) = tokio::time::timeout(Duration::ZERO, events.next()).await {
        lines.extend(more);
    }
    let score = Score::of(&attempts, str::from_utf8(&lines).unwrap().lines());
    let quality = status.rooms[0].players[0].link.unwrap();
    (100 * score.right / score.turns, quality, screen.text().contains("poor link"))
}

#[tokio::test(start_paused = true)]
async fn a_key_turns_the_figure_where_it_is_drawn_and_both_ends_know_the_link() {
    for (link, is_hosted, least, delays) in [
        (Link::QUIET, false, 98, 4..16),
        (Link::CROWDED, false, 95, 35..70),
        (Link::FAR, false, 88, 200..225),
        (Link::CROWDED, true, 85, 35..70),
        (Link::FAR, true, 55, 200..225),
    ] {
        let (percent, quality, has_sign) = run_laps(link, is_hosted).await;
        let case = format!("{link:?}, hosted {is_hosted}: {percent}%, {quality}");
        println!("{case}");
        assert!(percent >= least, "{case}");
        assert!(delays.contains(&quality.delay_ms.unwrap()), "{case}");
        assert_eq!(quality.turns, if is_hosted { 0 } else { 64 }, "{case}");
        assert_eq!([quality.poor, has_sign], [link.delay_ms == 100; 2], "{case}");
    }
}
