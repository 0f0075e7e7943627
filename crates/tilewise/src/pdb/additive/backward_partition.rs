//! A fixed set of patterns whose tables estimate the distance to *any* board, for bidirectional
//! search.
//!
//! The goal's patterns leave out one cell, that of its blank, but a start may have its blank
//! anywhere. So the backward partition covers the whole board with blocks, and the block that holds
//! the target's blank gives that cell up. Each block is then mapped by a symmetry to a standard
//! place, so that blocks of the same form share one table. The 5x5 board needs seven tables, two of
//! which the goal has too.

use super::layout::Regions;
use super::partition;
use super::pattern::Pattern;
use crate::Size;
use crate::model::board::Symmetry;
use crate::model::cell_set::{CellSet, members};
use crate::pdb::open_cells::OpenCells;

/// Four blocks of six round the middle cell, which goes to the block that gives one up. With the
/// blank in a corner, this is Korf and Felner's partition.
const PINWHEEL: &str = "aabbb aabbb aa.cc dddcc dddcc";

/// A pattern, and the symmetry that maps the board to the orientation of its table.
pub(super) type Turned = (Symmetry, Pattern);

#[derive(Debug)]
pub(crate) struct BackwardPartition {
    open_cells: OpenCells,
    coverings: [Vec<CellSet>; 2],
    /// The patterns whose tables are loaded already. They are used wherever they fit.
    known: Vec<Pattern>,
}

/// Two ways to cover `open_cells` with blocks of up to `largest` cells, as different as can be.
/// They are chosen on `upright`, which is the same board in the orientation of its tables.
pub(super) fn coverings(
    open_cells: OpenCells,
    upright: OpenCells,
    largest: usize,
) -> [Vec<CellSet>; 2] {
    let drawings = match (upright.size.width(), upright.size.height(), upright.walls, largest) {
        (5, 5, 0, 6) => vec![partition::drawn(PINWHEEL)],
        _ => partition::by_rule(upright, None, largest),
    };
    let images = |blocks: &Vec<CellSet>| {
        let turns = upright.turns().filter(|&turn| upright.turned(turn) == open_cells);
        let image = |turn| blocks.iter().map(|&block| turned(upright.size, turn, block)).collect();
        turns.map(image).collect::<Vec<Vec<CellSet>>>()
    };
    let first = images(&drawings[0]).swap_remove(0);
    // An image of the first needs no more tables, so it is preferred to another drawing.
    let other = |blocks| partition::most_different(&first, images(blocks));
    let second = drawings.iter().find_map(other).unwrap_or_else(|| first.clone());
    [first, second]
}

/// The patterns that such a covering gives for a target whose blank is on this cell.
pub(super) fn without_blank(
    open_cells: OpenCells,
    blocks: &[CellSet],
    blank: usize,
) -> Vec<CellSet> {
    let spare = open_cells.mask() - blocks.iter().sum::<CellSet>();
    let without =
        |&block: &CellSet| if block >> blank & 1 == 0 { block } else { block ^ 1 << blank | spare };
    blocks.iter().map(without).filter(|&block| block != 0).collect()
}

impl BackwardPartition {
    /// Makes blocks as large as the first of the `known` patterns.
    pub fn new(open_cells: OpenCells, known: &[Pattern]) -> Self {
        let coverings = coverings(open_cells, known[0].open_cells, known[0].tiles());
        Self { open_cells, coverings, known: known.to_vec() }
    }

    /// The patterns of two views of a target that has its blank on this cell.
    pub fn views(&self, blank: usize) -> [Vec<Turned>; 2] {
        let view = |blocks: &Vec<CellSet>| {
            self.view(without_blank(self.open_cells, blocks, blank).into_iter(), blank)
        };
        self.coverings.each_ref().map(view)
    }

    /// The patterns for tiles that belong on these blocks of cells.
    pub fn view(&self, blocks: impl Iterator<Item = CellSet>, blank: usize) -> Vec<Turned> {
        blocks.map(|block| self.standard(block, blank)).collect()
    }

    /// The image of `block` that has a known table, or else the least one.
    fn standard(&self, block: CellSet, blank: usize) -> Turned {
        let size = self.open_cells.size;
        let image = |turn: Symmetry| {
            let (open_cells, homes) = (self.open_cells.turned(turn), turned(size, turn, block));
            // A table knows only the region of the blank's home, so any cell of it will do.
            let has_blank = |region: &CellSet| region >> turn.cell(size, blank) & 1 != 0;
            let region = Regions::new(open_cells).of(homes).find(has_blank).unwrap_or(0);
            let with_blank_on = |blank_home| Pattern { open_cells, blank_home, homes };
            let fits = |known: &Pattern| members(region).any(|cell| *known == with_blank_on(cell));
            let number = self.known.iter().position(fits);
            let new = with_blank_on(region.trailing_zeros() as usize);
            let pattern = number.map_or(new, |number| self.known[number]);
            let rank = (number.unwrap_or(usize::MAX), open_cells.size, homes, pattern.blank_home);
            (rank, (turn, pattern))
        };
        let first = image(Symmetry::default());
        self.open_cells.turns().map(image).fold(first, |a, b| if b.0 < a.0 { b } else { a }).1
    }

    /// The patterns beyond the known ones that some target needs.
    pub fn patterns(&self) -> Vec<Pattern> {
        let all = members(self.open_cells.mask()).flat_map(|blank| self.views(blank)).flatten();
        all.map(|(_, pattern)| pattern).filter(|pattern| !self.known.contains(pattern)).collect()
    }
}

fn turned(size: Size, turn: Symmetry, cells: CellSet) -> CellSet {
    members(cells).map(|cell| 1 << turn.cell(size, cell)).sum()
}
