//! The page's steering against the terminal's, on the same generated races.

use std::collections::VecDeque;
use std::process::Command as Program;
use std::sync::Arc;

use escape_game::{Board, Dice, Entrant, GameMode, Match, Order, Plan, PlayerId, Rules};
use escape_pages::messages::ToPage;
use escape_pages::room::{PageKind, RoomFeed};
use escape_protocol::{
    Ack, Command, Dir, KeyPress, ROUND_LENGTH, Scene, Seat, SeatId, ToServer, Token,
};
use escape_scene::spectate;
use escape_steering::{CommandQueue, Ms, NextRound, Sighting, Steering};
use escape_view::Viewer;
use serde_json::{Value, json};

const TICK: Ms = ROUND_LENGTH.as_millis() as Ms;
const ME: PlayerId = PlayerId(0);
const BOARD: [&str; 7] = [
    "############",
    "#Y  1#  é 2#",
    "# ##   ##  #",
    "#2   # 1   #",
    "## #   # #Z#",
    "#X   #      ",
    "############",
];
const KEYS: [Command; 7] = [
    Command::Go(Dir::N),
    Command::Go(Dir::E),
    Command::Go(Dir::S),
    Command::Go(Dir::W),
    Command::Stop,
    Command::Fire,
    Command::Warp,
];

/// Messages on their way, in order, each with when it arrives.
struct Line<T>(VecDeque<(Ms, T)>);

impl<T> Line<T> {
    /// With jitter, and now and then a stall that is longer than a client runs ahead.
    fn send(&mut self, message: T, now: Ms, delay: u32, dice: &mut Dice) {
        let stall = if dice.one_in(25) { dice.below(1500) } else { 0 };
        self.0.push_back((now + Ms::from(delay + dice.below(30) + stall), message));
    }

    fn receive(&mut self, now: Ms) -> Option<T> {
        self.0.pop_front_if(|(at, _)| *at <= now).map(|(_, message)| message)
    }
}

/// The terminal's side of a race, which writes down what happens to it and how it answers.
struct Client {
    steering: Steering,
    viewer: Viewer,
    feed: RoomFeed,
    steps: Vec<Value>,
}

impl Client {
    fn new() -> Self {
        let mut viewer = Viewer::default();
        viewer.sit(Seat { id: SeatId(0), token: Token([0; 16]) });
        let feed = RoomFeed::following(SeatId(0), PageKind::Player);
        Self { steering: Steering::default(), viewer, feed, steps: Vec::new() }
    }

    /// `None` is a pong.
    fn hear(&mut self, heard: Option<(Scene, Option<Ack>)>, now: Ms) -> Option<ToServer> {
        let message = if let Some((scene, ack)) = heard {
            self.viewer.see(&scene);
            let goal_is_open = self.viewer.goal_is_open(Some(SeatId(0)));
            self.steering.see(Sighting::of(&scene, self.viewer.me(), goal_is_open), ack, now);
            self.feed.see_with(&scene, ack).into()
        } else {
            self.steering.clock.pong(now);
            ToPage::Pong
        };
        let ping = self.steering.clock.ping(now);
        self.note(now, json!({"hear": message}), ping)
    }

    fn press(&mut self, command: Command, now: Ms) -> Option<ToServer> {
        let press = self.steering.press(command, now);
        self.note(now, json!({"press": command}), press.map(ToServer::Command))
    }

    fn reset(&mut self, now: Ms) {
        self.steering.reset();
        self.note(now, json!({"reset": true}), None);
    }

    fn draw(&mut self, now: Ms) {
        self.steering.advance(now);
        self.note(now, json!({}), None);
    }

    fn note(&mut self, now: Ms, event: Value, sent: Option<ToServer>) -> Option<ToServer> {
        let said = match sent {
            Some(ToServer::Command(KeyPress { command, round, serial, delay_ms, .. })) => json!({
                "type": "key", "command": command, "round": round, "serial": serial,
                "delay_ms": delay_ms,
            }),
            Some(ToServer::Ping { delay_ms }) => json!({"type": "ping", "delay_ms": delay_ms}),
            _ => Value::Null,
        };
        let at = self.steering.figure().map(|figure| figure.at);
        let heading = self.steering.heading().map_or(0, |dir| 1 + dir as usize);
        let held_up = self.steering.is_held_up();
        let answer = json!({"said": said, "at": at, "held_up": held_up, "heading": heading});
        self.steps.push(json!({"now": now, "event": event, "answer": answer}));
        sent
    }
}

/// A rally with catches, portals, a rival who shoots, late turns, pauses and restarts.
fn race(seed: u64) -> Vec<Value> {
    let mut dice = Dice::new(seed);
    let rules =
        Rules { stars: 1, killers: 0, blaster: seed % 2 == 1, ..Rules::of(GameMode::Rally) };
    let board = Arc::new(Board::with_portals(&BOARD, "12").unwrap());
    let opening = Match::new(Plan::new(board, rules, seed).unwrap(), vec![Entrant::default(); 2]);
    let mut game = opening.clone();
    let delay = dice.below(150);
    let (mut up, mut down) = (Line(VecDeque::new()), Line(VecDeque::new()));
    let mut client = Client::new();
    let mut queue = CommandQueue::default();
    let mut ticking = false;
    for now in (0..300 * TICK).step_by(5) {
        let round = game.round().0 + 1;
        while let Some(message) = up.receive(now) {
            let ToServer::Command(press) = message else {
                down.send(None, now, delay, &mut dice);
                continue;
            };
            let timing = ticking.then_some(((TICK - now % TICK) % TICK, TICK));
            queue.press(press, NextRound { round, timing });
        }
        if now % TICK == 0 {
            if ticking {
                let own = queue.pop(round).map(|command| Order::Command(ME, command));
                let rival = Order::Command(PlayerId(1), dice.pick(&KEYS));
                game.step(&Vec::from_iter(own.into_iter().chain([rival])));
            }
            if dice.one_in(100) {
                game = opening.clone();
            }
            ticking ^= dice.one_in(if ticking { 80 } else { 4 });
            let scene = Scene { ticking, ..spectate(&game, "", ROUND_LENGTH) };
            down.send(Some((scene, queue.take_ack())), now, delay, &mut dice);
        }
        let mut said = Vec::new();
        while let Some(heard) = down.receive(now) {
            said.extend(client.hear(heard, now));
        }
        if dice.one_in(3000) {
            client.reset(now);
        }
        if dice.one_in(8) {
            client.draw(now);
        }
        if dice.one_in(25) {
            said.extend(client.press(dice.pick(&KEYS), now));
        }
        for message in said {
            up.send(message, now, delay, &mut dice);
        }
    }
    client.steps
}

#[test]
#[ignore = "needs Node"]
fn the_page_draws_and_sends_what_the_terminal_does() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    for script in ["clock.js", "steering.js", "room.js"] {
        write(script, &escape_pages::files::at(script).unwrap().text);
    }
    let races: Vec<_> = (0..40).map(race).collect();
    write("races.json", &json!(races).to_string());
    write("package.json", r#"{"type": "module"}"#);

    let replay = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/steering.mjs");
    let output = Program::new("node").arg(replay).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let steps: usize = races.iter().map(Vec::len).sum();
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), format!("{steps} steps agree"));
}
