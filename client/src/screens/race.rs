//! A race: the status lines around the field, and the side panel where there is room for it.

use escape_protocol::{Phase, Player, Pos, Scene};
use escape_view::{Fact, News, NewsKind};
use unicode_width::UnicodeWidthStr;

use super::{common_hints, joined, legend, standings, viewport};
use crate::settings::Piece;
use crate::ui::{Canvas, Hint, Rect, key_bar};
use crate::{Action, App, Ink};

/// The field keeps at least this, or its board's width, before the panel gets any.
const FIELD_WIDTH: u16 = 75;
/// The status line leaves this much for the level's name.
const HEADING_WIDTH: u16 = 22;
/// For how long the bottom line teaches the keys, before it turns to the race.
const TEACHING_ROUNDS: u32 = 25;

/// Gives the top left cell on screen.
pub(crate) fn race(app: &App, scene: &Scene, canvas: &mut Canvas) -> Pos {
    let mut area = canvas.body();
    let spare = area.width.saturating_sub(app.terrain.cols().min(FIELD_WIDTH));
    let is_wide = area.width >= FIELD_WIDTH + standings::MIN_WIDTH;
    let mut panel = None;
    if spare >= standings::MIN_WIDTH && (is_wide || app.viewer.standings().len() > 1) {
        let width = spare.min(standings::MAX_WIDTH);
        area.width = (area.width - width).min(app.terrain.cols().max(FIELD_WIDTH) + 4);
        panel = Some(Rect { x: area.width, width, ..area });
    }
    // The round that the step belongs to is about to come, and brings the words up to date.
    let keeps_words = app.has_only_stepped && canvas.keep_all_but(area);
    if let Some(panel) = panel.filter(|_| !keeps_words) {
        standings::panel(app, scene, canvas, panel);
    }

    let focus = app.viewer.focus(app.following);
    let camera = viewport::draw(app, scene, canvas, area, focus);
    guidance(app, scene, canvas, area, focus);
    if keeps_words {
        return camera;
    }
    match &app.hud {
        Some(hud) => {
            let mut facts = app.viewer.status();
            facts.retain(|fact| fact.kind == escape_view::FactKind::Condition);
            top_line(app, canvas, &hud.left, facts, &hud.right);
            canvas.footer(&hud.keys, Ink::Dim);
        }
        None => {
            top_line(app, canvas, &app.viewer.heading(), app.viewer.status(), "");
            bottom_line(app, scene, canvas, focus);
        }
    }
    camera
}

/// The level's lesson above the board and its legend below. Where the board needs every row they
/// may cover its outermost ones, but only until the race begins. A bot's note always may.
fn guidance(app: &App, scene: &Scene, canvas: &mut Canvas, area: Rect, focus: Option<&Player>) {
    let spare_rows = area.height.saturating_sub(app.terrain.rows());
    let is_starting = scene.round == 0;
    let is_fogged_out = scene.lit.is_some() && app.me().is_none();
    let centred = |width: usize| area.width.saturating_sub(width as u16) / 2;
    if let Some(lesson) =
        app.viewer.lesson().filter(|_| is_starting || spare_rows >= 2 || is_fogged_out)
    {
        let lesson = format!(" {lesson} ");
        canvas.text(centred(lesson.width()), area.y, &lesson, Ink::Accent);
    }

    let is_wanted = scene.info.has_blaster || matches!(scene.phase, Phase::Countdown(_));
    if is_wanted && (is_starting || spare_rows >= 1) {
        let mut entries = app.viewer.legend();
        if scene.info.has_blaster {
            entries.retain(|entry| entry.symbol.is_blasters());
        }
        let lines = legend::lines(canvas, &entries, area.width);
        let room = if is_starting { lines.len() } else { spare_rows.div_ceil(2).into() };
        for (y, line) in (area.y..area.bottom()).rev().zip(lines.into_iter().take(room).rev()) {
            let line = joined([canvas.line(" ", Ink::Dim), line]);
            canvas.write(centred(line.width()), y, &line);
        }
    }

    let mut notes = scene.annotations.iter().filter(|said| !said.note.is_empty());
    if let Some(said) = notes.find(|said| focus.is_some_and(|focus| focus.id == said.seat)) {
        canvas.text(1, area.bottom() - 1, &format!(" {} ", said.note), canvas.highlight(Ink::Star));
    }
}

