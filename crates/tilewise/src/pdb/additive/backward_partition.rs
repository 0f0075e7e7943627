//! A fixed set of patterns that serves every board as a target, for a search from both ends.
//!
//! The goal's patterns leave out one cell, its blank's. A start may have its blank anywhere. So a
//! *paving* covers the whole board with blocks, and the block that holds the target's blank gives
//! that cell up. Each block is then turned by itself to a standard place, where blocks of the same
//! form have one table. The 5x5 board needs seven, two of which the goal has too.

use super::layout::{Cells, Regions, members};
use super::open_cells::Floor;
use super::partition;
use super::pattern::Pattern;
use crate::Size;
use crate::model::board::Symmetry;

/// Four blocks of six round the middle cell, which goes to the block that gives one up. With the
/// blank in a corner, this is Korf and Felner's partition.
const PINWHEEL: &str = "aabbb aabbb aa.cc dddcc dddcc";

/// A pattern, and how to turn the board for it.
pub(super) type Turned = (Symmetry, Pattern);

#[derive(Debug)]
pub(crate) struct Paving {
    floor: Floor,
    ways: [Vec<Cells>; 2],
    /// Patterns whose tables are at hand, to be used wherever they fit.
    known: Vec<Pattern>,
}

/// Two ways to cover `floor` with blocks of up to `largest` cells, as different as can be. They are
/// drawn on the same floor, turned `upright`.
pub(super) fn ways(floor: Floor, upright: Floor, largest: usize) -> [Vec<Cells>; 2] {
    let drawings = match (upright.size.width(), upright.size.height(), upright.walls, largest) {
        (5, 5, 0, 6) => vec![partition::drawn(PINWHEEL)],
        _ => partition::by_rule(upright, None, largest),
    };
    let images = |blocks: &Vec<Cells>| {
        let turns = upright.turns().filter(|&turn| upright.turned(turn) == floor);
        let image = |turn| blocks.iter().map(|&block| turned(upright.size, turn, block)).collect();
        turns.map(image).collect::<Vec<Vec<Cells>>>()
    };
    let first = images(&drawings[0]).swap_remove(0);
    let difference = |other: &Vec<Cells>| partition::difference(&first, other);
    // An image of the first needs no more tables, so it is preferred to another drawing.
    let other = |blocks| {
        images(blocks).into_iter().filter(|other| difference(other) > 0).max_by_key(difference)
    };
    let second = drawings.iter().find_map(other).unwrap_or_else(|| first.clone());
    [first, second]
}

/// One of those ways, for a target that has its blank on this cell.
pub(super) fn without_blank(floor: Floor, blocks: &[Cells], blank: usize) -> Vec<Cells> {
    let spare = floor.open() - blocks.iter().sum::<Cells>();
    let without =
        |&block: &Cells| if block >> blank & 1 == 0 { block } else { block ^ 1 << blank | spare };
    blocks.iter().map(without).filter(|&block| block != 0).collect()
}

impl Paving {
    /// With blocks as large as the first of the `known` patterns.
    pub fn new(floor: Floor, known: &[Pattern]) -> Self {
        Self { floor, ways: ways(floor, known[0].floor, known[0].tiles()), known: known.to_vec() }
    }

    /// The patterns of two views of a target that has its blank on this cell.
    pub fn views(&self, blank: usize) -> [Vec<Turned>; 2] {
        let view = |blocks: &Vec<Cells>| {
            self.view(without_blank(self.floor, blocks, blank).into_iter(), blank)
        };
        self.ways.each_ref().map(view)
    }

    /// The patterns for tiles that belong on these blocks of cells.
    pub fn view(&self, blocks: impl Iterator<Item = Cells>, blank: usize) -> Vec<Turned> {
        blocks.map(|block| self.standard(block, blank)).collect()
    }

    fn standard(&self, block: Cells, blank: usize) -> Turned {
        let image = |turn: Symmetry| {
            let (floor, homes) = (self.floor.turned(turn), turned(self.floor.size, turn, block));
            // A table knows only the region of the blank's home, so any cell of it will do.
            let has_blank = |region: &Cells| region >> turn.cell(self.floor.size, blank) & 1 != 0;
            let region = Regions::new(floor).of(homes).find(has_blank).unwrap_or(0);
            let fits = |known: &Pattern| {
                (known.floor, known.homes) == (floor, homes) && region >> known.blank_home & 1 != 0
            };
            let number = self.known.iter().position(fits);
            let new = Pattern { floor, blank_home: region.trailing_zeros() as usize, homes };
            let pattern = number.map_or(new, |number| self.known[number]);
            ((number.unwrap_or(usize::MAX), floor.size, homes, pattern.blank_home), (turn, pattern))
        };
        let first = image(Symmetry::default());
        self.floor.turns().map(image).fold(first, |a, b| if b.0 < a.0 { b } else { a }).1
    }

    /// The patterns beyond the known ones that some target needs.
    pub fn patterns(&self) -> Vec<Pattern> {
        let all = members(self.floor.open()).flat_map(|blank| self.views(blank)).flatten();
        all.map(|(_, pattern)| pattern).filter(|pattern| !self.known.contains(pattern)).collect()
    }
}

fn turned(size: Size, turn: Symmetry, cells: Cells) -> Cells {
    members(cells).map(|cell| 1 << turn.cell(size, cell)).sum()
}
