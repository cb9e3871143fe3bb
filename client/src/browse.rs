//! Finding servers on the LAN over mDNS, with their rooms. Typing an address is always on offer.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use escape_protocol::{Address, Incoming, Name, RoomInfo, SERVICE_TYPE, ToServer, dial};
use futures_util::future::select_ok;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use mdns_sd::{ResolvedService, ServiceDaemon, ServiceEvent};

use crate::ui::{Canvas, Choice, Menu, Prompt, Rect};
use crate::{Action, Closed, Ink, Preferences, Tab, Tty, settings_screen};

const MAX_SERVERS: usize = 32;
const ROOMS_LISTED: usize = 12;

struct Found {
    name: Name,
    address: Address,
    rooms: Vec<RoomInfo>,
}

/// Stops its thread when dropped.
struct Search(ServiceDaemon);

impl Drop for Search {
    fn drop(&mut self) {
        let _ = self.0.shutdown();
    }
}

/// The server that the player picks, and the room if they picked one. `None` if they back out.
pub async fn browse(
    tty: &mut Tty,
    preferences: &mut Preferences,
) -> Result<Option<(Address, Option<Name>)>, Closed> {
    let search = ServiceDaemon::new().map(Search).ok();
    let events = search.as_ref().and_then(|search| search.0.browse(SERVICE_TYPE).ok());
    let mut servers = BTreeMap::<String, Found>::new();
    let mut asking = FuturesUnordered::new();
    let mut menu = Menu::default();
    loop {
        let mut choices: Vec<_> = servers.values().flat_map(Found::choices).collect();
        let labels = choices.iter().map(|(label, _)| &**label).chain(["Type an address..."]);
        let labels: Vec<_> = labels.map(str::to_owned).collect();
        let backdrop = |canvas: &mut Canvas| draw(canvas, menu, &labels, events.is_some());
        tty.draw(&preferences.current, backdrop).await?;

        let has_space = servers.len() + asking.len() < MAX_SERVERS;
        let key = tokio::select! {
            key = tty.key() => key?,
            Some(Some((id, found))) = asking.next() => servers.insert(id, found).and(None),
            Some(event) = async { events.as_ref()?.recv_async().await.ok() } => match event {
                ServiceEvent::ServiceResolved(service) if has_space => {
                    asking.push(ask_for_rooms(service));
                    None
                }
                ServiceEvent::ServiceRemoved(_, id) => servers.remove(&id).and(None),
                _ => None,
            },
        };
        let Some(key) = key else { continue };
        match (
            preferences.current.action(key),
            menu.clone().on_key(key, labels.len(), &preferences.current),
        ) {
            (Some(Action::Help), _) => settings_screen(tty, preferences, Tab::Help).await?,
            (Some(Action::Settings), _) => {
                settings_screen(tty, preferences, Tab::Configure).await?
            }
            (_, Some(Choice::Back)) => return Ok(None),
            (_, Some(Choice::Picked(nth))) if nth < choices.len() => {
                return Ok(Some(choices.swap_remove(nth).1));
            }
            (_, Some(Choice::Picked(_))) => {
                let mut prompt =
                    Prompt::new("The server's address, as HOST or HOST:PORT", "localhost:7000");
                if let Some(address) =
                    prompt.ask(tty, &preferences.current, backdrop, Address::from_typed).await?
                {
                    return Ok(Some((address, None)));
                }
            }
            (_, None) => _ = menu.on_key(key, labels.len(), &preferences.current),
        }
    }
}

/// Whichever of a server's addresses answers first is the one to use.
async fn ask_for_rooms(service: Box<ResolvedService>) -> Option<(String, Found)> {
    let ask = |ip| async move {
        let address = Address::from(ip);
        let mut connection = dial(&address).await.map_err(drop)?;
        connection.send(&ToServer::ListRooms);
        let Ok(Incoming::Rooms(rooms)) = connection.next().await else { return Err(()) };
        Ok((address, rooms))
    };
    let targets =
        service.addresses.iter().take(8).map(|ip| SocketAddr::new(ip.to_ip_addr(), service.port));
    let attempts: Vec<_> = targets.map(|target| ask(target).boxed()).collect();
    if attempts.is_empty() {
        return None;
    }
    let ((address, rooms), _) = select_ok(attempts).await.ok()?;
    let name = Name::fitted(service.fullname.split([' ', '.']).next().unwrap_or_default());
    Some((service.fullname, Found { name, address, rooms }))
}

impl Found {
    fn choices(&self) -> Vec<(String, (Address, Option<Name>))> {
        let Self { name, address, rooms } = self;
        let choice = |detail: String, room| {
            (format!("{name:14} {address:22} {detail}"), (address.clone(), room))
        };
        let room = |room: &RoomInfo| {
            choice(format!("room {}, {} in", room.name, room.players), Some(room.name.clone()))
        };
        let listed: Vec<_> = rooms.iter().take(ROOMS_LISTED).map(room).collect();
        if listed.is_empty() { vec![choice("nobody in yet".into(), None)] } else { listed }
    }
}

fn draw(canvas: &mut Canvas, menu: Menu, labels: &[String], searching: bool) {
    let body = canvas.body();
    canvas.title("Escape!  Join a game", "");
    let note = match (searching, labels.len()) {
        (false, _) => "This network cannot be searched. Type the address that the server printed.",
        (true, 1) => "Looking for servers... Some networks hide them; then type the address.",
        (true, _) => "Servers on this network:",
    };
    canvas.text(2, 2, note, Ink::Text);
    menu.draw(canvas, Rect::new(1, 4, body.width - 2, body.height - 4), labels);
    let [help, settings] =
        [Action::Help, Action::Settings].map(|action| canvas.preset.key_for(action));
    canvas.footer(
        &format!("number or Enter picks  arrows move  {help} help  {settings} settings  Esc back"),
        Ink::Dim,
    );
}
