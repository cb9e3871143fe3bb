//! Boards that are still being drawn.

use std::sync::Arc;

use escape_arena::Rating;
use escape_game::{Board, Fault, Ground, Level, Rules, Sketch};

use escape_protocol::counted;

use super::error::WorkshopError;

/// These keep the page's canvas, and the time that a check or a race takes, within bounds.
const MAX_ROWS: usize = 100;
const MAX_COLS: usize = 160;
const MAX_SPAWNS: usize = 20;
const MIN_SIDE: usize = 3;
/// A rating plays a hundred races, which last as long as the route is.
const LONGEST_RATED: u32 = 300;

/// What the checker says of a sketch.
pub(crate) struct Inspection {
    /// `None` if it cannot be played.
    pub(crate) board: Option<Board>,
    /// Why not, or else the warnings; each with its row and column if it has one.
    pub(crate) faults: Vec<(Option<[i16; 2]>, String)>,
}

/// Reads a board file, which may have been saved before it was finished, into a full rectangle.
pub(crate) fn open(text: &str) -> Result<Sketch, WorkshopError> {
    let mut sketch = Sketch::read(text.as_bytes()).map_err(|_| WorkshopError::NotABoard)?;
    check_size(&sketch)?;
    // The parser's own lines have the markers in capitals, however they were typed.
    if let Ok((board, _)) = Board::parse(text.as_bytes()) {
        sketch.lines = board.lines().to_vec();
    }
    let cols = cols(&sketch).max(MIN_SIDE);
    sketch.lines.resize(sketch.lines.len().max(MIN_SIDE), String::new());
    for line in &mut sketch.lines {
        *line = format!("{line:cols$}");
    }
    Ok(sketch)
}

pub(crate) fn inspect(sketch: &Sketch) -> Inspection {
    // The header is line 1, and a marker that is missing is nowhere.
    let has_markers = count(sketch, 'X') > 0 && count(sketch, 'Y') > 0;
    let locate = |fault: Fault| {
        let row = fault.line.checked_sub(2).filter(|_| has_markers);
        (row.map(|row| [row as i16, fault.column.saturating_sub(1) as i16]), fault.message)
    };
    if let Some(message) =
        check_size(sketch).err().map(|error| error.to_string()).or_else(|| unmatched_marks(sketch))
    {
        return Inspection { board: None, faults: vec![(None, message)] };
    }
    match Board::parse(sketch.to_string().as_bytes()) {
        Ok((board, warnings)) => {
            Inspection { board: Some(board), faults: warnings.into_iter().map(locate).collect() }
        }
        Err(fault) => Inspection { board: None, faults: vec![locate(fault)] },
    }
}

/// The parser's words for these are about a file's header, which the editor does not show.
fn unmatched_marks(sketch: &Sketch) -> Option<String> {
    let keys = count(sketch, '$');
    if usize::from(sketch.keys_needed) > keys {
        let has = counted(keys, "key");
        return Some(format!("the board has only {has}; lower \"Keys needed\", or draw more keys"));
    }
    let digit = sketch.portals.chars().find(|&digit| count(sketch, digit) != 2)?;
    let cure = if count(sketch, digit) < 2 {
        "place its other end with the Portal tool"
    } else {
        "rub out the others with the Floor tool"
    };
    Some(format!("portal {digit} needs exactly two ends; {cure}"))
}

fn check_size(sketch: &Sketch) -> Result<(), WorkshopError> {
    let spawns = count(sketch, 'Z') + count(sketch, 'z');
    if sketch.lines.len() > MAX_ROWS || cols(sketch) > MAX_COLS || spawns > MAX_SPAWNS {
        return Err(WorkshopError::BoardTooLarge {
            rows: MAX_ROWS,
            cols: MAX_COLS,
            spawns: MAX_SPAWNS,
        });
    }
    Ok(())
}

fn cols(sketch: &Sketch) -> usize {
    sketch.lines.iter().map(|line| line.chars().count()).max().unwrap_or(0)
}

fn count(sketch: &Sketch, mark: char) -> usize {
    sketch.lines.iter().map(|line| line.matches(mark).count()).sum()
}

/// A plain race on the board in `text`.
pub(crate) fn level(text: &str) -> Result<Level, WorkshopError> {
    check_size(&Sketch::read(text.as_bytes())?)?;
    let (board, _) = Board::parse(text.as_bytes())?;
    Ok(Level::new(String::new(), Ground::Drawn(Arc::new(board)), Rules::default())?)
}

pub(crate) fn rate(text: &str) -> Result<Rating, WorkshopError> {
    let level = level(text)?;
    if level.plan(0).board().shortest() > LONGEST_RATED {
        return Err(WorkshopError::TooLongToRate);
    }
    Ok(Rating::of(&level, 1)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_board_opens_as_it_was_even_with_a_fault() {
        let whole = "3 x 12 1 portals 1 keys 1\n############\n#Y$ 1#1 Z X#\n#####22#####\n";
        for text in [whole.to_owned(), whole.replace('X', " ")] {
            assert_eq!(open(&text).unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_fault_is_on_its_cell() {
        let walled = inspect(&open("3 x 7 0\n#######\n#Y # X#\n#######").unwrap());
        assert!(walled.board.is_none());
        assert_eq!(walled.faults[0].0, Some([1, 5]));
    }

    #[test]
    fn a_fault_of_the_header_is_told_in_the_editors_words() {
        for (header, cure) in
            [("keys 2", "lower \"Keys needed\""), ("portals 1", "the Portal tool")]
        {
            let sketch =
                open(&format!("3 x 9 0 {header}\n#########\n#Y $ 1 X#\n#########")).unwrap();
            assert!(inspect(&sketch).faults[0].1.contains(cure), "{header}");
        }
    }

    #[test]
    fn a_board_past_the_limits_is_neither_opened_nor_played() {
        let text = format!("3 x 3 0\nY{}X", "Z".repeat(MAX_SPAWNS + 1));
        assert!(matches!(open(&text), Err(WorkshopError::BoardTooLarge { .. })));
        assert!(matches!(level(&text), Err(WorkshopError::BoardTooLarge { .. })));
    }
}
