//! The way in for the fuzzer, to the parsers of everything that a page sends.

use escape_pages::messages::{Ask, Hello};
use escape_pages::steer::from_player;
use escape_pages::workshop::Request;
use escape_protocol::Name;

use super::answers;
use super::try_out::TryOut;
use crate::workshop;

/// Reads `text` as each kind of message, and does all that follows from it but for the slow jobs
/// and what is stored. It is no part of the API.
pub fn fuzz_page_message(text: &str) {
    from_player(text);
    if let Ok(hello) = serde_json::from_str::<Hello>(text) {
        let _ = [Ask::Name, Ask::PersonalCode].map(|ask| hello.join(ask));
    }
    match serde_json::from_str(text) {
        Ok(Request::Open { text }) => drop(workshop::open(&text)),
        Ok(Request::Check { version, sketch }) => drop(answers::check(version, sketch)),
        Ok(Request::Try { text }) => {
            drop(workshop::level(&text).map(|level| TryOut::new(&level, &Name::fitted("ada"))));
        }
        _ => {}
    }
}
