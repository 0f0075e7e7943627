//! Beam search: breadth first, but only the best-scoring boards of each depth are kept.
//!
//! A layer takes two passes.
//!
//! 1. [`select`] chooses among the children of the last layer, by score and hash alone, and
//!    records the choice as four bits for each parent. Those bits are all that is kept of old
//!    layers: the moves are found again by counting them.
//! 2. [`expand`] builds the chosen boards and scores their children. This is most of the work, and
//!    threads share it in fixed chunks, so the answer does not depend on their number.

mod expand;
mod select;

use self::expand::{Child, Children, Layer, Node};
use self::select::Selector;
use super::pace::{Pace, Throttle};
use crate::{Limit, Move};

/// Judges boards of up to 256 cells. Lower is better, and only differences matter.
pub(super) trait Score: Sync {
    /// What a board remembers so that its children are quick to score.
    type Memo: Copy + Send + Sync;

    /// The score, below 2^26 in size, after a slide on the board that has `memo` and `score`.
    /// The start has the score 0.
    fn after(&self, memo: &Self::Memo, score: i32, slide: Slide) -> i32;

    /// Brings the memo up to date after a slide.
    fn advance(&self, memo: &mut Self::Memo, slide: Slide);
}

/// A tile that goes from one cell to the next. The blank goes the other way.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub tile: u8,
    pub from: u8,
    pub to: u8,
}

/// A board to search from, of `CELLS` cells at most.
pub(super) struct Problem<S: Score, const CELLS: usize> {
    pub score: S,
    pub memo: S::Memo,
    pub tiles: [u8; CELLS],
    pub blank: u8,
    /// For each cell and move, the cell that the blank comes to; the cell itself at a wall.
    pub neighbours: [[u8; 4]; CELLS],
    /// For each tile, the cell that it has to reach, if any. Boards that differ only in the other
    /// tiles count as repeats.
    pub homes: [Option<u8>; CELLS],
}

/// The neighbours in a rectangle of cells.
pub(super) fn neighbours<const CELLS: usize>(columns: usize, rows: usize) -> [[u8; 4]; CELLS] {
    std::array::from_fn(|cell| {
        let down = if cell + columns < rows * columns { cell + columns } else { cell };
        let left = if cell % columns > 0 { cell - 1 } else { cell };
        let right = if cell % columns + 1 < columns { cell + 1 } else { cell };
        [down, left, right, cell.checked_sub(columns).unwrap_or(cell)].map(|to| to as u8)
    })
}

/// Where a search ended.
pub(super) struct End {
    pub steps: Vec<Move>,
    /// If not, the beam lost its way, and the moves lead to the best board that it saw.
    pub arrived: bool,
}

/// How hard to search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Breadth {
    /// About this many boards are kept at each depth.
    pub width: usize,
    /// The expected number of moves. The beam narrows if it has to, to get this far in time.
    pub depth: usize,
    pub memory: u64,
}

/// The search gives up after this many layers without a better score than before.
const PATIENCE: usize = 80;

/// A smaller layer takes under a millisecond, and is not reported as progress.
const WORTH_REPORTING: usize = 4096;

/// Short of time or memory, a beam narrows down to this.
const NARROWEST: usize = 64;

/// The most boards that a layer can have.
const MAX_WIDTH: usize = 1 << 26;

/// The widest beam that fits in `breadth`'s memory.
fn widest<S: Score, const CELLS: usize>(breadth: Breadth) -> usize {
    let layers = 2 * (size_of::<Node<S::Memo, CELLS>>() + size_of::<Children>());
    let per_board = layers + select::BYTES_PER_BOARD + breadth.depth + PATIENCE;
    let boards = breadth.memory / per_board as u64 / 9 * 8;
    boards.clamp(1, MAX_WIDTH as u64) as usize
}

/// Looks for moves that bring every tile with a home to it.
pub(super) fn search<S: Score, const CELLS: usize>(
    problem: &Problem<S, CELLS>,
    breadth: Breadth,
    pace: &Pace,
) -> Result<End, Limit> {
    let widest = breadth.width.min(widest::<S, CELLS>(breadth));
    let Some(mut layer) = Layer::first(problem, select::most_kept(widest))? else {
        return Ok(End { steps: Vec::new(), arrived: true });
    };
    let mut selector = Selector::new(widest, pace)?;
    let mut trail: Vec<Vec<u8>> = Vec::new();
    let mut throttle = Throttle::new(NARROWEST, widest);
    let (mut best, mut best_depth) = (layer.best, 0);
    let mut held = 0;
    loop {
        if let Some(arrival) = layer.arrival {
            return Ok(End { steps: retrace(&trail, arrival), arrived: true });
        }
        let depth = trail.len();
        if layer.best.score < best.score {
            (best, best_depth) = (layer.best, depth);
        }
        if layer.children().is_empty() || depth > best_depth + PATIENCE {
            return Ok(End { steps: retrace(&trail[..best_depth], best), arrived: false });
        }
        // A beam that is late is lost, so it plans for a few more layers than it expects.
        let layers_left = breadth.depth.saturating_sub(depth) + breadth.depth / 10;
        let mut width = throttle.width(layer.children().len(), layers_left, pace);
        if held > widest * (breadth.depth + PATIENCE) {
            // The path is far longer than expected, and the trail has used up its memory.
            width = width.min(NARROWEST);
        }
        let kept = selector.select(layer.children(), width)?;
        layer.advance(problem, &kept, pace)?;
        held += kept.len();
        pace.run.held(layer.children().len() as u64, depth + 1);
        if kept.len() >= WORTH_REPORTING {
            pace.progress(Some(depth as f64 / breadth.depth as f64));
        }
        trail.push(kept);
    }
}

/// The moves to a child of the layer that `trail` leads to.
fn retrace(trail: &[Vec<u8>], child: Child) -> Vec<Move> {
    let (mut index, mut steps) = (child.number / 4, vec![Move::from_bits(child.number)]);
    for kept in trail.iter().rev() {
        let mut parent = 0;
        for block in kept.as_chunks::<8>().0 {
            let count = u64::from_le_bytes(*block).count_ones() as usize;
            if index < count {
                break;
            }
            (parent, index) = (parent + 8, index - count);
        }
        let children = (4 * parent..4 * kept.len()).filter(|&i| kept[i / 4] >> (i % 4) & 1 != 0);
        let child = { children }.nth(index).unwrap_or(0);
        steps.push(Move::from_bits(child));
        index = child / 4;
    }
    steps.reverse();
    steps
}

/// An empty vector with room for `capacity` items, unless the system has no memory for them.
fn room_for<T>(capacity: usize) -> Result<Vec<T>, Limit> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).map_err(|_| Limit::Memory)?;
    Ok(items)
}

/// Fills `items` up to `length`. Fresh memory is slow to touch, so it watches the clock.
fn grow<T: Copy>(items: &mut Vec<T>, length: usize, filler: T, pace: &Pace) -> Result<(), Limit> {
    while items.len() < length {
        pace.check()?;
        items.resize(length.min(items.len() + (1 << 14)), filler);
    }
    Ok(())
}
