//! Decides whether a connected component with one blank is solvable, from its biconnected
//! components (*blocks*). A block is one edge, a cycle (a *ring*), or a *mesh* of several cycles.
//!
//! Blocks meet only at cut vertices, and the blank can come back to a block only through the cell
//! by which it left. So each block keeps the same tiles for good. In the end they fill all its
//! cells but the *hole*, which is the block's nearest cell to the blank's final position. In a ring
//! the tiles keep their cyclic order. In a mesh they reach exactly the arrangements of one parity
//! (Wilson 1974, whose exceptional graph does not occur in a grid).
//!
//! A *group* is a set of pieces that the goal does not tell apart. A *home* is a goal cell. A
//! *free* cell accepts any piece. A *tour* is the plan by which the blank solves each block in
//! turn, and its *prelude* is the slides that come first.

use super::biconnected::{BiconnectedComponent, BlockFinder};
use super::budget::StepBudget;
use super::obstacle::{Obstacle, Shortage};
use super::{Refusal, Tour};
use crate::Slide;
use crate::model::board::is_odd;
use crate::model::problem::{FREE, Variant};
use crate::runtime::Run;

/// The decider's arrays are reused, so that each component takes time in proportion to its own
/// cells.
pub(super) struct Decider<'a> {
    variant: &'a Variant,
    pub finder: BlockFinder<'a>,
    /// For each cell, the group of its piece.
    groups: Vec<u32>,
    /// For each group, the number of its pieces minus the number of its homes, among the cells that
    /// are being examined. Between uses, all entries are 0.
    spare: Vec<i32>,
    /// For each cell, how many more blocks fail if the blank ends there than if it ends on
    /// the cell where it started.
    more_failures: Vec<i32>,
    pub budget: StepBudget<'a>,
}

impl<'a> Decider<'a> {
    pub fn new(variant: &'a Variant, run: &'a Run<'a>) -> Self {
        let cells = variant.start.len();
        let group = |&kind: &u32| variant.kinds.get(kind as usize).map_or(FREE, |kind| kind.group);
        Self {
            variant,
            finder: BlockFinder::new(&variant.geometry),
            groups: variant.start.iter().map(group).collect(),
            spare: vec![0; variant.labels.groups],
            more_failures: vec![0; cells],
            budget: StepBudget::new(run),
        }
    }

    /// Plans a tour that solves a component with one blank, which is on the cell `blank` after the
    /// slides of `prelude`.
    pub fn tour(&mut self, blank: usize, prelude: Vec<Slide>) -> Result<Tour, Refusal> {
        self.budget.pass(0)?;
        prelude.iter().for_each(|slide| self.groups.swap(slide.from, slide.to));
        let blocks = self.finder.split(blank);
        let end = self.end(blank, &blocks);
        prelude.iter().rev().for_each(|slide| self.groups.swap(slide.from, slide.to));
        Ok(Tour { prelude, blank, end: end?, blocks })
    }

    /// The nearest cell on which the blank can end with every block solved.
    fn end(&mut self, blank: usize, blocks: &[BiconnectedComponent]) -> Result<usize, Refusal> {
        let holes: Option<Vec<_>> = blocks.iter().map(|block| self.holes(block)).collect();
        let (holes, mut failures) = (holes.ok_or(None)?, 0);
        self.budget.pass(holes.iter().map(Vec::len).sum())?;
        self.more_failures[blank] = 0;
        for (BiconnectedComponent { cells, .. }, holes) in blocks.iter().zip(&holes) {
            let beside_it = self.more_failures[cells[0]] - i32::from(!holes[0]);
            failures += i32::from(!holes[0]);
            for (&cell, &works) in cells.iter().zip(holes) {
                self.more_failures[cell] = beside_it + i32::from(!works);
            }
        }
        let cells = blocks.iter().flat_map(|block| &block.cells[1..]).copied().chain([blank]);
        let ends = cells.filter(|&cell| self.variant.labels.takes(cell, self.groups[blank]));
        let size = self.variant.geometry.size;
        let rank = |&cell: &usize| (self.more_failures[cell], size.distance(blank, cell));
        let end = ends.clone().min_by_key(rank).ok_or(None)?;
        if failures + self.more_failures[end] == 0 {
            return Ok(end);
        }
        let mut on_the_way = end;
        for (block, holes) in blocks.iter().zip(&holes).rev() {
            let hole = block.cells.iter().position(|&cell| cell == on_the_way);
            on_the_way = hole.map_or(on_the_way, |_| block.cells[0]);
            if !holes[hole.unwrap_or(0)] {
                let is_forced = ends.count() == 1;
                let obstacle = self.obstacle(block, hole.unwrap_or(0));
                return Err(Some(if is_forced { obstacle } else { obstacle.even_with(end) }));
            }
        }
        Err(None)
    }

