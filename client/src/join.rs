//! Joining a server over the network, from this machine.

use std::path::Path;

use escape_protocol::{Address, Join, Name, Role, connector};

use crate::Session;
use crate::code_file::CodeFile;
use crate::seat_file::SeatFile;

/// The user's login, as far as it makes a name.
pub fn login_name() -> Name {
    let variable =
        ["USER", "LOGNAME", "USERNAME"].into_iter().find_map(|name| std::env::var(name).ok());
    Name::fitted(&variable.or_else(|| whoami::username().ok()).unwrap_or_default())
}

/// Takes back a seat that an earlier client left in `data`, if there is one, and keeps the new one
/// there.
pub async fn join_server(address: Address, mut join: Join, data: &Path) -> anyhow::Result<Session> {
    let file =
        (join.role != Role::Watcher).then(|| SeatFile::claim(data, &address, &join)).flatten();
    join.token = file.as_ref().and_then(SeatFile::token);
    let codes = CodeFile::new(data, &address);
    let mut session = Session::open(connector(address), join).await?;
    session.offer_to_remember(codes);
    if let Some(mut file) = file {
        session.keep_token(move |token| {
            let failure = file.keep(token).err();
            failure.map_or(String::new(), |error| format!("A restart will lose this seat: {error}"))
        });
    }
    Ok(session)
}
