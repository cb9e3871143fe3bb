//! Classes come, race, and leave or vanish, while memory and descriptors are watched.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::process::{Cores, Process, free_port, on_cores};

pub(crate) fn run(minutes: u64) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let port = free_port()?;
    let server =
        Process::escape(folder.path(), port, "--max-rounds 40 --bots 2 --max-players 128")?;
    let began = Instant::now();
    let mut reported = 0;
    println!("| Minute | Memory KiB | Descriptors |\n|---|---|---|");
    for visit in 0.. {
        let arguments = format!("load 127.0.0.1:{port} --rooms 10 --players 30 --seconds 15");
        let mut class =
            Process(on_cores(Cores::Load, "escape")?.args(arguments.split(' ')).spawn()?);
        // One class in five is killed in mid-race. Its seats have points, so they are held for
        // five minutes, and any more of them would fill the rooms.
        if visit % 5 == 4 {
            sleep(Duration::from_secs(17));
        } else {
            anyhow::ensure!(class.0.wait()?.success(), "a class could not play");
        }
        drop(class);
        sleep(Duration::from_millis(1500));
        let minute = began.elapsed().as_secs() / 60;
        if minute > reported {
            reported = minute;
            println!("| {minute} | {} | {} |", server.resident_kib()?, server.descriptors()?);
        }
        if minute >= minutes {
            break;
        }
    }
    Ok(())
}
