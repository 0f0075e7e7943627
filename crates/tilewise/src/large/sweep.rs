//! Brings all the tiles of a big board near home at once.
//!
//! While tiles are far from home, half of all moves bring one nearer, and the blank can choose a
//! path on which nearly all do. It crosses the board in a strip of a few rows, never turning back,
//! so it meets no tile twice and dynamic programming finds the best such path. Strip follows
//! strip, across and upright in turn, until the tiles are near home.

use super::draft::Draft;
use super::potential::potentials;
use super::region::{Region, Side, offset};
use crate::board::Puzzle;
use crate::run::Run;
use crate::{Limit, Move, Size};

/// The most rows of a strip, and the rows from the top of one strip to the top of the next.
const ROWS: usize = 8;
const STRIDE: isize = 6;

/// Sweeping beats even wide beams if the tiles are this far from home on average.
const FAR_FROM_HOME: usize = 13;

/// Once they are this near, even narrow beams do better than another round would.
const NEAR_HOME: usize = 6;

/// Sweeping is stuck if a round needs more moves than this for each cell that it gains.
const MOST_MOVES_A_CELL: usize = 11;

/// Whether the tiles are so far from home that sweeps come first, however much work is allowed.
pub(super) fn pays(puzzle: &Puzzle) -> bool {
    puzzle.manhattan() > FAR_FROM_HOME * puzzle.size.cells()
}

/// Whether the tiles are far enough from home for sweeps to do any good.
pub(super) fn helps(puzzle: &Puzzle) -> bool {
    puzzle.manhattan() > NEAR_HOME * puzzle.size.cells()
}

/// Sweeps the whole board for as long as that helps.
pub(super) fn sweep(draft: &mut Draft, run: &Run) -> Result<(), Limit> {
    let size = draft.puzzle.size;
    let position = |&home: &u32| <[usize; 2]>::from(size.position(home as usize)).map(|p| p as i16);
    let mut distance = draft.puzzle.manhattan();
    let typical = distance / size.cells() / 2;
    let mut sweeper = Sweeper {
        homes: draft.puzzle.homes.iter().map(position).collect(),
        gains: gains(),
        toll: potentials()[typical + 1].saturating_sub(potentials()[typical]) / 2,
        choices: Vec::new(),
        steps: Vec::new(),
    };
    for round in 0.. {
        let (before, mut gain) = (draft.moves.len(), 0);
        for across in [true, false] {
            let mut view = view_from_blank(draft, across);
            // The strips shift from round to round, so that no row is always at an edge.
            let mut top = STRIDE - ROWS as isize - round * 5 % STRIDE;
            while top < view.depth - 1 {
                let strip = top.max(0)..(top + ROWS as isize).min(view.depth);
                if strip.len() > 1 {
                    gain += sweeper.cross(draft, &view, strip)?;
                    view = Region::whole(size).side(size, view.along.opposite(), view.inward);
                }
                top += STRIDE;
                run.check()?;
            }
            run.advanced(None);
        }
        let moves = draft.moves.len().saturating_sub(before).max(1);
        sweeper.toll = (gain / moves as i64).max(0) as i32;
        let left = draft.puzzle.manhattan();
        let is_stuck = moves > MOST_MOVES_A_CELL * distance.saturating_sub(left);
        if left <= NEAR_HOME * size.cells() || is_stuck {
            break;
        }
        distance = left;
    }
    Ok(())
}

/// The view from the corner nearest to the blank.
fn view_from_blank(draft: &Draft, across: bool) -> Side {
    let size = draft.puzzle.size;
    let (x, y) = size.position(draft.puzzle.blank);
    let horizontal = if 2 * x < size.width() { Move::Right } else { Move::Left };
    let vertical = if 2 * y < size.height() { Move::Down } else { Move::Up };
    let (along, inward) = if across { (horizontal, vertical) } else { (vertical, horizontal) };
    Region::whole(size).side(size, along, inward)
}

/// The fall in potential when a tile takes a step, indexed by the largest side plus the cells that
/// it had to go that way.
fn gains() -> Vec<i32> {
    let potential = |distance: isize| potentials()[distance.unsigned_abs()];
    let most = Size::MAX_SIDE as isize;
    (-most..=most).map(|ahead| potential(ahead) - potential(ahead - 1)).collect()
}

