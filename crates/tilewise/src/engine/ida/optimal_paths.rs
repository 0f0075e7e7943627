//! Decides whether a path can be completed to a shortest solution, given the length of those. The
//! caller asks this for the neighbours of each board on a shortest solution. The answer is exact.
//!
//! Each question takes a single iteration of IDA* (Korf, 1985). Most of those are so small that
//! starting them would take longer than they do, and they would leave the kernel's chunks nearly
//! empty. So the small ones along a path are searched together, before they are asked for.
//!
//! A *tier* is one level of strength of the pattern databases. The *automaton* is the finite-state
//! machine that prunes redundant move sequences. The *kernel*, in the `chunk` module, expands a
//! *chunk* of many nodes at once. The *prover*, in the `prover` module, chooses a tier and runs
//! whole iterations. Paths are ordered *alphabetically* by the letters of their moves: D, L, R, U.

use std::sync::{Arc, Weak};

use super::iteration::Iteration;
use super::prover::Prover;
use super::root::{Root, SearchRole};
use super::side::{PathEnd, SearchSide};
use super::{ProofExtent, chunk, shortest};
use crate::model::board::Puzzle;
use crate::pdb::{AdditiveFamily, AdditiveHeuristic, MAX_EXACT_CELLS, OpenCells, Tables};
use crate::runtime::Run;
use crate::{Limit, Move, Moves};

/// A search is small if its bound is at most so far above its estimate.
const SMALL_SLACK: usize = 2;

/// If the small searches together turn out to have more nodes, they are left to the prover, which
/// heeds the limits.
const MOST_SMALL_NODES: u64 = 1 << 17;

pub(crate) struct OptimalPathTest<'a> {
    start: &'a Puzzle,
    tables: &'a Tables,
    run: &'a Run<'a>,
    family: Option<Arc<AdditiveFamily>>,
    /// The latest path, and the board at its end.
    path: Vec<Move>,
    board: Puzzle,
    /// The first boards of that path, with their abstract states in the heuristic `tier`.
    visits: Vec<Visit>,
    tier: Weak<AdditiveHeuristic>,
}

struct Visit {
    /// The board, with the automaton reset as if no moves had led to it. Otherwise the automaton
    /// could prune a shortest completion because another path of equal length reaches the same
    /// board.
    end: PathEnd,
    /// For each move, whether it is known to lead to no solution. It is set once the board's small
    /// searches are done.
    ruled_out: Option<[bool; 4]>,
}

impl<'a> OptimalPathTest<'a> {
    /// `walls` has a bit for each cell that the blank may not enter.
    pub fn new(start: &'a Puzzle, walls: u64, tables: &'a Tables, run: &'a Run<'a>) -> Self {
        let open_cells = Some(OpenCells { size: start.size, walls });
        let searched = open_cells.filter(|_| start.size.cells() > MAX_EXACT_CELLS);
        let family = searched.and_then(|open_cells| tables.family(open_cells, start.blank_home()));
        let (path, visits, tier) = Default::default();
        Self { start, tables, run, family, path, board: start.clone(), visits, tier }
    }

    /// The `left` moves that complete `path` to a shortest solution, if any do. Up to 16 cells
    /// they are the alphabetically first. `left` is not 0. Calls are quickest if their paths come
    /// in alphabetical order.
    pub fn completion(&mut self, path: &[Move], left: usize) -> Result<Option<Moves>, Limit> {
        self.go_to(path);
        let size = self.board.size;
        if size.is_line() || size.cells() <= MAX_EXACT_CELLS {
            let found = shortest(&self.board, ProofExtent::default(), self.tables, self.run);
            return Ok(found.moves.filter(|moves| moves.len() == left));
        }
        let mut measured = None;
        if let Some(side) = self.measure() {
            self.search_small_branches(&side, path.len() + left);
            let last = path.last().zip(self.visits.iter().rev().nth(1).and_then(|it| it.ruled_out));
            if last.is_some_and(|(&step, ruled_out)| ruled_out[step as usize]) {
                return Ok(None);
            }
            measured =
                self.visits.last().map(|it| (self.tier.clone(), PathEnd { depth: 0, ..it.end }));
        }
        self.prove(measured, left)
    }

