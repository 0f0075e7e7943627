//! Answers for variants of any size, without a search.
//!
//! [`Variant::reach`] says how each room can be solved. There are two ways to make moves of that.
//! The `reduction` gives each piece a home, and leaves the permutation to an engine for ordinary
//! boards; it needs a full rectangle. A `tour` takes any room, and carries tiles home one by one,
//! after `trades` if the room needs several of its blanks.

mod assignment;
mod ears;
mod matching;
mod mesh;
mod pebble_mover;
mod recorder;
mod reduction;
mod router;
mod theta;
mod tile_swapper;
mod tour;
mod trades;

use crate::Slides;
use crate::engine::solvability::{Component, Witness};
use crate::model::problem::Variant;
use crate::runtime::{Found, Run};
use recorder::SlideRecorder;
pub(crate) use reduction::Reduction;
use tour::ComponentSolver;

/// Solves the components one after another, by carrying each tile home.
pub(crate) fn carry(variant: &Variant, rooms: &[Component], run: &Run) -> Found<Slides> {
    let bytes = ComponentSolver::BYTES_PER_CELL * variant.start.len() as u64;
    if let Err(limit) = run.admit(bytes) {
        return Found::stopped(limit, 0);
    }
    let run = &run.holding(bytes);
    let (mut recorder, mut solver) =
        (SlideRecorder::new(variant, run), ComponentSolver::new(variant, rooms, run));
    let outcome = rooms.iter().try_for_each(|room| {
        recorder.enter(&room.cells);
        match &room.witness {
            Witness::Tour(tour) => solver.tour(tour, &mut recorder),
            Witness::Track(shifts) => recorder.shift(&room.cells, shifts.clone()),
            Witness::Trades(trades) => solver.trade(trades, &mut recorder),
        }
    });
    outcome.map(|()| recorder.slides).into()
}
