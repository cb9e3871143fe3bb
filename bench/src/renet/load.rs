//! Players who turn as those of `escape load` do, and report as it does.

use std::net::SocketAddr;
use std::ops::Range;
use std::time::Duration;

use escape_game::{Dice, Dir};
use escape_load::LoadTally;
use escape_protocol::ROUND_LENGTH;
use futures_util::future::try_join_all;
use renet::DefaultChannel::ReliableOrdered;
use renet::{ConnectionConfig, RenetClient};
use renetcode::{ClientAuthentication, ConnectToken, NETCODE_MAX_PACKET_BYTES, NetcodeClient};
use tokio::net::UdpSocket;
use tokio::time::{Instant, sleep_until, timeout_at};

use super::{KEY, PROTOCOL, address, time_of_day};
use crate::load::{Heard, ROOM};

const WARM_UP: Duration = Duration::from_secs(5);
/// How long a token lasts, and how long a silence may.
const PATIENCE_SECONDS: u16 = 60;

pub(crate) async fn play(port: u16, rooms: u32, seconds: u64) -> anyhow::Result<()> {
    let opens = Instant::now() + WARM_UP;
    let window = opens..opens + Duration::from_secs(seconds);
    let join = |nth| tokio::spawn(player(address(port, nth / ROOM), nth, window.clone()));
    let players = try_join_all((0..rooms * ROOM).map(join));
    sleep_until(opens).await;
    eprintln!("measuring");
    let tallies = players.await?.into_iter().collect::<anyhow::Result<Vec<_>>>()?;

    let sum = |figure: fn(&LoadTally) -> u64| tallies.iter().map(figure).sum::<u64>() as f64;
    let heard = Heard {
        rounds: sum(|tally| tally.rounds),
        missed_rounds: sum(LoadTally::missed),
        disconnected: sum(|tally| tally.disconnected.into()),
        bytes_per_player_round: sum(|tally| tally.bytes) / sum(|tally| tally.rounds),
        lateness_p99_ms: LoadTally::lateness_of(&tallies)(0.99),
    };
    println!("{}", serde_json::to_string(&heard)?);
    Ok(())
}

/// renet over a socket of tokio's, which its own transport would have to poll.
struct Link {
    socket: UdpSocket,
    netcode: NetcodeClient,
    renet: RenetClient,
    updated: Instant,
}

impl Link {
    async fn open(server: SocketAddr, id: u32) -> anyhow::Result<Self> {
        let connect_token = ConnectToken::generate(
            time_of_day(),
            PROTOCOL,
            PATIENCE_SECONDS.into(),
            id.into(),
            PATIENCE_SECONDS.into(),
            vec![server],
            None,
            &KEY,
        )?;
        let authentication = ClientAuthentication::Secure { connect_token };
        Ok(Self {
            // Not a room's address, where it could take the port before the room has opened.
            socket: UdpSocket::bind("127.1.0.1:0").await?,
            netcode: NetcodeClient::new(time_of_day(), authentication)?,
            renet: RenetClient::new(ConnectionConfig::default()),
            updated: Instant::now(),
        })
    }

    /// Waits for one packet until `deadline`, and gives its size.
    async fn receive(&mut self, deadline: Instant) -> anyhow::Result<usize> {
        let mut packet = [0; NETCODE_MAX_PACKET_BYTES];
        let Ok(read) = timeout_at(deadline, self.socket.recv(&mut packet)).await else {
            return Ok(0);
        };
        let size = read?;
        if let Some(payload) = self.netcode.process_packet(&mut packet[..size]) {
            self.renet.process_packet(payload);
        }
        Ok(size)
    }

    async fn flush(&mut self) -> anyhow::Result<()> {
        let passed = std::mem::replace(&mut self.updated, Instant::now()).elapsed();
        self.renet.update(passed);
        if self.netcode.is_connected() {
            self.renet.set_connected();
            for payload in self.renet.get_packets_to_send() {
                let (server, packet) = self.netcode.generate_payload_packet(&payload)?;
                self.socket.send_to(packet, server).await?;
            }
        }
        if let Some((packet, server)) = self.netcode.update(passed) {
            self.socket.send_to(packet, server).await?;
        }
        Ok(())
    }
}

async fn player(server: SocketAddr, nth: u32, window: Range<Instant>) -> anyhow::Result<LoadTally> {
    let mut link = Link::open(server, nth % ROOM).await?;
    let mut dice = Dice::new(nth.into());
    let mut tally = LoadTally::default();
    let mut heading = Dir::N;
    let mut next_turn = None;
    let mut round = 0;
    let mut bytes = 0;
    while Instant::now() < window.end {
        let patience = if round == 0 { ROUND_LENGTH } else { 2 * ROUND_LENGTH };
        bytes += link.receive(next_turn.unwrap_or(Instant::now() + patience)).await? as u64;
        let now = Instant::now();
        let mut has_news = round == 0;
        while link.renet.receive_message(ReliableOrdered).is_some() {
            round += 1;
            has_news = true;
            let bytes = std::mem::take(&mut bytes);
            if window.contains(&now) {
                tally.count(Some(round), now - window.start, ROUND_LENGTH, bytes);
            }
            if dice.one_in(5) {
                next_turn.get_or_insert(now + ROUND_LENGTH * dice.below(100) / 100);
            }
        }
        if next_turn.take_if(|at| *at <= now).is_some() {
            heading = heading.turned(1 + dice.below(3) as usize);
            link.renet.send_message(ReliableOrdered, vec![heading as u8]);
            has_news = true;
        }
        if has_news {
            link.flush().await?;
        }
    }
    tally.disconnected = !link.netcode.is_connected();
    Ok(tally)
}
