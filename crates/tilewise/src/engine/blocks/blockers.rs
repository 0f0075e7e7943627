//! The blocking heuristic: an admissible estimate that counts the pieces in a named piece's way.
//!
//! A piece that the goal names needs some moves along its path, and each piece that lies on that
//! path needs at least one. The estimate is the least such sum over all its paths, plus the moves
//! that the other named pieces would need alone. It is the greatest of these over the named pieces.
//!
//! Finding the path that meets the fewest pieces is NP-hard (minimum constraint removal). So a
//! branch and bound only decides whether the estimate is within a given number of moves.

use super::budget::Steps;
use crate::model::problem::blocks::{Bitboard, Block, Blocks, cells_of};
use crate::{Limit, Metric};

pub(super) struct Blockers<'a> {
    blocks: &'a Blocks,
    /// For each named kind and each anchor, the moves that its piece would need alone.
    alone: Vec<Vec<u64>>,
    /// For each piece that could be in the way, the anchors that it denies to a named piece.
    obstacles: Vec<Bitboard>,
}

impl<'a> Blockers<'a> {
    pub fn new(blocks: &'a Blocks) -> Self {
        let named = blocks.kinds.iter().take_while(|kind| kind.home.is_some()).count();
        let distances = |kind| {
            let distance = |anchor| blocks.distance(Block { kind, anchor }).unwrap_or(0);
            (0..blocks.size.cells()).map(distance).collect()
        };
        Self { blocks, alone: (0..named).map(distances).collect(), obstacles: Vec::new() }
    }

    fn alone(&self, Block { kind, anchor }: Block) -> u64 {
        self.alone.get(kind).map_or(0, |distances| distances[anchor])
    }

    /// Whether the estimate for these `pieces` is at most so many `moves`. The piece with the index
    /// `absent` is left out, so that a no holds wherever that piece may be.
    pub fn allow(
        &mut self,
        pieces: &[Block],
        absent: Option<usize>,
        moves: u64,
        steps: &mut Steps,
    ) -> Result<bool, Limit> {
        let present =
            || pieces.iter().enumerate().filter(|it| Some(it.0) != absent).map(|it| *it.1);
        let Some(spare) = moves.checked_sub(present().map(|it| self.alone(it)).sum()) else {
            return Ok(false);
        };
        for block in present().take_while(|it| it.kind < self.alone.len()) {
            let (kind, alone) = (&self.blocks.kinds[block.kind], self.alone(block));
            let Some(home) = kind.home.filter(|_| alone > 0).map(|home| 1 << home) else {
                continue;
            };
            let mut left = Some(spare);
            self.obstacles.clear();
            steps.take(1)?;
            // A named piece that is not at home is counted already.
            for other in present() {
                if self.alone(other) == 0 {
                    let body = self.blocks.covered(&[other]);
                    match cells_of(kind.shape).fold(0, |all, cell| all | body >> cell) & kind.places
                    {
                        0 => {}
                        denied if denied & home == 0 => self.obstacles.push(denied),
                        _ => left = left.and_then(|left| left.checked_sub(1)),
                    }
                }
            }
            let Some(spare) = left else { return Ok(false) };
            let mut journey = Journey { blocks: self.blocks, block, home, alone, steps };
            if !journey.is_possible(&mut self.obstacles, 0, spare)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The way of one named piece to its `home`, which would take so many moves were it `alone`.
struct Journey<'a, 'r> {
    blocks: &'a Blocks,
    block: Block,
    home: Bitboard,
    alone: u64,
    steps: &'a mut Steps<'r>,
}

impl Journey<'_, '_> {
    /// The anchors that it reaches without the `denied` ones and with so many `spare` moves. It may
    /// stop once its home is among them.
    fn reach(&mut self, denied: Bitboard, spare: u64) -> Result<Bitboard, Limit> {
        let (kind, width) = (&self.blocks.kinds[self.block.kind], self.blocks.size.width());
        let mut near = 1 << self.block.anchor;
        for _ in 0..self.alone + spare {
            self.steps.take(1)?;
            let further = kind.spread(width, self.blocks.metric, near, !denied);
            if std::mem::replace(&mut near, further) == further || near & self.home != 0 {
                break;
            }
        }
        Ok(near)
    }

    /// Whether it gets home with so many `spare` moves, if one move takes away any of the
    /// `obstacles`. The `fixed` anchors stay denied.
    fn is_possible(
        &mut self,
        mut obstacles: &mut [Bitboard],
        mut fixed: Bitboard,
        spare: u64,
    ) -> Result<bool, Limit> {
        let near = self.reach(obstacles.iter().fold(fixed, |all, it| all | it), spare)?;
        if near & self.home != 0 || spare == 0 {
            return Ok(near & self.home != 0);
        }
        // Some obstacle that borders on those anchors has to go. One that has been tried stays.
        let (kind, width) = (&self.blocks.kinds[self.block.kind], self.blocks.size.width());
        let border = kind.spread(width, Metric::Single, near, kind.places);
        while let Some(index) = obstacles.iter().position(|it| it & border & !fixed != 0) {
            obstacles.swap(0, index);
            let (tried, others) = obstacles.split_at_mut(1);
            if self.is_possible(others, fixed, spare - 1)? {
                return Ok(true);
            }
            (fixed, obstacles) = (fixed | tried[0], others);
            if self.reach(fixed, spare - 1)? & self.home == 0 {
                break;
            }
        }
        Ok(false)
    }
}
