//! The bytes of every message, patch and variant. Released programs speak them, so a line of
//! `samples/wire-1.txt` or `wire-2.txt` may be added but never changed.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;

use bytes::BytesMut;
use escape_protocol::*;
use serde::Serialize;
use tokio_util::codec::Decoder;

/// Checks both ways: the message gives the pinned frame, and the frame gives the message.
fn assert_pinned<C>(messages: impl IntoIterator<Item = (impl ToString, C::Item)>)
where
    C: Decoder<Item: Serialize + PartialEq + Debug, Error: Debug> + Default,
{
    let lines = include_str!("samples/wire-1.txt").lines();
    let lines = lines.chain(include_str!("samples/wire-2.txt").lines());
    let pinned: BTreeMap<_, _> = lines.filter_map(|line| line.split_once(": ")).collect();
    let mut unpinned = Vec::new();
    for (label, message) in messages {
        let label = label.to_string();
        let frame = encode(&message);
        if pinned.get(label.as_str()) != Some(&format!("{frame:x}").as_str()) {
            unpinned.push(format!("{label}: {frame:x}"));
        }
        assert_eq!(C::default().decode(&mut BytesMut::from(frame)).unwrap(), Some(message));
    }
    assert!(unpinned.is_empty(), "not in the sample:\n{}", unpinned.join("\n"));
}

fn at(row: u16, col: u16) -> Pos {
    Pos { row, col }
}

fn figure(row: u16, col: u16, dir: Dir) -> Option<Figure> {
    Some(Figure { at: at(row, col), dir, stepped: true })
}

/// Neighbouring fields differ, so that swapping two changes the bytes.
fn room() -> Snapshot {
    let player = |id, name, kind, status| Player {
        id: SeatId(id),
        profile: Profile {
            name: Name::fitted(name),
            kind,
            badge: Badge(5),
            team: Some(1),
            ready: true,
            connected: false,
            total: -3,
        },
        status,
        figure: figure(2, id as u16, Dir::E),
        record: Record {
            score: 459,
            place: Some(2),
            finishes: 1,
            best_time: Some(41),
            caught: 3,
            efficiency: Some(87),
        },
    };
    let stage = MatchInfo {
        room: "main".into(),
        title: "lane".into(),
        caption: "Race 1".into(),
        mode: "race".into(),
        aim: "Run".into(),
        goal_counts: true,
        ranked: false,
        round_limit: Some(500),
        lives: Some(3),
        tick_ms: 150,
        bulletin: vec!["Hi".into()],
    };
    Snapshot {
        stage: Arc::new(stage),
        board: Arc::new(Board { lines: vec!["#Y X#".into()], start: at(0, 1), goal: at(0, 3) }),
        phase: Phase::Race,
        notice: None,
        round: 300,
        players: vec![
            player(7, "ada", PlayerKind::Person, Status::Racing),
            player(8, "bot", PlayerKind::Bot, Status::Shielded),
            player(9, "ace", PlayerKind::House, Status::Waiting),
        ],
        hunters: vec![
            Hunter { kind: HunterKind::Star, figure: figure(4, 5, Dir::S) },
            Hunter { kind: HunterKind::Killer, figure: figure(6, 3, Dir::W) },
        ],
        teams: vec![10, 20],
        extras: None,
    }
}

fn extras() -> Arc<Extras> {
    use ThingKind::*;
    let kinds = [
        [Bolt, Shell, LargeRock, MediumRock, SmallRock, LargeGunner, SmallGunner].as_slice(),
        &[Shield, Repair, Rapid, Boar, Queen, Monolith],
    ];
    let gunnery = Gunnery {
        shots: 9,
        hits: 8,
        pickups: 7,
        points: 6,
        repairs: 5,
        stunned: true,
        rapid: false,
        can_warp: true,
        health: Some((40, Some(24))),
    };
    let thing = |kind| Thing { kind, at: at(1, 2), dir: Dir::N };
    Arc::new(Extras {
        portals: vec![[at(1, 2), at(3, 4)]],
        blaster: true,
        things: kinds.concat().into_iter().map(thing).collect(),
        gunnery: vec![(SeatId(7), gunnery)],
        sealed: false,
        lit: Some(vec![(at(2, 5), 4)]),
    })
}

