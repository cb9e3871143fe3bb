//! Which part of the host answers each request.

use std::sync::atomic::Ordering;

use anyhow::{anyhow, ensure};
use escape_pages::teacher::{Files, Lesson, Status};
use serde_json::to_string;

use super::name_mask::NameMask;
use super::request::Request;
use super::state::State;
use super::{operations, views};

const MAY_DOZE: &str = "This computer could not be kept awake. If it sleeps, the lesson stops, so switch sleep off in its settings.";

/// As JSON.
pub(super) async fn answer(state: &State, request: Request) -> anyhow::Result<String> {
    let may_name_students = request.may_name_students();
    match carry_out(state, request).await {
        Ok(json) => Ok(json),
        Err(error) => {
            let words = state.uploads.without_folder(&format!("{error:#}"));
            match state.with_records(|records| Ok(NameMask::new(&records.store)?)).await {
                Ok((mask, _)) => Err(anyhow!(mask.cover(&words))),
                Err(unreadable) if may_name_students => Err(unreadable),
                Err(_) => Err(anyhow!(words)),
            }
        }
    }
}

async fn carry_out(state: &State, request: Request) -> anyhow::Result<String> {
    Ok(match request {
        Request::Status => to_string(&status(state).await?)?,
        Request::CarryOn { goes_on } => to_string(&state.server.carry_on(goes_on).await)?,
        Request::Control { op, is_sure } => {
            to_string(&operations::control(state, op, is_sure).await?)?
        }
        Request::Change { op, is_sure } => {
            to_string(&operations::change(state, op, is_sure).await?)?
        }
        Request::StopMarking => to_string(&state.marking.stop())?,
        Request::Upload { kind, name, bytes } => {
            to_string(&state.uploads.expect(kind, &name, bytes)?)?
        }
        Request::Download { what } => {
            let _turn = state.turn.lock().await;
            ensure!(
                !(what.touches_marks() && state.marking.is_running()),
                operations::BEING_MARKED
            );
            let flags = state.server.flags.clone();
            let ((files, mask), notes) = state
                .with_records(move |records| {
                    Ok((what.make(records, &flags)?, NameMask::new(&records.store)?))
                })
                .await?;
            let notes = notes.iter().map(|note| mask.cover(note)).collect();
            to_string(&Files { files: state.downloads.offer(files), notes })?
        }
        Request::View { what } => state.with_records(|records| views::show(what, records)).await?.0,
    })
}

async fn status(state: &State) -> anyhow::Result<Status> {
    let lesson = match state.server.serving() {
        Some(_) => {
            let warnings = state.may_doze.load(Ordering::Relaxed).then(|| MAY_DOZE.to_owned());
            Some(Lesson::new(&state.server.report().await?, Vec::from_iter(warnings)))
        }
        None => None,
    };
    let question = state.server.question().map(Into::into);
    Ok(Status { question, lesson, marking: state.marking.status() })
}
