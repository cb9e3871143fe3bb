//! The rooms.

use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use escape_game::{Command, Dir, Order, Plan, PlayerId};
use escape_protocol::ROUND_LENGTH;
use futures_util::future::try_join_all;
use renet::DefaultChannel::ReliableOrdered;
use renet::{ConnectionConfig, RenetServer, ServerEvent};
use renet_netcode::{NetcodeServerTransport, ServerAuthentication, ServerConfig};
use tokio::time::{Instant, Interval};

use super::{KEY, PROTOCOL, address, time_of_day};
use crate::floor::beat;
use crate::load::ROOM;
use crate::rally::Rally;

pub(crate) async fn serve(port: u16, rooms: u32) -> anyhow::Result<()> {
    let plan = Rally::plan()?;
    // The idle memory is read before the rooms are made. Clients ask until they are answered.
    println!("listening");
    tokio::time::sleep(Duration::from_secs(1)).await;
    let epoch = Instant::now();
    let open = |nth| tokio::spawn(room(address(port, nth), plan.clone(), beat(epoch, nth)));
    try_join_all((0..rooms).map(open)).await?.into_iter().collect()
}

async fn room(address: SocketAddr, plan: Plan, mut rounds: Interval) -> anyhow::Result<()> {
    let config = ServerConfig {
        current_time: time_of_day(),
        max_clients: ROOM as usize,
        protocol_id: PROTOCOL,
        public_addresses: vec![address],
        authentication: ServerAuthentication::Secure { private_key: KEY },
    };
    let mut transport = NetcodeServerTransport::new(config, UdpSocket::bind(address)?)?;
    let mut server = RenetServer::new(ConnectionConfig::default());
    let mut rally = Rally::new(plan);
    loop {
        rounds.tick().await;
        server.update(ROUND_LENGTH);
        transport.update(ROUND_LENGTH, &mut server)?;
        while let Some(event) = server.get_event() {
            if let ServerEvent::ClientConnected { client_id } = event {
                server.send_message(client_id, ReliableOrdered, rally.whole_scene());
            }
        }
        let frame = rally.step(&orders(&mut server));
        server.broadcast_message(ReliableOrdered, frame);
        transport.send_packets(&mut server);
    }
}

fn orders(server: &mut RenetServer) -> Vec<Order> {
    let mut orders = Vec::new();
    for client in server.clients_id() {
        while let Some(key) = server.receive_message(client, ReliableOrdered) {
            let way = Dir::ALL[usize::from(key[0])];
            orders.push(Order::Command(PlayerId(client as u16), Command::Go(way)));
        }
    }
    orders
}
