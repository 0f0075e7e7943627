//! A puzzle in general form: open cells, kinds of pieces, the cells that accept them, and a metric.

use std::sync::OnceLock;

use super::{Costs, Geometry, Labels, Metric, TILE_COSTS};
use crate::model::board::{BLANK, WALL};
use crate::{Arrangement, Failure, Goal, Size, Slide};

/// A cell, a cost and a group each fit in so many bits.
const BITS: u32 = 21;
const _: () = assert!(Size::MAX_SIDE.pow(2) < 1 << BITS && *TILE_COSTS.end() < 1 << BITS);

/// Pieces that no rule tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Kind {
    pub group: u32,
    /// The cost of sliding one of them by itself. For blanks it is 0.
    pub cost: u32,
    pub count: u32,
}

/// A puzzle that may have walls, identical tiles, several blanks, a partial goal and any metric.
#[derive(Clone, Debug)]
pub(crate) struct Variant {
    pub geometry: Geometry,
    pub labels: Labels,
    pub metric: Metric,
    /// The kind of the blanks comes first, so that [`BLANK`] is its number. The rest are by group and cost.
    pub kinds: Vec<Kind>,
    /// For each cell, the number of the kind that starts on it, or [`WALL`].
    pub start: Vec<u32>,
    pub(super) bounds: OnceLock<Bounds>,
}

/// What is known of the cost without a search. A variant keeps it, since it takes several passes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    /// No solution costs less.
    pub least: u64,
    /// See [`Variant::possible_costs`].
    pub possible: (u64, u64),
}

impl Variant {
    /// The work of [`Variant::new`], which first asks the system for the memory.
    pub fn build(start: &Arrangement, goal: &Goal, costs: &Costs) -> Result<Self, Failure> {
        let geometry = Geometry::of(start);
        let labels = Labels::new(start, goal, &geometry)?;
        costs.check(start)?;
        let piece = |labels: &Labels, cell: usize| match start.codes()[cell] {
            BLANK => (labels.group(BLANK), 0),
            label => (labels.group(label), costs.of_tile(label)),
        };
        Ok(Self::of_pieces(geometry, labels, costs.metric, piece))
    }

    /// Makes it from the group and the cost that `piece` gives for each open cell. Only a blank costs nothing.
    pub fn of_pieces(
        geometry: Geometry,
        labels: Labels,
        metric: Metric,
        piece: impl Fn(&Labels, usize) -> (u32, u32),
    ) -> Self {
        // Whether it is a tile, its group, its cost and its cell make one word, which sorts quickly.
        let word = |cell: usize| {
            let (group, cost) = piece(&labels, cell);
            let fields = [u32::from(cost > 0), group, cost, cell as u32];
            fields.into_iter().fold(0, |word, field| word << BITS | u64::from(field))
        };
        let field = |word: u64, nth: u32| (word >> (nth * BITS)) as u32 % (1 << BITS);
        let mut words = Vec::with_capacity(geometry.count_open());
        words.extend(geometry.open_cells().map(word));
        words.sort_unstable();
        let groups = words.chunk_by(|a, b| a >> BITS == b >> BITS);
        let mut kinds = Vec::with_capacity(groups.clone().count());
        let mut start = vec![WALL; geometry.size.cells()];
        for alike in groups {
            alike.iter().for_each(|&word| start[field(word, 0) as usize] = kinds.len() as u32);
            let (group, cost) = (field(alike[0], 2), field(alike[0], 1));
            kinds.push(Kind { group, cost, count: alike.len() as u32 });
        }
        Self { geometry, labels, metric, kinds, start, bounds: OnceLock::new() }
    }

    /// The same puzzle from another `start`.
    pub fn starting_at(&self, start: &[u32]) -> Self {
        let mut variant = Self { bounds: OnceLock::new(), ..self.clone() };
        variant.start.copy_from_slice(start);
        variant
    }

    /// The cells on which blanks start.
    pub fn blanks(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.start.len()).filter(|&cell| self.start[cell] == BLANK)
    }

    /// The cell and kind of each tile at the start, without blanks and walls.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, Kind)> + Clone {
        let kinds = self.start.iter().map(|&kind| kind as usize).enumerate();
        kinds.filter_map(|(cell, kind)| Some((cell, *self.kinds.get(kind).filter(|_| kind > 0)?)))
    }

    /// Whether a piece of the kind with this number may end on `cell`.
    #[inline]
    pub fn takes(&self, cell: usize, kind: u32) -> bool {
        kind == WALL || self.labels.takes(cell, self.kinds[kind as usize].group)
    }

    /// Whether the goal is met with these kinds on the cells.
    pub fn accepts(&self, kinds: &[u32]) -> bool {
        kinds.iter().enumerate().all(|(cell, &kind)| self.takes(cell, kind))
    }

    /// What every slide costs, if they all cost the same.
    pub fn uniform_cost(&self) -> Option<u32> {
        let cost = self.kinds.get(1).map_or(1, |kind| kind.cost);
        let is_uniform = self.kinds[1..].iter().all(|kind| kind.cost == cost);
        (is_uniform && self.metric != Metric::Multi).then_some(cost)
    }

    /// The cost of `slides`, which are legal from the start.
    pub fn cost(&self, slides: impl IntoIterator<Item = Slide>) -> u64 {
        let (mut kinds, mut before) = (self.start.clone(), None);
        let cost = |slide: Slide| {
            kinds.swap(slide.from, slide.to);
            let goes_on = before.replace(slide).is_some_and(|before| slide.continues(before));
            let cost = self.kinds[kinds[slide.to] as usize].cost.into();
            if goes_on && self.metric == Metric::Multi { 0 } else { cost }
        };
        slides.into_iter().map(cost).sum::<u64>()
    }
}
