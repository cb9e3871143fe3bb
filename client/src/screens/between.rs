//! Between races: a few pages to turn through, under one title and over one call to action.

use escape_protocol::{Phase, Scene};
use escape_view::{Award, RaceMap, Review, Scoreboard};

use super::results::{self, Columns};
use super::{common_hints, lobby, podium, review, viewport};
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
    /// For a class that is too large for the lobby.
    Names,
    Podium(&'a Scoreboard),
    /// All that is said of the race, over the top of its table and of the standings.
    Summary(&'a Scoreboard),
    Race(&'a Scoreboard, Columns),
    Teams(&'a Review),
    Map(&'a RaceMap<'a>),
    Standings(&'a Scoreboard),
}

impl Page<'_> {
    fn name(self) -> &'static str {
        match self {
            Self::Lobby => "lobby",
            Self::Names => "who is in",
            Self::Podium(_) => "podium",
            Self::Summary(_) => "summary",
            Self::Race(_, Columns::Brief | Columns::Readiness) => "everyone",
            Self::Race(_, Columns::Racing | Columns::Shooting) => "details",
            Self::Teams(_) => "teams",
            Self::Map(_) => "map",
            Self::Standings(_) => "standings",
        }
    }
}

/// What the pages are made from.
struct Contents<'a> {
    race: Option<Scoreboard>,
    review: Option<Review>,
    overall: Option<Scoreboard>,
    map: Option<RaceMap<'a>>,
}

/// Gives the page that is shown, and how far its list could be scrolled.
pub(crate) fn between_races(app: &App, scene: &Scene, canvas: &mut Canvas) -> (usize, usize) {
    let viewer = &app.viewer;
    let review = scene.results().and_then(|_| viewer.review());
    let contents = Contents {
        race: viewer.results(),
        review,
        overall: viewer.overall(),
        map: viewer.race_map(),
    };
    let pages = contents.pages(scene, canvas.body());
    let nth = app.page % pages.len();
    let next = Some(pages[(nth + 1) % pages.len()]).filter(|_| pages.len() > 1);
    if let Page::Map(map) = pages[nth] {
        canvas.title(&format!("o {}", map.route_label), "! a catch  @ three or more");
        viewport::map(app, scene, canvas, canvas.body(), map);
        keys(app, canvas, next);
        return (nth, 0);
    }
    title(app, scene, canvas);
    let area = Rect { height: notes(app, scene, canvas).saturating_sub(1), ..canvas.body() };
    call_to_action(app, canvas);
    keys(app, canvas, next);
    (nth, contents.draw(pages[nth], app, scene, canvas, area))
}

impl Contents<'_> {
    /// From the one that says most.
    fn pages(&self, scene: &Scene, area: Rect) -> Vec<Page<'_>> {
        let mut pages =
            Vec::from_iter(self.overall.as_ref().filter(|it| it.is_final).map(Page::Podium));
        if let Some(race) = &self.race {
            pages.extend([Page::Summary(race), Page::Race(race, Columns::Brief)]);
            pages.extend(self.review.as_ref().filter(|it| !it.teams.is_empty()).map(Page::Teams));
            pages.extend(self.map.as_ref().map(Page::Map));
            if area.width >= results::FULL_WIDTH {
                pages.extend(scene.info.has_blaster.then_some(Page::Race(race, Columns::Shooting)));
                pages.push(Page::Race(race, Columns::Racing));
            }
        } else {
            pages.push(Page::Lobby);
            pages.extend((scene.players.len() > usize::from(area.height)).then_some(Page::Names));
        }
        pages.extend(self.overall.as_ref().map(Page::Standings));
        pages
    }

    /// Gives how far its list could be scrolled.
    fn draw(
        &self,
        page: Page,
        app: &App,
        scene: &Scene,
        canvas: &mut Canvas,
        mut area: Rect,
    ) -> usize {
        let sheet = match page {
            Page::Lobby | Page::Map(_) => {
                lobby::draw(app, scene, canvas, area);
                return 0;
            }
            Page::Teams(review) => {
                review::teams(canvas, area, review);
                return 0;
            }
            Page::Names => lobby::names(app, scene, canvas),
            Page::Podium(overall) => {
                area = podium::draw(canvas, &overall.podium(), area);
                area = self.words(app, canvas, area);
                results::standings(app, scene, canvas, overall)
            }
            Page::Summary(race) => {
                area = self.words(app, canvas, area);
                let mut left = area;
                if let Some(overall) = self.overall.as_ref().filter(|it| !it.is_of_one_race())
                    && area.width >= results::FULL_WIDTH
                {
                    left.width = area.width / 2 + 1;
                    let right =
                        Rect { x: left.right() + 1, width: area.width - left.width - 1, ..area };
                    results::standings(app, scene, canvas, overall)
                        .without_scrolling()
                        .draw(canvas, right, 0);
                }
                let is_roomy = left.width >= results::FULL_WIDTH;
                area = left;
                results::race(
                    app,
                    scene,
                    canvas,
                    race,
                    if is_roomy { Columns::Readiness } else { Columns::Brief },
                )
                .without_scrolling()
            }
            Page::Race(race, columns) => {
                let has_awards = self.review.as_ref().is_some_and(|it| !it.awards.is_empty());
                let rule = if has_awards && columns == Columns::Brief { Award::RULE } else { "" };
                for note in [&race.tie_break, rule].into_iter().filter(|it| !it.is_empty()) {
                    area = review::say(canvas, area, note, Ink::Dim);
                }
                results::race(app, scene, canvas, race, columns)
            }
            Page::Standings(overall) => {
                let notes = [
                    (app.viewer.my_overall().unwrap_or_default(), Ink::Goal),
                    (overall.tie_break.clone(), Ink::Dim),
                ];
                for (note, ink) in notes.into_iter().filter(|(note, _)| !note.is_empty()) {
                    area = review::say(canvas, area, &note, ink);
                }
                results::standings(app, scene, canvas, overall)
            }
        };
        sheet.draw(canvas, area, app.scroll)
    }

    /// The viewer's own lines, the teams and the awards. Gives the room that is left.
    fn words(&self, app: &App, canvas: &mut Canvas, mut area: Rect) -> Rect {
        let is_final = self.overall.as_ref().is_some_and(|it| it.is_final);
        let says_more = self.overall.as_ref().is_some_and(|it| !it.is_of_one_race());
        let overall = app.viewer.my_overall().filter(|_| says_more);
        if let Some(words) = overall.as_ref().filter(|_| is_final) {
            area = review::say(canvas, area, words, Ink::Goal);
        }
        let Some(review) = &self.review else { return area };
        area = review::own(canvas, area, review);
        if let Some(words) = overall.filter(|_| !is_final) {
            area = review::say(canvas, area, &words, Ink::Goal);
        }
        area = review::team_scores(canvas, area, review);
        review::awards(canvas, area, review)
    }
}

