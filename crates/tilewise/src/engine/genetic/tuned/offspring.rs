//! The offspring of one parent: 32 children that have its genome as a prefix, and end in random genes.
//!
//! A random gene chooses among the legal moves that do not undo the last one, so none is wasted. Of its
//! random *tail*, each child keeps the first part, up to the move after which its cost is least.
//!
//! This module is part of an island-model genetic algorithm, which is neither complete nor optimal.
//! A child's *cost* is like f = g + h: its moves so far, plus its score in the landscape. The
//! *landscape* is the inadmissible evaluation function: a weighted sum of distances and linear
//! conflicts.

use super::individual::Individual;
use super::landscape::{Landscape, MOVE};
use crate::Move;
use crate::engine::genetic::LANES;
use crate::model::board::Random;
use crate::model::cell_set::members;

/// A child is at least this many genes longer than its parent, unless it reaches the goal.
pub(super) const GROWTH: usize = 3;

/// The random genes of each child.
pub(super) const TAIL: usize = 6;

/// For each place in the tail, a gene from 0 to 15 for each child.
pub(super) type Genes = [[u8; LANES]; TAIL];

/// Draws the random genes of all the children.
#[inline]
pub(super) fn draw(random: &mut Random) -> Genes {
    const LOW_HALVES: u64 = u64::from_ne_bytes([15; 8]);
    let mut genes = [[0; LANES]; TAIL];
    for [first, second] in genes.as_flattened_mut().as_chunks_mut().0.as_chunks_mut().0 {
        let bits = random.bits();
        *first = (bits & LOW_HALVES).to_le_bytes();
        *second = (bits >> 4 & LOW_HALVES).to_le_bytes();
    }
    genes
}

/// `CHOICE[set][gene]` is the move that a gene chooses from a bit set of moves. The 16 values of a
/// gene are divided as evenly as possible among the moves of the set.
pub(super) const CHOICE: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut index = 16;
    while index < 256 {
        let (mut open, gene) = (index as u32 / 16, index % 16);
        let mut skipped = gene as u32 * open.count_ones() / 16;
        while skipped > 0 {
            open &= open - 1;
            skipped -= 1;
        }
        table[index / 16][gene] = open.trailing_zeros() as u8;
        index += 1;
    }
    table
};

/// The move that would undo the parent's last one, as a set with a bit for each move.
#[inline]
pub(super) fn reverse(parent: &Individual) -> u8 {
    parent.genome.last().map_or(0, |last| 1 << last.opposite() as u8)
}

/// The moves that a child adds: a 1 that marks the start, then two bits for each, from the highest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tail(pub u32);

impl Tail {
    #[inline]
    pub fn len(self) -> usize {
        self.0.ilog2() as usize / 2
    }

    #[inline]
    pub fn moves(self) -> impl DoubleEndedIterator<Item = Move> + Clone {
        (0..self.len()).rev().map(move |index| Move::from_bits((self.0 >> (2 * index)) as usize))
    }
}

#[derive(Debug, PartialEq)]
pub(super) struct Offspring {
    /// For each child, the part of its tail that it keeps, and what that adds to the parent's cost.
    pub tails: [u32; LANES],
    pub costs: [i32; LANES],
    /// A bit for each child whose cost is below the threshold, and which is no copy of an earlier one.
    pub promising: u32,
}

impl Offspring {
    /// No child has been evaluated yet.
    pub const NONE: Self = Self { tails: [1; LANES], costs: [i32::MAX; LANES], promising: 0 };

    /// The tail and cost of each promising child.
    #[inline]
    pub fn promising(&self) -> impl Iterator<Item = (Tail, i32)> {
        members(self.promising.into()).map(|child| (Tail(self.tails[child]), self.costs[child]))
    }
}

/// Evaluates one child after another. The parent's board is put back after each. To be promising, a
/// child must add less than `threshold` to the parent's cost.
pub(super) fn evaluate(
    parent: &mut Individual,
    genes: &Genes,
    threshold: i32,
    landscape: &Landscape,
) -> Offspring {
    let mut children = Offspring::NONE;
    for child in 0..LANES {
        let (mut blank, mut reverse, mut tail, mut change) = (parent.blank, reverse(parent), 1, 0);
        for (length, genes) in (1..).zip(genes) {
            let legal = landscape.legal(blank);
            // At the end of a board one cell wide there is no way but back.
            let open = if legal == reverse { legal } else { legal ^ reverse };
            let step = CHOICE[usize::from(open & 15)][usize::from(genes[child] & 15)];
            let step = Move::from_bits(step.into());
            change += landscape.change(&parent.homes, blank, step);
            tail = tail << 2 | step as u32;
            let to = landscape.after(blank, step);
            parent.homes.swap(blank, to);
            (blank, reverse) = (to, 1 << step.opposite() as u8);
            let cost = MOVE * length as i32 + change;
            let counts = length >= GROWTH || i64::from(change) == -parent.score;
            if counts && cost < children.costs[child] {
                (children.costs[child], children.tails[child]) = (cost, tail);
            }
        }
        parent.take_back(Tail(tail).moves(), blank, landscape);
        let is_copy = || children.tails[..child].contains(&children.tails[child]);
        children.promising |= u32::from(children.costs[child] < threshold && !is_copy()) << child;
    }
    children
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::genetic::tuned::individual::tests::{
        for_many_boards, landscape, moves, walked,
    };

    #[test]
    fn children_make_legal_moves_that_never_undo_and_cost_what_they_say() {
        let mut random = Random::new(1);
        for_many_boards(|puzzle, landscape| {
            let mut parent = Individual::founder(&puzzle, landscape);
            let children = evaluate(&mut parent, &draw(&mut random), i32::MAX, landscape);
            assert_eq!(parent, Individual::founder(&puzzle, landscape));
            for (tail, cost) in children.promising() {
                let (mut child, genome) = (puzzle.clone(), tail.moves().collect::<Vec<_>>());
                assert!(genome.iter().all(|&step| child.slide(step)));
                assert!(genome.len() >= GROWTH || child.is_solved());
                assert!(
                    puzzle.size.is_line()
                        || genome.windows(2).all(|two| two[0] != two[1].opposite())
                );
                let child = Individual { genome, ..Individual::founder(&child, landscape) };
                assert_eq!(child.cost(), parent.cost() + i64::from(cost));
            }
        });
    }

    #[test]
    fn a_child_ends_at_its_best_prefix() {
        let landscape = landscape(2, 2);
        let mut parent = Individual { genome: Vec::new(), ..walked("uldr", &landscape) };
        let children = evaluate(&mut parent, &draw(&mut Random::new(1)), i32::MAX, &landscape);
        // There are only two ways round, so the other thirty children are copies.
        assert_eq!(children.promising().count(), 2);
        let best = children.promising().min_by_key(|&(_, cost)| cost).unwrap().0;
        assert_eq!(best.moves().collect::<Vec<_>>(), moves("lurd"));
    }
}
