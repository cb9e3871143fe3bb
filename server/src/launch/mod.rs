//! From command-line flags to a listening server, for `escape-server` and `escape host` alike.

mod arguments;
mod flags;
mod logging;
mod ports;
pub(crate) mod server;
mod startup_data;
mod status_screen;
mod warnings;

pub use self::arguments::ServerArguments;
pub use self::flags::ServerFlags;
pub use self::logging::log_to_stderr;
pub use self::ports::{BoundServer, Launched, is_free, launch};
pub use self::status_screen::has_screen;
pub use self::warnings::Warnings;
