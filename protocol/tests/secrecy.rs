//! What a false server gets from a client that has a code.

use escape_protocol::{
    Address, Cipher, HandshakeOffer, Join, Name, ServerCodec, ServerKey, ToClient, ToServer,
    Verifier, dial, encode, greet,
};
use futures_util::StreamExt;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;
use tokio_util::codec::FramedRead;

const CODE: &str = "K7M4TX9P";
/// The same letters, and so in the same group.
const NEAR_MISS: &str = "7KM4TX9P";

/// Plays the server, and tries each guess in turn. Gives those that proved right.
async fn pose(listener: TcpListener, guesses: &[&str]) -> Vec<String> {
    let (mut socket, _) = listener.accept().await.unwrap();
    greet(&mut socket).await.unwrap();
    let mut offer = HandshakeOffer::default();
    socket.read_exact(&mut offer).await.unwrap();
    let (answer, Cipher { mut sealer, opener, session, .. }) =
        ServerKey([9; 32]).answer(&offer).unwrap();
    socket.write_all(&answer).await.unwrap();

    let mut frames = FramedRead::new(socket, ServerCodec::new(opener));
    let Some(Ok(ToServer::Claim(group))) = frames.next().await else { panic!("no claim") };
    let Some(Ok(ToServer::Join(join))) = frames.next().await else { panic!("no join") };
    assert_eq!(join.code, None);
    let mut proved = Vec::new();
    for guess in guesses {
        let (verifier, challenges) = Verifier::new(&[guess.to_string()], group, session);
        let frame = encode(&ToClient::Challenges(challenges));
        frames.get_mut().write_all(&sealer.seal(&frame)).await.unwrap();
        let Some(Ok(ToServer::Proof(proof))) = frames.next().await else { break };
        proved.extend(verifier.proved_code(&[proof]));
    }
    proved
}

async fn learnt_by_guessing(guesses: &[&str]) -> Vec<String> {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address: Address = listener.local_addr().unwrap().to_string().parse().unwrap();
    tokio::spawn(async move {
        let mut connection = dial(&address).await.unwrap();
        let join = Join { code: Some(CODE.into()), ..Join::new(Name::fitted("ada")) };
        connection.send(&ToServer::Join(join));
        while connection.next().await.is_ok() {}
    });
    pose(listener, guesses).await
}

#[tokio::test]
async fn a_false_server_learns_a_code_only_by_guessing_it_at_its_one_turn() {
    assert_eq!(learnt_by_guessing(&[CODE]).await, [CODE]);
    assert_eq!(learnt_by_guessing(&[NEAR_MISS, CODE]).await, [""; 0]);
}
