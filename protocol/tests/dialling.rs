//! Each way that reaching a server can fail has its own error.

use escape_protocol::*;
use tokio::io::{AsyncWriteExt, duplex};
use tokio::net::TcpListener;

#[test]
fn addresses_default_to_port_7000() {
    for (typed, meant) in [
        ("lab-3", "lab-3:7000"),
        (" 10.0.0.5:81 ", "10.0.0.5:81"),
        ("::1", "[::1]:7000"),
        ("[::1]", "[::1]:7000"),
        ("[fe80::1]:81", "[fe80::1]:81"),
    ] {
        assert_eq!(typed.parse::<Address>().unwrap().to_string(), meant);
    }
    for typed in ["", ":7000", "host:0", "host:70000", "host:x", "http://host:80", "a b"] {
        assert!(typed.parse::<Address>().is_err(), "{typed}");
    }
}

#[tokio::test]
async fn a_closed_port_is_refused() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = Address::from(listener.local_addr().unwrap());
    drop(listener);
    assert_eq!(dial(&address).await.err(), Some(DialError::Refused(address)));
}

#[tokio::test(start_paused = true)]
async fn other_services_and_versions_are_told_apart() {
    let address: Address = "lab".parse().unwrap();
    for (says, error) in [
        ("SSH-2.0", DialError::NotEscape(address.clone())),
        ("", DialError::NotEscape(address.clone())),
        ("ESCAPE 012\r\n", DialError::Version(address.clone(), 12)),
    ] {
        let (ours, mut theirs) = duplex(64);
        theirs.write_all(says.as_bytes()).await.unwrap();
        assert_eq!(Connection::greeted(ours, &address).await.err(), Some(error));
    }
}

#[tokio::test(start_paused = true)]
async fn a_server_that_falls_silent_is_given_up_within_ten_seconds() {
    let (ours, mut theirs) = duplex(1024);
    theirs.write_all(b"ESCAPE 001\r\n").await.unwrap();
    let began = tokio::time::Instant::now();
    assert_eq!(Connection::open(ours).await.unwrap().next().await, Err(LinkError::Lost));
    assert_eq!(began.elapsed().as_secs(), 10);
}

/// Greets every caller as a server of wire 1 does, or as today's.
async fn server(is_old: bool) -> Address {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = Address::from(listener.local_addr().unwrap());
    tokio::spawn(async move {
        let mut kept = Vec::new();
        while let Ok((mut socket, _)) = listener.accept().await {
            let agreed = match is_old {
                true => greet(&mut socket).await.is_ok(),
                false => greet_client(&mut socket).await.is_ok(),
            };
            kept.extend(agreed.then_some(socket));
        }
    });
    address
}

#[tokio::test]
async fn a_connection_uses_the_newest_wire_that_both_ends_speak() {
    let old = server(true).await;
    let new = server(false).await;
    assert_eq!(dial_newest(&old).await.unwrap().wire(), Wire::FIRST);
    assert_eq!(dial_newest(&new).await.unwrap().wire(), Wire::NEWEST);
    assert_eq!(dial(&new).await.unwrap().wire(), Wire::FIRST);
}

#[tokio::test]
async fn a_client_from_a_later_release_is_told_what_this_one_speaks() {
    let mut sent = Vec::new();
    let mut pipe = tokio::io::join(&b"ESCAPE 917\r\n"[..], &mut sent);
    assert_eq!(greet_client(&mut pipe).await.unwrap(), Wire::NEWEST);
    assert_eq!(sent, [&b"ESCAPE 001\r\n"[..], &encode(&ToClient::Speaks(Wire::NEWEST))].concat());
}
