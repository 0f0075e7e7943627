//! Decides whether a connected component with several blanks is solvable, if it is a path (a
//! *corridor*) or a cycle (a *ring*). Its tiles cannot pass each other, so the reachable
//! arrangements are exactly those that keep their order, which in a ring is cyclic.
//!
//! This module is part of the solvability test, which uses the theory of pebble motion on graphs
//! and searches no state space. A *group* is a set of pieces that the goal does not tell apart.

use rustc_hash::FxHashSet;

use super::budget::StepBudget;
use super::obstacle::Obstacle;
use super::{Component, Refusal, Witness, turns};
use crate::model::board::BLANK;
use crate::model::problem::Variant;

/// A step that stores a state in the visited set counts as this many plain ones.
const STEP: usize = 32;

/// The bytes that the visited set needs to double, for each state that it has room for now.
const STATE_BYTES: usize = 32;

/// Decides a `component` in which no cell has more than two neighbours.
pub(super) fn component(
    variant: &Variant,
    component: &[usize],
    budget: &mut StepBudget,
) -> Result<Component, Refusal> {
    let end = component.iter().find(|&&cell| variant.geometry.neighbours(cell).count() < 2);
    let mut cells = vec![*end.unwrap_or(&component[0])];
    for last in 0..component.len() - 1 {
        let is_onward = |next: &usize| *next != cells[last.saturating_sub(1)];
        cells.extend(variant.geometry.neighbours(cells[last]).find(is_onward));
    }
    let places = Vec::from_iter((0..cells.len()).filter(|&it| variant.start[cells[it]] != BLANK));
    let (length, tiles) = (cells.len() as isize, places.len() as isize);
    for turn in turns(if end.is_some() { 1 } else { places.len() }) {
        // The index in `cells` of the tile that is the `nth` after a rotation by `turn`, and how
        // many times that rotation wraps it round the ring.
        let tile = |nth: usize| {
            let nth = nth as isize + turn;
            (places[nth.rem_euclid(tiles) as usize], nth.div_euclid(tiles))
        };
        let group = |nth| variant.group_on(cells[tile(nth).0]);
        if let Some(homes) = lay_out(variant, &cells, places.len(), group, budget)? {
            let mut shifts = vec![0; cells.len()];
            for (nth, home) in homes.into_iter().enumerate() {
                let (place, laps) = tile(nth);
                shifts[place] = home as isize - place as isize - laps * length;
            }
            return Ok(Component { cells, witness: Witness::Track(shifts) });
        }
    }
    let ring = Obstacle::Ring { cell: cells[0], cells: cells.len() };
    Err(Some(end.map_or(ring, |&end| Obstacle::Corridor(end))))
}

/// Finds an index in `cells` for each tile, in increasing order, so that the goal is met with
/// blanks on the other cells. It is a depth-first search.
fn lay_out(
    variant: &Variant,
    cells: &[usize],
    tiles: usize,
    group: impl Fn(usize) -> u32,
    budget: &mut StepBudget,
) -> Result<Option<Vec<usize>>, Refusal> {
    // A state is a pair: how many of the first cells have been filled, and how many of those got a
    // tile.
    let (mut untried, mut seen, mut path) = (vec![(0, 0)], FxHashSet::default(), Vec::new());
    while let Some((place, laid)) = untried.pop() {
        budget.spend(STEP)?;
        if seen.len() + 2 > seen.capacity() {
            budget.admit(STATE_BYTES * seen.capacity())?;
        }
        path.truncate(place);
        path.push(laid);
        let Some(&cell) = cells.get(place) else {
            return Ok(Some((0..place).filter(|&it| path[it] < path[it + 1]).collect()));
        };
        let blank = (place - laid < cells.len() - tiles && variant.takes(cell, BLANK), laid);
        let tile = (laid < tiles && variant.labels.takes(cell, group(laid)), laid + 1);
        // What stands there now is tried first.
        let choices = if variant.start[cell] == BLANK { [tile, blank] } else { [blank, tile] };
        let states = choices.into_iter().filter(|it| it.0).map(|(_, laid)| (place + 1, laid));
        untried.extend(states.filter(|&(place, laid)| seen.insert((place as u32, laid as u32))));
    }
    Ok(None)
}
