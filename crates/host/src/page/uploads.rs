//! Files that the teacher has dropped on the page. They lie in the data folder until the server
//! stops, or for a day if a lesson plays them. Operations take them by their paths, as they do from
//! the command line.

use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use axum::body::Body;
use escape_pages::teacher::Upload;
use escape_teaching::Records;
use futures_util::StreamExt;
use parking_lot::Mutex;
use serde::Deserialize;

pub(super) const PATH: &str = "/upload/";
/// Of each kind but boards.
const KEPT: usize = 3;
/// None makes way for another, since any may be in play.
const MAX_BOARDS: usize = 100;
const PLAYED_ARE_KEPT: Duration = Duration::from_secs(24 * 60 * 60);
/// Ends the name of a run's folder of [`UploadKind::Entrants`].
const ENTRANTS: &str = "entrants";
const MAX_NAME_BYTES: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum UploadKind {
    ClassList,
    Board,
    Work,
    /// A tournament's bots.
    Entrants,
    Backup,
}

impl UploadKind {
    /// In MB, with the cure for a file that is over it.
    fn limit(self) -> (u64, &'static str) {
        match self {
            Self::ClassList => {
                (escape_roster::MAX_BYTES as u64 >> 20, "export only the class's list")
            }
            Self::Board => (4, "give a board, which is a small text file"),
            Self::Work | Self::Entrants => (250, "give one class's download at a time"),
            Self::Backup => (1000, "restore it with the command `escape restore`"),
        }
    }
}

/// Cheap to clone.
#[derive(Clone)]
pub(super) struct Uploads {
    records: PathBuf,
    boards: PathBuf,
    /// Held from the first upload on, to tell another host on this data folder that we are running.
    lock: PathBuf,
    slots: Arc<Mutex<Slots>>,
}

#[derive(Default)]
struct Slots {
    /// Oldest first.
    kept: Vec<Slot>,
    last_number: u64,
    lock: Option<File>,
}

struct Slot {
    number: u64,
    kind: UploadKind,
    path: PathBuf,
    /// How many bytes are to come. `None` once they have.
    awaited: Option<u64>,
}

impl Uploads {
    /// It deletes what hosts that have stopped left, but for what a lesson may yet be carried on with.
    pub(super) fn new(data: &Path, port: u16) -> Self {
        let records = Records::uploads(&std::path::absolute(data).unwrap_or_else(|_| data.into()));
        let [boards, locks] = ["boards", "locks"].map(|name| records.with_file_name(name));
        let is_running = |left: &Path| {
            let lock = File::open(locks.join(left.file_stem().unwrap_or_default()));
            lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
        };
        for folder in [&records, &boards, &locks] {
            for left in folder.read_dir().into_iter().flatten().flatten().map(|it| it.path()) {
                let is_played =
                    *folder == boards || left.extension().is_some_and(|it| it == ENTRANTS);
                let age = left
                    .metadata()
                    .and_then(|it| it.modified())
                    .ok()
                    .and_then(|it| it.elapsed().ok());
                let is_needed = is_played && age.is_none_or(|age| age <= PLAYED_ARE_KEPT);
                if !is_needed && !is_running(&left) {
                    let _ = std::fs::remove_dir_all(&left).or_else(|_| std::fs::remove_file(&left));
                }
            }
        }
        let run = format!("{port}-{}", std::process::id());
        Self {
            records: records.join(&run),
            boards: boards.join(&run),
            lock: locks.join(run),
            slots: Arc::default(),
        }
    }

    fn folder_of(&self, kind: UploadKind) -> PathBuf {
        match kind {
            UploadKind::Board => self.boards.clone(),
            // Among the records, so that erasing a student deletes it.
            UploadKind::Entrants => self.records.with_extension(ENTRANTS),
            UploadKind::ClassList | UploadKind::Work | UploadKind::Backup => self.records.clone(),
        }
    }

    /// `None` on a disk that has no locks, where another host may delete our files.
    fn take_lock(&self) -> Option<File> {
        escape_files::create_folder(self.lock.parent()?).ok()?;
        escape_files::create_file(&self.lock).ok().filter(|file| file.try_lock().is_ok())
    }

    /// Refuses a file that is too large before any of it is sent.
    pub(super) fn expect(
        &self,
        kind: UploadKind,
        name: &str,
        bytes: u64,
    ) -> anyhow::Result<Upload> {
        let (megabytes, cure) = kind.limit();
        ensure!(bytes <= megabytes << 20, "the file is over the limit of {megabytes} MB; {cure}");
        let mut slots = self.slots.lock();
        if slots.lock.is_none() {
            slots.lock = self.take_lock();
        }
        let same: Vec<_> =
            (0..slots.kept.len()).filter(|&nth| slots.kept[nth].kind == kind).collect();
        ensure!(same.len() < MAX_BOARDS, "the page takes {MAX_BOARDS} boards; start it again");
        if same.len() >= KEPT && kind != UploadKind::Board {
            let _ = std::fs::remove_file(slots.kept.remove(same[0]).path);
        }
        slots.last_number += 1;
        let number = slots.last_number;
        // A lone `bot.py` is taken for the work of whoever its folder is named after.
        let path =
            self.folder_of(kind).join(number.to_string()).join("upload").join(file_name(name));
        let upload = Upload { url: format!("{PATH}{number}"), path: path.display().to_string() };
        slots.kept.push(Slot { number, kind, path, awaited: Some(bytes) });
        Ok(upload)
    }

