//! The algorithm portfolio: every choice of engine, and every schedule that divides work among engines.
//!
//! This file chooses by the method and by the kind of problem. [`ordinary`] and [`variant`] go on to
//! choose by the board's size and disorder, and [`blocks`] serves rigid pieces. [`shorten`] schedules the work on a given solution, and
//! [`oracle`] chooses the engine that an analysis asks. [`demands`] tells callers what to expect.

mod blocks;
pub(crate) mod demands;
mod options;
pub(crate) mod oracle;
mod ordinary;
mod proof_store;
mod shorten;
mod variant;

pub use options::{Method, Options};
pub(crate) use proof_store::{Progress, ProgressView, ProofStore};
pub(crate) use shorten::COPIES_HELD;

use crate::engine::genetic;
use crate::engine::textbook::{self, Recipe, Strategy, Weight};
use crate::model::problem::{Form, Ordinary, Problem, Variant, only_ordinary};
use crate::pdb::Tables;
use crate::runtime::{Found, Run};
use crate::{Code, Failure, Heuristic, Message, Metric, Moves, SearchTree, Slides, setting};

use variant::ProofEngine;

/// To translate, price, replay and write a variant's answer takes as long as this many plain replays.
const VARIANT_REPLAYS: u64 = 8;

/// The engines, with all that they are given for the work on one board.
pub(crate) struct Portfolio<'a> {
    pub options: &'a Options,
    /// The seed for the methods that use chance.
    pub seed: u64,
    /// Where a proof resumes from and is saved. It is used only with [`Options::optimal`].
    pub store: Option<&'a dyn ProofStore>,
    pub tables: &'a Tables,
    pub run: &'a Run<'a>,
}

impl Portfolio<'_> {
    /// Runs the method on a `problem` that is not known to be unsolvable.
    #[inline]
    pub fn solve(&self, problem: &Problem) -> Result<Found<Slides>, Failure> {
        let run = &self.run.holding(problem.footprint.total());
        let store = self.store.filter(|_| self.options.optimal);
        match &problem.form {
            Form::Ordinary(ordinary) => {
                let found = Portfolio { run, store, ..*self }.ordinary(ordinary)?;
                Ok(found.into_slides(&ordinary.puzzle))
            }
            Form::Variant(variant) => {
                // Every report needs the bound, and after a limit there is no time to work it out.
                let bound = variant.lower_bound();
                if let Err(limit) = self.run.admit(problem.footprint.total()) {
                    return Ok(Found::stopped(limit, bound));
                }
                let run = &run.with_replays(VARIANT_REPLAYS);
                Portfolio { run, store, ..*self }.variant(problem, variant)
            }
            Form::Blocks(blocks) => Portfolio { run, ..*self }.blocks(blocks),
        }
    }

    fn ordinary(&self, problem: &Ordinary) -> Result<Found<Moves>, Failure> {
        let (&Self { options, seed, tables, run, .. }, puzzle) = (self, &problem.puzzle);
        if let Some((recipe, heuristic)) = self.textbook() {
            return textbook::solve(problem, recipe, heuristic, tables, run);
        }
        match options.method {
            Method::Beam => Ok(ordinary::beam(puzzle, options.beam_width, run)),
            Method::Constructive => Ok(ordinary::constructive(puzzle, run)),
            Method::Genetic => genetic::solve(puzzle, problem.goal, &options.genetic, seed, run),
            _ => ordinary::auto(puzzle, self),
        }
    }

    /// `variant` is the form of `problem`.
    fn variant(&self, problem: &Problem, variant: &Variant) -> Result<Found<Slides>, Failure> {
        let &Self { options, seed, tables, run, .. } = self;
        // A variant's answer can depend on its memory, which earlier boards must not narrow.
        tables.drop_masks();
        if let Some((recipe, heuristic)) = self.textbook() {
            if run.observer.wants_expansions() {
                return Err(only_ordinary("a trace"));
            }
            let is_heavy = variant.metric == Metric::Heavy && variant.uniform_cost().is_none();
            if recipe.strategy == Strategy::Bfs && is_heavy && options.optimal {
                let cause =
                    "the method bfs finds the fewest moves, and so no proof of the least cost";
                let advice = ": use " + setting("method").to(Method::Dijkstra);
                return Err(Failure::new(Code::Unsupported, Message::from(cause).advice(advice)));
            }
            return textbook::solve_variant(variant, recipe, heuristic, run);
        }
        match options.method {
            Method::Beam => variant::beam(variant, options.beam_width, run),
            Method::Constructive => Ok(variant::construct(variant, run)),
            Method::Genetic => {
                if variant.geometry.has_walls() {
                    let cause = "the method genetic does not take walls";
                    return Err(Failure::new(Code::Unsupported, cause));
                }
                if options.genetic.parts.fitness.is_some() {
                    return Err(only_ordinary("a fitness of your own"));
                }
                variant::by_permutation(variant, run, |puzzle, run| {
                    genetic::solve(puzzle, &puzzle.numbered_goal(), &options.genetic, seed, run)
                })
            }
            _ if let ProofEngine::Ida(puzzle, cost) = ProofEngine::of(variant) => {
                let run = &run.with_move_cost(variant.metric.priced(cost));
                let found = ordinary::auto(&puzzle, &Portfolio { run, ..*self })?;
                Ok(Found { lower_bound: found.lower_bound * cost, ..found.into_slides(&puzzle) })
            }
            _ => {
                let saved = self.store.map(|store| store.load_variant(problem)).transpose()?;
                Ok(variant::auto(variant, saved.unwrap_or_default(), self))
            }
        }
    }

    /// The search and the heuristic of a textbook method.
    pub fn textbook(&self) -> Option<(Recipe, Option<&Heuristic>)> {
        let options = self.options;
        let informed = Some(options.heuristic.as_ref().unwrap_or(&Heuristic::Manhattan));
        let (strategy, heuristic) = match options.method {
            Method::Astar => (Strategy::Astar, informed),
            Method::Dijkstra => (Strategy::Dijkstra, None),
            Method::Greedy => (Strategy::Greedy, informed),
            Method::Dfs => (Strategy::Greedy, None),
            Method::Bfs => (Strategy::Bfs, None),
            Method::Ida => (Strategy::Ida, informed),
            Method::Ids => (Strategy::Ids, None),
            Method::Bidirectional => (Strategy::Bidirectional, None),
            Method::HillClimbing => (Strategy::HillClimbing, informed),
            Method::Annealing => (Strategy::Annealing { seed: self.seed }, informed),
            Method::Auto | Method::Beam | Method::Constructive | Method::Genetic => return None,
        };
        let usual = Recipe::from(strategy);
        let recipe = Recipe {
            strategy,
            weight: options.weight.map_or(usual.weight, Weight::new),
            goal_test: options.goal_test.unwrap_or(usual.goal_test),
            ties: options.ties.unwrap_or(usual.ties),
            order: options.move_order,
            undoes_steps: options.undo_moves,
            most_recorded: match (options.tree, options.steps) {
                (true, _) => SearchTree::MOST_NODES,
                // An expansion has up to four children, and may be that of a root.
                (_, true) => 5 * (SearchTree::MOST_TURNS + 1),
                _ => 0,
            },
        };
        Some((recipe, heuristic))
    }
}
