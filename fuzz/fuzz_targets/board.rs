//! A board that is accepted is written back the same, and can be won in `shortest` rounds.

#![no_main]

use escape_game::Board;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok((board, _)) = Board::parse(bytes) else { return };
    assert_eq!(Board::parse(board.to_string().as_bytes()).unwrap().0, board);
    let route = board.route();
    assert_eq!((route.len() as u32 - 1).max(1), board.shortest());
    assert!(route[route.len() - 1].distance(board.goal()) <= 1);
});
