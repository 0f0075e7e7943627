//! Generates random starts from which a goal can be reached, by permuting the tiles within each
//! biconnected component (*block*). A block that is a cycle is rotated. A *mesh*, which is a block
//! that is neither one edge nor a cycle, gets an even permutation, or any permutation if it is a
//! whole component with several blanks.
//!
//! A *variant* is a puzzle that may have walls, identical tiles, several blanks, a partial goal or
//! other move costs. In a goal, `?` marks a cell on which any piece may end.

use rustc_hash::FxHashSet;

use super::biconnected::BlockFinder;
use crate::model::board::{ANY, BLANK, Random, WALL, check_size, is_odd};
use crate::model::problem::{Geometry, Variant};
use crate::runtime::memory;
use crate::{Arrangement, Failure, Goal, Size};

/// A random walk by several blanks has this many steps, times the cells of the component, times the
/// board's side. All walks together have at most `LONGEST_WALK` steps.
const WALK_STEPS: usize = 200;
const LONGEST_WALK: usize = 20_000_000;

/// The most bytes that a scramble takes for each cell, with its variant and its text, and for each wall.
const CELL_BYTES: u64 = 110;
const WALL_BYTES: u64 = 200;

/// The most bytes that a scramble takes for each cell if the goal is a single ordinary board.
const BOARD_BYTES: u64 = 24;

impl Goal {
    /// An arrangement that meets this goal. Each `?` gets the lowest label that is not in use; but
    /// if no blank is named, the last `?` of the largest component gets the blank. Fails if the
    /// system has too little memory to shuffle the arrangement.
    pub(crate) fn met(&self, size: Size) -> Result<Arrangement, Failure> {
        let written = self.written();
        if self.is_one_board() {
            memory::ensure(BOARD_BYTES * size.cells() as u64)?;
        } else {
            let walls = written.iter().flat_map(|goal| goal.codes()).filter(|&&it| it == WALL);
            memory::ensure(CELL_BYTES * size.cells() as u64 + WALL_BYTES * walls.count() as u64)?;
        }
        let named = if self.is_one_board() { self } else { &Self::Standard };
        let Some(goal) = written else { return Ok(named.board(size)?.into()) };
        check_size(size, goal.size())?;
        let mut codes = goal.codes().to_vec();
        let used: FxHashSet<u32> = codes.iter().copied().collect();
        let geometry = Geometry::of(&goal);
        let last_free = |component: Vec<usize>| {
            Some((component.len(), component.into_iter().filter(|&it| codes[it] == ANY).max()?))
        };
        let free = geometry.components().filter_map(last_free).max();
        if let Some((_, cell)) = free.filter(|_| !used.contains(&BLANK)) {
            codes[cell] = BLANK;
        }
        let unused = (1..).filter(|label| !used.contains(label));
        codes.iter_mut().filter(|code| **code == ANY).zip(unused).for_each(|(code, it)| *code = it);
        Ok(Arrangement::from_codes(size, codes)?.named(goal.names()))
    }
}

/// Rearranges the start of a variant that is solved.
pub(crate) struct Shuffle<'a> {
    variant: &'a Variant,
    random: &'a mut Random,
    /// For each cell, the one on which its piece started.
    pub sources: Vec<usize>,
}

impl<'a> Shuffle<'a> {
    /// Begins with a random one of the arrangements that meet the goal.
    pub fn new(variant: &'a Variant, random: &'a mut Random) -> Self {
        let mut this = Self { variant, random, sources: (0..variant.start.len()).collect() };
        let wanted = &variant.labels.wanted;
        for mut component in variant.geometry.components() {
            component.sort_by_key(|&cell| wanted[cell]);
            component.chunk_by(|&a, &b| wanted[a] == wanted[b]).for_each(|it| _ = this.mix(it));
        }
        this
    }

    /// Changes to a random arrangement that moves can reach. All are equally likely, except in a
    /// component that has several blanks and is not a single mesh, which gets a long random walk.
    pub fn scramble(&mut self) {
        let geometry = &self.variant.geometry;
        let (mut finder, components) =
            (BlockFinder::new(geometry), Vec::from_iter(geometry.components()));
        let depths =
            geometry.distances(components.iter().filter_map(|it| self.blanks(it).first().copied()));
        for component in components {
            let blanks = self.blanks(&component);
            let Some(&blank) = blanks.first() else { continue };
            let blocks = finder.split(blank);
            if blanks.len() > 1 && matches!(&blocks[..], [block] if block.is_mesh) {
                self.mix(&component);
                continue;
            }
            for block in &blocks {
                let cells = &block.cells[1..];
                if !block.is_mesh {
                    let turn = self.random.below(cells.len());
                    self.permute(cells, &Vec::from_iter((turn..cells.len()).chain(0..turn)));
                } else if self.mix(cells) {
                    self.sources.swap(cells[0], cells[1]);
                }
            }
            let end = self.random.below(component.len());
            self.lead(component[end], &depths);
            if blanks.len() > 1 {
                let side = geometry.size.width().max(geometry.size.height()).min(component.len());
                let most = LONGEST_WALK / geometry.count_open() * component.len();
                self.walk(&component, (WALK_STEPS * side * component.len()).min(most));
            }
        }
    }

    /// Moves a blank to `end` by a shortest path. `depths` has each cell's distance from that
    /// blank.
    fn lead(&mut self, end: usize, depths: &[u32]) {
        let geometry = &self.variant.geometry;
        let before =
            |&cell: &usize| geometry.neighbours(cell).find(|&it| depths[it] < depths[cell]);
        let way = Vec::from_iter(std::iter::successors(Some(end), before));
        way.array_windows().rev().for_each(|&[to, from]| self.sources.swap(from, to));
    }

    /// Makes a random walk. In each of the `steps`, a random blank of `component` moves in a random
    /// direction, if there is a tile that way.
    fn walk(&mut self, component: &[usize], steps: usize) {
        let mut blanks = self.blanks(component);
        for _ in 0..steps {
            let mut dice = self.random.dice();
            let (nth, step) = (dice.below(blanks.len()), crate::Move::from_bits(dice.below(4)));
            let next = self.variant.geometry.neighbour(blanks[nth], step);
            if let Some(next) = next.filter(|&cell| !self.is_blank(cell)) {
                self.sources.swap(std::mem::replace(&mut blanks[nth], next), next);
            }
        }
    }

    fn is_blank(&self, cell: usize) -> bool {
        self.variant.start[self.sources[cell]] == BLANK
    }

    fn blanks(&self, component: &[usize]) -> Vec<usize> {
        component.iter().copied().filter(|&cell| self.is_blank(cell)).collect()
    }

    /// Shuffles the pieces on `cells`, and tells whether that was an odd permutation.
    fn mix(&mut self, cells: &[usize]) -> bool {
        let mut order = Vec::from_iter(0..cells.len());
        self.random.shuffle(&mut order);
        self.permute(cells, &order);
        is_odd(order)
    }

    fn permute(&mut self, cells: &[usize], order: &[usize]) {
        let sources = Vec::from_iter(order.iter().map(|&place| self.sources[cells[place]]));
        cells.iter().zip(sources).for_each(|(&cell, source)| self.sources[cell] = source);
    }
}
