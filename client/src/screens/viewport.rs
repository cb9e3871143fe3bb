//! The board and the figures on it, scrolled to follow one player.

use escape_protocol::{Dir, HunterKind, Phase, Player, Pos, Scene, Status};
use escape_view::RaceMap;

use super::{badge, legend};
use crate::settings::{Piece, SteeringStyle};
use crate::ui::{Canvas, Paint, Rect};
use crate::{App, Ink, Mark, Preset};

/// Where the bits of a burst fly, in rows and columns.
const DEBRIS: [(i16, i16); 8] =
    [(-1, -1), (-1, 1), (1, -1), (1, 1), (0, -2), (0, 2), (-1, 0), (1, 0)];
const DEBRIS_BY_AGE: [char; 4] = [';', '\'', ',', '.'];

/// The part of the board that is on screen, and what it shows.
struct Viewport<'a> {
    app: &'a App,
    scene: &'a Scene,
    focus: Option<&'a Player>,
    screen: Rect,
    corner: Pos,
}

/// Scrolls one axis no further than keeps `focus` in the middle third.
fn scrolled(corner: Option<i16>, focus: i16, shown: u16, whole: u16) -> i16 {
    let [shown, whole] = [shown, whole].map(|cells| cells as i16);
    let focus = focus.clamp(0, whole);
    let corner = corner.unwrap_or(focus - shown / 2);
    corner.clamp(focus - shown * 2 / 3, focus - shown / 3).clamp(0, whole - shown)
}

/// Gives the top left cell on screen.
pub(crate) fn draw(
    app: &App,
    scene: &Scene,
    canvas: &mut Canvas,
    area: Rect,
    focus: Option<&Player>,
) -> Pos {
    let viewport = Viewport::new(app, scene, area, focus);
    viewport.ground(canvas);
    viewport.marks(canvas);
    viewport.own_arrow(canvas);
    viewport.landmarks(canvas);
    viewport.figures(canvas);
    viewport.countdown(canvas);
    viewport.corner
}

/// The board of the race that has ended, with a route and the catches. Digits would pass for portals.
pub(super) fn map(app: &App, scene: &Scene, canvas: &mut Canvas, area: Rect, map: &RaceMap) {
    let viewport = Viewport::new(app, scene, area, None);
    viewport.ground(canvas);
    for &at in map.route {
        viewport.put(canvas, at, 'o', Ink::Goal);
    }
    viewport.landmarks(canvas);
    for &(at, count) in map.catches {
        viewport.put(canvas, at, if count < 3 { '!' } else { '@' }, canvas.highlight(Ink::Killer));
    }
}

impl<'a> Viewport<'a> {
    fn new(app: &'a App, scene: &'a Scene, area: Rect, focus: Option<&'a Player>) -> Self {
        let terrain = &app.terrain;
        let width = terrain.cols().min(area.width);
        let height = terrain.rows().min(area.height);
        let figure = focus.and_then(|player| app.figure_of(player));
        let centre = figure.map_or(scene.board.start, |figure| figure.at);
        let corner = Pos {
            row: scrolled(app.camera.map(|at| at.row), centre.row, height, terrain.rows()),
            col: scrolled(app.camera.map(|at| at.col), centre.col, width, terrain.cols()),
        };
        let left = area.x + (area.width - width) / 2;
        let top = area.y + (area.height - height) / 2;
        Self { app, scene, focus, screen: Rect::new(left, top, width, height), corner }
    }

    fn place(&self, at: Pos) -> Option<(u16, u16)> {
        let offset = |cell: i16, first: i16, shown: u16| {
            u16::try_from(cell.checked_sub(first)?).ok().filter(|&offset| offset < shown)
        };
        let col = offset(at.col, self.corner.col, self.screen.width)?;
        let row = offset(at.row, self.corner.row, self.screen.height)?;
        Some((self.screen.x + col, self.screen.y + row))
    }

    fn put(&self, canvas: &mut Canvas, at: Pos, glyph: char, paint: impl Paint) {
        if let Some((x, y)) = self.place(at) {
            canvas.put(x, y, glyph, paint);
        }
    }

