//! Beam search (Lowerre 1976): a breadth-first search that keeps only the best-scoring boards of
//! each depth.
//!
//! It takes a board of up to 768 cells, a [`Score`] and a width. It is neither complete nor
//! optimal: it returns a path to the goal, or else to the best board that it saw. Without a time
//! limit, the result does not depend on the machine's speed or on the number of threads.
//!
//! Each layer takes two passes.
//!
//! 1. [`select`] chooses among the children of the last layer, by score and hash alone, and records
//!    the choice as four bits for each parent. Nothing else is kept of old layers: [`path`]
//!    recovers the moves by counting those bits.
//! 2. [`expand`] builds the chosen boards and scores their children. This is most of the work, and
//!    threads share it in fixed chunks.
//!
//! [`fitted`] and [`peel`] are this search with two different scores. [`sweep`] prepares a big
//! board for them, [`segments`] improves their solutions, and [`variant`] is a beam search of its
//! own for other kinds of puzzle.
//!
//! A tile's *home* is its goal cell.

mod expand;
pub(crate) mod fitted;
mod path;
pub(crate) mod peel;
pub(crate) mod segments;
mod select;
pub(crate) mod sweep;
pub(crate) mod throttle;
pub(crate) mod variant;

use crate::Limit;
use crate::runtime::Run;
use crate::runtime::work::Work;
use expand::{Children, Layer, NO_CHILD, Node, ScoredChild};
pub(crate) use path::BeamPath;
use select::Selector;
use throttle::Throttle;

/// An evaluation function that is updated move by move. Lower is better, and only differences
/// matter.
pub(crate) trait Score: Sync {
    /// A board's tiles, with what else makes its children quick to score.
    type Memo: Copy + Send + Sync;

    /// What a thread keeps from one board to the next, for speed alone. It must not change any
    /// score.
    type Cache: Default + Send;

    /// The score, below 2^26 in size, after a slide on the board that has `memo` and `score`.
    /// The start has the score 0.
    fn after(&self, notes: &mut Self::Cache, memo: &Self::Memo, score: i32, slide: TileStep)
    -> i32;

    /// Brings the memo up to date after a slide.
    fn advance(&self, memo: &mut Self::Memo, slide: TileStep);

    /// The number of the tile on `cell`.
    fn tile(&self, memo: &Self::Memo, cell: u16) -> u16;

    /// How far a board is from the goal, by a measure that compares boards of different depths. A
    /// search that does not arrive ends where this was least. Without one, the score serves.
    fn distance(&self, _memo: &Self::Memo) -> Option<usize> {
        None
    }

    /// Changes to another evaluation function, if the search has come far enough for that at the
    /// board with `memo`. If so, it returns true, and all boards are scored anew by [`Self::total`].
    fn next_stage(&mut self, _memo: &Self::Memo) -> bool {
        false
    }

    /// A board's score but for a constant, modulo 2^32. Only a score with stages needs it.
    fn total(&self, _memo: &Self::Memo) -> i32 {
        0
    }
}

/// A tile that goes from one cell to the next. The blank goes the other way.
#[derive(Clone, Copy)]
pub(crate) struct TileStep {
    pub tile: u16,
    pub from: u16,
    pub to: u16,
}

/// A board to search from, of `CELLS` cells at most.
pub(crate) struct Start<S: Score, const CELLS: usize> {
    pub score: S,
    pub memo: S::Memo,
    pub cells: usize,
    pub blank: u16,
    /// For each cell and move, the cell that the blank comes to; the cell itself at an edge or a wall.
    pub neighbours: [[u16; 4]; CELLS],
    /// For each tile, the cell that it has to reach, if any. Boards that differ only in the other
    /// tiles count as duplicates.
    pub homes: [Option<u16>; CELLS],
}

/// The table [`Start::neighbours`] for a rectangle of cells.
pub(crate) fn neighbours<const CELLS: usize>(
    columns: usize,
    rows: usize,
    is_wall: &dyn Fn(usize) -> bool,
) -> [[u16; 4]; CELLS] {
    let is_wall: [bool; CELLS] = std::array::from_fn(|cell| cell < rows * columns && is_wall(cell));
    std::array::from_fn(|cell| {
        let down = if cell + columns < rows * columns { cell + columns } else { cell };
        let left = if cell % columns > 0 { cell - 1 } else { cell };
        let right = if cell % columns + 1 < columns { cell + 1 } else { cell };
        let all = [down, left, right, cell.checked_sub(columns).unwrap_or(cell)];
        all.map(|to| if is_wall.get(to) == Some(&false) { to } else { cell } as u16)
    })
}

