//! Source files: which language each is in, and its tokens.

use escape_arena::{Language, STARTER_PILOT};

/// What a source file is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SourceKind {
    Pilot,
    Program(Language),
}

impl SourceKind {
    /// By the ending of its name, in any letter case.
    pub(crate) fn of(path: &str) -> Option<Self> {
        let (_, ending) = split_ending(path);
        match ending.as_str() {
            "rhai" => Some(Self::Pilot),
            "py" => Some(Self::Program(Language::Python)),
            "cpp" | "cc" | "cxx" | "h" | "hpp" => Some(Self::Program(Language::Cpp)),
            "java" => Some(Self::Program(Language::Java)),
            _ => None,
        }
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
    /// What the student called it, with none of a platform's additions.
    pub(crate) name: String,
    pub(crate) kind: SourceKind,
    pub(crate) text: String,
}

impl Source {
    pub(crate) fn new(name: String, kind: SourceKind, bytes: &[u8]) -> Self {
        Self { name, kind, text: encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n") }
    }

    pub(crate) fn tokens(&self) -> Vec<&str> {
        tokens(&self.text, self.kind)
    }

    pub(crate) fn is_starter(&self) -> bool {
        self.tokens() == tokens(self.kind.starter(), self.kind)
    }

    /// Whether a program would start in this file.
    pub(crate) fn is_main(&self) -> bool {
        let tokens = self.tokens();
        match self.kind {
            SourceKind::Pilot => true,
            SourceKind::Program(Language::Python) => {
                tokens.iter().any(|token| matches!(*token, "__name__" | "stdin" | "input"))
            }
            SourceKind::Program(Language::Cpp | Language::Java) => {
                tokens.windows(2).any(|pair| pair == ["main", "("])
            }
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
