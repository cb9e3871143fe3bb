//! Source files: which language each is in, and its tokens.

use std::collections::BTreeSet;

use escape_arena::{Language, STARTER_PILOT};
use escape_game::normalise_newlines;

use crate::java;

/// The words by which each language reads its standard input.
const INPUT_WORDS: [&str; 12] = [
    "stdin",
    "input",
    "fileinput",
    "cin",
    "scanf",
    "getchar",
    "gets",
    "getline",
    "STDIN_FILENO",
    "Scanner",
    "BufferedReader",
    "InputStreamReader",
];
const HEADER_ENDINGS: [&str; 7] = ["h", "hpp", "hh", "hxx", "inl", "ipp", "tpp"];

/// What a source file is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SourceKind {
    Pilot,
    Program(Language),
}

impl SourceKind {
    pub(crate) const ALL: [Self; 4] = [
        Self::Pilot,
        Self::Program(Language::Python),
        Self::Program(Language::Cpp),
        Self::Program(Language::Java),
    ];

    /// By the ending of its name, in any letter case.
    pub(crate) fn of(path: &str) -> Option<Self> {
        let (_, ending) = split_ending(path);
        match ending.as_str() {
            "rhai" => Some(Self::Pilot),
            "py" => Some(Self::Program(Language::Python)),
            "cpp" | "cc" | "cxx" => Some(Self::Program(Language::Cpp)),
            ending if HEADER_ENDINGS.contains(&ending) => Some(Self::Program(Language::Cpp)),
            "java" => Some(Self::Program(Language::Java)),
            _ => None,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Pilot => "the engine for pilots",
            Self::Program(Language::Python) => "Python",
            Self::Program(Language::Cpp) => "g++",
            Self::Program(Language::Java) => "Java",
        }
    }

    pub(crate) fn starter_file(self) -> &'static str {
        if let Self::Program(language) = self { language.starter_file() } else { "pilot.rhai" }
    }

    pub(crate) fn starter(self) -> &'static str {
        match self {
            Self::Pilot => STARTER_PILOT,
            Self::Program(language) => language.starter(),
        }
    }
}

/// A name without its ending, and the ending in small letters. The `.txt` that Notepad adds after
/// another ending is passed over.
pub(crate) fn split_ending(name: &str) -> (&str, String) {
    match name.rsplit_once('.') {
        Some((stem, ending)) if ending.eq_ignore_ascii_case("txt") && stem.contains('.') => {
            let (stem, ending) = stem.rsplit_once('.').unwrap_or_default();
            (stem, ending.to_lowercase())
        }
        Some((stem, ending)) => (stem, ending.to_lowercase()),
        None => (name, String::new()),
    }
}

/// One source file of an entry.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// Within the project, as the student had it.
    pub(crate) path: String,
    /// Within the download.
    pub(crate) origin: String,
    pub(crate) kind: SourceKind,
    /// The student's own, unless they began with a byte-order mark, which few compilers take.
    pub(crate) bytes: Vec<u8>,
    pub(crate) text: String,
    outline: Outline,
}

/// What a file's tokens say. It is worked out once, since each file is held against every other.
#[derive(Clone, Debug, Default)]
struct Outline {
    is_starter: bool,
    is_a_test: bool,
    runs_something: bool,
    reads_input: bool,
    /// Its words, and in C++ the files that it includes.
    names_used: BTreeSet<String>,
    /// The names by which other files of Python or Java use it.
    known_as: Vec<String>,
}

impl Source {
    /// `None` if `path` is no source file's.
    pub(crate) fn new(path: String, origin: String, mut bytes: Vec<u8>) -> Option<Self> {
        let kind = SourceKind::of(&path)?;
        let text = normalise_newlines(&encoding_rs::UTF_8.decode(&bytes).0);
        if encoding_rs::Encoding::for_bom(&bytes).is_some() {
            bytes = text.clone().into();
        }
        let source = Self { path, origin, kind, bytes, text, outline: Outline::default() };
        Some(Self { outline: Outline::of(&source), ..source })
    }