#[test]
fn what_clients_send() {
    let join = |role| {
        let token = Some(Token([7; 16]));
        let code = Some("ACDE".into());
        ToServer::Join(Join { role, token, code, ..Join::new(Name::fitted("Zoë")) })
    };
    let commands = Dir::ALL.map(Command::Go).into_iter();
    let commands = commands.chain([Command::Stop, Command::Fire, Command::Warp]);
    assert_pinned::<ServerCodec>(commands.map(|it| (format!("{it:?}"), ToServer::Command(it))));
    assert_pinned::<ServerCodec>([
        ("first join", ToServer::Join(Join::new(Name::fitted("ada")))),
        ("bot's join", join(Role::Bot)),
        ("watcher's join", join(Role::Watcher)),
        ("list rooms", ToServer::ListRooms),
        ("ready", ToServer::Ready),
        ("answer", ToServer::Answer { round: 300, command: Command::Stop }),
        ("seen", ToServer::Seen(16)),
        ("ping", ToServer::Ping),
        ("leave", ToServer::Leave),
    ]);
}

#[test]
fn what_servers_send() {
    use Farewell::*;
    let farewells = [
        [RoomFull, ServerFull, Locked, CodeNeeded, WrongCode, TooManyGuesses],
        [Kicked, Replaced, Shutdown, ClassOver, Misbehaved, RoomFailed],
    ];
    let farewells = farewells.into_iter().flatten();
    assert_pinned::<ClientCodec>(farewells.map(|it| (format!("{it:?}"), ToClient::Goodbye(it))));
    assert_pinned::<ClientCodec>([
        ("full", ToClient::full(room())),
        ("full with extras", ToClient::full(Snapshot { extras: Some(extras()), ..room() })),
        ("seat", ToClient::Seat(Seat { id: SeatId(7), token: Token([9; 16]), extra_lives: 2 })),
        ("pong", ToClient::Pong),
        ("rooms", ToClient::Rooms(vec![RoomInfo { name: Name::fitted("main"), players: 30 }])),
    ]);
}

#[test]
fn every_kind_of_delta() {
    type Change = fn(&mut Snapshot);
    let changes: [(&str, Change); _] = [
        ("moves", |room| {
            room.round += 1;
            room.players[0].figure = figure(2, 8, Dir::E);
            room.players[1].figure = figure(1, 8, Dir::N);
            room.players[2].figure.as_mut().unwrap().stepped = false;
            room.hunters[0].figure = figure(4, 4, Dir::W);
            room.hunters[1].figure = figure(6, 2, Dir::W);
        }),
        ("finished", |room| room.players[0].status = Status::Finished),
        ("out", |room| room.players[0].status = Status::Out),
        ("caught", |room| {
            room.players[0].status = Status::Caught;
            room.players[0].record.caught += 1;
        }),
        ("returned", |room| {
            room.players[0].status = Status::Shielded;
            room.players[0].figure = Some(Figure { at: at(0, 1), dir: Dir::N, stepped: false });
        }),
        ("racing", |room| room.players[1].status = Status::Racing),
        ("place player", |room| room.players[1].figure = figure(9, 300, Dir::S)),
        ("record", |room| room.players[1].record.score = 1),
        ("profile", |room| room.players[1].profile.ready = false),
        ("joined", |room| room.players.push(Player { id: SeatId(10), ..room.players[0].clone() })),
        ("left", |room| drop(room.players.remove(1))),
        ("face", |room| room.hunters[1].figure = figure(6, 3, Dir::N)),
        ("place hunter", |room| room.hunters[1].figure = None),
        ("hunters", |room| room.hunters.push(room.hunters[0])),
        ("round", |room| room.round = 0),
        ("lobby", |room| room.phase = Phase::Lobby(Start::WhenReady)),
        ("held lobby", |room| room.phase = Phase::Lobby(Start::Held)),
        ("countdown", |room| room.phase = Phase::Countdown(3)),
        ("results", |room| room.phase = Phase::Results(Start::In(10))),
        ("notice", |room| room.notice = Some("Look up".into())),
        ("teams", |room| room.teams[1] = 21),
        ("stage", |room| room.stage = Arc::default()),
        ("board", |room| room.board = Arc::default()),
        ("extras", |room| room.extras = Some(extras())),
    ];
    assert_pinned::<ClientCodec>(changes.map(|(label, change)| {
        let mut before = room();
        let mut after = room();
        change(&mut after);
        let delta = diff(&before, &after);
        before.apply(delta.clone()).unwrap();
        assert_eq!(before, after, "{label}");
        (label, ToClient::Delta(delta))
    }));
}

