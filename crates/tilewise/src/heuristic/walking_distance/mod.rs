//! Ken'ichiro Takahashi's walking distance, an admissible heuristic by abstraction.
//!
//! Forget the columns, and keep only a matrix of *counts*: how many tiles in each row belong to each
//! row. A vertical move takes one tile into the blank's row from a row next to it. A table gives the
//! fewest such moves from any counts to the goal's. The same for columns counts the horizontal moves,
//! so the two add up. Where only one board matters, a [`search`] takes the place of the tables.

mod search;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use search::lower_bound;

use super::manhattan::Manhattan;
use super::{Incremental, TileMove};
use crate::model::board::Puzzle;
use crate::pdb::{Loader, Tables, Tier, TierCost};
use crate::runtime::Run;
use crate::{Code, Failure, Limit, Message, Size};

/// Within these limits a table has under a million entries. For 5x5 it would have 65 million.
const MOST_CELLS: usize = 16;
const LONGEST_SIDE: usize = 6;

/// An entry, its share of the map's free slots and of the frontier, and the copy while they grow.
const PEAK_BYTES_PER_ENTRY: u64 = 64;

/// Whether the tables for this size are within reach.
pub(super) fn serves(size: Size) -> bool {
    size.cells() <= MOST_CELLS && size.width().max(size.height()) <= LONGEST_SIDE
}

/// The failure for a size whose tables would be too large.
pub(super) fn refusal(size: Size) -> Failure {
    let cause = format!(
        "the table of walking-distance would be too large for a {size} board: it takes up to \
         {MOST_CELLS} cells and sides of up to {LONGEST_SIDE}"
    );
    Failure::new(Code::Unsupported, Message::from(cause).advice("; try linear-conflict or pattern"))
}

/// The rows of a board or its columns: how many, how long, and in which the blank's home is.
#[derive(Clone, Copy, Debug, PartialEq)]
struct AxisShape {
    count: usize,
    length: usize,
    blank_home: usize,
}

impl AxisShape {
    /// The columns (axis 0) or the rows (axis 1) of `puzzle`.
    fn of(puzzle: &Puzzle, axis: usize) -> Self {
        let (size, (x, y)) = (puzzle.size, puzzle.size.position(puzzle.blank_home()));
        let (size, blank_home) = [(size, x), (size.transposed(), y)][axis];
        Self { count: size.width(), length: size.height(), blank_home }
    }

    /// The lines to which the blank can go from `line`.
    fn lines_beside(self, line: usize) -> impl Iterator<Item = usize> {
        [line.wrapping_sub(1), line + 1].into_iter().filter(move |&next| next < self.count)
    }
}

/// The moves that each matrix of counts needs. A matrix is one number, with a digit
/// in base `length + 1` for each pair of lines.
#[derive(Debug)]
struct WalkingTable {
    /// What a tile adds to that number, by the line that it is in and the line of its home.
    units: [[u64; LONGEST_SIDE]; LONGEST_SIDE],
    moves: FxHashMap<u64, u8>,
}

/// The size of a table is not known before it is built, so the build checks the memory itself.
impl Tier for AxisShape {
    type Loaded = WalkingTable;

    fn cost(&self) -> TierCost {
        TierCost::default()
    }

    fn load(&self, loader: &mut Loader) -> Result<Arc<WalkingTable>, Limit> {
        loader.shared(*self, |loader| WalkingTable::build(*self, loader.run))
    }

    fn bytes_held(&self, table: &WalkingTable) -> u64 {
        table.bytes()
    }
}

impl WalkingTable {
    fn bytes(&self) -> u64 {
        (self.moves.capacity() * (size_of::<(u64, u8)>() + 4)) as u64
    }

    /// A breadth-first search from the goal's counts.
    fn build(shape: AxisShape, run: &Run) -> Result<Self, Limit> {
        let AxisShape { count, length, blank_home } = shape;
        let base = length as u64 + 1;
        let mut units = [[0; LONGEST_SIDE]; LONGEST_SIDE];
        for digit in 0..count * count {
            units[digit / count][digit % count] = base.pow(digit as u32);
        }
        let full: u64 = (0..count).map(|line| length as u64 * units[line][line]).sum();
        let goal = full - units[blank_home][blank_home];
        let mut moves = FxHashMap::from_iter([(goal, 0)]);
        let (mut frontier, mut depth) = (vec![(goal, blank_home)], 0);
        while !frontier.is_empty() {
            run.check()?;
            depth += 1;
            for (counts, blank) in std::mem::take(&mut frontier) {
                let fits = moves.len() as u64 * PEAK_BYTES_PER_ENTRY <= run.memory
                    && moves.try_reserve(2 * count).is_ok()
                    && frontier.try_reserve(2 * count).is_ok();
                if !fits {
                    return Err(Limit::Memory);
                }
                for line in shape.lines_beside(blank) {
                    for home in (0..count).filter(|&home| counts / units[line][home] % base > 0) {
                        let next = counts - units[line][home] + units[blank][home];
                        moves.entry(next).or_insert_with(|| {
                            frontier.push((next, line));
                            depth
                        });
                    }
                }
            }
        }
        Ok(Self { units, moves })
    }
}

pub(super) struct WalkingDistance {
    /// For columns, then for rows.
    tables: [Arc<WalkingTable>; 2],
    cells: Manhattan,
}

/// The counts of the columns and of the rows, and the moves that each needs.
#[derive(Clone, Copy)]
pub(super) struct WalkingMemo {
    counts: [u64; 2],
    moves: [u8; 2],
}

impl WalkingDistance {
    /// For a solvable puzzle of a size that it [`serves`].
    pub fn new(puzzle: &Puzzle, tables: &Tables, run: &Run) -> Result<Self, Limit> {
        let table = |axis, size: Size| {
            let shape = AxisShape::of(puzzle, axis);
            tables.fixed((size.into(), shape.blank_home), || shape, run)
        };
        let tables = [table(0, puzzle.size)?, table(1, puzzle.size.transposed())?];
        Ok(Self { tables, cells: Manhattan::new(puzzle.size) })
    }

    #[inline]
    fn unit(&self, axis: usize, cell: usize, home: usize) -> u64 {
        let [line, home] = [cell, home].map(|cell| self.cells.coordinate(cell, axis));
        self.tables[axis].units[line][home]
    }
}

impl Incremental for WalkingDistance {
    type Memo = WalkingMemo;

    fn start(&mut self, puzzle: &Puzzle) -> WalkingMemo {
        let counts: [u64; 2] =
            [0, 1].map(|axis| puzzle.tiles().map(|(cell, home)| self.unit(axis, cell, home)).sum());
        WalkingMemo { counts, moves: [0, 1].map(|axis| self.tables[axis].moves[&counts[axis]]) }
    }

    #[inline]
    fn update(
        &mut self,
        before: &WalkingMemo,
        slide: TileMove,
        _: impl Fn(usize) -> usize,
    ) -> WalkingMemo {
        let (mut after, axis) = (*before, slide.axis());
        after.counts[axis] += self.unit(axis, slide.to, slide.home);
        after.counts[axis] -= self.unit(axis, slide.from, slide.home);
        after.moves[axis] = self.tables[axis].moves[&after.counts[axis]];
        after
    }

    #[inline]
    fn estimate(memo: &WalkingMemo) -> u64 {
        u64::from(memo.moves[0]) + u64::from(memo.moves[1])
    }

    fn bytes(&self) -> u64 {
        self.tables.iter().map(|table| table.bytes()).sum()
    }
}
