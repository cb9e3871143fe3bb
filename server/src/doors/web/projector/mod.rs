//! The projector page: a watcher in every room where something is going on, and what anyone in
//! the classroom may know about the class.

pub(super) mod class;
pub(super) mod session;