fn table() -> Arc<Table> {
    let mut line = TableLine::new(SeatId(7), Name::fitted("ada"), PlayerKind::Bot);
    line.place = 2;
    line.place_points = 55;
    line.score = 459;
    line.races = 3;
    let mut table = Table::new("Cup", vec![line]);
    table.tie_break = "Wins".into();
    table.tie_breakers = vec![TieBreaker::new(1, 4)];
    table.is_final = true;
    Arc::new(table)
}

fn detailed_room() -> Scene {
    let mut brief = Brief::default();
    brief.mode = "rally".into();
    brief.lesson = "Keys".into();
    brief.has_laps = true;
    brief.fog = Some(6);
    brief.lap_length = 70;
    brief.checkpoints = vec![vec![at(1, 2), at(2, 1)]];
    brief.keys = vec![at(3, 4)];
    brief.keys_needed = 1;
    brief.has_decoys = true;
    brief.distance_wins = true;

    let mut player = PlayerDetails::default();
    player.total_place_points = 155;
    player.place_points = Some(55);
    player.first_finish = Some(41);
    player.lives_left = Some(2);
    player.shield_left = 9;
    player.caught_by = Some(Catcher::Killer);
    player.keys = 5;
    player.checkpoints_passed = 3;
    player.steps_on_return = Some(28);
    player.has_decoy = true;
    player.warps_from = Some(310);

    let mut details = Details::default();
    details.brief = Some(Arc::new(brief));
    details.players = [(SeatId(7), PlayerDetails::default()), (SeatId(8), player)].into();
    details.decoys = vec![Decoy::new(SeatId(7), at(5, 6), 319)];
    details.wave = Some(4);
    details.results = Some(table());
    details.annotations = vec![Annotation::new(SeatId(8), "hm".into(), vec![at(1, 3)])];
    Scene::new(room(), details)
}

#[test]
fn the_messages_of_wire_2() {
    use Farewell::*;
    let farewells = [Interrupted, PersonalCodeNeeded, WrongPersonalCode];
    assert_pinned::<ClientCodec>(farewells.map(|it| (format!("{it:?}"), ToClient::Goodbye(it))));
    assert_pinned::<ClientCodec>([
        ("speaks", ToClient::Speaks(Wire::DETAILED)),
        ("scene", detailed_room().full(Wire::DETAILED)),
        ("personal", ToClient::Personal(vec!["3rd".into()])),
    ]);
    assert_pinned::<ServerCodec>([("rejoin", ToServer::Rejoin(Join::new(Name::fitted("ada"))))]);
}