    /// A file that does not come whole is not kept.
    pub(super) async fn receive(&self, number: &str, body: Body) -> anyhow::Result<()> {
        let (path, awaited) = self.take_awaited(number).context("no such file is expected")?;
        let folder = path.parent().unwrap_or(&self.records);
        let cannot_keep = || format!("the file cannot be kept in {}", self.records.display());
        escape_files::create_folder(folder).with_context(cannot_keep)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder).with_context(cannot_keep)?;
        let (mut chunks, mut bytes) = (body.into_data_stream(), 0);
        while let Some(chunk) = chunks.next().await.transpose()? {
            bytes += chunk.len() as u64;
            ensure!(bytes <= awaited, "the file changed while it was being read; give it again");
            draft.write_all(&chunk).with_context(cannot_keep)?;
        }
        ensure!(bytes == awaited, "the file came only in part; give it again");
        draft.persist(&path).map(drop).with_context(cannot_keep)
    }

    fn take_awaited(&self, number: &str) -> Option<(PathBuf, u64)> {
        let mut slots = self.slots.lock();
        let slot = slots.kept.iter_mut().find(|slot| slot.number.to_string() == number)?;
        Some((slot.path.clone(), slot.awaited.take()?))
    }

    /// For a sentence about one of them, whose folder means nothing to the teacher.
    pub(super) fn without_folder(&self, words: &str) -> String {
        let slots = self.slots.lock();
        let folders = slots.kept.iter().filter_map(|slot| slot.path.parent());
        folders.fold(words.into(), |words: String, folder| {
            words.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "")
        })
    }

    /// Deletes all that no lesson plays.
    pub(super) fn close(&self) {
        let _ = std::fs::remove_dir_all(&self.records);
        self.slots.lock().lock = None;
        let _ = std::fs::remove_file(&self.lock);
    }
}

/// As much of it as is safe on any system, since it may say whose the work is.
fn file_name(name: &str) -> String {
    let is_unsafe = |c: char| c.is_control() || r#"<>:"|?*"#.contains(c);
    let name = name.rsplit(['/', '\\']).next().unwrap_or_default().replace(is_unsafe, "_");
    // The ending says what kind of file it is.
    let name = &name[name.ceil_char_boundary(name.len().saturating_sub(MAX_NAME_BYTES))..];
    let name = name.trim_matches(['.', ' ']);
    if name.is_empty() { "file" } else { name }.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_out_of_its_folder() {
        let names = ["../../x.csv", r"C:\a\..", "..", "a:b\0.py", "", "quillada_1_2_bot.py"];
        assert_eq!(names.map(file_name), ["x.csv", "file", "file", "a_b_.py", "file", names[5]]);
        let long = file_name(&format!("{}.zip", "é".repeat(300)));
        assert!(long.len() <= MAX_NAME_BYTES && long.ends_with("é.zip"));
    }

    #[tokio::test]
    async fn only_a_whole_file_of_the_size_that_was_said_is_kept_and_only_the_latest_few() {
        let data = tempfile::tempdir().unwrap();
        let uploads = Uploads::new(data.path(), 0);
        let send = async |said, body: &'static str| {
            let upload = uploads.expect(UploadKind::ClassList, "list.csv", said).unwrap();
            let received = uploads.receive(&upload.url[PATH.len()..], body.into()).await;
            (received.is_ok(), PathBuf::from(upload.path))
        };
        let (is_kept, first) = send(3, "Ada").await;
        assert!(is_kept && std::fs::read(&first).unwrap() == b"Ada");
        for said in [2, 4, 0] {
            let (is_kept, path) = send(said, "Ada").await;
            assert!(!is_kept && path.parent().unwrap().read_dir().unwrap().next().is_none());
        }
        assert!(!first.exists());
        let refusal = uploads.expect(UploadKind::ClassList, "list.csv", 5 << 20).unwrap_err();
        assert!(refusal.to_string().contains("limit of 4 MB"));
        let is_taken = |_: &usize| uploads.expect(UploadKind::Board, "lane.txt", 1).is_ok();
        assert_eq!((0..=MAX_BOARDS).take_while(is_taken).count(), MAX_BOARDS);
    }

    #[tokio::test]
    async fn a_running_hosts_files_stay_and_those_that_a_lesson_plays_outlast_it() {
        use UploadKind::{Board, Entrants, Work};
        for has_crashed in [false, true] {
            let data = tempfile::tempdir().unwrap();
            let uploads = Uploads::new(data.path(), 0);
            let mut paths = Vec::new();
            for kind in [Work, Entrants, Board, Board, Board, Board] {
                let upload = uploads.expect(kind, "file", 1).unwrap();
                uploads.receive(&upload.url[PATH.len()..], "X".into()).await.unwrap();
                paths.push(PathBuf::from(upload.path));
            }
            Uploads::new(data.path(), 1).close();
            assert!(paths.iter().all(|path| path.exists()));

            if !has_crashed {
                uploads.close();
            }
            drop(uploads);
            Uploads::new(data.path(), 1);
            assert!(!paths[0].exists() && paths[1..].iter().all(|path| path.exists()));
        }
    }
}