    /// Why `block` fails with this hole.
    fn obstacle(&mut self, block: &BiconnectedComponent, hole: usize) -> Obstacle {
        let (tiles, mut homes) = (&block.cells[1..], block.cells.clone());
        homes.remove(hole);
        let (cell, cells) = (*block.cells.iter().min().unwrap_or(&0), block.cells.len());
        match self.shortage(tiles, &homes) {
            Some(shortage) => Obstacle::Confined(shortage, tiles.to_vec()),
            None if block.is_mesh => Obstacle::Parity { cell, cells, swap: [tiles[0], tiles[1]] },
            None => Obstacle::Ring { cell, cells },
        }
    }

    /// Finds a group that has more homes among the cells `homes` than pieces on the cells `pieces`.
    pub fn shortage(&mut self, pieces: &[usize], homes: &[usize]) -> Option<Shortage> {
        let wanted = &self.variant.labels.wanted;
        self.tally(pieces, homes, 1);
        let home = homes.iter().copied().filter(|&home| self.is_short(home)).min();
        self.tally(pieces, homes, -1);
        let home = home?;
        let has = pieces.iter().filter(|&&cell| self.groups[cell] == wanted[home]).count();
        let needs = homes.iter().filter(|&&cell| wanted[cell] == wanted[home]).count();
        Some(Shortage { home, has, needs })
    }

    /// Adds `pieces` to the counts in `spare` and takes `homes` off, or with a `sign` of −1 undoes that.
    fn tally(&mut self, pieces: &[usize], homes: &[usize], sign: i32) {
        let wanted = &self.variant.labels.wanted;
        pieces.iter().for_each(|&cell| self.spare[self.groups[cell] as usize] += sign);
        homes.iter().for_each(|&cell| self.spare[wanted[cell] as usize] -= sign);
    }

    fn is_short(&self, home: usize) -> bool {
        let group = self.variant.labels.wanted[home];
        group != FREE && self.spare[group as usize] < 0
    }

    /// For each cell of `block`, whether its tiles can be solved with that as the hole.
    fn holes(&mut self, block: &BiconnectedComponent) -> Option<Vec<bool>> {
        self.budget.pass(block.cells.len()).ok()?;
        if block.is_mesh { Some(self.in_mesh(&block.cells)) } else { self.in_ring(&block.cells) }
    }

    /// [`Self::holes`] for a ring, in which each rotation of the tiles is tried.
    fn in_ring(&mut self, cells: &[usize]) -> Option<Vec<bool>> {
        let (wanted, tiles) = (&self.variant.labels.wanted, cells.len() - 1);
        let named = Vec::from_iter((0..=tiles).filter(|&place| wanted[cells[place]] != FREE));
        let mut changes = vec![0; tiles + 2];
        for turn in 0..tiles {
            let mut steps = 0;
            // The hole takes up a place in the ring, so the cells before it are compared with the
            // tiles at a shift of `turn + 1`, and those after it at `turn`. This rotation works for
            // every hole from `first` to `last`.
            let mut fails = |place: usize, shift: usize| {
                steps += 1;
                self.groups[cells[1 + (place + shift) % tiles]] != wanted[cells[place]]
            };
            let last = named.iter().find(|&&place| fails(place, turn + 1)).map_or(tiles, |it| *it);
            let first = named.iter().rfind(|&&place| fails(place, turn)).map_or(0, |it| *it);
            if first <= last {
                changes[first] += 1;
                changes[last + 1] -= 1;
            }
            self.budget.spend(steps).ok()?;
        }
        let sums = changes[..=tiles].iter().scan(0, |sum, change| {
            *sum += change;
            Some(*sum > 0)
        });
        Some(sums.collect())
    }

