//! The slides that are still to be made, as a stack of two bits for each.

use crate::{Moves, Size, Slide, Slides};

#[derive(Clone, Debug)]
pub(super) struct Plan {
    size: Size,
    /// The moves in reverse order, so that the next one is on top.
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
        self.iter().next()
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
    pub fn iter(&self) -> Hints<'_> {
        Hints { plan: self, left: self.len(), blank: self.blank, switches: &self.switches }
    }
}

/// The slides that a coach would hint, one after another, from [`Coach::plan`](crate::Coach::plan).
#[derive(Clone, Debug)]
pub struct Hints<'a> {
    plan: &'a Plan,
    left: usize,
    blank: usize,
    switches: &'a [(usize, usize)],
}

impl Iterator for Hints<'_> {
    type Item = Slide;

    fn next(&mut self) -> Option<Slide> {
        self.left = self.left.checked_sub(1)?;
        let from = self.plan.size.neighbour(self.blank, self.plan.moves.at(self.left))?;
        let to = std::mem::replace(&mut self.blank, from);
        if let [later @ .., (left, blank)] = self.switches
            && *left == self.left
        {
            (self.blank, self.switches) = (*blank, later);
        }
        Some(Slide { from, to })
    }
}
