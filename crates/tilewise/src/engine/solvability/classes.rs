//! Decides a component that has several blanks and a fork (Kornhauser, Miller and Spirakis 1984).
//!
//! Two tiles can trade places at a fork that has two blanks beside it. So the rings and forks of a
//! component form *hubs*, where tiles can take any order: two hubs count as one if the number of
//! blanks is at least the length of the corridor between them, plus 2. A tile belongs to a hub if
//! it can get there with a blank to spare. Any other tile is confined to its corridor, where it can
//! never pass another.
//!
//! This module is part of the solvability test, which uses the theory of pebble motion on graphs
//! and searches no state space. A *fork* is a cell with three or more neighbours, a *ring* is a
//! cycle, and a *corridor* is a path without forks. A *block* is a biconnected component. A *home*
//! is a goal cell.

use rustc_hash::FxHashMap;

use super::biconnected::BiconnectedComponent;
use super::budget::StepBudget;
use super::obstacle::{Obstacle, Shortage};
use super::one_blank::Decider;
use super::{Refusal, Tour, Trades};
use crate::model::board::BLANK;
use crate::model::problem::{FREE, Variant};

/// Each further choice of the cells on which the blanks end is charged to the budget as this many
/// steps for each cell of the component.
const STEPS_A_CELL: usize = 200;

/// The bytes that the tree, the classes and their counts take for each cell.
const CELL_BYTES: usize = 340;

/// Tiles of one class can trade places, and no move changes a tile's class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Class {
    /// The tile can reach the hub with this number.
    Hub(usize),
    /// The tile cannot leave its corridor. The first number names that corridor. The second is how
    /// many tiles lie beyond this one, on the side away from the root of the block tree.
    Stuck(usize, usize),
}

/// A cell as a node of the block tree, whose root is a fork. A cell's parent is the *entrance* of
/// its block: the block's nearest cell to the root.
#[derive(Clone, Copy, Default)]
struct TreeCell {
    /// The node of the entrance of its block, and whether that block is only those two cells.
    entrance: usize,
    is_narrow: bool,
    /// Whether it is a fork or on a ring.
    is_in_hub: bool,
    /// The nearest hub towards the root, and the hub at the other end of its corridor, if any. Each
    /// comes with its distance in steps, which is 0 for a cell in the hub.
    above: (usize, usize),
    below: Option<(usize, usize)>,
    /// The first node of the corridor that leads down to it.
    corridor: usize,
}

/// A component's cells and nodes, each after its entrance.
struct BlockTree {
    cells: Vec<usize>,
    nodes: Vec<TreeCell>,
    blanks: usize,
}

impl BlockTree {
    fn new(
        variant: &Variant,
        (fork, blanks): (usize, usize),
        blocks: &[BiconnectedComponent],
        budget: &mut StepBudget,
    ) -> Result<Self, Refusal> {
        let count = blocks.iter().map(|block| block.cells.len() - 1).sum::<usize>();
        budget.admit(CELL_BYTES * count)?;
        let (mut cells, mut nodes) =
            (vec![fork], vec![TreeCell { is_in_hub: true, ..TreeCell::default() }]);
        let mut node_of = FxHashMap::from_iter([(fork, 0)]);
        node_of.reserve(count);
        for block in blocks {
            let (entrance, is_narrow) = (node_of[&block.cells[0]], block.cells.len() == 2);
            for &cell in &block.cells[1..] {
                budget.pass(1)?;
                let (own, (hub, steps)) = (nodes.len(), nodes[entrance].above);
                let is_in_hub = !is_narrow || variant.geometry.neighbours(cell).count() > 2;
                let above = match is_in_hub {
                    true => (if !is_narrow || steps + 3 <= blanks { hub } else { own }, 0),
                    false => (hub, steps + 1),
                };
                let corridor =
                    if nodes[entrance].is_in_hub { own } else { nodes[entrance].corridor };
                let below = None;
                nodes.push(TreeCell { entrance, is_narrow, is_in_hub, above, below, corridor });
                node_of.insert(cell, own);
                cells.push(cell);
            }
        }
        for own in (1..nodes.len()).rev() {
            let node = &mut nodes[own];
            node.below = if node.is_in_hub { Some(node.above) } else { node.below };
            let TreeCell { entrance, below, .. } = *node;
            nodes[entrance].below = below.map(|(hub, steps)| (hub, steps + 1));
        }
        Ok(Self { cells, nodes, blanks })
    }

