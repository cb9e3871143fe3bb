//! A room's races as the control plane's events: the trace's lines, each with the room's name.

use escape_arena::trace::{TraceLine, json_line};
use escape_game::{Match, Order};
use escape_protocol::{Name, PlayerKind};
use serde::Serialize;
use serde_json::{Value, json};

use crate::room::{Ending, Narrator};

#[derive(Serialize)]
struct InRoom<'a, T> {
    #[serde(flatten)]
    line: T,
    room: &'a Name,
}

/// The `end` line is left out, since it waits until the results are stored.
fn told(room: &Name, lines: Vec<TraceLine>) -> Vec<Vec<u8>> {
    let lines = lines.into_iter().filter(|line| !matches!(line, TraceLine::End(_)));
    lines.map(move |line| json_line(&InRoom { line, room })).collect()
}

pub(super) struct TraceNarrator;

impl Narrator for TraceNarrator {
    fn opening(&self, room: &Name, game: &Match) -> Vec<Vec<u8>> {
        told(room, TraceLine::opening(game))
    }

    fn round(&self, room: &Name, game: &Match, orders: &[Order]) -> Vec<Vec<u8>> {
        told(room, TraceLine::after_round(game, orders))
    }

    fn ending(&self, room: &Name, race: &Ending) -> Vec<u8> {
        let end = TraceLine::after_round(race.game, &[]).pop().filter(|_| race.game.is_over());
        let line = match end.and_then(|line| serde_json::to_value(line).ok()) {
            Some(end) => with_results(end, race),
            None => json!({ "event": "abandoned", "round": race.game.round() }),
        };
        json_line(&InRoom { line, room })
    }
}

/// Adds what the class knows and the rules do not.
fn with_results(mut end: Value, race: &Ending) -> Value {
    end["race"] = json!(race.key);
    end["counts"] = json!(race.counts);
    let is_ranked = !race.game.rules().practice;
    let Some(players) = end["players"].as_array_mut() else { return end };
    for (who, score) in &race.scores {
        let line = match score.player.and_then(|id| players.get_mut(usize::from(id))) {
            Some(line) => line,
            None => players.push_mut(json!({ "finished": null })),
        };
        line["score"] = json!(score.placing.score);
        line["deaths"] = json!(score.caught);
        line["finishes"] = json!(score.finishes);
        line["name"] = json!(who.name);
        line["student"] = json!((who.kind != PlayerKind::House).then_some(who.seat));
        line["place"] = json!(is_ranked.then_some(score.placing.place));
        line["place_points"] = json!(score.placing.place_points);
        line["won"] = json!(score.placing.won);
    }
    // What is left was added to another line of the same student.
    for line in players.iter_mut().filter(|line| line.get("student").is_none()) {
        for key in ["score", "deaths", "finishes", "place_points"] {
            line[key] = json!(0);
        }
        line["won"] = json!(false);
        line["place"] = Value::Null;
    }
    end
}
