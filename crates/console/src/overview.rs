//! The main screen: how to join, every room and player, and the keys.

use escape_client::Ink;
use escape_client::ui::{Canvas, Column, Menu, Paint, Rect, Sheet, fit};
use escape_protocol::control::{ClassReport, PlayerReport, RoomReport, StrayCodes, Trouble};
use escape_protocol::{PlayerKind, Status, counted};
use escape_view::team_name;

use crate::class::{Answer, COLUMNS, Class, Entry};
use crate::command::LessonAction;
use crate::keys::Commands;

const MAX_WAYS_IN: usize = 4;
const WARNING_ROWS: u16 = 4;
/// For what came of the last key.
pub(crate) const ANSWER_ROWS: u16 = 2;

pub(crate) fn draw(class: &Class, canvas: &mut Canvas) {
    let area = canvas.area();
    let report = &class.report;
    canvas.title(&format!("Escape! {}", report.playing), &switches(report));
    let key_bar = LessonAction::key_bar(!report.rosters.is_empty());
    let bar_top = area.height - key_bar.len() as u16;
    let detail_row = bar_top - ANSWER_ROWS - 1;
    let between = |y: u16| Rect::new(1, y, area.width - 1, detail_row.saturating_sub(y));

    let mut y = ways_in(report, canvas);
    if let Some(warning) = &report.warning {
        y = canvas.paragraph(Rect { height: WARNING_ROWS, ..between(y) }, warning, Ink::Killer);
    }
    for notice in notices(class) {
        canvas.text(1, y, &notice, Ink::Star);
        y += 1;
    }
    let has_room_for_gap = usize::from(between(y).height) > class.entries.len().div_ceil(COLUMNS);
    entries(class, canvas, between(y + u16::from(has_room_for_gap)));

    canvas.clear(Rect::new(0, detail_row, area.width, area.height - detail_row));
    canvas.text(1, detail_row, &detail(class).unwrap_or_default(), Ink::Text);
    let y = answer(class, canvas, detail_row + 1);
    if let Some(link) =
        class.selected_player().and_then(|player| player.link).filter(|_| y < bar_top)
    {
        let (label, ink) = if link.poor { ("Poor link", Ink::Killer) } else { ("Link", Ink::Dim) };
        canvas.text(1, y, &format!("{label}: {link}"), ink);
    }
    for (y, keys) in (bar_top..).zip(key_bar) {
        canvas.text(1, y, &keys, Ink::Dim);
    }
}

/// Gives the row after it.
pub(crate) fn answer(class: &Class, canvas: &mut Canvas, y: u16) -> u16 {
    let Some(Answer { words, ink, .. }) = &class.answer else { return y };
    canvas.paragraph(Rect::new(1, y, canvas.area().width - 2, ANSWER_ROWS), words, *ink)
}

/// Gives the row after them.
fn ways_in(report: &ClassReport, canvas: &mut Canvas) -> u16 {
    let ways = &report.ways_in[..report.ways_in.len().min(MAX_WAYS_IN)];
    for (y, way) in (1..).zip(ways) {
        let label = match y {
            _ if report.projector.as_ref() == Some(way) => "Projector:",
            1 => "Students type:",
            _ => "or:",
        };
        let x = canvas.text(1, y, &format!("{label:>14}  "), Ink::Dim);
        let x = canvas.text(x, y, way, Ink::Goal);
        if y == 1 && report.addresses.len() > 1 {
            let hint = format!("  ({} picks another address)", LessonAction::Address.key());
            canvas.text(x, y, &hint, Ink::Dim);
        }
    }
    ways.len() as u16 + 1
}

/// What the teacher should look into, a line for each kind.
fn notices(class: &Class) -> Vec<String> {
    let wrong = class.report.wrong_clients.iter().map(ToString::to_string);
    let filtered = class.students().filter(|player| player.filtered_name.is_some());
    let filtered = filtered.map(|player| player.name.to_string());
    let undo = format!("Renamed by the filter, which {} undoes", LessonAction::Unfilter.key());
    let absent = class.report.absent.iter().map(ToString::to_string);
    let handed_in = class.report.workshop.hand_ins.iter().map(|work| work.name.to_string());
    let hand_ins = format!("Handed in, which {} shows", LessonAction::Workshop.key());
    let poor = class.students().filter(|player| player.link.is_some_and(|link| link.poor));
    let poor = poor.map(|player| player.name.to_string());
    let shared = class.report.shared_codes.iter().map(|code| code.name.to_string());
    let choose = LessonAction::Roster.key();
    let strays = class.report.stray_codes.iter().map(|StrayCodes { roster, students }| {
        format!(
            "{} came with codes of {roster}. If this is their lesson, press {choose}.",
            counted(*students, "student")
        )
    });
    let lists = [
        listing("Code used on a second device", shared.collect()),
        listing("Poor link", poor.collect()),
        listing(&hand_ins, handed_in.collect()),
        listing("Absent", absent.collect()),
        listing("Must download the client again", wrong.collect()),
        listing(&undo, filtered.collect()),
    ];
    strays.chain(lists.into_iter().flatten()).collect()
}

fn listing(heading: &str, names: Vec<String>) -> Option<String> {
    (!names.is_empty()).then(|| format!("{heading} ({}): {}", names.len(), names.join(", ")))
}

