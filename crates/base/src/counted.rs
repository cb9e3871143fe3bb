//! Counts, as people read them.

use std::fmt::Display;

/// "1 room" or "2 rooms", for a noun whose plural adds an s.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_is_singular() {
        assert_eq!(
            [0, 1, 11].map(|count| counted(count, "room")),
            ["0 rooms", "1 room", "11 rooms"]
        );
    }
}
