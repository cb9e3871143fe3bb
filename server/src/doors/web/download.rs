//! Sends a client's file a piece at a time, so that no download holds much memory, and no disk
//! holds up the pages of those who are playing.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::stream::try_unfold;
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

const PIECE_BYTES: u64 = 64 << 10;
const MAX_DOWNLOADS: usize = 128;
const LONGEST_STALL: Duration = Duration::from_secs(60);
const LONGEST_DOWNLOAD: Duration = Duration::from_secs(20 * 60);

/// Counts those that are under way.
pub(super) struct Downloads(Arc<Semaphore>);

/// Tells a connection that its request has become a download, and then of each piece.
#[derive(Clone, Default)]
pub(super) struct DownloadProgress(Arc<Notify>);

struct Transfer {
    /// It ends at the length that was promised.
    file: io::Take<File>,
    progress: DownloadProgress,
    _place: OwnedSemaphorePermit,
}

impl Downloads {
    pub(super) fn new() -> Self {
        Self(Arc::new(Semaphore::new(MAX_DOWNLOADS)))
    }

    pub(super) async fn send(&self, path: PathBuf, progress: DownloadProgress) -> Response {
        let Ok(place) = self.0.clone().try_acquire_owned() else {
            let why = "Too many are fetching the client at once. Try again in a minute.";
            return (StatusCode::SERVICE_UNAVAILABLE, why).into_response();
        };
        let open = move || {
            let file = File::open(&path).inspect_err(|error| {
                tracing::warn!("cannot hand out {}: {error}", path.display());
            })?;
            let length = file.metadata()?.len();
            io::Result::Ok(file.take(length))
        };
        let Ok(Ok(file)) = spawn_blocking(open).await else {
            let why = "The server can no longer read this client. Its log says why.";
            return (StatusCode::NOT_FOUND, why).into_response();
        };
        let length = file.limit().to_string();
        let headers = [
            (header::CONTENT_TYPE, "application/octet-stream"),
            (header::CONTENT_LENGTH, &length),
            (header::CONTENT_DISPOSITION, "attachment"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CACHE_CONTROL, "no-cache"),
        ];
        let pieces = try_unfold(Transfer { file, progress, _place: place }, |transfer| async {
            spawn_blocking(|| transfer.next_piece()).await?
        });
        (headers, Body::from_stream(pieces)).into_response()
    }
}

impl Transfer {
    fn next_piece(mut self) -> io::Result<Option<(Vec<u8>, Self)>> {
        self.progress.0.notify_one();
        let mut piece = Vec::with_capacity(PIECE_BYTES as usize);
        (&mut self.file).take(PIECE_BYTES).read_to_end(&mut piece)?;
        Ok((!piece.is_empty()).then_some((piece, self)))
    }
}

impl DownloadProgress {
    pub(super) async fn next(&self) {
        self.0.notified().await;
    }

    /// Resolves once the download has stalled, or has taken too long in all.
    pub(super) async fn overdue(&self) {
        let stalled = async { while timeout(LONGEST_STALL, self.next()).await.is_ok() {} };
        let _ = timeout(LONGEST_DOWNLOAD, stalled).await;
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::{Instant, sleep};

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_slow_download_goes_on_but_not_a_stalled_or_an_endless_one() {
        for (pieces, lasts) in [(0, 60), (4, 260), (100, 1200)] {
            let progress = DownloadProgress::default();
            let reader = progress.clone();
            tokio::spawn(async move {
                for _ in 0..pieces {
                    sleep(Duration::from_secs(50)).await;
                    reader.0.notify_one();
                }
            });
            let began = Instant::now();
            progress.overdue().await;
            assert_eq!(began.elapsed().as_secs(), lasts);
        }
    }

    #[tokio::test]
    async fn one_too_many_is_refused_until_another_has_ended() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let downloads = Downloads::new();
        let fetch = || downloads.send(file.path().into(), DownloadProgress::default());
        let mut under_way = Vec::new();
        for _ in 0..MAX_DOWNLOADS {
            under_way.push(fetch().await);
        }
        assert_eq!(fetch().await.status(), StatusCode::SERVICE_UNAVAILABLE);
        assert_eq!(under_way.pop().unwrap().status(), StatusCode::OK);
        assert_eq!(fetch().await.status(), StatusCode::OK);
    }
}
