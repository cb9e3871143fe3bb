//! What viewers make of small rooms that are written out by hand.

use std::sync::Arc;

use escape_protocol::{
    Ack, Board, Dir, Figure, MatchInfo, Measure, Name, Phase, Player, PlayerKind, Pos, Results,
    Run, Scene, Seat, SeatId, Start, Status, Table, TableLine, Team, Token,
};
use escape_view::{EventKind, Symbol, Viewer};

const NAMES: [&str; 4] = ["ada", "bob", "cy", "di"];

/// A corridor with the X in column 12, and a player in each of `columns`.
fn corridor(mode: &str, columns: &[i16]) -> Scene {
    let player = |(id, &col): (u32, &i16)| Player {
        id: SeatId(id),
        name: Name::fitted(NAMES[id as usize]),
        connected: true,
        has_played: true,
        status: Status::Racing,
        figure: Some(Figure { at: Pos { row: 1, col }, dir: Dir::E, stepped: true }),
        ..Player::default()
    };
    let board = Board {
        lines: ["##############", "#Y          X#", "##############"].map(Into::into).into(),
        start: Pos { row: 1, col: 1 },
        goal: Pos { row: 1, col: 12 },
        portals: Vec::new(),
    };
    let info = MatchInfo {
        has_laps: mode != "race",
        distance_wins: mode == "rally",
        mode: mode.into(),
        goal_counts: true,
        ranked: true,
        round_limit: Some(400),
        tick_ms: 150,
        ..MatchInfo::default()
    };
    Scene {
        info: info.into(),
        board: board.into(),
        phase: Phase::Race,
        players: (0..).zip(columns).map(player).collect(),
        ..Scene::default()
    }
}

fn seen_by(seat: Option<u32>, scene: &Scene) -> Viewer {
    let mut viewer = Viewer::default();
    if let Some(id) = seat {
        viewer.sit(Seat { id: SeatId(id), token: Token([0; 16]) });
    }
    viewer.see(scene);
    viewer
}

fn status(viewer: &Viewer) -> Vec<String> {
    viewer.status().into_iter().map(|fact| fact.text).collect()
}

fn table(places_and_points: &[(u16, i64)]) -> Table {
    let line = |(id, &(place, points)): (u32, &(u16, i64))| TableLine {
        seat: SeatId(id),
        name: Name::fitted(NAMES[id as usize]),
        kind: PlayerKind::Person,
        place,
        place_points: points,
        score: points,
        races: 1,
        won: place == 1 && points > 0,
    };
    Table::new("Cup", (0..).zip(places_and_points).map(line).collect())
}

#[test]
fn players_equally_far_from_the_x_share_a_place() {
    let viewer = seen_by(Some(0), &corridor("race", &[3, 7, 7, 2]));
    let places: Vec<_> = viewer.standings().iter().map(|line| (line.seat.0, line.place)).collect();
    assert_eq!(places, [(1, Some(1)), (2, Some(1)), (0, Some(3)), (3, Some(4))]);
    assert_eq!(status(&viewer), ["3rd of 4", "round 0/400"]);
    assert_eq!(viewer.note(viewer.my_standing().unwrap()).0, "8 to go");
    assert_eq!(viewer.neighbours().ahead.unwrap(), "cy 4 ahead");
    assert_eq!(viewer.neighbours().behind.unwrap(), "di 1 behind");
}

#[test]
fn a_lap_outweighs_any_distance() {
    let mut scene = corridor("timed", &[2, 10]);
    scene.players[0].finishes = 1;
    scene.players[0].score = 1;
    let viewer = seen_by(Some(0), &scene);
    assert_eq!(status(&viewer), ["lap 2", "1st of 2", "1:00 left"]);
    assert_eq!(viewer.neighbours().behind.unwrap(), "bob 2 behind");
}

#[test]
fn fog_gives_no_place_and_no_distance_but_a_finisher_is_placed() {
    let mut scene = corridor("race", &[2, 9, 3, 11]);
    scene.lit = Some(Vec::new());
    scene.players[1].figure = None;
    scene.players[3].status = Status::Finished;
    scene.players[3].finishes = 1;
    scene.players[3].score = 990;
    let viewer = seen_by(Some(0), &scene);

    let lines = viewer.standings();
    assert_eq!(lines.iter().map(|line| line.seat.0).collect::<Vec<_>>(), [3, 0, 1, 2]);
    assert_eq!(lines[0].place, Some(1));
    for line in &lines[1..] {
        assert_eq!(
            (line.place, line.steps_left, line.progress, &*viewer.note(line).0),
            (None, None, None, "")
        );
    }
    assert_eq!(status(&viewer), ["round 0/400"]);
    assert_eq!(viewer.neighbours().ahead, None);
}

