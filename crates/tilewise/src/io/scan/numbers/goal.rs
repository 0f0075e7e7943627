//! The goal of a numbered board, which decides which of its readings can be solved.

use super::read;
use crate::Goal;
use crate::io::scan::interpretation::Interpretation;
use crate::io::scan::raster::Raster;
use crate::io::scan::viewport::Viewport;

/// The goal is the board that `original` shows, if that has the same tiles, or else the `given` one.
pub fn with_goal(
    mut found: Interpretation,
    original: Option<&Raster>,
    given: Option<&Goal>,
) -> Interpretation {
    let solved = original.and_then(|it| read(&Viewport::whole(it, Some(found.size))));
    if let Some(solved) = solved.filter(|it| it.numbers == found.numbers) {
        // A goal need not be solvable towards the standard one, so only its rivals raise doubt.
        let (goal, doubts) = solved.cheapest();
        let numbers = solved.numbers.as_deref().unwrap_or_default();
        set_goal(&mut found, goal.homes.iter().map(|&home| numbers[home]).collect());
        if !doubts.is_empty() {
            found.suspect_all();
        }
    } else if let Some(goal) = given.and_then(|goal| goal.board(found.size).ok()) {
        set_goal(&mut found, goal.tiles().to_vec());
    }
    found
}

/// Gives each tile the home that its number has in `goal`, unless `goal` has other numbers.
fn set_goal(found: &mut Interpretation, goal: Vec<u32>) {
    let place = |number| goal.iter().position(|it| it == number);
    let places: Option<Vec<usize>> = found.numbers.iter().flatten().map(place).collect();
    let Some(places) = places else { return };
    let homes = found.hypotheses.iter_mut().flat_map(|it| &mut it.homes);
    homes.for_each(|home| *home = places[*home]);
    found.numbers = Some(goal);
}
