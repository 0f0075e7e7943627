//! Chooses the engine that tells an analysis whether a board near an optimal solution is on one. It
//! is the engine that proves that kind of puzzle.

use std::rc::Rc;

use super::variant::{ProofEngine, astar};
use crate::engine::bae::optimal_states::OptimalStates;
use crate::engine::blocks::Arrangements;
use crate::engine::ida::{MOST_CELLS_ALWAYS_PROVEN, OptimalPathTest, is_possible_bound};
use crate::engine::multi_tile;
use crate::model::board::Puzzle;
use crate::model::position::Position;
use crate::model::problem::grid::Grid;
use crate::model::problem::{Form, Problem, Variant};
use crate::pdb::Tables;
use crate::runtime::Run;
use crate::{Limit, Moves, Slide, Slides};

/// The rest of an optimal solution from some board. It is empty if the oracle knows only that one
/// exists.
#[derive(Clone, Default)]
pub(crate) struct Continuation {
    slides: Rc<[Slide]>,
    taken: usize,
    /// Whether it is the first optimal continuation in the order of moves.
    pub is_first: bool,
}

impl Continuation {
    pub fn new(slides: impl Iterator<Item = Slide>, is_first: bool) -> Self {
        Self { slides: slides.collect(), taken: 0, is_first }
    }

    pub fn next(&self) -> Option<Slide> {
        self.slides.get(self.taken).copied()
    }

    /// What is left of it after `slide`, if it starts so.
    pub fn after(&self, slide: Slide) -> Option<Self> {
        (self.next() == Some(slide)).then(|| Self { taken: self.taken + 1, ..self.clone() })
    }

    fn of_one_blank(puzzle: &Puzzle, position: &Position, moves: Moves, is_first: bool) -> Self {
        let blank = position.path.last().map_or(puzzle.blank, |last| last.from);
        Self::new(Slides::of_one_blank(puzzle.size, blank, moves).iter(), is_first)
    }
}

/// Gives a continuation to the goal that has the given cost, if there is one. That cost is not 0,
/// and makes the whole path optimal.
pub(crate) type Oracle<'a> = &'a mut dyn FnMut(&Position, u64) -> Reply;

type Reply = Result<Option<Continuation>, Limit>;

/// Calls `walk` with the oracle for a problem of this optimal `cost`. The oracle takes half the
/// memory at most, or else `walk` is told how many bytes it holds.
pub(crate) fn with_oracle<T>(
    problem: &Problem,
    cost: u64,
    tables: &Tables,
    run: &Run,
    walk: impl FnOnce(Oracle, u64) -> Result<T, Limit>,
) -> Result<T, Limit> {
    let variant = match &problem.form {
        _ if cost == 0 => return walk(&mut |_, _| Ok(None), 0),
        Form::Ordinary(ordinary) => {
            return walk(&mut by_ida(&ordinary.puzzle, 0, 1, tables, run), 0);
        }
        Form::Blocks(blocks) => {
            let all = Arrangements::on_cheapest_solutions(blocks, &run.quiet())?;
            let is_on_one = |at: &Position, left| all.has((cost - left) as usize, &at.blocks());
            return walk(
                &mut |at, left| Ok(is_on_one(at, left).then(Continuation::default)),
                all.bytes(),
            );
        }
        Form::Variant(variant) => variant,
    };
    let quiet = &run.quiet();
    match ProofEngine::of(variant) {
        ProofEngine::Ida(puzzle, unit) => {
            return walk(&mut by_ida(&puzzle, 0, unit, tables, run), 0);
        }
        ProofEngine::MultiTile(puzzle) => {
            return walk(&mut |at, left| by_pushes(&puzzle, at, left, tables, quiet), 0);
        }
        ProofEngine::Walled(puzzle, unit, open)
            if is_possible_bound(&puzzle, (cost / unit) as usize) =>
        {
            let tables = tables.isolated();
            let mut test = by_ida(&puzzle, open.walls, unit, &tables, run);
            let is_open = |at: &Position| at.path.last().is_none_or(|it| open.contains(it.from));
            return walk(&mut |at, left| if is_open(at) { test(at, left) } else { Ok(None) }, 0);
        }
        _ => {}
    }
    let Some(grid) = Grid::new(variant) else {
        // Each search has a variant of its own.
        let (half, bytes) = (quiet.holding(run.memory / 2), problem.footprint.added());
        half.admit(bytes)?;
        let run = &half.holding(bytes);
        return walk(&mut |position, left| by_astar(variant, position, left, run), 0);
    };
    let states = OptimalStates::new(&grid, cost, tables, quiet)?;
    walk(&mut |at, left| Ok(states.has(&at.cells, left).then(Continuation::default)), states.bytes)
}

/// For a permutation in which each move costs one `unit`.
fn by_ida<'a>(
    puzzle: &'a Puzzle,
    walls: u64,
    unit: u64,
    tables: &'a Tables,
    run: &'a Run<'a>,
) -> impl FnMut(&Position, u64) -> Reply {
    let mut test = OptimalPathTest::new(puzzle, walls, tables, run);
    let is_first = puzzle.size.cells() <= MOST_CELLS_ALWAYS_PROVEN;
    move |position, left| {
        let moves = test.completion(&position.moves, (left / unit) as usize)?;
        Ok(moves.map(|moves| Continuation::of_one_blank(puzzle, position, moves, is_first)))
    }
}

fn by_pushes(start: &Puzzle, position: &Position, left: u64, tables: &Tables, run: &Run) -> Reply {
    let mut board = start.clone();
    position.moves.iter().for_each(|&step| _ = board.slide(step));
    let found = multi_tile::of_cost(&board, left as usize, tables, run);
    found.limit.map_or(Ok(()), Err)?;
    Ok(found.moves.map(|moves| Continuation::of_one_blank(start, position, moves, false)))
}

/// For a board too large for tables, which has a proof only if it is nearly solved.
fn by_astar(start: &Variant, position: &Position, left: u64, run: &Run) -> Reply {
    let variant = start.starting_at(&position.cells);
    if variant.lower_bound() > left {
        return Ok(None);
    }
    let found = astar(&variant, run);
    found.limit.map_or(Ok(()), Err)?;
    let slides = found.moves.filter(|slides| variant.cost(slides.iter()) == left);
    Ok(slides.map(|slides| Continuation::new(slides.iter(), false)))
}