#[test]
fn a_watcher_is_nobody() {
    let mut scene = corridor("race", &[2, 9]);
    scene.phase = Phase::Countdown(3);
    let viewer = seen_by(None, &scene);
    assert!(viewer.legend().iter().all(|entry| entry.symbol != Symbol::You));
    assert_eq!(status(&viewer), ["round 0/400"]);
    assert!(viewer.news().unwrap().text.starts_with("Starting in 3."));
    assert_eq!(viewer.focus(None).unwrap().id, SeatId(1));
}

#[test]
fn events_are_told_once_and_a_lead_only_when_it_changes() {
    let mut scene = corridor("race", &[2, 9, 4]);
    scene.round = 34;
    let mut viewer = seen_by(Some(0), &scene);
    scene.round = 35;
    scene.players[0].status = Status::Caught;
    scene.players[0].caught = 1;
    scene.players.pop();

    let events = viewer.see(&scene);
    let texts: Vec<_> = events.iter().map(|event| &*event.text).collect();
    assert_eq!(texts, ["ada was caught", "cy left", "bob takes the lead"]);
    assert_eq!((events[0].kind, events[0].at), (EventKind::Caught, Some(Pos::new(1, 2))));
    scene.round = 90;
    assert_eq!(viewer.see(&scene), []);
}

#[test]
fn the_podium_keeps_ties_and_leavers_and_has_nobody_without_points() {
    let mut scene = corridor("rally", &[2]);
    let mut standings = table(&[(1, 40), (1, 40), (3, 0), (3, 0)]);
    standings.is_final = true;
    standings.title = "Cup standings".into();
    scene.standings = Some(standings.into());
    let viewer = seen_by(Some(0), &scene);

    let podium = viewer.podium();
    assert_eq!(podium.len(), 1);
    assert_eq!(podium[0].names, ["ada", "bob"]);
    assert_eq!(viewer.verdict().unwrap(), "ada and bob share the cup!");
    assert_eq!(viewer.overall().unwrap().my_summary().unwrap(), "joint 1st of 4 with 40 points");
}

#[test]
fn results_are_the_servers_and_then_those_who_waited() {
    let mut scene = corridor("race", &[2, 11, 1]);
    scene.phase = Phase::Results(Start::In(5));
    let mut results = table(&[(2, 10), (1, 100)]);
    results.lines.reverse();
    scene.last_race = Some(race(results, Measure::Finish).into());
    scene.players[2].status = Status::Waiting;
    let viewer = seen_by(Some(0), &scene);

    let lines = viewer.results().unwrap().lines;
    let shown: Vec<_> = lines.iter().map(|line| (&*line.name, line.place, line.score)).collect();
    assert_eq!(
        shown,
        [("bob", Some(1), Some(100)), ("ada", Some(2), Some(10)), ("cy", None, None)]
    );
    assert_eq!(viewer.verdict().unwrap(), "bob wins the race!");
    assert_eq!(viewer.call().unwrap().offer.unwrap(), "when you are ready");
}

#[test]
fn the_verdict_names_the_teams_that_the_server_says_have_won_whatever_their_scores() {
    let verdict = |mode, won: [bool; 2]| {
        let mut scene = corridor(mode, &[2, 3]);
        scene.phase = Phase::Results(Start::Held);
        let measure = if mode == "race" { Measure::Finish } else { Measure::LapsAndSteps };
        let teams = won.map(|won| Team { score: 0, place: Some(1), won }).into();
        scene.last_race = Some(Results { teams, measure, ..Results::default() }.into());
        seen_by(None, &scene).verdict().unwrap()
    };
    assert_eq!(verdict("rally", [false, true]), "Team Pink wins the race!");
    assert_eq!(verdict("rally", [true, true]), "Team Blue and Team Pink share the race!");
    assert_eq!(verdict("rally", [false, false]), "No winner");
    assert_eq!(verdict("race", [false, false]), "Nobody made it");
}

fn race(table: Table, measure: Measure) -> Results {
    Results {
        runs: vec![Run::default(); table.lines.len()],
        table,
        measure,
        tick_ms: 150,
        ..Results::default()
    }
}

#[test]
fn a_review_gives_the_figures_that_decided_it_and_each_teams_members_and_scaling() {
    let mut scene = corridor("rally", &[2, 3, 4]);
    let mut last = race(table(&[(1, 100), (2, 55), (3, 10)]), Measure::LapsAndSteps);
    for (nth, (line, run)) in (0..).zip(last.table.lines.iter_mut().zip(&mut last.runs)) {
        (line.score, run.steps_to_go, run.team) = (3, Some(1 + 4 * nth), Some(nth as u8 % 2));
    }
    last.teams = [2, 1].map(|place| Team { score: 6, place: Some(place), won: place == 1 }).into();
    scene.last_race = Some(last.into());
    let review = seen_by(Some(2), &scene).review().unwrap();
    assert_eq!(
        review.own[1].0,
        "You: 3 laps, 9 steps to go. bob, above you: 3 laps, 5 steps to go."
    );
    let teams = review.teams.iter().map(|it| format!("{}; {}", it.words, it.members.join(" ")));
    assert_eq!(
        Vec::from_iter(teams),
        ["Pink: 6 laps, scaled up from 1 to 2 players; bob", "Blue: 6 laps; ada cy"]
    );
}

