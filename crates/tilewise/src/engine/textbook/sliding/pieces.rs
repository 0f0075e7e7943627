//! A variant as a domain: the kind of piece on each cell, and the steps of every blank.
//!
//! A *domain* is the state space that a textbook search, such as A*, runs on. Each of the
//! heuristics here is admissible. A *variant* is a puzzle that may have walls, identical tiles,
//! several blanks, a partial goal or other move costs. A *kind* is a set of interchangeable pieces
//! of equal cost. A *group* is a set of pieces that the goal does not tell apart. In the
//! *multi-tile* metric, pushing any run of tiles along a row or column costs 1.

use super::packing::{Packing, Wide};
use crate::engine::textbook::domain::{Cost, Domain};
use crate::engine::textbook::recipe::Recipe;
use crate::model::board::BLANK;
use crate::model::problem::{Distances, Metric, Variant};
use crate::{Move, MoveOrder, Slide};

/// The heuristic: how many steps a tile is taken to need, given its group and its cell.
pub(super) enum TileEstimate<'a> {
    None,
    OneIfMisplaced,
    Distance(Distances<'a>),
}

pub(super) struct Pieces<'a> {
    variant: &'a Variant,
    packing: Wide,
    steps: TileEstimate<'a>,
    order: MoveOrder,
    undoes_steps: bool,
    /// The most tiles that one step can move, which is above 1 only in the multi-tile metric.
    longest_run: u64,
}

/// One step of the search: the blank on a cell moves in one direction past a number of tiles.
#[derive(Clone, Copy)]
pub(super) struct Push {
    blank: u32,
    way: Move,
    tiles: u16,
}

#[derive(Clone, Copy)]
pub(super) struct Memo {
    /// The sum, over the tiles, of each one's estimated steps times its cost.
    sum: u64,
    estimate: Cost,
    /// The cell of the blank that moved last.
    blank: u32,
}

impl<'a> Pieces<'a> {
    pub fn new(variant: &'a Variant, steps: TileEstimate<'a>, recipe: &Recipe) -> Self {
        let size = variant.geometry.size;
        let longest = size.width().max(size.height()).max(2) as u64 - 1;
        let longest_run = if variant.metric == Metric::Multi { longest } else { 1 };
        let packing = Wide::new(size.cells(), variant.kinds.len());
        let (order, undoes_steps) = (recipe.generation_order(), recipe.undoes_steps);
        Self { variant, packing, steps, order, undoes_steps, longest_run }
    }

    /// What a tile of this kind on `cell` adds to the sum.
    fn term(&self, kind: usize, cell: usize) -> u64 {
        let kind = self.variant.kinds[kind];
        let steps = match &self.steps {
            TileEstimate::None => 0,
            TileEstimate::OneIfMisplaced => u32::from(!self.variant.labels.takes(cell, kind.group)),
            TileEstimate::Distance(distances) => distances.of(kind.group, cell),
        };
        u64::from(steps) * u64::from(kind.cost)
    }

    fn memo(&self, sum: u64, blank: usize) -> Memo {
        let estimate = sum.div_ceil(self.longest_run);
        Memo { sum, estimate, blank: blank as u32 }
    }
}

impl Push {
    pub fn slides(self, variant: &Variant) -> impl DoubleEndedIterator<Item = Slide> + use<> {
        let offset = variant.geometry.size.offsets()[self.way as usize];
        let cell =
            move |steps: u16| (self.blank as usize).wrapping_add_signed(offset * steps as isize);
        (0..self.tiles).map(move |done| Slide { from: cell(done + 1), to: cell(done) })
    }
}

impl Domain for Pieces<'_> {
    type Key = Vec<u64>;
    type Memo = Memo;
    type StoredCost = Cost;
    type Step = Push;
    type Steps = std::vec::IntoIter<Push>;

    fn start(&self) -> (Vec<u64>, Memo) {
        let Variant { start, geometry, .. } = self.variant;
        let kind = |cell| if geometry.is_open(cell) { start[cell] as usize } else { 0 };
        let sum = geometry.open_cells().map(|cell| self.term(kind(cell), cell)).sum();
        let blank = self.variant.blanks().next().unwrap_or(0);
        (self.packing.pack((0..start.len()).map(kind)), self.memo(sum, blank))
    }

    fn is_goal(&self, key: &[u64]) -> bool {
        let mut cells = self.variant.geometry.open_cells();
        cells.all(|cell| self.variant.takes(cell, self.packing.label_at(key, cell) as u32))
    }

    fn estimate(memo: &Memo) -> Cost {
        memo.estimate
    }

    fn steps(&self, key: &[u64], memo: &Memo, last: Option<Push>) -> Self::Steps {
        let geometry = &self.variant.geometry;
        let is_blank = |cell: &usize| self.packing.label_at(key, *cell) == BLANK as usize;
        let blanks = match self.variant.kinds[0].count {
            1 => vec![memo.blank as usize],
            _ => geometry.open_cells().filter(is_blank).collect(),
        };
        let mut steps = Vec::new();
        for (blank, way) in
            blanks.into_iter().flat_map(|blank| self.order.0.map(|way| (blank, way)))
        {
            // The blank that moved last may not go back, unless the recipe allows it. In the
            // multi-tile metric it may not go straight on either, since one longer push would do
            // the same.
            let is_wasted = |last: Push| {
                way == last.way.opposite() && !self.undoes_steps
                    || way == last.way && self.longest_run > 1
            };
            if blank == memo.blank as usize && last.is_some_and(is_wasted) {
                continue;
            }
            let next = |&cell: &usize| geometry.neighbour(cell, way).filter(|it| !is_blank(it));
            let run = std::iter::successors(next(&blank), next).take(self.longest_run as usize);
            let push = |tiles| Push { blank: blank as u32, way, tiles };
            steps.extend((1..=run.count() as u16).map(push));
        }
        steps.into_iter()
    }

    fn most_steps(&self) -> usize {
        (2 + 2 * self.longest_run as usize) * self.variant.kinds[0].count as usize
    }

    fn cost(&self, key: &[u64], _: &Memo, step: Push) -> Cost {
        let cost = |slide: Slide| self.variant.kinds[self.packing.label_at(key, slide.from)].cost;
        step.slides(self.variant).next().map_or(1, cost).into()
    }

    fn take(&mut self, key: &mut [u64], memo: &Memo, step: Push) -> Memo {
        let (mut sum, mut blank) = (memo.sum, 0);
        for slide in step.slides(self.variant) {
            let kind = self.packing.swap(key, slide.from, slide.to);
            sum = sum + self.term(kind, slide.to) - self.term(kind, slide.from);
            blank = slide.from;
        }
        self.memo(sum, blank)
    }

    fn undo(&self, key: &mut [u64], _: &Memo, step: Push) {
        step.slides(self.variant)
            .rev()
            .for_each(|slide| _ = self.packing.swap(key, slide.from, slide.to));
    }
}
