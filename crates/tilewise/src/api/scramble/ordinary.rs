//! Ordinary boards at a proven distance from the goal.
//!
//! There are three ways to get one, by the size of the board:
//!
//! - Up to 10 cells, list every board at that distance, and draw one.
//! - Up to 16 cells, wander off until a board is at least that far, and walk back along its
//!   shortest solution. The rest of a shortest solution is a shortest solution.
//! - Above, make exactly that many moves, and prove that no shorter way leads back. The walk keeps
//!   close to the Manhattan distance, or the proof would be out of reach.
//!
//! The choices depend on the seed and on proven facts alone, never on tables, threads or time.

use super::distinct::{Distinct, Exhaustion};
use crate::api::Solver;
use crate::engine::ida::{self, MOST_CELLS_ALWAYS_PROVEN, ProofExtent};
use crate::engine::textbook;
use crate::model::board::{Puzzle, Random};
use crate::pdb::Tables;
use crate::runtime::Run;
use crate::{Board, Code, Error, Limit, Move, Observer, Options, Scrambler, Size};

/// Up to this many cells, all the boards at a distance are listed.
const MOST_CELLS_LISTED: usize = 10;
/// The greatest distance on boards of over 16 cells.
const LONGEST_WALK: usize = 10_000;
/// Up to 16 cells, so many candidates are tried before the distance is called out of reach.
const ATTEMPTS: usize = 10_000;
/// The same above 16 cells.
const WALKS: usize = 60;
/// A walk gives up after about so many moves, those that it takes back included.
const WALK_EFFORT: usize = 1 << 18;
/// Walks favour some boards, so it takes this many repeats for each board given to conclude that no
/// other is left.
const REPEATS_FOR_EACH: usize = 256;

/// The bytes for each cell that the goal, a walk and its proof take.
const CELL_BYTES: u64 = 36;

/// An endless stream of boards that are exactly `distance` moves from the goal of `options`. It fails
/// for a distance that is impossible, or known to be out of reach.
pub(super) fn at_distance<'a>(
    solver: &'a Solver,
    Scrambler { goal, random }: Scrambler,
    distance: usize,
    options: &'a Options,
    observer: &'a dyn Observer,
) -> Result<impl Iterator<Item = Result<Board, Limit>> + Send + use<'a>, Error> {
    let (size, mut draw) = (goal.size(), Draw { goal, distance, random, tables: &solver.tables });
    let listed = draw.list(&solver.run(options, observer))?;
    let mut distinct = Distinct::new(
        distance as u64,
        match &listed {
            Some(Ok(tiles)) => Exhaustion::Count(tiles.len() / size.cells()),
            _ => Exhaustion::Misses(REPEATS_FOR_EACH),
        },
    );
    Ok(std::iter::repeat_with(move || {
        let run = &solver.run(options, observer);
        run.admit(CELL_BYTES * size.cells() as u64)?;
        distinct.next(run, || match &listed {
            Some(Ok(tiles)) => Ok(draw.one_of(tiles)),
            Some(Err(limit)) => Err(*limit),
            None if size.is_line() => Ok(draw.along_the_line()),
            None if size.cells() <= MOST_CELLS_ALWAYS_PROVEN => draw.by_walking_back(run),
            None => draw.by_walking_out(run),
        })
    }))
}

/// The greatest distance at which boards of this size, over 10 cells, are found in fair time.
fn reach(size: Size) -> usize {
    match (size.width().min(size.height()), size.width().max(size.height())) {
        (3, 4) => 50,
        (2, 6) | (3, 5) | (4, 4) => 72,
        (2, 7) => 96,
        (2, 8) => 100,
        _ => LONGEST_WALK,
    }
}

/// Draws boards at one distance from one goal.
struct Draw<'a> {
    goal: Board,
    distance: usize,
    random: Random,
    tables: &'a Tables,
}

