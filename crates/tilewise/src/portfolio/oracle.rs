//! For each kind of puzzle: whether a board near a cheapest solution is on one.

use std::rc::Rc;

use super::variant::as_walled;
use crate::engine::bae::optimal_states::OptimalStates;
use crate::engine::ida::{MOST_CELLS_ALWAYS_PROVEN, OptimalPathTest, is_possible_bound};
use crate::engine::multi_tile;
use crate::engine::textbook::{self, Strategy};
use crate::model::board::Puzzle;
use crate::model::position::Position;
use crate::model::problem::grid::Grid;
use crate::model::problem::{Form, Problem, Variant};
use crate::pdb::Tables;
use crate::runtime::Run;
use crate::{Heuristic, Limit, Metric, Moves, Slide, Slides};

/// What a guide knows of the rest of a cheapest solution. It may be nothing.
#[derive(Clone, Default)]
pub(crate) struct Continuation {
    slides: Rc<[Slide]>,
    taken: usize,
    /// Whether no cheapest solution comes before it.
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

/// Gives a way to the goal that costs so much, if there is one. That cost is not 0, and makes the
/// whole path a cheapest solution.
pub(crate) type Oracle<'a> =
    &'a mut dyn FnMut(&Position, u64) -> Result<Option<Continuation>, Limit>;

/// Lends `walk` the guide for a problem of this least `cost`. The guide takes half the memory at
/// most, or else tells `walk` how many bytes it holds.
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
            return walk(&mut scouting(&ordinary.puzzle, 1, tables, run), 0);
        }
        Form::Variant(variant) => variant,
    };
    let (unit, quiet) = (variant.uniform_cost().map(u64::from), &run.quiet());
    match (variant.as_puzzle(), unit) {
        (Some(puzzle), Some(unit)) => return walk(&mut scouting(&puzzle, unit, tables, run), 0),
        (Some(puzzle), _) if variant.metric == Metric::Multi && multi_tile::serves(puzzle.size) => {
            return walk(
                &mut |position, left| by_pushes(&puzzle, position, left, tables, quiet),
                0,
            );
        }
        _ => {}
    }
    if let Some((unit, (puzzle, open_cells))) = unit.zip(as_walled(variant))
        && is_possible_bound(&puzzle, (cost / unit) as usize)
    {
        let tables = Tables::with_walls(open_cells.walls);
        let mut scout = scouting(&puzzle, unit, &tables, run);
        return walk(
            &mut |position, left| match position.path.last() {
                Some(last) if !open_cells.contains(last.from) => Ok(None),
                _ => scout(position, left),
            },
            0,
        );
    }
    let Some(grid) = Grid::new(variant) else {
        // Each search has a variant of its own.
        let (half, bytes) = (quiet.holding(run.memory / 2), problem.footprint.added());
        half.admit(bytes)?;
        let run = &half.holding(bytes);
        return walk(&mut |position, left| by_astar(variant, position, left, run), 0);
    };
    let ties =
        OptimalStates::new(&grid, cost, run.memory.saturating_sub(tables.bytes_held()), quiet)?;
    walk(
        &mut |position, left| Ok(ties.has(&position.cells, left).then(Continuation::default)),
        ties.bytes_held(),
    )
}

/// For a permutation in which each move costs one `unit`.
fn scouting<'a>(
    puzzle: &'a Puzzle,
    unit: u64,
    tables: &'a Tables,
    run: &'a Run<'a>,
) -> impl FnMut(&Position, u64) -> Result<Option<Continuation>, Limit> {
    let mut scout = OptimalPathTest::new(puzzle, tables, run);
    let is_first = puzzle.size.cells() <= MOST_CELLS_ALWAYS_PROVEN;
    move |position, left| {
        let moves = scout.way(&position.moves, (left / unit) as usize)?;
        Ok(moves.map(|moves| Continuation::of_one_blank(puzzle, position, moves, is_first)))
    }
}

fn by_pushes(
    start: &Puzzle,
    position: &Position,
    left: u64,
    tables: &Tables,
    run: &Run,
) -> Result<Option<Continuation>, Limit> {
    let mut board = start.clone();
    position.moves.iter().for_each(|&step| _ = board.slide(step));
    let found = multi_tile::of_cost(&board, left as usize, tables, run);
    found.limit.map_or(Ok(()), Err)?;
    Ok(found.moves.map(|moves| Continuation::of_one_blank(start, position, moves, false)))
}

/// For a board too large for tables, which has a proof only if it is nearly solved.
fn by_astar(
    start: &Variant,
    position: &Position,
    left: u64,
    run: &Run,
) -> Result<Option<Continuation>, Limit> {
    let variant = start.starting_at(&position.cells);
    if variant.lower_bound() > left {
        return Ok(None);
    }
    let heuristic = Some(&Heuristic::Manhattan);
    let found = textbook::solve_variant(&variant, Strategy::Astar.into(), heuristic, run);
    let found = found.map_err(|_| Limit::Work)?;
    found.limit.map_or(Ok(()), Err)?;
    let slides = found.moves.filter(|slides| variant.cost(slides.iter()) == left);
    Ok(slides.map(|slides| Continuation::new(slides.iter(), false)))
}
