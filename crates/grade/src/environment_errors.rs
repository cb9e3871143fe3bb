//! Failures that say more of the marking machine than of the bot, and so must not be a 0.

/// What a compiler or a program says, and what that means.
const EXCUSES: [(&[&str], &str); 8] = [
    (
        &["ModuleNotFoundError", "ImportError", "NoClassDefFoundError", "error: package "],
        "it needs a library or a file that is not here",
    ),
    (
        &["No such file or directory", "NoSuchFileException"],
        "it needs a library or a file that is not here",
    ),
    (
        &["Read-only file system", "Permission denied", "File too large"],
        "it writes a file or does something else that the sandbox forbids",
    ),
    (
        &[
            "Function not implemented",
            "Resource temporarily unavailable",
            "can't start new thread",
            "unable to create native thread",
        ],
        "it starts processes or uses the network, which the sandbox limits",
    ),
    (
        &["multiple definition of", "duplicate class", "undefined reference to `main'"],
        "it is not clear which of its files make the program",
    ),
    (
        &["UnicodeDecodeError", "MalformedInputException"],
        "it reads a file in another system's encoding",
    ),
    (
        &[
            "SyntaxError: f-string",
            "AttributeError: module '",
            "Main method not found",
            "Main method is not static",
            "preview feature",
            "method getFirst()",
            "method getLast()",
            "method removeFirst()",
            "method removeLast()",
            "method reversed()",
            "method clamp(",
            "variable IO",
            "_s' was not declared",
            "_s’ was not declared",
        ],
        "it may be written for a newer version or another compiler than this machine has",
    ),
    (
        &["No space left on device", "virtual memory exhausted", "bwrap: "],
        "this machine ran short of something",
    ),
];

/// The reason, with the line that shows it.
pub(crate) fn excuse_for(said: &str) -> Option<String> {
    EXCUSES.iter().find_map(|(signs, excuse)| {
        let line = said.lines().find(|line| signs.iter().any(|sign| line.contains(sign)))?;
        Some(format!("{excuse} ({})", line.trim().chars().take(160).collect::<String>()))
    })
}

/// The same for a compiler's words, where `own_build` is a file for which [`is_for_a_build`] holds.
pub(crate) fn excuse_for_build(said: &str, own_build: Option<&str>) -> Option<String> {
    let has_type_statement =
        said.contains("SyntaxError") && said.lines().any(|it| it.trim_start().starts_with("type "));
    let is_newer = || has_type_statement.then(|| "it is written for Python 3.12 or later".into());
    let has_own_build = || {
        own_build.map(|path| {
            format!("it does not compile as it is built here, which is without its {path}")
        })
    };
    excuse_for(said).or_else(is_newer).or_else(has_own_build)
}

pub(crate) fn is_for_a_build(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default().to_lowercase();
    let endings = [
        "makefile",
        "cmakelists.txt",
        "pom.xml",
        ".gradle",
        ".gradle.kts",
        ".vcxproj",
        ".c",
        ".jar",
    ];
    endings.iter().any(|ending| name.ends_with(ending))
}

/// For a program with these words in it that achieved nothing. C++ and Java do not say so when a
/// file cannot be opened, but fail later.
pub(crate) fn excuse_for_silence<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<String> {
    let word = words.find(|word| {
        ["fopen", "freopen", "ifstream", "fstream", "getResourceAsStream", "getResource"]
            .contains(word)
    })?;
    Some(format!("it stops at once, perhaps at a file that the sandbox keeps from it ({word})"))
}
