//! The thin client: keys in; messages and a drawn frame out. It knows no rule but how its own
//! figure steps.
//!
//! [`App`], [`Session`] and the [`ui`] pieces touch no stdin, environment or file. They draw on a
//! [`Tty`] that is handed to them, so a server can host one client per visitor and tests can
//! drive them. What does belong to a process is in `process`, `browse` and the `_file` modules.

mod app;
mod arguments;
mod browse;
mod canvas;
mod code_file;
mod controls;
mod feed;
mod frame;
mod join;
mod json_file;
mod key;
mod layouts;
mod process;
mod screens;
mod seat_file;
mod session;
mod settings;
mod settings_screen;
mod sidebar;
mod terrain;
mod tty;
pub mod ui;
mod yard;

pub use app::{App, Hud, Mark, Request};
pub use arguments::ClientArguments;
pub use browse::browse;
pub use code_file::forget_codes;
pub use join::{join_server, login_name};
pub use json_file::PresetError;
pub use key::Key;
pub use process::{
    block_on, block_on_runtime, default_data_dir, exit_status, interrupted, is_end_of_class,
    open_terminal, run_program,
};
pub use seat_file::SeatFile;
pub use session::Session;
pub use settings::{Action, Depth, Ink, Preferences, Preset};
pub use settings_screen::settings_screen;
pub use sidebar::Tab;
pub use tty::{Closed, Decoder, Input, Tty};
