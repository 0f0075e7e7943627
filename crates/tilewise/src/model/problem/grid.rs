//! A variant of up to 64 open cells, in the form that its searches use. The open cells are
//! renumbered from 0, so that a set of them is one word, and pieces are known only by their kinds.

use crate::model::board::BLANK;
use crate::model::cell_set::{CellSet, members};
use crate::model::problem::{Ends, Metric, Variant};
use crate::{Move, Slide, Slides};

pub(crate) const MAX_OPEN: usize = 64;

/// The number of the kind on each open cell.
pub(crate) type Kinds = [u8; MAX_OPEN];

const NO_CELL: u8 = u8::MAX;

/// One edge of the search: a blank goes past one tile, or in the multi-tile metric past a run of
/// tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// Where the blank starts and ends.
    pub from: u8,
    pub to: u8,
    /// The number of the blank's [`Move`].
    pub way: u8,
}

impl Step {
    pub const NONE: Self = Self { from: 0, to: 0, way: 0 };

    /// A cell takes six bits, and the way two.
    #[inline(always)]
    pub(crate) const fn to_bits(self) -> u16 {
        u16::from_le_bytes([self.from << 2 | self.way, self.to])
    }

    #[inline(always)]
    pub(crate) fn from_bits(bits: u16) -> Self {
        let [low, to] = bits.to_le_bytes();
        Self { from: low >> 2, to, way: low & 3 }
    }

    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, way: 3 - self.way }
    }
}

/// For each kind: the cells that its pieces may end on, and those that they must fill.
pub(crate) type Target = Vec<(CellSet, CellSet)>;

pub(crate) struct Grid<'a> {
    pub variant: &'a Variant,
    /// For each open cell, its number on the whole board.
    cells: Vec<usize>,
    neighbours: [[u8; 4]; MAX_OPEN],
    pub by_runs: bool,
    /// The cost of sliding a piece of each kind.
    pub costs: [u32; MAX_OPEN],
    pub start: Kinds,
    pub goal: Target,
    /// The length of the shortest path between any two cells, or 255 where walls separate them.
    pub distances: Vec<[u8; MAX_OPEN]>,
}

impl<'a> Grid<'a> {
    /// `None` for a variant of too many cells.
    pub fn new(variant: &'a Variant) -> Option<Self> {
        let geometry = Some(&variant.geometry).filter(|it| it.count_open() <= MAX_OPEN)?;
        let cells: Vec<usize> = geometry.open_cells().collect();
        let number = |cell: usize| cells.binary_search(&cell).map_or(NO_CELL, |at| at as u8);
        let neighbours = std::array::from_fn(|at| {
            let next = |step| geometry.neighbour(*cells.get(at)?, step);
            Move::ALL.map(|step| next(step).map_or(NO_CELL, number))
        });
        let ends = Ends::new(variant);
        let goal = variant.kinds.iter().map(|kind| {
            let set = |(may, homes): (CellSet, CellSet), cell: usize| {
                let is_home = variant.labels.wanted[cell] == kind.group;
                (may | 1 << number(cell), homes | CellSet::from(is_home) << number(cell))
            };
            let (may, homes) = ends.of(kind.group).fold((0, 0), set);
            let is_alone =
                variant.kinds.iter().filter(|other| other.group == kind.group).count() == 1;
            (may, if is_alone && homes.count_ones() <= kind.count { homes } else { 0 })
        });
        let mut grid = Self {
            variant,
            neighbours,
            by_runs: variant.metric == Metric::Multi,
            costs: std::array::from_fn(|kind| variant.kinds.get(kind).map_or(0, |kind| kind.cost)),
            start: [0; _],
            goal: goal.collect(),
            distances: Vec::new(),
            cells,
        };
        grid.start = grid.kinds_of(&variant.start);
        grid.distances = (0..grid.len()).map(|cell| grid.distances_from(cell)).collect();
        Some(grid)
    }

    fn distances_from(&self, cell: usize) -> [u8; MAX_OPEN] {
        let (mut distances, mut queue, mut done) = ([u8::MAX; MAX_OPEN], vec![cell], 0);
        distances[cell] = 0;
        while let Some(&cell) = queue.get(done) {
            for next in self.neighbours[cell].map(usize::from) {
                if distances.get(next) == Some(&u8::MAX) {
                    distances[next] = distances[cell] + 1;
                    queue.push(next);
                }
            }
            done += 1;
        }
        distances
    }

