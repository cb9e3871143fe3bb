//! Boards that only benchmarks play.

use escape_game::Board;

/// No walls, and one spawn spot. Everyone starts in the middle, where the most cells are in sight.
pub(crate) fn open(side: usize) -> anyhow::Result<Board> {
    let middle = side / 2;
    let mut lines = vec![" ".repeat(side); side];
    lines[0].replace_range(..1, "X");
    lines[middle].replace_range(middle..=middle, "Y");
    lines[middle - 20].replace_range(middle..=middle, "Z");
    Ok(Board::from_lines(&lines)?)
}
