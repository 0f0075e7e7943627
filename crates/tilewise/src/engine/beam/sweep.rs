//! Sweeping: brings all the tiles of a big board near home at once, by dynamic programming over the
//! blank's route.
//!
//! While tiles are far from home, half of all moves bring one nearer, and the blank can choose a
//! route on which nearly all do. It crosses the board within a strip of rows and never turns back,
//! so it meets no tile twice. The gains of its moves are then independent, and the best route is a
//! longest path in a directed acyclic graph, found column by column. A move's gain is the fall in
//! its tile's *potential*, a convex function of the distance from home.
//!
//! A *pass* crosses overlapping strips that cover the region, and a *round* is two passes, mostly
//! one horizontal and one vertical. The result is only the start of a solution: rounds end when the
//! tiles are about three cells from home on average, or no longer come nearer.
//!
//! A tile's *home* is its goal cell. The *region* is the rectangle that is still unsolved.

use std::hint::select_unpredictable;

use crate::engine::constructive::partial_solution::PartialSolution;
use crate::engine::constructive::region::{Coords, Region, SideView, offset, straight};
use crate::heuristic::potential::POTENTIALS;
use crate::model::board::Puzzle;
use crate::runtime::{Lazy, Run};
use crate::{Limit, Move, Size};

/// The most rows of a strip.
const ROWS: usize = 32;

/// How a sweep lays out its strips, and when it ends.
#[derive(Clone, Copy)]
struct StripPlan {
    rows: isize,
    /// The rows from the top of one strip to the top of the next. If there are several strides,
    /// each pass tries them all and takes the one whose moves gain most.
    strides: &'static [isize],
    /// A move is worth making if it gains this many times the mean gain of a move in the last
    /// round.
    threshold: i64,
    /// The sweep ends once the tiles are this near home on average.
    near: usize,
}

/// The more that strips overlap, the more paths there are to choose from, and the longer it takes.
const CAREFUL: StripPlan = StripPlan { strides: &[7, 11, 5, 13], ..WIDE };
const WIDE: StripPlan =
    StripPlan { rows: ROWS as isize, strides: &[7], threshold: 1, near: NEAR_HOME };
const MOST_CELLS_CAREFUL: usize = 1600;

/// Where neighbouring tiles all need to go the same way, no route gains much. In this plan's strips
/// of two rows the blank mostly runs straight, which shifts whole rows in opposite directions, so
/// that their tiles pass each other. It is tried as a first stage if the usual plan alone is
/// expected to take over `POOR` moves for each unit of Manhattan distance. That forecast counts
/// `MOVES_A_CELL_LEFT` for each unit that the sweep leaves.
const LANES: StripPlan = StripPlan { rows: 2, strides: &[1], threshold: 2, near: NEAR_HOME + 1 };
const POOR: f64 = 2.0;
const MOVES_A_CELL_LEFT: f64 = 2.3;

/// Sweeping beats even wide beams if the tiles are this far from home on average.
const FAR_FROM_HOME: usize = 13;

/// Once they are this near, sweeps gain too little for their moves.
const NEAR_HOME: usize = 3;

/// A sweep is stuck if a round needs more moves than this for each unit of Manhattan distance that
/// it gains. That test applies only with the tiles `FAIRLY_NEAR` home on average: on a regular
/// board, such as a mirrored one, the first rounds gain little until they have mixed the tiles.
const MOST_MOVES_A_CELL: usize = 4;
const FAIRLY_NEAR: usize = 6;

/// Whether the tiles are so far from home that sweeps come first, however much work is allowed.
pub(crate) fn pays(region: Region, distance: usize) -> bool {
    distance > FAR_FROM_HOME * region.cells()
}

/// Whether the tiles are far enough from home for sweeps to do any good.
pub(crate) fn helps(region: Region, distance: usize) -> bool {
    distance > (NEAR_HOME + 1) * region.cells()
}

