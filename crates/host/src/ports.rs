//! The ports that `escape host` takes without being asked.

use escape_protocol::DEFAULT_PORT;
use escape_server::is_blocked_by_browsers;
use escape_server::launch::{ServerFlags, is_free};
use escape_store::Store;

const SSH_OFFSET: u16 = 22;
const WEB_OFFSET: u16 = 80;
/// Windows reserves ports by the hundred.
const MAX_SHIFT: u16 = 200;

/// Whether the game would have to move from its usual port.
pub fn is_usual_port_taken(flags: &ServerFlags) -> bool {
    flags.port.is_none() && !is_free(flags.bind, DEFAULT_PORT)
}

/// Gives `flags` the first free set of ports.
pub(crate) fn choose(flags: &mut ServerFlags) {
    let asked = [flags.port, flags.ssh_port, flags.web_port];
    // The students of a lesson that was cut short are waiting at its address.
    let last =
        Store::new(&flags.data_dir()).port_to_carry_on().filter(|&it| is_free(flags.bind, it));
    let wanted = [asked[0].or(last), asked[1], asked[2]];
    let [game, ssh, web] = first_free(wanted, |port| is_free(flags.bind, port));
    if wanted[0].is_none() && game != DEFAULT_PORT {
        tracing::warn!("The usual ports, from {DEFAULT_PORT}, are taken, so students use {game}.");
    }
    [flags.port, flags.ssh_port, flags.web_port] = [game, ssh, web].map(Some);
}

/// Of the game, SSH and the pages. One that was `asked` for stays, taken or not, so that binding it
/// gives the error. So do all, if no set is free.
fn first_free(asked: [Option<u16>; 3], is_free: impl Fn(u16) -> bool) -> [u16; 3] {
    let first = asked[0].unwrap_or(DEFAULT_PORT);
    let set = |shift: u16| {
        let beside =
            |offset: u16| first.checked_add(offset + shift).filter(|_| first > 0).unwrap_or(0);
        let usual = [0, SSH_OFFSET, WEB_OFFSET].map(beside);
        [0, 1, 2].map(|nth| asked[nth].unwrap_or(usual[nth]))
    };
    let will_do = |ports: &[u16; 3]| {
        let is_alone = |port| ports.iter().filter(|&&other| other == port).count() == 1;
        let is_open = |port| port == 0 || is_alone(port) && is_free(port);
        (0..3).all(|nth| asked[nth].is_some() || is_open(ports[nth]))
            && (asked[2].is_some() || !is_blocked_by_browsers(ports[2]))
    };
    (0..MAX_SHIFT).map(set).find(will_do).unwrap_or_else(|| set(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_set_moves_past_what_is_taken_and_a_port_that_was_asked_for_never_does() {
        let chosen = |asked, taken: &[u16]| first_free(asked, |port| !taken.contains(&port));
        assert_eq!(chosen([None; 3], &[]), [7000, 7022, 7080]);
        assert_eq!(chosen([None; 3], &[7000]), [7001, 7023, 7081]);
        assert_eq!(chosen([None; 3], &[7022, 7081]), [7002, 7024, 7082]);
        assert_eq!(chosen([Some(7000), None, None], &[7000]), [7000, 7022, 7080]);
        assert_eq!(chosen([Some(7000), None, None], &[7080]), [7000, 7023, 7081]);
        assert_eq!(chosen([None, None, Some(7001)], &[7000]), [7002, 7024, 7001]);
        assert_eq!(chosen([Some(0), None, None], &[]), [0; 3]);
        assert_eq!(chosen([Some(5920), None, None], &[])[2], 6001);
        assert_eq!(first_free([None; 3], |_| false), [7000, 7022, 7080]);
    }
}
