//! One student's files, with their tree, and the files that a bot could start in.

use std::collections::BTreeSet;

use escape_arena::Language;

use crate::source::{Source, SourceKind, split_ending};

/// More than this are not tried, since each is built and marked.
const MAX_STARTS: usize = 6;

#[derive(Clone, Debug, Default)]
pub(crate) struct Project {
    pub(crate) sources: Vec<Source>,
    /// What a program may read as it runs, by path.
    pub(crate) data: Vec<(String, Vec<u8>)>,
    /// The path of a file that a build of the student's own would use, and ours does not.
    pub(crate) own_build: Option<String>,
}

/// A file that a bot could start in.
#[derive(Clone, Copy)]
pub(crate) struct Start<'a> {
    pub(crate) source: &'a Source,
    /// It reads the game's messages itself. If not, it may be a launcher, or a test of something else.
    pub(crate) is_surely_a_bot: bool,
}

impl Project {
    /// Takes off the folders that are around every source file.
    pub(crate) fn unwrapped(mut self) -> Self {
        while let Some(top) =
            self.sources.first().and_then(|it| Some(format!("{}/", it.path.split_once('/')?.0)))
        {
            let is_inside = |path: &String| path.starts_with(&top);
            // A Python package is imported by the name of its folder.
            let is_package = self.sources.iter().any(|it| it.path == format!("{top}__init__.py"));
            if is_package
                || !self
                    .sources
                    .iter()
                    .map(|it| &it.path)
                    .chain(self.data.iter().map(|it| &it.0))
                    .all(is_inside)
            {
                break;
            }
            let paths = self
                .sources
                .iter_mut()
                .map(|it| &mut it.path)
                .chain(self.data.iter_mut().map(|it| &mut it.0));
            paths.for_each(|path| _ = path.drain(..top.len()));
        }
        self
    }

    /// Empty only if it has no source.
    pub(crate) fn starts(&self) -> Vec<Start<'_>> {
        let mut starts: Vec<_> = self.sources.iter().filter(|source| !source.is_header()).collect();
        let readers = self.reaching_input();
        // Each of these narrows the choice, unless it would leave none.
        let tests: [&dyn Fn(&Source) -> bool; 5] = [
            &|source| source.runs_something(),
            &|source| readers.contains(source.path.as_str()),
            &|source| !source.is_a_test(),
            // `escape bot new` writes a program and a pilot, and a student may hand in both.
            &|source| !source.is_starter(),
            &|source| !self.is_included(source),
        ];
        for test in tests {
            if starts.iter().any(|source| test(source)) {
                starts.retain(|source| test(source));
            }
        }
        starts.extend(self.sources.first().filter(|_| starts.is_empty()));
        let start = |source| Start { source, is_surely_a_bot: Source::reads_input(source) };
        let mut starts: Vec<_> = starts.into_iter().map(start).collect();
        starts.sort_by_key(|start| !start.is_surely_a_bot);
        starts.truncate(MAX_STARTS);
        starts
    }

    /// The other files that read the game, for when none of `starts` plays. A starter in another
    /// language came with `escape bot new`, and is not the student's bot.
    pub(crate) fn passed_over<'a>(&'a self, starts: &[Start]) -> Vec<&'a Source> {
        let is_other = |source: &&Source| {
            starts.iter().all(|start| start.source.path != source.path)
                && (!source.is_starter()
                    || starts.iter().any(|start| start.source.kind == source.kind))
        };
        let readers = self.reaching_input();
        let could_play =
            |source: &&Source| source.runs_something() && readers.contains(source.path.as_str());
        self.sources.iter().filter(is_other).filter(could_play).take(MAX_STARTS).collect()
    }

    /// `start` and all that it uses, directly or not.
    pub(crate) fn reached_from(&self, start: &Source) -> Vec<&Source> {
        self.spread(|source| source.path == start.path, Source::uses)
    }

    /// The paths of the files that read the game, or use one that does.
    fn reaching_input(&self) -> BTreeSet<&str> {
        let readers = self.spread(Source::reads_input, |reader, other| other.uses(reader));
        readers.into_iter().map(|source| source.path.as_str()).collect()
    }

    /// The first files, and then all that they lead to.
    fn spread(
        &self,
        is_first: impl Fn(&Source) -> bool,
        leads_to: impl Fn(&Source, &Source) -> bool,
    ) -> Vec<&Source> {
        let (mut reached, mut rest): (Vec<_>, Vec<_>) =
            self.sources.iter().partition(|it| is_first(it));
        let mut next = 0;
        while let Some(&source) = reached.get(next) {
            reached.extend(rest.extract_if(.., |other| leads_to(source, other)));
            next += 1;
        }
        reached
    }

    /// Whether another C++ file takes this one in whole, so that it is not compiled by itself.
    pub(crate) fn is_included(&self, source: &Source) -> bool {
        source.kind == SourceKind::Program(Language::Cpp)
            && self
                .sources
                .iter()
                .any(|other| other.path != source.path && other.mentions(source.name()))
    }
}