/// The start of a solution, which sweeps the unsolved `region` for as long as that helps. The `walls`
/// are in rising order.
pub(crate) fn sweep(
    puzzle: &Puzzle,
    walls: &[usize],
    region: Region,
    run: &Run,
) -> Result<PartialSolution, Limit> {
    let swept = |plans: &[StripPlan], memory| {
        let start = PartialSolution::new(puzzle, memory).among(walls);
        plans.iter().try_fold(start, |partial, &plan| sweep_in(plan, partial, region, run))
    };
    let expected = |partial: &PartialSolution| {
        partial.moves.len() as f64 + MOVES_A_CELL_LEFT * partial.puzzle.manhattan() as f64
    };
    let plan = if puzzle.size.cells() <= MOST_CELLS_CAREFUL { CAREFUL } else { WIDE };
    let first = swept(&[plan], run.memory)?;
    if expected(&first) <= POOR * puzzle.manhattan() as f64 {
        return Ok(first);
    }
    let second = swept(&[LANES, plan], first.spare_memory()).ok();
    Ok(second.filter(|second| expected(second) < expected(&first)).unwrap_or(first))
}

fn sweep_in(
    plan: StripPlan,
    partial: PartialSolution,
    region: Region,
    run: &Run,
) -> Result<PartialSolution, Limit> {
    let size = partial.puzzle.size;
    let position = |&home: &u32| {
        let mark = if partial.is_wall(home as usize) { WALL } else { 0 };
        <[usize; 2]>::from(size.position(home as usize)).map(|place| (place + mark) as i16)
    };
    let distance = partial.puzzle.manhattan();
    let typical = distance / region.cells() / 2;
    let mut sweeper = Sweeper {
        plan,
        region,
        homes: partial.puzzle.homes.iter().map(position).collect(),
        gains: &GAINS,
        threshold: POTENTIALS[typical + 1].saturating_sub(POTENTIALS[typical]) / 2,
        passes: [0; 2],
        choices: Vec::new(),
        partial,
        run,
    };
    let mut left = distance;
    loop {
        let (before, mut gain) = (sweeper.partial.moves.len(), 0);
        for turn in 0..2 {
            // The axes take turns, unless one has far more left to do.
            let potentials = sweeper.survey().1;
            let axis =
                if 6 * potentials[turn] < 5 * potentials[1 - turn] { 1 - turn } else { turn };
            let stride = sweeper.best_stride(axis)?;
            gain += sweeper.pass(axis, stride)?;
        }
        let moves = sweeper.partial.moves.len().saturating_sub(before).max(1);
        sweeper.threshold = (plan.threshold * gain / moves as i64).max(0) as i32;
        let gained = std::mem::replace(&mut left, sweeper.survey().0).saturating_sub(left);
        let is_stuck = match left <= FAIRLY_NEAR * region.cells() {
            true => moves > MOST_MOVES_A_CELL * gained,
            false => sweeper.partial.moves.len() > MOST_MOVES_A_CELL * distance || moves == 1,
        };
        if left <= plan.near * region.cells() || is_stuck {
            return Ok(sweeper.partial);
        }
    }
}

/// 256 times the fall in potential when a tile takes a step. The index is `Size::MAX_SIDE` plus the signed
/// distance to the tile's home in the direction of the step. The second half is for walls.
static GAINS: Lazy<Gains> = Lazy::new(|| {
    let potential = |distance: isize| POTENTIALS.get(distance.unsigned_abs()).copied().unwrap_or(0);
    let ahead = |index: usize| index as isize - Size::MAX_SIDE as isize;
    std::array::from_fn(|index| match index {
        ..WALL => i64::from(potential(ahead(index)) - potential(ahead(index) - 1)) << 8,
        _ => -1 << 48,
    })
});

/// Its length is a power of two, so that a mask can stand in for the check of an index.
type Gains = [i64; 2 * WALL];

