//! From a visitor's packets to keys. crossterm reads only the process's own terminal.

use std::collections::VecDeque;
use std::time::Duration;

use escape_client::{Decoder, Input};
use futures_util::{Stream, StreamExt, stream};
use russh::{ChannelMsg, ChannelReadHalf};
use tokio::time::{Instant, sleep_until, timeout};

use super::round_trips::Timings;

/// Of one packet. More is a paste or a flood, and each key would cost a frame.
const MAX_KEYS: usize = 64;
/// This bounds the frames that one visitor can ask for.
const PAUSE_BETWEEN_PACKETS: Duration = Duration::from_millis(1);

/// Columns and rows, as the client counts them.
pub(super) fn window_size(cols: u32, rows: u32) -> (u16, u16) {
    (cols.try_into().unwrap_or(u16::MAX), rows.try_into().unwrap_or(u16::MAX))
}

/// The visitor's keys, changes of window and round trips, until the channel closes.
pub(super) fn inputs(
    channel: ChannelReadHalf,
    mut round_trips: Timings,
) -> impl Stream<Item = Input> + Send {
    let keyboard = Keyboard {
        channel,
        decoder: Decoder::default(),
        ready: VecDeque::new(),
        last_read: Instant::now(),
    };
    let keys =
        stream::unfold(
            keyboard,
            |mut keyboard| async move { Some((keyboard.next().await?, keyboard)) },
        );
    let round_trips = stream::poll_fn(move |cx| round_trips.poll_recv(cx));
    stream::select(keys.chain(stream::iter([Input::Close])), round_trips.map(Input::RoundTrip))
}

struct Keyboard {
    channel: ChannelReadHalf,
    decoder: Decoder,
    ready: VecDeque<Input>,
    last_read: Instant,
}

impl Keyboard {
    async fn next(&mut self) -> Option<Input> {
        while self.ready.is_empty() {
            sleep_until(self.last_read + PAUSE_BETWEEN_PACKETS).await;
            let patience = self.decoder.patience(Instant::now().into_std());
            let message = timeout(patience.unwrap_or(Duration::MAX), self.channel.wait()).await;
            self.last_read = Instant::now();
            match message {
                Err(_) => self.ready.extend(self.decoder.pause()),
                Ok(Some(ChannelMsg::Data { data })) => {
                    let keys = self.decoder.feed(&data, self.last_read.into_std());
                    self.ready.extend(keys.into_iter().take(MAX_KEYS));
                }
                Ok(Some(ChannelMsg::WindowChange { col_width, row_height, .. })) => {
                    let (cols, rows) = window_size(col_width, row_height);
                    self.ready.push_back(Input::Resize(cols, rows));
                }
                Ok(Some(ChannelMsg::Close) | None) => return None,
                Ok(_) => {}
            }
        }
        self.ready.pop_front()
    }
}
