//! Each part of a room, from the view's answer to the page's shape.

use escape_protocol::{self as wire, Player, Pos, Scene, SeatId, Status, TEAMS};
use escape_view::{self as view, FactKind, Standing, Symbol, TeamScore, Viewer};

use super::changes::{
    Action, Board, Card, Cell, Event, EventKind, LegendLine, Mark, MatchInfo, Me, Phase, StripLine,
    Team, Tone, Words, Yard,
};
use super::figures::Look;

fn cell(at: Pos) -> Cell {
    at.into()
}

pub fn team_colour(team: u8) -> Option<String> {
    let (_, [red, green, blue]) = TEAMS.get(usize::from(team))?;
    Some(format!("#{red:02x}{green:02x}{blue:02x}"))
}

/// Comings and goings are no news on a page, whose lists show them.
pub(super) fn event(event: view::Event) -> Option<Event> {
    let kind = match event.kind {
        view::EventKind::Caught => EventKind::Caught,
        view::EventKind::Out => EventKind::Out,
        view::EventKind::Finished => EventKind::Finish,
        view::EventKind::Lap => EventKind::Lap,
        view::EventKind::Key => EventKind::Key,
        view::EventKind::Decoy => EventKind::Decoy,
        view::EventKind::Lead => EventKind::Lead,
        view::EventKind::Joined
        | view::EventKind::Left
        | view::EventKind::Dropped
        | view::EventKind::Returned => return None,
    };
    Some(Event { kind, words: Words(event.text, event.tone.into()) })
}

pub(super) fn board(board: &wire::Board) -> Board {
    let lines: Vec<_> = board.lines.iter().map(|line| line.replace(['X', 'Y', 'Z'], " ")).collect();
    let cols = lines.first().map_or(0, |line| line.chars().count());
    let portals = board.portals.iter().map(|ends| ends.map(cell)).collect();
    Board { lines, cols, start: cell(board.start), goal: cell(board.goal), portals }
}

pub(super) fn stage(viewer: &Viewer, scene: &Scene) -> MatchInfo {
    let stage = &scene.info;
    MatchInfo {
        room: stage.room.to_string(),
        title: viewer.heading(),
        mode: stage.mode.to_string(),
        aim: viewer.aim(),
        lesson: viewer.lesson().unwrap_or_default(),
        bulletin: viewer
            .arrival()
            .into_iter()
            .chain(scene.bulletin.iter().map(ToString::to_string))
            .collect(),
        tick_ms: stage.tick_ms,
    }
}

pub(super) fn legend(viewer: &Viewer) -> Vec<LegendLine> {
    let line = |entry: view::LegendEntry| {
        let look = match entry.symbol {
            Symbol::You => Look::You,
            Symbol::Goal => Look::Goal,
            Symbol::Star => Look::Star,
            Symbol::Killer => Look::Killer,
            Symbol::Portal => Look::Portal,
            Symbol::Checkpoint => Look::Checkpoint,
            Symbol::Key => Look::Key,
            Symbol::Decoy => Look::Decoy,
            Symbol::Rock => Look::LargeRock,
            Symbol::Gunner => Look::LargeGunner,
            Symbol::Shell => Look::Shell,
            Symbol::Shield => Look::Shield,
            Symbol::Repair => Look::Repair,
            Symbol::Rapid => Look::Rapid,
        };
        LegendLine { look, words: format!("{}: {}", entry.label, entry.meaning) }
    };
    viewer.legend().into_iter().map(line).collect()
}

pub(super) fn phase(scene: &Scene) -> Phase {
    match scene.phase {
        wire::Phase::Lobby(_) => Phase::Lobby,
        wire::Phase::Countdown(_) => Phase::Countdown,
        wire::Phase::Race => Phase::Race,
        wire::Phase::Results(_) => Phase::Results,
    }
}

pub(super) fn countdown(scene: &Scene) -> Option<u8> {
    let wire::Phase::Countdown(seconds) = scene.phase else { return None };
    Some(seconds)
}

pub(super) fn my_seat(viewer: &Viewer) -> Option<SeatId> {
    viewer.seat().map(|seat| seat.id)
}

pub(super) fn heading(viewer: &Viewer) -> usize {
    viewer.me().and_then(|me| me.figure?.heading()).map_or(0, |dir| 1 + dir as usize)
}

pub(super) fn goal(viewer: &Viewer) -> Option<Look> {
    let look = if viewer.goal_is_open(my_seat(viewer)) { Look::Goal } else { Look::ClosedGoal };
    viewer.scene()?.info.goal_counts.then_some(look)
}

pub(super) fn yard() -> Yard {
    let tick_ms = wire::ROUND_LENGTH.as_millis() as u32;
    Yard { board: board(&view::yard()), tick_ms, words: view::YARD_WORDS }
}