#[test]
fn nobody_is_on_the_podium_of_a_race_that_nobody_finished() {
    let mut last = race(table(&[(1, 55), (1, 55)]), Measure::Finish);
    last.table.lines.iter_mut().for_each(|line| line.score = 0);
    assert_eq!(escape_view::Scoreboard::of_race(&last, None).podium(), []);
}

#[test]
fn the_headline_changes_slowly_follows_a_new_name_and_goes_stale() {
    let mut scene = corridor("rally", &[2, 2]);
    let mut viewer = seen_by(None, &scene);
    let mut shown = Vec::new();
    for round in 1..=100 {
        scene.round = round;
        scene.players[round as usize % 2].caught += u32::from(round < 30);
        if round == 30 {
            scene.players[1].name = Name::fitted("Calm Newt");
        }
        viewer.see(&scene);
        shown.push(viewer.headline().map(|(text, _)| text).unwrap_or_default());
    }
    shown.dedup();
    assert_eq!(shown, ["bob was caught", "Calm Newt was caught", ""]);
}

#[test]
fn the_headline_of_a_lead_goes_when_the_places_show_it_lost() {
    let mut viewer = Viewer::default();
    let mut headline = |round, cells: [_; 2]| {
        viewer.see(&Scene { round, ..corridor("race", &cells) });
        viewer.headline().map(|(text, _)| text)
    };
    assert_eq!(headline(34, [2, 9]), None);
    assert_eq!(headline(35, [2, 9]).unwrap(), "bob takes the lead");
    assert!(headline(42, [9, 9]).is_some());
    assert_eq!(headline(49, [9, 8]), None);
}

#[test]
fn a_level_with_no_line_of_its_own_announces_its_fog_and_keys_and_a_move_is_told() {
    let mut scene = corridor("race", &[2]);
    let mut viewer = seen_by(Some(0), &scene);
    let info = Arc::make_mut(&mut scene.info);
    (info.fog, info.keys_needed, info.room) = (Some(6), 2, "blue".into());
    scene.phase = Phase::Lobby(Start::Held);
    viewer.see(&scene);
    assert_eq!(viewer.lesson().unwrap(), "Fog: you see 6 cells. The X needs 2 keys.");
    assert_eq!(viewer.arrival().unwrap(), "You are now in room blue.");
    assert!(viewer.heading().ends_with("in room blue"));
}

#[test]
fn the_next_checkpoint_is_the_first_that_lies_ahead() {
    let mut scene = corridor("rally", &[2, 6, 10]);
    Arc::make_mut(&mut scene.info).checkpoints = [4, 8].map(|col| vec![Pos { row: 1, col }]).into();
    let viewer = seen_by(None, &scene);
    let next = |seat| viewer.next_checkpoint(Some(SeatId(seat))).first().map(|at| at.col);
    assert_eq!([0, 1, 2].map(next), [Some(4), Some(8), None]);
}

#[test]
fn a_late_turn_is_explained_for_a_moment_and_a_poor_link_for_as_long_as_it_lasts() {
    let mut scene = corridor("rally", &[3]);
    let mut viewer = seen_by(Some(0), &scene);
    viewer.note_ack(Some(Ack::new(1, Some(0))));
    assert_eq!(viewer.news(), None);
    viewer.note_ack(Some(Ack::new(2, Some(-1))));
    viewer.note_link(true);
    assert_eq!(viewer.news().unwrap().text, "The network made that turn late.");
    scene.round = 20;
    viewer.see(&scene);
    assert_eq!((viewer.news(), &*status(&viewer)[0]), (None, "poor link"));
    viewer.note_link(false);
    assert!(!status(&viewer).contains(&"poor link".into()));
}

#[test]
fn a_house_bots_line_is_not_given_to_the_next_bot_in_its_seat() {
    let mut scene = corridor("rally", &[2, 3]);
    let mut standings = table(&[(1, 40), (2, 30)]);
    for (line, player) in standings.lines.iter_mut().zip(&mut scene.players) {
        line.kind = PlayerKind::House;
        player.kind = PlayerKind::House;
    }
    scene.players[0].name = Name::fitted("ace-1");
    scene.standings = Some(standings.into());
    let viewer = seen_by(None, &scene);
    let lines = viewer.overall().unwrap().lines;
    assert_eq!(viewer.player_of(&lines[0]), None);
    assert_eq!(viewer.player_of(&lines[1]), Some(&scene.players[1]));
}