/// Drops the facts that are least needed until the rest fit.
fn top_line(app: &App, canvas: &mut Canvas, left: &str, mut facts: Vec<Fact>, ending: &str) {
    let room = usize::from(canvas.area().width - HEADING_WIDTH);
    let width = |facts: &[Fact]| facts.iter().map(|fact| fact.text.width() + 2).sum::<usize>();
    while let Some(least) =
        facts.iter().map(|fact| fact.kind).max().filter(|_| width(&facts) > room)
    {
        facts.retain(|fact| fact.kind != least);
    }
    let way = way(app, canvas).filter(|way| width(&facts) + way.width() <= room);
    let mut parts: Vec<_> = way.iter().map(|way| canvas.line(way, Ink::Text)).collect();
    parts.extend(facts.iter().map(|fact| canvas.line(&fact.text, fact.tone)));
    parts.extend((!ending.is_empty()).then(|| canvas.line(ending, Ink::Text)));
    let spaced = parts.into_iter().flat_map(|part| [canvas.line("  ", Ink::Text), part]);
    canvas.title_with(left, &joined(spaced.skip(1)));
}

fn way(app: &App, canvas: &Canvas) -> Option<String> {
    app.me().filter(|me| me.status.is_on_board())?;
    let heading = app.controls.heading();
    Some(heading.map_or("stopped".into(), |dir| format!("{} {dir:?}", canvas.preset.arrow(dir))))
}

fn bottom_line(app: &App, scene: &Scene, canvas: &mut Canvas, focus: Option<&Player>) {
    if let Some(news) = app.viewer.news() {
        let words = format!("{} {}", news.text, advice(app, canvas, &news, focus));
        return canvas.footer(&format!(" {} ", words.trim()), canvas.highlight(news.tone));
    }
    let preset = canvas.preset;
    let mut weapons = Vec::new();
    if scene.info.has_blaster {
        weapons.extend([preset.hint(Action::Fire, "fire"), preset.hint(Action::Warp, "warp")]);
    } else if app.viewer.decoy_is_ready() {
        weapons.push(preset.hint(Action::Fire, "decoy"));
    }

    let neighbours = app.viewer.neighbours();
    let rivals: Vec<_> = neighbours.ahead.into_iter().chain(neighbours.behind).collect();
    if rivals.is_empty() || scene.round < TEACHING_ROUNDS {
        let steer = if weapons.is_empty() { "or arrows steer" } else { "steer" };
        let mut hints = vec![preset.steering_hint(steer)];
        hints.extend(weapons);
        hints.push(preset.hint(Action::Stop, "stop"));
        hints.extend(common_hints(preset));
        return canvas.footer(&key_bar(&hints), Ink::Dim);
    }
    let hints: Vec<Hint> = weapons.into_iter().chain([preset.hint(Action::Help, "help")]).collect();
    let keys = format!("{}    ", key_bar(&hints));
    let x = canvas.text(1, canvas.area().height - 1, &keys, Ink::Dim);
    canvas.text(x, canvas.area().height - 1, &rivals.join(", "), Ink::Text);
}

/// What the keys can do about the news.
fn advice(app: &App, canvas: &Canvas, news: &News, focus: Option<&Player>) -> String {
    let preset = canvas.preset;
    match (news.kind, focus) {
        (NewsKind::Countdown, _) => format!("You are {}. Steer now.", preset.glyph(Piece::You)),
        (NewsKind::Watching, _) if news.can_skip => "Enter skips to the results.".into(),
        (NewsKind::Watching, _) if app.offers_yard() => "Steer to try the keys.".into(),
        (NewsKind::Watching, Some(focus)) => {
            let next = preset.key_for(Action::Follow);
            let is_all_there_is = app.me().is_none() && news.text.is_empty();
            let keys = if is_all_there_is { key_bar(&common_hints(preset)) } else { String::new() };
            format!("Watching {} ({next}: next). {keys}", focus.name)
        }
        _ => String::new(),
    }
}
