//! Three servers under the same input, side by side.

use std::time::Duration;

use anyhow::Context;
use escape_protocol::ROUND_LENGTH;

use crate::load::{Crowd, Load};
use crate::process::{Cores, Process, free_port, on_cores};

const COLYSEUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/colyseus");

#[derive(Clone, Copy, Debug, PartialEq)]
enum Contestant {
    Escape,
    Floor,
    Colyseus,
}

/// Bytes, CPU, memory, lateness and missed rounds.
type Figures = [f64; 5];

pub(crate) fn run(seconds: u64, runs: usize, sizes: &[u32], rally: bool) -> anyhow::Result<()> {
    println!(
        "| Players | Server | Bytes | CPU µs | Memory KiB | p99 late ms | Missed |\n|---|---|---|---|---|---|---|"
    );
    let mode = if rally { "--mode rally --max-rounds 100000" } else { "--mode endless" };
    for &rooms in sizes {
        let field = [Contestant::Escape, Contestant::Floor, Contestant::Colyseus];
        let field = &field[..if rooms == 100 { 3 } else { 2 }];
        // In turn, so that a noisy minute falls on all alike.
        let turns = field.iter().cycle().take(runs * field.len());
        let all = turns
            .map(|&who| measure(who, mode, rooms, seconds))
            .collect::<anyhow::Result<Vec<_>>>()?;
        let medians: Vec<_> =
            (0..field.len()).map(|nth| median(all[nth..].iter().step_by(field.len()))).collect();
        for (who, [bytes, cpu, memory, late, missed]) in field.iter().zip(&medians) {
            println!(
                "| {} | {who:?} | {bytes:.1} | {cpu:.2} | {memory:.1} | {late:.1} | {missed} |",
                rooms * 30
            );
        }
        let ratio = |figure: usize| medians[0][figure] / medians[1][figure];
        println!("| {} | Escape ÷ Floor | | {:.2} | | {:.2} | |", rooms * 30, ratio(1), ratio(3));
    }
    Ok(())
}

/// Missed rounds are summed instead, since one is too many.
fn median<'a>(runs: impl Iterator<Item = &'a Figures> + Clone) -> Figures {
    std::array::from_fn(|figure| {
        let mut values: Vec<_> = runs.clone().map(|run| run[figure]).collect();
        values.sort_by(f64::total_cmp);
        if figure == 4 { values.iter().sum() } else { values[values.len() / 2] }
    })
}

fn measure(who: Contestant, mode: &str, rooms: u32, seconds: u64) -> anyhow::Result<Figures> {
    let folder = tempfile::tempdir()?;
    let port = free_port()?;
    let server = match who {
        Contestant::Escape => Process::escape(folder.path(), port, &format!("{mode} --practice"))?,
        Contestant::Floor => Process::serving(
            on_cores(Cores::Server, "escape-bench")?.args(["floor", &port.to_string()]),
        )?,
        Contestant::Colyseus => Process::serving(
            on_cores(Cores::Server, "node")?
                .args(["server.mjs", &port.to_string()])
                .current_dir(COLYSEUS),
        )?,
    };
    let idle = server.resident_kib()?;
    let load = match who {
        Contestant::Colyseus => Load::of(
            on_cores(Cores::Load, "node")?
                .args(format!("load.mjs {port} {rooms} {seconds}").split(' '))
                .current_dir(COLYSEUS),
        ),
        Contestant::Escape | Contestant::Floor => {
            Load::start(Cores::Load, port, Crowd { rooms, players_per_room: 30, seconds })
        }
    };
    let load = load.with_context(|| format!("cannot measure {who:?}"))?;
    let busy = server.busy_share(Duration::from_secs(seconds) - Duration::from_millis(200))?;
    let memory = (server.resident_kib()? - idle) / f64::from(rooms * 30);

    let heard = load.finish()?;
    let expected = f64::from(rooms * 30) * seconds as f64 / ROUND_LENGTH.as_secs_f64();
    anyhow::ensure!(
        heard.rounds + heard.missed_rounds > 0.9 * expected,
        "{who:?} did not play to everyone"
    );
    let cpu = busy * ROUND_LENGTH.as_micros() as f64 / f64::from(rooms * 30);
    Ok([heard.bytes_per_player_round, cpu, memory, heard.lateness_p99_ms, heard.missed_rounds])
}
