//! The input is read as moves in each notation, and in none.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tilewise::{Goal, Notation, Size};

fuzz_target!(|data: &[u8]| {
    let board = Goal::Snail.board(Size::new(5, 5).unwrap()).unwrap();
    // Without a notation, the text is read as in one of three. A board that is small enough for a
    // sequence of boards to be found by chance must not panic either.
    let _ =
        Goal::Standard.board(Size::new(2, 2).unwrap()).unwrap().verify(&Goal::Snail, None, data);
    let ends = [None, Some(Notation::Blank), Some(Notation::Numbers), Some(Notation::Cells)]
        .map(|notation| board.verify(&Goal::Snail, notation, data).ok().map(|verdict| verdict.end));
    assert!(ends[0].is_none() || ends[1..].contains(&ends[0]));
    for notation in [Notation::Blank, Notation::Tile, Notation::Numbers, Notation::Cells] {
        let verdict = board.verify(&Goal::Snail, Some(notation), data);
        let Ok(Ok(moves)) = str::from_utf8(data).map(|text| notation.parse(&board, text)) else {
            continue;
        };
        assert_eq!(verdict.map(|verdict| verdict.end), board.replay(&moves));
        let written = notation.display(&board, &moves).to_string();
        assert_eq!(notation.parse(&board, &written), Ok(moves));
    }
});
