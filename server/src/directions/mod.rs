//! The one owner of what students are told to type or open. The banner, the console, the projector,
//! the line that fetches the client and the signposts on the wrong ports all ask here.

mod adapters;
mod projector_key;
mod ways;

pub(crate) use self::adapters::survey;
pub(crate) use self::projector_key::ProjectorKey;
pub(crate) use self::ways::{Directions, NotAHost, Pages, Ports, SSH_USER, Ways, host_alone};
