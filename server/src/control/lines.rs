//! Operations as JSON lines, and `--control`'s stream of events.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use escape_arena::trace::{Line, json_line};
use escape_protocol::Name;
use escape_protocol::control::{MAX_LINE, Op, Reply};
use serde::Serialize;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use super::execute;
use crate::hub::Hub;

/// Bytes that may wait for a slow reader. Past that, events are dropped and counted.
const BACKLOG: usize = 16 << 20;

/// The next line that is not blank, or why it is no use. `None` at the end of the input.
pub(super) async fn read_line(
    input: &mut (impl AsyncBufRead + Unpin),
) -> Option<Result<Vec<u8>, String>> {
    let mut overlong = false;
    loop {
        let mut line = Vec::new();
        let read = (&mut *input).take(MAX_LINE as u64).read_until(b'\n', &mut line).await.ok()?;
        if read == MAX_LINE && !line.ends_with(b"\n") {
            overlong = true;
        } else if overlong {
            return Some(Err(format!("the line is over the limit of {MAX_LINE} bytes")));
        } else if read == 0 {
            return None;
        } else if !line.trim_ascii().is_empty() {
            return Some(Ok(line));
        }
    }
}

/// By way of a map, as serde would also take `["quit"]` for an operation.
fn parse(line: &[u8]) -> Result<Op, String> {
    serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line))
        .and_then(|fields| serde_json::from_value(serde_json::Value::Object(fields)))
        .map_err(|error| format!(r#"{error}; send one object a line, such as {{"op":"status"}}"#))
}

/// Reads and carries out one operation. `None` at the end of the input.
pub(super) async fn answer(
    hub: &Arc<Hub>,
    input: &mut (impl AsyncBufRead + Unpin),
) -> Option<Reply> {
    let line = hub.stop.run_until_cancelled(read_line(input)).await??;
    Some(match line.and_then(|line| parse(&line)) {
        Ok(op) => execute(hub, op).await,
        Err(message) => Reply::Error { message: message.into() },
    })
}

/// Queues lines for stdout without ever waiting.
pub(crate) struct Narrator {
    queue: mpsc::UnboundedSender<(Vec<u8>, OwnedSemaphorePermit)>,
    /// What bounds the queue: a permit for each byte in it.
    space: Arc<Semaphore>,
    dropped: AtomicUsize,
}

impl Narrator {
    pub(crate) fn narrate(&self, room: &Name, lines: Vec<Line>) {
        #[derive(Serialize)]
        struct InRoom<'a> {
            #[serde(flatten)]
            line: Line,
            room: &'a Name,
        }
        lines.into_iter().for_each(|line| self.say(&InRoom { line, room }));
    }

    fn say(&self, event: &impl Serialize) {
        let (dropped, mut line) = (self.dropped.load(Ordering::Relaxed), Vec::new());
        if dropped > 0 {
            let message =
                format!("{dropped} events were dropped because they were not read in time");
            line = json_line(&Reply::Error { message: message.into() });
        }
        line.extend(json_line(event));
        let space = self.space.clone().try_acquire_many_owned(line.len() as u32);
        let queued = space.is_ok_and(|space| self.queue.send((line, space)).is_ok());
        self.dropped.store(if queued { 0 } else { dropped + 1 }, Ordering::Relaxed);
    }
}

/// Serves `--control`. The end of stdin ends the operations, but not the server or its events.
pub(crate) async fn serve_stdio(hub: &Arc<Hub>) {
    let (queue, mut lines) = mpsc::unbounded_channel();
    let space = Arc::new(Semaphore::new(BACKLOG));
    hub.narrator.get_or_init(|| Narrator {
        queue,
        space: space.clone(),
        dropped: AtomicUsize::new(0),
    });
    hub.change_policy(|policy| policy.narrate = true).await;

    tokio::spawn(async move {
        let (mut stdout, mut batch) = (tokio::io::stdout(), Vec::new());
        while lines.recv_many(&mut batch, 256).await > 0 {
            let bytes: Vec<u8> = batch.iter().flat_map(|(line, _)| line).copied().collect();
            let _ = stdout.write_all(&bytes).await.and(stdout.flush().await);
            batch.clear();
        }
    });
    let task_hub = hub.clone();
    hub.spawn(async move {
        let (hub, mut stdin) = (task_hub, BufReader::new(tokio::io::stdin()));
        while let Some(reply) = answer(&hub, &mut stdin).await {
            hub.narrator.get().inspect(|narrator| narrator.say(&reply));
        }
        // Keeps the shutdown waiting, within its own time limit, for the last lines to go out.
        hub.stop.cancelled().await;
        let _ = space.acquire_many(BACKLOG as u32).await;
    });
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[tokio::test]
    async fn an_overlong_line_is_one_error_and_the_next_line_is_read() {
        let text = format!("\r\n{}\n\u{feff}{{\"op\":\"quit\"}}\r\n", "x".repeat(5 * MAX_LINE));
        let mut input = text.as_bytes();
        assert!(read_line(&mut input).await.unwrap().unwrap_err().contains("limit"));
        assert_eq!(parse(&read_line(&mut input).await.unwrap().unwrap()), Ok(Op::Quit));
        assert_eq!(read_line(&mut input).await, None);
    }

    #[test]
    fn a_list_is_no_operation() {
        assert!(parse(br#"["quit"]"#).unwrap_err().contains("one object a line"));
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_line_is_refused_with_a_cure_or_means_what_it_says(
            op in "match|kick|freeze|void|hold|x",
            field in "name|mode|duration|message|heat|on|x",
            value in r#"-?[0-9]{1,22}|"(\\u001b|[a-z]){0,16}"|true|null|\[|"#,
        ) {
            match parse(format!(r#"{{"op":"{op}","{field}":{value}}}"#).as_bytes()) {
                Ok(parsed) => prop_assert_eq!(parse(&json_line(&parsed)), Ok(parsed)),
                Err(message) => prop_assert!(message.contains("one object a line")),
            }
        }
    }
}
