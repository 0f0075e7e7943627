//! What a move costs.

use std::ops::RangeInclusive;

use crate::model::choice::choice;
use crate::{Arrangement, Code, Failure, Slide, Slides, setting};

choice! {
    /// What a solution costs. The best one is the cheapest.
    #[derive(Default)]
    Metric, "metric":
    /// Each move of one tile, block or car by one cell costs 1.
    #[default]
    Single = "single",
    /// A run of tiles that are pushed together costs 1, and so does a straight slide of a block or car.
    Multi = "multi",
    /// A move costs its tile's label, or what [`Options::tile_costs`](crate::Options) give it.
    Heavy = "heavy",
    /// Any path of one block or car costs 1. It is their default.
    Piece = "piece",
}

impl Metric {
    /// The `cost` to report, or `None` where it is only the number of moves.
    pub(crate) fn priced(self, cost: u64) -> Option<u64> {
        (self != Self::Single).then_some(cost)
    }
}

/// What one move of a tile may cost.
pub(crate) const TILE_COSTS: RangeInclusive<u32> = 1..=1_000_000;

/// A metric, with all that it needs to price moves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Costs {
    pub metric: Metric,
    /// For `Heavy`: the costs of tiles 1, 2 and so on, in place of their labels.
    pub of_tiles: Option<Vec<u32>>,
    /// Whether the pieces are blocks or cars.
    pub is_rigid: bool,
}

impl Costs {
    /// Fails unless each tile of `start` has a cost.
    pub fn check(&self, start: &Arrangement) -> Result<(), Failure> {
        let highest = start.highest_label();
        let (name, most_tiles) = (start.tile_name(highest), start.size().cells() - 1);
        let cause = match self.of_tiles.as_ref().map(Vec::len) {
            Some(given) if given < highest as usize => {
                setting("tile_costs") + format!(" has {given} costs, and none for tile {name}")
            }
            Some(given) if given > most_tiles.max(highest as usize) => {
                setting("tile_costs") + format!(" has {given} costs, but the last tile is {name}")
            }
            None if self.metric == Metric::Piece && !self.is_rigid => {
                setting("metric").to(Metric::Piece) + " is for blocks and cars, not for tiles"
            }
            None if self.metric == Metric::Heavy && highest > *TILE_COSTS.end() => {
                format!("tile {name} is heavier than the limit of {}", TILE_COSTS.end()).into()
            }
            _ => return Ok(()),
        };
        Err(Failure::new(Code::Unsupported, cause))
    }

    /// The cost of sliding the tile with this label by itself.
    #[inline]
    pub(super) fn of_tile(&self, label: u32) -> u32 {
        match (self.metric, &self.of_tiles) {
            (Metric::Heavy, Some(costs)) => costs[label as usize - 1],
            (Metric::Heavy, None) => label,
            _ => 1,
        }
    }

    /// The board after `slides` and their cost, if they are all legal.
    pub fn replay(&self, start: &Arrangement, slides: &Slides) -> Option<(Arrangement, u64)> {
        let (mut end, mut before) = (start.clone(), None);
        let cost = |slide| Some(self.of_slide(slide, end.slide(slide)?, before.replace(slide)));
        let cost = slides.iter().map(cost).sum::<Option<u64>>()?;
        Some((end, cost))
    }

    /// What `slide` of the tile with this label adds to the cost, after the slide `before` it.
    #[inline]
    pub fn of_slide(&self, slide: Slide, label: u32, before: Option<Slide>) -> u64 {
        let is_free = before.is_some_and(|before| self.is_free(slide, before));
        if is_free { 0 } else { self.of_tile(label).into() }
    }

    /// Whether `slide` makes one move together with the slide `before` it.
    #[inline]
    pub fn is_free(&self, slide: Slide, before: Slide) -> bool {
        match self.metric {
            Metric::Piece => slide.from == before.to,
            Metric::Multi if self.is_rigid => slide.reversed().continues(before.reversed()),
            Metric::Multi => slide.continues(before),
            _ => false,
        }
    }
}
