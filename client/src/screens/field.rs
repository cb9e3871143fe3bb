//! The board and the figures on it, scrolled to follow one player.

use escape_protocol::{Dir, HunterKind, Phase, Player, Pos, Snapshot, Status};

use super::badge;
use crate::settings::{Piece, Steering};
use crate::ui::{Canvas, Paint, Rect};
use crate::{App, Ink, Mark};

/// The part of the board that is on screen, and where.
struct Viewport {
    screen: Rect,
    corner: Pos,
}

impl Viewport {
    fn place(&self, at: Pos) -> Option<(u16, u16)> {
        let col = at.col.checked_sub(self.corner.col).filter(|&col| col < self.screen.width)?;
        let row = at.row.checked_sub(self.corner.row).filter(|&row| row < self.screen.height)?;
        Some((self.screen.x + col, self.screen.y + row))
    }

    fn put(&self, canvas: &mut Canvas, at: Pos, glyph: char, paint: impl Paint) {
        if let Some((x, y)) = self.place(at) {
            canvas.put(x, y, glyph, paint);
        }
    }
}

/// Scrolls one axis no further than keeps `focus` in the middle third.
fn scrolled(corner: Option<u16>, focus: u16, shown: u16, whole: u16) -> u16 {
    let corner = corner.unwrap_or(focus.saturating_sub(shown / 2));
    let (least, most) = (focus.saturating_sub(shown * 2 / 3), focus.saturating_sub(shown / 3));
    corner.clamp(least, most).min(whole - shown)
}

pub(crate) fn draw(
    app: &mut App,
    canvas: &mut Canvas,
    area: Rect,
    snapshot: &Snapshot,
    focus: Option<&Player>,
) {
    let (rows, cols) = (app.terrain.rows(), app.terrain.cols);
    let (width, height) = (cols.min(area.width), rows.min(area.height));
    let centre =
        focus.and_then(|player| player.figure).map_or(snapshot.board.start, |figure| figure.at);
    let corner = Pos {
        row: scrolled(app.camera.map(|at| at.row), centre.row, height, rows),
        col: scrolled(app.camera.map(|at| at.col), centre.col, width, cols),
    };
    app.camera = Some(corner);
    let screen = Rect::new(
        area.x + (area.width - width) / 2,
        area.y + (area.height - height) / 2,
        width,
        height,
    );
    let view = Viewport { screen, corner };

    ground(app, canvas, &view);
    effects(app, canvas, &view, snapshot);
    let sealed = snapshot.extras.as_ref().is_some_and(|extras| extras.sealed);
    view.put(
        canvas,
        snapshot.board.goal,
        canvas.preset.glyph(Piece::Goal),
        if sealed { Ink::Dim } else { Ink::Goal },
    );
    for &at in snapshot.portals().iter().flatten() {
        app.terrain
            .cell(at)
            .inspect(|&mark| view.put(canvas, at, mark, canvas.highlight(Ink::Wall).bold()));
    }
    if snapshot.stage.goal_counts {
        point_to_goal(canvas, &view, snapshot.board.goal);
    }
    figures(app, canvas, &view, snapshot);
}

fn ground(app: &App, canvas: &mut Canvas, view: &Viewport) {
    let (terrain, wall) = (&app.terrain, Ink::Wall.on(canvas));
    for place in view.screen.positions() {
        let (row, col) = (place.y - view.screen.y, place.x - view.screen.x);
        let at = Pos { row: view.corner.row + row, col: view.corner.col + col };
        match terrain.cell(at) {
            Some('#') => canvas.put(
                place.x,
                place.y,
                canvas.preset.wall(|dir| terrain.outline_runs(at, dir)),
                wall,
            ),
            Some(' ' | 'Y' | 'Z') if terrain.is_lit(at) => {
                canvas.put(place.x, place.y, '.', Ink::Dim)
            }
            Some(' ' | 'X' | 'Y' | 'Z') | None => {}
            Some(drawing) => canvas.put(place.x, place.y, drawing, Ink::Dim.on(canvas).dim()),
        }
    }
}

