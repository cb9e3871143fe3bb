//! A bot that goes east, and never ends by itself. Nor does the grandchild that it starts, whose
//! parent leaves at once. Each holds a connection to the given address for as long as it lives.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::{env, thread};

fn main() -> io::Result<()> {
    let arguments: Vec<_> = env::args().collect();
    let address = arguments[1].as_str();
    let start = |role| {
        let mut command = Command::new(env::current_exe()?);
        command.args([address, role]).stdin(Stdio::null()).stdout(Stdio::piped()).spawn()
    };
    let role = arguments.get(2).map(String::as_str);
    if role == Some("child") {
        let grandchild = start("grandchild")?;
        return grandchild.stdout.ok_or(io::ErrorKind::BrokenPipe)?.read_exact(&mut [0]);
    }

    let _held = TcpStream::connect(address)?;
    if role == Some("grandchild") {
        println!("connected");
    } else {
        start("child")?.wait()?;
        for (round, _) in io::stdin().lines().skip(1).enumerate() {
            let _ = writeln!(io::stdout(), r#"{{"round":{round},"move":"E"}}"#);
        }
    }
    loop {
        thread::park();
    }
}
