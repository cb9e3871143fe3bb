//! What a pilot sees: `view`, and the helpers `step` and `distance`.

use std::sync::Arc;

use escape_game::{Dir, Pos};
use rhai::{Array, Dynamic, Engine, EvalAltResult, INT, Map};
use serde::Serialize;
use serde_json::Value;

use crate::briefing::Briefing;
use crate::trace::Positions;

type Outcome<T> = Result<T, Box<EvalAltResult>>;

#[derive(Clone)]
pub(super) struct View {
    pub(super) briefing: Briefing,
    pub(super) positions: Arc<Positions>,
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<View>("view")
        .register_get("round", |view: &mut View| INT::from(view.positions.round.0))
        .register_get("you", |view: &mut View| view.briefing.you as INT)
        .register_get("mode", |view: &mut View| view.briefing.mode.clone())
        .register_get("board", |view: &mut View| shaped(view.briefing.board.lines()))
        .register_get("goal", |view: &mut View| shaped(view.briefing.board.goal()))
        .register_get("me", |view: &mut View| shaped(view.positions.players.get(view.briefing.you)))
        .register_get("players", |view: &mut View| shaped(&view.positions.players))
        .register_get("things", |view: &mut View| shaped(&view.positions.things))
        .register_get("portals", |view: &mut View| shaped(view.briefing.board.portals()))
        .register_get("stars", |view: &mut View| shaped(&view.positions.stars))
        .register_get("killers", |view: &mut View| shaped(&view.positions.killers))
        .register_fn("is_wall", |view: &mut View, at: Array| -> Outcome<bool> {
            Ok(view.briefing.board.is_wall(cell(&at)?))
        })
        .register_fn("steps_left", |view: &mut View, at: Array| -> Outcome<Dynamic> {
            Ok(shaped(view.briefing.board.steps_left(cell(&at)?)))
        })
        .register_fn("distance", |from: Array, to: Array| -> Outcome<INT> {
            Ok(cell(&from)?.distance(cell(&to)?).into())
        })
        .register_fn("step", |at: Array, way: &str| -> Outcome<Dynamic> {
            let dir = serde_json::from_value::<Dir>(way.into());
            Ok(shaped(cell(&at)?.step(dir.map_err(|_| r#"a direction is "N", "E", "S" or "W""#)?)))
        });
}

fn cell(at: &[Dynamic]) -> Outcome<Pos> {
    let part = |part: &Dynamic| Some(part.as_int().ok()?.clamp(-999, 999) as i16);
    let cell = if let [row, col] = at { part(row).zip(part(col)) } else { None };
    cell.map(|(row, col)| Pos::new(row, col))
        .ok_or("a cell is two whole numbers: [row, col]".into())
}

/// By way of JSON, so that pilots see the very shapes that outside bots do.
fn shaped(value: impl Serialize) -> Dynamic {
    fn convert(value: Value) -> Dynamic {
        match value {
            Value::Null => Dynamic::UNIT,
            Value::Bool(flag) => flag.into(),
            Value::Number(number) => number.as_i64().unwrap_or_default().into(),
            Value::String(text) => text.into(),
            Value::Array(items) => items.into_iter().map(convert).collect::<Array>().into(),
            Value::Object(fields) => fields
                .into_iter()
                .map(|(key, value)| (key.into(), convert(value)))
                .collect::<Map>()
                .into(),
        }
    }
    convert(serde_json::to_value(value).unwrap_or_default())
}