/// A path that stays inside its folder on any system, with the ending of its file in small letters
/// and without a `.txt` that Notepad has added.
pub(crate) fn safe_path(path: &str) -> String {
    let mut parts: Vec<_> =
        path.split('/').filter(|part| !part.is_empty()).map(String::from).collect();
    if let Some(name) = parts.last_mut().filter(|name| SourceKind::of(name).is_some()) {
        let (stem, ending) = split_ending(name);
        *name = format!("{stem}.{ending}");
    }
    let safe = |part: &String| {
        let letter = |c: char| if c.is_alphanumeric() || "-_.+ ".contains(c) { c } else { '_' };
        let part: String = part.chars().map(letter).collect();
        let is_forbidden =
            cfg!(windows) && is_windows_device(part.split('.').next().unwrap_or_default());
        let lead = if part.starts_with(['-', '.']) || is_forbidden { "_" } else { "" };
        format!("{lead}{}", &part[part.ceil_char_boundary(part.len().saturating_sub(200))..])
    };
    parts.iter().map(safe).collect::<Vec<_>>().join("/")
}

/// Whatever its ending, Windows takes a file of such a name for a device.
fn is_windows_device(stem: &str) -> bool {
    let stem = stem.to_ascii_lowercase();
    let port = stem.strip_suffix(|c: char| c.is_ascii_digit() || "¹²³".contains(c));
    matches!(&*stem, "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOT: &str =
        "import sys\ndef main():\n    sys.stdin.read()\nif __name__ == '__main__':\n    main()\n";

    fn starts(files: &[(&str, &str)]) -> Vec<String> {
        let source = |&(path, text): &(&str, &str)| {
            Source::new(path.into(), path.into(), text.into()).unwrap()
        };
        let project = Project { sources: files.iter().map(source).collect(), ..Project::default() };
        project.unwrapped().starts().iter().map(|start| start.source.path.clone()).collect()
    }

    #[test]
    fn a_bot_starts_in_a_file_that_runs_something_and_comes_to_read_the_game() {
        let library = ("brain.py", "import sys\ndef main():\n    sys.stdin.read()\n");
        let self_test = ("grid.py", "if __name__ == '__main__':\n    assert True\n");
        assert_eq!(
            starts(&[library, self_test, ("go.py", "import brain\nbrain.main()")]),
            ["go.py"]
        );
        assert_eq!(
            starts(&[("hw/test_bot.py", "import bot\nbot.main()"), ("hw/bot.py", BOT)]),
            ["bot.py"]
        );
        assert_eq!(
            starts(&[("tune.py", "import bot\nprint(1)"), ("bot.py", BOT)]),
            ["bot.py", "tune.py"]
        );
        assert_eq!(
            starts(&[("a_old.rhai", "1"), ("final.rhai", "2")]),
            ["a_old.rhai", "final.rhai"]
        );
        assert_eq!(
            starts(&[("a.cpp", "int main() {}"), ("b.cpp", "int f() { cin >> x; }")]),
            ["a.cpp"]
        );
        assert_eq!(starts(&[("only.py", "x = 1")]), ["only.py"]);
    }

    #[test]
    fn a_bot_is_found_among_a_thousand_files() {
        let names: Vec<_> = (0..1000).map(|nth| format!("part{nth}.cpp")).collect();
        let texts = ["int main() {}", "int f() {}"].into_iter().cycle();
        let mut files: Vec<_> = names.iter().map(String::as_str).zip(texts).collect();
        files.push(("bot.cpp", "int main() { cin >> x; }"));
        assert_eq!(starts(&files), ["bot.cpp"]);
    }

    #[test]
    fn no_path_leaves_the_folder_or_is_taken_for_a_flag() {
        let paths = ["../a/Bot.JAVA.txt", "-o;$(x).py", "c:/é"].map(safe_path);
        assert_eq!(paths, ["_../a/Bot.java", "_-o___x_.py", "c_/é"]);
        assert!(["con", "Aux", "NUL", "com1", "LPT²"].into_iter().all(is_windows_device));
        assert!(!["conor", "com", "com10", "aux2", ""].into_iter().any(is_windows_device));
    }
}
