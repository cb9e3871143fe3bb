//! Two ways in for those who can install nothing. Behind each is an ordinary client connection,
//! so names, join codes, limits and rejoining are the same as for everyone.

mod ssh;
mod visitor;
mod web;

use std::path::Path;
use std::sync::Arc;

use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, oneshot};

use self::visitor::Visitor;
pub(crate) use self::web::TrustedProxies;
pub use self::web::{fuzz_page_message, is_blocked_by_browsers};
use crate::directions::Directions;
use crate::net::Entrance;

/// Sockets at each door, whatever they are doing.
const MAX_VISITORS: usize = 2048;

/// The doors have a thread of their own, so that encrypting and drawing never delay a round. It
/// ends when this is dropped.
pub(crate) struct Doors {
    _thread: Option<oneshot::Sender<()>>,
}

impl Doors {
    pub(crate) fn open(
        entrance: &Entrance,
        directions: &Arc<Directions>,
        proxies: TrustedProxies,
        data: &Path,
        ssh: Option<std::net::TcpListener>,
        web: Option<std::net::TcpListener>,
    ) -> anyhow::Result<Self> {
        if ssh.is_none() && web.is_none() {
            return Ok(Self { _thread: None });
        }
        let runtime = crate::runtime()?;
        let (thread, ended) = oneshot::channel();
        let handle = runtime.handle().clone();
        std::thread::spawn(move || runtime.block_on(ended));
        let entrance = &entrance.for_clients_on(handle.clone());

        if let Some(listener) = ssh.map(TcpListener::from_std).transpose()? {
            let door = Arc::new(ssh::Door::new(entrance.clone(), data));
            admit(entrance, &handle, listener, move |visitor| door.clone().serve(visitor));
        }
        if let Some(listener) = web.map(TcpListener::from_std).transpose()? {
            let door = Arc::new(web::Door::new(entrance.clone(), directions.clone(), proxies));
            admit(entrance, &handle, listener, move |visitor| web::serve(door.clone(), visitor));
        }
        Ok(Self { _thread: Some(thread) })
    }
}

fn admit<F>(
    entrance: &Entrance,
    doors: &Handle,
    listener: TcpListener,
    serve: impl Fn(Visitor) -> F + Send + 'static,
) where
    F: Future<Output = ()> + Send + 'static,
{
    let tasks = entrance.class.tasks.tracker.clone();
    let doors = doors.clone();
    let places = Arc::new(Semaphore::new(MAX_VISITORS));
    entrance.accept_all(listener, move |socket, from| {
        let _on_the_doors_runtime = doors.enter();
        let socket = socket.into_std().and_then(TcpStream::from_std);
        if let (Ok(socket), Ok(place)) = (socket, places.clone().try_acquire_owned()) {
            tasks.spawn(serve(Visitor { socket, from, place }));
        }
    });
}
