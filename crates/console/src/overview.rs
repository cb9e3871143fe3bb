//! The main screen: how to join, every room and player, and the keys.

use escape_client::Ink;
use escape_client::ui::{Canvas, Column, Menu, Paint, Rect, Sheet, fit};
use escape_protocol::control::{ClassReport, RoomReport};
use escape_protocol::counted;
use escape_view::Tone;
use escape_view::lesson::{self, Presence, Student, students};

use crate::class::{Answer, COLUMNS, Class, Entry};

const MAX_WAYS_IN: usize = 4;
const WARNING_ROWS: u16 = 4;
/// For what came of the last key.
const ANSWER_ROWS: u16 = 2;
const KEYS: &str = "s start  h hold  f freeze  w watch  arrows pick  Enter student  m menu";

pub(crate) fn draw(class: &Class, canvas: &mut Canvas) {
    let area = canvas.area();
    let report = &class.report;
    canvas.title(&format!("Escape! {}", report.playing), &switches(report));
    let bar_top = area.height - 1;
    let answer_rows = answer_rows(class, area);
    let detail_row = bar_top - answer_rows - 1;
    let between = |y: u16| Rect::new(1, y, area.width - 1, detail_row.saturating_sub(y));

    let mut y = ways_in(class, canvas);
    if let Some(warning) = &report.warning {
        y = canvas.paragraph(Rect { height: WARNING_ROWS, ..between(y) }, warning, Ink::Killer);
    }
    for notice in notices(report) {
        canvas.text(1, y, &notice, Ink::Star);
        y += 1;
    }
    let has_room_for_gap = usize::from(between(y).height) > class.entries.len().div_ceil(COLUMNS);
    entries(class, canvas, between(y + u16::from(has_room_for_gap)));

    canvas.clear(Rect::new(0, detail_row, area.width, area.height - detail_row));
    canvas.text(1, detail_row, &detail(class), Ink::Text);
    let y = answer(class, canvas, detail_row + 1, answer_rows);
    if let Some(Presence::Seated(player, _)) = class.selected_student().map(|it| it.presence)
        && let Some(link) = player.link.filter(|_| y < bar_top)
    {
        let (label, ink) = if link.poor { ("Poor link", Ink::Killer) } else { ("Link", Ink::Dim) };
        canvas.text(1, y, &format!("{label}: {link}"), ink);
    }
    canvas.footer(KEYS, Ink::Dim);
}

/// A long answer, such as a list of the bots that were left out, may take half of the screen.
fn answer_rows(class: &Class, area: Rect) -> u16 {
    let length = class.answer.as_ref().map_or(0, |answer| answer.words.chars().count());
    match length.div_ceil(usize::from(area.width - 2)) {
        rows if rows <= usize::from(ANSWER_ROWS) => ANSWER_ROWS,
        // Wrapping leaves the end of each row empty.
        rows => (rows + rows / 4 + 1).min(usize::from(area.height / 2)) as u16,
    }
}

/// Gives the row after it.
fn answer(class: &Class, canvas: &mut Canvas, y: u16, rows: u16) -> u16 {
    let Some(Answer { words, ink, .. }) = &class.answer else { return y };
    canvas.paragraph(Rect::new(1, y, canvas.area().width - 2, rows), words, *ink)
}

/// Gives the row after them.
fn ways_in(class: &Class, canvas: &mut Canvas) -> u16 {
    let report = &class.report;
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
            canvas.text(x, y, "  (the menu has other addresses)", Ink::Dim);
        }
    }
    let y = ways.len() as u16 + 1;
    let Some(page) = &class.page else { return y };
    let (words, ink) = match page.has_failed() {
        true => ("no browser could be opened here, so use this console", Ink::Star),
        false => ("press m and then Enter to open it in a browser", Ink::Text),
    };
    let x = canvas.text(1, y, &format!("{:>14}  ", "Your page:"), Ink::Dim);
    canvas.text(x, y, words, ink);
    y + 1
}

fn notices(report: &ClassReport) -> Vec<String> {
    let handed_in = report.workshop.hand_ins.iter().map(|work| work.name.to_string());
    let absent = report.absent_on_screen.iter().map(ToString::to_string);
    let lists = [listing("Handed in", handed_in.collect()), listing("Absent", absent.collect())];
    lesson::notices(report).into_iter().chain(lists.into_iter().flatten()).collect()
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
    let students = students(&class.report);
    let cell = |(index, entry)| {
        let (text, ink) = label(class, &students, entry);
        let style = if index == class.cursor { canvas.highlight(ink) } else { ink.on(canvas) };
        canvas.line(fit(&text, width.into()), style)
    };
    let mut sheet = Sheet::new(vec![Column::left("", width); COLUMNS]);
    for row in shown {
        sheet.push(class.entries.iter().enumerate().skip(row * COLUMNS).take(COLUMNS).map(cell));
    }
    sheet.draw(canvas, area, 0);
}

fn label(class: &Class, students: &[Student], entry: &Entry) -> (String, Ink) {
    match entry {
        Entry::Room(name) => {
            (format!("[{name}] {}", class.room(name).map_or("", |room| &room.phase)), Ink::Accent)
        }
        Entry::Student(place, name, _) => {
            // Capitals stand out where there is no colour.
            let (state, ink) = match students[*place].state() {
                (state, Tone::Bad) => (state.to_uppercase(), Ink::Killer),
                (state, Tone::Notable) => (state.to_uppercase(), Ink::Star),
                (state, Tone::Good) => (state.into(), Ink::Goal),
                (state, Tone::Plain) => (state.into(), Ink::Text),
                (state, Tone::Quiet) => (state.into(), Ink::Dim),
            };
            (format!("{name:14} {state}"), ink)
        }
    }
}

fn detail(class: &Class) -> String {
    let student = class.selected_student().map(|student| student.detail());
    student.or_else(|| class.selected_room().map(room_detail)).unwrap_or_default()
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

fn switches(report: &ClassReport) -> String {
    let is_over = report.tournament.as_ref().map(|tournament| tournament.over);
    let code = report.code.as_ref().map(|code| format!("code {code}"));
    let switches = [
        report.roster.as_deref().or((!report.rosters.is_empty()).then_some("NO ROSTER")),
        report.practice.then_some("PRACTICE"),
        report.for_bots.then_some("BOTS"),
        report.hold.then_some("HOLD"),
        report.frozen.is_some().then_some("FROZEN"),
        report.locked.then_some("LOCKED"),
        report.workshop.open.then_some("WORKSHOP"),
        is_over.map(|is_over| if is_over { "PODIUM" } else { "TOURNAMENT" }),
        code.as_deref(),
    ];
    switches.into_iter().flatten().collect::<Vec<_>>().join("  ")
}
