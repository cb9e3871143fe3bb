//! Operations on one player.

use std::sync::Arc;

use escape_protocol::{Farewell, Name, SeatId};

use super::Done;
use crate::hub::Hub;
use crate::room::{Live, Occupant};

fn nobody(name: &Name) -> String {
    format!("nobody in a room is called {name}; `status` lists the players")
}

/// Runs `act` in the room where `name` sits.
async fn with_seat<T: Send + 'static>(
    hub: &Hub,
    name: &Name,
    act: impl FnOnce(&mut Live, SeatId, tokio::time::Instant) -> Option<T> + Send + 'static,
) -> Result<T, String> {
    let (id, room) = hub.roster.lock().named(name).ok_or_else(|| nobody(name))?;
    hub.ask(&room, move |live, now| act(live, id, now)).await.flatten().ok_or_else(|| nobody(name))
}

pub(super) async fn rename(hub: &Hub, name: &Name, to: Name) -> Done {
    let given = with_seat(hub, name, move |live, id, _| live.room.rename(id, &to)).await?;
    Ok(format!("{name} is now {given}."))
}

pub(super) async fn assist(hub: &Hub, name: &Name, shield: u16, lives: u16) -> Done {
    let assist = move |live: &mut Live, id, _| {
        let seat = live.room.seat_mut(id)?;
        (seat.extra_shield, seat.extra_lives) = (shield, lives);
        live.tell_seat(id);
        Some(())
    };
    with_seat(hub, name, assist).await?;
    Ok(format!(
        "From the next race {name} has {shield} more rounds of shield and {lives} more lives."
    ))
}

pub(super) async fn move_to(hub: &Arc<Hub>, name: &Name, room: &Name) -> Done {
    let place = hub.roster.lock().named(name).ok_or_else(|| nobody(name))?;
    if place.1 != *room && hub.ask(room, |live, now| live.room.make_space(now)).await == Some(false)
    {
        return Err(format!("room {room} is full; choose another"));
    }
    relocate(hub, place, room).await.ok_or_else(|| format!("{name} cannot be moved just now"))?;
    Ok(format!("{name} is now in {room}."))
}

/// Moves a seat with its connection and totals; it stays where it was if there is no room to spare.
pub(crate) async fn relocate(hub: &Arc<Hub>, (id, from): (SeatId, Name), to: &Name) -> Option<()> {
    if from == *to {
        return Some(());
    }
    // Done by the old room in one step, so that the seat is never in nobody's hands.
    let (hub_there, to) = (hub.clone(), to.clone());
    let send_over = move |live: &mut Live, now| {
        let occupant = live.release(id, now)?;
        let entered = hub_there.enter(&to, occupant, Live::adopt);
        entered.map_err(|occupant| live.adopt(occupant, now)).ok()
    };
    hub.ask(&from, send_over).await??.ask(|_, _| ()).await
}

pub(super) async fn kick(hub: &Hub, name: &Name) -> Done {
    let Occupant { seat, link } = with_seat(hub, name, Live::release).await?;
    hub.gate.lock().kicked.push(seat);
    if let Some(link) = link {
        link.part(hub, Farewell::Kicked);
    }
    Ok(format!(
        "{name} is out until readmitted. Lock the class to stop a return under another name."
    ))
}

pub(super) fn readmit(hub: &Arc<Hub>, name: &Name) -> Done {
    let not_kicked = || format!("nobody called {name} was kicked");
    let (id, room) = hub.roster.lock().named(name).ok_or_else(not_kicked)?;
    let mut gate = hub.gate.lock();
    let seat = gate.kicked.extract_if(.., |seat| seat.id == id).next().ok_or_else(not_kicked)?;
    if let Err(Occupant { seat, .. }) = hub.enter(&room, Occupant { seat, link: None }, Live::adopt)
    {
        gate.kicked.push(seat);
        return Err("the server has no room to spare; try again".into());
    }
    Ok(format!("{name} may join again, and gets the same seat and totals."))
}
