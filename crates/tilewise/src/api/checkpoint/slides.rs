//! The moves of any puzzle, as `moves` fields.
//!
//! Each has the cell of a blank, and the moves that this blank then makes.

use std::io;

use super::LINE_MOVES;
use super::entry::Fields;
use crate::{Move, Size, Slide, Slides};

pub(super) fn write(slides: &Slides, fields: &mut Fields) -> io::Result<()> {
    let mut rest = slides.iter().zip(slides.moves().iter()).peekable();
    while let Some(&(Slide { to: first, .. }, _)) = rest.peek() {
        let (mut blank, mut letters) = (first, String::new());
        while letters.len() < LINE_MOVES
            && let Some((slide, step)) = rest.next_if(|(slide, _)| slide.to == blank)
        {
            letters.push(step.letter());
            blank = slide.from;
        }
        fields.put("moves", format_args!("{first} {letters}"))?;
    }
    Ok(())
}

/// Adds the moves of one field to `slides`. The result is `None` if one would leave the board.
pub(super) fn read(value: &str, size: Size, slides: &mut Option<Slides>) -> Option<()> {
    let slides = slides.get_or_insert_with(|| Slides::new(size));
    let (cell, letters) = value.split_once(' ')?;
    let mut to = cell.parse().ok().filter(|&cell| cell < size.cells())?;
    for letter in letters.chars() {
        let from = size.neighbour(to, Move::from_letter(letter)?)?;
        slides.push(Slide { from, to });
        to = from;
    }
    Some(())
}
