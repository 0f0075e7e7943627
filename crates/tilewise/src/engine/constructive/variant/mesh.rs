//! Solves a *mesh*, a biconnected component that is more than a cycle, along its ear decomposition.
//!
//! The ears are filled from the last to the first, and each is then left alone. The ring that
//! remains is sorted by [`theta`]. Each cell gets the nearest tile of the *group* of identical
//! tiles that the goal wants there. Before the last two interchangeable cells are filled, all
//! remaining tiles are assigned at once, so that those two can settle the parity.
//!
//! The *hole* is the cell where the goal has the blank. The mesh must be known to be solvable.
//!
//! This module is part of the constructive, suboptimal solver for pebble motion on a graph. An
//! *ear* is a path that the decomposition adds, and the *ring* is the cycle that it starts from. A
//! *free* cell accepts any piece. A cell is *open* while its tile may still be moved. A *home*
//! is a goal cell, and a tile is *taken* once it has been assigned to one.

use rustc_hash::FxHashMap;

use super::ears::{Ears, ears};
use super::pebble_mover::PebbleMover;
use super::{Ear, theta};
use crate::Limit;
use crate::model::board::is_odd;
use crate::model::problem::{FREE, Labels};

/// Up to this many tiles of a group, it is quicker to look at each than at the cells round a home.
const MOST_LISTED: usize = 128;

/// The solver's record of which tiles the cells want, and which are not yet taken. Its vectors span
/// the board, and serve one mesh after another.
pub(super) struct MeshSolver {
    /// For each cell the group that it asks for, and for each tile its group.
    pub wanted: Vec<u32>,
    pub group_of: Vec<u32>,
    /// For each group, its tiles in the mesh at hand, and how many more than its homes need.
    tiles: Vec<Vec<usize>>,
    spare: Vec<i32>,
    is_taken: Vec<bool>,
    /// For each cell, the tile that has been taken for it.
    tile_for: Vec<usize>,
    is_built: Vec<bool>,
}

impl MeshSolver {
    pub fn new(labels: &Labels) -> Self {
        let cells = labels.wanted.len();
        Self {
            wanted: labels.wanted.clone(),
            group_of: vec![FREE; cells],
            tiles: vec![Vec::new(); labels.groups],
            spare: vec![0; labels.groups],
            is_taken: vec![false; cells],
            tile_for: vec![0; cells],
            is_built: vec![false; cells],
        }
    }

    /// Changes the goal as if its blank went along `path`.
    pub fn move_hole(&mut self, path: &[usize]) {
        path.array_windows().for_each(|&[from, to]| self.wanted.swap(from, to));
    }

    /// Solves the mesh of `cells`. The blank is on the first of them, and comes back there.
    pub fn solve(&mut self, cells: &[usize], mover: &mut PebbleMover) -> Result<(), Limit> {
        mover.set_open(cells, true);
        let is_named = |cell: usize| self.wanted[cell] != FREE;
        let Ears { ring, ears } = ears(cells, is_named, &mut self.is_built, mover)?;
        let path = mover.path(cells[0], ring[0], None)?;
        self.move_hole(&path);
        // This lists each cell but the hole, with the number of its ear. The ring's cells get the
        // number of the first ear.
        let mut homes = Vec::from_iter(ring[1..].iter().map(|&cell| (cell, 0)));
        for (nth, ear) in ears.iter().enumerate() {
            homes.extend(ear.cells.iter().map(|&cell| (cell, nth)));
        }
        mover.pass(cells.len())?;
        self.count_tiles(&cells[1..], &homes);
        mover.pass(cells.len())?;

        let mut first_of = FxHashMap::default();
        let twin = |&(cell, ear): &(usize, usize)| {
            Some(([first_of.insert(self.wanted[cell], cell)?, cell], ear))
        };
        let twins = homes.iter().find_map(twin);
        drop(first_of);
        mover.pass(cells.len())?;
        let last_choice = twins.map_or(ears.len() - 1, |(_, ear)| ear);
        let innermost = homes.iter().find(|&&(cell, _)| self.wanted[cell] != FREE);
        let &(innermost, last_ear) = innermost.ok_or(Limit::Work)?;
        for (nth, ear) in ears.iter().enumerate().skip(last_ear).rev() {
            if nth == last_choice {
                let left = homes.iter().take_while(|&&(_, ear)| ear <= nth).map(|it| it.0);
                self.take_all(left.collect(), ring[0], twins.map(|it| it.0), mover)?;
            }
            self.fill(ear, nth > last_choice, mover)?;
            mover.pass(1)?;
        }
        mover.walk(ring[0], None)?;
        if ring.contains(&innermost) {
            theta::finish(&ring, &ears[0], &self.tile_for, mover)?;
        }
        mover.set_open(cells, false);
        for &tile in &cells[1..] {
            let group = self.group_of[tile] as usize;
            (self.tiles[group], self.spare[group]) = (Vec::new(), 0);
        }
        self.move_hole(&Vec::from_iter(path.iter().rev().copied()));
        mover.follow(path.iter().rev())
    }