    /// Runs one iteration from the current board. `measured` has its abstract states, if they are
    /// known.
    fn prove(
        &mut self,
        measured: Option<(Weak<AdditiveHeuristic>, PathEnd)>,
        bound: usize,
    ) -> Result<Option<Moves>, Limit> {
        let mut prover = Prover::of_family(&self.board, self.family.clone(), self.tables, self.run);
        prover.start = measured;
        let is_legal = |&step: &Move| self.board.size.neighbour(self.board.blank, step).is_some();
        let open = onward(self.path.last()).filter(is_legal).map(|step| vec![step]).collect();
        let mut iteration = Iteration { bound, open, solution: None, nodes: [0; 3] };
        prover.work(&mut iteration)?;
        while !prover.is_over(&iteration) {
            self.run.advanced(None);
            prover.work(&mut iteration)?;
        }
        if let Some((tier, _)) = prover.start.filter(|(tier, _)| !tier.ptr_eq(&self.tier)) {
            (self.tier, self.visits) = (tier, Vec::new());
        }
        Ok(iteration.solution.map(Moves::from_iter))
    }

    fn go_to(&mut self, path: &[Move]) {
        let shared = self.path.iter().zip(path).take_while(|(old, new)| old == new).count();
        self.path.drain(shared..).rev().for_each(|step| _ = self.board.slide(step.opposite()));
        self.path.extend(&path[shared..]);
        path[shared..].iter().for_each(|&step| _ = self.board.slide(step));
        self.visits.truncate(shared + 1);
    }

    /// Evaluates the boards of the path that are new. `None` if no search has chosen a tier yet, or
    /// that tier has been dropped.
    fn measure(&mut self) -> Option<SearchSide> {
        let tier = self.tier.upgrade()?;
        if self.visits.is_empty() {
            self.visits.push(Visit { end: PathEnd::new(self.start, &tier, None), ruled_out: None });
        }
        let side = SearchSide::of_one(tier, self.visits[0].end);
        for &step in &self.path[self.visits.len() - 1..] {
            let end = without_history(&side, side.after(&self.visits.last()?.end, step)?);
            self.visits.push(Visit { end, ruled_out: None });
        }
        Some(side)
    }

    /// From each new board of the path, searches the small branches that will be asked for: the
    /// moves that come later in the alphabet than the path's own, and the last move of the path
    /// itself.
    fn search_small_branches(&mut self, side: &SearchSide, bound: usize) {
        // `branches` has, for each root in `ends`, the depth and the move of the branch that it
        // belongs to.
        let (mut ends, mut branches) = (Vec::new(), Vec::new());
        let within = |end: &PathEnd, step| side.after(end, step).filter(|it| it.is_within(bound));
        let visits = self.visits.iter_mut().zip(&self.path).enumerate().rev();
        for (depth, (visit, &taken)) in visits.take_while(|(_, (it, _))| it.ruled_out.is_none()) {
            let (is_last, mut ruled_out) = (depth + 1 == self.path.len(), [false; 4]);
            let is_later = |&step: &Move| step > taken || is_last && step == taken;
            for step in onward(self.path[..depth].last()).filter(is_later) {
                let Some(next) = within(&visit.end, step).map(|it| without_history(side, it))
                else {
                    ruled_out[step as usize] = true;
                    continue;
                };
                if next.depth + 1 < bound && !next.is_within(bound.saturating_sub(SMALL_SLACK + 1))
                {
                    ends.extend(onward(Some(&step)).filter_map(|second| within(&next, second)));
                    branches.resize(ends.len(), (depth, step));
                    ruled_out[step as usize] = true;
                }
            }
            visit.ruled_out = Some(ruled_out);
        }
        for number in self.not_ruled_out(side, &ends, bound) {
            let (depth, step) = branches[number];
            self.visits[depth].ruled_out.iter_mut().for_each(|it| it[step as usize] = false);
        }
    }

    /// The numbers of the `ends` that lead to a solution, or that were left unsearched.
    fn not_ruled_out(&self, side: &SearchSide, ends: &[PathEnd], bound: usize) -> Vec<usize> {
        if ends.is_empty() {
            return Vec::new();
        }
        let root = Root { side, role: SearchRole::OneEnd, ends, bound };
        let slice = chunk::search(&root, self.run.vectors, &|nodes| nodes > MOST_SMALL_NODES);
        self.run.count(slice.generated, slice.expanded);
        self.family.iter().for_each(|family| _ = family.policy.searched(slice.generated));
        if slice.open.is_empty() { slice.solved_roots } else { (0..ends.len()).collect() }
    }
}

/// The moves that do not take back the `last`.
fn onward(last: Option<&Move>) -> impl Iterator<Item = Move> + use<> {
    let back = last.map(|last| last.opposite());
    Move::ALL.into_iter().filter(move |&step| Some(step) != back)
}

fn without_history(side: &SearchSide, end: PathEnd) -> PathEnd {
    PathEnd { state: side.ahead.automaton().start(end.blank), ..end }
}
