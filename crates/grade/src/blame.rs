//! Failures that say more of the marking machine than of the bot, and so must not be a 0.

/// What a compiler or a program says, and what that means.
const EXCUSES: [(&[&str], &str); 6] = [
    (
        &["ModuleNotFoundError", "ImportError", "NoClassDefFoundError", "error: package "],
        "it needs a library or a file that is not here",
    ),
    (
        &["No such file or directory", "FileNotFoundException", "NoSuchFileException"],
        "it needs a library or a file that is not here",
    ),
    (
        &["Read-only file system", "Permission denied", "File too large"],
        "it writes or reads a file, which the sandbox forbids",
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
