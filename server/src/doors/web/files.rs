//! The pages, scripts and styles, which are part of the program.

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embed![
    "play.html",
    "projector.html",
    "workshop.html",
    "play.css",
    "projector.css",
    "replay.css",
    "style.css",
    "theme.css",
    "workshop.css",
    "board-editor.js",
    "board-grid.js",
    "controls.js",
    "dom.js",
    "entrance.js",
    "field.js",
    "files.js",
    "fit.js",
    "labels.js",
    "link.js",
    "options.js",
    "pilot-editor.js",
    "play.js",
    "projector.js",
    "projector-screens.js",
    "race.js",
    "replay.js",
    "room.js",
    "sound.js",
    "sprites.js",
    "storage.js",
    "tables.js",
    "terminal.js",
    "tile.js",
    "workshop.js",
];

/// What several pages have. Each takes the place of a comment that holds its name.
const PIECES: &[(&str, &str)] = embed!["entrance.html", "options.html", "race.html"];

/// A file to serve.
pub(super) struct File {
    pub(super) content_type: &'static str,
    pub(super) text: String,
}

/// Empty if there is no such file.
pub(super) fn text_of(name: &str) -> &'static str {
    FILES.iter().find(|(known, _)| *known == name).map_or("", |(_, text)| text)
}

/// The file at a URL's path.
pub(super) fn at(path: &str) -> Option<File> {
    let parts: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
    let name = match parts[..] {
        [] | ["play"] => "play.html",
        // What comes before it is the projector's key, which the page reads.
        ["projector"] | [_, "projector"] => "projector.html",
        ["workshop"] => "workshop.html",
        [name] => name,
        _ => return None,
    };
    let mut text = Some(text_of(name)).filter(|text| !text.is_empty())?.to_owned();
    let content_type = match name.rsplit_once('.')?.1 {
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        _ => {
            for (name, piece) in PIECES {
                text = text.replace(&format!("<!-- {name} -->"), piece);
            }
            "text/html; charset=utf-8"
        }
    };
    Some(File { content_type, text })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everything_that_a_page_names_is_served() {
        for (name, text) in FILES {
            let quoted = text.split('"').skip(1).step_by(2);
            let named = quoted.filter(|word| word.ends_with(".js") || word.ends_with(".css"));
            for path in named.filter(|path| *path != "./messages.js") {
                assert!(at(path.trim_start_matches('.')).is_some(), "{name} needs {path}");
            }
        }
    }

    #[test]
    fn pages_have_their_pieces_whatever_slashes_are_typed() {
        for path in ["/", "/play", "/projector", "/projector/", "/KEY/projector", "/workshop/"] {
            let page = at(path).unwrap().text;
            assert!(page.contains("colour-blind") && !page.contains("<!--"), "{path}");
        }
        assert!(at("/../results.sqlite").is_none() && at("/race.html").is_none());
    }
}