struct Sweeper {
    /// For each cell, the column and row of its tile's home.
    homes: Vec<[i16; 2]>,
    gains: Vec<i32>,
    /// What a move must gain to be worth making: as much as the last round's moves did.
    toll: i32,
    /// For each column of the strip and each row, the row at which the best path that leaves
    /// there came in.
    choices: Vec<[u8; ROWS]>,
    steps: Vec<Move>,
}

impl Sweeper {
    /// Takes the blank along `rows` to the far end of `view`, and returns the fall in potential.
    fn cross(
        &mut self,
        draft: &mut Draft,
        view: &Side,
        rows: std::ops::Range<isize>,
    ) -> Result<i64, Limit> {
        let (x, y) = view.spot(draft.puzzle.blank);
        let entry = y.clamp(rows.start, rows.end - 1);
        self.steps.clear();
        self.steps.extend(std::iter::repeat_n(Move::Up, (y - entry).max(0) as usize));
        self.steps.extend(std::iter::repeat_n(Move::Down, (entry - y).max(0) as usize));
        self.play(draft, view)?;

        let best = self.choose(draft, view, (x, rows.start), rows.len(), entry - rows.start);
        let (mut row, gain) = (best.0, i64::from(best.1));
        self.steps.clear();
        for choices in self.choices.iter().rev() {
            let came_in = usize::from(choices[row]);
            let step = if came_in < row { Move::Down } else { Move::Up };
            self.steps.extend(std::iter::repeat_n(step, came_in.abs_diff(row)));
            self.steps.push(Move::Right);
            row = came_in;
        }
        self.steps.pop();
        self.steps.reverse();
        self.play(draft, view)?;
        Ok(gain + i64::from(self.toll) * self.steps.len() as i64)
    }

    /// Fills `choices`, and returns the row where the best path ends and its gain after tolls.
    fn choose(
        &mut self,
        draft: &Draft,
        view: &Side,
        corner: (isize, isize),
        rows: usize,
        entry: isize,
    ) -> (usize, i32) {
        let axis = |step: Move| match offset(step) {
            (0, sign) => (1, sign),
            (sign, _) => (0, sign),
        };
        let ((forward, forward_sign), (down, down_sign)) = (axis(view.along), axis(view.inward));
        let first = view.cell(corner);
        let at = <[usize; 2]>::from(draft.puzzle.size.position(first)).map(|p| p as isize);
        let strides = (draft.stride(view.along), draft.stride(view.inward));
        let gain =
            |ahead: isize| self.gains[(Size::MAX_SIDE as isize + ahead) as usize] - self.toll;

        let mut leaving = [i32::MIN / 2; ROWS];
        self.choices.clear();
        for x in 0..view.length - corner.0 {
            // The best paths that come in at each row, and the cells that its tile has to go down.
            let (mut entering, mut below) = (leaving, [0; ROWS]);
            for y in 0..rows {
                let home =
                    self.homes[first.wrapping_add_signed(x * strides.0 + y as isize * strides.1)];
                below[y] = (isize::from(home[down]) - at[down]) * down_sign - y as isize;
                entering[y] += gain(x - (isize::from(home[forward]) - at[forward]) * forward_sign);
            }
            if x == 0 {
                entering[entry as usize] = 0;
            }
            // The low bits of a total carry the row of entry through the comparisons.
            let tagged = |y: usize| i64::from(entering[y]) << 8 | y as i64;
            let mut best = [0; ROWS];
            let mut total = i64::MIN / 2;
            for y in 0..rows {
                total = tagged(y).max(total + (i64::from(gain(-below[y])) << 8));
                best[y] = total;
            }
            let (mut choices, mut total) = ([0; ROWS], i64::MIN / 2);
            for y in (0..rows).rev() {
                total = tagged(y).max(total + (i64::from(gain(below[y])) << 8));
                let best = best[y].max(total);
                (leaving[y], choices[y]) = ((best >> 8) as i32, best as u8);
            }
            self.choices.push(choices);
        }
        let end = (0..rows).max_by_key(|&y| leaving[y]).unwrap_or(0);
        (end, leaving[end])
    }

    fn play(&mut self, draft: &mut Draft, view: &Side) -> Result<(), Limit> {
        draft.reserve(self.steps.len())?;
        for &step in &self.steps {
            let from = draft.puzzle.blank;
            draft.slide(view.step(step));
            self.homes.swap(from, draft.puzzle.blank);
        }
        Ok(())
    }
}
