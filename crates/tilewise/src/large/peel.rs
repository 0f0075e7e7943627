//! Solves one side of a region with a beam that also cares for the other tiles.
//!
//! The search looks at a window of the board, and its *targets* are the side's tiles that belong
//! in the window. A long side takes several windows. Boards that agree in the targets and the
//! blank count as repeats, so the beam cannot idle among the other tiles; they decide which of
//! the repeats survives.

use super::beam::{self, Breadth, Problem, Score, Slide};
use super::constructive::{self, Hand};
use super::draft::Draft;
use super::pace::Pace;
use super::potential::{UNIT, potentials};
use super::region::{Side, Spot};
use crate::Limit;

/// The most columns of a window, and so the most targets.
const COLUMNS: usize = 16;
const CELLS: usize = 256;

/// Solves `side`, keeping `width` boards at each depth.
pub(super) fn peel(draft: &mut Draft, side: &Side, width: usize, pace: &Pace) -> Result<(), Limit> {
    let mut placed = side.first_misplaced(draft, 0);
    while placed < side.length {
        let window = Window::new(side, placed);
        let mut steps = None;
        if window.gather(draft, placed)? {
            let problem = window.problem(draft);
            let breadth = Breadth { width, depth: 200, memory: draft.spare_memory() };
            steps = beam::search(&problem, breadth, pace)?;
        }
        match steps {
            Some(steps) => draft.follow(side, &steps)?,
            None => constructive::place_next(draft, side, placed)?,
        }
        placed = side.first_misplaced(draft, placed.min(side.length - 2));
    }
    Ok(())
}

/// The columns `left..right` and the rows `0..depth` of a side's view.
struct Window<'a> {
    side: &'a Side,
    left: isize,
    right: isize,
    depth: isize,
    /// The targets belong at `left..end`.
    end: isize,
}

impl<'a> Window<'a> {
    fn new(side: &'a Side, placed: isize) -> Self {
        let columns = side.length.min(COLUMNS as isize);
        let seg = 6_f64 as isize;
        let end =
            if side.length - placed <= seg + 3_f64 as isize { side.length } else { placed + seg };
        let left = ((placed + end - columns) / 2).clamp(0, side.length - columns);
        let depth = side.depth.min(CELLS as isize / columns);
        Self { side, left, right: left + columns, depth, end }
    }

    fn holds(&self, (x, y): Spot) -> bool {
        (self.left..self.right).contains(&x) && y < self.depth
    }

    /// Fetches the blank and stray targets. False if fetching one pushed another out.
    fn gather(&self, draft: &mut Draft, placed: isize) -> Result<bool, Limit> {
        let well_inside = |(x, y): Spot| {
            self.holds(((x - 1).max(0), (y + 1).min(self.side.depth - 1)))
                && self.holds(((x + 1).min(self.side.length - 1), y))
        };
        for x in placed..self.end {
            if !self.holds(self.side.tile(draft, x)) {
                Hand::new(draft, self.side, placed)?.carry(x, well_inside);
            }
        }
        Hand::new(draft, self.side, placed)?.walk((placed, 1), |spot| self.holds(spot));
        Ok((placed..self.end).all(|x| self.holds(self.side.tile(draft, x))))
    }

