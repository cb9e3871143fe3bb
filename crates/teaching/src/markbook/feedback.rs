//! A student's page of feedback: one file that needs no server, and names no other student.

use std::fmt;

use escape_game::{Fault, PlayerId};
use escape_grade::{Assessment, BuildError, LevelMark, Marked, Marker, Race, Status};
use escape_protocol::printable;
use escape_scene::seat_of;
use escape_store::Mark;

/// The last lines are the ones that explain a crash.
const MAX_LINES_SHOWN: usize = 40;

const MARK: &str = "<p class=\"mark\">";
pub(super) const MISSING: &str =
    "<p>No bot of yours was found. If you handed one in, tell your teacher.</p>";
const END: &str = "\n</main>";

/// What the marks mean, as a sentence or two.
pub struct Scale(String);

impl Scale {
    pub(crate) fn of(marker: &Marker) -> Self {
        let house = marker.house_marks().iter().map(|(bot, mark)| format!("{} {mark}", bot.name()));
        let house = house.collect::<Vec<_>>().join(", ");
        Self(format!("{} The house bots would get: {house}.", marker.explanation()))
    }

    /// All of a page that comes after the mark.
    pub(super) fn feedback(&self, assessment: &Assessment) -> String {
        sections(assessment, self)
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn text(words: impl fmt::Display) -> String {
    html_escape::encode_text(&printable(&words.to_string())).into_owned()
}

pub(super) fn of_refusal(cause: &str) -> String {
    format!("<p>Your pilot was refused when you handed it in. {}</p>", text(cause))
}

/// What the bot earned, as a page of ours says.
pub(super) fn earned_on(page: &str) -> Option<u32> {
    page.split_once(MARK)?.1.split_once(" <small>out of 100</small></p>")?.0.parse().ok()
}

/// All that comes after the mark, on a page of ours.
pub(super) fn body_of(page: &str) -> Option<&str> {
    Some(page.split_once(MARK)?.1.split_once('\n')?.1.rsplit_once(END)?.0)
}

pub(super) fn page(name: &str, mark: &Mark, body: &str) -> String {
    let name = text(name);
    let style = include_str!("feedback.css");
    let mark = match (text(mark.text()), &mark.overridden) {
        (none, _) if none.is_empty() => "No mark".into(),
        (mark, Some(_)) => format!("{mark} <small>set by your teacher</small>"),
        (mark, None) => format!("{mark} <small>out of 100</small>"),
    };
    format!(
        "<!doctype html>
<html lang=\"en\">
<meta charset=\"utf-8\">
<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">
<title>Escape! feedback for {name}</title>
<style>{style}</style>
<main class=\"feedback\">
<h1>{name}</h1>
{MARK}{mark}</p>
{body}{END}
</html>
"
    )
}

fn sections(Assessment { file, source, marked, .. }: &Assessment, scale: &Scale) -> String {
    let verdict = verdict(marked.status);
    let mut sections = vec![format!("<p><code>{}</code>: {verdict}</p>", text(file))];
    sections.extend(trouble(source, marked).map(|it| format!("<h2>What went wrong</h2>\n{it}")));
    if !marked.said.is_empty() {
        let last = &marked.said[marked.said.len().saturating_sub(MAX_LINES_SHOWN)..];
        let lines = text(last.join("\n"));
        sections.push(format!("<h2>Messages</h2>\n<pre class=\"messages\">{lines}</pre>"));
    }
    if !marked.levels.is_empty() {
        sections.push(level_table(&marked.levels, scale));
    }
    sections.extend(marked.worst().map(replay));
    sections.join("\n")
}

fn verdict(status: Status) -> &'static str {
    match status {
        Status::Ok => "your bot ran every race.",
        Status::Late => "your bot ran every race. It was handed in late.",
        Status::Missing | Status::Refused | Status::NoBot => {
            "no bot could be read from it, so it has no mark yet."
        }
        Status::Unclear => {
            "it holds more than one bot, so it has no mark yet. Tell your teacher which counts."
        }
        Status::DoesNotCompile => {
            "your bot does not compile, so it never started. Mend the first error first; the rest \
             often follow from it."
        }
        Status::Crashed => {
            "your bot stopped with an error. In a race in which it does that, it gets no further."
        }
        Status::TooSlow => {
            "your bot took too long to answer. Look for a loop that never ends, and check that you \
             flush each answer."
        }
        Status::OutOfMemory => "your bot ran out of memory. Look for a list that grows for ever.",
        Status::BadAnswers => "your bot ran, but the game could not read its answers.",
        Status::NotRun => {
            "your bot could not be run on the marking machine. That is not your fault."
        }
    }
}

fn trouble(source: &str, marked: &Marked) -> Option<String> {
    if let Some(unfit) = &marked.unfit {
        return Some(match unfit {
            BuildError::Pilot(fault) => at_its_line(fault, source),
            BuildError::Program(words) => format!("<pre>{}</pre>", text(words)),
            BuildError::NoBot(reason)
            | BuildError::NotRun(reason)
            | BuildError::Unclear(reason) => {
                format!("<p>{}.</p>", text(reason))
            }
        });
    }
    let race = marked.worst()?;
    let failure = race.failure()?;
    let cause = match &failure.fault {
        Some(fault) => at_its_line(fault, source),
        None => "<p>Read the messages below from the end.</p>".into(),
    };
    Some(format!("<p>It first happened on {}.</p>\n{cause}", text(&race.level)))
}

fn at_its_line(fault: &Fault, source: &str) -> String {
    let line = fault.line.checked_sub(1).and_then(|line| source.lines().nth(line));
    // A fault with no place of its own, such as a limit, is given the script's first column.
    let Some(line) = line.filter(|_| (fault.line, fault.column) != (1, 1)) else {
        return format!("<p>The error: {}.</p>", text(&fault.message));
    };
    let caret = " ".repeat(fault.column.saturating_sub(1));
    format!("<p>At {}.</p>\n<pre>{}\n{caret}^</pre>", text(fault), text(line.replace('\t', " ")))
}

fn level_table(levels: &[LevelMark], scale: &Scale) -> String {
    let row = |LevelMark { name, mark, races, finished, failed, caught, .. }: &LevelMark| {
        format!(
            "<tr><th>{}<td><meter max=\"100\" value=\"{mark:.0}\"></meter> {mark:.0}\
             <td>{finished} of {races}<td>{caught}<td>{failed}\n",
            text(name)
        )
    };
    format!(
        "<h2>By level</h2>\n<p>Your mark is the mean of these. {}</p>\n<table>\n\
         <tr><th>Level<th>Mark<th>Reached the X<th>Times caught<th>Failed\n{}</table>",
        text(scale),
        levels.iter().map(row).collect::<String>()
    )
}

fn replay(race: &Race) -> String {
    let viewer = escape_pages::replay::replay_viewer(
        race.played.scenes(&race.level),
        Some(seat_of(PlayerId(0))),
    );
    format!("<h2>Your worst race</h2>\n<p>On {}.</p>\n{viewer}", text(&race.level))
}