/// Whatever lies on the floor, under the figures.
fn effects(app: &App, canvas: &mut Canvas, view: &Viewport, snapshot: &Snapshot) {
    let preset = canvas.preset;
    let mut on_floor = |at, Mark(glyph, ink)| {
        if app.terrain.is_floor(at) {
            view.put(canvas, at, glyph, ink);
        }
    };
    app.hud.iter().flat_map(|hud| &hud.marks).for_each(|&(at, mark)| on_floor(at, mark));
    for &(at, age) in app.feed.bursts.iter().filter(|_| !preset.reduced_motion) {
        let reach = i16::from(age / 2 + 1);
        for (rows, cols) in [(-1, -1), (-1, 1), (1, -1), (1, 1), (0, -2), (0, 2), (-1, 0), (1, 0)] {
            let (row, col) = (
                at.row.wrapping_add_signed(rows * reach),
                at.col.wrapping_add_signed(cols * (reach + i16::from(age % 2))),
            );
            on_floor(
                Pos { row, col },
                Mark([';', '\'', ',', '.'][usize::from(age) % 4], Ink::Killer),
            );
        }
    }

    let Some(figure) = app.me().filter(|me| me.status.is_on_board()).and_then(|me| me.figure)
    else {
        return;
    };
    let pointing = if preset.steering == Steering::Retro || snapshot.is_blaster() {
        app.facing()
    } else {
        app.heading()
    };
    if let Some(dir) = pointing {
        on_floor(figure.at.step(dir), Mark(preset.arrow(dir), Ink::Accent));
    }
    if let (Phase::Countdown(seconds), Some((x, y))) = (snapshot.phase, view.place(figure.at)) {
        let (label, x) = match x + 9 < view.screen.right() {
            true => (format!(" YOU {seconds} "), x + 2),
            false => (format!(" {seconds} YOU "), x.saturating_sub(8)),
        };
        canvas.text(x, y, &label, canvas.highlight(Ink::Accent));
    }
}

/// Hunters cover rivals, since they matter more, and one's own figure covers everything.
fn figures(app: &App, canvas: &mut Canvas, view: &Viewport, snapshot: &Snapshot) {
    let own = app.me().or(app.following.and_then(|id| snapshot.player(id)));
    for player in snapshot.players.iter().filter(|player| player.status.is_on_board()) {
        let (glyph, style) = badge(app, canvas, player);
        player.figure.inspect(|figure| view.put(canvas, figure.at, glyph, style));
    }
    for hunter in &snapshot.hunters {
        let (piece, ink) = match hunter.kind {
            HunterKind::Star => (Piece::Star, Ink::Star),
            HunterKind::Killer => (Piece::Killer, Ink::Killer),
        };
        hunter
            .figure
            .inspect(|figure| view.put(canvas, figure.at, canvas.preset.glyph(piece), ink));
    }
    let mut things: Vec<_> = snapshot.extras.iter().flat_map(|extras| &extras.things).collect();
    // Bosses come last in the list of kinds, and must not be covered.
    things.sort_by_key(|thing| thing.kind as u8);
    for thing in things {
        let (glyph, ink) = canvas.preset.thing(thing.kind, thing.dir);
        view.put(canvas, thing.at, glyph, ink);
    }
    if let Some((player, figure)) = own.and_then(|player| Some((player, player.figure?))) {
        let ink = match player.status {
            Status::Shielded => Ink::Accent,
            Status::Finished => Ink::Goal,
            Status::Caught | Status::Out => Ink::Killer,
            Status::Racing | Status::Waiting => Ink::You,
        };
        view.put(canvas, figure.at, badge(app, canvas, player).0, canvas.highlight(ink).bold());
    }
}

/// When the goal is off screen, an arrow at the nearest edge says which way it lies.
fn point_to_goal(canvas: &mut Canvas, view: &Viewport, goal: Pos) {
    if view.place(goal).is_some() || view.screen.width < 4 || view.screen.height == 0 {
        return;
    }
    let (last_row, last_col) =
        (view.corner.row + view.screen.height - 1, view.corner.col + view.screen.width - 1);
    let off = [
        goal.row < view.corner.row,
        goal.col > last_col,
        goal.row > last_row,
        goal.col < view.corner.col,
    ];
    let arrows =
        Dir::ALL.into_iter().filter(|&dir| off[dir as usize]).map(|dir| canvas.preset.arrow(dir));
    let label: String = [canvas.preset.glyph(Piece::Goal)].into_iter().chain(arrows).collect();
    let nearest = Pos {
        row: goal.row.clamp(view.corner.row, last_row),
        col: goal.col.clamp(view.corner.col, last_col - 2),
    };
    if let Some((x, y)) = view.place(nearest) {
        canvas.text(x, y, &label, canvas.highlight(Ink::Goal));
    }
}
