//! Picking a board, a script or a folder of pilots from a list.

use std::path::{Path, PathBuf};

use crate::console::Console;
use crate::picker::{NO_CHANGE, Picked, Picker};
use crate::remote::Remote;

/// A folder with more than this is listed in part; any of the rest can still be typed.
const MAX_LISTED: usize = 2000;

/// What is being looked for.
pub(crate) struct Wanted<'a> {
    pub(crate) title: &'a str,
    /// Offered with the first folder's files, each with its label.
    pub(crate) built_in: Vec<(String, String)>,
    /// Of the files to list.
    pub(crate) extension: &'a str,
    pub(crate) takes_folder: bool,
}

#[derive(Clone)]
enum Item {
    Answer(String),
    Folder(PathBuf),
}

impl<R: Remote> Console<'_, R> {
    /// Files are named in full, as the server may have been started in another folder.
    pub(crate) async fn pick_file(
        &mut self,
        mut wanted: Wanted<'_>,
    ) -> anyhow::Result<Option<String>> {
        let mut folder = std::env::current_dir().unwrap_or_default();
        let mut offers_no_change = !wanted.takes_folder;
        loop {
            let built_in =
                wanted.built_in.drain(..).map(|(label, name)| (label, Item::Answer(name)));
            let built_in = built_in.collect();
            let items = contents(&folder, built_in, &wanted);
            let place = folder.file_name().unwrap_or(folder.as_os_str()).display();
            let mut picker = Picker::new(format!("{} (in {place})", wanted.title), items);
            if std::mem::take(&mut offers_no_change) {
                picker = picker.beginning_with_no_change(NO_CHANGE);
            }
            let item = match self.pick(picker).await? {
                Picked::Item(item) => item,
                Picked::Typed(text) => typed(&folder, text, &wanted),
                Picked::Nothing => return Ok(None),
            };
            match item {
                Item::Answer(answer) => return Ok(Some(answer)),
                Item::Folder(next) => folder = next,
            }
        }
    }
}

fn in_full(path: &Path) -> Item {
    Item::Answer(path.display().to_string())
}

/// What is no file is passed on as it is, for the server to find or to refuse.
fn typed(folder: &Path, text: String, wanted: &Wanted) -> Item {
    match folder.join(&text).canonicalize() {
        Ok(path) if path.is_dir() && !wanted.takes_folder => Item::Folder(path),
        Ok(path) => in_full(&path),
        Err(_) => Item::Answer(text),
    }
}

/// The teacher's own files come before the many built-in ones. Where a folder will do, the
/// built-in answer is the default.
fn contents(folder: &Path, built_in: Vec<(String, Item)>, wanted: &Wanted) -> Vec<(String, Item)> {
    let mut files = Vec::new();
    let mut folders = Vec::new();
    for entry in folder.read_dir().into_iter().flatten().flatten().take(MAX_LISTED) {
        let name = entry.file_name().display().to_string();
        let path = entry.path();
        if name.starts_with('.') {
            continue;
        } else if path.is_dir() {
            folders.push((name + "/", Item::Folder(path)));
        } else if path.extension().is_some_and(|end| end.eq_ignore_ascii_case(wanted.extension)) {
            files.push((name, in_full(&path)));
        }
    }
    files.sort_by_key(|(name, _)| name.to_lowercase());
    folders.sort_by_key(|(name, _)| name.to_lowercase());
    let answers = match wanted.takes_folder {
        true => {
            [built_in, vec![("./   (take this folder)".into(), in_full(folder))], files].concat()
        }
        false => [files, built_in].concat(),
    };
    let parent =
        folder.parent().map(|up| ("../  (the folder above)".into(), Item::Folder(up.into())));
    answers.into_iter().chain(folders).chain(parent).collect()
}
