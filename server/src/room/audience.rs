//! Everyone connected to a room, and what they were last sent.

use std::cell::LazyCell;
use std::task::{Context, Poll};
use std::time::Duration;

use escape_protocol::{Delta, ECHO_EVERY, Scene, SeatId, ToClient, encode};
use escape_scene::through_fog;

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

    pub(super) fn link_of(&mut self, seat: SeatId) -> Option<&mut Link> {
        self.links.iter_mut().find(|link| link.seat == Some(seat))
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

    /// Sends one delta, encoded once, to everyone who is keeping up. Only in fog
    /// does a player have a view, and so a delta, of their own.
    pub(super) fn publish(&mut self, room: &Room) {
        let old = std::mem::replace(&mut self.published, room.scene());
        let new = &self.published;
        let fog = room.foggy_game().map(|game| (game, room.participants()));
        let common = LazyCell::new(|| delta_frame(&old, new));
        for link in &self.links {
            link.warm_up();
        }
        for link in &mut self.links {
            let view = link.seat.zip(fog.as_ref());
            let view = view.and_then(|(seat, (game, participants))| {
                through_fog(new, game, participants, seat)
            });
            let was = std::mem::replace(&mut link.own_view, view.map(Box::new));
            let own;
            let frame = if was.is_some() || link.own_view.is_some() {
                let view = link.own_view.as_deref().unwrap_or(new);
                own = delta_frame(was.as_deref().unwrap_or(&old), view);
                &own
            } else {
                &*common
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
        let common = LazyCell::new(|| scene_frame(&self.published));
        for link in &mut self.links {
            if link.stale && !link.is_backed_up() && link.unseen() <= 2 * ECHO_EVERY {
                let frame = match &link.own_view {
                    Some(own) => &scene_frame(own),
                    None => &*common,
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

fn scene_frame(scene: &Scene) -> Vec<u8> {
    encode(&ToClient::Scene(Box::new(scene.clone())))
}

/// `None` if nothing has changed.
fn delta_frame(old: &Scene, new: &Scene) -> Option<Vec<u8>> {
    Delta::between(old, new).map(|delta| encode(&ToClient::Delta(delta)))
}
