//! A recorded match for replay.js, in the workshop or on a page that has no server.

use escape_protocol::{Scene, SeatId};

use crate::files::text_of;
use crate::room::{Changes, PageKind, RoomFeed};

/// replay.js and what it imports, each after its own imports.
const SCRIPTS: [&str; 7] =
    ["dom.js", "room.js", "sprites.js", "labels.js", "field.js", "tables.js", "replay.js"];
const STYLES: [&str; 2] = ["theme.css", "replay.css"];

/// From the seat `me`, or else as the projector sees it, with the running order.
pub fn frames(scenes: impl IntoIterator<Item = Scene>, me: Option<SeatId>) -> Vec<Changes> {
    let mut feed = match me {
        Some(me) => RoomFeed::following(me, PageKind::Replay),
        None => RoomFeed::new(PageKind::Projector),
    };
    scenes.into_iter().map(|scene| feed.see(&scene)).collect()
}

/// A piece of HTML that replays a match as [`frames`] does, given the scene of every round. It
/// holds its own script, style and data, so the page that it is put in needs no server.
pub fn replay_viewer(scenes: impl IntoIterator<Item = Scene>, me: Option<SeatId>) -> String {
    let frames = serde_json::to_string(&frames(scenes, me)).expect("frames are plain data");
    // A name or a note must not be able to end the script.
    let frames = frames.replace('<', "\\u003c");
    let style = STYLES.map(text_of).concat();
    let lines = SCRIPTS.into_iter().flat_map(|script| text_of(script).lines());
    let script: Vec<_> = lines.filter(|line| !line.starts_with("import ")).collect();
    let script = script.join("\n");
    format!(
        "<style>{style}</style>\n<div id=\"replay\"></div>\n<script type=\"module\">\n{script}\n\
         new Replay(byId(\"replay\"), {frames});\n</script>\n"
    )
}
