//! The score for boards of up to [`LARGEST`] cells a side: a small network, fitted by self-play.
//!
//! Each pair of a cell and the tile on it has a row of weights. A board's rows are summed; each
//! sum is clipped and squared, and the score is a weighted total of the squares, plus one linear
//! term. A move takes away one row and adds another, so a child costs a few dozen vector
//! instructions. Everything is in integers, and so the same on every machine.
//!
//! `examples/fit_network` makes the weights, and describes their files.

use std::sync::OnceLock;

use super::beam::{self, Breadth, Problem, Score, Slide};
use super::draft::Draft;
use super::pace::Pace;
use super::region::Region;
use crate::{Limit, Move};

const UNITS: usize = 128;
const HALF: usize = UNITS / 2;

/// The sides of the smallest and of the largest square that has a network.
const SMALLEST: usize = 5;
pub(super) const LARGEST: usize = 7;

const FILES: [&[u8]; LARGEST - SMALLEST + 1] = [
    include_bytes!("weights/5x5.bin"),
    include_bytes!("weights/6x6.bin"),
    include_bytes!("weights/7x7.bin"),
];

/// Room for the largest square, such that a board with its sums fills whole cache lines.
const CELLS: usize = 51;

type Row = [i16; UNITS];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned(Row);

pub(super) struct Network {
    cells: usize,
    /// For each cell and tile; then for each cell of the blank; then for each home of the blank.
    rows: Vec<Aligned>,
    linear: Vec<i32>,
    output: Aligned,
}

#[derive(Clone, Copy)]
pub(super) struct Sums {
    units: Row,
    linear: i32,
}

impl Network {
    fn of_side(side: usize) -> &'static Self {
        static LOADED: [OnceLock<Network>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
        LOADED[side - SMALLEST].get_or_init(|| Self::read(side, FILES[side - SMALLEST]))
    }

    fn read(side: usize, file: &[u8]) -> Self {
        let file: Vec<i16> = file.as_chunks().0.iter().map(|&b| i16::from_le_bytes(b)).collect();
        let (output, records) = file.split_at(HALF);
        let records = records.as_chunks::<{ 1 + HALF }>().0;
        let cells = side * side;
        // The second half of the units are the first half, looking at the transposed board.
        let flip = |cell: usize| cell % side * side + cell / side;
        let row = |input: usize| {
            let (cell, home) = (input / cells, input % cells);
            let twin = if cell < cells { flip(cell) } else { cell } * cells + flip(home);
            let halves = [&records[input], &records[twin]];
            Aligned(std::array::from_fn(|unit| halves[unit / HALF][1 + unit % HALF]))
        };
        let mut network = Self {
            cells,
            rows: (0..records.len()).map(row).collect(),
            linear: records.iter().map(|record| record[0].into()).collect(),
            output: Aligned(std::array::from_fn(|unit| output[unit % HALF])),
        };
        // The blank is on the one cell that has no tile. So count its row on every cell, and let
        // each tile take that away again: then a move changes two rows, not four.
        for input in 0..cells * cells {
            let blank = cells * cells + input / cells;
            let taken = network.rows[blank].0;
            network.rows[input].0.iter_mut().zip(taken).for_each(|(sum, weight)| *sum -= weight);
            network.linear[input] -= network.linear[blank];
        }
        network
    }

    fn sums(&self, tiles: &[u8], blank: usize) -> Sums {
        let cells = self.cells;
        let of_tiles = (0..cells).filter(|&cell| cell != blank);
        let inputs = (of_tiles.map(|cell| cell * cells + usize::from(tiles[cell])))
            .chain(cells * cells..cells * cells + cells)
            .chain([cells * cells + cells + usize::from(tiles[blank])]);
        let mut sums = Sums { units: [0; UNITS], linear: 0 };
        for input in inputs {
            let row = self.rows[input].0;
            sums.units.iter_mut().zip(row).for_each(|(sum, add)| *sum = sum.wrapping_add(add));
            sums.linear += self.linear[input];
        }
        sums
    }

    /// The inputs that a slide turns on and off.
    #[inline(always)]
    fn inputs(&self, slide: Slide) -> (usize, usize) {
        let input = |cell: u8| usize::from(cell) * self.cells + usize::from(slide.tile);
        (input(slide.to), input(slide.from))
    }
}

impl Score for &Network {
    type Memo = Sums;

    #[inline(always)]
    fn after(&self, sums: &Sums, slide: Slide) -> i32 {
        let (on, off) = self.inputs(slide);
        let (added, taken) = (&self.rows[on].0, &self.rows[off].0);
        let mut total = 0i32;
        for unit in 0..UNITS {
            let sum = sums.units[unit].wrapping_add(added[unit]).wrapping_sub(taken[unit]);
            let clipped = sum.clamp(0, 255);
            // Output weights fit in a byte, so this fits in 16 bits and the total in 32.
            let weighted = clipped.wrapping_mul(self.output.0[unit]);
            total = total.wrapping_add(i32::from(weighted) * i32::from(clipped));
        }
        sums.linear + self.linear[on] - self.linear[off] + (total >> 12)
    }

    #[inline(always)]
    fn advance(&self, sums: &Sums, slide: Slide, next: &mut Sums) {
        let (on, off) = self.inputs(slide);
        let (added, taken) = (&self.rows[on].0, &self.rows[off].0);
        for unit in 0..UNITS {
            next.units[unit] = sums.units[unit].wrapping_add(added[unit]).wrapping_sub(taken[unit]);
        }
        next.linear = sums.linear + self.linear[on] - self.linear[off];
    }
}

/// The widest beam that fits in `breadth`'s memory.
pub(super) fn widest(breadth: Breadth) -> usize {
    beam::widest::<&Network, CELLS>(breadth)
}

/// Solves `region`, which fits in the largest square. False if the beam lost its way.
///
/// The networks know goals whose blank is in the bottom right quarter, so the region is mirrored
/// to suit. An oblong region lies in that corner of a square whose other tiles are at home.
pub(super) fn solve(
    draft: &mut Draft,
    region: Region,
    breadth: Breadth,
    pace: &Pace,
) -> Result<bool, Limit> {
    let puzzle = &draft.puzzle;
    let home = puzzle.size.position(puzzle.blank_home());
    let along =
        if 2 * (home.0 - region.left) + 1 < region.width { Move::Left } else { Move::Right };
    let inward = if 2 * (home.1 - region.top) + 1 < region.height { Move::Up } else { Move::Down };
    let view = region.side(puzzle.size, along, inward);

    let side = region.longer_side().max(SMALLEST);
    let (left, top) = (side - region.width, side - region.height);
    let in_square = |cell: usize| {
        let (x, y) = view.spot(cell);
        (top + y as usize) * side + left + x as usize
    };
    let mut tiles = std::array::from_fn(|cell| cell as u8);
    for spot in (0..view.depth).flat_map(|y| (0..view.length).map(move |x| (x, y))) {
        let cell = view.cell(spot);
        tiles[in_square(cell)] = in_square(puzzle.homes[cell] as usize) as u8;
    }
    let (network, blank) = (Network::of_side(side), in_square(puzzle.blank));
    let problem = Problem::<_, CELLS> {
        score: network,
        memo: network.sums(&tiles, blank),
        tiles,
        blank: blank as u8,
        neighbours: beam::neighbours(side, left..side, top..side),
        homes: std::array::from_fn(|tile| Some(tile as u8).filter(|&tile| tile != tiles[blank])),
    };
    let Some(steps) = beam::search(&problem, breadth, pace)? else { return Ok(false) };
    draft.follow(&view, &steps)?;
    Ok(true)
}