    fn count_tiles(&mut self, tiles: &[usize], homes: &[(usize, usize)]) {
        for &tile in tiles {
            self.tiles[self.group_of[tile] as usize].push(tile);
            self.spare[self.group_of[tile] as usize] += 1;
        }
        let (free, named): (Vec<_>, _) = homes.iter().partition(|it| self.wanted[it.0] == FREE);
        named.iter().for_each(|&&(cell, _)| self.spare[self.wanted[cell] as usize] -= 1);
        // A single free cell has no choice: it gets the one tile that is left over.
        if let [&(cell, _)] = free[..] {
            let mut groups = tiles.iter().map(|&tile| self.group_of[tile]);
            self.wanted[cell] = groups.find(|&it| self.spare[it as usize] > 0).unwrap_or(FREE);
        }
    }

    /// Puts tiles on the cells of `ear`, and closes them. If it `may_choose`, it first assigns
    /// those tiles.
    fn fill(&mut self, ear: &Ear, may_choose: bool, mover: &mut PebbleMover) -> Result<(), Limit> {
        mover.set_open(&ear.cells, false);
        if may_choose && !self.take_as_they_stand(&ear.cells, mover) {
            let near = if let [cell] = ear.cells[..] { cell } else { ear.entry };
            for &cell in ear.cells.iter().rev() {
                self.take_nearest(cell, near, &ear.cells, mover)?;
            }
        }
        let tiles = Vec::from_iter(ear.cells.iter().map(|&cell| self.tile_for[cell]));
        if ear.cells.iter().zip(&tiles).all(|(&cell, &tile)| mover.tile_on[cell] == tile) {
            return Ok(());
        }
        let [cell] = ear.cells[..] else { return mover.load(ear, &tiles) };
        mover.is_open[cell] = true;
        mover.carry(tiles[0], cell).map(|()| mover.is_open[cell] = false)
    }

    /// Whether the tile that stands on `from` can be taken for `home`.
    fn serves(&self, from: usize, home: usize, tile_on: &[usize], blank: usize) -> bool {
        let (tile, wanted) = (tile_on[from], self.wanted[home]);
        let group = self.group_of[tile];
        let fits = if wanted == FREE { self.spare[group as usize] > 0 } else { wanted == group };
        fits && from != blank && !self.is_taken[tile]
    }

    fn set_taken(&mut self, home: usize, tile: usize, is_taken: bool) {
        (self.tile_for[home], self.is_taken[tile]) = (tile, is_taken);
        if self.wanted[home] == FREE {
            self.spare[self.group_of[tile] as usize] += if is_taken { -1 } else { 1 };
        }
    }

    /// Assigns to each of `cells` the tile that is on it. If one of those does not fit, it assigns
    /// none.
    fn take_as_they_stand(&mut self, cells: &[usize], mover: &PebbleMover) -> bool {
        for (taken, &cell) in cells.iter().enumerate() {
            if !self.serves(cell, cell, &mover.tile_on, mover.blank) {
                cells[..taken].iter().for_each(|&it| self.set_taken(it, mover.tile_on[it], false));
                return false;
            }
            self.set_taken(cell, mover.tile_on[cell], true);
        }
        true
    }

    /// Assigns to `home` the fitting tile that is nearest to the cell `near`. Tiles on open cells
    /// come before those on `closed` ones.
    fn take_nearest(
        &mut self,
        home: usize,
        near: usize,
        closed: &[usize],
        mover: &mut PebbleMover,
    ) -> Result<(), Limit> {
        let PebbleMover { router, is_open, tile_on, cell_of, blank, geometry, .. } = mover;
        let group = self.wanted[home];
        let listed = &self.tiles[group as usize];
        let serves = |from: usize| self.serves(from, home, tile_on, *blank);
        let from = if group != FREE && listed.len() <= MOST_LISTED {
            let cells = listed.iter().filter(|&&it| !self.is_taken[it]).map(|&tile| cell_of[tile]);
            cells.min_by_key(|&cell| (!is_open[cell], geometry.size.distance(cell, near)))
        } else {
            let path = router.nearest(near, |cell| is_open[cell], serves);
            path.and_then(|mut path| path.pop())
                .or_else(|| closed.iter().copied().rfind(|&it| serves(it)))
        };
        self.set_taken(home, tile_on[from.ok_or(Limit::Work)?], true);
        mover.pass(1)
    }

    /// Assigns tiles to all `cells`, which with the `hole` are the open ones. If the parity is
    /// wrong, the `twins`, two cells that want the same group, swap theirs.
    fn take_all(
        &mut self,
        mut cells: Vec<usize>,
        hole: usize,
        twins: Option<[usize; 2]>,
        mover: &mut PebbleMover,
    ) -> Result<(), Limit> {
        cells.iter().try_for_each(|&cell| self.take_nearest(cell, cell, &[], mover))?;
        cells.push(hole);
        cells.sort_unstable();
        let source = |&cell: &usize| {
            let from = if cell == hole { mover.blank } else { mover.cell_of[self.tile_for[cell]] };
            cells.partition_point(|&it| it < from)
        };
        let is_far = mover.geometry.size.distance(mover.blank, hole) % 2 == 1;
        if is_odd(cells.iter().map(source)) != is_far {
            let [a, b] = twins.ok_or(Limit::Work)?;
            self.tile_for.swap(a, b);
        }
        Ok(())
    }
}
