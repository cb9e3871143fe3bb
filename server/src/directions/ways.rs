//! Which address is shown, and the ways in that follow from it.

use std::net::{IpAddr, Ipv4Addr};

use escape_pages::public_url::PublicUrl;
use escape_protocol::control::{AddressReport, ClassReport};
use escape_protocol::{Address, Text};
use parking_lot::Mutex;

use super::adapters::Adapter;
use super::projector_key::ProjectorKey;

/// The user name in the line that students are shown. OpenSSH refuses many real names, such as one
/// with an apostrophe, so the game asks instead.
pub(crate) const SSH_USER: &str = "play";

/// What a server listens on.
pub(crate) struct Ports {
    pub(crate) game: u16,
    pub(crate) ssh: Option<u16>,
    pub(crate) pages: Option<Pages>,
}

pub(crate) struct Pages {
    pub(crate) port: u16,
    /// Where a proxy serves them. The choice of an address does not change it.
    pub(crate) public_url: Option<PublicUrl>,
    pub(crate) projector_key: ProjectorKey,
}

pub(crate) struct Directions {
    ports: Ports,
    hosts: Mutex<Hosts>,
}

struct Hosts {
    /// The likeliest first.
    adapters: Vec<Adapter>,
    /// From `--public-host`.
    public: Option<String>,
    /// By the teacher, since the start.
    chosen: Option<String>,
}

/// The ways in by one host name or address.
pub(crate) struct Ways {
    pub(crate) game: Address,
    ssh_port: Option<u16>,
    /// The play page's URL, with no slash at the end.
    pub(crate) page: Option<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("write a host name or an IP address with no port, such as lab-3 or 192.168.1.20")]
pub(crate) struct NotAHost;

impl Directions {
    pub(crate) fn new(ports: Ports, adapters: Vec<Adapter>, public_host: Option<String>) -> Self {
        Self { ports, hosts: Mutex::new(Hosts { adapters, public: public_host, chosen: None }) }
    }

    pub(crate) fn pages(&self) -> Option<&Pages> {
        self.ports.pages.as_ref()
    }

    /// What every screen shows.
    pub(crate) fn shown(&self) -> Ways {
        let host = self.hosts.lock().shown();
        self.by(host)
    }

    /// For a visitor at the wrong port, whose request has this `Host` header. The name that brought
    /// them here is known to work for them, unless it is a proxy's or the machine's name for itself.
    pub(crate) fn for_visitor(&self, host_header: Option<&str>) -> Ways {
        let has_proxy = self.pages().is_some_and(|pages| pages.public_url.is_some());
        match host_header.and_then(|header| header.parse::<Address>().ok()) {
            Some(Address { host, .. }) if !has_proxy && !is_this_machine(&host) => self.by(host),
            _ => self.shown(),
        }
    }

    /// Whether a browser that asked for `host`, and reached the address `reached`, meant this
    /// server.
    pub(crate) fn is_own_host(&self, host: &str, reached: IpAddr) -> bool {
        let host = host.trim_end_matches('.');
        let hosts = self.hosts.lock();
        let is_own_address =
            |ip: IpAddr| ip == reached || hosts.adapters.iter().any(|it| it.ip == ip);
        is_this_machine(host)
            || host.parse().is_ok_and(is_own_address)
            || hosts
                .public
                .iter()
                .chain(&hosts.chosen)
                .any(|given| given.eq_ignore_ascii_case(host))
            || whoami::hostname().is_ok_and(|machine| is_name_of(&machine, host))
    }

    fn by(&self, host: String) -> Ways {
        let page = self.pages().map(|pages| match &pages.public_url {
            Some(url) => url.to_string(),
            None => format!("http://{}", Address { host: host.clone(), port: pages.port }),
        });
        Ways { game: Address { host, port: self.ports.game }, ssh_port: self.ports.ssh, page }
    }

