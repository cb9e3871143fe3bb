//! Two ways in for those who can install nothing. Behind each is an ordinary client connection,
//! so names, join codes, limits and rejoining are the same as for everyone.

mod ssh;
mod visitor;
mod web;

use std::path::Path;
use std::sync::Arc;

use escape_protocol::{Address, Text};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, oneshot};

use self::visitor::Visitor;
pub use self::web::{is_blocked_by_browsers, replay_viewer};
use crate::net::Entrance;

/// Sockets at each door, whatever they are doing.
const MAX_VISITORS: usize = 2048;

/// The doors have a thread of their own, so that encrypting and drawing never delay a round. It
/// ends when this is dropped.
pub(crate) struct Doors {
    _thread: Option<oneshot::Sender<()>>,
}

impl Doors {
    /// Also gives what to type for each, with `host` as the server's name.
    pub(crate) fn open(
        entrance: &Entrance,
        host: &str,
        data: &Path,
        ssh: Option<TcpListener>,
        web: Option<TcpListener>,
    ) -> anyhow::Result<(Self, Vec<Text>)> {
        let mut ways = Vec::new();
        if ssh.is_none() && web.is_none() {
            return Ok((Self { _thread: None }, ways));
        }
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (thread, ended) = oneshot::channel();
        let handle = runtime.handle().clone();
        std::thread::spawn(move || runtime.block_on(ended));

        if let Some(listener) = ssh {
            ways.push(format!("ssh -p {} yourname@{host}", listener.local_addr()?.port()).into());
            let door = Arc::new(ssh::Door::new(entrance.clone(), data));
            admit(entrance, &handle, listener, move |visitor| door.clone().serve(visitor));
        }
        if let Some(listener) = web {
            let port = listener.local_addr()?.port();
            if is_blocked_by_browsers(port) {
                tracing::warn!("browsers refuse to open port {port}; give --web-port another");
            }
            let url = format!("http://{}", Address { host: host.into(), port });
            let door = Arc::new(web::Door::new(entrance.clone(), url.clone(), data));
            ways.extend([url, door.projector_url()].map(Text::from));
            admit(entrance, &handle, listener, move |visitor| web::serve(door.clone(), visitor));
        }
        Ok((Self { _thread: Some(thread) }, ways))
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
