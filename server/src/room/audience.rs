//! Everyone connected to a room, and what they were last sent.

use std::task::{Context, Poll};
use std::time::Duration;

use bytes::Bytes;
use escape_arena::scene::through_fog;
use escape_protocol::{ECHO_EVERY, Scene, SeatId, Wire, encode};

use super::link::{Link, LinkId};
use super::state::Room;

/// A client this far behind is sent nothing more until it has caught up.
const MAX_LAG: Duration = Duration::from_secs(5);

pub(super) struct Audience {
    pub(super) links: Vec<Link>,
    published: Scene,
    /// [`MAX_LAG`] in updates.
    window: u32,
}

impl Audience {
    pub(super) fn new(published: Scene, tick: Duration) -> Self {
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

    /// Sends one delta, encoded once for each wire, to everyone who is keeping up. Only in fog
    /// does a player have a view, and so a delta, of their own.
    pub(super) fn publish(&mut self, room: &Room) {
        let old = std::mem::replace(&mut self.published, room.scene());
        let new = &self.published;
        let fog = room.foggy_game().map(|game| (game, room.members()));
        let mut common = FramesByWire::default();
        self.links.iter().for_each(Link::warm_up);
        for link in &mut self.links {
            let view = link.seat.zip(fog.as_ref());
            let view =
                view.and_then(|(seat, (game, members))| through_fog(new, game, members, seat));
            let was = std::mem::replace(&mut link.own_view, view.map(Box::new));
            let own;
            let frame = if was.is_some() || link.own_view.is_some() {
                let view = link.own_view.as_deref().unwrap_or(new);
                own = delta_frame(was.as_deref().unwrap_or(&old), view, link.wire);
                &own
            } else {
                common.get(link.wire, |wire| delta_frame(&old, new, wire))
            };
            let Some(frame) = frame else { continue };
            link.stale |= link.is_backed_up() || link.is_behind(self.window);
            if !link.stale {
                link.send_update(frame);
            }
        }
    }

    /// Sends a full scene to newcomers, and to laggards who have read all that they were sent.
    pub(super) fn catch_up(&mut self) {
        let mut common = FramesByWire::default();
        for link in &mut self.links {
            if link.stale && !link.is_backed_up() && link.unseen() <= 2 * ECHO_EVERY {
                let frame = match &link.own_view {
                    Some(own) => &encode(&own.full(link.wire)),
                    None => common.get(link.wire, |wire| encode(&self.published.full(wire))),
                };
                link.send_update(frame);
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

/// What has been encoded for each wire that somebody speaks.
struct FramesByWire<T>(Vec<(Wire, T)>);

impl<T> Default for FramesByWire<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> FramesByWire<T> {
    fn get(&mut self, wire: Wire, encode: impl FnOnce(Wire) -> T) -> &T {
        match self.0.iter().position(|&(known, _)| known == wire) {
            Some(index) => &self.0[index].1,
            None => &self.0.push_mut((wire, encode(wire))).1,
        }
    }
}

/// `None` if nothing has changed.
fn delta_frame(old: &Scene, new: &Scene, wire: Wire) -> Option<Bytes> {
    new.since(old, wire).map(|message| encode(&message))
}
