#![allow(dead_code, reason = "each test file uses its own share")]

use escape_protocol::control::{ClassReport, Op, Reply};
use escape_protocol::{
    Connection, DisconnectReason, Incoming, Join, LinkError, Name, Scene, Seat, ToServer,
};
use escape_server::{Config, Server};
use escape_setup::MatchOptions;
use tokio::io::DuplexStream;

pub(crate) fn config(change: impl FnOnce(&mut MatchOptions)) -> Config {
    let mut flags = MatchOptions { seed: Some(1), ..Default::default() };
    change(&mut flags);
    Config::new(flags)
}

pub(crate) fn named(name: &str, room: &str) -> Join {
    Join { room: Name::fitted(room), ..Join::new(Name::fitted(name)) }
}

/// A student's line to the server, with a small buffer as a slow network would have.
pub(crate) fn pipe(server: &Server) -> DuplexStream {
    let (ours, theirs) = tokio::io::duplex(1024);
    server.attach(theirs, [192, 0, 2, 1].into());
    ours
}

pub(crate) async fn knock(
    server: &Server,
    join: Join,
) -> Result<(Connection, Seat), DisconnectReason> {
    let mut connection = Connection::open(pipe(server)).await.unwrap();
    connection.send(&ToServer::Join(join));
    match connection.next().await {
        Ok(Incoming::Seat(seat)) => Ok((connection, seat)),
        Err(LinkError::Goodbye(reason)) => Err(reason),
        other => panic!("expected a seat, got {other:?}"),
    }
}

pub(crate) async fn until(connection: &mut Connection, done: impl Fn(&Scene) -> bool) -> Scene {
    while !connection.scene().is_some_and(&done) {
        connection.next().await.unwrap();
    }
    connection.scene().unwrap().clone()
}

pub(crate) async fn disconnection(connection: &mut Connection) -> LinkError {
    loop {
        if let Err(error) = connection.next().await {
            return error;
        }
    }
}

pub(crate) async fn op(server: &Server, json: &str) -> Result<String, Reply> {
    match server.control(serde_json::from_str(json).unwrap()).await {
        Reply::Ok { message } => Ok(message),
        other => Err(other),
    }
}

pub(crate) async fn status(server: &Server) -> ClassReport {
    let Reply::Status(status) = server.control(Op::Status).await else { panic!("no status") };
    *status
}