    /// Not on a wall, nor where fog still hides the board.
    fn put_on_floor(&self, canvas: &mut Canvas, at: Pos, glyph: char, paint: impl Paint) {
        if self.app.terrain.is_floor(at) {
            self.put(canvas, at, glyph, paint);
        }
    }

    fn ground(&self, canvas: &mut Canvas) {
        let terrain = &self.app.terrain;
        let [wall, floor] = [Ink::Wall, Ink::Dim].map(|ink| ink.on(canvas));
        let drawn = floor.dim();
        let solid_wall = canvas.preset.solid_wall();
        let line = |at| Preset::wall_line(|dir| terrain.outline_runs(at, dir));
        for &at in terrain.lit_floor() {
            self.put(canvas, at, '.', floor);
        }
        for (y, row) in (self.screen.y..self.screen.bottom()).zip(self.corner.row..) {
            for (at, cell) in terrain.row(Pos { row, ..self.corner }, self.screen.width) {
                let (glyph, style) = match cell {
                    '#' => (solid_wall.unwrap_or_else(|| line(at)), wall),
                    drawing => (drawing, drawn),
                };
                canvas.put(self.screen.x + (at.col - self.corner.col) as u16, y, glyph, style);
            }
        }
    }

    /// Whatever lies on the floor and is in nobody's way.
    fn marks(&self, canvas: &mut Canvas) {
        let focus = self.focus.map(|player| player.id);
        // Only the next one, as all of them together would be louder than the hunters.
        for &at in self.app.viewer.next_checkpoint(focus) {
            let glyph = canvas.preset.glyph(Piece::Checkpoint);
            self.put_on_floor(canvas, at, glyph, legend::checkpoint_style(canvas));
        }
        for &(at, Mark(glyph, ink)) in self.app.hud.iter().flat_map(|hud| &hud.marks) {
            self.put_on_floor(canvas, at, glyph, ink);
        }
        let annotations = self.scene.annotations.iter();
        for &at in annotations.filter(|said| Some(said.seat) == focus).flat_map(|said| &said.marks)
        {
            self.put(canvas, at, ' ', canvas.highlight(Ink::Star));
        }
        if !canvas.preset.reduced_motion {
            for &(at, age) in &self.app.feed.bursts {
                self.burst(canvas, at, age);
            }
        }
    }

    fn burst(&self, canvas: &mut Canvas, at: Pos, age: u8) {
        let reach = i16::from(age / 2 + 1);
        let glyph = DEBRIS_BY_AGE[usize::from(age) % DEBRIS_BY_AGE.len()];
        for (rows, cols) in DEBRIS {
            let row = at.row.wrapping_add(rows * reach);
            let col = at.col.wrapping_add(cols * (reach + i16::from(age % 2)));
            self.put_on_floor(canvas, Pos { row, col }, glyph, Ink::Killer);
        }
    }

    fn own_cell(&self) -> Option<Pos> {
        let me = self.app.me().filter(|me| me.status.is_on_board())?;
        Some(self.app.figure_of(me)?.at)
    }

    fn own_arrow(&self, canvas: &mut Canvas) {
        let controls = &self.app.controls;
        let aims = canvas.preset.steering == SteeringStyle::Retro || self.scene.info.has_blaster;
        let pointing = if aims { controls.facing() } else { controls.heading() };
        if let Some((at, dir)) = self.own_cell().zip(pointing) {
            self.put_on_floor(canvas, at.step(dir), canvas.preset.arrow(dir), Ink::Accent);
        }
    }

    /// The X, the portals and the keys.
    fn landmarks(&self, canvas: &mut Canvas) {
        let scene = &self.scene;
        let focus = self.focus.map(|player| player.id);
        for &at in scene.board.portals.iter().flatten() {
            if let Some(mark) = self.app.terrain.cell(at) {
                self.put(canvas, at, mark, legend::portal_style(canvas));
            }
        }
        for key in self.app.viewer.keys(focus) {
            let style =
                if key.is_wanted { canvas.highlight(Ink::Goal) } else { Ink::Dim.on(canvas) };
            self.put_on_floor(canvas, key.at, canvas.preset.glyph(Piece::Key), style);
        }
        let ink = if self.app.viewer.goal_is_open(focus) { Ink::Goal } else { Ink::Dim };
        if scene.info.goal_counts {
            self.put(canvas, scene.board.goal, canvas.preset.glyph(Piece::Goal), ink);
            self.point_to_goal(canvas, scene.board.goal);
        }
    }

