//! What `escape-server` shows on a terminal: the address, who is in, and the last result. It reads
//! no key, and leaves the terminal's modes alone.

use std::io::{IsTerminal, Write, stdout};
use std::sync::Arc;
use std::sync::mpsc::sync_channel;
use std::time::Duration;

use crossterm::cursor::MoveTo;
use crossterm::terminal::{Clear, ClearType};
use escape_protocol::control::{ClassReport, Trouble};
use escape_protocol::{counted, printable};
use escape_view::lesson::players;

use super::ports::Launched;
use super::warnings::Warnings;

const REFRESH: Duration = Duration::from_millis(500);
const USUAL_SIZE: (u16, u16) = (80, 24);

/// Whether the terminal is ours to draw on, and not a shell's that has us as a background job.
pub fn has_screen() -> bool {
    #[cfg(unix)]
    let is_ours =
        rustix::termios::tcgetpgrp(stdout()).is_ok_and(|it| it == rustix::process::getpgrp());
    #[cfg(windows)]
    let is_ours = crossterm::ansi_support::supports_ansi();
    is_ours && stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|it| it != "dumb")
}

impl Launched {
    /// Never ends. `warnings` are those that the log is not there to show.
    pub async fn show_status(&self, warnings: Option<Arc<Warnings>>) {
        // A terminal that has been paused must hold up no round.
        let (frames, to_draw) = sync_channel::<Vec<String>>(1);
        std::thread::spawn(move || to_draw.iter().try_for_each(|lines| draw(&lines)));
        let mut shown = Vec::new();
        loop {
            let mut report = self.server.class.report().await;
            let logged = warnings.as_ref().and_then(|it| it.current());
            let both: Vec<_> =
                report.warning.iter().chain(&logged).map(ToString::to_string).collect();
            report.warning = (!both.is_empty()).then(|| both.join(" ").into());
            let size =
                crossterm::terminal::size().ok().filter(|size| size.0 > 0).unwrap_or(USUAL_SIZE);
            let lines = lines(&self.banner(), &report, size);
            if lines != shown && has_screen() && frames.try_send(lines.clone()).is_ok() {
                shown = lines;
            }
            tokio::time::sleep(REFRESH).await;
        }
    }
}

fn draw(lines: &[String]) -> std::io::Result<()> {
    let rest = Clear(ClearType::UntilNewLine);
    let text: String = lines.iter().map(|line| format!("{line}{rest}\n")).collect();
    write!(stdout(), "{}{text}{}", MoveTo(0, 0), Clear(ClearType::FromCursorDown))?;
    stdout().flush()
}

/// The names get the rows that the rest leaves, so that nothing scrolls away.
fn lines(banner: &str, report: &ClassReport, (cols, rows): (u16, u16)) -> Vec<String> {
    let wrap = |text: &str| {
        let text = printable(text);
        Vec::from_iter(
            textwrap::wrap(&text, usize::from(cols.max(2) - 1)).into_iter().map(String::from),
        )
    };
    let here: Vec<_> =
        players(report).filter(|it| it.trouble != Some(Trouble::Disconnected)).collect();
    let mut top: Vec<_> = banner.lines().flat_map(wrap).collect();
    top.push(String::new());
    if let Some(room) = report.rooms.iter().max_by_key(|room| room.players.len()) {
        top.extend(room.is_racing().then(|| format!("Racing on {}.", room.board)));
        top.extend(room.last_result.iter().flat_map(|it| wrap(&format!("Last race: {it}"))));
    }
    top.extend(report.warning.iter().flat_map(|it| wrap(&format!("Warning: {it}"))));
    if let count @ 1.. = here.iter().filter(|it| it.filtered_name.is_some()).count() {
        let names = counted(count, "name");
        top.extend(wrap(&format!(
            "The filter replaced {names}. To allow one, run `escape console`."
        )));
    }
    let room = usize::from(rows).saturating_sub(top.len() + 1);
    let listing = |shown: usize| {
        let names: Vec<_> = here[..shown].iter().map(|it| &*it.name).collect();
        let more = if shown < here.len() {
            format!(" and {} more", here.len() - shown)
        } else {
            String::new()
        };
        wrap(&format!(
            "{} in{} {}{more}",
            here.len(),
            if shown > 0 { ":" } else { "." },
            names.join(", ")
        ))
    };
    let most = here.len().min(room * usize::from(cols) / 3);
    let fitting = Vec::from_iter(0..=most).partition_point(|&shown| listing(shown).len() <= room);
    top.extend(listing(fitting.saturating_sub(1)));
    top.truncate(usize::from(rows).saturating_sub(1));
    top
}

#[cfg(test)]
mod tests {
    use escape_protocol::Name;
    use escape_protocol::control::{PlayerReport, RoomReport};

    use super::*;

    #[test]
    fn the_address_and_the_last_result_stay_in_sight_however_many_are_in() {
        let player = |nth| PlayerReport {
            name: Name::fitted(&format!("Student {nth}")),
            ..Default::default()
        };
        let last_result = Some("1st Ada".into());
        let room = RoomReport {
            players: (0..500).map(player).collect(),
            last_result,
            ..Default::default()
        };
        let report = ClassReport { rooms: vec![room], ..Default::default() };
        let lines = lines("escape-client host:7000\n", &report, USUAL_SIZE);
        assert_eq!(lines[..3], ["escape-client host:7000", "", "Last race: 1st Ada"]);
        assert!(lines[3].starts_with("500 in: Student 0, ") && lines[22].ends_with(" more"));
        assert!(lines.len() == 23 && lines.iter().all(|line| line.len() < 80));
    }
}
