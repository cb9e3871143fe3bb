//! Numbers and lists, as people read them.

/// How some words should feel. Each screen has its own colour for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// Can be overlooked.
    Quiet,
    /// Asks for attention.
    Notable,
    /// Went well.
    Good,
    /// Went badly.
    Bad,
}

/// `1st`, `2nd`, `11th`.
pub fn ordinal(place: u16) -> String {
    let ending = match (place % 10, place % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}

/// Rounded up, so that 0 means that time is up.
pub(crate) fn seconds(rounds: u32, tick_ms: u32) -> u64 {
    (u64::from(rounds) * u64::from(tick_ms)).div_ceil(1000)
}

/// Seconds, as `12.3`.
pub(crate) fn tenths(rounds: u32, tick_ms: u32) -> String {
    let tenths = (u64::from(rounds) * u64::from(tick_ms) + 50) / 100;
    format!("{}.{}", tenths / 10, tenths % 10)
}

/// `1:05`.
pub(crate) fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinals_mind_the_teens() {
        let places = [1, 2, 3, 4, 11, 12, 13, 21, 22, 111].map(ordinal);
        assert_eq!(places.join(" "), "1st 2nd 3rd 4th 11th 12th 13th 21st 22nd 111th");
    }

    #[test]
    fn the_clock_shows_zero_only_at_the_end() {
        assert_eq!(
            [0, 1, 400, 401].map(|left| clock(seconds(left, 150))),
            ["0:00", "0:01", "1:00", "1:01"]
        );
    }
}