    /// When the goal is off screen, an arrow at the nearest edge says which way it lies.
    fn point_to_goal(&self, canvas: &mut Canvas, goal: Pos) {
        let Self { screen, corner, .. } = self;
        if self.place(goal).is_some() || screen.width < 4 || screen.height == 0 {
            return;
        }
        let last = Pos {
            row: corner.row + screen.height as i16 - 1,
            col: corner.col + screen.width as i16 - 1,
        };
        let lies = |dir: &Dir| match dir {
            Dir::N => goal.row < corner.row,
            Dir::E => goal.col > last.col,
            Dir::S => goal.row > last.row,
            Dir::W => goal.col < corner.col,
        };
        let arrows = Dir::ALL.into_iter().filter(lies).map(|dir| canvas.preset.arrow(dir));
        let label: String = [canvas.preset.glyph(Piece::Goal)].into_iter().chain(arrows).collect();
        let nearest = Pos {
            row: goal.row.clamp(corner.row, last.row),
            col: goal.col.clamp(corner.col, last.col - 2),
        };
        if let Some((x, y)) = self.place(nearest) {
            canvas.text(x, y, &label, canvas.highlight(Ink::Goal));
        }
    }

    /// Hunters cover rivals, since they matter more, and one's own figure covers everything.
    fn figures(&self, canvas: &mut Canvas) {
        let scene = &self.scene;
        let own = self.app.me().or(self.app.following.and_then(|id| scene.player(id)));
        for decoy in &self.scene.decoys {
            let is_own = own.is_some_and(|own| own.id == decoy.owner);
            let ink = if is_own { Ink::Accent } else { Ink::Dim };
            self.put(canvas, decoy.at, canvas.preset.glyph(Piece::Decoy), ink);
        }
        for player in scene.players.iter().filter(|player| player.status.is_on_board()) {
            let (glyph, style) = badge(self.app, canvas, player);
            if let Some(figure) = self.app.figure_of(player) {
                self.put(canvas, figure.at, glyph, style);
            }
        }
        for hunter in &scene.hunters {
            let (piece, ink) = match hunter.kind {
                HunterKind::Star => (Piece::Star, Ink::Star),
                HunterKind::Killer => (Piece::Killer, Ink::Killer),
            };
            if let Some(figure) = hunter.figure {
                self.put(canvas, figure.at, canvas.preset.glyph(piece), ink);
            }
        }
        let mut things: Vec<_> = scene.things.iter().collect();
        // Bosses come last in the list of kinds, and must not be covered.
        things.sort_by_key(|thing| thing.kind as u8);
        for thing in things {
            let (glyph, ink) = canvas.preset.thing(thing.kind, thing.dir);
            self.put(canvas, thing.at, glyph, ink);
        }
        if let Some(own) = own {
            self.own_figure(canvas, own);
        }
    }

    fn own_figure(&self, canvas: &mut Canvas, player: &Player) {
        let Some(figure) = self.app.figure_of(player) else { return };
        let ink = match player.status {
            Status::Shielded => Ink::Accent,
            Status::Finished => Ink::Goal,
            Status::Caught | Status::Out => Ink::Killer,
            Status::Racing | Status::Waiting => Ink::You,
        };
        let (glyph, _) = badge(self.app, canvas, player);
        self.put(canvas, figure.at, glyph, canvas.highlight(ink).bold());
    }

    /// Over every figure, as among thirty it is how a player finds their own.
    fn countdown(&self, canvas: &mut Canvas) {
        let Phase::Countdown(seconds) = self.scene.phase else { return };
        let Some((x, y)) = self.own_cell().and_then(|at| self.place(at)) else { return };
        let style = canvas.highlight(Ink::Accent);
        match x + 9 < self.screen.right() {
            true => canvas.text(x + 2, y, &format!(" YOU {seconds} "), style),
            false => canvas.text(x.saturating_sub(8), y, &format!(" {seconds} YOU "), style),
        };
    }
}
