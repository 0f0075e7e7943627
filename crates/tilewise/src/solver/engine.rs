//! Which engine serves which problem and options.

use super::auto;
use super::options::{Method, Options};
use crate::problem::{Form, Ordinary, Problem, Variant};
use crate::run::{Found, Run};
use crate::search::{self, Strategy};
use crate::tables::Tables;
use crate::{Failure, Heuristic, Metric, Moves, Slides, genetic, large, multi, variant};

/// The options of one board, and what the engines get beside them.
pub(super) struct Job<'a> {
    pub options: &'a Options,
    /// For the genetic method.
    pub seed: u64,
    pub tables: &'a Tables,
    pub run: &'a Run<'a>,
}

impl Job<'_> {
    /// Runs the method on a `problem` that is not known to be unsolvable.
    #[inline]
    pub fn solve(&self, problem: &Problem) -> Result<Found<Slides>, Failure> {
        match &problem.form {
            Form::Ordinary(ordinary) => {
                let (size, blank) = (ordinary.puzzle.size, ordinary.puzzle.blank);
                let found = self.ordinary(ordinary)?;
                Ok(found.map(|moves| Slides::of_one_blank(size, blank, moves)))
            }
            Form::Variant(variant) => self.variant(variant),
        }
    }

    fn ordinary(&self, problem: &Ordinary) -> Result<Found<Moves>, Failure> {
        let (&Self { options, seed, tables, run }, puzzle) = (self, &problem.puzzle);
        if let Some((strategy, heuristic)) = self.textbook() {
            let weight = options.weight.unwrap_or(1.0);
            return search::solve(problem, strategy, heuristic, weight, tables, run);
        }
        match options.method {
            Method::Beam => Ok(large::beam(puzzle, options.beam_width, run)),
            Method::Constructive => Ok(large::constructive(puzzle, run)),
            Method::Genetic => genetic::solve(puzzle, problem.goal, &options.genetic, seed, run),
            _ => auto::solve(puzzle, options, tables, run),
        }
    }

    fn variant(&self, variant: &Variant) -> Result<Found<Slides>, Failure> {
        if let Some((strategy, heuristic)) = self.textbook() {
            let weight = self.options.weight.unwrap_or(1.0);
            return search::solve_variant(variant, strategy, heuristic, weight, self.run);
        }
        if (self.options.method, variant.metric) == (Method::Auto, Metric::Multi)
            && let Some(puzzle) = variant.as_puzzle().filter(|it| multi::serves(it.size))
        {
            let found = multi::shortest(&puzzle, self.tables, self.run);
            return Ok(found.map(|moves| Slides::of_one_blank(puzzle.size, puzzle.blank, moves)));
        }
        Ok(variant::auto(variant, self.options.optimal, self.tables, self.run))
    }

    /// The search and the heuristic of a textbook method.
    fn textbook(&self) -> Option<(Strategy, Option<&Heuristic>)> {
        let informed = Some(self.options.heuristic.as_ref().unwrap_or(&Heuristic::Manhattan));
        match self.options.method {
            Method::Astar => Some((Strategy::Astar, informed)),
            Method::Dijkstra => Some((Strategy::Astar, None)),
            Method::Greedy => Some((Strategy::Greedy, informed)),
            Method::Dfs => Some((Strategy::Greedy, None)),
            Method::Bfs => Some((Strategy::Bfs, None)),
            Method::Ida => Some((Strategy::Ida, informed)),
            Method::Auto | Method::Beam | Method::Constructive | Method::Genetic => None,
        }
    }
}
