//! The machine's addresses, in the order in which students are likely to reach them.

use std::net::{IpAddr, Ipv4Addr, UdpSocket};

use if_addrs::Interface;

const MAX_ADAPTERS: usize = 32;
/// Set aside for documentation, so only the default route leads to it.
const FAR_AWAY: (Ipv4Addr, u16) = (Ipv4Addr::new(203, 0, 113, 1), 9);

/// How Linux and macOS begin an adapter's name, and the words in its name on Windows.
#[rustfmt::skip]
const VPN: Names = Names {
    beginnings: &["tun", "tap", "utun", "wg", "ppp", "ipsec", "zt", "cscotun", "gpd"],
    words: &["vpn", "wireguard", "tailscale", "zerotier", "nordlynx", "hamachi", "anyconnect", "warp"],
};
#[rustfmt::skip]
const GUESTS: Names = Names {
    beginnings: &["br-", "bridge", "virbr", "veth", "vnic", "lxc", "lxd", "incus", "cni", "podman"],
    words: &["docker", "vmnet", "vmware", "vbox", "virtual", "wsl", "hyper-v"],
};
/// On Windows, VirtualBox's adapter is called "Ethernet 2", and only its address gives it away.
const VIRTUALBOX: Ipv4Addr = Ipv4Addr::new(192, 168, 56, 1);

struct Names {
    beginnings: &'static [&'static str],
    words: &'static [&'static str],
}

impl Names {
    fn include(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.beginnings.iter().any(|beginning| name.starts_with(beginning))
            || self.words.iter().any(|word| name.contains(word))
    }
}

/// The likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Network {
    /// It holds the default route.
    Main,
    Other,
    /// Often it holds the default route, but the students in the room are not on it.
    Vpn,
    /// For the machine's own containers and virtual machines.
    Guests,
    /// No router gave it an address, so it made one up.
    SelfAssigned,
    Unplugged,
    Loopback,
}

/// One address of the machine.
#[derive(Clone, Debug)]
pub(crate) struct Adapter {
    pub(crate) ip: IpAddr,
    name: String,
    network: Network,
}

impl Adapter {
    /// Whether it leads off this machine at the moment.
    pub(crate) fn is_connected(&self) -> bool {
        !matches!(self.network, Network::Unplugged | Network::Loopback)
    }

    pub(super) fn bound_to(ip: IpAddr) -> Self {
        let network = if ip.is_loopback() { Network::Loopback } else { Network::Other };
        Self { ip, name: String::new(), network }
    }

    /// For a teacher who has to pick one.
    pub(crate) fn about(&self) -> String {
        let network = match self.network {
            Network::Main => "the main network",
            Network::Other => "a network",
            Network::Vpn => "a VPN",
            Network::Guests => "for containers or virtual machines",
            Network::SelfAssigned => "a network with no router",
            Network::Unplugged => "not connected",
            Network::Loopback => "this machine only",
        };
        if self.name.is_empty() { network.into() } else { format!("{}, {network}", self.name) }
    }
}

/// The addresses by which others may reach a socket bound to `bound`. There is always one.
pub(crate) fn survey(bound: IpAddr) -> Vec<Adapter> {
    if !bound.is_unspecified() {
        return vec![Adapter::bound_to(bound)];
    }
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| bound.is_ipv6() || interface.ip().is_ipv4());
    rank(&interfaces, default_source())
}

/// The address that the default route sends from. Connecting a UDP socket sends nothing.
fn default_source() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect(FAR_AWAY).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

fn rank(interfaces: &[Interface], default_source: Option<IpAddr>) -> Vec<Adapter> {
    let main = interfaces.iter().find(|interface| Some(interface.ip()) == default_source);
    let adapter = |interface: &Interface| {
        let is_main = main.is_some_and(|main| main.name == interface.name);
        let network = network_of(interface, is_main)?;
        Some(Adapter { ip: interface.ip(), name: interface.name.clone(), network })
    };
    let mut adapters: Vec<_> = interfaces.iter().filter_map(adapter).collect();
    // Nobody wants to type an IPv6 address, so those follow every real network's IPv4 address.
    adapters.sort_by_key(|Adapter { ip, network, .. }| {
        (*network.max(&Network::Other), ip.is_ipv6(), *network, Some(*ip) != default_source)
    });
    adapters.truncate(MAX_ADAPTERS);
    if adapters.is_empty() {
        adapters.push(Adapter::bound_to(Ipv4Addr::LOCALHOST.into()));
    }
    adapters
}

