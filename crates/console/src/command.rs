//! The overview's keys.

use escape_client::Key;
use escape_client::ui::{Hint, key_bar};
use strum::{Display, VariantArray};

use crate::keys::Commands;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub(crate) enum LessonAction {
    Start,
    Hold,
    Freeze,
    Restart,
    Watch,
    Tournament,
    Standings,
    Board,
    Script,
    Try,
    Mode,
    Options,
    Workshop,
    Rename,
    Move,
    Kick,
    Assist,
    Unfilter,
    Roster,
    Absent,
    Guest,
    Bots,
    Address,
    Lock,
    Code,
    Aliases,
    Reset,
    Help,
    Quit,
}

/// A line of the key bar.
#[derive(Clone, Copy, PartialEq, Eq, Display, VariantArray)]
enum Group {
    Race,
    Match,
    Player,
    Roster,
    Class,
}

impl LessonAction {
    /// Its group, key, label and help.
    #[rustfmt::skip]
    fn row(self) -> (Group, char, &'static str, &'static str) {
        use Group::*;
        match self {
            Self::Start => (Race, 's', "start", "Start the next race in every waiting room."),
            Self::Hold => (Race, 'h', "hold", "Make races wait for your start, or stop doing so."),
            Self::Freeze => (Race, 'f', "freeze", "Stop every screen behind a message, or go on."),
            Self::Restart => (Race, 'r', "restart", "Break off the races under way, and run them again."),
            Self::Watch => (Race, 'w', "watch", "Look into the room of whoever is picked."),
            Self::Tournament => (Race, 'u', "tournament", "Start a tournament, or show its heats and table."),
            Self::Standings => (Match, 'd', "standings", "Show the standings of the room that is picked."),
            Self::Board => (Match, 'b', "board", "Play one board from the next race on."),
            Self::Script => (Match, 'p', "script", "Play the cup, or another script of levels."),
            Self::Try => (Match, 't', "try", "Try a board for one race that does not count."),
            Self::Mode => (Match, 'm', "mode", "Choose what the players are trying to do."),
            Self::Options => (Match, 'o', "options", "Set teams, lives, house bots, fog and the rest."),
            Self::Workshop => (Match, 'e', "workshop", "Open the workshop, and see what was handed in."),
            Self::Rename => (Player, 'n', "rename", "Give the picked player another name."),
            Self::Move => (Player, 'v', "move", "Move the picked player to another room."),
            Self::Kick => (Player, 'k', "kick/readmit", "Remove the picked player, or let them back in."),
            Self::Assist => (Player, 'a', "assist", "Quietly give the picked player shield and lives."),
            Self::Unfilter => (Player, 'z', "unfilter", "Allow a name that the filter took for rude."),
            Self::Roster => (Roster, 'j', "choose", "Seat only the students of a stored roster."),
            Self::Absent => (Roster, 'q', "absent", "List the students of the roster who have not come."),
            Self::Guest => (Roster, '+', "guest", "Make a code for someone who is not on the roster."),
            Self::Bots => (Roster, '=', "bots count", "Let a student's bot earn them points, or not."),
            Self::Address => (Class, 'i', "address", "Show students another address of this machine."),
            Self::Lock => (Class, 'l', "lock", "Keep newcomers out, or let them in again."),
            Self::Code => (Class, 'c', "code", "Ask newcomers for a join code, or stop doing so."),
            Self::Aliases => (Class, 'g', "generated names", "Show generated names, or the students' own."),
            Self::Reset => (Class, 'x', "reset", "End this class, and begin the next."),
            Self::Help => (Class, '?', "help", "Show this list."),
            Self::Quit => (Class, 'y', "quit", "Leave the console."),
        }
    }

    /// Whether `key` goes back from the screen that this command opens.
    pub(crate) fn is_left_by(self, key: Key) -> bool {
        matches!(key, Key::Escape | Key::Enter)
            || Self::of(key).is_some_and(|command| command == self || command == Self::Quit)
    }

    pub(crate) fn hints() -> Vec<Hint> {
        Group::VARIANTS.iter().flat_map(|group| group.hints()).collect()
    }

    /// A line for each group. Rosters stay out of the way until there is one.
    pub(crate) fn key_bar(has_rosters: bool) -> Vec<String> {
        let line = |group: &Group| format!("{:8}{}", format!("{group}:"), key_bar(&group.hints()));
        Group::VARIANTS
            .iter()
            .filter(|&&group| has_rosters || group != Group::Roster)
            .map(line)
            .collect()
    }
}

impl Commands for LessonAction {
    fn description(self) -> (char, &'static str, &'static str) {
        let (_, key, label, help) = self.row();
        (key, label, help)
    }
}

impl Group {
    fn hints(self) -> Vec<Hint> {
        let arrows = Hint::new("arrows", "pick").explained("Pick a player or a room.");
        let hint = |command: &LessonAction| {
            let (group, ..) = command.row();
            (group == self).then(|| command.hint())
        };
        let hints = LessonAction::VARIANTS.iter().filter_map(hint);
        (self == Self::Player).then_some(arrows).into_iter().chain(hints).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_a_key_of_its_own_and_the_bar_fits_80_columns() {
        for &command in LessonAction::VARIANTS {
            assert_eq!(LessonAction::of(Key::Char(command.key())), Some(command));
        }
        for line in LessonAction::key_bar(true) {
            assert!(line.len() < 80, "{line}");
        }
    }
}
