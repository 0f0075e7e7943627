//! Solves a room block by block, with one blank.
//!
//! Between blocks the blank keeps to one tree of ways, so that going back undoes what going there
//! did. The goal is moved back along that tree too, to where it has the blank on its start.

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

/// It serves room after room, each in the time of its own cells and moves.
pub(super) struct ComponentSolver<'a> {
    variant: &'a Variant,
    mover: PebbleMover<'a>,
    meshes: MeshSolver,
    /// For each cell, the steps from the blank that tours its room.
    depths: Vec<u32>,
    /// For trades: where the blanks are.
    is_blank: Vec<bool>,
}

impl<'a> ComponentSolver<'a> {
    /// What it takes at most for each cell, in all its parts.
    pub const BYTES_PER_CELL: u64 = 300;

    pub fn new(variant: &'a Variant, rooms: &[Component], run: &'a Run<'a>) -> Self {
        let blank = |room: &Component| match &room.witness {
            Witness::Tour(tour) | Witness::Trades(Trades { tour, .. }) => Some(tour.blank),
            Witness::Track(_) => None,
        };
        let depths = variant.geometry.distances(rooms.iter().filter_map(blank));
        let (mover, meshes) =
            (PebbleMover::new(&variant.geometry, run), MeshSolver::new(&variant.labels));
        let is_blank = variant.start.iter().map(|&kind| kind == BLANK).collect();
        Self { variant, mover, meshes, depths, is_blank }
    }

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
        self.meshes.move_hole(&self.way(tour.end, tour.blank));
        (self.mover.blank, self.mover.made) = (tour.blank, recorder.slides.len());
        for block in &tour.blocks {
            self.mover.pass(block.cells.len())?;
            let MeshSolver { wanted, group_of, .. } = &self.meshes;
            let takes = |cell: usize, tile: usize| [FREE, group_of[tile]].contains(&wanted[cell]);
            if block.cells[1..].iter().all(|&cell| takes(cell, cell)) {
                continue;
            }
            self.mover.follow(&self.way(self.mover.blank, block.cells[0]))?;
            if block.is_mesh {
                self.meshes.solve(&block.cells, &mut self.mover)?;
            } else if !self.mover.turn(&block.cells, takes)? {
                return Err(Limit::Work);
            }
        }
        self.mover.follow(&self.way(self.mover.blank, tour.end))?;
        recorder.follow(tour.blank, std::mem::take(&mut self.mover.moves))
    }

    /// The cells of the way in the tree, with both its ends.
    fn way(&self, mut from: usize, mut to: usize) -> Vec<usize> {
        let (mut up, mut down) = (Vec::new(), Vec::new());
        while from != to {
            let is_deeper = self.depths[from] > self.depths[to];
            let (cell, way) = if is_deeper { (&mut from, &mut up) } else { (&mut to, &mut down) };
            way.push(*cell);
            let above = self.variant.geometry.neighbours(*cell).min_by_key(|&it| self.depths[it]);
            *cell = above.unwrap_or(*cell);
        }
        up.into_iter().chain([from]).chain(down.into_iter().rev()).collect()
    }
}
