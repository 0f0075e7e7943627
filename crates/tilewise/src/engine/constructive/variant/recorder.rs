//! Collects the slides of a constructive answer, and watches the limits of time and memory. Slides
//! are dropped from the moment that the current component is solved, which with identical tiles or
//! free cells may be before the construction ends.
//!
//! This module is part of the constructive, suboptimal solver for pebble motion on a graph. A
//! *component* is a connected set of cells. A *kind* is a set of interchangeable pieces of equal
//! cost. A *free* cell accepts any piece.

use crate::model::board::BLANK;
use crate::model::problem::Variant;
use crate::runtime::Run;
use crate::{Limit, Moves, Slide, Slides};

/// The steps between two checks of the limits. An answer of fewer steps is finished whatever the
/// limits say.
pub(super) const STEPS_UNCHECKED: usize = 100_000;

pub(super) struct SlideRecorder<'a> {
    variant: &'a Variant,
    run: &'a Run<'a>,
    /// For each cell, the kind that stands on it.
    pub kinds: Vec<u32>,
    /// How many cells of the current component hold a piece that the goal does not accept there.
    wrong: usize,
    pub slides: Slides,
}

impl<'a> SlideRecorder<'a> {
    pub fn new(variant: &'a Variant, run: &'a Run<'a>) -> Self {
        let slides = Slides::new(variant.geometry.size);
        Self { variant, run, kinds: variant.start.clone(), wrong: 0, slides }
    }

    /// Starts on the component of these `cells`.
    pub fn enter(&mut self, cells: &[usize]) {
        self.wrong = self.count_wrong(cells);
    }

    pub fn is_solved(&self) -> bool {
        self.wrong == 0
    }

    fn count_wrong(&self, cells: &[usize]) -> usize {
        cells.iter().filter(|&&cell| !self.variant.takes(cell, self.kinds[cell])).count()
    }

    /// Adds a slide, unless the component is solved or it would move a blank into a blank.
    #[inline]
    pub fn push(&mut self, slide: Slide) {
        if !self.is_solved() && self.kinds[slide.from] != BLANK {
            self.wrong -= self.count_wrong(&[slide.from, slide.to]);
            self.kinds.swap(slide.from, slide.to);
            self.wrong += self.count_wrong(&[slide.from, slide.to]);
            self.slides.push(slide);
        }
    }

    /// Adds slides by any blanks, and checks the limits now and then.
    pub fn extend(&mut self, slides: impl IntoIterator<Item = Slide>) -> Result<(), Limit> {
        let before = self.slides.len();
        slides.into_iter().for_each(|slide| self.push(slide));
        match self.slides.len() / STEPS_UNCHECKED > before / STEPS_UNCHECKED {
            true => self.fits(0).and_then(|()| self.run.delivering(self.slides.len()).check()),
            false => Ok(()),
        }
    }

    /// Adds the `moves` of the blank on this cell. It checks the memory but not the clock, because
    /// the engine that found the moves stopped early enough for them to be copied.
    pub fn follow(&mut self, blank: usize, moves: Moves) -> Result<(), Limit> {
        let slides = Slides::of_one_blank(self.variant.geometry.size, blank, moves);
        for (count, slide) in (1..).zip(slides.iter()) {
            self.push(slide);
            if count % STEPS_UNCHECKED == 0 {
                self.fits(slides.bytes())?;
            }
        }
        Ok(())
    }

    /// Fails unless the slides could grow to twice their size beside `other` bytes of other data.
    fn fits(&self, other: u64) -> Result<(), Limit> {
        if 2 * self.slides.bytes() + other > self.run.memory { Err(Limit::Memory) } else { Ok(()) }
    }

    /// Solves a corridor or a ring: the tile on each of `cells` goes its number of `shifts` along
    /// them. The shifts keep the tiles in order, so a tile that blocks another has to go the same
    /// way.
    pub fn shift(&mut self, cells: &[usize], mut shifts: Vec<isize>) -> Result<(), Limit> {
        let beside = |place: usize, step: isize| {
            (place as isize + step).rem_euclid(cells.len() as isize) as usize
        };
        let mut waiting = Vec::from_iter(0..cells.len());
        while let Some(place) = waiting.pop().filter(|_| !self.is_solved()) {
            let step = shifts[place].signum();
            let next = beside(place, step);
            if step != 0 && self.kinds[cells[next]] == BLANK {
                self.extend([Slide { from: cells[place], to: cells[next] }])?;
                shifts[next] = std::mem::take(&mut shifts[place]) - step;
                waiting.extend([beside(place, -step), next]);
            }
        }
        Ok(())
    }
}