    /// [`Self::holes`] for a mesh, which needs a tile for each home, and the right parity unless two
    /// tiles may trade homes.
    fn in_mesh(&mut self, cells: &[usize]) -> Vec<bool> {
        let (wanted, size) = (&self.variant.labels.wanted, self.variant.geometry.size);
        self.tally(&cells[1..], cells, 1);
        let is_short = Vec::from_iter(cells.iter().map(|&cell| self.is_short(cell)));
        let mut missing = 0;
        for &cell in cells {
            let spare = std::mem::take(&mut self.spare[wanted[cell] as usize]);
            missing -= if wanted[cell] == FREE { 0 } else { spare.min(0) };
        }
        cells.iter().for_each(|&cell| self.spare[self.groups[cell] as usize] = 0);
        let has_tiles = |hole: usize| missing == i32::from(is_short[hole]);
        let is_free = |hole: usize| wanted[cells[hole]] == FREE;
        let free = (0..cells.len()).filter(|&hole| is_free(hole)).count();
        let has_choice = |hole: usize| free - usize::from(is_free(hole)) >= 2;
        // The permutation's parity is computed for only one choice of hole, `model`. The
        // permutation for any other hole differs from that by one swap, so it has the opposite
        // parity.
        let model = (0..cells.len()).find(|&it| has_tiles(it) && (missing > 0 || is_free(it)));
        let model = model.filter(|&hole| !has_choice(hole));
        let forced =
            model.and_then(|hole| Some((hole, is_odd(self.only_assignment(cells, hole)?))));
        let has_parity = |hole: usize| {
            let is_far = size.distance(cells[0], cells[hole]) % 2 == 1;
            forced.is_none_or(|(model, is_odd)| is_odd ^ (hole != model) == is_far)
        };
        (0..cells.len()).map(|it| has_tiles(it) && (has_choice(it) || has_parity(it))).collect()
    }

    /// The permutation that solves the block: for each of `cells`, the index in `cells` of its
    /// piece's home. It is `None` if two tiles are of one group, since the permutation is then not
    /// unique. Apart from the `hole`, at most one cell may be free, and every other cell must have
    /// a tile of its group in the block.
    fn only_assignment(&mut self, cells: &[usize], hole: usize) -> Option<Vec<usize>> {
        let Self { variant, groups, spare, .. } = self;
        let tiles = cells[1..].iter().map(|&cell| groups[cell] as usize);
        let are_distinct = tiles.clone().all(|group| std::mem::replace(&mut spare[group], 1) == 0);
        tiles.clone().for_each(|group| spare[group] = 0);
        if !are_distinct {
            return None;
        }
        // `spare` is borrowed as a map from each group to the index of its home, plus 1.
        let homes = (0..cells.len()).filter(|&place| place != hole);
        let homes = homes.map(|place| (variant.labels.wanted[cells[place]] as usize, place));
        homes.clone().for_each(|(group, place)| spare[group] = place as i32 + 1);
        let free = homes.clone().min().map_or(hole, |(_, place)| place);
        let home = |group: usize| (spare[group] as usize).checked_sub(1).unwrap_or(free);
        let assignment = [hole].into_iter().chain(tiles.map(home)).collect();
        homes.for_each(|(group, _)| spare[group] = 0);
        Some(assignment)
    }
}
