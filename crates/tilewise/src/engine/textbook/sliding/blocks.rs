//! Rigid pieces as a domain: the kind of piece that is anchored on each cell, and the moves of each.
//!
//! A *domain* is the state space that a textbook search, such as A*, runs on. A piece's *anchor* is
//! its first cell, and a *kind* is a set of interchangeable pieces. Every step is one move of the
//! metric, and costs 1. Both heuristics are admissible, since a move changes the place of one piece.

use super::packing::{Packing, Wide};
use crate::engine::textbook::domain::{Cost, Domain, Inverse};
use crate::engine::textbook::recipe::{Recipe, Strategy, TextbookSearch};
use crate::model::failure::refuse;
use crate::model::problem::blocks::{Block, Blocks, cells_of};
use crate::model::problem::only_ordinary;
use crate::runtime::{Found, Run};
use crate::{Code, Failure, Heuristic, Metric, Slides};

/// Searches from the start of `blocks`, which need not be solvable. Without a heuristic, h = 0.
pub(crate) fn solve_blocks(
    blocks: &Blocks,
    recipe: Recipe,
    heuristic: Option<&Heuristic>,
    run: &Run,
) -> Result<Found<Slides>, Failure> {
    refuse(recipe.order.is_some(), "move_order", " does not apply to blocks or cars")?;
    let term = |block: Block| match heuristic {
        None => Ok(0),
        Some(Heuristic::Misplaced) => Ok(u64::from(!blocks.is_goal(&[block]))),
        Some(Heuristic::Manhattan) => Ok(blocks.distance(block).unwrap_or(0)),
        Some(other) => Err(only_ordinary(&format!("the {other} heuristic"))),
    };
    let cells = blocks.size.cells();
    let all =
        (0..blocks.kinds.len() * cells).map(|it| Block { kind: it / cells, anchor: it % cells });
    let terms = &all.map(term).collect::<Result<Vec<_>, _>>()?;
    let (packing, start) = (Wide::new(cells, blocks.kinds.len() + 1), blocks.start.clone());
    let domain = RigidPieces { blocks, packing, start, terms, undoes_steps: recipe.undoes_steps };
    if recipe.strategy == Strategy::Bidirectional && domain.reversed().is_none() {
        let cause = "the method bidirectional needs a goal that names every piece";
        return Err(Failure::new(Code::Unsupported, cause));
    }
    let search = TextbookSearch { recipe, is_admissible: true, record: None, run };
    let memory = super::memory_for(recipe.strategy, domain.most_steps(), run);
    let (answer, lower_bound) = search.explore(domain, memory);
    let Some(steps) = answer.transpose() else { return Ok(Found::impossible()) };
    let anchors = |Jump { from, to }| (usize::from(from), usize::from(to));
    Ok(Found { lower_bound, ..steps.map(|it| blocks.slides(it.into_iter().map(anchors))).into() })
}

struct RigidPieces<'a> {
    blocks: &'a Blocks,
    /// A key has 0 for most cells, and on an anchor the number of its kind plus 1.
    packing: Wide,
    start: Vec<Block>,
    /// For each kind and then each anchor, what such a piece adds to the estimate.
    terms: &'a [Cost],
    undoes_steps: bool,
}

/// One move, as the anchors between which its piece goes.
#[derive(Clone, Copy)]
struct Jump {
    from: u8,
    to: u8,
}

impl RigidPieces<'_> {
    fn unpack(&self, key: &[u64]) -> Vec<Block> {
        let block = |anchor| {
            Some(Block { kind: self.packing.label_at(key, anchor).checked_sub(1)?, anchor })
        };
        (0..self.blocks.size.cells()).filter_map(block).collect()
    }

    fn term(&self, kind: usize, anchor: usize) -> Cost {
        self.terms[kind * self.blocks.size.cells() + anchor]
    }

    /// Moves the piece that is on either anchor of `jump` to the other, and returns its kind.
    fn swap(&self, key: &mut [u64], jump: Jump) -> usize {
        self.packing.swap(key, jump.from.into(), jump.to.into()) - 1
    }
}

impl Domain for RigidPieces<'_> {
    type Key = Vec<u64>;
    type Memo = Cost;
    type StoredCost = u32;
    type Step = Jump;
    type Steps = std::vec::IntoIter<Jump>;

    fn start(&self) -> (Vec<u64>, Cost) {
        let mut key = self.packing.zeros();
        self.start.iter().for_each(|it| self.packing.flip(&mut key, it.anchor, it.kind + 1));
        (key, self.start.iter().map(|it| self.term(it.kind, it.anchor)).sum())
    }

    fn is_goal(&self, key: &[u64]) -> bool {
        let mut homes = self.blocks.kinds.iter().map_while(|kind| kind.home).zip(1..);
        homes.all(|(home, label)| self.packing.label_at(key, home) == label)
    }

    fn estimate(memo: &Cost) -> Cost {
        *memo
    }

    fn steps(&self, key: &[u64], _: &Cost, last: Option<Jump>) -> Self::Steps {
        let (blocks, metric, mut steps) = (self.unpack(key), self.blocks.metric, Vec::new());
        let covered = self.blocks.covered(&blocks);
        for block in blocks {
            let from = block.anchor as u8;
            let jumps = cells_of(self.blocks.destinations(block, covered, metric));
            steps.extend(jumps.map(|to| Jump { from, to: to as u8 }));
        }
        // The piece that moved last may not go back. Where any path is one move, it may not go on.
        if let Some(last) = last.filter(|_| !self.undoes_steps) {
            steps.retain(|it| it.from != last.to || it.to != last.from && metric != Metric::Piece);
        }
        steps.into_iter()
    }

    fn most_steps(&self) -> usize {
        // Each destination of a piece has an anchor on one of its own cells, or on an empty one.
        let Blocks { size, kinds, .. } = self.blocks;
        let empty = size.cells() - self.blocks.covered(&self.start).count_ones() as usize;
        self.start.iter().map(|it| empty + kinds[it.kind].shape.count_ones() as usize).sum()
    }

    fn cost(&self, _: &[u64], _: &Cost, _: Jump) -> Cost {
        1
    }

    fn take(&mut self, key: &mut [u64], memo: &Cost, step: Jump) -> Cost {
        let kind = self.swap(key, step);
        memo + self.term(kind, step.to.into()) - self.term(kind, step.from.into())
    }

    fn undo(&self, key: &mut [u64], _: &Cost, step: Jump) {
        self.swap(key, step);
    }

    fn reversed(&self) -> Option<(Self, Inverse<Jump>)> {
        let home =
            |&Block { kind, .. }| Some(Block { kind, anchor: self.blocks.kinds[kind].home? });
        let start = self.start.iter().map(home).collect::<Option<_>>()?;
        Some((Self { start, ..*self }, |Jump { from, to }| Jump { from: to, to: from }))
    }
}
