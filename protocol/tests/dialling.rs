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

#[test]
fn what_was_copied_from_a_browser_is_read_as_the_port_that_it_names() {
    for (typed, meant) in [
        ("lab-3", "lab-3:7000"),
        ("lab-3:7080/?room=blue", "lab-3:7080"),
        (" HTTP://lab-3:7080/KEY/projector ", "lab-3:7080"),
        ("http://lab-3", "lab-3:80"),
        ("https://lab-3/#top", "lab-3:443"),
        ("https://[::1]:8443?room=a:b", "[::1]:8443"),
    ] {
        assert_eq!(Address::from_typed(typed).unwrap().to_string(), meant);
    }
    for typed in ["http://", "ftp://lab-3", "http://lab-3:x/", "/projector"] {
        assert!(Address::from_typed(typed).is_err(), "{typed}");
    }
}

#[tokio::test]
async fn directions_are_taken_only_if_they_are_an_address() {
    for (says, game) in [("lab:7000", "lab".parse().ok()), ("\x1b[2J:7000", None)] {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = Address::from(listener.local_addr().unwrap());
        tokio::spawn(async move {
            let mut kept = Vec::new();
            while let Ok((mut socket, _)) = listener.accept().await {
                let answer = format!("HTTP/1.1 307\r\nEscape-Address: {says}\r\n\r\n");
                socket.write_all(answer.as_bytes()).await.unwrap();
                kept.push(socket);
            }
        });
        let expected = match game {
            Some(game) => DialError::Elsewhere(address.clone(), game),
            None => DialError::NotEscape(address.clone()),
        };
        assert_eq!(dial_newest(&address).await.err(), Some(expected));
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
async fn only_an_old_server_takes_a_second_socket() {
    for (is_old, expected) in [(false, 1), (true, 2)] {
        let mut sockets = 0;
        let count = |socket| {
            sockets += 1;
            socket
        };
        dial_newest_through(&server(is_old).await, count).await.unwrap();
        assert_eq!(sockets, expected);
    }
}

#[tokio::test]
async fn a_client_from_a_later_release_is_told_what_this_one_speaks() {
    let mut sent = Vec::new();
    let mut pipe = tokio::io::join(&b"ESCAPE 917\r\n"[..], &mut sent);
    assert_eq!(greet_client(&mut pipe).await.unwrap(), Wire::NEWEST);
    assert_eq!(sent, [&b"ESCAPE 001\r\n"[..], &encode(&ToClient::Speaks(Wire::NEWEST))].concat());
}