fn title(app: &App, scene: &Scene, canvas: &mut Canvas) {
    let left = match scene.phase {
        Phase::Results(_) => format!("Results  {}", app.viewer.heading()),
        _ => format!("Escape!  Lobby of room {}", scene.info.room),
    };
    let right = app.viewer.verdict().unwrap_or_else(|| format!("{} in", scene.players.len()));
    canvas.title(&left, &right);
}

/// What the server has to say, above the bottom lines. Gives the row at which it starts.
fn notes(app: &App, scene: &Scene, canvas: &mut Canvas) -> u16 {
    let aside = Some(&*app.aside).filter(|aside| aside.len() > LONG_ASIDE);
    let arrival = app.viewer.arrival();
    let personal =
        arrival.as_deref().into_iter().chain(app.personal.iter().map(|line| &**line)).chain(aside);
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

fn call_to_action(app: &App, canvas: &mut Canvas) {
    let Some(call) = app.viewer.call() else { return };
    let offer = call.offer.as_ref().map(|offer| format!("Press Enter {offer}."));
    let words = format!("{} {}", call.text, offer.unwrap_or_default());
    let y = canvas.area().height - BOTTOM_ROWS;
    canvas.centred(y, &format!(" {} ", words.trim()), canvas.highlight(Ink::Accent));
}

fn keys(app: &App, canvas: &mut Canvas, next: Option<Page>) {
    let ready = app.viewer.call().and_then(|call| call.offer).map(|_| Hint::new("Enter", "ready"));
    let back = app.can_look_back().then(|| Hint::new("Backspace", "last race"));
    let turn = next.map(|page| canvas.preset.hint(Action::Follow, page.name()));
    let hints: Vec<_> =
        ready.into_iter().chain(turn).chain(back).chain(common_hints(canvas.preset)).collect();
    canvas.footer(&key_bar(&hints), Ink::Dim);
}
