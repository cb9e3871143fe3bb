//! Names of the first release that newer ones have replaced.

/// The first release's name for [`MatchInfo`](crate::MatchInfo).
#[deprecated = "use `MatchInfo`"]
pub type Stage = crate::MatchInfo;
