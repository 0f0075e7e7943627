//! Works out the fitted score of a board, and how a move changes it, with one look-up for each tile.

mod placement;

use super::features::{self, BoardFrame, ColumnRow, OF_PAIR, TOUR, offset};
use super::relations::{TripRow, TripTables};
use super::weights::{Changes, Weights};

/// Up to this many cells, the weights of single tiles are summed beforehand for all cells and homes.
const MOST_CELLS_TABULATED: usize = 80;

/// The most cells of a board.
pub const MOST_CELLS: usize = 688;

/// A board of up to `CELLS` cells, as the score sees it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ScoredBoard<const CELLS: usize> {
    /// For each cell, the home of the tile or blank on it.
    pub(crate) homes: [ColumnRow; CELLS],
    /// A bit for each column, and for each row, in which some tile's home lacks that tile.
    lines: [u64; 2],
}

/// The score for one shape and goal, at one stage of the game.
pub struct Scorer<'a> {
    pub(crate) frame: BoardFrame,
    weights: &'a Weights,
    later: &'a [Weights],
    tables: &'static TripTables,
    points: Vec<ColumnRow>,
    /// For each cell and axis, the index in a [`TripRow`] of a trip from there to 0.
    starts: Box<[[u16; 2]; MOST_CELLS]>,
    /// What [`Self::single`] gives, by home and cell. It is empty for a large board.
    singles: Vec<i32>,
}

impl<'a> Scorer<'a> {
    /// For the one of `stages` that serves boards at this Manhattan `distance`.
    pub fn new(stages: &'a [Weights], frame: BoardFrame, distance: usize) -> Self {
        let cells = frame.cells();
        let stage = stages.iter().take_while(|it| it.is_over(distance, cells)).count();
        let stage = stage.min(stages.len() - 1);
        let tables = TripTables::for_side(frame.sides[0].max(frame.sides[1]).into());
        let points = Vec::from_iter((0..cells).map(|cell| frame.point(cell)));
        let stride = tables.stride() as u16;
        let start =
            |cell: usize| points.get(cell).map_or([0; 2], |at| at.map(|it| u16::from(it) * stride));
        let starts = Box::new(std::array::from_fn(start));
        let (weights, later) = (&stages[stage], &stages[stage + 1..]);
        let mut it = Self { frame, weights, later, tables, points, starts, singles: Vec::new() };
        if cells <= MOST_CELLS_TABULATED {
            let single = |index: usize| it.sum_single(it.points[index / cells], index % cells);
            it.singles = (0..cells * cells).map(single).collect();
        }
        it
    }

    /// The scorer of a later stage, if `board` has reached one.
    pub fn next_stage<const CELLS: usize>(&self, board: &ScoredBoard<CELLS>) -> Option<Self> {
        let distance = self.later.first().map(|_| self.manhattan(board))?;
        let is_over = self.weights.is_over(distance, self.points.len());
        is_over.then(|| Self::new(self.later, self.frame, distance))
    }

    pub(crate) fn manhattan<const CELLS: usize>(&self, board: &ScoredBoard<CELLS>) -> usize {
        self.tiles(board).flat_map(|(cell, home)| offset(self.points[cell], home)).sum()
    }

    /// How many stages come after this one.
    pub fn stages_left(&self) -> usize {
        self.later.len()
    }

    /// The board whose cells hold the tiles with these `homes`.
    #[inline]
    pub fn lay_out<const CELLS: usize>(
        &self,
        homes: impl IntoIterator<Item = usize>,
    ) -> ScoredBoard<CELLS> {
        let mut board = ScoredBoard { homes: [[0; 2]; CELLS], lines: [0; 2] };
        for (cell, home) in homes.into_iter().enumerate() {
            let point = self.points[home];
            board.homes[cell] = point;
            let is_misplaced = u64::from((cell != home) & (point != self.frame.blank_home));
            (0..2).for_each(|axis| board.lines[axis] |= is_misplaced << point[axis]);
        }
        board
    }

    /// The home of the tile on `cell`.
    #[inline(always)]
    pub fn home_on<const CELLS: usize>(&self, board: &ScoredBoard<CELLS>, cell: usize) -> usize {
        self.frame.cell(board.homes[cell])
    }

    /// Slides the tile on `from` to the blank's cell `to`.
    #[inline(always)]
    pub fn slide<const CELLS: usize>(
        &self,
        board: &mut ScoredBoard<CELLS>,
        from: usize,
        to: usize,
    ) {
        if self.weights.sees_placement || !self.later.is_empty() {
            board.lines = self.placement_after(board, from, to).0;
        }
        board.homes.swap(from, to);
    }

    /// The whole score. It takes time in proportion to the square of the cells.
    pub fn total<const CELLS: usize>(&self, board: &ScoredBoard<CELLS>) -> i32 {
        let mut total = 0i32;
        let mut add = |feature, times| total = total.wrapping_add(times * self.weights.of(feature));
        for (cell, _) in self.tiles(board) {
            self.features_of_tile(board, cell, cell, |feature| add(feature, 1));
        }
        for cell in 0..self.points.len() {
            self.features_of_placement(board, cell, true, |feature| add(feature, 1));
        }
        self.features_of_blank(board, add);
        total
    }

