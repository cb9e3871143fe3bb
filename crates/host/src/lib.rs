//! `escape host`, but for its console: a server on the teacher's own computer, and the page from
//! which they run it.

mod awake;
mod hosted;
mod page;
mod ports;
mod supervisor;

pub use hosted::HostedServer;
pub use page::PageServer;
pub use ports::is_usual_port_taken;
