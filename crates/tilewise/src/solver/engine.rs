//! Which engine serves which problem and options.
//!
//! The textbook searches take any problem. The other engines take a permutation, and
//! [`Problem::as_permutation`] says why a problem is none.

use super::auto;
use super::options::{Method, Options};
use crate::problem::Problem;
use crate::run::{Found, Run};
use crate::search::{self, Strategy};
use crate::tables::Tables;
use crate::{Failure, Heuristic, genetic, large};

/// Runs the method of `options` on a solvable `problem`. `seed` is for the genetic method.
pub(super) fn solve(
    problem: &Problem,
    options: &Options,
    seed: u64,
    tables: &Tables,
    run: &Run,
) -> Result<Found, Failure> {
    let textbook = |strategy, heuristic| {
        search::solve(problem, strategy, heuristic, options.weight.unwrap_or(1.0), tables, run)
    };
    let informed = Some(options.heuristic.as_ref().unwrap_or(&Heuristic::Manhattan));
    match options.method {
        Method::Astar => textbook(Strategy::Astar, informed),
        Method::Dijkstra => textbook(Strategy::Astar, None),
        Method::Greedy => textbook(Strategy::Greedy, informed),
        Method::Dfs => textbook(Strategy::Greedy, None),
        Method::Bfs => textbook(Strategy::Bfs, None),
        Method::Ida => textbook(Strategy::Ida, informed),
        Method::Auto => auto::solve(problem.as_permutation()?, options, tables, run),
        Method::Beam => Ok(large::beam(problem.as_permutation()?, options.beam_width, run)),
        Method::Constructive => Ok(large::constructive(problem.as_permutation()?, run)),
        Method::Genetic => {
            let (puzzle, goal) = (problem.as_permutation()?, problem.rules.labels.goal());
            genetic::solve(puzzle, goal, &options.genetic, seed, run)
        }
    }
}