    /// Shows `visit` the features of the tile on `cell`, and of its pairs with the tiles on the cells
    /// before `end`.
    pub fn features_of_tile<const CELLS: usize>(
        &self,
        board: &ScoredBoard<CELLS>,
        cell: usize,
        end: usize,
        mut visit: impl FnMut(usize),
    ) {
        let (at, home, of_pair) = (self.points[cell], board.homes[cell], &OF_PAIR[..]);
        self.frame.of_tile(at, home).into_iter().for_each(&mut visit);
        let rows = [0, 1].map(|axis| self.tables.relations(at[axis], home[axis]));
        let others = board.homes[..end].iter().zip(&*self.starts);
        for (other, (&its_home, &[x, y])) in others.enumerate() {
            if other != cell && its_home != self.frame.blank_home {
                let (x, y) = (entry(rows[0], x, its_home[0]), entry(rows[1], y, its_home[1]));
                visit(of_pair[usize::from(x)][usize::from(y)].into());
            }
        }
    }

    /// Shows `visit` the features of the blank, with how often each counts.
    pub fn features_of_blank<const CELLS: usize>(
        &self,
        board: &ScoredBoard<CELLS>,
        mut visit: impl FnMut(usize, i32),
    ) {
        let blank = board.homes.iter().position(|&home| home == self.frame.blank_home);
        let blank = self.points[blank.unwrap_or(0)];
        visit(self.frame.of_blank(blank), 1);
        visit(TOUR, self.frame.tour(board.lines, blank));
        for (cell, home) in self.tiles(board) {
            visit(near_blank(blank, self.points[cell], home), 1);
        }
    }

    /// The change in the score when the tile on `from` slides to the blank's cell `to`.
    #[inline(always)]
    pub fn change<const N: usize>(&self, board: &ScoredBoard<N>, from: usize, to: usize) -> i32 {
        self.change_by(
            board,
            from,
            to,
            #[inline(always)]
            |step| step.change(&board.homes),
        )
    }

    /// The same, where `find` gives what [`ScoredStep::change`] would.
    #[inline(always)]
    pub(crate) fn change_by<const CELLS: usize>(
        &self,
        board: &ScoredBoard<CELLS>,
        from: usize,
        to: usize,
        find: impl FnOnce(&ScoredStep) -> i32,
    ) -> i32 {
        let (start, end, home) = (self.points[from], self.points[to], board.homes[from]);
        let axis = usize::from(start[0] == end[0]);
        // A step away from home undoes a step towards it.
        let homeward = end[axis].abs_diff(home[axis]) < start[axis].abs_diff(home[axis]);
        let farther = std::hint::select_unpredictable(homeward, start[axis], end[axis]);
        let mut change = find(&ScoredStep {
            scorer: self,
            from,
            to,
            home,
            axis,
            sign: 2 * i32::from(homeward) - 1,
            along: self.tables.steps(farther, home[axis]),
            aside: self.tables.relations(start[1 - axis], home[1 - axis]),
        });
        if self.weights.sees_placement {
            let (lines, by_placement) = self.placement_after(board, from, to);
            let longer = self.frame.tour(lines, start) - self.frame.tour(board.lines, end);
            change += by_placement + longer * self.weights.of(TOUR);
        }
        change
    }

    fn tiles<const CELLS: usize>(
        &self,
        board: &ScoredBoard<CELLS>,
    ) -> impl Iterator<Item = (usize, ColumnRow)> {
        let all = board.homes[..self.points.len()].iter().copied().enumerate();
        all.filter(|&(_, home)| home != self.frame.blank_home)
    }

    /// The weights of a tile's own features, less the blank's on that cell. The blank is on the one
    /// cell that has no tile, so the sum is right but for a constant.
    #[inline(always)]
    fn single(&self, home: ColumnRow, cell: usize) -> i32 {
        let known = self.singles.get(self.frame.cell(home) * self.points.len() + cell);
        known.copied().unwrap_or_else(|| self.sum_single(home, cell))
    }

    fn sum_single(&self, home: ColumnRow, cell: usize) -> i32 {
        let (at, weight) = (self.points[cell], |feature| self.weights.of(feature));
        self.frame.of_tile(at, home).into_iter().map(weight).sum::<i32>()
            - weight(self.frame.of_blank(at))
    }
}

#[inline(always)]
fn near_blank(blank: ColumnRow, at: ColumnRow, home: ColumnRow) -> usize {
    let on = |it: usize| (at[it] as i8 - blank[it] as i8, home[it] as i8 - at[it] as i8);
    features::near_blank([on(0), on(1)])
}

