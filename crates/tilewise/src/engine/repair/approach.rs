//! A beam search that brings far tiles near home, in corridors or in the multi-tile metric.
//!
//! Its score is the sum of the tiles' potentials, a convex function of the distance from home. In
//! the multi-tile metric each turn of the blank adds a penalty, so the blank makes long runs while
//! those gain much. The result is only the start of a solution.
//!
//! This module is part of repair, which proves no bound. A tile's *home* is its goal cell.

use super::beam::PathBeam;
use super::extras::WallsAndGroups;
use super::offset::{length, passed};
use super::offset_board::OffsetBoard;
use crate::heuristic::potential::{POTENTIALS, UNIT};
use crate::model::board::Puzzle;
use crate::runtime::Run;
use crate::runtime::work::{Work, price};
use crate::{Limit, Move, Moves};

/// The search ends after this many layers without a gain.
const PATIENCE: usize = 200;

/// The narrowest beam, and the widest, whose boards take about a megabyte.
const NARROWEST: u64 = 4;
const WIDEST: u64 = 4000;

/// A turn costs this many times the potential for each step of a tile at the mean distance.
const TURN: f64 = 3.0;

/// Whether `work` is enough for the narrowest beam, on a puzzle of this Manhattan `distance`.
pub(crate) fn can_afford(distance: usize, work: Work) -> bool {
    price::APPROACH_EXPANSION * (2 * NARROWEST * distance as u64) <= work
}

/// Moves that lower the sum of the tiles' distances from home to `enough`, if they can.
pub(crate) fn approach(
    puzzle: &Puzzle,
    walls: &[usize],
    by_runs: bool,
    enough: usize,
    work: Work,
    run: &Run,
) -> Result<Moves, Limit> {
    let extras = WallsAndGroups { walls: walls.into(), groups: Vec::new() };
    let (mut board, mut on_detours) =
        (OffsetBoard::checked(puzzle, &extras, || run.check())?, Work::NONE);
    let (distance, potentials) = (board.distance, &POTENTIALS[..]);
    let layers = (2 + u64::from(by_runs)) * distance.saturating_sub(enough) as u64;
    let width = (work / (price::APPROACH_EXPANSION * layers)).clamp(NARROWEST, WIDEST);
    let mut beam = PathBeam::new(&mut board, width as usize);
    let (mut least, mut settled, mut held, mut last_gain) = (distance, 0, Vec::new(), 0);
    while least > enough && beam.depth() < last_gain + PATIENCE {
        run.check()?;
        let usual = least as f64 / puzzle.size.cells() as f64;
        let turn = if by_runs {
            (TURN * f64::from(UNIT) * (usual * usual.sqrt()).sqrt()) as i32
        } else {
            0
        };
        let parents = beam.leaves.len() as u64;
        let children = beam.advance(|board: &mut OffsetBoard, step: Move, last: Option<Move>| {
            let from = board.beside(board.blank, step);
            let terms = |cell, offset: [i16; 2]| {
                let (away, [x, y]) =
                    (board.away(cell, offset), offset.map(|it| usize::from(it.unsigned_abs())));
                let longer = (x.max(y) + away - length(offset)).min(potentials.len() - 1);
                (potentials[longer] + potentials[x.min(y)], away as i32)
            };
            let before = terms(from, board.offsets[from]);
            let after = terms(board.blank, passed(board.offsets[from], step));
            (after.0 - before.0 + if last == Some(step) { 0 } else { turn }, after.1 - before.1)
        });
        run.count(children as u64, parents);
        on_detours += beam.board.take_work_on_detours();
        if on_detours > work {
            beam.width = NARROWEST as usize;
        }
        let Some(best) = beam.leaves.iter().min_by_key(|leaf| leaf.score) else { break };
        let left = distance.saturating_add_signed(best.distance as isize);
        if left < least {
            (least, settled, last_gain) = (left, beam.settled.len(), beam.depth());
            held = beam.held_moves(best).collect();
        }
    }
    Ok(beam.settled[..settled].iter().copied().chain(held).collect())
}
