//! Finds boards and scripts on disk or among the built-in ones.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;

use escape_game::{
    Board, Fault, Ground, Layout, Level, MAX_FILE_BYTES, ScriptLine, Settings, parse_script,
};

use crate::{Note, SetupError};

const GENERATORS: [(&str, Layout); 2] = [("maze", Layout::Maze), ("arena", Layout::Arena)];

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
        let drawn = escape_boards::BOARDS.iter().map(|&(name, _)| name);
        let names: Vec<_> = drawn.chain(GENERATORS.map(|(name, _)| name)).collect();
        let cure = format!("check the name, or use a built-in board: {}", names.join(", "));
        Note::about(path.display(), format!("there is no such file; {cure}"))
    })
}

fn built_in_board(name: &str) -> Option<Ground> {
    let name = name.to_lowercase();
    let name = name.strip_suffix(".txt").unwrap_or(&name);
    if let Some(&(_, layout)) = GENERATORS.iter().find(|&&(known, _)| known == name) {
        return Some(Ground::Generated(layout));
    }
    let (_, text) = escape_boards::BOARDS.iter().find(|&&(known, _)| known == name)?;
    drawn(name, text.as_bytes(), &mut Vec::new()).ok()
}

fn drawn(file: &str, bytes: &[u8], warnings: &mut Vec<Note>) -> Result<Ground, Note> {
    let (board, faults) = Board::parse(bytes).map_err(|fault| Note::at(file, fault))?;
    warnings.extend(faults.into_iter().map(|fault| Note::at(file, fault)));
    Ok(Ground::Drawn(Arc::new(board)))
}

pub struct ScriptLevel {
    pub line: ScriptLine,
    pub level: Level,
}

pub struct Script {
    pub levels: Vec<ScriptLevel>,
    pub warnings: Vec<Note>,
}

/// Reads a script (the built-in one for `None`) and all its boards, listing every fault.
/// `adjust` has the last word on each level's settings.
pub fn load_script(
    path: Option<&Path>,
    adjust: impl Fn(Settings) -> Settings,
) -> Result<Script, SetupError> {
    let (file, bytes) = match path {
        Some(path) => (path.display().to_string(), read_file(path)?),
        None => ("the built-in script".into(), escape_boards::SCRIPT.into()),
    };
    let mut warnings = Vec::new();
    let mut grounds = BTreeMap::new();
    let mut look_up = |name: &String| match path.and_then(Path::parent) {
        Some(folder) => load_board(name, folder, &mut warnings),
        None => built_in_board(name).ok_or_else(|| Note::about(name, "is not built in")),
    };

    let (mut levels, mut faults) = (Vec::new(), Vec::new());
    for line in parse_script(&bytes) {
        let level = line.and_then(|line| {
            let fault = |message: String| Fault::new(line.line, 1, message);
            let ground = grounds.entry(line.board.clone()).or_insert_with_key(&mut look_up);
            let ground = ground.clone().map_err(|note| fault(note.to_string()))?;
            let ScriptLine { stars, killers, points, .. } = line;
            let settings = adjust(Settings { stars, killers, points, ..Settings::default() });
            let level = Level::new(title(&line.board), ground, settings);
            Ok(ScriptLevel { level: level.map_err(|error| fault(error.to_string()))?, line })
        });
        match level {
            Ok(level) => levels.push(level),
            Err(fault) => faults.push(Note::at(&file, fault)),
        }
    }
    if faults.is_empty() { Ok(Script { levels, warnings }) } else { Err(SetupError(faults)) }
}

/// What players see: the file's name without its folder or ending.
pub(crate) fn title(path: impl AsRef<Path>) -> String {
    path.as_ref().file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