    /// The window as a board whose tiles are named after the cells where they start.
    fn problem(&self, draft: &Draft) -> Problem<Weighted, CELLS> {
        let columns = (self.right - self.left) as usize;
        let mut score = Weighted {
            potentials: potentials(),
            spots: std::array::from_fn(|cell| [(cell % columns) as u8, (cell / columns) as u8]),
            tiles: [Tile { home: [0; 2], weight: 0, target: NO_TARGET }; CELLS],
            conflict: (2_f64 * 24_f64) as i32 * UNIT,
            fetch: (4_f64 * f64::from(UNIT)) as i32,
        };
        let mut memo = Targets { total: 0, xs: [FAR; COLUMNS], ys: [FAR; COLUMNS] };
        let (mut homes, mut blank) = ([None; CELLS], 0);
        let (w0, w1, decay) = (24_f64, 8_f64, 0.5_f64);
        for local in 0..columns * self.depth as usize {
            let [x, y] = score.spots[local];
            let cell = self.side.cell((self.left + isize::from(x), y.into()));
            if cell == draft.puzzle.blank {
                blank = local as u8;
                continue;
            }
            let home = self.side.spot(draft.puzzle.homes[cell] as usize);
            let tile = &mut score.tiles[local];
            tile.home = [(home.0 - self.left) as i16, home.1 as i16];
            tile.weight = 8 + (w1 * decay.powi((home.1 as i32 - 1).max(0))) as i32;
            if home.1 == 0 && (self.left..self.end).contains(&home.0) {
                (tile.weight, tile.target) = (w0 as i32, tile.home[0] as u8);
                homes[local] = Some(tile.target);
                (memo.xs[usize::from(tile.target)], memo.ys[usize::from(tile.target)]) = (x, y);
            }
        }
        let tiles = std::array::from_fn(|cell| cell as u8);
        let neighbours = beam::neighbours(columns, 0..columns, 0..self.depth as usize);
        Problem { score, memo, tiles, blank, neighbours, homes }
    }
}

const NO_TARGET: u8 = u8::MAX;

/// The column and row of a target that does not exist.
const FAR: u8 = 64;

#[derive(Clone, Copy)]
struct Tile {
    /// The column and row, counted from the window's corner. They may lie outside it.
    home: [i16; 2],
    weight: i32,
    target: u8,
}

/// The tiles' potentials, weighted by how soon each is needed; a penalty for targets in the wrong
/// order on the side; and the blank's distance to the nearest target that is not at home.
struct Weighted {
    potentials: &'static [i32],
    spots: [[u8; 2]; CELLS],
    tiles: [Tile; CELLS],
    conflict: i32,
    fetch: i32,
}

#[derive(Clone, Copy)]
struct Targets {
    /// The score without the blank's part, less what it was at the start.
    total: i32,
    xs: [u8; COLUMNS],
    ys: [u8; COLUMNS],
}

impl Score for Weighted {
    type Memo = Targets;

    #[inline(always)]
    fn after(&self, targets: &Targets, slide: Slide) -> i32 {
        let mut next = *targets;
        self.advance(targets, slide, &mut next);
        let [x, y] = self.spots[usize::from(slide.from)];
        let distances: [u8; COLUMNS] = std::array::from_fn(|target| {
            let at_home = (next.xs[target] == target as u8) & (next.ys[target] == 0);
            let distance = next.xs[target].abs_diff(x).wrapping_add(next.ys[target].abs_diff(y));
            distance | u8::from(at_home).wrapping_neg()
        });
        next.total + self.fetch * i32::from(distances.into_iter().fold(u8::MAX, u8::min))
    }

    #[inline(always)]
    fn advance(&self, targets: &Targets, slide: Slide, next: &mut Targets) {
        let tile = self.tiles[usize::from(slide.tile)];
        let (from, to) = (self.spots[usize::from(slide.from)], self.spots[usize::from(slide.to)]);
        let axis = usize::from(from[0] == to[0]);
        let potential = |spot: [u8; 2]| {
            self.potentials[usize::from(tile.home[axis].abs_diff(spot[axis].into()))]
        };
        next.total = targets.total + tile.weight * (potential(to) - potential(from));
        for target in 0..COLUMNS {
            let moved = target as u8 == tile.target;
            next.xs[target] = if moved { to[0] } else { targets.xs[target] };
            next.ys[target] = if moved { to[1] } else { targets.ys[target] };
        }
        if (tile.target != NO_TARGET) & (from[1] + to[1] == 1) {
            let crossed = (0..COLUMNS).map(|other| {
                let reversed = ((other as u8) < tile.target) != (targets.xs[other] < to[0]);
                u8::from(reversed & (targets.ys[other] == 0))
            });
            let conflicts = self.conflict * i32::from(crossed.fold(0, u8::wrapping_add));
            next.total += if to[1] == 0 { conflicts } else { -conflicts };
        }
    }
}
