//! What crosses a real network, between two namespaces that the test makes for itself.

use std::process::Command;

use crate::harness::{Home, Served, program};

/// Two hosts on one wire, and on nothing else.
struct Lab([String; 2]);

fn ip(arguments: &str) -> bool {
    Command::new("ip").args(arguments.split(' ')).status().unwrap().success()
}

impl Lab {
    /// Tests run side by side, so each gives its own `name`.
    fn new(name: &str) -> Self {
        let lab = Self(
            ["teacher", "student"]
                .map(|host| format!("escape-{name}-{host}-{}", std::process::id())),
        );
        let [teacher, student] = &lab.0;
        assert!(lab.0.iter().all(|host| ip(&format!("netns add {host}"))));
        assert!(ip(&format!(
            "-n {teacher} link add wire type veth peer name wire netns {student}"
        )));
        for (number, host) in (1..).zip(&lab.0) {
            let steps = [
                format!("addr add 192.0.2.{number}/24 dev wire"),
                "link set wire up".into(),
                "link set lo up".into(),
            ];
            assert!(steps.iter().all(|step| ip(&format!("-n {host} {step}"))));
        }
        lab
    }

    fn teacher(&self, step: &str) {
        assert!(ip(&format!("-n {} {step}", self.0[0])), "{step}");
    }

    fn on(&self, host: usize, name: &str, arguments: &str) -> String {
        format!("ip netns exec {} {} {arguments}", self.0[host], program(name).display())
            .trim()
            .into()
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        for host in &self.0 {
            _ = ip(&format!("netns del {host}"));
        }
    }
}

#[test]
#[ignore = "needs root and iproute2"]
fn a_client_finds_the_server_and_its_rooms_and_the_doctor_knows_a_firewall_from_a_wrong_name() {
    let home = Home::new();
    let lab = Lab::new("finding");
    let mut early = home.terminal(&lab.on(1, "escape-client", ""));
    insta::assert_snapshot!("join", early.sees("Looking for servers").screen());
    assert_eq!(early.press("\x1b").exits(), 0);

    let server = Served::start(home.command(&lab.on(0, "escape-server", "--control")));
    assert_eq!(server.ways_in, ["escape-client 192.0.2.1:7000"]);
    let mut ada = home.terminal(&lab.on(0, "escape-client", "[::1] --name Ada --room blue"));
    ada.sees("Lobby");
    let mut student = home.terminal(&lab.on(1, "escape-client", ""));
    student
        .sees("192.0.2.1:7000")
        .sees("room blue, 1 in")
        .sees("Type an address")
        .press("1")
        .sees("room blue")
        .sees("Ada");

    // Frames for this address go out on the wire, and nobody takes them.
    assert!(ip(&format!("-n {} neigh add 192.0.2.9 lladdr 02:00:00:00:00:09 dev wire", lab.0[1])));
    assert!(home.run(&lab.on(1, "escape", "doctor 192.0.2.9")).err.contains("timed out"));
    assert!(
        home.run(&lab.on(1, "escape", "doctor no-such-host.invalid"))
            .err
            .contains("No machine called")
    );
}

#[test]
#[ignore = "needs root and iproute2"]
fn a_server_that_joins_the_network_after_its_start_is_found() {
    let home = Home::new();
    let lab = Lab::new("late");
    lab.teacher("link set wire down");
    lab.teacher("addr flush dev wire");
    let mut server = Served::start(home.command(&lab.on(0, "escape-server", "--control")));
    assert_eq!(server.ways_in, ["escape-client 127.0.0.1:7000"]);
    lab.teacher("link set wire up");
    for address in ["192.0.2.5", "192.0.2.6"] {
        lab.teacher("addr flush dev wire");
        lab.teacher(&format!("addr add {address}/24 dev wire"));
        server.status(|status| status["host"] == address);
        home.terminal(&lab.on(1, "escape-client", "")).sees(&format!("{address}:7000"));
    }
}