    pub(crate) fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// Empty at the top of the project.
    pub(crate) fn folder(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub(crate) fn tokens(&self) -> Vec<&str> {
        tokens(&self.text, self.kind)
    }

    pub(crate) fn is_starter(&self) -> bool {
        self.outline.is_starter
    }

    pub(crate) fn is_header(&self) -> bool {
        HEADER_ENDINGS.contains(&&*split_ending(self.name()).1)
    }

    pub(crate) fn is_a_test(&self) -> bool {
        self.outline.is_a_test
    }

    /// Whether starting a program in this file would do anything.
    pub(crate) fn runs_something(&self) -> bool {
        self.outline.runs_something
    }

    pub(crate) fn reads_input(&self) -> bool {
        self.outline.reads_input
    }

    pub(crate) fn mentions(&self, name: &str) -> bool {
        self.outline.names_used.contains(name)
    }

    /// Whether it names `other`. In C++, a file without `main` is linked whether or not it is named.
    pub(crate) fn uses(&self, other: &Self) -> bool {
        other.kind == self.kind
            && match self.kind {
                SourceKind::Pilot => false,
                SourceKind::Program(Language::Cpp) => {
                    !other.runs_something() || self.mentions(other.name())
                }
                SourceKind::Program(_) => {
                    other.outline.known_as.iter().any(|name| self.mentions(name))
                }
            }
    }
}

impl Outline {
    fn of(source: &Source) -> Self {
        let kind = source.kind;
        let own = source.tokens();
        let names = own.iter().filter_map(|token| token.trim_matches('"').rsplit('/').next());
        Self {
            is_starter: own == tokens(kind.starter(), kind),
            is_a_test: is_a_test(source, &own),
            runs_something: runs_something(source, &own),
            reads_input: kind == SourceKind::Pilot || reads_input(&own),
            names_used: BTreeSet::from_iter(names).into_iter().map(String::from).collect(),
            known_as: known_as(source, &own).into_iter().map(String::from).collect(),
        }
    }
}

fn is_a_test(source: &Source, tokens: &[&str]) -> bool {
    let stem = split_ending(source.name()).0.to_lowercase();
    let is_framework = |token: &&str| matches!(*token, "unittest" | "pytest" | "junit" | "gtest");
    stem.starts_with("test_") || stem.ends_with("_test") || tokens.iter().any(is_framework)
}

fn runs_something(source: &Source, tokens: &[&str]) -> bool {
    let acts = |line: &str| {
        let defines = ["def ", "class ", "import ", "from ", "@", "#", "async def "];
        let opens_block =
            ["if ", "for ", "while ", "with ", "try"].iter().any(|it| line.starts_with(it));
        let is_call = line.contains('(') && !defines.iter().any(|it| line.starts_with(it));
        !line.starts_with(char::is_whitespace) && (opens_block || is_call)
    };
    match source.kind {
        SourceKind::Pilot => true,
        SourceKind::Program(Language::Python) => {
            // Importing a module runs it, so `import brain` can be a whole launcher.
            let is_only_imports = source.name() != "__init__.py"
                && tokens.first() == Some(&"import")
                && tokens.len() <= 4;
            is_only_imports || source.text.lines().any(acts)
        }
        SourceKind::Program(Language::Cpp) => tokens.windows(2).any(|it| it == ["main", "("]),
        SourceKind::Program(Language::Java) => java::main_class(tokens).is_some(),
    }
}

fn reads_input(tokens: &[&str]) -> bool {
    tokens.iter().any(|token| INPUT_WORDS.contains(token))
        || tokens
            .windows(3)
            .any(|it| matches!(it, ["System", ".", "in"] | ["open" | "read", "(", "0"]))
}

fn known_as<'a>(source: &'a Source, tokens: &[&'a str]) -> Vec<&'a str> {
    match (source.kind, split_ending(source.name()).0) {
        (SourceKind::Program(Language::Java), _) => {
            java::outer_types(tokens).into_iter().map(|(name, _)| name).collect()
        }
        (_, "__init__") => source.folder().rsplit('/').take(1).collect(),
        (_, stem) => vec![stem],
    }
}

/// Words, strings and signs, without comments or blanks. Python's docstrings count as comments.
fn tokens(text: &str, kind: SourceKind) -> Vec<&str> {
    let comments: &[(&str, &str)] = if kind == SourceKind::Program(Language::Python) {
        &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''")]
    } else {
        &[("//", "\n"), ("/*", "*/")]
    };
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let comment =
            comments.iter().find_map(|(open, close)| Some((rest.strip_prefix(open)?, close)));
        if let Some((inside, close)) = comment {
            rest = inside.split_once(close).map_or("", |(_, after)| after).trim_start();
            continue;
        }
        let length = match first {
            '"' | '\'' | '`' => string_length(rest, first),
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}

/// `text` starts with `quote`. A string that is not closed ends with its line.
fn string_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (at, c) in text.char_indices().skip(1) {
        if c == '\n' || (c == quote && !is_escaped) {
            return at + 1;
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_blanks_are_no_tokens_unless_they_are_in_a_string() {
        let pilot = "let a=\"// \\\" b\"; /* c */ // d\n é";
        assert_eq!(tokens(pilot, SourceKind::Pilot), ["let", "a", "=", "\"// \\\" b\"", ";", "é"]);
        let python = "'''a'''\nb // '#' # c";
        assert_eq!(tokens(python, SourceKind::Program(Language::Python)), ["b", "/", "/", "'#'"]);
    }

    #[test]
    fn a_lone_carriage_return_ends_a_comment() {
        let source = Source::new("a.py".into(), "a.py".into(), b"# a\rinput()".into()).unwrap();
        assert!(source.reads_input());
    }

    #[test]
    fn the_ending_decides_the_kind() {
        let kinds = ["Pilot.RHAI.txt", "a.b/Bot.Java", "notes.txt", "rhai"].map(SourceKind::of);
        assert_eq!(
            kinds,
            [Some(SourceKind::Pilot), Some(SourceKind::Program(Language::Java)), None, None]
        );
    }
}