    /// A line for each. The last may be the projector's link, so they are for the teacher's eyes.
    pub(crate) fn ways_in(&self) -> String {
        let mut report = ClassReport::default();
        self.report(&mut report);
        report.list_ways_in()
    }

    fn lines(&self, ways: &Ways) -> Vec<Text> {
        let links = ways.page.clone().into_iter().chain(self.projector_link(ways));
        ways.commands().into_iter().chain(links).map(Text::from).collect()
    }

    fn projector_link(&self, ways: &Ways) -> Option<String> {
        Some(format!("{}/{}/projector", ways.page.as_ref()?, self.pages()?.projector_key))
    }

    /// Those that could be shown instead. There are none once `--public-host` has settled it.
    pub(crate) fn other_adapters(&self) -> Vec<Adapter> {
        let hosts = self.hosts.lock();
        hosts.adapters.iter().skip(1).filter(|_| hosts.public.is_none()).cloned().collect()
    }

    pub(crate) fn report(&self, report: &mut ClassReport) {
        let ways = self.shown();
        report.ways_in = self.lines(&ways);
        report.projector = self.projector_link(&ways).map(Text::from);
        report.host = ways.game.host.into();
        let line = |adapter: &Adapter| AddressReport {
            host: adapter.ip.to_string().into(),
            about: adapter.about().into(),
        };
        report.addresses = self.hosts.lock().adapters.iter().map(line).collect();
    }

    /// `None` undoes the choice. Gives the host that is now shown.
    pub(crate) fn choose(&self, typed: Option<&str>) -> Result<String, NotAHost> {
        let chosen = typed.map(host_alone).transpose()?;
        Ok(self.change(|hosts| hosts.chosen = chosen))
    }

    /// A chosen address that the machine has just lost can work for nobody, and is given up.
    pub(crate) fn note_adapters(&self, adapters: Vec<Adapter>) {
        self.change(|hosts| {
            let chosen = hosts.chosen.as_ref().and_then(|host| host.parse::<IpAddr>().ok());
            let is_among = |adapters: &[Adapter]| adapters.iter().any(|it| Some(it.ip) == chosen);
            if is_among(&hosts.adapters) && !is_among(&adapters) {
                hosts.chosen = None;
            }
            hosts.adapters = adapters;
        });
    }

    /// The banner has been printed by now, so the log tells of a new address.
    fn change(&self, change: impl FnOnce(&mut Hosts)) -> String {
        let mut hosts = self.hosts.lock();
        let before = hosts.shown();
        change(&mut hosts);
        let after = hosts.shown();
        drop(hosts);
        if after != before {
            tracing::info!(
                "The address has changed. Students now type:\n{}",
                self.ways_in().trim_end()
            );
        }
        after
    }
}

impl Hosts {
    fn shown(&self) -> String {
        let likeliest = || self.adapters.first().map_or(Ipv4Addr::LOCALHOST.into(), |it| it.ip);
        self.chosen.clone().or_else(|| self.public.clone()).unwrap_or(likeliest().to_string())
    }
}

impl Ways {
    /// What to type in a terminal.
    pub(crate) fn commands(&self) -> Vec<String> {
        let ssh = self.ssh_port.map(|port| format!("ssh -p {port} {SSH_USER}@{}", self.game.host));
        [format!("escape-client {}", self.game)].into_iter().chain(ssh).collect()
    }
}

/// It goes into command lines and links, so nothing but a name or an address will do.
pub(crate) fn host_alone(typed: &str) -> Result<String, NotAHost> {
    /// The most that DNS allows.
    const MAX_NAME_BYTES: usize = 253;
    let host = typed.trim().trim_start_matches('[').trim_end_matches(']');
    let is_name = host.len() <= MAX_NAME_BYTES
        && host.starts_with(|c: char| c.is_ascii_alphanumeric())
        && host.chars().all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c));
    if is_name || host.parse::<IpAddr>().is_ok() { Ok(host.to_owned()) } else { Err(NotAHost) }
}