#[test]
fn every_change_of_the_details() {
    fn bot(scene: &mut Scene) -> &mut PlayerDetails {
        scene.details.players.get_mut(&SeatId(8)).unwrap()
    }
    type Change = fn(&mut Scene);
    let changes: [(&str, Change); _] = [
        ("brief", |scene| scene.details.brief = Some(Arc::default())),
        ("place points", |scene| bot(scene).place_points = None),
        ("details left", |scene| _ = scene.details.players.remove(&SeatId(7))),
        ("first finish", |scene| bot(scene).first_finish = Some(300)),
        ("lives left", |scene| bot(scene).lives_left = Some(1)),
        ("shield left", |scene| bot(scene).shield_left = 30),
        ("shield as guessed", |scene| {
            scene.snapshot.round += 1;
            bot(scene).shield_left = 8;
        }),
        ("caught by a star", |scene| bot(scene).caught_by = Some(Catcher::Star)),
        ("caught by a thing", |scene| bot(scene).caught_by = Some(Catcher::Thing(ThingKind::Boar))),
        ("keys", |scene| bot(scene).keys = 7),
        ("next checkpoint", |scene| bot(scene).checkpoints_passed = 4),
        ("checkpoints passed", |scene| bot(scene).checkpoints_passed = 0),
        ("steps on return", |scene| bot(scene).steps_on_return = Some(14)),
        ("has decoy", |scene| bot(scene).has_decoy = false),
        ("warps from", |scene| bot(scene).warps_from = None),
        ("decoys", |scene| scene.details.decoys = vec![Decoy::new(SeatId(8), at(1, 2), 320)]),
        ("wave", |scene| scene.details.wave = Some(5)),
        ("results table", |scene| scene.details.results = None),
        ("standings", |scene| scene.details.standings = Some(table())),
        ("annotations", |scene| scene.details.annotations.clear()),
    ];
    assert_pinned::<ClientCodec>(changes.map(|(label, change)| {
        let mut after = detailed_room();
        change(&mut after);
        (label, after.since(&detailed_room(), Wire::DETAILED).unwrap())
    }));
}

#[test]
fn the_compact_moves_and_extras() {
    fn extras_of(room: &mut Snapshot) -> &mut Extras {
        Arc::make_mut(room.extras.as_mut().unwrap())
    }
    type Change = fn(&mut Snapshot);
    let changes: [(&str, Change); _] = [
        ("compact moves", |room| {
            room.round += 1;
            room.players[0].figure = figure(2, 8, Dir::E);
            room.players[1].figure = figure(1, 8, Dir::N);
            room.players[2].figure = figure(2, 8, Dir::W);
            room.hunters[0].figure = figure(4, 4, Dir::W);
            room.hunters[1].figure.as_mut().unwrap().stepped = false;
        }),
        ("things", |room| {
            let things = &mut extras_of(room).things;
            things[0].at = at(0, 2);
            things[1].dir = Dir::W;
            things[2] = Thing { at: at(1, 3), dir: Dir::E, ..things[2] };
            let moved = things.remove(3);
            things.push(moved);
        }),
        ("shot", |room| extras_of(room).gunnery[0].1.shots += 1),
        ("gunnery", |room| extras_of(room).gunnery[0].1.hits += 1),
        ("sealed", |room| extras_of(room).sealed = true),
        ("lit", |room| extras_of(room).lit = Some(vec![(at(3, 5), 2)])),
    ];
    assert_pinned::<ClientCodec>(changes.map(|(label, change)| {
        let mut before = Snapshot { extras: Some(extras()), ..room() };
        before.players[2].figure.as_mut().unwrap().stepped = false;
        let mut after = Scene::from(before.clone());
        change(&mut after.snapshot);
        (label, after.since(&before.into(), Wire::DETAILED).unwrap())
    }));
}

#[tokio::test]
async fn the_preamble() {
    let mut sent = Vec::new();
    greet(&mut tokio::io::join(&b"ESCAPE 001\r\n"[..], &mut sent)).await.unwrap();
    assert_eq!(sent, b"ESCAPE 001\r\n");
}