    /// For each cell, the class of its tile, if it has one.
    fn classes(&self, is_blank: impl Fn(usize) -> bool) -> Vec<Option<Class>> {
        let count = self.nodes.len();
        // The blanks and the tiles at or below each node.
        let own = |node: usize| if is_blank(node) { (1, 0usize) } else { (0, 1) };
        let mut held = Vec::from_iter((0..count).map(own));
        for (own, node) in self.nodes.iter().enumerate().skip(1).rev() {
            held[node.entrance] =
                (held[node.entrance].0 + held[own].0, held[node.entrance].1 + held[own].1);
        }
        // A tile that stands in a hub has that hub's class, unless all the blanks are in or beyond
        // one corridor that starts at its cell.
        let of_hub = |node: &TreeCell| node.is_in_hub.then_some(Class::Hub(node.above.0));
        let mut classes = Vec::from_iter(self.nodes.iter().map(of_hub));
        for (own, node) in self.nodes.iter().enumerate().filter(|(_, node)| node.is_narrow) {
            let ((blanks, tiles), entrance) = (held[own], self.nodes[node.entrance]);
            let reach = |(hub, steps), blanks| (blanks > steps + 1).then_some(Class::Hub(hub));
            if !node.is_in_hub || blanks == 0 {
                let stuck = Class::Stuck(node.corridor, tiles.saturating_sub(1));
                classes[own] = reach(entrance.above, self.blanks - blanks).or(Some(stuck));
            }
            let down = node.below.and_then(|hub| reach(hub, blanks));
            if entrance.is_in_hub && blanks == self.blanks {
                classes[node.entrance] = down.or(Some(Class::Stuck(own, tiles)));
            } else {
                classes[node.entrance] = down.or(classes[node.entrance]);
            }
        }
        (0..count).map(|node| classes[node].filter(|_| !is_blank(node))).collect()
    }
}

/// Decides the component of `fork`, which has a piece for each home. For each choice of the cells on
/// which the blanks end, it checks that every class has the tiles that its homes ask for.
pub(super) fn trades(
    variant: &Variant,
    fork: usize,
    blanks: usize,
    decider: &mut Decider,
) -> Result<Trades, Refusal> {
    let Decider { finder, budget, .. } = decider;
    budget.pass(0)?;
    let tree = BlockTree::new(variant, (fork, blanks), &finder.split(fork), budget)?;
    let (cells, nodes) = (&tree.cells, 0..tree.cells.len());
    let wanted = |node: usize| variant.labels.wanted[cells[node]];
    let is_blank = |node: usize| variant.start[cells[node]] == BLANK;
    let starts = tree.classes(is_blank);
    // The maps get their full size at once, because growing one cannot be interrupted.
    let most_keys = cells.len().min(variant.labels.groups);
    let counts = || FxHashMap::with_capacity_and_hasher(most_keys, Default::default());
    let mut supply = counts();
    for (&cell, class) in cells.iter().zip(&starts) {
        budget.pass(1)?;
        *supply.entry((*class, variant.group_on(cell))).or_insert(0) += 1;
    }
    let ends = nodes.clone().filter(|&node| variant.takes(cells[node], BLANK));
    let (mut free, named): (Vec<_>, Vec<_>) = ends.partition(|&node| wanted(node) == FREE);
    free.sort_by_key(|&node| !is_blank(node));
    let (mut chosen, mut obstacle) = (Vec::from_iter(0..blanks - named.len()), None);
    loop {
        let mut is_end = vec![false; cells.len()];
        chosen.iter().map(|&nth| &free[nth]).chain(&named).for_each(|&node| is_end[node] = true);
        let classes = tree.classes(|node| is_end[node]);
        let (key, mut needs) = (|node: usize| (classes[node], wanted(node)), counts());
        let homes = nodes.clone().filter(|&node| !is_end[node] && wanted(node) != FREE);
        for node in homes.clone() {
            budget.pass(1)?;
            *needs.entry(key(node)).or_insert(0) += 1;
        }
        let shortage = |node: usize| {
            let (has, needs) = (supply.get(&key(node)).map_or(0, |it| *it), needs[&key(node)]);
            (has < needs).then_some((node, Shortage { home: cells[node], has, needs }))
        };
        let in_time = homes.take_while(|_| budget.pass(1).is_ok());
        let first = in_time.filter_map(shortage).min_by_key(|it| it.1.home);
        budget.pass(0)?;
        let Some((node, shortage)) = first else {
            let ends = Vec::from_iter(nodes.filter(|&it| is_end[it]).map(|node| cells[node]));
            let (blank, blocks) = (ends[0], finder.split(ends[0]));
            let tour = Tour { prelude: Vec::new(), blank, end: blank, blocks };
            let classes = cells.iter().zip(classes).filter_map(|(&cell, it)| Some((cell, it?)));
            return Ok(Trades { ends, classes: classes.collect(), tour });
        };
        obstacle.get_or_insert_with(|| {
            let own = nodes.clone().filter(|&it| starts[it] == classes[node]);
            let obstacle = Obstacle::Confined(shortage, own.map(|node| cells[node]).collect());
            let Some(&nth) = chosen.first().filter(|_| chosen.len() < free.len()) else {
                return obstacle;
            };
            obstacle.even_with(cells[free[nth]])
        });
        if !next_choice(&mut chosen, free.len()) {
            return Err(obstacle);
        }
        budget.spend(STEPS_A_CELL * cells.len())?;
    }
}

/// Advances `chosen` to the next combination of increasing numbers below `count`. It returns false
/// if there is none.
fn next_choice(chosen: &mut [usize], count: usize) -> bool {
    let most = |nth: usize| count - chosen.len() + nth;
    let Some(nth) = (0..chosen.len()).rfind(|&nth| chosen[nth] < most(nth)) else { return false };
    let first = chosen[nth] + 1;
    chosen[nth..].iter_mut().zip(first..).for_each(|(number, next)| *number = next);
    true
}
