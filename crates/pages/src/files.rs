//! The pages, scripts and styles, which are part of the program.

use include_dir::{Dir, include_dir};

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");
/// What several pages have. Each takes the place of a comment that holds its name.
const PIECES: [&str; 3] = ["entrance.html", "options.html", "race.html"];

/// A file to serve.
pub struct File {
    pub content_type: &'static str,
    pub text: String,
}

/// Empty if there is no such file.
pub(crate) fn text_of(name: &str) -> &'static str {
    WEB.get_file(name).and_then(|file| file.contents_utf8()).unwrap_or_default()
}

/// The file at a URL's path.
pub fn at(path: &str) -> Option<File> {
    let parts: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
    let name = match parts[..] {
        [] | ["play"] => "play.html",
        // What comes before it is the projector's key, which the page reads.
        ["projector"] | [_, "projector"] => "projector.html",
        ["workshop"] => "workshop.html",
        [name] if !PIECES.contains(&name) => name,
        _ => return None,
    };
    named(name)
}

/// The same on the teacher's port, which has their page and the parts that it shares.
pub fn for_teacher(path: &str) -> Option<File> {
    match path.strip_prefix('/')? {
        "" => named("teacher/index.html"),
        name if !name.ends_with(".html") => named(name),
        _ => None,
    }
}

fn named(name: &str) -> Option<File> {
    let mut text = Some(text_of(name)).filter(|text| !text.is_empty())?.to_owned();
    let content_type = match name.rsplit_once('.')?.1 {
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "html" => {
            for piece in PIECES {
                text = text.replace(&format!("<!-- {piece} -->"), text_of(piece));
            }
            "text/html; charset=utf-8"
        }
        _ => return None,
    };
    Some(File { content_type, text })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everything_that_a_page_names_is_served() {
        for file in WEB.files() {
            let name = file.path().display();
            let quoted = file.contents_utf8().unwrap().split('"').skip(1).step_by(2);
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
        assert!(at("/messages.d.ts").is_none());
    }

    #[test]
    fn the_teachers_page_is_whole_and_on_their_port_alone() {
        for file in WEB.get_dir("teacher").unwrap().files() {
            let name = file.path().display();
            assert!(at(&format!("/{name}")).is_none(), "{name}");
            let quoted = file.contents_utf8().unwrap().split('"').skip(1).step_by(2);
            for path in quoted.filter(|word| word.ends_with(".js") || word.ends_with(".css")) {
                let url = path.replacen("../", "/", 1).replacen("./", "/teacher/", 1);
                let is_types = ["/messages.js", "/teacher/views.js"].contains(&&*url);
                assert!(is_types || for_teacher(&url).is_some(), "{name} needs {path}");
            }
        }
        assert!(for_teacher("/").is_some() && for_teacher("/play.html").is_none());
    }
}
