//! What the teacher must agree to before an operation that ends or loses something.

use escape_protocol::control::{ClassReport, HeatState, Op};
use escape_protocol::{Name, counted};

use super::students::{is_on, players};

/// It has a safe answer and a drastic one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub title: String,
    /// What the drastic answer would lose.
    pub text: String,
    pub safe: String,
    pub drastic: String,
}

impl Question {
    pub fn new(
        title: impl Into<String>,
        text: impl Into<String>,
        safe: &str,
        drastic: &str,
    ) -> Self {
        Self { title: title.into(), text: text.into(), safe: safe.into(), drastic: drastic.into() }
    }
}

/// `None` if `op` loses nothing, as the lesson stands.
pub fn question(op: &Op, report: &ClassReport) -> Option<Question> {
    Some(match op {
        Op::Restart if races_under_way(report) > 0 => {
            let text = format!(
                "This breaks off the {} under way, and loses the laps and scores so far. Earlier \
                 races still count.",
                counted(races_under_way(report), "race")
            );
            Question::new("Start again?", text, "Go on racing", "Break off and start again")
        }
        Op::Match(change)
            if (change.contains_key("board") || change.contains_key("script"))
                && (report.races > 0 || races_under_way(report) > 0) =>
        {
            let text = "Every room begins what you picked from its first level, and a cup that is \
                        under way ends with no podium. Finished races still count.";
            Question::new("Change the levels?", text, "Go on as we are", "Change them")
        }
        Op::Kick { name, .. } => {
            let text = format!(
                "{name} loses their seat and any race under way, and stays out until you readmit them."
            );
            Question::new(format!("Remove {name}?"), text, "Let them stay", "Remove them")
        }
        Op::Rename { name, to, .. } if was_filtered(report, name, to) => {
            let text =
                format!("{name} typed the name \"{to}\". If you allow it, every screen shows it.");
            Question::new("Allow this name?", text, &format!("Keep {name}"), "Allow it")
        }
        Op::Begin { roster } if *roster != report.roster => changing_the_class(report)?,
        Op::Reset => Question::new("End the lesson?", losses(report), "Keep this lesson", "End it"),
        Op::Quit => {
            let (mut text, drastic) = match is_on(report) {
                true => (losses(report), "End the lesson, and stop"),
                false => ("No lesson is on.".into(), "Stop it"),
            };
            if report.is_marking {
                text += " Homework is being marked, and would have to be marked again.";
            }
            Question::new("Stop the server?", text, "Keep it running", drastic)
        }
        Op::Void { heat } => discarding(report, *heat, "Void", "It will not count.")?,
        Op::Rerun { heat } => discarding(report, *heat, "Rerun", "The new run counts instead.")?,
        Op::Cancel => closing(report)?,
        // Any word would pass for a host name, so one that was typed by mistake must not be shown.
        Op::Address { host: Some(host) } if report.addresses.iter().all(|it| it.host != *host) => {
            let text = format!(
                "\"{host}\" is not in the list. Students can join by it only if the network knows \
                 this machine by that name."
            );
            Question::new("Show this address?", text, "Keep the address", "Show it on every screen")
        }
        _ => return None,
    })
}

fn races_under_way(report: &ClassReport) -> usize {
    report.rooms.iter().filter(|room| room.is_racing()).count()
}

fn was_filtered(report: &ClassReport, name: &Name, typed: &Name) -> bool {
    players(report).any(|it| it.name == *name && it.filtered_name.as_ref() == Some(typed))
}

/// Those in a seat or in the workshop, each once.
fn headcount(report: &ClassReport) -> usize {
    let has_no_seat = |name: &&Name| players(report).all(|player| player.name != **name);
    players(report).count() + report.in_workshop.iter().filter(has_no_seat).count()
}

fn changing_the_class(report: &ClassReport) -> Option<Question> {
    let text = match headcount(report) {
        _ if report.races > 0 => {
            "This ends the lesson, and sends everyone away to join again. Its \
                                  races are kept, and can be given to the right class afterwards."
                .into()
        }
        0 => return None,
        count if !report.begun => {
            let text = format!("The {} in already must join again.", counted(count, "student"));
            return Some(Question::new("Start with this class?", text, "Not yet", "Start with it"));
        }
        count => {
            format!("This sends away the {} already in, to join again.", counted(count, "student"))
        }
    };
    Some(Question::new("Change the class?", text, "Leave it", "Change it"))
}

/// What ending the lesson would take away, and what it would not.
fn losses(report: &ClassReport) -> String {
    let mut lines = vec![match headcount(report) {
        0 => "No student is in.".into(),
        count => format!(
            "This sends {} away, and takes their totals off the screens.",
            counted(count, "student")
        ),
    }];
    if let races @ 1.. = races_under_way(report) {
        lines.push(format!("It breaks off {}.", counted(races, "race")));
    }
    if report.tournament.as_ref().is_some_and(|tournament| !tournament.over) {
        lines.push("The tournament is left unfinished.".into());
    }
    lines.push("Finished races stay in the results.".into());
    lines.join(" ")
}

fn discarding(report: &ClassReport, heat: usize, verb: &str, then: &str) -> Option<Question> {
    let found = report.tournament.as_ref()?.heats.iter().find(|it| it.heat == heat)?;
    let players = counted(found.players.len(), "player");
    let text = format!("This takes away the places and points of its {players}. {then}");
    Some(Question::new(format!("{verb} heat {heat}?"), text, "Keep it", &format!("{verb} it")))
}

fn closing(report: &ClassReport) -> Option<Question> {
    let tournament = report.tournament.as_ref()?;
    let unrun = tournament.heats.iter().filter(|heat| heat.state == HeatState::Pending).count();
    let text = match tournament.over {
        true => "This takes the podium off the screens. It stays in the results.".into(),
        false => format!(
            "This drops the {} not yet finished. The podium comes from the finished ones.",
            counted(unrun, "heat")
        ),
    };
    Some(Question::new("Close the tournament?", text, "Keep it", "Close it"))
}