    /// The number of open cells.
    #[inline]
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline(always)]
    pub fn neighbour(&self, cell: usize, way: usize) -> Option<usize> {
        Some(self.neighbours[cell][way]).filter(|&next| next != NO_CELL).map(usize::from)
    }

    /// The distance from `cell` to the nearest cell of a set.
    pub fn distance(&self, cell: usize, to: CellSet) -> u8 {
        members(to).map(|end| self.distances[cell][end]).min().unwrap_or(u8::MAX)
    }

    #[inline]
    pub fn cells_of(&self, kind: usize, kinds: &[u8]) -> CellSet {
        let each = kinds[..self.len()].iter().enumerate();
        each.fold(0, |set, (cell, &it)| set | CellSet::from(usize::from(it) == kind) << cell)
    }

    #[inline]
    pub fn blanks(&self, kinds: &[u8]) -> CellSet {
        self.cells_of(BLANK as usize, kinds)
    }

    /// The target that only this one arrangement meets.
    pub fn only(&self, kinds: &Kinds) -> Target {
        (0..self.goal.len()).map(|kind| [self.cells_of(kind, kinds); 2].into()).collect()
    }

    pub fn is_goal(&self, kinds: &[u8]) -> bool {
        let mut each = kinds[..self.len()].iter().enumerate();
        each.all(|(cell, &kind)| self.goal[usize::from(kind)].0 >> cell & 1 != 0)
    }

    /// Every arrangement that meets the goal, unless there are more than `most`.
    pub fn goals(&self, most: usize) -> Option<Vec<Kinds>> {
        // Named cells choose first, so that no choice leaves a later cell without a piece.
        let mut order: Vec<usize> = (0..self.len()).collect();
        order.sort_by_key(|&at| std::cmp::Reverse(self.variant.labels.wanted[self.cells[at]]));
        let counts: Kinds =
            std::array::from_fn(|kind| self.cells_of(kind, &self.start).count_ones() as u8);
        let mut partial = vec![([0; MAX_OPEN], counts)];
        for cell in order {
            let choices = |&(kinds, left): &(Kinds, Kinds)| {
                let fits =
                    move |&kind: &usize| left[kind] > 0 && self.goal[kind].0 >> cell & 1 != 0;
                (0..self.goal.len()).filter(fits).map(move |kind| {
                    let (mut kinds, mut left) = (kinds, left);
                    (kinds[cell], left[kind]) = (kind as u8, left[kind] - 1);
                    (kinds, left)
                })
            };
            partial = partial.iter().flat_map(choices).take(most + 1).collect();
            if partial.len() > most {
                return None;
            }
        }
        Some(partial.into_iter().map(|(kinds, _)| kinds).collect())
    }

    /// Calls `each` for every step that these blanks can take.
    #[inline(always)]
    pub fn steps(&self, blanks: CellSet, mut each: impl FnMut(Step)) {
        for from in members(blanks) {
            for way in 0..4 {
                let mut to = self.neighbours[from % MAX_OPEN][way];
                while to != NO_CELL && blanks >> to & 1 == 0 {
                    each(Step { from: from as u8, to, way: way as u8 });
                    if !self.by_runs {
                        break;
                    }
                    to = self.neighbours[usize::from(to) % MAX_OPEN][way];
                }
            }
        }
    }

    /// No arrangement has more steps than this.
    pub fn most_steps(&self) -> usize {
        let size = self.variant.geometry.size;
        let each = if self.by_runs { (size.width() + size.height()).min(self.len()) } else { 4 };
        each * self.variant.kinds[0].count as usize
    }

    /// Whether `step` takes back the `last` one, or the two together could be a single step.
    #[inline(always)]
    pub fn is_wasted(&self, step: Step, last: Step) -> bool {
        step.from == last.to && (step.way == 3 - last.way || self.by_runs && step.way == last.way)
    }

    /// Calls `each` for every tile that `step` moves, in order, with the cell that it leaves and
    /// the one that it enters.
    #[inline(always)]
    pub fn slides(&self, step: Step, mut each: impl FnMut(usize, usize)) {
        let mut blank = usize::from(step.from) % MAX_OPEN;
        loop {
            let tile = usize::from(self.neighbours[blank][usize::from(step.way) % 4]) % MAX_OPEN;
            each(tile, blank);
            if !self.by_runs || tile == usize::from(step.to) {
                return;
            }
            blank = tile;
        }
    }

    /// What `step` costs where the cells hold these kinds.
    #[inline(always)]
    pub fn cost(&self, step: Step, kinds: &[u8]) -> u64 {
        self.costs[usize::from(kinds[usize::from(step.to)]) % MAX_OPEN].into()
    }

    #[inline(always)]
    pub fn take(&self, step: Step, kinds: &mut [u8]) {
        self.slides(step, |from, to| kinds.swap(from, to));
    }

    /// The kinds on the open cells, given those on all the cells of the board.
    pub fn kinds_of(&self, board: &[u32]) -> Kinds {
        std::array::from_fn(|at| self.cells.get(at).map_or(0, |&cell| board[cell] as u8))
    }

    /// The steps as slides on the board.
    pub fn on_the_board(&self, steps: impl IntoIterator<Item = Step>) -> Slides {
        let mut slides = Slides::new(self.variant.geometry.size);
        for step in steps {
            self.slides(step, |from, to| {
                slides.push(Slide { from: self.cells[from], to: self.cells[to] });
            });
        }
        slides
    }
}
