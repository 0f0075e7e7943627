//! All the boards at one distance from a goal, by breadth-first search from it.

use super::budget::Budget;
use super::packed::Small;
use super::space::Space;
use super::tree::{START, Tree};
use super::{Search, Strategy, Weight};
use crate::board::Puzzle;
use crate::heuristic::Zero;
use crate::run::Run;
use crate::{Board, Limit};

pub(crate) struct Layer {
    /// The distance that was asked for, or the greatest there is if that is less.
    pub distance: usize,
    /// The tiles of its boards, end to end.
    pub tiles: Vec<u8>,
}

/// For a `goal` of up to 16 cells.
pub(crate) fn layer(goal: &Board, distance: usize, run: &Run) -> Result<Layer, Limit> {
    let (puzzle, budget) = (&Puzzle::new(goal, goal), Budget::new(run.memory));
    let (strategy, weight) = (Strategy::Bfs, Weight::ONE);
    let search = Search { puzzle, goal, strategy, weight, is_admissible: true, run };
    let mut space = Space::<Small, _>::new(&search, Zero, &budget);
    let mut tree = Tree::new(&mut space)?;
    let mut nodes = START..START + 1;
    for _ in 0..distance {
        let mut deeper = nodes.end..nodes.end;
        for node in nodes.clone() {
            for step in tree.expand(node)? {
                let child = tree.child(node, step);
                if child.best_known_g.is_none() {
                    deeper.end = tree.add(child) + 1;
                }
            }
        }
        if deeper.is_empty() {
            break;
        }
        nodes = deeper;
    }
    let distance = tree.g(nodes.start) as usize;
    let mut tiles = budget.allocate(nodes.len() * goal.size().cells())?;
    for node in nodes {
        tiles.extend(tree.board(node).tiles().iter().map(|&tile| tile as u8));
    }
    Ok(Layer { distance, tiles })
}
