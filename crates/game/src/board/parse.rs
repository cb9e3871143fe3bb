//! Reads board files as students type them. The grid is the truth; the header is a cross-check.

use escape_base::is_invisible;
use unicode_general_category::{GeneralCategory, get_general_category};
use unicode_width::UnicodeWidthChar;

use super::{Board, Features, Header, MAX_KEYS, MAX_SIDE};
use crate::text::{Decoded, numbered_lines};
use crate::{Fault, Pos};

pub(super) const KEY: char = '$';

type Line<'a> = (usize, &'a str);

/// The header's line number, the header, and the lines of the grid.
pub(super) fn split(file: &Decoded) -> Result<(usize, Header, Vec<Line<'_>>), Fault> {
    let mut lines = numbered_lines(&file.text);
    let header = lines.find_map(|(number, line)| Some((number, Header::parse(line)?)));
    let Some((header_line, header)) = header else {
        // The header's × may be what could not be decoded.
        numbered_lines(&file.text).try_for_each(|line| file.check_line(line))?;
        return Err(no_header(&file.text));
    };
    let mut lines: Vec<Line> = lines.skip_while(|(_, line)| line.is_empty()).collect();
    while lines.pop_if(|(_, line)| line.is_empty()).is_some() {}
    lines.iter().try_for_each(|&line| file.check_line(line))?;
    Ok((header_line, header, lines))
}

pub(super) fn file(bytes: &[u8]) -> Result<(Board, Vec<Fault>), Fault> {
    let file = Decoded::new(bytes)?;
    let (header_line, header, lines) = split(&file)?;
    let board = grid(&lines, header_line, &header.features)?;
    let disagreements = header.disagreements(&board).into_iter();
    let warnings = disagreements
        .map(|message| Fault::new(header_line, 1, message))
        .chain(short_rows(&lines, &board))
        .chain(outer_wall_gaps(&lines, &board))
        .chain(drawn_hunters(&lines))
        .collect();
    Ok((board, warnings))
}

fn no_header(text: &str) -> Fault {
    let first = numbered_lines(text).find(|(_, line)| !line.is_empty());
    let cure = if text.contains('\0') {
        "save the file as plain UTF-8 text, with a line such as `22 x 75 3` above the grid"
    } else if text.lines().any(|line| Header::parse(&format!("{line} 0")).is_some()) {
        "a header ends with the number of spawn spots (Z), like `22 x 75 3`"
    } else if crate::looks_like_script(text.as_bytes()) {
        "this looks like a script, so give it with --script"
    } else {
        "a board has rows, columns and spawn spots above its grid, like `22 x 75 3`"
    };
    Fault::new(first.map_or(1, |(number, _)| number), 1, format!("there is no header; {cure}"))
}

pub(super) fn grid(
    lines: &[Line],
    header_line: usize,
    features: &Features,
) -> Result<Board, Fault> {
    if let Some(&(number, _)) = lines.get(MAX_SIDE) {
        let message = format!("the board is over the limit of {MAX_SIDE} rows; remove some");
        return Err(Fault::new(number, 1, message));
    }
    let mut grid = lines.iter().map(|&line| cells(line)).collect::<Result<Vec<_>, _>>()?;
    let cols = grid.iter().map(Vec::len).max().unwrap_or(0);
    for row in grid.iter_mut() {
        row.resize(cols, ' ');
    }
    for marker in ['X', 'Y', 'Z'] {
        if find(&grid, marker).next().is_none() {
            let small = marker.to_ascii_lowercase();
            for cell in grid.iter_mut().flatten().filter(|cell| **cell == small) {
                *cell = marker;
            }
        }
    }

    let only = |marker: char, role: &str| {
        let mut found = find(&grid, marker);
        match (found.next(), found.next()) {
            (Some(at), None) => Ok(at),
            (None, _) => {
                let line = lines.first().map_or(header_line, |&(number, _)| number);
                let message = format!("the grid has no {marker}; put one where the {role} is");
                Err(Fault::new(line, 1, message))
            }
            (Some(first), Some(second)) => {
                let first = fault_at(lines, first, String::new());
                let message = format!(
                    "a second {marker} (the first is on line {}, column {}); a board has one \
                     {role}, so remove one of them",
                    first.line, first.column
                );
                Err(fault_at(lines, second, message))
            }
        }
    };
    let portals = portals(&grid, &features.portals, header_line)?;
    let mut board = Board::new(&grid, only('Y', "start")?, only('X', "goal")?, portals);
    if board.steps_left(board.start()).is_none() {
        let message = "the X cannot be reached from the Y; open a gap in the walls between them";
        return Err(fault_at(lines, board.goal(), message.into()));
    }
    if let Some(needed) = &features.keys {
        let keys = keys(&grid, lines, &board)?;
        let needed = keys_needed(needed, keys.len(), header_line)?;
        board.place_keys(keys, needed);
    }
    Ok(board)
}

fn keys(grid: &[Vec<char>], lines: &[Line], board: &Board) -> Result<Vec<Pos>, Fault> {
    let keys: Vec<_> = find(grid, KEY).take(MAX_KEYS + 1).collect();
    if let Some(&extra) = keys.get(MAX_KEYS) {
        let message = format!("the board is over the limit of {MAX_KEYS} keys; remove this {KEY}");
        return Err(fault_at(lines, extra, message));
    }
    if let Some(&lost) = keys.iter().find(|&&key| board.steps_left(key).is_none()) {
        let message = "this key cannot be reached; open a gap in the walls around it";
        return Err(fault_at(lines, lost, message.into()));
    }
    Ok(keys)
}

