//! IDA* (Korf, 1985) on *move masks*: one iteration below one board. It generates the same nodes as
//! the [kernel on compressed pattern databases](super::chunk) and finds the same solution, the
//! first by the letters of its moves, but in half the time and with far more memory.
//!
//! The heuristic is a maximum over *views*, each a sum of pattern databases. For each pattern a
//! node holds a mask, which says of each move of its tiles whether it lowers the pattern's distance.
//! So a child is judged from its parent alone, and only one that survives reads any table.
//!
//! The open nodes are on a stack, the alphabetically first on top. A *chunk* of them is taken from
//! there and expanded in several [`passes`], and their children take their place. When the goal
//! turns up, all that lies below it comes later in the alphabet, and is dropped.

mod node;
mod passes;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;

use super::packed_path::PackedPath;
use super::root::{HIGHEST_BOUND, Root, SearchRole};
use super::slice::Slice;
use crate::Size;
use crate::pdb::MaskedViews;
use crate::runtime::arch::{InstructionSet, Kernel, Vector};
use node::MaskNode;
use passes::{CHILDREN, CHUNK, MaskExpansion};

/// A 32-bit address space has no room for masks, so their search is not compiled for one.
pub(super) const IS_COMPILED: bool = usize::BITS >= 64;

/// The nodes are made in blocks, which never move. A chunk adds less than a block to the stack, and
/// the stack holds the children of at most one chunk for each depth, so these are enough.
type NodeBlocks = [OnceCell<Vec<MaskNode>>; HIGHEST_BOUND + 3];

/// Whether this kernel can search a board of this `size` with this `bound`.
pub(super) fn serves(size: Size, bound: usize) -> bool {
    IS_COMPILED && size.cells() <= node::MOST_CELLS && bound <= HIGHEST_BOUND
}

/// Searches below the one board of `root` for a solution of exactly its bound, until `pause`, which
/// is given the nodes so far, says to stop. Paths in the result start at that board. A node records
/// only 31 moves, so of a longer solution the result has just the beginning.
pub(super) fn search(
    root: &Root,
    views: &MaskedViews,
    vectors: InstructionSet,
    pause: &dyn Fn(u64) -> bool,
) -> Slice {
    let blocks: NodeBlocks = [const { OnceCell::new() }; _];
    let first = blocks[0].get_or_init(|| vec![MaskNode::new(root, views); CHILDREN]);
    vectors.run(&mut MaskSearch {
        expansion: MaskExpansion::new(root, views, &first[0]),
        is_storing: matches!(root.role, SearchRole::Storing(..)),
        blocks: &blocks,
        stack: first.iter().collect(),
        top: 1,
        goal: None,
        pause,
    })
}

struct MaskSearch<'a> {
    expansion: MaskExpansion<'a>,
    /// The search from the goal of a bidirectional iteration stores boards, and seeks no solution.
    is_storing: bool,
    blocks: &'a NodeBlocks,
    /// The open nodes are `stack[..top]`. Those above are free, the most recently used first.
    stack: Vec<&'a MaskNode>,
    top: usize,
    goal: Option<PackedPath>,
    pause: &'a dyn Fn(u64) -> bool,
}

impl Kernel for &mut MaskSearch<'_> {
    type Output = Slice;

    #[inline(always)]
    fn run<V: Vector>(self) -> Slice {
        let (mut generated, mut expanded) = (0, 0);
        while self.top > 0 {
            if self.stack.len() < self.top + CHILDREN {
                self.add_a_block();
            }
            let first = self.top.saturating_sub(CHUNK);
            let (parents, free) = self.stack[first..].split_at(self.top - first);
            let (count, outcome) = (parents.len(), self.expansion.expand::<V>(parents, free));
            (generated, expanded) = (generated + outcome.generated, expanded + count as u64);
            // The children take their parents' place, and the parents become the first free nodes.
            self.stack.copy_within(self.top..self.top + outcome.kept, first);
            self.top = first + outcome.kept;
            self.stack[self.top..][..count].copy_from_slice(&self.expansion.parents[..count]);
            if outcome.has_goal && !self.is_storing {
                self.take_goal();
            }
            if (self.pause)(generated) {
                break;
            }
        }
        Slice {
            solution: self.goal.map(PackedPath::path),
            solved_roots: Vec::from_iter(self.goal.map(|_| 0)),
            open: PackedPath::covering(self.stack[..self.top].iter().map(|node| node.path.get())),
            generated,
            expanded,
        }
    }
}

impl MaskSearch<'_> {
    #[cold]
    fn add_a_block(&mut self) {
        let block = &self.blocks[self.stack.len() / CHILDREN];
        self.stack.extend(block.get_or_init(|| vec![self.stack[0].clone(); CHILDREN]));
    }

    /// Takes the topmost goal off the stack, with all that lies below it.
    #[cold]
    fn take_goal(&mut self) {
        let open = &mut self.stack[..self.top];
        if let Some(goal) = open.iter().rposition(|node| node.left.get() == 0) {
            self.goal = Some(open[goal].path.get());
            open.rotate_left(goal + 1);
            self.top -= goal + 1;
        }
    }
}
