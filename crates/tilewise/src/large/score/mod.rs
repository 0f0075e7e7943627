//! The fitted score, and the beam search of a whole region with it.
//!
//! The score is a sum of weights: some for each tile, and one for each *pair* of tiles, chosen by
//! how their ways home lie to each other. Linear conflict is one such pair, of thousands. Tiles
//! that must pass each other cost moves, and tiles that can travel in a train save them.
//!
//! `examples/fit_score` fits the weights by self-play. They are integers, so the score is the
//! same on every machine.

mod features;
mod table;

use std::sync::OnceLock;

use self::features::Frame;
pub(super) use self::features::MAX_SIDE;
use self::table::{Table, Trips, Weights};
use super::beam::{self, Breadth, End, Problem, Score, Slide};
use super::draft::Draft;
use super::pace::Pace;
use super::region::Region;
use crate::{Limit, Move};

/// Any set of weights serves any board, but each does best on the shapes that it was fitted to.
fn weights(region: Region) -> &'static Weights {
    const FILES: [&[u8]; 4] = [
        include_bytes!("weights/narrow.bin"),
        include_bytes!("weights/small.bin"),
        include_bytes!("weights/medium.bin"),
        include_bytes!("weights/large.bin"),
    ];
    static LOADED: [OnceLock<Weights>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
    let set = match region.cells() {
        _ if region.width.min(region.height) <= 3 => 0,
        ..=30 => 1,
        31..=56 => 2,
        _ => 3,
    };
    LOADED[set].get_or_init(|| Weights::new(table::decode(FILES[set])))
}

struct Fitted<'a, const CELLS: usize>(&'a Table<'a>);

impl<const CELLS: usize> Score for Fitted<'_, CELLS> {
    type Memo = Trips<CELLS>;

    #[inline(always)]
    fn after(&self, trips: &Self::Memo, score: i32, slide: Slide) -> i32 {
        score + self.0.change(trips, slide.tile, slide.from, slide.to)
    }

    #[inline(always)]
    fn advance(&self, trips: &mut Self::Memo, slide: Slide) {
        self.0.put(trips, slide.tile, slide.to);
    }
}

/// Solves `region`, whose sides are at most [`MAX_SIDE`]. If the beam loses its way, the draft
/// goes as far as its best board, and the result is false.
pub(super) fn solve(
    draft: &mut Draft,
    region: Region,
    breadth: Breadth,
    pace: &Pace,
) -> Result<bool, Limit> {
    // A board of the beam takes 2, 3, 6 or 13 cache lines.
    match region.cells() {
        ..=36 => solve_in::<36>(draft, region, breadth, pace),
        37..=56 => solve_in::<56>(draft, region, breadth, pace),
        57..=121 => solve_in::<121>(draft, region, breadth, pace),
        _ => solve_in::<256>(draft, region, breadth, pace),
    }
}

fn solve_in<const CELLS: usize>(
    draft: &mut Draft,
    region: Region,
    breadth: Breadth,
    pace: &Pace,
) -> Result<bool, Limit> {
    let puzzle = &draft.puzzle;
    let view = region.side(puzzle.size, Move::Right, Move::Down);
    let local = |cell: usize| {
        let (x, y) = view.spot(cell);
        y as usize * region.width + x as usize
    };
    let mut frame = Frame { sides: [region.width as u8, region.height as u8], blank_home: [0; 2] };
    frame.blank_home = frame.point(local(puzzle.blank_home()));
    let home_of = |cell: usize| {
        let [x, y] = frame.point(cell);
        local(puzzle.homes[view.cell((x.into(), y.into()))] as usize)
    };
    let blank = local(puzzle.blank);
    let occupied = || (0..region.cells()).filter(|&cell| cell != blank);
    let points = occupied().map(|cell| frame.point(home_of(cell))).collect();
    let table = Table::new(weights(region), frame, points);
    let mut problem = Problem {
        score: Fitted::<CELLS>(&table),
        memo: [[0; CELLS]; 2],
        tiles: [u8::MAX; CELLS],
        blank: blank as u8,
        neighbours: beam::neighbours(region.width, region.height),
        homes: [None; CELLS],
    };
    for (tile, cell) in occupied().enumerate() {
        problem.tiles[cell] = tile as u8;
        problem.homes[tile] = Some(home_of(cell) as u8);
        table.put(&mut problem.memo, tile as u8, cell as u8);
    }
    let End { steps, arrived } = beam::search(&problem, breadth, pace)?;
    draft.follow(&view, &steps)?;
    Ok(arrived)
}
