//! The server's own thread, so that no round waits for the teacher's terminal or page. It starts the
//! server, and stops it for a restore.

use escape_client::block_on_runtime;
use escape_server::Server;
use escape_server::launch::{BoundServer, ServerFlags};
use tokio::sync::{mpsc, oneshot, watch};

#[derive(Clone)]
pub(crate) enum Stage {
    /// Whether to carry on the class that this describes.
    Asking(String),
    Starting,
    Serving(Server),
    Stopped,
}

pub(crate) enum Order {
    CarryOn(bool),
    /// Stops the server, and is sent what starts it again by being dropped.
    Pause(oneshot::Sender<oneshot::Sender<()>>),
    Stop,
}

pub(crate) struct Supervisor {
    pub(crate) stage: watch::Sender<Stage>,
    pub(crate) orders: mpsc::Receiver<Order>,
}

impl Supervisor {
    /// `flags` are for a start after a pause.
    pub(crate) fn run(mut self, bound: BoundServer, flags: &ServerFlags) -> anyhow::Result<()> {
        let outcome = self.keep_serving(bound, flags);
        self.stage.send_replace(Stage::Stopped);
        outcome
    }

    fn keep_serving(&mut self, mut bound: BoundServer, flags: &ServerFlags) -> anyhow::Result<()> {
        if bound.unfinished_class().is_some() {
            let Some(Order::CarryOn(goes_on)) = self.orders.blocking_recv() else { return Ok(()) };
            bound.carry_on(goes_on);
        }
        loop {
            let mut last_order = None;
            block_on_runtime(escape_server::runtime()?, self.serve(bound, &mut last_order))?;
            let Some(Order::Pause(paused)) = last_order else { return Ok(()) };
            let (pause, resumed) = oneshot::channel();
            let _ = paused.send(pause);
            let _ = resumed.blocking_recv();
            bound = BoundServer::new(flags.clone())?;
        }
    }

    async fn serve(
        &mut self,
        bound: BoundServer,
        last_order: &mut Option<Order>,
    ) -> anyhow::Result<()> {
        let launched = bound.launch()?;
        self.stage.send_replace(Stage::Serving(launched.server.clone()));
        *last_order = loop {
            tokio::select! {
                order = self.orders.recv() => match order {
                    // The page and the console may both have answered.
                    Some(Order::CarryOn(_)) => {}
                    order => break order,
                },
                () = launched.server.stopping() => break None,
            }
        };
        self.stage.send_replace(Stage::Starting);
        Ok(launched.server.stop().await?)
    }
}
