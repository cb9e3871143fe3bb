//! Listening sockets.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

use socket2::{Domain, Socket, Type};

/// Listens on `address`, or on IPv4 and IPv6 together. `flag` is the one that set the port.
pub(crate) fn bind(address: Option<IpAddr>, port: u16, flag: &str) -> anyhow::Result<TcpListener> {
    let everywhere = || match open((Ipv6Addr::UNSPECIFIED, port).into()) {
        // Some machines have IPv6 switched off.
        Err(error) if error.kind() != ErrorKind::AddrInUse => {
            open((Ipv4Addr::UNSPECIFIED, port).into())
        }
        listener => listener,
    };
    address.map_or_else(everywhere, |ip| open((ip, port).into())).map_err(|error| {
        let other = port.checked_add(1).unwrap_or(7001);
        anyhow::anyhow!(match error.kind() {
            ErrorKind::AddrInUse => format!(
                "port {port} is already in use. Stop the program that holds it, or choose another \
                 with {flag} {other}. On macOS, AirPlay Receiver holds port 7000; switch it off in \
                 System Settings > General > AirDrop & Handoff."
            ),
            // Windows keeps ranges of ports for Hyper-V, and lets a program hold one exclusively.
            ErrorKind::PermissionDenied if port > 1023 => {
                format!("the system has reserved port {port}. Choose another with {flag}.")
            }
            ErrorKind::PermissionDenied => {
                format!("this user may not open port {port}. Choose one above 1023 with {flag}.")
            }
            _ => format!(
                "cannot listen on port {port}: {error}. Give --bind an address of this machine."
            ),
        })
    })
}

fn open(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // On Windows this option would let a second server take the port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(4096)?;
    Ok(socket.into())
}
