//! Which engine serves which problem and options.

pub(crate) mod auto;
pub(crate) mod large;
pub(crate) mod optimal;
mod options;
pub(crate) mod oracle;
pub(crate) mod variant;

pub use options::{Method, Options};

use crate::api::checkpoint::Slot;
use crate::engine::constructive;
use crate::engine::genetic;
use crate::engine::textbook::{self, Recipe, Strategy, Weight};
use crate::model::problem::{Form, Ordinary, Problem, Variant, only_ordinary};
use crate::pdb::Tables;
use crate::runtime::{Found, Run};
use crate::{Code, Failure, Heuristic, Message, Metric, Moves, Slides, setting};

/// A variant's answer is translated, priced, replayed and written in so many times the time of a replay.
const VARIANT_REPLAYS: u64 = 8;

/// The options of one board, and what the engines get beside them.
pub(super) struct Portfolio<'a> {
    pub options: &'a Options,
    /// For the methods that use chance.
    pub seed: u64,
    pub tables: &'a Tables,
    pub run: &'a Run<'a>,
}

impl Portfolio<'_> {
    /// Runs the method on a `problem` that is not known to be unsolvable.
    #[inline]
    pub fn solve(&self, problem: &Problem) -> Result<Found<Slides>, Failure> {
        self.solve_saving(problem, None)
    }

    /// The same, with a place in a checkpoint from which a proof resumes, and where it is saved.
    #[inline]
    pub fn solve_saving(
        &self,
        problem: &Problem,
        slot: Option<Slot>,
    ) -> Result<Found<Slides>, Failure> {
        let run = &self.run.holding(problem.footprint.total());
        match &problem.form {
            Form::Ordinary(ordinary) => {
                let (size, blank) = (ordinary.puzzle.size, ordinary.puzzle.blank);
                let found = Portfolio { run, ..*self }.ordinary(ordinary, slot)?;
                Ok(found.map(|moves| Slides::of_one_blank(size, blank, moves)))
            }
            Form::Variant(variant) => {
                // Every report needs the bound, and after a limit there is no time to work it out.
                let bound = variant.lower_bound();
                if let Err(limit) = self.run.admit(problem.footprint.total()) {
                    return Ok(Found::stopped(limit, bound));
                }
                let run = &run.with_replays(VARIANT_REPLAYS);
                Portfolio { run, ..*self }.variant(problem, variant, slot)
            }
        }
    }

    fn ordinary(&self, problem: &Ordinary, slot: Option<Slot>) -> Result<Found<Moves>, Failure> {
        let (&Self { options, seed, tables, run }, puzzle) = (self, &problem.puzzle);
        if let Some((recipe, heuristic)) = self.textbook() {
            return textbook::solve(problem, recipe, heuristic, tables, run);
        }
        match options.method {
            Method::Beam => Ok(large::beam(puzzle, options.beam_width, run)),
            Method::Constructive => Ok(large::constructive(puzzle, run)),
            Method::Genetic => genetic::solve(puzzle, problem.goal, &options.genetic, seed, run),
            _ => auto::solve(puzzle, options, slot, tables, run),
        }
    }

    /// `variant` is the form of `problem`.
    fn variant(
        &self,
        problem: &Problem,
        variant: &Variant,
        slot: Option<Slot>,
    ) -> Result<Found<Slides>, Failure> {
        let &Self { options, seed, tables, run } = self;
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
            Method::Constructive => Ok(constructive::variant::construct(variant, run)),
            Method::Genetic => {
                variant::refuse_walls(variant, "the method genetic")?;
                if options.genetic.parts.fitness.is_some() {
                    return Err(only_ordinary("a fitness of your own"));
                }
                constructive::variant::by_permutation(variant, run, |puzzle, run| {
                    genetic::solve(puzzle, &puzzle.numbered_goal(), &options.genetic, seed, run)
                })
            }
            // Other labels, or one cost for all tiles, leave a puzzle as ordinary as it was.
            _ => match variant.uniform_cost().and_then(|cost| Some((cost, variant.as_puzzle()?))) {
                Some((cost, puzzle)) => {
                    let run = &run.with_move_cost(variant.priced(cost.into()));
                    let found = auto::solve(&puzzle, options, slot, tables, run)?;
                    let lower_bound = found.lower_bound * u64::from(cost);
                    let found = found.map(|it| Slides::of_one_blank(puzzle.size, puzzle.blank, it));
                    Ok(Found { lower_bound, ..found })
                }
                None => {
                    let Some((checkpoint, index)) = slot.filter(|_| options.optimal) else {
                        return Ok(variant::auto(variant, options.optimal, tables, run));
                    };
                    let save: variant::Save = &|bound, best, iteration| {
                        checkpoint.save_progress(index, (bound, best, iteration), run.observer);
                    };
                    let progress = checkpoint.progress_of(index, problem)?;
                    Ok(variant::prove_saving(variant, (progress, save), tables, run))
                }
            },
        }
    }

    /// The search and the heuristic of a textbook method.
    fn textbook(&self) -> Option<(Recipe, Option<&Heuristic>)> {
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
            wants_tree: options.tree,
        };
        Some((recipe, heuristic))
    }
}