/// `None` if its address is of no use to anyone else.
fn network_of(interface: &Interface, is_main: bool) -> Option<Network> {
    let Interface { name, is_p2p, .. } = interface;
    Some(if interface.is_loopback() {
        return None;
    } else if interface.is_link_local() {
        (interface.is_oper_up() && interface.ip().is_ipv4()).then_some(Network::SelfAssigned)?
    } else if !interface.is_oper_up() {
        Network::Unplugged
    } else if *is_p2p || VPN.include(name) {
        Network::Vpn
    } else if is_main {
        // Whatever its name: a machine with guests often reaches its own network through a bridge.
        Network::Main
    } else if GUESTS.include(name) || interface.ip() == VIRTUALBOX {
        Network::Guests
    } else {
        Network::Other
    })
}

#[cfg(test)]
mod tests {
    use if_addrs::{IfAddr, IfOperStatus, Ifv4Addr};

    use super::*;

    /// The address that is shown, of a machine whose first adapter holds the default route.
    fn shown(adapters: &[(&str, &str)], has_default_route: bool) -> String {
        let interface = |&(name, ip): &(&str, &str)| Interface {
            name: name.into(),
            addr: IfAddr::V4(Ifv4Addr {
                ip: ip.parse().unwrap(),
                netmask: Ipv4Addr::new(255, 255, 255, 0),
                prefixlen: 24,
                broadcast: None,
            }),
            index: None,
            oper_status: IfOperStatus::Up,
            is_p2p: false,
            #[cfg(windows)]
            adapter_name: String::new(),
        };
        let mut interfaces: Vec<_> = adapters.iter().map(interface).collect();
        let default_source = has_default_route.then(|| interfaces[0].ip());
        let first = rank(&interfaces, default_source)[0].ip;
        interfaces.reverse();
        assert_eq!(rank(&interfaces, default_source)[0].ip, first, "the order must not matter");
        first.to_string()
    }

    #[test]
    fn the_default_route_wins_even_through_a_bridge() {
        for main in ["eth1", "br-lan", "vEthernet (External)"] {
            assert_eq!(shown(&[(main, "10.1.0.5"), ("eth0", "10.2.0.5")], true), "10.1.0.5");
        }
    }

    #[test]
    fn a_vpn_does_not_win_by_taking_the_default_route() {
        for vpn in ["tun0", "utun4", "wg0", "OpenVPN Wintun", "Tailscale"] {
            let adapters = [(vpn, "10.8.0.2"), ("docker0", "172.17.0.1"), ("Wi-Fi", "10.1.0.5")];
            assert_eq!(shown(&adapters, true), "10.1.0.5", "{vpn}");
            assert_eq!(shown(&adapters[..2], true), "10.8.0.2", "{vpn}");
        }
    }

    #[test]
    fn with_no_default_route_a_real_network_beats_those_of_guests() {
        let guests = [
            ("docker0", "172.17.0.1"),
            ("vEthernet (WSL)", "172.29.0.1"),
            ("VMware Network Adapter VMnet8", "192.168.40.1"),
            ("Ethernet 2", "192.168.56.1"),
            ("bridge100", "192.168.64.1"),
            ("en5", "169.254.3.4"),
        ];
        for guest in guests {
            assert_eq!(shown(&[guest, ("en0", "10.1.0.5")], false), "10.1.0.5", "{guest:?}");
        }
        assert_eq!(shown(&[("lo", "127.0.0.1"), guests[5]], false), "169.254.3.4");
        assert_eq!(shown(&[], false), "127.0.0.1");
    }
}
