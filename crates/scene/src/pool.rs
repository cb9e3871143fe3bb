//! One copy of a board's text for all the rooms that show it.

use std::sync::{Arc, Weak};

use escape_protocol::Board;
use parking_lot::Mutex;

/// The boards that are being shown. It keeps none alive, so it is no longer than their number.
/// Clones are the same pool.
#[derive(Clone, Debug, Default)]
pub struct BoardPool(Arc<Mutex<Vec<Weak<Board>>>>);

impl BoardPool {
    /// An equal board that is already being shown, or else `board` itself.
    pub(crate) fn share(&self, board: Arc<Board>) -> Arc<Board> {
        let mut shown = self.0.lock();
        shown.retain(|other| other.strong_count() > 0);
        let equal = shown.iter().filter_map(Weak::upgrade).find(|other| *other == board);
        equal.unwrap_or_else(|| {
            shown.push(Arc::downgrade(&board));
            board
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(line: &str) -> Arc<Board> {
        Arc::new(Board { lines: vec![line.into()], ..Board::default() })
    }

    #[test]
    fn only_equal_boards_are_shared() {
        let pool = BoardPool::default();
        let first = pool.share(board("#Y X#"));
        assert!(Arc::ptr_eq(&pool.share(board("#Y X#")), &first));
        assert_eq!(pool.share(board("#Y.X#")), board("#Y.X#"));
    }

    #[test]
    fn a_board_that_nobody_shows_is_forgotten() {
        let pool = BoardPool::default();
        for number in 0..100 {
            pool.share(board(&number.to_string()));
        }
        assert_eq!(pool.0.lock().len(), 1);
    }
}
