//! Between races: a few pages to turn through, under one title and over one call to action.

use escape_protocol::{Phase, Scene};
use escape_view::Scoreboard;

use super::results::{self, Columns};
use super::{common_hints, joined, lobby, podium};
use crate::ui::{Canvas, Hint, Rect, key_bar};
use crate::{Action, App, Ink};

const MAX_NOTES: usize = 4;
/// A shorter aside is in the corner already.
const LONG_ASIDE: usize = 20;
/// Under the list: the call to action, and the keys.
const BOTTOM_ROWS: u16 = 2;

#[derive(Clone, Copy)]
enum Page<'a> {
    Lobby,
    Podium(&'a Scoreboard),
    /// The race beside the standings.
    Summary(&'a Scoreboard, &'a Scoreboard),
    Race(&'a Scoreboard, Columns),
    Standings(&'a Scoreboard),
}

impl Page<'_> {
    fn name(self) -> &'static str {
        match self {
            Self::Lobby => "who is in",
            Self::Podium(_) => "podium",
            Self::Summary(..) => "summary",
            Self::Race(_, Columns::Brief) => "everyone",
            Self::Race(_, Columns::Racing | Columns::Shooting) => "details",
            Self::Standings(_) => "standings",
        }
    }
}

/// Gives how far the page's list could be scrolled.
pub(crate) fn between_races(app: &App, scene: &Scene, canvas: &mut Canvas) -> usize {
    let race = app.viewer.results();
    let overall = app.viewer.overall();
    title(app, scene, canvas);
    let bottom = notes(app, scene, canvas);
    let mut area = Rect { height: bottom.saturating_sub(1), ..canvas.body() };

    let pages = pages(scene, race.as_ref(), overall.as_ref(), area);
    let page = pages[app.page % pages.len()];
    let next = Some(pages[(app.page + 1) % pages.len()]).filter(|_| pages.len() > 1);
    call_to_action(app, canvas, next);
    if !matches!(page, Page::Lobby) {
        area = own_lines(app, canvas, race.as_ref(), overall.as_ref(), area);
    }
    match page {
        Page::Lobby => lobby::draw(app, scene, canvas, area),
        Page::Podium(overall) => {
            let below = podium::draw(canvas, &overall.podium(), area);
            results::standings(app, scene, canvas, overall).draw(canvas, below, app.scroll)
        }
        Page::Summary(race, overall) => {
            let left = Rect { width: area.width / 2, ..area };
            let right = Rect { x: left.right() + 2, width: left.width - 2, ..area };
            let race = results::race(app, scene, canvas, race, Columns::Brief);
            let overall = results::standings(app, scene, canvas, overall);
            race.draw(canvas, left, app.scroll).max(overall.draw(canvas, right, app.scroll))
        }
        Page::Race(race, columns) => {
            results::race(app, scene, canvas, race, columns).draw(canvas, area, app.scroll)
        }
        Page::Standings(overall) => {
            results::standings(app, scene, canvas, overall).draw(canvas, area, app.scroll)
        }
    }
}

/// The pages that there are, from the one that says most in the room that there is.
fn pages<'a>(
    scene: &Scene,
    race: Option<&'a Scoreboard>,
    overall: Option<&'a Scoreboard>,
    area: Rect,
) -> Vec<Page<'a>> {
    let mut pages = Vec::new();
    pages.extend(overall.filter(|overall| overall.is_final).map(Page::Podium));
    match race {
        None => pages.push(Page::Lobby),
        Some(race) if area.width < results::FULL_WIDTH => {
            pages.push(Page::Race(race, Columns::Brief))
        }
        Some(race) => {
            let is_crowded = race.lines.len() + 2 > usize::from(area.height);

            pages.extend(
                overall.filter(covers_several_races).map(|overall| Page::Summary(race, overall)),
            );
            pages.extend(is_crowded.then_some(Page::Race(race, Columns::Brief)));
            let is_blaster = scene.info.has_blaster;
            pages.extend(is_blaster.then_some(Page::Race(race, Columns::Shooting)));
            pages.push(Page::Race(race, Columns::Racing));
        }
    }
    pages.extend(overall.map(Page::Standings));
    pages
}

