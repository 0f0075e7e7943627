//! The directed acyclic graph of all optimal solutions, built by a depth-first search with
//! memoisation.
//!
//! The search enters a board only if an oracle says that the goal can still be reached at the
//! optimal cost. The number of solutions is summed from the goals backwards.

use std::vec;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::count::Count;
use crate::model::position::Position;
use crate::model::problem::Problem;
use crate::portfolio::oracle::{Continuation, Oracle};
use crate::runtime::Run;
use crate::{Limit, Move, Slide};

/// What a board that was looked at takes, beside its cells.
const BOARD_BYTES: usize = 256;

const BOARDS_BETWEEN_REPORTS: usize = 1 << 12;

/// How far from the start a graph goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    FirstMoves,
    Whole,
}

/// Each node comes after those that it leads to, so the start is the last.
#[derive(Default)]
pub(crate) struct SolutionGraph(Vec<GraphNode>);

struct GraphNode {
    /// The slides that stay on an optimal solution, each with the node that it leads to, in the
    /// order of [`Position::slides`]. A goal has none.
    edges: Vec<(Slide, usize)>,
    /// The number of paths from here to a goal.
    count: Count,
}

/// A solution, as a list of edges for each move: the one that it takes, and then those of the same
/// node that come later.
type Path<'a> = Vec<&'a [(Slide, usize)]>;

/// A board's cells, the last slide if the next can extend it for free, and the cost that is left.
type StateKey = (Vec<u32>, Option<Slide>, u64);

/// A board on the path, whose slides are being tried.
struct StackFrame {
    key: StateKey,
    continuation: Option<Continuation>,
    untried: vec::IntoIter<(Move, Slide)>,
    edges: Vec<(Slide, usize)>,
}

/// What the search finds when it comes to a board.
enum BoardStatus {
    /// The board is done. It has a node if it is on an optimal solution.
    Settled(Option<usize>),
    Open(StackFrame),
}

struct GraphBuilder<'a, 'g> {
    position: Position<'a>,
    depth: Depth,
    oracle: Oracle<'g>,
    graph: SolutionGraph,
    settled: FxHashMap<StateKey, Option<usize>>,
}

impl SolutionGraph {
    /// Builds the graph from one optimal solution and its `cost`. Each board is expanded once,
    /// however many paths lead to it.
    pub(super) fn new(
        problem: &Problem,
        (continuation, cost): (Continuation, u64),
        depth: Depth,
        oracle: Oracle,
        memory: u64,
        run: &Run,
    ) -> Result<Self, Limit> {
        let (position, (graph, settled)) = (Position::new(problem), Default::default());
        let most_boards = memory / (size_of_val(&position.cells[..]) + BOARD_BYTES) as u64;
        let mut walk = GraphBuilder { position, depth, oracle, graph, settled };
        let (mut frames, mut arrival) = (Vec::new(), walk.arrive(cost, Some(continuation))?);
        for turn in 1.. {
            match arrival {
                BoardStatus::Open(frame) => frames.push(frame),
                BoardStatus::Settled(node) => {
                    let edge = walk.position.retreat().zip(node);
                    frames.last_mut().into_iter().for_each(|parent| parent.edges.extend(edge));
                }
            }
            run.check()?;
            if (walk.settled.len() + frames.len()) as u64 > most_boards {
                return Err(Limit::Memory);
            } else if turn % BOARDS_BETWEEN_REPORTS == 0 {
                run.advanced(None);
            }
            let Some(mut frame) = frames.pop() else { break };
            arrival = match frame.untried.next() {
                None => walk.settle(frame.key, frame.edges, false),
                Some((step, slide)) => {
                    let left = frame.key.2 - walk.position.cost(slide);
                    let rest = frame.continuation.as_ref().and_then(|it| it.after(slide));
                    frames.push(frame);
                    walk.position.advance(step, slide);
                    walk.arrive(left, rest)?
                }
            };
        }
        Ok(walk.graph)
    }

    pub fn first_slides(&self) -> impl Iterator<Item = Slide> {
        self.0.last().into_iter().flat_map(|start| &start.edges).map(|&(slide, _)| slide)
    }

    /// The number of solutions, in a graph that is whole.
    pub fn count(&self) -> Count {
        self.0.last().map(|start| start.count.clone()).unwrap_or_default()
    }

    /// The solutions in order, in a graph that is whole.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<Slide>> {
        let paths = std::iter::successors(Some(self.completed(Vec::new())), |path| {
            let fork = path.iter().rposition(|edges| edges.len() > 1)?;
            Some(self.completed([&path[..fork], &[&path[fork][1..]]].concat()))
        });
        paths.map(|path| path.iter().map(|edges| edges[0].0).collect())
    }

    /// The first solution that starts with `path`.
    fn completed<'a>(&'a self, mut path: Path<'a>) -> Path<'a> {
        let end = |path: &Path| path.last().map_or(self.0.last(), |edges| self.0.get(edges[0].1));
        while let Some(node) = end(&path).filter(|node| !node.edges.is_empty()) {
            path.push(&node.edges);
        }
        path
    }
}

impl GraphBuilder<'_, '_> {
    /// Looks up the current position, from which an optimal solution has this cost `left`. A
    /// `known` continuation spares a question to the oracle.
    fn arrive(&mut self, left: u64, known: Option<Continuation>) -> Result<BoardStatus, Limit> {
        let position = &self.position;
        let key = (position.cells.clone(), position.push(), left);
        if let Some(&node) = self.settled.get(&key) {
            return Ok(BoardStatus::Settled(node));
        } else if left == 0 && position.is_goal() {
            return Ok(self.settle(key, Vec::new(), true));
        }
        // In the multi-tile metric, a known continuation that starts with a free slide does not
        // show that any paid slide is optimal here.
        let is_paid = |it: &Continuation| it.next().is_some_and(|slide| position.cost(slide) > 0);
        let paid = match known.clone().filter(is_paid) {
            None if left > 0 => (self.oracle)(position, left)?,
            paid => paid,
        };
        if self.depth == Depth::FirstMoves && paid.is_some() && !position.path.is_empty() {
            return Ok(self.settle(key, Vec::new(), true));
        } else if paid.is_none() && position.push().is_none() {
            return Ok(self.settle(key, Vec::new(), false));
        }
        let mut slides = position.slides();
        if let Some(first) = paid.as_ref().filter(|it| it.is_first).and_then(Continuation::next) {
            slides.drain(..slides.iter().position(|&(_, slide)| slide == first).unwrap_or(0));
        }
        slides.retain(|&(_, slide)| position.cost(slide) <= if paid.is_some() { left } else { 0 });
        let continuation = known.filter(|continuation| continuation.next().is_some()).or(paid);
        let untried = slides.into_iter();
        Ok(BoardStatus::Open(StackFrame { key, continuation, untried, edges: Vec::new() }))
    }

    /// A board without `edges` is on no solution, unless it `is_end` of the graph.
    fn settle(&mut self, key: StateKey, edges: Vec<(Slide, usize)>, is_end: bool) -> BoardStatus {
        let nodes = &mut self.graph.0;
        let node = (is_end || !edges.is_empty()).then_some(nodes.len());
        if node.is_some() {
            let counts = edges.iter().map(|&(_, next)| &nodes[next].count.0);
            let count = Count(counts.fold(BigUint::from(is_end), |sum, count| sum + count));
            nodes.push(GraphNode { edges, count });
        }
        self.settled.insert(key, node);
        BoardStatus::Settled(node)
    }
}
