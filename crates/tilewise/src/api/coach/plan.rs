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
        if slide.from != self.blank && self.len() > 0 {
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
        let Some(first) = slides.iter().next() else { return };
        let (mut switches, mut blank) = (Vec::new(), first.to);
        let lefts = (0..=self.len() + slides.len()).rev();
        for (left, slide) in lefts.zip(slides.iter().chain(self.peek())) {
            if std::mem::replace(&mut blank, slide.from) != slide.to {
                switches.push((left, slide.to));
            }
        }
        self.switches.extend(switches.into_iter().rev());
        self.moves.extend(slides.moves().iter().rev());
        self.blank = first.to;
    }

    /// All the slides, first to last.
    pub fn slides(&self) -> Slides {
        match self.switches.is_empty() {
            true => Slides::of_one_blank(self.size, self.blank, self.moves.iter().rev().collect()),
            false => self.clone().take(usize::MAX),
        }
    }
}
