//! Who a visitor is, when a proxy stands between.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use axum::http::HeaderMap;

pub(super) const FORWARDED_FOR: &str = "x-forwarded-for";

/// The proxies whose word is taken for a visitor's address. Anyone else could name a new address
/// with each guess at a code.
#[derive(Clone, Debug, Default)]
pub(crate) struct TrustedProxies(Vec<IpAddr>);

#[derive(Debug, thiserror::Error)]
pub(crate) enum NotAProxy {
    #[error("write the IP address that the proxy connects from, such as 127.0.0.1, or gateway")]
    Malformed,
    #[error("no default gateway was found; write the IP address that the proxy connects from")]
    NoGateway,
}

impl FromStr for TrustedProxies {
    type Err = NotAProxy;

    fn from_str(list: &str) -> Result<Self, NotAProxy> {
        let entries = list.split([',', ' ']).filter(|entry| !entry.is_empty());
        let address = |entry| match entry {
            "gateway" => default_gateway().ok_or(NotAProxy::NoGateway),
            _ => ip_in(entry).ok_or(NotAProxy::Malformed),
        };
        entries.map(address).collect::<Result<_, _>>().map(Self)
    }
}

impl TrustedProxies {
    pub(super) fn include(&self, address: IpAddr) -> bool {
        self.0.contains(&address)
    }

    /// Where none was named, a proxy is taken to be on this machine.
    pub(super) fn may_be(&self, address: IpAddr) -> bool {
        self.include(address) || (self.0.is_empty() && address.is_loopback())
    }

    /// Of a request that came on a socket from `peer`. Each proxy adds, at the end of the header,
    /// the address that it heard from. So the header is read backwards, for as long as the one who
    /// wrote an entry is trusted.
    pub(super) fn visitor(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all(FORWARDED_FOR).iter().rev();
        let mut entries = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        let mut visitor = peer;
        while self.include(visitor)
            && let Some(earlier) = entries.next().and_then(|it| ip_in(str::from_utf8(it).ok()?))
        {
            visitor = earlier;
        }
        visitor
    }
}

/// In a container on Linux, it is where the connections of the host's own programs come from.
fn default_gateway() -> Option<IpAddr> {
    gateway_in(&std::fs::read_to_string("/proc/net/route").ok()?)
}

fn gateway_in(routes: &str) -> Option<IpAddr> {
    routes.lines().find_map(|route| match route.split_whitespace().collect::<Vec<_>>()[..] {
        [_, "00000000", gateway, ..] => {
            Some(u32::from_str_radix(gateway, 16).ok()?.to_ne_bytes().into())
        }
        _ => None,
    })
}

/// Some proxies add the port.
fn ip_in(entry: &str) -> Option<IpAddr> {
    let entry = entry.trim();
    let ip = entry.parse().or_else(|_| entry.parse().map(|with_port: SocketAddr| with_port.ip()));
    Some(ip.ok()?.to_canonical())
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    fn visitor(trusted: &str, peer: &str, lines: &[&[u8]]) -> String {
        let mut headers = HeaderMap::new();
        for line in lines {
            headers.append(FORWARDED_FOR, HeaderValue::from_bytes(line).unwrap());
        }
        let proxies: TrustedProxies = trusted.parse().unwrap();
        proxies.visitor(peer.parse().unwrap(), &headers).to_string()
    }

    #[test]
    fn the_gateway_is_that_of_the_default_route() {
        let routes =
            "Iface\tDestination\tGateway\neth0\t000012AC\t00000000\neth0\t00000000\t010012AC\n";
        assert_eq!(gateway_in(routes), Some([172, 18, 0, 1].into()));
    }

    #[test]
    fn only_a_trusted_proxy_is_believed() {
        assert_eq!(visitor("", "127.0.0.1", &[b"192.0.2.7"]), "127.0.0.1");
        assert_eq!(visitor("127.0.0.1", "192.0.2.9", &[b"192.0.2.7"]), "192.0.2.9");
        assert_eq!(visitor("127.0.0.1", "127.0.0.1", &[b"192.0.2.7:50312"]), "192.0.2.7");
        assert_eq!(visitor("127.0.0.1", "127.0.0.1", &[b"::ffff:192.0.2.7"]), "192.0.2.7");
    }

    #[test]
    fn what_the_visitor_wrote_before_the_proxys_entry_counts_for_nothing() {
        let behind = |lines| visitor("127.0.0.1, 10.0.0.2", "127.0.0.1", lines);
        assert_eq!(behind(&[b"198.51.100.1, 192.0.2.7"]), "192.0.2.7");
        assert_eq!(behind(&[b"198.51.100.1", b"192.0.2.7, 10.0.0.2"]), "192.0.2.7");
        assert_eq!(behind(&[b"\xff, 192.0.2.7"]), "192.0.2.7");
        assert_eq!(behind(&[b"198.51.100.1, unknown"]), "127.0.0.1");
        assert_eq!(behind(&[]), "127.0.0.1");
    }
}