/// A wall has this added to its column and its row. Moving it then loses more than any route gains, so
/// the dynamic programme avoids walls with no test of its own.
const WALL: usize = (2 * Size::MAX_SIDE + 1).next_power_of_two();

struct Sweeper<'a> {
    partial: PartialSolution,
    run: &'a Run<'a>,
    plan: StripPlan,
    region: Region,
    /// For each cell, the column and row of its tile's home.
    homes: Vec<[i16; 2]>,
    gains: &'static Gains,
    /// What a move must gain to be worth making.
    threshold: i32,
    /// The numbers of horizontal and of vertical passes so far.
    passes: [isize; 2],
    /// For each column of the strip and each row, the row at which the best path that leaves
    /// there came in.
    choices: Vec<[u8; ROWS]>,
}

impl Sweeper<'_> {
    /// The Manhattan distance with the blank counted as a tile, and the sums of the horizontal and
    /// of the vertical potentials.
    fn survey(&self) -> (usize, [u64; 2]) {
        let (Region { left, top, width, height }, size) = (self.region, self.partial.puzzle.size);
        let (mut distance, mut sums, potentials) = (0, [0; 2], &POTENTIALS[..]);
        for y in top..top + height {
            for (x, home) in (left..).zip(&self.homes[y * size.width() + left..][..width]) {
                for (axis, at) in [x, y].into_iter().enumerate() {
                    let away = at.abs_diff(home[axis] as usize % WALL);
                    distance += away;
                    sums[axis] += potentials[away] as u64;
                }
            }
        }
        (distance, sums)
    }

    /// Tries a pass with each of the plan's strides on a copy of the board, and returns the one
    /// that gains most for each move.
    fn best_stride(&self, axis: usize) -> Result<isize, Limit> {
        let (strides, mut most) = (self.plan.strides, i64::MIN);
        let mut best = strides[0];
        for &stride in strides.iter().filter(|_| strides.len() > 1) {
            let partial = self.partial.branch(self.partial.spare_memory());
            let mut trial =
                Self { partial, homes: self.homes.clone(), choices: Vec::new(), ..*self };
            let gain = (trial.pass(axis, stride)? << 8) / trial.partial.moves.len().max(1) as i64;
            if gain > most {
                (best, most) = (stride, gain);
            }
        }
        Ok(best)
    }

    /// Crosses each strip along one axis, from the corner nearest to the blank. Returns the fall in
    /// potential.
    fn pass(&mut self, axis: usize, stride: isize) -> Result<i64, Limit> {
        let (size, region) = (self.partial.puzzle.size, self.region);
        let (x, y) = size.position(self.partial.puzzle.blank);
        let ways = [
            if 2 * (x - region.left) < region.width { Move::Right } else { Move::Left },
            if 2 * (y - region.top) < region.height { Move::Down } else { Move::Up },
        ];
        let mut view = region.side(size, ways[axis], ways[1 - axis]);
        let rows = self.plan.rows;
        // The strips shift from pass to pass, so that no row is always at an edge.
        let (mut top, mut gain) = (stride - rows - 3 * self.passes[axis] % stride, 0);
        self.passes[axis] += 1;
        while top < view.depth - 1 {
            let strip = top.max(0)..(top + rows).min(view.depth);
            if strip.len() > 1 {
                gain += self.cross(&view, strip)?;
                view = region.side(size, view.along.opposite(), view.inward);
            }
            top += stride;
            self.run.check()?;
        }
        self.run.advanced(None);
        Ok(gain)
    }

    /// Takes the blank along `rows` to the far end of `view`, and returns the fall in potential.
    fn cross(&mut self, view: &SideView, rows: std::ops::Range<isize>) -> Result<i64, Limit> {
        let (x, y) = view.spot(self.partial.puzzle.blank);
        let entry = y.clamp(rows.start, rows.end - 1);
        if !self.play(view, &Vec::from_iter(straight((0, entry - y))))? {
            return Ok(0);
        }

        let (mut row, gain) = self.choose(view, (x, rows.start), rows.len(), entry - rows.start);
        let mut steps = Vec::new();
        for choices in self.choices.iter().rev() {
            let came_in = usize::from(choices[row]);
            steps.extend(straight((0, row as isize - came_in as isize)).chain([Move::Right]));
            row = came_in;
        }
        steps.pop();
        steps.reverse();
        let is_through = self.play(view, &steps)?;
        Ok(if is_through { gain + i64::from(self.threshold) * steps.len() as i64 } else { 0 })
    }

    /// The dynamic programme for one strip. It fills `choices`, and returns the row where the best
    /// route ends and its gain less the threshold for each move.
    fn choose(
        &mut self,
        view: &SideView,
        corner: Coords,
        rows: usize,
        entry: isize,
    ) -> (usize, i64) {
        let axis = |step: Move| match offset(step) {
            (0, sign) => (1, sign),
            (sign, _) => (0, sign),
        };
        let ((forward, forward_sign), (down, down_sign)) = (axis(view.along), axis(view.inward));
        let first = view.cell(corner);
        let at = <[usize; 2]>::from(self.partial.puzzle.size.position(first)).map(|p| p as isize);
        let strides = (self.partial.stride(view.along), self.partial.stride(view.inward));
        let (gains, homes, threshold) =
            (self.gains, &self.homes[..], i64::from(self.threshold) << 8);
        let gain = |ahead: isize| {
            gains[(Size::MAX_SIDE as isize + ahead) as usize % gains.len()] - threshold
        };
        // Which of two routes is better is as good as random, so a branch would be very slow.
        let better = |one: i64, other: i64| select_unpredictable(one > other, one, other);
        let rows = rows.min(ROWS);

        // The low byte of a total carries the row of entry through the comparisons. For each row,
        // `entering` is the best route that enters the column there, and `leaving` the best that leaves.
        const NO_ROUTE: i64 = i64::MIN / 2;
        let (mut entering, mut leaving, mut upward) = ([0; ROWS], [NO_ROUTE; ROWS], [0; ROWS]);
        self.choices.resize((view.length - corner.0) as usize, [0; ROWS]);
        for (x, choices) in (0..).zip(&mut self.choices) {
            let (mut cell, mut total) = (first.wrapping_add_signed(x * strides.0), NO_ROUTE);
            let (column, start) = (x + at[forward] * forward_sign, if x == 0 { entry } else { -1 });
            for y in 0..rows {
                let home = &homes[cell];
                let below = (isize::from(home[down]) - at[down]) * down_sign - y as isize;
                let across = gain(column - isize::from(home[forward]) * forward_sign);
                let before = if y as isize == start { 0 } else { (leaving[y] & !255) + across };
                (entering[y], upward[y]) = (before | y as i64, gain(below));
                total = better(entering[y], total + gain(-below));
                (leaving[y], cell) = (total, cell.wrapping_add_signed(strides.1));
            }
            total = NO_ROUTE;
            for y in (0..rows).rev() {
                total = better(entering[y], total + upward[y]);
                leaving[y] = better(leaving[y], total);
                choices[y] = leaving[y] as u8;
            }
        }
        let end = (0..rows).max_by_key(|&y| leaving[y] >> 8).unwrap_or(0);
        (end, leaving[end] >> 8)
    }

    /// Makes the moves, and returns false if a wall stopped them.
    fn play(&mut self, view: &SideView, steps: &[Move]) -> Result<bool, Limit> {
        self.partial.reserve(steps.len())?;
        for &step in steps {
            let (from, step) = (self.partial.puzzle.blank, view.step(step));
            let to = from.wrapping_add_signed(self.partial.stride(step));
            if self.homes[to][0] >= WALL as i16 {
                return Ok(false);
            }
            self.partial.slide(step);
            self.homes.swap(from, to);
        }
        Ok(true)
    }
}
