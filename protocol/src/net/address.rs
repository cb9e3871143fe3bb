//! A server's address, as people type and read it.

use std::fmt;
use std::net::{Ipv6Addr, SocketAddr};
use std::str::FromStr;

/// The port of an address that names none.
pub const DEFAULT_PORT: u16 = 7000;
/// The schemes of a web address, each with the port that it implies.
pub(crate) const WEB_SCHEMES: [(&str, u16); 2] = [("http", 80), ("https", 443)];

const HOW_TO_WRITE: &str = "write HOST or HOST:PORT, such as 192.168.1.20:7000";

/// `HOST[:PORT]`, where the host is a name, an IPv4 address or an IPv6 address.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    /// Without brackets.
    pub host: String,
    /// The game's TCP port.
    pub port: u16,
}

/// What was typed is no address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{HOW_TO_WRITE}")]
pub struct AddressError;

impl Address {
    /// Reads `HOST[:PORT]`, or a web address that was copied from a browser or the projector.
    /// Dialling the latter gives an error that says where the game is.
    pub fn from_typed(text: &str) -> Result<Self, AddressError> {
        let text = text.trim();
        let (usual_port, rest) = match text.split_once("://") {
            Some((scheme, rest)) => {
                let known = WEB_SCHEMES.iter().find(|(name, _)| scheme.eq_ignore_ascii_case(name));
                (known.ok_or(AddressError)?.1, rest)
            }
            None => (DEFAULT_PORT, text),
        };
        Self::read(rest.split(['/', '?', '#']).next().unwrap_or_default(), usual_port)
    }

    fn read(text: &str, usual_port: u16) -> Result<Self, AddressError> {
        let (host, port) = match text.rsplit_once(':') {
            Some(split) if text.parse::<Ipv6Addr>().is_err() && !text.ends_with(']') => split,
            _ => (text, ""),
        };
        let host = host.trim_start_matches('[').trim_end_matches(']');
        let port = if port.is_empty() { Some(usual_port) } else { port.parse().ok() };
        let plain = |c: char| c.is_alphanumeric() || ".-_:%".contains(c);
        match port {
            Some(port @ 1..) if !host.is_empty() && host.chars().all(plain) => {
                Ok(Self { host: host.into(), port })
            }
            _ => Err(AddressError),
        }
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(text.trim(), DEFAULT_PORT).map_err(|error| error.to_string())
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self { host: address.ip().to_canonical().to_string(), port: address.port() }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.host.contains(':') {
            true => f.pad(&format!("[{}]:{}", self.host, self.port)),
            false => f.pad(&format!("{}:{}", self.host, self.port)),
        }
    }
}
