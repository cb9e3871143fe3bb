//! Source files: which language each is in, and its tokens.

use escape_arena::{Language, STARTER_PILOT};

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
}

impl Source {
    /// `None` if `path` is no source file's.
    pub(crate) fn new(path: String, origin: String, mut bytes: Vec<u8>) -> Option<Self> {
        let kind = SourceKind::of(&path)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
        if encoding_rs::Encoding::for_bom(&bytes).is_some() {
            bytes = text.clone().into();
        }
        Some(Self { path, origin, kind, bytes, text })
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
        self.tokens() == tokens(self.kind.starter(), self.kind)
    }

    pub(crate) fn is_header(&self) -> bool {
        HEADER_ENDINGS.contains(&&*split_ending(self.name()).1)
    }

    pub(crate) fn is_a_test(&self) -> bool {
        let stem = split_ending(self.name()).0.to_lowercase();
        let is_framework =
            |token: &&str| matches!(*token, "unittest" | "pytest" | "junit" | "gtest");
        stem.starts_with("test_")
            || stem.ends_with("_test")
            || self.tokens().iter().any(is_framework)
    }

    /// Whether starting a program in this file would do anything.
    pub(crate) fn runs_something(&self) -> bool {
        let acts = |line: &str| {
            let defines = ["def ", "class ", "import ", "from ", "@", "#", "async def "];
            let opens_block =
                ["if ", "for ", "while ", "with ", "try"].iter().any(|it| line.starts_with(it));
            let is_call = line.contains('(') && !defines.iter().any(|it| line.starts_with(it));
            !line.starts_with(char::is_whitespace) && (opens_block || is_call)
        };
        match self.kind {
            SourceKind::Pilot => true,
            SourceKind::Program(Language::Python) => {
                self.text.lines().any(acts) || self.is_only_imports()
            }
            SourceKind::Program(Language::Cpp) => {
                self.tokens().windows(2).any(|it| it == ["main", "("])
            }
            SourceKind::Program(Language::Java) => java::main_class(&self.tokens()).is_some(),
        }
    }

    /// Importing a module runs it, so `import brain` can be a whole launcher.
    fn is_only_imports(&self) -> bool {
        self.name() != "__init__.py"
            && self.tokens().first() == Some(&"import")
            && self.tokens().len() <= 4
    }

    pub(crate) fn reads_input(&self) -> bool {
        let tokens = self.tokens();
        self.kind == SourceKind::Pilot
            || tokens.iter().any(|token| INPUT_WORDS.contains(token))
            || tokens
                .windows(3)
                .any(|it| matches!(it, ["System", ".", "in"] | ["open" | "read", "(", "0"]))
    }

    /// Its words, and in C++ the files that it includes.
    pub(crate) fn names_used(&self) -> impl Iterator<Item = &str> {
        self.tokens()
            .into_iter()
            .map(|token| token.trim_matches('"').rsplit('/').next().unwrap_or(token))
    }

    /// The names by which other files of Python or Java use it.
    pub(crate) fn known_as(&self) -> Vec<&str> {
        match (self.kind, split_ending(self.name()).0) {
            (SourceKind::Program(Language::Java), _) => {
                java::outer_types(&self.tokens()).into_iter().map(|(name, _)| name).collect()
            }
            (_, "__init__") => self.folder().rsplit('/').take(1).collect(),
            (_, stem) => vec![stem],
        }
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
    fn the_ending_decides_the_kind() {
        let kinds = ["Pilot.RHAI.txt", "a.b/Bot.Java", "notes.txt", "rhai"].map(SourceKind::of);
        assert_eq!(
            kinds,
            [Some(SourceKind::Pilot), Some(SourceKind::Program(Language::Java)), None, None]
        );
    }
}