impl Draw<'_> {
    /// Refuses a distance that cannot be had. For a small size, lists the tiles of all the boards.
    fn list(&self, run: &Run) -> Result<Option<Result<Vec<u8>, Limit>>, Error> {
        let (size, blank, distance) = (self.goal.size(), self.goal.blank(), self.distance);
        let (farthest, listed) = if size.is_line() {
            (blank.max(size.cells() - 1 - blank), None)
        } else if size.cells() <= MOST_CELLS_LISTED {
            let layer = textbook::layer(&self.goal, distance, run);
            let farthest = layer.as_ref().map_or(distance, |layer| layer.distance);
            (farthest, Some(layer.map(|layer| layer.tiles)))
        } else if distance > reach(size) {
            let most = format!("scrambles of {size} go up to {}", reach(size));
            let cause = format!("a distance of {distance} is out of reach: {most}");
            return Err(Error::new(Code::BadOption, cause));
        } else {
            return Ok(None);
        };
        if distance > farthest {
            let none = format!("no {size} board is {distance} moves from this goal");
            return Err(Error::new(Code::BadOption, format!("{none}: the farthest is {farthest}")));
        }
        Ok(listed)
    }

    fn one_of(&mut self, tiles: &[u8]) -> Board {
        let cells = self.goal.size().cells();
        let chosen = &tiles[self.random.below(tiles.len() / cells) * cells..][..cells];
        Board::from_permutation(self.goal.size(), chosen.iter().map(|&tile| tile.into()).collect())
    }

    fn along_the_line(&mut self) -> Board {
        let (mut tiles, home) = (self.goal.tiles().to_vec(), self.goal.blank());
        let ahead = Some(home + self.distance).filter(|&cell| cell < tiles.len());
        let cells: Vec<_> = home.checked_sub(self.distance).into_iter().chain(ahead).collect();
        tiles.remove(home);
        tiles.insert(cells[self.random.below(cells.len())], 0);
        Board::from_permutation(self.goal.size(), tiles)
    }

    fn by_walking_back(&mut self, run: &Run) -> Result<Board, Limit> {
        for attempt in 0..ATTEMPTS {
            run.check()?;
            // Each failure makes the next walk longer, and keener to take tiles away from home.
            let steps = self.distance + self.distance * attempt.min(40) / 4;
            let mut puzzle = self.wander(steps, attempt.min(19) as f64 / 20.0);
            let found = ida::shortest(&puzzle, ProofExtent::default(), self.tables, &run.quiet());
            let proven = found.moves.filter(|moves| moves.len() as u64 <= found.lower_bound);
            let moves = proven.ok_or(found.limit.unwrap_or(Limit::Work))?;
            if let Some(surplus) = moves.len().checked_sub(self.distance) {
                moves.iter().take(surplus).for_each(|step| _ = puzzle.slide(step));
                return Ok(self.named(&puzzle));
            }
        }
        Err(Limit::Work)
    }

    /// A random walk that, with probability `keenness`, takes a tile away from home if it can.
    fn wander(&mut self, steps: usize, keenness: f64) -> Puzzle {
        let (mut puzzle, mut last) = (Puzzle::new(&self.goal, &self.goal), None);
        for _ in 0..steps {
            let choices = self.choices(&puzzle, last);
            let is_keen = self.random.fraction() < keenness;
            let keen = choices.iter().find(|&&(_, is_away)| is_keen && is_away);
            let (step, _) = *keen.unwrap_or(&choices[0]);
            puzzle.slide(step);
            last = Some(step);
        }
        puzzle
    }

    fn by_walking_out(&mut self, run: &Run) -> Result<Board, Limit> {
        // Each move towards a tile's home puts the Manhattan distance two further below the walk's
        // length, and multiplies the work of the proof. With none, there is nothing to prove.
        let most_homeward: usize = match self.distance {
            ..=60 => 5,
            61..=100 if self.goal.size().cells() <= 25 => 5,
            61..=100 => 2,
            _ => 0,
        };
        let mut shortcuts = 0;
        for _ in 0..WALKS {
            run.check()?;
            let Some(puzzle) = self.walk_out(most_homeward.saturating_sub(shortcuts / 8)) else {
                continue;
            };
            if puzzle.manhattan() == self.distance {
                return Ok(self.named(&puzzle));
            }
            let extent = ProofExtent { known_length: Some(self.distance), ..Default::default() };
            let found = ida::shortest(&puzzle, extent, self.tables, &run.quiet());
            if found.lower_bound >= self.distance as u64 {
                return Ok(self.named(&puzzle));
            }
            found.limit.map_or(Ok(()), Err)?;
            // A walk that keeps closer to the Manhattan distance is less likely to have a shortcut.
            shortcuts += 1;
        }
        Err(Limit::Work)
    }

    /// A random walk of exactly the distance, of whose moves at most `homeward` take a tile
    /// towards its home. It backs out of dead ends.
    fn walk_out(&mut self, homeward: usize) -> Option<Puzzle> {
        let mut puzzle = Puzzle::new(&self.goal, &self.goal);
        let mut path = vec![(None, homeward, self.choices(&puzzle, None))];
        for _ in 0..WALK_EFFORT + 8 * self.distance {
            if path.len() > self.distance {
                return Some(puzzle);
            }
            let (last, homeward, untried) = path.last_mut()?;
            let Some((step, is_away)) = untried.pop() else {
                puzzle.slide(Move::opposite((*last)?));
                path.pop();
                continue;
            };
            if let Some(left) = homeward.checked_sub(usize::from(!is_away)) {
                puzzle.slide(step);
                path.push((Some(step), left, self.choices(&puzzle, Some(step))));
            }
        }
        None
    }

    /// The moves that do not undo `last`, shuffled, and whether each takes its tile from home.
    fn choices(&mut self, puzzle: &Puzzle, last: Option<Move>) -> Vec<(Move, bool)> {
        let onward = Move::ALL.into_iter().filter(|step| Some(step.opposite()) != last);
        let mut choices = Vec::from_iter(onward.filter_map(|step| {
            let from = puzzle.size.neighbour(puzzle.blank, step)?;
            let away = |cell| puzzle.size.distance(cell, puzzle.homes[from] as usize);
            Some((step, away(puzzle.blank) > away(from)))
        }));
        self.random.shuffle(&mut choices);
        choices
    }

    fn named(&self, puzzle: &Puzzle) -> Board {
        self.goal.rearranged(|cell| puzzle.homes[cell] as usize)
    }
}
