//! The textbook searches.

use crate::board::Puzzle;
use crate::run::{Found, Run};
use crate::tables::Tables;
use crate::{Board, Error, Heuristic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    Astar,
    Dijkstra,
    Bfs,
    Dfs,
    Greedy,
    Ida,
}

pub(crate) fn solve(
    _puzzle: &Puzzle,
    _goal: &Board,
    _strategy: Strategy,
    _heuristic: Option<&Heuristic>,
    _weight: f64,
    _tables: &Tables,
    _run: &Run,
) -> Result<Found, Error> {
    Err(Error::Options("this method is not available yet".into()))
}
