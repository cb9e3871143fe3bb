//! Finds boards and scripts on disk or among the built-in ones.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;

use escape_game::{
    Board, Fault, Ground, Level, MAX_FILE_BYTES, Rules, ScriptEntry, ScriptLine, ScriptText,
};

use crate::built_in::SCRIPTS;
use crate::{MatchOptions, Note, SetupError, built_in_boards};

/// A cell takes six bytes, so a script stays under 100 MB. That is 61 of the largest boards.
const MAX_SCRIPT_CELLS: usize = 16_000_000;

/// Reads one byte past the size limit at most, which is enough for a parser to refuse the file.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Note> {
    let mut bytes = Vec::new();
    let limit = MAX_FILE_BYTES as u64 + 1;
    match File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)) {
        Ok(_) => Ok(bytes),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(Note::about(path.display(), "there is no such file; check the name and the folder"))
        }
        Err(error) => Err(Note::about(path.display(), format!("cannot be read: {error}"))),
    }
}

/// Looks `name` up in `folder`, then among the built-in boards. Warnings are added to `warnings`.
pub fn load_board(name: &str, folder: &Path, warnings: &mut Vec<Note>) -> Result<Ground, Note> {
    let path = folder.join(name);
    // A folder called `arena` must not hide the generator.
    if path.exists() && !path.is_dir() {
        return drawn(&path.display().to_string(), &read_file(&path)?, warnings);
    }
    built_in_board(name).ok_or_else(|| {
        let names: Vec<_> = built_in_boards().collect();
        let cure = format!("check the name, or use a built-in board: {}", names.join(", "));
        Note::about(path.display(), format!("there is no such file; {cure}"))
    })
}

fn built_in_board(name: &str) -> Option<Ground> {
    let name = name.to_lowercase();
    let name = name.strip_suffix(".txt").unwrap_or(&name);
    if let Ok(layout) = name.parse() {
        return Some(Ground::Generated(layout));
    }
    drawn(name, escape_boards::board(name)?.as_bytes(), &mut Vec::new()).ok()
}

fn drawn(file: &str, bytes: &[u8], warnings: &mut Vec<Note>) -> Result<Ground, Note> {
    let (board, faults) = Board::parse(bytes).map_err(|fault| Note::at(file, fault))?;
    warnings.extend(faults.into_iter().map(|fault| Note::at(file, fault)));
    Ok(Ground::Drawn(Arc::new(board)))
}

/// A level of a script, with its board looked up.
pub struct ScriptLevel {
    /// As the script gives it.
    pub line: ScriptLine,
    /// Ready to play.
    pub level: Level,
}

/// A script with all its boards.
pub struct Script {
    /// In order; there is at least one.
    pub levels: Vec<ScriptLevel>,
    /// Whether the last level is followed by a podium.
    pub is_cup: bool,
    /// What is odd about its boards, but does not stop play.
    pub warnings: Vec<Note>,
}

/// A script's text, and where its boards are.
struct ScriptFile<'a> {
    name: String,
    bytes: Vec<u8>,
    /// `None` for a built-in script, whose boards no file can stand in for.
    folder: Option<&'a Path>,
}

impl<'a> ScriptFile<'a> {
    /// Looks for a file, then among the built-in scripts. `None` is the classic one.
    fn find(path: Option<&'a Path>) -> Result<Self, Note> {
        let built_in = |text: &str| Self {
            name: "the built-in script".into(),
            bytes: text.into(),
            folder: None,
        };
        let Some(path) = path else { return Ok(built_in(escape_boards::SCRIPT)) };
        match SCRIPTS.iter().find(|(name, _)| path.as_os_str().eq_ignore_ascii_case(name)) {
            Some((_, text)) if !path.is_file() => Ok(built_in(text)),
            _ => Ok(Self {
                name: path.display().to_string(),
                bytes: read_file(path)?,
                folder: path.parent(),
            }),
        }
    }
}

/// The boards of one script, each read once.
#[derive(Default)]
struct Boards {
    grounds: BTreeMap<String, Result<Ground, Note>>,
    cells: usize,
    warnings: Vec<Note>,
}

impl Boards {
    fn look_up(&mut self, name: &str, folder: Option<&Path>) -> Result<Ground, Note> {
        if let Some(known) = self.grounds.get(name) {
            return known.clone();
        }
        let ground = match folder {
            Some(folder) => load_board(name, folder, &mut self.warnings),
            None => built_in_board(name).ok_or_else(|| Note::about(name, "is not built in")),
        };
        if let Ok(Ground::Drawn(board)) = &ground {
            // A key takes about as much memory as the rest of the board.
            self.cells += board.rows() * board.cols() * (1 + board.keys().len());
        }
        self.grounds.insert(name.to_owned(), ground.clone());
        ground
    }
}

/// Reads a script as it is written, and all its boards, listing every fault.
pub fn load_script(path: &Path) -> Result<Script, SetupError> {
    read_script(Some(path), Rules::default(), |rules| rules)
}

/// As [`load_script`], where `None` is the classic script. Each
/// level's rules start as `usual` and take what its line says; then `adjust` has the last word.
pub(crate) fn read_script(
    path: Option<&Path>,
    usual: Rules,
    adjust: impl Fn(Rules) -> Rules,
) -> Result<Script, SetupError> {
    let file = ScriptFile::find(path)?;
    let text = ScriptText::parse(&file.bytes);
    let mut boards = Boards::default();
    let mut levels = Vec::new();
    let mut faults = Vec::new();
    for entry in text.entries {
        let level = entry.and_then(|entry| {
            let ground = boards.look_up(&entry.level.board, file.folder);
            let ground =
                ground.map_err(|note| Fault::new(entry.level.line, 1, note.to_string()))?;
            level(entry, ground, usual.clone(), &adjust)
        });
        match level {
            Ok(level) => levels.push(level),
            Err(fault) => faults.push(Note::at(&file.name, fault)),
        }
        if boards.cells > MAX_SCRIPT_CELLS {
            let message = format!(
                "its boards together are over the limit of {} million cells; split it into \
                 several scripts",
                MAX_SCRIPT_CELLS / 1_000_000
            );
            faults.push(Note::about(&file.name, message));
            break;
        }
    }
    match faults.is_empty() {
        true => Ok(Script { levels, is_cup: text.is_cup, warnings: boards.warnings }),
        false => Err(SetupError(faults)),
    }
}

fn level(
    entry: ScriptEntry,
    ground: Ground,
    mut rules: Rules,
    adjust: impl Fn(Rules) -> Rules,
) -> Result<ScriptLevel, Fault> {
    let line = entry.level;
    let options = MatchOptions::of_level(&entry.options)
        .map_err(|error| Fault::new(line.line, entry.options_column, error.to_string()))?;
    rules.stars = line.stars;
    rules.killers = line.killers;
    rules.points = line.points;
    let own_rules = options.applied_to(rules);
    let rules = adjust(own_rules.clone());
    // What a line teaches would mislead in another mode, or once the fire key does something else.
    let game = |rules: &Rules| (rules.mode, rules.has_decoys(), rules.has_blaster());
    let teaching = entry.teaching.filter(|_| game(&rules) == game(&own_rules));
    let level = Level::new(title(&line.board), ground, rules)
        .map_err(|error| Fault::new(line.line, 1, error.to_string()))?;
    Ok(ScriptLevel { level: level.with_teaching(teaching), line })
}

/// What players see: the file's name without its folder or ending.
pub(crate) fn title(path: impl AsRef<Path>) -> String {
    path.as_ref().file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
