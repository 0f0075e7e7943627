//! Solves a connected component with one blank, which visits its biconnected components (*blocks*)
//! in turn.
//!
//! With one blank no tile can leave its block, so each is solved alone: a cycle by a rotation, and
//! any other by the [`MeshSolver`]. Between blocks the blank keeps to one breadth-first spanning
//! tree, so that going back undoes what going there did. The goal's blank is moved along that tree
//! too, to the cell where the blank starts, so that every block is solved with the blank on its
//! *entrance*, the cell of the block that is nearest to the blank's start.
//!
//! This module is part of the constructive, suboptimal solver for pebble motion on a graph. This
//! walk of the blank is the *tour*, and its *prelude* is the slides that come before it. A *mesh*
//! is a block that is more than an edge or a cycle.

use super::mesh::MeshSolver;
use super::pebble_mover::PebbleMover;
use super::recorder::SlideRecorder;
use super::tile_swapper::TileSwapper;
use super::trades;
use crate::Limit;
use crate::engine::solvability::{Component, Tour, Trades, Witness};
use crate::model::board::BLANK;
use crate::model::problem::{FREE, Variant};
use crate::runtime::Run;

/// Solves one component after another, each in time that depends only on its own cells and moves.
pub(super) struct ComponentSolver<'a> {
    variant: &'a Variant,
    mover: PebbleMover<'a>,
    meshes: MeshSolver,
    /// For each cell, its distance from the blank that tours its component.
    depths: Vec<u32>,
    /// For each cell, whether it is blank. Only swaps of tiles use and update this.
    is_blank: Vec<bool>,
}

impl<'a> ComponentSolver<'a> {
    /// The most bytes that it takes for each cell of the board.
    pub const BYTES_PER_CELL: u64 = 300;

    pub fn new(variant: &'a Variant, components: &[Component], run: &'a Run<'a>) -> Self {
        let blank = |component: &Component| match &component.witness {
            Witness::Tour(tour) | Witness::Trades(Trades { tour, .. }) => Some(tour.blank),
            Witness::Track(_) => None,
        };
        let depths = variant.geometry.distances(components.iter().filter_map(blank));
        let (mover, meshes) =
            (PebbleMover::new(&variant.geometry, run), MeshSolver::new(&variant.labels));
        let is_blank = variant.start.iter().map(|&kind| kind == BLANK).collect();
        Self { variant, mover, meshes, depths, is_blank }
    }

    /// Solves a component that needs several of its blanks: by swaps, and then by a tour.
    pub fn trade(&mut self, trades: &Trades, recorder: &mut SlideRecorder) -> Result<(), Limit> {
        let (geometry, router) = (self.mover.geometry, &mut self.mover.router);
        let swapper =
            TileSwapper { geometry, router, is_blank: &mut self.is_blank, slides: Vec::new() };
        trades::solve(self.variant, trades, swapper, recorder)?;
        if recorder.is_solved() { Ok(()) } else { self.tour(&trades.tour, recorder) }
    }

    pub fn tour(&mut self, tour: &Tour, recorder: &mut SlideRecorder) -> Result<(), Limit> {
        tour.prelude.iter().for_each(|&slide| recorder.push(slide));
        for &cell in tour.blocks.iter().flat_map(|block| &block.cells) {
            self.meshes.group_of[cell] = self.variant.kinds[recorder.kinds[cell] as usize].group;
        }
        self.meshes.move_hole(&self.path(tour.end, tour.blank));
        (self.mover.blank, self.mover.made) = (tour.blank, recorder.slides.len());
        for block in &tour.blocks {
            self.mover.pass(block.cells.len())?;
            let MeshSolver { wanted, group_of, .. } = &self.meshes;
            let takes = |cell: usize, tile: usize| [FREE, group_of[tile]].contains(&wanted[cell]);
            if block.cells[1..].iter().all(|&cell| takes(cell, cell)) {
                continue;
            }
            self.mover.follow(&self.path(self.mover.blank, block.cells[0]))?;
            if block.is_mesh {
                self.meshes.solve(&block.cells, &mut self.mover)?;
            } else if !self.mover.turn(&block.cells, takes)? {
                return Err(Limit::Work);
            }
        }
        self.mover.follow(&self.path(self.mover.blank, tour.end))?;
        recorder.follow(tour.blank, std::mem::take(&mut self.mover.moves))
    }

    /// The cells of the path in the spanning tree, with both its ends.
    fn path(&self, mut from: usize, mut to: usize) -> Vec<usize> {
        let (mut up, mut down) = (Vec::new(), Vec::new());
        while from != to {
            let is_deeper = self.depths[from] > self.depths[to];
            let (cell, path) = if is_deeper { (&mut from, &mut up) } else { (&mut to, &mut down) };
            path.push(*cell);
            let above = self.variant.geometry.neighbours(*cell).min_by_key(|&it| self.depths[it]);
            *cell = above.unwrap_or(*cell);
        }
        up.into_iter().chain([from]).chain(down.into_iter().rev()).collect()
    }
}
