//! Which table of high scores a game belongs on: one for each script and each board, turn-based
//! play apart.

use std::hash::Hasher;

use escape_game::{Course, GameMode, Ground, Layout, Level, Rules, StarRule};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chart {
    /// From the contents, so that an edited board starts a new chart and a moved one does not.
    pub(crate) key: String,
    pub(crate) title: String,
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
pub(crate) fn fingerprint(text: &str) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    format!("{:016x}", hasher.finish())
}

/// What sets a level's chart apart. Stored scores are found by the hash of these very words, so
/// they must never change, and a rule that came later adds to them only where it is in force.
fn contents(level: &Level) -> String {
    // No `..`, so that a new rule cannot be forgotten. Those with `_` share a chart.
    let Rules {
        mode,
        stars,
        killers,
        points,
        star_rule,
        lives,
        blaster,
        fog,
        decoys,
        max_rounds: _,
        practice: _,
        teams: _,
        generated: _,
        encounter: _,
        catch_up: _,
        checkpoint_gap: _,
        double_points: _,
    } = *level.rules();
    let ground = match level.ground() {
        Ground::Drawn(board) => board.to_string(),
        Ground::Generated(Layout::Maze) => "Maze".into(),
        Ground::Generated(Layout::Arena) => "Arena".into(),
    };
    let star_rule = match star_rule {
        StarRule::Hunt => "Hunt",
        StarRule::Wander => "Wander",
    };
    let [lives, fog] = [lives, fog.map(u32::from)]
        .map(|limit| limit.map_or("None".into(), |limit| format!("Some({limit})")));
    let attack = if mode == GameMode::ScoreAttack { " score attack" } else { "" };
    let decoys = if decoys { " decoys" } else { "" };
    format!(
        "{ground} {stars} {killers} {points} {star_rule} {lives} {blaster} {fog}{attack}{decoys}\n"
    )
}

impl Chart {
    fn new(contents: &str, title: String, turn_based: bool) -> Self {
        let pace = if turn_based { ", turn-based" } else { "" };
        Self { key: fingerprint(&format!("{contents}{pace}")), title: title + pace }
    }

    pub(crate) fn of_level(level: &Level, turn_based: bool) -> Self {
        let Rules { mode, stars, killers, .. } = level.rules();
        let game = if *mode == GameMode::ScoreAttack { "Score attack on" } else { "Board" };
        let title = format!("{game} {} (stars {stars}, killers {killers})", level.name());
        Self::new(&contents(level), title, turn_based)
    }

    pub(crate) fn of_course(course: &Course, turn_based: bool) -> Self {
        match course.level_count() {
            1 => Self::of_level(course.level(0), turn_based),
            _ => Self::new(
                &course.levels().map(contents).collect::<String>(),
                format!("Script {}", course.name()),
                turn_based,
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use escape_setup::MatchOptions;

    use super::*;

    #[test]
    fn a_chart_keeps_the_key_under_which_its_scores_are_stored() {
        let mut options = MatchOptions {
            mode: Some(GameMode::Solo),
            board: Some("maze".into()),
            fog: Some(6),
            ..Default::default()
        };
        let key =
            |options: &MatchOptions| Chart::of_course(&options.load().unwrap().course, true).key;
        assert_eq!(key(&options), "d567374acf3c8e88");

        let campaign = key(&options);
        options.mode = Some(GameMode::ScoreAttack);
        options.star_rule = Some(StarRule::Wander);
        assert_ne!(key(&options), campaign);
    }
}
