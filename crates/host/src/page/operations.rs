//! The two lists of operations, as the page calls them: each after its question, if it has one.

use anyhow::{bail, ensure};
use escape_pages::teacher::{Answer, Done};
use escape_protocol::control::{Op, Reply};
use escape_teaching::{Operation, Records};
use escape_view::lesson::{Question, is_on, question};

use super::name_mask::NameMask;
use super::state::State;

pub(super) const BEING_MARKED: &str = "homework is being marked; wait for that, or stop it";

pub(super) async fn control(state: &State, op: Op, is_sure: bool) -> anyhow::Result<Answer> {
    match question(&op, &state.server.report().await?) {
        Some(question) if !is_sure => Ok(Answer::Question(question.into())),
        _ => Ok(Answer::Done(Done { words: call(state, op).await?, ..Done::default() })),
    }
}

async fn call(state: &State, op: Op) -> anyhow::Result<String> {
    match state.server.call(op).await? {
        Reply::Ok { message } => Ok(state.uploads.without_folder(&message)),
        Reply::Error { message } => bail!("{message}"),
        Reply::Status(_) | Reply::Report(_) => Ok(String::new()),
    }
}

pub(super) async fn change(state: &State, op: Operation, is_sure: bool) -> anyhow::Result<Answer> {
    let _turn = state.turn.lock().await;
    ensure!(!(op.touches_marks() && state.marking.is_running()), BEING_MARKED);
    let report = state.server.report().await?;
    let is_in_use = |roster: &str| report.roster.as_deref() == Some(roster);
    let is_restore = matches!(op, Operation::Restore { .. });
    let erases_the_class = matches!(&op, Operation::EraseRoster { roster } if is_in_use(roster));
    ensure!(
        !((is_restore || erases_the_class) && is_on(&report)),
        "a lesson is on; end it first, under Lesson"
    );
    // Nothing may be written to a damaged file, and a restore must know to set one aside.
    state.damage_check.forget();
    let asked = op.clone();
    let (question, _) = state.with_records(move |records| masked_question(records, &asked)).await?;
    if let Some(question) = question.filter(|_| !is_sure) {
        return Ok(Answer::Question(question.into()));
    }

    if let Operation::Mark { .. } = op {
        state.marking.start(op, &state.server, state.uploads.clone());
        return Ok(Answer::Started);
    } else if erases_the_class {
        call(state, Op::Reset).await?;
        call(state, Op::Roster { name: None }).await?;
    }
    let leaves_no_trace =
        is_restore || matches!(op, Operation::EraseRoster { .. } | Operation::EraseStudent { .. });
    let pause = if is_restore { Some(state.server.pause().await?) } else { None };
    let done = state.with_records(|records| NameMask::around(records, op)).await;
    drop(pause);
    // Even after an error, which may have come once the records had changed.
    if leaves_no_trace {
        state.downloads.offer(Vec::new());
        state.marking.forget();
    }
    // So that the lesson has the news before the page next asks.
    state.server.server().await?.read_records().await;
    let (mut done, notes) = done?;
    done.details.extend(notes);
    Ok(Answer::Done(done))
}

fn masked_question(records: &Records, op: &Operation) -> anyhow::Result<Option<Question>> {
    let Some(question) = records.question(op)? else { return Ok(None) };
    let text = NameMask::before(&records.store, op)?.cover(&question.text);
    Ok(Some(Question { text, ..question }))
}
