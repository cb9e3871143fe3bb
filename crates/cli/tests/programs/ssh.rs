//! SSH clients other than OpenSSH, and the host key.

use std::time::Duration;

use escape_emulator::Link;
use tokio::net::{TcpListener, TcpStream};

use crate::harness::{Home, Served, Terminal};

const DOOR: &str = "--board lane.txt --tick-ms 30 --ssh-port 0";

/// From the line `ssh -p PORT play@HOST`.
fn ssh_port(server: &Served) -> &str {
    server.ways_in[1].split(' ').nth(2).unwrap()
}

fn plink(home: &Home, server: &Served) -> Terminal {
    // It asks for a user name, as PuTTY always does, only when run by a user who has none.
    let nameless = "unshare --user --map-user 54321";
    home.terminal(&format!("{nameless} plink -ssh -no-antispoof -P {} 127.0.0.1", ssh_port(server)))
}

/// From the lobby, with an arrow key, to the results and out.
#[track_caller]
fn wins_a_race(visitor: &mut Terminal, name: &str) {
    visitor.sees("Lobby").press("\r").sees("Get ready").press("\x1b[C");
    visitor.sees(&format!("{name} wins the race!")).press("yy").sees("Thanks for playing");
}

#[test]
#[ignore = "needs plink and unshare, and waits in real time"]
fn putty_plays_after_its_user_has_lingered_over_each_question() {
    let home = Home::new();
    let server = home.serve(DOOR);
    let mut at_the_key = plink(&home, &server);
    let mut at_the_name = plink(&home, &server);
    at_the_key.sees("Store key in cache?");
    at_the_name.sees("Store key in cache?").press("n\r").sees("login as:");

    // Longer than a silent visitor is given once logged in.
    std::thread::sleep(Duration::from_secs(45));

    wins_a_race(at_the_name.press("ada\r"), "ada");
    wins_a_race(at_the_key.press("n\r").sees("login as:").press("ben\r"), "ben");
}

#[test]
#[ignore = "needs Dropbear"]
fn dropbear_plays() {
    let home = Home::new();
    let server = home.serve(DOOR);
    let line = format!("dbclient -y -y -p {} ada@127.0.0.1", ssh_port(&server));
    wins_a_race(&mut home.terminal(&line), "ada");
}

#[test]
#[ignore = "needs Debian's python3-paramiko, and ssh-keygen"]
fn paramiko_is_seated_whichever_proof_it_begins_with() {
    let home = Home::new();
    let server = home.serve(DOOR);
    home.write("visit.py", include_str!("paramiko_visit.py"));
    for kind in ["ed25519", "rsa"] {
        let mut keygen = home.command(&format!("ssh-keygen -q -t {kind} -f {kind}"));
        assert!(keygen.args(["-N", ""]).status().unwrap().success());
    }
    for proof in ["password", "interactive", "ed25519", "rsa"] {
        let ran = home.run(&format!("/usr/bin/python3 visit.py {} {proof}", ssh_port(&server)));
        assert_eq!(ran.code, 0, "{proof}: {}", ran.err);
        assert!(ran.out.contains(proof), "{proof}: {}", ran.out);
    }
}

#[test]
fn a_host_key_that_cannot_be_kept_or_read_is_warned_of_and_the_door_opens() {
    let home = Home::new();
    home.write("ssh_host_ed25519_key", "not a key");
    // Not even root can make a folder inside a file.
    for (data, cure) in [("lane.txt/data", "--data"), (".", "aside")] {
        let line = format!("escape-server --bind 127.0.0.1 --port 0 {DOOR} --data {data}");
        let mut server = home.terminal(&line);
        server.resize(300, 24).sees("ssh -p ").sees("cannot keep the SSH host key").sees(cure);
    }
    let untouched = std::fs::read_to_string(home.path().join("ssh_host_ed25519_key")).unwrap();
    assert_eq!(untouched, "not a key");
}

#[tokio::test]
#[ignore = "needs OpenSSH"]
async fn a_visitors_delay_is_timed_and_shown_to_both_ends() {
    let home = Home::new();
    let mut server = home.serve("--board meadow --ssh-port 0");
    let relay = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = relay.local_addr().unwrap().port();
    let door = format!("127.0.0.1:{}", ssh_port(&server));
    tokio::spawn(async move {
        let (near, far) =
            (relay.accept().await.unwrap().0, TcpStream::connect(door).await.unwrap());
        Link { loss_percent: 0, ..Link::FAR }.relay(near, far, 0).await;
    });
    let visit = move || {
        let options =
            "-F /dev/null -o StrictHostKeyChecking=accept-new -o UserKnownHostsFile=known";
        let mut ada = home.terminal(&format!("ssh {options} -p {port} ada@127.0.0.1"));
        ada.sees("Lobby").press("\r").sees("Get ready").press("d").sees("poor link");
        server.op(r#"{"op":"status"}"#)["rooms"][0]["players"][0]["link"].take()
    };
    let link = tokio::task::spawn_blocking(visit).await.unwrap();
    assert!(link["delay_ms"].as_u64() >= Some(200) && link["turns"] == 0, "{link}");
}
