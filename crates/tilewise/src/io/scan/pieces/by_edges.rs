//! Reads a picture that has no original, and judges from its seams whether it is a puzzle at all.

use super::assembly::Jigsaw;
use super::patch::Patches;
use super::seams::Seams;
use crate::io::scan::geometry::{keep_least, mean, median};
use crate::io::scan::interpretation::Interpretation;

/// The mean excess of the seams, and their mean cost. Above the first limit the tiles are not one
/// picture, and above the second they may not be.
const MOST_EXCESS: [f32; 2] = [-0.12, -0.4];
const MOST_COST: [f32; 2] = [1.5, -0.6];
/// A seam with a greater excess is broken: each of its sides fits other tiles much better.
const BROKEN: f32 = 1.5;
/// What an arrangement costs more if it cannot be solved, which settles near ties.
const UNSOLVABLE: f32 = 3.0;
/// The margin of doubt allows for readers that overstate their odds. The costs of seams do not, so
/// they count this many times.
const TRUST: f32 = 2.2;

/// The best reading by the edges alone, and whether the tiles seem to be a puzzle.
pub fn by_edges(patches: &Patches) -> (Interpretation, bool) {
    let (size, blank_costs, seams) =
        (patches.grid.size, patches.blank_costs(), Seams::new(patches));
    let jigsaw = |blank| Jigsaw { size, seams: &seams, blank, classes: &patches.classes };
    let mut blanks = Vec::from_iter(0..size.cells());
    keep_least(&mut blanks, 3, |&cell| blank_costs[cell]);
    let likely = blanks.iter().filter(|&&cell| blank_costs[cell] < blank_costs[blanks[0]] + 6.0);
    let mut found = patches.interpretation(Vec::new());
    for mut it in likely.flat_map(|&blank| jigsaw(blank).arrangements()) {
        let parity_cost = if found.is_solvable(&it) { 0.0 } else { UNSOLVABLE };
        it.cost = TRUST * (it.cost + blank_costs[it.blank] + parity_cost);
        found.hypotheses.push(it);
    }

    let best = found.cheapest().0.clone();
    let mut goal = vec![0; size.cells()];
    best.homes.iter().enumerate().for_each(|(cell, &home)| goal[home] = cell);
    let seams = Vec::from_iter(jigsaw(best.blank).seams_of(&goal));
    let excess = mean(seams.iter().map(|it| it.1.excess.min(2.0 * BROKEN)));
    let cost = mean(seams.iter().map(|it| it.1.cost));
    // Broken seams are left where the grid has a row too many or too few.
    let broken = Vec::from_iter(seams.iter().filter(|it| it.1.excess > BROKEN));
    if broken.len() > (seams.len() / 12).max(1) {
        found.suspects.extend(broken.iter().flat_map(|it| it.0));
    }
    let has_blank = patches.detail[best.blank] < 0.3 * median(patches.detail.iter().copied()) + 0.2;
    // A picture that is whole already may as well be a view through a window.
    let is_whole = best.homes.is_sorted();
    let is_within = |limit: usize| excess < MOST_EXCESS[limit] && cost < MOST_COST[limit];
    if !is_within(1) || !has_blank || is_whole {
        found.suspect_all();
    }
    (found, if has_blank { is_within(0) } else { is_within(1) && !is_whole })
}
