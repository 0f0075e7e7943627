//! The constructive method for variants: pebble motion on a graph (Wilson 1974; Kornhauser, Miller
//! and Spirakis 1984).
//!
//! It takes the connected components of the open cells, each with the witness by which theory has
//! shown it solvable, and turns those into moves without a search. The answer is valid, but usually
//! far from optimal.
//!
//! [`carry`] takes any board. It solves a corridor or a ring by shifting its tiles, and any other
//! component by a [`tour`] of one blank, after [`trades`] if the component needs several of its
//! blanks. There is also the [`Reduction`] to a permutation with one blank.
//!
//! A *variant* is a puzzle that may have walls, identical tiles, several blanks, a partial goal or
//! other move costs. The *open* cells are those without a wall. A *corridor* is a path graph, and a
//! *ring* a cycle. In a *tour*, one blank solves each biconnected component in turn. *Trades* are
//! swaps of two tiles.

mod assignment;
mod ears;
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
pub(crate) use assignment::assign;
use recorder::SlideRecorder;
pub(crate) use reduction::Reduction;
use tour::ComponentSolver;

/// A path of new cells that leaves the cells built before it, and comes back to them elsewhere.
struct Ear {
    /// The earlier cells that lie beside its first cell and its last. The two differ.
    entry: usize,
    exit: usize,
    cells: Vec<usize>,
}

/// The `slides` of a solution up to the first point at which the goal is met.
pub(crate) fn until_solved(variant: &Variant, slides: &Slides, run: &Run) -> Slides {
    let mut recorder = SlideRecorder::new(variant, run);
    recorder.enter(&Vec::from_iter(variant.geometry.open_cells()));
    slides.iter().for_each(|slide| recorder.push(slide));
    recorder.slides
}

/// Solves the components one after another, by carrying each tile home.
pub(crate) fn carry(variant: &Variant, components: &[Component], run: &Run) -> Found<Slides> {
    let bytes = ComponentSolver::BYTES_PER_CELL * variant.start.len() as u64;
    if let Err(limit) = run.admit(bytes) {
        return Found::stopped(limit, 0);
    }
    let run = &run.holding(bytes);
    let (mut recorder, mut solver) =
        (SlideRecorder::new(variant, run), ComponentSolver::new(variant, components, run));
    let outcome = components.iter().try_for_each(|component| {
        recorder.enter(&component.cells);
        match &component.witness {
            Witness::Tour(tour) => solver.tour(tour, &mut recorder),
            Witness::Track(shifts) => recorder.shift(&component.cells, shifts.clone()),
            Witness::Trades(trades) => solver.trade(trades, &mut recorder),
        }
    });
    outcome.map(|()| recorder.slides).into()
}
