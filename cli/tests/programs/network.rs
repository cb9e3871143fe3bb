//! What crosses a real network, between two namespaces that the test makes for itself.

use std::process::Command;

use crate::harness::{Home, Served, program};

/// Two hosts on one wire, and on nothing else.
struct Lab([String; 2]);

fn ip(arguments: &str) -> bool {
    Command::new("ip").args(arguments.split(' ')).status().unwrap().success()
}

impl Lab {
    fn new() -> Self {
        let lab = Self(
            ["teacher", "student"].map(|host| format!("escape-{host}-{}", std::process::id())),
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

    fn on(&self, host: usize, name: &str, arguments: &str) -> String {
        format!("ip netns exec {} {} {arguments}", self.0[host], program(name).display())
            .trim()
            .into()
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        self.0.iter().for_each(|host| _ = ip(&format!("netns del {host}")));
    }
}

#[test]
#[ignore = "needs root and iproute2"]
fn a_client_finds_the_server_and_its_rooms_and_the_doctor_knows_a_firewall_from_a_wrong_name() {
    let home = Home::new();
    let lab = Lab::new();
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
