//! Everyone connected to a room, and what they were last sent.

use std::task::{Context, Poll};
use std::time::Duration;

use escape_protocol::{ECHO_EVERY, SeatId, Snapshot, ToClient, diff, encode};

use super::link::{Link, LinkId};

/// A client this far behind is sent nothing more until it has caught up.
const MAX_LAG: Duration = Duration::from_secs(5);

pub(super) struct Audience {
    pub(super) links: Vec<Link>,
    published: Snapshot,
    /// [`MAX_LAG`] in updates.
    window: u32,
}

impl Audience {
    pub(super) fn new(published: Snapshot, tick: Duration) -> Self {
        let window = (MAX_LAG.as_millis() / tick.as_millis()) as u32;
        Self { links: Vec::new(), published, window: window.max(4 * ECHO_EVERY) }
    }

    pub(super) fn link(&mut self, id: LinkId) -> Option<&mut Link> {
        self.links.iter_mut().find(|link| link.id == id)
    }

    pub(super) fn remove(&mut self, wanted: impl Fn(&Link) -> bool) -> Option<Link> {
        Some(self.links.swap_remove(self.links.iter().position(wanted)?))
    }

    pub(super) fn watchers(&self) -> usize {
        self.links.iter().filter(|link| link.seat.is_none()).count()
    }

    pub(super) fn is_lagging(&self, seat: SeatId) -> bool {
        self.links.iter().any(|link| link.seat == Some(seat) && link.unseen() > self.window / 2)
    }

    /// Sends one delta, encoded once, to everyone who is keeping up. Only in fog does a player
    /// have a view, and so a delta, of their own.
    pub(super) fn publish(&mut self, room: &super::Room) {
        let (old, new) = (std::mem::replace(&mut self.published, room.snapshot()), &self.published);

        let (common, foggy) = (frame_of(&old, new), room.foggy_game().is_some());
        for link in &mut self.links {
            let view = link
                .seat
                .filter(|_| foggy)
                .and_then(|seat| room.through_fog(seat, new))
                .map(Box::new);
            let was = std::mem::replace(&mut link.own_view, view);
            let own = (was.is_some() || link.own_view.is_some()).then(|| {
                frame_of(was.as_deref().unwrap_or(&old), link.own_view.as_deref().unwrap_or(new))
            });
            let Some(frame) = own.as_ref().unwrap_or(&common) else { continue };
            link.stale |= link.is_backed_up() || link.is_behind(self.window);
            if !link.stale {
                link.send_update(frame.as_ref());
            }
        }
    }

    /// Sends a full snapshot to newcomers, and to laggards who have read all that they were sent.
    pub(super) fn catch_up(&mut self) {
        let mut frame = None;
        for link in &mut self.links {
            if link.stale && !link.is_backed_up() && link.unseen() <= 2 * ECHO_EVERY {
                let full = |snapshot: &Snapshot| encode(&ToClient::full(snapshot.clone()));
                match link.own_view.as_deref().map(full) {
                    Some(own) => link.send_update(&own),
                    None => link.send_update(frame.get_or_insert_with(|| full(&self.published))),
                }
                link.stale = false;
            }
        }
    }

    /// Ready when some backlog has cleared.
    pub(super) fn poll_flush(&mut self, cx: &mut Context) -> Poll<()> {
        let backed_up = self.links.iter_mut().filter(|link| link.is_backed_up());
        let cleared = backed_up.fold(false, |cleared, link| link.flush(cx) | cleared);
        if cleared { Poll::Ready(()) } else { Poll::Pending }
    }
}

/// `None` if nothing has changed.
fn frame_of(old: &Snapshot, new: &Snapshot) -> Option<impl AsRef<[u8]> + use<>> {
    Some(diff(old, new))
        .filter(|delta| !delta.is_empty())
        .map(|delta| encode(&ToClient::Delta(delta)))
}
