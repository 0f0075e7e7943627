//! The slides of an answer, which end the moment that a room is solved.

use crate::model::board::BLANK;
use crate::model::problem::Variant;
use crate::runtime::Run;
use crate::{Limit, Moves, Slide, Slides};

/// The steps between two looks at the limits. Fewer are worth making whatever those say.
pub(super) const STEPS_UNCHECKED: usize = 100_000;

pub(super) struct SlideRecorder<'a> {
    variant: &'a Variant,
    run: &'a Run<'a>,
    /// For each cell, the kind that stands on it.
    pub kinds: Vec<u32>,
    /// How many cells of the room at hand do not take their piece.
    wrong: usize,
    pub slides: Slides,
}

impl<'a> SlideRecorder<'a> {
    pub fn new(variant: &'a Variant, run: &'a Run<'a>) -> Self {
        let slides = Slides::new(variant.geometry.size);
        Self { variant, run, kinds: variant.start.clone(), wrong: 0, slides }
    }

    /// Turns to the room of these `cells`.
    pub fn enter(&mut self, cells: &[usize]) {
        self.wrong = self.count_wrong(cells);
    }

    pub fn is_solved(&self) -> bool {
        self.wrong == 0
    }

    fn count_wrong(&self, cells: &[usize]) -> usize {
        cells.iter().filter(|&&cell| !self.variant.takes(cell, self.kinds[cell])).count()
    }

    /// Adds a slide, unless the room is solved or it is that of a blank into a blank.
    #[inline]
    pub fn push(&mut self, slide: Slide) {
        if !self.is_solved() && self.kinds[slide.from] != BLANK {
            self.wrong -= self.count_wrong(&[slide.from, slide.to]);
            self.kinds.swap(slide.from, slide.to);
            self.wrong += self.count_wrong(&[slide.from, slide.to]);
            self.slides.push(slide);
        }
    }

    /// The same for slides by any blanks, with a look at the limits now and then.
    pub fn extend(&mut self, slides: impl IntoIterator<Item = Slide>) -> Result<(), Limit> {
        let before = self.slides.len();
        slides.into_iter().for_each(|slide| self.push(slide));
        match self.slides.len() / STEPS_UNCHECKED > before / STEPS_UNCHECKED {
            true => self.fits(0).and_then(|()| self.run.delivering(self.slides.len()).check()),
            false => Ok(()),
        }
    }

    /// Adds the `moves` of the blank on this cell. Whoever found them has left the time for that.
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

    /// Fails unless the slides could grow to twice their size beside so many `other` bytes.
    fn fits(&self, other: u64) -> Result<(), Limit> {
        if 2 * self.slides.bytes() + other > self.run.memory { Err(Limit::Memory) } else { Ok(()) }
    }

    /// Takes each tile of a corridor or ring its `shifts` along `cells`. They keep the tiles in
    /// order, so whichever is in another's way has to go the same way.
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
