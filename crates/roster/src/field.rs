//! What a column of a class list can hold.

use std::fmt;

/// What a column can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Name,
    /// The first name.
    Given,
    /// The surname.
    Family,
    /// What they like to be called.
    Preferred,
    /// The id that the school gave.
    SchoolId,
    /// The id that Canvas or Moodle gave.
    PlatformId,
    Login,
    Email,
    /// The part of a Canvas course.
    Section,
}

impl Field {
    /// Those that tell one student from another, surest first.
    pub(crate) const IDS: [Self; 4] = [Self::SchoolId, Self::PlatformId, Self::Login, Self::Email];

    /// Brothers and sisters may share a parent's email address, but no other id.
    pub(crate) const OWN_IDS: [Self; 3] = [Self::SchoolId, Self::PlatformId, Self::Login];

    pub(crate) fn is_a_name(self) -> bool {
        matches!(self, Self::Name | Self::Given | Self::Family)
    }

    /// For two columns that could each be this one.
    pub(crate) fn cure(self) -> &'static str {
        match self {
            Self::Name | Self::Given | Self::Family => "delete one, or choose the name column",
            Self::SchoolId => "delete one, or choose the id column",
            Self::Preferred | Self::PlatformId | Self::Login | Self::Email | Self::Section => {
                "delete one"
            }
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Name => "name",
            Self::Given => "first name",
            Self::Family => "last name",
            Self::Preferred => "preferred name",
            Self::SchoolId => "id",
            Self::PlatformId => "platform's id",
            Self::Login => "login",
            Self::Email => "email address",
            Self::Section => "section",
        })
    }
}