/// One tile's step, and what it does to the weights of the tiles.
pub(crate) struct ScoredStep<'a> {
    scorer: &'a Scorer<'a>,
    from: usize,
    to: usize,
    home: ColumnRow,
    axis: usize,
    /// It is 1 for a step towards home, and -1 for a step away.
    sign: i32,
    along: &'a TripRow<u16>,
    aside: &'a TripRow<u8>,
}

impl ScoredStep<'_> {
    /// A number that tells the step from all others on its board.
    #[inline(always)]
    pub fn number(&self) -> u32 {
        (self.scorer.frame.cell(self.home) << 20 | self.from << 10 | self.to) as u32
    }

    /// The part of the change that is due to another tile, which is on `cell` and has this `home`.
    #[inline(always)]
    pub fn with(&self, cell: usize, home: ColumnRow) -> i32 {
        let (axis, starts) = (self.axis % 2, &self.scorer.starts[cell]);
        let home = u16::from_le_bytes(home).rotate_right(8 * axis as u32).to_le_bytes();
        let row = entry(self.along, starts[axis], home[0]);
        let column = entry(self.aside, starts[1 - axis], home[1]);
        self.sign * look_up(&self.scorer.weights.changes, row, column)
    }

    /// The whole change, but for that of the rows, columns and squares.
    #[inline(always)]
    pub fn change<const CELLS: usize>(&self, homes: &[ColumnRow; CELLS]) -> i32 {
        let &Self { scorer, from, to, home, .. } = self;
        let all = match scorer.points.len() {
            ..=32 if CELLS > 32 => self.with_all::<32>(homes),
            ..=56 if CELLS > 56 => self.with_all::<56>(homes),
            _ => self.with_all::<CELLS>(homes),
        };
        let others = self.sign * all - self.with(from, home) - self.with(to, homes[to]);
        let mut own = scorer.single(home, to) - scorer.single(home, from);
        if scorer.weights.sees_blank {
            let (from, to) = (scorer.points[from], scorer.points[to]);
            own += scorer.weights.of(near_blank(from, to, home));
            own -= scorer.weights.of(near_blank(to, from, home));
        }
        others + own
    }

    /// The sum of the look-ups of [`Self::with`] for all cells, of which there are at most `N`.
    /// Inlined, the loop would run short of registers.
    #[inline(never)]
    fn with_all<const N: usize>(&self, homes: &[ColumnRow]) -> i32 {
        let &Self { scorer, along, aside, .. } = self;
        let (changes, axis) = (&*scorer.weights.changes, self.axis % 2);
        // A loop of fixed length becomes a few vector additions.
        let mut trips = [[0u16; 2]; N];
        let ends = scorer.starts[..N].as_flattened().iter().zip(homes[..N].as_flattened());
        for (trip, (start, &end)) in trips.as_flattened_mut().iter_mut().zip(ends) {
            *trip = start.wrapping_add(end.into());
        }
        let one = |trips: &[u16; 2]| {
            look_up(changes, along[usize::from(trips[axis])], aside[usize::from(trips[1 - axis])])
        };
        let (fours, rest) = trips[..scorer.points.len()].as_chunks::<4>();
        let most: i32 = fours.iter().map(|four| four.iter().map(one).sum::<i32>()).sum();
        most + rest.iter().map(one).sum::<i32>()
    }
}

#[inline(always)]
fn entry<T: Copy>(row: &TripRow<T>, start: u16, end: u8) -> T {
    row[usize::from(start.wrapping_add(end.into()))]
}

#[inline(always)]
fn look_up(changes: &Changes, row: u16, column: u8) -> i32 {
    entry(changes, row, column).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::heuristic::fitted::weights::built_in;
    use crate::model::board::Random;
    use crate::{Move, Size};

    #[test]
    fn the_changes_of_moves_add_up_to_the_total() {
        let mut random = Random::new(1);
        for (columns, rows) in [(5, 5), (7, 6), (2, 9), (10, 10), (48, 3), (13, 19)] {
            let (size, cells) = (Size::new(columns, rows).unwrap(), columns * rows);
            for distance in [0, 2 * cells, 9 * cells] {
                let mut homes = Vec::from_iter(0..cells);
                random.shuffle(&mut homes[..if distance == 0 { 3 } else { cells }]);
                let mut blank = random.below(cells);
                let frame = BoardFrame::new(columns, rows, homes[blank]);
                let scorer = Scorer::new(built_in(frame), frame, distance);
                let total = |homes: &[usize]| scorer.total(&scorer.lay_out::<256>(homes.to_vec()));
                let mut board = scorer.lay_out::<256>(homes.clone());
                for _ in 0..60 {
                    let step = Move::from_bits(random.below(4));
                    let Some(from) = size.neighbour(blank, step) else { continue };
                    let expected = total(&homes) + scorer.change(&board, from, blank);
                    scorer.slide(&mut board, from, blank);
                    homes.swap(from, std::mem::replace(&mut blank, from));
                    assert_eq!(total(&homes), expected, "{size}");
                }
            }
        }
    }
}
