//! No message from a page makes the server panic.

#![no_main]

use std::sync::LazyLock;

use tokio::runtime::{Builder, Runtime};

/// Trying out a board starts a timer.
static RUNTIME: LazyLock<Runtime> =
    LazyLock::new(|| Builder::new_current_thread().enable_time().build().unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _inside = RUNTIME.enter();
    escape_server::fuzz_page_message(text);
});
