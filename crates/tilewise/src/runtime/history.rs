//! The generations of a genetic run, thinned out to what a chart can show.

use crate::Generation;

/// More generations than this are thinned out evenly: a chart has no pixels for them.
const MOST_POINTS: usize = 2000;

/// Every 2^`halvings`th generation, and the latest.
#[derive(Debug, Default)]
pub(crate) struct History {
    pub generations: Vec<Generation>,
    halvings: u32,
}

impl History {
    pub fn add(&mut self, generation: Generation) {
        self.halvings += u32::from(self.generations.len() >= MOST_POINTS);
        let is_kept = |kept: &Generation| kept.number.trailing_zeros() >= self.halvings;
        if self.generations.len() >= MOST_POINTS {
            self.generations.retain(is_kept);
        }
        self.generations.pop_if(|latest| !is_kept(latest));
        self.generations.push(generation);
    }
}
