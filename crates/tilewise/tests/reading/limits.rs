//! The largest board is read, and what lies beyond is refused.

use std::io::{self, Read};

use tilewise::{Board, Goal, Reader, Scrambler, Size};

use crate::describe;

/// `text` over and over, without end.
struct Endless(&'static [u8], usize);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        for byte in buffer.iter_mut() {
            *byte = self.0[self.1 % self.0.len()];
            self.1 += 1;
        }
        Ok(buffer.len())
    }
}

fn refusal(source: impl Read) -> String {
    let entries: Vec<_> = Reader::new(source).take(2).map(describe).collect();
    assert_eq!(entries.len(), 1, "{entries:?}");
    assert!(entries[0].len() < 300);
    entries[0].clone()
}

#[test]
fn the_largest_board_in_each_layout() {
    let board =
        Scrambler::new(Size::new(1000, 1000).unwrap(), &Goal::Standard, Some(1)).unwrap().board();
    let line = board.to_string();
    for text in [line.replace('/', "\n"), line.replace('/', " "), line] {
        assert!(text.parse::<Board>().unwrap() == board);
    }
}

#[test]
fn endless_input_is_refused() {
    assert!(refusal(Endless(b"1 ", 0)).contains("longer than 16 MiB"));
    assert!(refusal(Endless(b"some words\n", 0)).contains("no board"));
    assert!(refusal(io::repeat(0)).contains("binary"));
}

#[test]
fn oversized_input_is_refused() {
    let tall: String = (0..1001).map(|row| format!("{} {}\n", 2 * row, 2 * row + 1)).collect();
    for (text, cause) in [
        ("99999999999\n".to_owned(), "from 1 to 1000"),
        ("99999999999\n1 2 3\n4 5 6\n7 8 0\n".to_owned(), "from 1 to 1000"),
        ("1001\n".to_owned(), "from 1 to 1000"),
        ("99999999999x4:1,2,3,0".to_owned(), "from 1 to 1000"),
        ("[".repeat(1_000_000), "nested more than 32"),
        ("7".repeat(5000), "longer than 1000 bytes"),
        ("1 ".repeat(2_000_000), "largest board"),
        (tall, "largest board"),
    ] {
        let message = refusal(text.as_bytes());
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn binary_data_below_a_doubtful_row_is_refused() {
    for text in ["3 x 2\n\0+", "j12#3\n\x08", "0-\n\x01"] {
        let entries = Vec::from_iter(tilewise::Reader::new(text.as_bytes()));
        assert!(
            !entries.is_empty() && entries.iter().all(|entry| entry.board.is_err()),
            "{text:?}"
        );
    }
}
