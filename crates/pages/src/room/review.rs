//! The view's review of a race, as a page is given it.

use escape_view::Viewer;

use super::changes::{Award, RaceMap, Review, TeamResult, Words};
use super::parts::team_colour;

pub(super) fn review(viewer: &Viewer) -> Option<Review> {
    let escape_view::Review { heading, verdict, own, teams, awards, .. } = viewer.review()?;
    let team = |it: escape_view::TeamResult| TeamResult {
        words: it.words,
        colour: team_colour(it.team),
        members: it.members,
    };
    let award = |escape_view::Award { title, name, reason, is_yours }| Award {
        title,
        name,
        reason,
        is_yours,
    };
    Some(Review {
        heading,
        verdict,
        own: own.into_iter().map(|(text, tone)| Words(text, tone.into())).collect(),
        teams: teams.into_iter().map(team).collect(),
        awards: awards.into_iter().map(award).collect(),
        award_rule: escape_view::Award::RULE,
    })
}

pub(super) fn map(viewer: &Viewer) -> Option<RaceMap> {
    let escape_view::RaceMap { route, route_label, catches } = viewer.race_map()?;
    let catches = catches.iter().map(|&(at, count)| (at.into(), count)).collect();
    Some(RaceMap { route: route.iter().map(|&at| at.into()).collect(), route_label, catches })
}
