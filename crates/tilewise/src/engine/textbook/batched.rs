//! Batch weighted A* (Agostinelli and others 2019), or greedy search in batches, for a heuristic
//! such as a neural network, which is quick only on many states at once, and whose values need not
//! be whole numbers.
//!
//! It expands the best states until their new children fill a batch, and only then evaluates and
//! queues those. So it may expand states that A* would not. A goal is accepted only when it leads the
//! queue and no child waits for its estimate, which keeps the guarantees of `astar`.
//!
//! That is, with an admissible h and a weight W, the answer costs at most W times the least. Greedy
//! search has no such bound. A *key* is a state packed into words.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::domain::{Domain, SearchResult};
use super::node::{NodeId, START};
use super::recipe::{Strategy, TextbookSearch};
use super::tree::Tree;

/// A function that fills in the heuristic value of each key.
pub(super) type BatchEstimate<'a> = &'a dyn Fn(&[&[u64]], &mut [f64]);

/// `estimate` gets at most `batch` keys at once. The domain's own estimate is 0.
pub(super) fn search<D: Domain>(
    mut tree: Tree<D>,
    batch: usize,
    estimate: BatchEstimate,
) -> SearchResult<D::Step> {
    let TextbookSearch { recipe, run, .. } = tree.space.search;
    let (is_greedy, weight) = (recipe.strategy == Strategy::Greedy, recipe.weight.factor());
    let most_steps = tree.space.domain.most_steps();
    // The heap holds the bits of f, which for a float that is not negative sort as the float does.
    // The newest node goes first among equals. The nodes from `queued` on wait for their estimates.
    let (mut queue, mut queued) = (BinaryHeap::new(), START);
    loop {
        run.check()?;
        tree.space.budget.reserve_in_heap(&mut queue, (tree.len() - queued) as usize)?;
        for nodes in Vec::from_iter(queued..tree.len()).chunks(batch) {
            for (&node, h) in nodes.iter().zip(estimates(&tree, nodes, estimate)) {
                let f = if is_greedy { h } else { tree.g(node) as f64 + weight * h };
                queue.push((Reverse(f.to_bits()), node));
            }
        }
        queued = tree.len();

        while let Some(&(Reverse(f), node)) = queue.peek() {
            let waiting = (tree.len() - queued) as usize;
            if waiting > 0 && (waiting + most_steps > batch || tree.is_goal(node)) {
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

/// The h of each of the `nodes`. A goal gets 0, and `estimate` is not asked about it.
fn estimates<D: Domain>(tree: &Tree<D>, nodes: &[NodeId], estimate: BatchEstimate) -> Vec<f64> {
    let asked = nodes.iter().filter(|&&node| !tree.is_goal(node));
    let keys = Vec::from_iter(asked.map(|&node| tree.key(node)));
    let mut values = vec![0.0; keys.len()];
    if !keys.is_empty() {
        estimate(&keys, &mut values);
    }
    let mut values = values.into_iter();
    let value = |&node: &NodeId| if tree.is_goal(node) { None } else { values.next() };
    nodes.iter().map(value).map(Option::unwrap_or_default).collect()
}
