//! The first two bytes choose the reader's settings, and the rest is its input.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tilewise::{Arrangement, Board, Goal, Notation, Pieces, ReadOptions, Reader, Reading, Size};

fuzz_target!(|data: &[u8]| {
    let [shape, way, text @ ..] = data else { return };
    let size = Size::new(usize::from(shape & 7), usize::from(shape >> 3 & 7)).ok();
    let required = size.filter(|_| shape & 128 != 0);
    let mut reader = Reader::new(text).live(shape & 64 != 0).size(required).preferred_size(size);
    let (joins, given) = (way & 1 != 0, (way & 2 != 0).then_some(Goal::Snail));
    if joins {
        reader = reader.join_goals(given.clone());
    }
    let ways: &[Reading] = match way >> 2 & 15 {
        0 => &[Reading::Pairs],
        1 => &[Reading::Columns],
        2 => &[Reading::Moves],
        3 => &[Reading::Strict],
        4 => &[Reading::Pairs, Reading::Columns],
        5 => &[Reading::List],
        _ => &[],
    };
    let notation = [None, Some(Notation::Tile)][usize::from(way >> 7)];
    let written = ["R R/B 0", "1 2 ?/? = ?"].get(usize::from(way >> 6 & 1)).filter(|_| !joins);
    let goal = written.map(|goal| goal.parse().unwrap()).or(given.clone());
    let hints = ReadOptions { size: required, goal, ways: ways.into(), notation, pieces: None };
    for pieces in [None, Some(Pieces::Blocks), Some(Pieces::Cars)] {
        read_pieces(text, &ReadOptions { pieces, ..hints.clone() });
    }
    let mut entries = 0;
    for entry in reader.read(ways, notation) {
        entries += 1;
        assert!(
            entries <= text.len() + 1 && entry.line.max(entry.error_line) <= text.len() as u64 + 1
        );
        let Ok(board) = entry.board else { continue };
        assert!(required.is_none_or(|size| size == board.size()));
        if let Some(goal) = entry.goal {
            assert!(joins && !ways.contains(&Reading::List) || ways.contains(&Reading::Pairs));
            let goal = goal.board(board.size()).unwrap();
            assert!(!joins || given.as_ref().is_none_or(|given| goal.is_solved(given)));
            let text = format!("Goal: {goal}\nStart: {board}");
            let mut again = Reader::new(text.as_bytes()).size(Some(goal.size())).join_goals(None);
            let again = again.next().unwrap();
            assert!(
                goal.tiles().len() < 2
                    || (again.board, again.goal) == (Ok(board.clone()), Some(goal.into()))
            );
        }
        assert_eq!(Board::from_text(&board.to_string(), Some(board.size())), Ok(board));
    }
    let is_by_line = matches!(ways, [Reading::Moves | Reading::Strict]);
    assert!(entries > 0 || is_by_line, "even an empty text gets an answer");
});

/// Reads as the command line does, which takes letters, walls and repeats too.
fn read_pieces(text: &[u8], hints: &ReadOptions) {
    for (index, entry) in Reader::puzzles(text, hints).enumerate() {
        assert!(index <= text.len());
        let Ok(start) = entry.board else { continue };
        assert!(hints.size.is_none_or(|size| size == start.size()));
        if start.kind_of_pieces() != Pieces::Tiles {
            let hints = ReadOptions { pieces: Some(start.kind_of_pieces()), ..Default::default() };
            let written = start.one_line().to_string();
            let again = Reader::puzzles(written.as_bytes(), &hints).any_pieces().single();
            assert!(
                start.size().cells() < 2
                    || again.is_ok_and(|it| it.0.0.pieces().eq(start.pieces()))
            );
            continue;
        }
        let again = Arrangement::from_text(&start.to_string(), Some(start.size()));
        assert!(again.is_ok_and(|again| again.pieces().eq(start.pieces())));
        let printed = start.one_line().to_string().parse::<Arrangement>();
        assert!(start.size().cells() < 2 || printed.is_ok_and(|it| it.pieces().eq(start.pieces())));
    }
}
