//! Shortens a solution by solving stretches of it again.
//!
//! Any two boards on a path are a puzzle. It is smaller than the whole, so a beam comes nearer to
//! its shortest solution; and it can be solved from either end. That puzzle depends only on the way
//! that the blank takes, so a stretch needs no board but the rectangle around that way, and a pass
//! over a solution takes time in proportion to its length.

use super::attempt::{Allowance, attempt};
use crate::engine::constructive::region::{Region, offset};
use crate::model::board::Puzzle;
use crate::runtime::Run;
use crate::runtime::work::Work;
use crate::{Limit, Move, Moves, Size};

/// A stretch in a rectangle of more cells is too much for a beam.
pub(crate) const STRETCH_CELLS: usize = 1024;

const SHORTEST_STRETCH: usize = 60;

/// Moves that are being shortened.
pub(crate) struct Route {
    size: Size,
    blank: usize,
    pub moves: Moves,
}

impl Route {
    pub fn new(start: &Puzzle, moves: Moves) -> Self {
        Self { size: start.size, blank: start.blank, moves }
    }

    /// Makes passes with longer and longer stretches, each from the other end than the one before.
    /// A pass takes a small part of `work`. What is gained before a limit is kept.
    pub fn shorten(&mut self, work: Work, memory: u64, run: &Run) -> Result<(), Limit> {
        let (mut length, mut backwards) = (SHORTEST_STRETCH, true);
        while length < self.moves.len() {
            let each = Allowance::Work((work / 16).times(length as f64 / self.moves.len() as f64));
            self.pass(length, |puzzle, known| {
                run.check()?;
                solve_again(puzzle, backwards, each, known, memory, run)
            })?;
            (length, backwards) = (length * 3 / 2, !backwards);
        }
        Ok(())
    }

    /// Has `solve` answer stretches of `length`, which overlap by half. An answer that is as long
    /// is taken too: it passes through other boards, which gives later stretches new ends.
    fn pass(
        &mut self,
        length: usize,
        solve: impl Fn(&Puzzle, usize) -> Result<Moves, Limit>,
    ) -> Result<(), Limit> {
        let old = std::mem::take(&mut self.moves);
        let (mut rest, mut stretch, mut blank) = (old.iter(), Vec::new(), self.blank);
        let mut outcome = Ok(());
        while rest.len() > 0 && outcome.is_ok() {
            for step in stretch.drain(..stretch.len().saturating_sub(length / 2)) {
                self.moves.push_cancelling(step);
                blank = blank.wrapping_add_signed(self.size.offsets()[step as usize]);
            }
            stretch.extend(rest.by_ref().take(length - stretch.len()));
            let puzzle = puzzle_of(self.size, blank, &stretch);
            if let Some(puzzle) = puzzle.filter(|puzzle| puzzle.manhattan() < stretch.len()) {
                match solve(&puzzle, stretch.len()) {
                    Ok(moves) if moves.len() <= stretch.len() => stretch = moves.iter().collect(),
                    solved => outcome = solved.map(drop),
                }
            }
        }
        stretch.into_iter().chain(rest).for_each(|step| self.moves.push_cancelling(step));
        outcome
    }
}

/// One attempt at a puzzle that has a solution of a `known` length, perhaps from its goal.
pub(crate) fn solve_again(
    puzzle: &Puzzle,
    backwards: bool,
    allowance: Allowance,
    known: usize,
    memory: u64,
    run: &Run,
) -> Result<Moves, Limit> {
    if backwards {
        let turned = puzzle.goal().towards(puzzle);
        return attempt(&turned, allowance, Some(known), memory, run).map(|it| it.reversed());
    }
    attempt(puzzle, allowance, Some(known), memory, run)
}

/// The puzzle that `steps` solve from `blank`, on the cells around their way, unless those are too
/// many.
fn puzzle_of(size: Size, blank: usize, steps: &[Move]) -> Option<Puzzle> {
    let start = size.position(blank);
    let way = steps.iter().scan(start, |(x, y), &step| {
        (*x, *y) = (x.wrapping_add_signed(offset(step).0), y.wrapping_add_signed(offset(step).1));
        Some((*x, *y))
    });
    let region = Some(Region::around(size, start, way)).filter(|it| it.cells() <= STRETCH_CELLS)?;
    let first = Puzzle {
        size: Size::new(region.width, region.height).ok()?,
        homes: (0..region.cells() as u32).collect(),
        blank: (start.1 - region.top) * region.width + start.0 - region.left,
    };
    let mut last = first.clone();
    steps.iter().for_each(|&step| _ = last.slide(step));
    Some(first.towards(&last))
}