/// The checkpoints and then the keys, as [`spent`] counts them, and then the rest.
pub(super) fn marks(viewer: &Viewer, scene: &Scene) -> Vec<Mark> {
    let mark = |look, cells: &[Pos]| Mark {
        look,
        cells: cells.iter().copied().map(cell).collect(),
        label: String::new(),
    };
    let portal = |ends: &[Pos; 2]| {
        let digit =
            ends[0].indexes().and_then(|(row, col)| scene.board.lines.get(row)?.chars().nth(col));
        Mark { label: digit.into_iter().collect(), ..mark(Look::Portal, ends) }
    };
    let mut marks = Vec::new();
    marks.extend(viewer.checkpoints(None).iter().map(|line| mark(Look::Checkpoint, line.cells)));
    marks.extend(viewer.keys(None).iter().map(|key| mark(Look::Key, &[key.at])));
    marks.extend(scene.board.portals.iter().map(portal));
    marks.extend(scene.annotations.iter().map(|said| mark(Look::Pin, &said.marks)));
    marks
}

pub(super) fn spent(viewer: &Viewer) -> Vec<usize> {
    let checkpoints = viewer.checkpoints(my_seat(viewer)).into_iter().map(|line| line.is_passed);
    let keys = viewer.keys(my_seat(viewer)).into_iter().map(|key| !key.is_wanted);
    let marks = checkpoints.chain(keys).enumerate();
    marks.filter_map(|(index, is_spent)| is_spent.then_some(index)).collect()
}

pub(super) fn sight(scene: &Scene) -> Option<Vec<[i16; 3]>> {
    let runs = scene.lit.as_ref()?;
    Some(runs.iter().map(|&(at, length)| [at.row, at.col, length as i16]).collect())
}

pub(super) fn notes(scene: &Scene) -> Vec<Words> {
    let notes = scene.annotations.iter().map(|said| said.note.to_string());
    notes.filter(|note| !note.is_empty()).map(|note| Words(note, Tone::Plain)).collect()
}

pub(super) fn card(player: &Player) -> Card {
    let name = escape_view::label(&player.name, player.kind);
    Card {
        id: player.id.0,
        initial: name.chars().take(1).collect(),
        name,
        badge: player.badge.0,
        team_colour: player.team.and_then(team_colour),
    }
}

pub(super) fn me(viewer: &Viewer) -> Option<Me> {
    let me = viewer.me()?;
    Some(Me {
        id: me.id.0,
        name: me.name.to_string(),
        team: viewer.my_team().map(String::from),
        steers: me.status.is_on_board() || me.status == Status::Caught,
        may_ready: viewer.call().is_some_and(|call| call.offer.is_some()),
    })
}

pub(super) fn actions(viewer: &Viewer, scene: &Scene) -> Vec<Action> {
    let action = |word, label, key, ready| Action { word, label, key, ready };
    if viewer.news().is_some_and(|news| news.can_skip) {
        return vec![action("ready", "Skip to the results", "Enter", true)];
    }
    let mut actions = Vec::new();
    let racer = viewer.me().filter(|me| me.status != Status::Waiting);
    if viewer.has_decoys() && racer.is_some() {
        actions.push(action("fire", "Decoy", "Space", viewer.decoy_is_ready()));
    }
    if let Some(me) = racer.filter(|_| scene.info.has_blaster) {
        actions.push(action("fire", "Fire", "Space", !me.stunned));
        actions.push(action("warp", "Warp", "E", me.can_warp()));
    }
    actions
}

pub(super) fn status(viewer: &Viewer) -> Words {
    let news = viewer.news().map(|news| Words(news.text, news.tone.into()));
    let call = || viewer.call().map(|call| Words(call.text, Tone::Notable));
    news.or_else(call).unwrap_or(Words(String::new(), Tone::Plain))
}

/// The clock and the team have places of their own.
pub(super) fn facts(viewer: &Viewer) -> Vec<Words> {
    let facts = viewer.status().into_iter().rev();
    let facts = facts.filter(|fact| ![FactKind::Clock, FactKind::Team].contains(&fact.kind));
    facts.map(|fact| Words(fact.text, fact.tone.into())).collect()
}

pub(super) fn rivals(viewer: &Viewer) -> Vec<String> {
    let neighbours = viewer.neighbours();
    neighbours.ahead.into_iter().chain(neighbours.behind).collect()
}

pub(super) fn teams(viewer: &Viewer) -> Vec<Team> {
    let team = |team: TeamScore| Team {
        colour: team_colour(team.team),
        name: if team.is_yours { format!("{} (yours)", team.name) } else { team.name },
        score: team.score.to_string(),
    };
    viewer.teams().into_iter().map(team).collect()
}

pub(super) fn strip(viewer: &Viewer) -> Vec<StripLine> {
    let runner = |line: &Standing| {
        let (note, tone) = viewer.note(line);
        StripLine {
            id: line.seat.0,
            place: line.place,
            progress: line.progress.unwrap_or(if line.laps > 0 { 100 } else { 0 }),
            note: Words(note, tone.into()),
        }
    };
    viewer.standings().iter().map(runner).collect()
}
