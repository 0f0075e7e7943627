//! Best-first search for an estimate that is quick only on many states at once, and has fractions.
//!
//! It expands the best states until their new children fill a batch, and only then queues those.
//! So it may expand states that A* would not. A goal counts only when it leads the queue and no
//! child waits for its estimate: that keeps the argument of `astar`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::MemoryBudget;
use super::domain::{Domain, SearchResult};
use super::node::{NodeId, START};
use super::space::Space;
use super::strategy::{Strategy, TextbookSearch};
use super::tree::Tree;

/// The bits of a number that is not negative are in the same order as the number. The newest node
/// goes first among equals.
type Heap = BinaryHeap<(Reverse<u64>, NodeId)>;

pub(super) struct Batched<'a, E> {
    /// For `Astar` or `Greedy`.
    pub search: TextbookSearch<'a>,
    /// The most states for one call of `estimate`.
    pub batch: usize,
    /// Fills in a value for each key. The domain's own estimate is 0.
    pub estimate: E,
}

impl<E: Fn(&[&[u64]], &mut [f64])> Batched<'_, E> {
    /// As [`TextbookSearch::explore`].
    pub fn explore<D: Domain>(&self, domain: D, memory: u64) -> (SearchResult<D::Step>, u64) {
        let budget = MemoryBudget::new(memory);
        let mut space = Space::new(domain, &self.search, &budget);
        let most_steps = space.domain.most_steps();
        let answer = match space.is_at_goal() {
            true => Ok(Some(Vec::new())),
            false => Tree::new(&mut space).and_then(|tree| self.find_goal(tree, most_steps)),
        };
        space.report();
        (answer, space.lower_bound())
    }

    fn find_goal<D: Domain>(&self, mut tree: Tree<D>, most_steps: usize) -> SearchResult<D::Step> {
        let is_greedy = self.search.recipe.strategy == Strategy::Greedy;
        let weight = self.search.recipe.weight.factor();
        // The nodes from `queued` on wait for their estimates.
        let (mut queue, mut queued) = (Heap::new(), START);
        loop {
            self.search.run.check()?;
            tree.budget().reserve_in_heap(&mut queue, (tree.len() - queued) as usize)?;
            for batch in Vec::from_iter(queued..tree.len()).chunks(self.batch) {
                for (&node, h) in batch.iter().zip(self.estimates(&tree, batch)) {
                    let f = if is_greedy { h } else { tree.g(node) as f64 + weight * h };
                    queue.push((Reverse(f.to_bits()), node));
                }
            }
            queued = tree.len();

            while let Some(&(Reverse(f), node)) = queue.peek() {
                let waiting = (tree.len() - queued) as usize;
                if waiting > 0 && (waiting + most_steps > self.batch || tree.is_goal(node)) {
                    break;
                }
                queue.pop();
                if !tree.is_waiting(node) {
                    continue;
                } else if waiting == 0 && (!is_greedy || node == START) {
                    tree.prove((f64::from_bits(f) / weight) as u64);
                }
                if tree.is_goal(node) {
                    return Ok(Some(tree.path_to(node)));
                }
                for step in tree.expand(node)? {
                    let next = tree.successor(node, step);
                    if next.best_known_g.is_none_or(|known| !is_greedy && next.g < known) {
                        tree.add(next);
                    }
                }
            }
            if queued == tree.len() {
                return Ok(None);
            }
        }
    }

    /// The estimate is not asked about a goal.
    fn estimates<D: Domain>(&self, tree: &Tree<D>, nodes: &[NodeId]) -> Vec<f64> {
        let asked = nodes.iter().filter(|&&node| !tree.is_goal(node));
        let keys = Vec::from_iter(asked.map(|&node| tree.key(node)));
        let mut values = vec![0.0; keys.len()];
        if !keys.is_empty() {
            (self.estimate)(&keys, &mut values);
        }
        let mut values = values.into_iter();
        let value = |&node: &NodeId| if tree.is_goal(node) { None } else { values.next() };
        nodes.iter().map(value).map(Option::unwrap_or_default).collect()
    }
}
