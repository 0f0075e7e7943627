//! The basic operations of pebble motion with one blank: walk the blank, carry a tile, load tiles
//! into an ear, and rotate a cycle.
//!
//! They work on any graph of cells, and use only the cells that are marked open. Those must be
//! biconnected, since only then can the blank go round any tile.
//!
//! This module is part of the constructive, suboptimal solver for pebble motion on a graph. An
//! *ear* is a path of cells that joins the rest of the graph only at two cells, its entry and its
//! exit.

use super::Ear;
use super::recorder::STEPS_UNCHECKED;
use super::router::Router;
use crate::engine::solvability::turns;
use crate::model::problem::Geometry;
use crate::runtime::Run;
use crate::{Limit, Moves, Slide};

/// A tile is named after the cell on which it starts. An error is a limit of the run, or
/// [`Limit::Work`] if a path is asked for that does not exist.
pub(super) struct PebbleMover<'a> {
    pub geometry: &'a Geometry,
    run: &'a Run<'a>,
    pub router: Router<'a>,
    /// For each cell its tile, and for each tile its cell.
    pub tile_on: Vec<usize>,
    pub cell_of: Vec<usize>,
    /// The cells whose tiles may still be moved.
    pub is_open: Vec<bool>,
    pub blank: usize,
    pub moves: Moves,
    /// How many slides the answer had before `moves`.
    pub made: usize,
    /// While this is set, each cell that the blank enters is added to it.
    pub recording: Option<Vec<usize>>,
}

impl<'a> PebbleMover<'a> {
    pub fn new(geometry: &'a Geometry, run: &'a Run<'a>) -> Self {
        let cells = geometry.size.cells();
        Self {
            geometry,
            run,
            router: Router::new(geometry),
            tile_on: (0..cells).collect(),
            cell_of: (0..cells).collect(),
            is_open: vec![false; cells],
            blank: 0,
            moves: Moves::new(),
            made: 0,
            recording: None,
        }
    }

    pub fn set_open(&mut self, cells: &[usize], is_open: bool) {
        cells.iter().for_each(|&cell| self.is_open[cell] = is_open);
    }

    /// Checks the limits, if there has been enough work since the last check.
    pub fn check(&mut self) -> Result<(), Limit> {
        if self.router.work < STEPS_UNCHECKED {
            return Ok(());
        }
        self.router.work = 0;
        // The moves and their copy in the answer take two bits each, and grow by doubling.
        if self.moves.len() as u64 > self.run.memory {
            return Err(Limit::Memory);
        }
        self.run.delivering(self.made + self.moves.len()).check()
    }

    /// Counts the work of a pass over `cells` cells, and then calls `check`.
    pub fn pass(&mut self, cells: usize) -> Result<(), Limit> {
        self.router.work += cells;
        self.check()
    }

    /// Takes the blank through `cells`, open or not. Each is beside the one before, or the same.
    pub fn follow<'c>(&mut self, cells: impl IntoIterator<Item = &'c usize>) -> Result<(), Limit> {
        for &from in cells {
            let to = std::mem::replace(&mut self.blank, from);
            if let Some(step) = (Slide { from, to }).blank_move(self.geometry.size) {
                self.tile_on.swap(from, to);
                self.cell_of[self.tile_on[to]] = to;
                self.moves.push_cancelling(step);
                self.recording.iter_mut().for_each(|recording| recording.push(from));
                self.router.work += 1;
            }
        }
        self.check()
    }

    /// A short path over open cells that does not touch `avoided`.
    pub fn path(
        &mut self,
        from: usize,
        to: usize,
        avoided: Option<usize>,
    ) -> Result<Vec<usize>, Limit> {
        let is_open = |cell| self.is_open[cell] && Some(cell) != avoided;
        self.router.between(from, to, is_open).ok_or(Limit::Work)
    }

    /// Takes the blank to a cell.
    pub fn walk(&mut self, to: usize, avoided: Option<usize>) -> Result<(), Limit> {
        let path = self.path(self.blank, to, avoided)?;
        self.follow(&path[1..])
    }

    /// Takes `tile` to a cell. For each of its steps, the blank goes round it to the cell ahead.
    pub fn carry(&mut self, tile: usize, to: usize) -> Result<(), Limit> {
        for &[here, next] in self.path(self.cell_of[tile], to, None)?.array_windows() {
            self.walk(next, Some(here))?;
            self.follow(&[here])?;
        }
        Ok(())
    }

    /// Puts `tiles` on the first cells of `ear`, whose cells are not open, and leaves the blank on
    /// its entry. They go in through the entry, the last first, and each pushes the earlier ones
    /// on.
    pub fn load(&mut self, ear: &Ear, tiles: &[usize]) -> Result<(), Limit> {
        let place = |cell: usize| ear.cells.iter().position(|&it| it == cell);
        if let Some(place) = place(self.blank) {
            self.follow(ear.cells[..place].iter().rev().chain([&ear.entry]))?;
        }
        for (loaded, &tile) in tiles.iter().rev().enumerate() {
            // A tile that is already further along the ear is pushed out through the exit and set
            // aside. Then the loaded tiles are moved back.
            let ahead = place(self.cell_of[tile]).map_or(0, |place| ear.cells.len() - place);
            (0..ahead).try_for_each(|_| self.push_on(ear, None))?;
            if ahead > 0 && loaded > 0 {
                let mut beside = self.geometry.neighbours(ear.exit);
                let aside = beside.find(|&cell| self.is_open[cell] && cell != ear.entry);
                self.carry(tile, aside.ok_or(Limit::Work)?)?;
                for _ in 0..ahead {
                    self.walk(ear.entry, aside)?;
                    self.follow(ear.cells.iter().chain([&ear.exit]))?;
                }
            }
            self.carry(tile, ear.entry)?;
            self.push_on(ear, Some(ear.entry))?;
        }
        Ok(())
    }

    /// Moves all the tiles of `ear` one cell towards its exit, and the tile on its entry into it.
    fn push_on(&mut self, ear: &Ear, avoided: Option<usize>) -> Result<(), Limit> {
        self.walk(ear.exit, avoided)?;
        self.follow(ear.cells.iter().rev().chain([&ear.entry]))
    }

    /// Rotates the tiles of `ring`, on whose first cell the blank is, until each other cell `takes`
    /// its tile. It returns false, with nothing moved, if no rotation does that.
    pub fn turn(
        &mut self,
        ring: &[usize],
        takes: impl Fn(usize, usize) -> bool,
    ) -> Result<bool, Limit> {
        let cells = &ring[1..];
        let fits = |&turn: &isize| {
            let later = cells.iter().cycle().skip(turn.rem_euclid(cells.len() as isize) as usize);
            cells.iter().zip(later).all(|(&cell, &from)| takes(cell, self.tile_on[from]))
        };
        let Some(turn) = turns(cells.len()).find(fits) else { return Ok(false) };
        for _ in 0..turn.abs() {
            match turn > 0 {
                true => self.follow(cells.iter().chain(&ring[..1]))?,
                false => self.follow(ring.iter().rev())?,
            }
        }
        Ok(true)
    }
}