/// Nobody can register a name under the endings that are allowed.
fn is_name_of(machine: &str, host: &str) -> bool {
    const LOCAL_ENDINGS: [&str; 6] =
        ["", ".local", ".lan", ".localdomain", ".internal", ".home.arpa"];
    let short = machine.split('.').next().unwrap_or_default();
    let mut names =
        LOCAL_ENDINGS.iter().map(|ending| format!("{short}{ending}")).chain([machine.into()]);
    names.any(|name| name.eq_ignore_ascii_case(host))
}

fn is_this_machine(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost")
        || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback() || ip.is_unspecified())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn adapters(ips: &[&str]) -> Vec<Adapter> {
        ips.iter().map(|ip| Adapter::bound_to(ip.parse().unwrap())).collect()
    }

    fn directions(public_url: Option<&str>) -> Directions {
        let projector_key = ProjectorKey::load_or_make(tempfile::tempdir().unwrap().path());
        let public_url = public_url.map(|url| url.parse().unwrap());
        let pages = Some(Pages { port: 7080, public_url, projector_key });
        let ports = Ports { game: 7000, ssh: Some(7022), pages };
        Directions::new(ports, adapters(&["192.0.2.1", "198.51.100.1"]), None)
    }

    #[test]
    fn a_choice_lasts_until_it_is_undone_or_the_machine_loses_that_address() {
        let directions = directions(None);
        let shown = || directions.shown().game.host;
        directions.choose(Some("198.51.100.1")).unwrap();
        directions.note_adapters(adapters(&["192.0.2.7", "198.51.100.1"]));
        assert!(
            directions.lines(&directions.shown()).iter().all(|way| way.contains("198.51.100.1"))
        );
        directions.note_adapters(adapters(&["192.0.2.7"]));
        assert_eq!(shown(), "192.0.2.7");

        directions.choose(Some("lab-3")).unwrap();
        directions.note_adapters(adapters(&["192.0.2.8"]));
        assert_eq!(shown(), "lab-3");
        assert_eq!(directions.choose(None).unwrap(), "192.0.2.8");
    }

    #[test]
    fn its_own_hosts_are_its_addresses_its_names_and_what_it_was_given() {
        let directions = directions(None);
        directions.choose(Some("play.example")).unwrap();
        let is_own = |host| directions.is_own_host(host, [192, 0, 2, 99].into());
        for host in ["192.0.2.1", "192.0.2.99", "localhost", "::1", "PLAY.example."] {
            assert!(is_own(host), "{host}");
        }
        for host in ["192.0.2.200", "other.example", "localhost.other.example"] {
            assert!(!is_own(host), "{host}");
        }
        for host in ["lab-3", "LAB-3.local", "lab-3.school.example"] {
            assert!(is_name_of("lab-3.school.example", host), "{host}");
        }
        assert!(!is_name_of("lab-3", "lab-3.other.example"));
    }

    #[test]
    fn only_a_host_can_be_chosen() {
        let directions = directions(None);
        for typed in ["", "lab:7000", "http://lab", "lab;reboot", "a b", "-o", "$(id)"] {
            assert!(directions.choose(Some(typed)).is_err(), "{typed}");
        }
        directions.choose(Some(" [2001:db8::1] ")).unwrap();
        assert_eq!(directions.shown().page.unwrap(), "http://[2001:db8::1]:7080");
    }

    #[test]
    fn a_visitor_keeps_the_name_that_brought_them_unless_a_proxy_is_between() {
        let page = |url, host| directions(url).for_visitor(host).page.unwrap();
        assert_eq!(page(None, Some("lab-3:7000")), "http://lab-3:7080");
        for useless in [None, Some("localhost:7000"), Some("[::1]:7000"), Some("a\"b")] {
            assert_eq!(page(None, useless), "http://192.0.2.1:7080");
        }
        assert_eq!(page(Some("https://play.example"), Some("lab-3")), "https://play.example");
    }
}
