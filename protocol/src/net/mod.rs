//! A client's end of the network: finding a server, greeting it, and keeping a connection.

mod address;
mod connection;
mod dial;
mod greeting;
mod hand_in;
mod rejoin;
pub mod signpost;

pub use self::address::{Address, AddressError, DEFAULT_PORT};
pub use self::connection::{Connection, Incoming, LinkError, Pipe};
pub use self::dial::{DialError, SERVICE_TYPE, dial, dial_through};
pub use self::greeting::{GreetingError, VERSION, greet, greeting};
pub use self::hand_in::{HAND_IN_TIMEOUT, HandInError, MAX_HAND_IN_BYTES, hand_in};
pub use self::rejoin::{Connector, connector, redial};
