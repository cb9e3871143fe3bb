//! Each way that reaching a server can fail has its own error.

use escape_protocol::*;
use tokio::io::{AsyncReadExt, AsyncWriteExt, duplex};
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
        assert_eq!(dial(&address).await.err(), Some(expected));
    }
}

#[tokio::test]
async fn a_closed_port_is_refused() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = Address::from(listener.local_addr().unwrap());
    drop(listener);
    assert_eq!(dial(&address).await.err(), Some(DialError::Refused(address)));
}

/// A server that says `words` to its first caller, and `then` to its second.
async fn server(words: &'static str, then: &'static str) -> Address {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = Address::from(listener.local_addr().unwrap());
    tokio::spawn(async move {
        for words in [words, then] {
            let (mut socket, _) = listener.accept().await.unwrap();
            let _ = socket.read(&mut [0; 512]).await;
            socket.write_all(words.as_bytes()).await.unwrap();
        }
    });
    address
}

#[tokio::test]
async fn another_service_is_told_apart() {
    for words in ["SSH-2.0", ""] {
        let address = server(words, words).await;
        assert_eq!(dial(&address).await.err(), Some(DialError::NotEscape(address)));
    }
}

#[tokio::test]
async fn a_server_of_another_release_says_where_its_client_is() {
    let redirect = "HTTP/1.1 307 Moved\r\nLocation: http://lab:7080/signpost\r\n\r\n";
    for (signpost, cure) in [(redirect, "from http://lab:7080, or"), ("", "Ask the teacher")] {
        let error =
            dial(&server("ESCAPE 012\r\n", signpost).await).await.err().unwrap().to_string();
        assert!(error.contains("protocol version 12") && error.contains(cure), "{error}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_server_that_falls_silent_is_given_up_within_ten_seconds() {
    let (ours, mut theirs) = duplex(1024);
    theirs.write_all(escape_protocol::greeting().as_bytes()).await.unwrap();
    let began = tokio::time::Instant::now();
    assert_eq!(Connection::open(ours).await.unwrap().next().await, Err(LinkError::Lost));
    assert_eq!(began.elapsed().as_secs(), 10);
}
