//! The Help tab.

use strum::VariantArray;

use crate::settings::{Piece, SteeringStyle};
use crate::{Action, Preset};

pub(super) fn rows(preset: &Preset) -> Vec<(String, String)> {
    let [you, goal, star, killer] =
        [Piece::You, Piece::Goal, Piece::Star, Piece::Killer].map(|p| preset.glyph(p));
    let steering = match preset.steering {
        SteeringStyle::Compass => "You keep going until you turn.",
        SteeringStyle::Retro => "Left and right rotate you.",
    };
    let glyphs =
        |pieces: &[Piece]| pieces.iter().map(|&piece| preset.glyph(piece)).collect::<String>();
    let prose = [
        format!("You are {you}. Get beside the {goal}."),
        format!("{star} drifts at you; {killer} aims at you."),
        steering.into(),
        "Walls bounce you back.".into(),
        "Sooner, or more laps, is better.".into(),
        format!(
            "{} checkpoint {} key {} decoy",
            glyphs(&[Piece::Checkpoint]),
            glyphs(&[Piece::Key]),
            glyphs(&[Piece::Decoy])
        ),
        format!(
            "Blaster: rocks {}, gunners {}",
            glyphs(&[Piece::LargeRock, Piece::MediumRock, Piece::SmallRock]),
            glyphs(&[Piece::LargeGunner, Piece::SmallGunner])
        ),
        format!(
            "{} shield {} repair {} rapid fire",
            glyphs(&[Piece::Shield]),
            glyphs(&[Piece::Repair]),
            glyphs(&[Piece::Rapid])
        ),
    ];
    let key = |&action: &Action| {
        let keys: Vec<_> = preset.keys.of(action).iter().map(ToString::to_string).collect();
        let alone = if action >= Action::Pause { " (solo)" } else { "" };
        (format!("{action}{alone}"), format!(" {}", keys.join(" or ")))
    };
    let fixed = [
        ("ready, go on", " Enter"),
        ("last race's results", " Backspace"),
        ("quit at once", " Ctrl-C"),
    ]
    .map(|(label, key)| (label.into(), key.into()));
    prose
        .into_iter()
        .map(|line| (line, String::new()))
        .chain(Action::VARIANTS.iter().map(key))
        .chain(fixed)
        .collect()
}
