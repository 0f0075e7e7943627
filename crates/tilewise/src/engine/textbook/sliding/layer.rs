//! All the boards at one distance from a goal, by breadth-first search.

use super::packing::{Packing, Small};
use super::tiles::Tiles;
use crate::engine::textbook::budget::MemoryBudget;
use crate::engine::textbook::node::START;
use crate::engine::textbook::recipe::{Strategy, TextbookSearch};
use crate::engine::textbook::space::Space;
use crate::engine::textbook::tree::Tree;
use crate::heuristic::Zero;
use crate::model::board::Puzzle;
use crate::runtime::Run;
use crate::{Board, Limit};

pub(crate) struct DistanceLayer {
    /// The distance that was asked for, or the greatest there is if that is less.
    pub distance: usize,
    /// The tiles of its boards, end to end.
    pub tiles: Vec<u8>,
}

/// The boards that are exactly `distance` moves from a `goal` of up to 16 cells.
pub(crate) fn layer(goal: &Board, distance: usize, run: &Run) -> Result<DistanceLayer, Limit> {
    let (budget, puzzle) = (MemoryBudget::new(run.memory), Puzzle::new(goal, goal));
    let search =
        TextbookSearch { recipe: Strategy::Bfs.into(), is_admissible: true, record: None, run };
    let tiles = Tiles::new(&puzzle, goal, Small, (Zero, ()), &search.recipe);
    let mut space = Space::new(tiles, &search, &budget);
    let mut tree = Tree::new(&mut space)?;
    let (mut nodes, mut reached) = (START..tree.len(), 0);
    while reached < distance {
        for node in nodes.clone() {
            tree.expand(node)?.for_each(|step| _ = tree.add_if_new(node, step));
        }
        if tree.len() == nodes.end {
            break;
        }
        (nodes, reached) = (nodes.end..tree.len(), reached + 1);
    }
    let mut tiles = budget.allocate(nodes.len() * goal.tiles().len())?;
    for node in nodes {
        let board = goal.rearranged(|cell| Small.label_at(tree.key(node), cell));
        tiles.extend(board.tiles().iter().map(|&tile| tile as u8));
    }
    Ok(DistanceLayer { distance: reached, tiles })
}
