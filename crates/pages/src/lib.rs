//! The web pages, and the JSON that they and the server say to each other. There is no I/O here:
//! the server's web door moves the bytes.

pub mod exercises;
pub mod files;
pub mod messages;
pub mod projector;
pub mod public_url;
pub mod replay;
pub mod room;
pub mod steer;
pub mod teacher;
#[cfg(test)]
mod typescript;
pub mod workshop;
