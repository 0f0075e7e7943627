//! Random boards survive every way of saving them, and random damage is never misread.

use proptest::prelude::*;
use proptest::sample::select;
use tilewise::{Board, Goal, Reader, Scrambler, Size};

use crate::read;

fn boards(width: usize, height: usize, seed: u64) -> Vec<Board> {
    let size = Size::new(width, height).unwrap();
    Scrambler::new(size, &Goal::Standard, Some(seed)).unwrap().take(4).collect()
}

fn rows(board: &Board, blank: &str, separator: &str) -> Vec<String> {
    let cell = |&tile: &u32| if tile == 0 { blank.to_owned() } else { tile.to_string() };
    let row = |row: &[u32]| row.iter().map(cell).collect::<Vec<_>>().join(separator);
    board.tiles().chunks(board.size().width()).map(row).collect()
}

fn encode(text: &str, encoding: usize) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match encoding {
        0 => text.into(),
        1 => marked.into(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

proptest! {
    #![proptest_config(crate::seeded(3000, 15))]

    #[test]
    fn boards_survive_saving(
        (width, height, seed) in (2..7usize, 2..7usize, any::<u64>()),
        layout in 0..8,
        separator in select(&[" ", "  ", ",", ", ", ";", "\t", " | ", "，"][..]),
        blank in select(&["0", "x", "X", "_", "..", "00"][..]),
        title in select(&["", "Some boards\n\n", "# saved today\n"][..]),
        (line_end, encoding) in (select(&["\n", "\r\n", "\r"][..]), 0..4usize),
    ) {
        let boards = boards(width, if layout < 4 { height } else { width.max(3) }, seed);
        let boards = if layout < 4 || width > 2 { boards } else { self::boards(3, 3, seed) };
        let mut text = title.to_owned();
        for (index, board) in boards.iter().enumerate() {
            let rows = rows(board, blank, separator);
            text += &match layout {
                0 => format!("{}\n\n", rows.join("\n")),
                1 => format!("{}\n", rows.join("/")),
                2 => format!("[[{}]]\n", rows.join("],\n [")),
                3 => format!("{}\n\n", rows.join("\n\n")),
                4 => format!("{}\n", rows.join(separator)),
                5 => format!("{}\n{}\n", rows.len(), rows.join("\n")),
                6 => format!("{}\n", rows.join("\n")),
                _ => format!("{}{separator}{}{separator}99\n", index + 50, rows.join(separator)),
            };
        }
        let expected: Vec<_> = boards.iter().map(Board::to_string).collect();
        prop_assert_eq!(read(encode(&text.replace('\n', line_end), encoding)), expected, "{}", text);
    }

    #[test]
    fn an_empty_cell_is_the_blank(
        (side, seed) in (3..6usize, any::<u64>()),
        separator in select(&[",", ";", "\t"][..]),
        is_grid in any::<bool>(),
    ) {
        let boards = boards(side, side, seed);
        let write = |board| rows(board, "", separator).join(if is_grid { "\n" } else { separator });
        let text = boards.iter().map(write).collect::<Vec<_>>().join("\n");
        let expected: Vec<_> = boards.iter().map(Board::to_string).collect();
        prop_assert_eq!(read(&text), expected, "{}", text);
    }

    #[test]
    fn one_mistyped_tile_spoils_one_board(
        (side, seed) in (3..6usize, any::<u64>()),
        (victim, cell) in (0..4usize, any::<prop::sample::Index>()),
        typo in select(&["", "1", "2", "77", "q", "3 3"][..]),
        (between_rows, between_boards) in select(&[(" ", "\n"), ("/", "\n"), ("\n", "\n\n"), ("\n", "\n")][..]),
    ) {
        let boards = boards(side, side, seed);
        let mut cells: Vec<Vec<String>> =
            boards.iter().map(|board| board.tiles().iter().map(u32::to_string).collect()).collect();
        let cell = cell.get_mut(&mut cells[victim]);
        // A gap in an aligned grid is the blank.
prop_assume!(cell != typo && (cell != "0" || !typo.is_empty()));
        *cell = typo.into();
        let write = |cells: &Vec<String>| {
            cells.chunks(side).map(|row| row.join(" ")).collect::<Vec<_>>().join(between_rows)
        };
        let text = cells.iter().map(write).collect::<Vec<_>>().join(between_boards);
        let found: Vec<_> = Reader::new(text.as_bytes()).map(|entry| entry.board.ok()).collect();
        let mut expected: Vec<_> = boards.into_iter().map(Some).collect();
        expected[victim] = None;
        prop_assert_eq!(found, expected, "{}", text);
    }
}