fn entries(class: &Class, canvas: &mut Canvas, area: Rect) {
    if class.entries.is_empty() {
        canvas.text(area.x, area.y, "Nobody has joined yet.", Ink::Text);
    }
    let rows = class.entries.len().div_ceil(COLUMNS);
    let overflows = rows > area.height.into() && area.height > 1;
    let area = Rect { height: area.height - u16::from(overflows), ..area };
    let shown = Menu { cursor: class.cursor / COLUMNS }.window(rows, area.height);
    if overflows {
        let above = shown.start * COLUMNS;
        let below = class.entries.len().saturating_sub(shown.end * COLUMNS);
        let rest = format!("({above} more above and {below} below; the arrows scroll)");
        canvas.text(area.x, area.bottom(), &rest, Ink::Dim);
    }

    let width = area.width / COLUMNS as u16 - 1;
    let cell = |(index, entry)| {
        let (text, ink) = label(class, entry);
        let style = if index == class.cursor { canvas.highlight(ink) } else { ink.on(canvas) };
        canvas.line(fit(&text, width.into()), style)
    };
    let mut sheet = Sheet::new(vec![Column::left("", width); COLUMNS]);
    for row in shown {
        sheet.push(class.entries.iter().enumerate().skip(row * COLUMNS).take(COLUMNS).map(cell));
    }
    sheet.draw(canvas, area, 0);
}

fn label(class: &Class, entry: &Entry) -> (String, Ink) {
    match entry {
        Entry::Kicked(name) => (format!("{name:14} kicked"), Ink::Dim),
        Entry::Room(name) => {
            (format!("[{name}] {}", class.room(name).map_or("", |room| &room.phase)), Ink::Accent)
        }
        Entry::Player { name, room } => {
            let found = class.player(name, room).zip(class.room(room));
            let (note, ink) = found.map_or(("", Ink::Dim), |(player, room)| note(player, room));
            let is_bot = found.is_some_and(|(player, _)| player.kind == PlayerKind::Bot);
            (format!("{name:14} {}", if is_bot && ink != Ink::Killer { "BOT" } else { note }), ink)
        }
    }
}

fn note(player: &PlayerReport, room: &RoomReport) -> (&'static str, Ink) {
    let is_between_races = !room.is_racing();
    match (player.trouble, player.state) {
        (Some(Trouble::Disconnected), _) => ("OFFLINE", Ink::Killer),
        (Some(Trouble::Lagging), _) => ("LAGGING", Ink::Killer),
        _ if is_between_races && player.ready => ("ready", Ink::Goal),
        _ if is_between_races => ("waiting", Ink::Text),
        (_, Status::Waiting) => ("next race", Ink::Text),
        _ if &*room.phase == "countdown" => ("starting", Ink::Text),
        (Some(Trouble::Idle), _) => ("IDLE", Ink::Star),
        (Some(Trouble::Stuck), _) => ("STUCK", Ink::Star),
        (None, Status::Finished) => ("finished", Ink::Goal),
        (None, Status::Out) => ("out", Ink::Dim),
        (None, Status::Shielded | Status::Racing | Status::Caught) => ("racing", Ink::Text),
    }
}

fn detail(class: &Class) -> Option<String> {
    Some(match class.selected()? {
        Entry::Kicked(name) => format!("{name} was kicked; {} readmits.", LessonAction::Kick.key()),
        Entry::Room(name) => room_detail(class.room(name)?),
        Entry::Player { name, room } => player_detail(class.player(name, room)?, room),
    })
}

fn room_detail(room: &RoomReport) -> String {
    let RoomReport { name, round, board, watchers, .. } = room;
    let doing = match &*room.phase {
        "countdown" => format!("counting down to {board}"),
        "race" => format!("in round {round} on {board}"),
        "results" => format!("showing the results of {board}"),
        _ => format!("waiting to play {board}"),
    };
    format!(
        "Room {name} is {doing}: {}, {watchers} watching",
        counted(room.players.len(), "player")
    )
}

fn player_detail(player: &PlayerReport, room: &str) -> String {
    let PlayerReport { name, total, extra_shield, extra_lives, .. } = player;
    let mut words = name.to_string();
    if let Some(typed) = player.filtered_name.as_ref().or(player.chosen_name.as_ref()) {
        words += &format!(" ({typed})");
    }
    words += &format!(" in {room}");
    if let Some(team) = player.team {
        words += &format!(", team {}", team_name(team));
    }
    words += &format!(": {}, total {total}", counted(player.place_points, "point"));
    if *extra_shield > 0 || *extra_lives > 0 {
        words += &format!(", shield +{extra_shield}, lives +{extra_lives}");
    }
    words
}

fn switches(report: &ClassReport) -> String {
    let is_over = report.tournament.as_ref().map(|tournament| tournament.over);
    let podium = format!("{} shows the podium", LessonAction::Tournament.key());
    let code = report.code.as_ref().map(|code| format!("code {code}"));
    let switches = [
        report.roster.as_deref().or((!report.rosters.is_empty()).then_some("NO ROSTER")),
        report.practice.then_some("PRACTICE"),
        report.for_bots.then_some("BOTS"),
        report.hold.then_some("HOLD"),
        report.frozen.is_some().then_some("FROZEN"),
        report.locked.then_some("LOCKED"),
        report.workshop.open.then_some("WORKSHOP"),
        is_over.map(|is_over| if is_over { &podium } else { "TOURNAMENT" }),
        code.as_deref(),
    ];
    switches.into_iter().flatten().collect::<Vec<_>>().join("  ")
}
