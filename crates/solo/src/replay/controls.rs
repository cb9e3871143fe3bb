//! The replay's keys.

use escape_client::ui::Hint;
use escape_client::{Action, Key, Preset};

/// How many rounds a leap covers.
pub(super) const LEAP: usize = 25;

#[derive(Clone, Copy)]
pub(super) enum Control {
    Pause,
    StepBack,
    Step,
    Faster,
    Slower,
    LeapBack,
    Leap,
    /// To this many tenths of the match.
    GoTo(usize),
    NextCatch,
    Routes,
}

impl Control {
    pub(super) fn of(key: Key) -> Option<Self> {
        Some(match key.latin() {
            Key::Char(' ' | 'p') | Key::Enter => Self::Pause,
            Key::Char(',' | '<') | Key::Left => Self::StepBack,
            Key::Char('.' | '>') | Key::Right => Self::Step,
            Key::Char('+' | '=') | Key::Up => Self::Faster,
            Key::Char('-') | Key::Down => Self::Slower,
            Key::Char('[') => Self::LeapBack,
            Key::Char(']') => Self::Leap,
            Key::Char(digit @ '0'..='9') => Self::GoTo(digit as usize - '0' as usize),
            Key::Char('c') => Self::NextCatch,
            Key::Char('r') => Self::Routes,
            _ => return None,
        })
    }
}

/// For the key bar and the help.
pub(super) fn hints(preset: &Preset) -> Vec<Hint> {
    vec![
        Hint::new("space", "pause").explained("Pause or play. At the end, start again."),
        Hint::new(", .", "step").explained("Go one round back or on. So do left and right."),
        Hint::new("+ -", "").explained("Play faster or slower. So do up and down."),
        Hint::new("[ ]", "").explained(format!("Go {LEAP} rounds back or on.")),
        Hint::new("0-9", "").explained("Go to that many tenths of the match."),
        Hint::new("c", "next catch").explained("Go to where the followed player is next caught."),
        preset
            .hint(Action::Follow, "follow")
            .explained("Follow the next player, with their notes and marks."),
        Hint::new("r", "route").explained("Show the shortest route, and the one taken."),
        preset.hint(Action::Settings, "").explained("Change the theme and the glyphs."),
        preset.hint(Action::Help, "help").explained("Show this list."),
        preset.hint(Action::Quit, "quit").explained("Leave the replay."),
    ]
}
