//! What a pilot sees: `view`, which holds what a program is sent, and helpers for the board.

use std::sync::Arc;

use escape_game::{Board, Dir, KeySet, Pos};
use rhai::serde::to_dynamic;
use rhai::{Array, Dynamic, Engine, EvalAltResult, INT};

use super::helper::Helper;
use crate::failure::excerpt;
use crate::messages::Briefing;
use crate::trace::{Frame, PlayerState};

type Outcome<T> = Result<T, Box<EvalAltResult>>;

/// How each of our functions is called, for error messages.
pub(super) const CALLS: [&str; 9] = [
    "view.steps_between(cell, cell)",
    "view.way_to(cell)",
    "view.is_wall(cell)",
    "view.steps_left(cell)",
    "view.through(cell)",
    "step(cell, \"N\")",
    "distance(cell, cell)",
    "note(text)",
    "mark(cell)",
];

type Getter = (&'static str, fn(&View) -> Outcome<Dynamic>);

const FIELDS: &[Getter] = &[
    ("round", |view| to_dynamic(view.frame.round)),
    ("you", |view| to_dynamic(view.briefing.you)),
    ("me", |view| to_dynamic(view.me())),
    ("players", |view| to_dynamic(&view.frame.players)),
    ("stars", |view| to_dynamic(&view.frame.stars)),
    ("killers", |view| to_dynamic(&view.frame.killers)),
    ("things", |view| to_dynamic(&view.frame.things)),
    ("decoys", |view| to_dynamic(&view.frame.decoys)),
    ("wave", |view| to_dynamic(view.frame.wave)),
    ("mode", |view| to_dynamic(&view.briefing.mode)),
    ("board", |view| to_dynamic(&view.briefing.board)),
    ("goal", |view| to_dynamic(view.briefing.goal)),
    ("portals", |view| to_dynamic(&view.briefing.portals)),
    ("keys", |view| to_dynamic(&view.briefing.keys)),
    ("keys_needed", |view| to_dynamic(view.briefing.keys_needed)),
    ("checkpoints", |view| to_dynamic(&view.briefing.checkpoints)),
    ("round_limit", |view| to_dynamic(view.briefing.round_limit)),
    ("star_rule", |view| to_dynamic(view.briefing.star_rule)),
    ("lives", |view| to_dynamic(view.briefing.lives)),
    ("fog", |view| to_dynamic(view.briefing.fog)),
    ("blaster", |view| to_dynamic(view.briefing.blaster)),
];

#[derive(Clone)]
pub(super) struct View {
    briefing: Arc<Briefing>,
    board: Arc<Board>,
    frame: Arc<Frame>,
}

impl View {
    /// `None` if no briefing has come, or its board is not a board.
    pub(super) fn next(
        last: Option<Self>,
        briefing: Option<Box<Briefing>>,
        frame: Frame,
    ) -> Option<Self> {
        let frame = Arc::new(frame);
        match briefing {
            Some(briefing) => {
                Some(Self { board: briefing.to_board()?.into(), briefing: briefing.into(), frame })
            }
            None => Some(Self { frame, ..last? }),
        }
    }

    fn me(&self) -> Option<&PlayerState> {
        self.frame.players.get(self.briefing.you)
    }

    fn keys_held(&self) -> KeySet {
        self.me().map(PlayerState::key_set).unwrap_or_default()
    }
}

pub(super) fn fields() -> impl Iterator<Item = &'static str> {
    FIELDS.iter().map(|&(name, _)| name)
}

pub(super) fn register(engine: &mut Engine) {
    engine.register_type_with_name::<View>("view");
    for &(name, field) in FIELDS {
        engine.register_get(name, move |view: &mut View| field(view));
    }
    // Rhai tries the indexer for a field that has no getter.
    engine.register_indexer_get(|_: &mut View, name: &str| -> Outcome<Dynamic> {
        if let Some(call) = CALLS.iter().find(|call| call.starts_with(&format!("view.{name}("))) {
            return Err(format!("`{name}` is a function; call it as `{call}`").into());
        }
        let names: Vec<_> = fields().collect();
        Err(format!("the view has no `{name}`; use one of {}", names.join(", ")).into())
    });
    engine.register_fn("is_wall", |view: &mut View, at: Array| -> Outcome<bool> {
        Ok(view.board.is_wall(cell(&at)?))
    });
    engine.register_fn("steps_left", |view: &mut View, at: Array| {
        to_dynamic(view.board.steps_to_go(cell(&at)?, view.keys_held()))
    });
    engine.register_fn("steps_between", |view: &mut View, from: Array, to: Array| {
        to_dynamic(view.board.steps_between(cell(&from)?, cell(&to)?))
    });
    engine.register_fn("way_to", |view: &mut View, to: Array| {
        let to = cell(&to)?;
        match view.me().map(|me| me.at).filter(|&here| here != to) {
            Some(here) => to_dynamic(view.board.way_between(here, to)),
            None => Ok("stop".into()),
        }
    });
    engine.register_fn("through", |view: &mut View, at: Array| {
        to_dynamic(view.board.through(cell(&at)?))
    });
    engine.register_fn("distance", |from: Array, to: Array| -> Outcome<INT> {
        Ok(cell(&from)?.distance(cell(&to)?).into())
    });
    engine.register_fn("step", |at: Array, way: &str| {
        let dir = serde_json::from_value::<Dir>(way.into());
        let wrong =
            |_| format!(r#""{}" is no direction; write "N", "E", "S" or "W""#, excerpt(way));
        to_dynamic(cell(&at)?.step(dir.map_err(wrong)?))
    });
}

/// Puts an error in the helper's place.
pub(super) fn switch_off(engine: &mut Engine, helper: Helper) {
    let name = helper.name();
    let refuse = move || -> Outcome<()> {
        Err(format!(
            "`view.{name}` is switched off in this exercise, since it would do the work for you"
        )
        .into())
    };
    match helper {
        Helper::StepsBetween => {
            engine.register_fn(name, move |_: &mut View, _: Array, _: Array| refuse())
        }
        Helper::StepsLeft | Helper::WayTo => {
            engine.register_fn(name, move |_: &mut View, _: Array| refuse())
        }
    };
}

pub(super) fn cell(at: &[Dynamic]) -> Outcome<Pos> {
    let part = |part: &Dynamic| Some(part.as_int().ok()?.clamp(-999, 999) as i16);
    let cell = if let [row, col] = at { part(row).zip(part(col)) } else { None };
    cell.map(|(row, col)| Pos::new(row, col))
        .ok_or_else(|| "a cell is two whole numbers: [row, col]".into())
}
