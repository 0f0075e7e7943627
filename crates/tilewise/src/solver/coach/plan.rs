//! The slides that are still to be made, as a stack of two bits for each.

use crate::{Moves, Size, Slide, Slides};

#[derive(Clone, Debug)]
pub(super) struct Plan {
    size: Size,
    /// The next is the last.
    moves: Moves,
    /// The cell of the blank that makes the next move.
    blank: usize,
    /// Wherever another blank takes over: the moves that are left then, and its cell.
    switches: Vec<(usize, usize)>,
}

impl Plan {
    pub fn new(size: Size) -> Self {
        Self { size, moves: Moves::new(), blank: 0, switches: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn peek(&self) -> Option<Slide> {
        Some(Slide { from: self.size.neighbour(self.blank, self.moves.last()?)?, to: self.blank })
    }

    pub fn pop(&mut self) -> Option<Slide> {
        let slide = self.peek()?;
        self.moves.pop();
        let switch = self.switches.pop_if(|(left, _)| *left == self.moves.len());
        self.blank = switch.map_or(slide.from, |(_, blank)| blank);
        Some(slide)
    }

    /// Puts `slide` before all the others.
    pub fn push(&mut self, slide: Slide) {
        if slide.from != self.blank {
            self.switches.push((self.len(), self.blank));
        }
        self.moves.extend(slide.blank_move(self.size));
        self.blank = slide.to;
    }

    /// Takes off the first slides, up to `count`.
    pub fn take(&mut self, count: usize) -> Slides {
        Slides::collect(self.size, std::iter::from_fn(|| self.pop()).take(count))
    }

    /// Puts `slides` before all the others.
    pub fn prepend(&mut self, slides: &Slides) {
        let mut back = Self::new(self.size);
        slides.iter().for_each(|slide| back.push(slide.reversed()));
        std::iter::from_fn(|| back.pop()).for_each(|slide| self.push(slide.reversed()));
    }
}