/// How wide the beams of a search are.
#[derive(Clone, Copy, Debug)]
pub(crate) enum BeamWidth {
    /// Each beam keeps this many boards at each depth.
    Fixed(usize),
    /// The width is chosen so that all the beams together take about this much work.
    ForWork(Work),
}

/// The resources of one beam search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BeamLimits {
    /// About this many boards are kept at each depth.
    pub width: usize,
    /// The expected number of moves. The beam narrows if it has to, to get this far in time.
    pub depth: usize,
    pub memory: u64,
}

/// The search gives up after this many layers without a better score or a nearer board than before.
const PATIENCE: usize = 80;

/// A smaller layer takes under a millisecond, and is not reported as progress.
const WORTH_REPORTING: usize = 4096;

/// Short of time or memory, a beam narrows down to this.
const NARROWEST: usize = 64;

/// The most boards that a layer can have.
const MAX_WIDTH: usize = 1 << 26;

/// The widest beam that fits in `limits`'s memory.
fn widest<S: Score>(limits: BeamLimits) -> usize {
    let layers = 2 * (size_of::<Node<S::Memo>>() + size_of::<Children>());
    let per_board = layers + select::BYTES_PER_BOARD + limits.depth + PATIENCE;
    let boards = limits.memory / per_board as u64 / 9 * 8;
    boards.clamp(1, MAX_WIDTH as u64) as usize
}

/// Looks for moves that bring every tile with a home to it. A `log` gets the score of each board
/// that is kept.
pub(crate) fn search<S: Score, const CELLS: usize>(
    start: &mut Start<S, CELLS>,
    limits: BeamLimits,
    run: &Run,
    mut log: Option<&mut Vec<i32>>,
) -> Result<BeamPath, Limit> {
    let widest = limits.width.min(widest::<S>(limits));
    let Some(mut layer) = Layer::first(start, select::most_kept(widest))? else {
        return Ok(BeamPath { history: Vec::new(), last: None, arrived: true });
    };
    let mut selector = Selector::new(widest, run)?;
    let mut history: Vec<Vec<u8>> = Vec::new();
    let mut throttle = Throttle::new(NARROWEST, widest);
    let (mut best_score, mut best_depth) = (layer.best.score, 0);
    // The nearest board so far: its distance, its score, its depth and its number.
    let mut nearest = (Some(usize::MAX), 0, 0, None);
    let mut held = 0;
    loop {
        if let Some(arrival) = layer.arrival {
            return Ok(BeamPath { history, last: Some(arrival.number), arrived: true });
        }
        let depth = history.len();
        let is_new_stage = !layer.children().is_empty() && start.score.next_stage(layer.memo(0));
        if is_new_stage {
            layer.rescore(start, run)?;
        }
        let ScoredChild { score, number } = layer.best;
        if is_new_stage || score < best_score {
            (best_score, best_depth) = (score, depth);
        }
        if score != NO_CHILD {
            let distance = start.score.distance(layer.memo(number / 4));
            nearest = nearest.min((distance, score, depth, Some(number)));
        }
        if score == NO_CHILD || depth > best_depth.max(nearest.2) + PATIENCE {
            let (_, _, depth, last) = nearest;
            history.truncate(depth);
            return Ok(BeamPath { history, last, arrived: false });
        }
        // A beam that misses the deadline gives nothing, so it plans for a tenth more layers than
        // it expects.
        let layers_left = limits.depth.saturating_sub(depth) + limits.depth / 10;
        let mut width = throttle.width(layer.children().len(), layers_left, run);
        if held > widest * (limits.depth + PATIENCE) {
            // The path is far longer than expected, and the history has used up its memory.
            width = width.min(NARROWEST);
        }
        let kept = selector.select(layer.children(), width)?;
        layer.advance(start, &kept, run)?;
        log.iter_mut().for_each(|log| log.extend(layer.scores()));
        held += kept.len();
        run.held(layer.children().len() as u64, depth as u64 + 1);
        if kept.len() >= WORTH_REPORTING {
            run.advanced(Some(depth as f64 / limits.depth as f64));
        }
        history.push(kept);
    }
}

/// An empty vector with room for `capacity` items, unless the system has no memory for them.
fn room_for<T>(capacity: usize) -> Result<Vec<T>, Limit> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).map_err(|_| Limit::Memory)?;
    Ok(items)
}

/// Fills `items` up to `length`. The first write to fresh memory is slow, so it checks the time
/// limit on the way.
fn grow<T: Copy>(items: &mut Vec<T>, length: usize, filler: T, run: &Run) -> Result<(), Limit> {
    while items.len() < length {
        run.check()?;
        items.resize(length.min(items.len() + (1 << 14)), filler);
    }
    Ok(())
}