/// `keys` with no number asks for all of them.
fn keys_needed(typed: &str, keys: usize, header_line: usize) -> Result<u8, Fault> {
    let needed = if typed.is_empty() { Some(keys) } else { typed.parse().ok() };
    let message = match needed {
        _ if keys == 0 => {
            format!("the header says `keys`, but the grid has none; put a {KEY} for each")
        }
        Some(needed) if (1..=keys).contains(&needed) => return Ok(needed as u8),
        _ => format!(
            "the grid has {keys} {KEY}, so a player can need 1 to {keys} of them; write `keys {keys}`"
        ),
    };
    Err(Fault::new(header_line, 1, message))
}

fn portals(grid: &[Vec<char>], marks: &str, header_line: usize) -> Result<Vec<[Pos; 2]>, Fault> {
    let fault = |message: &str| Fault::new(header_line, 1, message);
    let pair = |(nth, mark): (usize, char)| match find(grid, mark).take(3).collect::<Vec<_>>()[..] {
        _ if !mark.is_ascii_digit() || marks[..nth].contains(mark) => {
            Err(fault("portals are marked with digits, each named once; write `portals 12`"))
        }
        [one, other] => Ok([one, other]),
        _ => Err(fault(&format!(
            "portal {mark} needs exactly two cells; put a {mark} in the grid at each end"
        ))),
    };
    marks.char_indices().map(pair).collect()
}

/// The characters that take a column. An accent typed after its letter takes none.
pub(super) fn visible(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&c| get_general_category(c) != GeneralCategory::NonspacingMark)
}

fn cells((number, line): Line) -> Result<Vec<char>, Fault> {
    let cell = |(column, cell): (usize, char)| {
        let code = u32::from(cell);
        let message = match cell.width() {
            _ if column > MAX_SIDE => {
                format!("the board is over the limit of {MAX_SIDE} columns; shorten this row")
            }
            _ if cell == '\t' => "a tab, which editors draw in different widths; use spaces".into(),
            Some(1) if cell.is_whitespace() => return Ok(' '),
            Some(1) if !is_invisible(cell) => return Ok(cell),
            Some(2..) => format!("a double-width character (U+{code:04X}); use a narrow one"),
            _ => format!("an invisible control character (U+{code:04X}); delete it"),
        };
        Err(Fault::new(number, column, message))
    };
    (1..).zip(visible(line)).map(cell).collect()
}

pub(super) fn find(grid: &[Vec<char>], wanted: char) -> impl Iterator<Item = Pos> {
    (0..).zip(grid).flat_map(move |(row, cells)| {
        (0..).zip(cells).filter(move |(_, c)| **c == wanted).map(move |(col, _)| Pos::new(row, col))
    })
}

fn fault_at(lines: &[Line], at: Pos, message: String) -> Fault {
    Fault::new(lines[at.row as usize].0, at.col as usize + 1, message)
}

fn short_rows(lines: &[Line], board: &Board) -> Option<Fault> {
    let widths = lines.iter().map(|&(number, line)| (number, visible(line).count()));
    let mut short = widths.filter(|&(_, width)| width < board.cols());
    let (number, width) = short.next()?;
    let message = format!(
        "line {number} is short ({width} of {} columns){}; the rest is filled with floor",
        board.cols(),
        and_more(short.count())
    );
    Some(Fault::new(number, width + 1, message))
}

fn outer_wall_gaps(lines: &[Line], board: &Board) -> Option<Fault> {
    let last_row = board.rows() as i16 - 1;
    let last_col = board.cols() as i16 - 1;
    let on_edge = |at: &Pos| [0, last_row].contains(&at.row) || [0, last_col].contains(&at.col);
    let mut gaps = board.floor().filter(on_edge);
    let first = gaps.next()?;
    let message = format!(
        "the outer wall has a gap here{}; everything outside the grid counts as wall",
        and_more(gaps.count())
    );
    Some(fault_at(lines, first, message))
}

/// A `K` or `*` that stands alone was meant as a hunter; one in a word or a drawing was not.
fn drawn_hunters(lines: &[Line]) -> Option<Fault> {
    let mut drawn = lines.iter().flat_map(|&(number, line)| {
        let cells: Vec<_> = visible(line).collect();
        let is_bare = |index: usize| cells.get(index).is_none_or(|cell| " #".contains(*cell));
        let looks_like_hunter = |&index: &usize| {
            "K*".contains(cells[index]) && is_bare(index.wrapping_sub(1)) && is_bare(index + 1)
        };
        let found = (0..cells.len()).filter(looks_like_hunter);
        found.map(|index| (number, index + 1, cells[index])).collect::<Vec<_>>()
    });
    let (number, column, mark) = drawn.next()?;
    let message = format!(
        "this {mark} is only floor{}; hunters come from spawn spots, so put a Z where they should \
         start",
        and_more(drawn.count())
    );
    Some(Fault::new(number, column, message))
}

fn and_more(others: usize) -> String {
    if others == 0 { String::new() } else { format!(", and {others} more like it") }
}