/// Until then the standings only repeat the results.
fn covers_several_races(overall: &&Scoreboard) -> bool {
    overall.lines.iter().any(|line| line.races > 1)
}

fn title(app: &App, scene: &Scene, canvas: &mut Canvas) {
    let left = match scene.phase {
        Phase::Results(_) => format!("Results  {}", app.viewer.heading()),
        _ => format!("Escape!  Lobby of room {}", scene.info.room),
    };
    let right = app.viewer.verdict().unwrap_or_else(|| format!("{} in", scene.players.len()));
    canvas.title(&left, &right);
}

/// The viewer's own places, and the teams' scores. Gives the room that is left.
fn own_lines(
    app: &App,
    canvas: &mut Canvas,
    race: Option<&Scoreboard>,
    overall: Option<&Scoreboard>,
    area: Rect,
) -> Rect {
    let mut y = area.y;
    let in_race = race.and_then(Scoreboard::my_summary).map(|place| format!("You came {place}. "));
    let says_more = overall.filter(|overall| race.is_none() || covers_several_races(overall));
    let in_all =
        says_more.and_then(Scoreboard::my_summary).map(|place| format!("Overall: {place}."));
    let places: String = in_race.into_iter().chain(in_all).collect();
    if !places.is_empty() {
        y = canvas.paragraph(Rect::new(1, y, area.width - 1, 2), &places, Ink::Goal);
    }
    let teams = app.viewer.teams();
    if race.is_some() && !teams.is_empty() {
        let scores = teams.iter().map(|team| {
            let yours = if team.is_yours { " (yours)" } else { "" };
            let words = format!("{}{yours} {}  ", team.name, team.score);
            canvas.line(words, canvas.team(team.team).bold())
        });
        canvas.write(1, y, &joined(scores));
        y += 1;
    }
    for board in race.into_iter().chain(overall).filter(|board| !board.tie_break.is_empty()) {
        canvas.text(1, y, &board.tie_break, Ink::Dim);
        y += 1;
    }
    Rect { y, height: area.bottom().saturating_sub(y), ..area }
}

/// What the server has to say, above the bottom lines. Gives the row at which it starts.
fn notes(app: &App, scene: &Scene, canvas: &mut Canvas) -> u16 {
    let aside = Some(&*app.aside).filter(|aside| aside.len() > LONG_ASIDE);
    let personal = app.personal.iter().map(|line| &**line).chain(aside);
    let bulletin = scene.bulletin.iter().take(MAX_NOTES);
    let notes: Vec<_> = (bulletin.map(|line| (&**line, Ink::Text)))
        .chain(personal.take(MAX_NOTES).map(|line| (line, Ink::Goal)))
        .take(usize::from(canvas.area().height / 4))
        .collect();
    let top = canvas.area().height - BOTTOM_ROWS - notes.len() as u16;
    for (y, (note, ink)) in (top..).zip(notes) {
        canvas.centred(y, note, ink);
    }
    top
}

fn call_to_action(app: &App, canvas: &mut Canvas, next: Option<Page>) {
    let Some(call) = app.viewer.call() else { return };
    let offer = call.offer.as_ref().map(|offer| format!("Press Enter {offer}."));
    let words = format!("{} {}", call.text, offer.unwrap_or_default());
    let y = canvas.area().height - BOTTOM_ROWS;
    canvas.centred(y, &format!(" {} ", words.trim()), canvas.highlight(Ink::Accent));

    let ready = call.offer.map(|_| Hint::new("Enter", "ready"));
    let turn = next.map(|page| canvas.preset.hint(Action::Follow, page.name()));
    let hints: Vec<_> = ready.into_iter().chain(turn).chain(common_hints(canvas.preset)).collect();
    canvas.footer(&key_bar(&hints), Ink::Dim);
}