#[test]
#[ignore = "needs root and iproute2"]
fn the_address_shown_is_the_classrooms_and_follows_the_network() {
    let home = Home::new();
    let lab = Lab::new("adapters");
    for (name, address) in [("docker0", "172.17.0.1"), ("wg0", "10.8.0.2"), ("eth9", "10.9.0.1")] {
        lab.teacher(&format!("link add {name} type veth peer name far-{name}"));
        lab.teacher(&format!("addr add {address}/24 dev {name}"));
        lab.teacher(&format!("link set far-{name} up"));
        lab.teacher(&format!("link set {name} up"));
    }
    lab.teacher("route add default via 10.9.0.254");
    let mut server = Served::start(home.command(&lab.on(0, "escape-server", "--control")));
    assert_eq!(server.ways_in, ["escape-client 10.9.0.1:7000"]);

    lab.teacher("route replace default via 192.0.2.254");
    server.status(|status| status["host"] == "192.0.2.1");
    lab.teacher("route replace default dev wg0");
    lab.teacher("link del eth9");
    let status = server.status(|status| status["addresses"].as_array().unwrap().len() == 3);
    let expected = serde_json::json!([
        {"host": "192.0.2.1", "about": "wire, a network"},
        {"host": "10.8.0.2", "about": "wg0, a VPN"},
        {"host": "172.17.0.1", "about": "docker0, for containers or virtual machines"},
    ]);
    assert_eq!(status["addresses"], expected);
    let shown = format!("doctor {}", status["host"].as_str().unwrap());
    assert_eq!(home.run(&lab.on(1, "escape", &shown)).code, 0);

    let mut console = home.terminal(&lab.on(0, "escape", "console"));
    console.sees("has other addresses").press("maddress\r").sees("wg0, a VPN").press("10.8\r");
    console.sees("Students type:  escape-client 10.8.0.2:7000");
}

#[test]
#[ignore = "needs root and iproute2"]
fn host_moves_past_a_port_that_is_taken_and_a_second_start_leads_back_to_the_first() {
    let home = Home::new();
    let lab = Lab::new("ports");
    let _other = Served::start(home.command(&lab.on(0, "escape-server", "--control --data other")));
    let mut first = home.terminal(&lab.on(0, "escape", "--data class"));
    first.sees("Host a class").press("4").sees("escape-client 192.0.2.1:7001").sees("ssh -p 7023");
    first.sees("http://192.0.2.1:7081").sees("so students use 7001").press("h").sees("HOLD");
    assert_eq!(home.run(&lab.on(1, "escape", "doctor 192.0.2.1:7001")).code, 0);

    let again = || home.terminal(&lab.on(0, "escape", "host --data class"));
    again().sees("hosting already").press("\r").sees("192.0.2.1:7001").sees("HOLD");
    again().sees("hosting already").press("\x1b[B\r").sees("192.0.2.1:7002");
}

#[test]
#[ignore = "needs root and iproute2"]
fn a_url_with_no_port_leads_to_the_game_on_its_usual_one() {
    let home = Home::new();
    let lab = Lab::new("urls");
    let told = |url: &str| home.run(&lab.on(1, "escape-client", url)).err;
    assert!(told("https://192.0.2.1").contains("is a web address, which is for a browser"));
    let _server = Served::start(home.command(&lab.on(0, "escape-server", "--control")));
    for url in ["http://192.0.2.1", "https://192.0.2.1/?room=blue"] {
        assert!(told(url).contains("Use 192.0.2.1:7000 instead"), "{url}");
    }
}

/// The student's host stands for a container's, whose programs come from the gateway.
#[test]
#[ignore = "needs root, iproute2 and curl"]
fn behind_https_the_web_port_answers_only_the_proxy() {
    let home = Home::new();
    let lab = Lab::new("proxy");
    lab.teacher("route add default via 192.0.2.2");
    assert!(ip(&format!("-n {} addr add 192.0.2.3/24 dev wire", lab.0[1])));
    let answers = |flags: &str| {
        let flags = format!("--control --web-port 7080 --public-url https://play.example {flags}");
        let _server = Served::start(home.command(&lab.on(0, "escape-server", &flags)));
        [
            (0, "127.0.0.1", "127.0.0.1"),
            (1, "192.0.2.2", "192.0.2.1"),
            (1, "192.0.2.3", "192.0.2.1"),
        ]
        .map(|(host, from, to)| {
            let request = format!("-s --noproxy * --interface {from} http://{to}:7080/notices");
            home.run(&lab.on(host, "curl", &request)).out != "Open https://play.example instead."
        })
    };
    assert_eq!(answers(""), [true, false, false]);
    assert_eq!(answers("--trusted-proxy gateway"), [false, true, false]);
}
