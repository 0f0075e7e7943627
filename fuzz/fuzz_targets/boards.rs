//! The first byte chooses the reader's settings, and the rest is its input.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tilewise::{Board, Reader, Size};

fuzz_target!(|data: &[u8]| {
    let Some((&settings, text)) = data.split_first() else { return };
    let size = Size::new(usize::from(settings & 7), usize::from(settings >> 3 & 7)).ok();
    let reader = Reader::new(text).live(settings & 64 != 0);
    let required = size.filter(|_| settings & 128 != 0);
    let mut line = 0;
    for entry in reader.size(required).preferred_size(size) {
        assert!(line < entry.line && entry.line <= entry.error_line);
        line = entry.line;
        if let Ok(board) = entry.board {
            assert!(required.is_none_or(|size| size == board.size()));
            assert_eq!(Board::from_text(&board.to_string(), Some(board.size())), Ok(board));
        }
    }
    assert!(line > 0, "even an empty text gets an answer");
});
