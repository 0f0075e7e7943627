//! The searches on a domain that has nothing to do with tiles.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::domain::{Cost, Domain, Inverse, SearchResult};
use super::recipe::{Recipe, Strategy, TextbookSearch};
use super::weight::Weight;
use crate::runtime::Run;

/// The sizes of the pancakes, from the top down.
type Stack = [u64; 6];

const SORTED: Stack = [0, 1, 2, 3, 4, 5];

/// What it costs to flip this many pancakes.
type Price = fn(usize) -> Cost;

const UNIT: Price = |_| 1;
const SIZE: Price = |count| count as Cost;
/// So dear that priorities pass the queue's buckets.
const STEEP: Price = |count| 50 * (count * count) as Cost;

/// Sort a stack by turning over its top few, again and again.
#[derive(Clone, Copy)]
struct Pancakes {
    start: Stack,
    price: Price,
    most_flipped: usize,
    is_informed: bool,
}

impl Pancakes {
    /// Neighbours whose sizes are not next to each other must be parted, and a flip parts one pair.
    fn gaps(&self, stack: &[u64]) -> Cost {
        let gaps = stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count();
        if self.is_informed { gaps as Cost * (self.price)(2) } else { 0 }
    }
}

impl Domain for Pancakes {
    type Key = Stack;
    type Memo = Cost;
    type StoredCost = Cost;
    type Step = usize;
    type Steps = RangeInclusive<usize>;

    fn start(&self) -> (Stack, Cost) {
        (self.start, self.gaps(&self.start))
    }

    fn is_goal(&self, stack: &[u64]) -> bool {
        stack == SORTED
    }

    fn estimate(gaps: &Cost) -> Cost {
        *gaps
    }

    fn steps(&self, _: &[u64], _: &Cost, _: Option<usize>) -> Self::Steps {
        2..=self.most_flipped
    }

    fn most_steps(&self) -> usize {
        SORTED.len() - 1
    }

    fn cost(&self, _: &[u64], _: &Cost, count: usize) -> Cost {
        (self.price)(count)
    }

    fn take(&mut self, stack: &mut [u64], _: &Cost, count: usize) -> Cost {
        stack[..count].reverse();
        self.gaps(stack)
    }

    fn undo(&self, stack: &mut [u64], _: &Cost, count: usize) {
        stack[..count].reverse();
    }

    fn reversed(&self) -> Option<(Self, Inverse<usize>)> {
        Some((Self { start: SORTED, ..*self }, |count| count))
    }
}

/// The least cost of every stack: try each flip of each, until nothing gets cheaper.
fn least_costs(price: Price) -> HashMap<Stack, Cost> {
    let mut costs = HashMap::from([(SORTED, 0)]);
    loop {
        let before = costs.clone();
        for (stack, cost) in &before {
            for count in 2..=SORTED.len() {
                let mut flipped = *stack;
                flipped[..count].reverse();
                let known = costs.entry(flipped).or_insert(Cost::MAX);
                *known = (cost + price(count)).min(*known);
            }
        }
        if costs == before {
            return costs;
        }
    }
}

fn explore(
    domain: impl Domain<Step = usize>,
    strategy: Strategy,
    weight: f64,
) -> (SearchResult<usize>, Cost) {
    let run = &Run::new(&(), 1 << 20, 1);
    let recipe = Recipe { weight: Weight::new(weight), ..strategy.into() };
    let search = TextbookSearch { recipe, is_admissible: true, record: None, run };
    search.explore(domain, run.memory)
}

/// The flips of an answer that was replayed, their cost, and the lower bound.
fn sort(pancakes: Pancakes, strategy: Strategy, weight: f64) -> (usize, Cost, Cost) {
    let (answer, bound) = explore(pancakes, strategy, weight);
    let (flips, mut stack) = (answer.unwrap().unwrap(), pancakes.start);
    flips.iter().for_each(|&count| stack[..count].reverse());
    assert_eq!(stack, SORTED);
    (flips.len(), flips.into_iter().map(pancakes.price).sum(), bound)
}

fn pancakes(start: Stack, price: Price) -> Pancakes {
    Pancakes { start, price, most_flipped: SORTED.len(), is_informed: true }
}

#[test]
fn astar_ida_and_dijkstra_sort_every_stack_at_the_least_cost() {
    // The pancake number for six.
    assert_eq!(least_costs(UNIT).into_values().max(), Some(7));
    for price in [UNIT, SIZE] {
        let costs = least_costs(price);
        assert_eq!(costs.len(), 720);
        for (start, least) in costs {
            let informed = pancakes(start, price);
            let blind = Pancakes { is_informed: false, ..informed };
            for (pancakes, strategy) in [
                (informed, Strategy::Astar),
                (informed, Strategy::Ida),
                (blind, Strategy::Dijkstra),
            ] {
                let (_, cost, bound) = sort(pancakes, strategy, 1.0);
                assert_eq!((cost, bound), (least, least), "{strategy:?} on {start:?}");
            }
        }
    }
}

#[test]
fn the_other_searches_keep_their_promises_in_cost() {
    let fewest = least_costs(UNIT);
    for (start, least) in least_costs(SIZE) {
        let pancakes = pancakes(start, SIZE);
        for strategy in [Strategy::Astar, Strategy::Ida] {
            let (_, cost, bound) = sort(pancakes, strategy, 2.0);
            assert!(bound <= least && cost <= 2 * bound, "{strategy:?} on {start:?}");
        }
        for strategy in [Strategy::Bfs, Strategy::Bidirectional] {
            let (flips, _, bound) = sort(pancakes, strategy, 1.0);
            assert!(flips as Cost == fewest[&start] && bound <= least, "{strategy:?} on {start:?}");
        }
        assert!(sort(pancakes, Strategy::Greedy, 1.0).2 <= least, "{start:?}");
    }
}

#[test]
fn large_costs_keep_their_order() {
    for (start, least) in least_costs(STEEP) {
        assert_eq!(sort(pancakes(start, STEEP), Strategy::Astar, 1.0).1, least, "{start:?}");
    }
}

#[test]
fn a_search_that_runs_out_of_states_says_so() {
    let stuck = |most_flipped| Pancakes { most_flipped, ..pancakes([5, 4, 3, 2, 1, 0], SIZE) };
    for strategy in [Strategy::Astar, Strategy::Bfs, Strategy::Bidirectional, Strategy::Greedy] {
        assert_eq!(explore(stuck(5), strategy, 1.0).0, Ok(None));
    }
    assert_eq!(explore(stuck(1), Strategy::Ida, 1.0).0, Ok(None));
}
