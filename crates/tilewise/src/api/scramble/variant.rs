//! Starts of any puzzle at a proven least cost from its goal.
//!
//! A start is found by hill climbing on the least cost. A random walk adds about the cost that is
//! missing, and the solver proves the least cost from its end. The climb goes on from there, unless
//! that start is cheaper than the last or dearer than wanted.

use rustc_hash::FxHashMap;

use super::distinct::{Distinct, Exhaustion};
use crate::api::Solver;
use crate::engine::solvability::Shuffle;
use crate::model::board::Random;
use crate::model::problem::{Problem, Rules, Variant};
use crate::runtime::Run;
use crate::{Arrangement, Failure, Limit, Observer, Options, Slide};

/// So many climbs from the goal are tried for one start.
const CLIMBS: usize = 8;
/// A climb ends after so many walks in a row without a gain.
const MOST_MISSES: usize = 48;
/// After so many walks whose cost cannot be proven, the distance is called out of reach.
const MOST_UNPROVEN: usize = 8;
/// The most slides between two proofs.
const LONGEST_STRIDE: u64 = 10_000;
/// It takes this many repeats for each start given to conclude that no other is left.
const REPEATS_FOR_EACH: usize = 64;
/// Climbs to a low cost pass the same starts again and again. So their proven costs are kept, for
/// starts of this many cells in all.
const MOST_CELLS_REMEMBERED: usize = 1 << 17;

/// The bytes for each cell that a climb holds: its variant and a few starts. Each proof sets up as
/// much again.
pub(super) const OWN_BYTES: u64 = 56;

/// Draws starts of one puzzle.
pub(super) struct Climber<'a> {
    solver: &'a Solver,
    options: &'a Options,
    rules: Rules,
    /// An arrangement that meets the goal, from which the variant was made.
    met: Arrangement,
    variant: Variant,
    random: Random,
    /// The least costs of some starts.
    known: FxHashMap<Arrangement, u64>,
    /// Whether a walk may end with slides that cost nothing, as the rest of a push does. Some starts
    /// are reached in no other way, so it is set after a repeat.
    pushes_on: bool,
}

impl<'a> Climber<'a> {
    /// The starts are arrangements of the pieces of `met`, which meets the goal of `rules`.
    pub fn new(
        solver: &'a Solver,
        options: &'a Options,
        (rules, met): (Rules, Arrangement),
        random: Random,
    ) -> Result<Self, Failure> {
        let (variant, known) = (Variant::new(&met, &rules.goal, &rules.costs)?, Default::default());
        Ok(Self { solver, options, rules, met, variant, random, known, pushes_on: false })
    }

    /// An endless stream of starts whose least cost is `cost`.
    pub fn at_cost(
        mut self,
        cost: u64,
        observer: &'a dyn Observer,
    ) -> impl Iterator<Item = Result<Arrangement, Limit>> + Send {
        let mut distinct = Distinct::new(cost, Exhaustion::Misses(REPEATS_FOR_EACH));
        std::iter::repeat_with(move || {
            let run = self.solver.run(self.options, observer);
            let run = &run.holding(OWN_BYTES * self.rules.size.cells() as u64);
            self.pushes_on = false;
            distinct.next(run, || {
                let start = self.climb(cost, run);
                self.pushes_on = true;
                start
            })
        })
    }

    /// A start whose least cost is `wanted`.
    fn climb(&mut self, wanted: u64, run: &Run) -> Result<Arrangement, Limit> {
        let mut unproven = 0;
        for _ in 0..CLIMBS {
            let sources = Shuffle::new(&self.variant, &mut self.random).sources;
            let mut start = self.met.rearranged(|cell| sources[cell]);
            let (mut cost, mut misses) = (0, 0);
            while cost < wanted && misses < MOST_MISSES {
                run.check()?;
                // Short strides get past a start from which a long one only leads down.
                let longest = ((wanted - cost).min(1 << 30) as usize).max(misses / 4);
                let stride = 1 + self.random.below(longest) as u64;
                let next = self.walk(&start, if misses == 0 { wanted - cost } else { stride });
                misses += 1;
                match self.least_cost(&next, run)? {
                    Some(least) if (cost..=wanted).contains(&least) => {
                        misses *= usize::from(least == cost);
                        (start, cost) = (next, least);
                    }
                    Some(_) => {}
                    None if unproven == MOST_UNPROVEN => return Err(Limit::Work),
                    None => unproven += 1,
                }
            }
            if cost == wanted {
                return Ok(start);
            }
        }
        Err(Limit::Work)
    }

    /// Where a random walk leads that costs about so much. It turns back only at a dead end.
    fn walk(&mut self, start: &Arrangement, cost: u64) -> Arrangement {
        let (mut end, mut blanks) = (start.clone(), Vec::from_iter(start.blanks()));
        let (mut spent, mut last) = (0, None::<Slide>);
        for _ in 0..LONGEST_STRIDE {
            if spent >= cost && !self.pushes_on || blanks.is_empty() {
                break;
            }
            let nth = self.random.below(blanks.len());
            let to = blanks[nth];
            let mut cells = Vec::from_iter(self.variant.geometry.neighbours(to));
            self.random.shuffle(&mut cells);
            cells.sort_by_key(|&from| last == Some(Slide { from: to, to: from }));
            let mut slides = cells.into_iter().map(|from| Slide { from, to });
            if let Some((slide, tile)) = slides.find_map(|it| Some((it, end.slide(it)?))) {
                let price = self.rules.costs.of_slide(slide, tile, last.replace(slide));
                if spent >= cost && price > 0 {
                    end.slide(slide.reversed());
                    break;
                }
                spent += price;
                blanks[nth] = slide.from;
            }
        }
        end
    }

    /// The least cost of `start`, if the solver proves it with its default work.
    fn least_cost(&mut self, start: &Arrangement, run: &Run) -> Result<Option<u64>, Limit> {
        if let Some(&cost) = self.known.get(start) {
            return Ok(Some(cost));
        }
        let problem = Problem::new(start, &self.rules).map_err(|_| Limit::Work)?;
        run.admit(problem.footprint.total())?;
        let report = self.solver.solve_in(&problem, self.options, &run.quiet());
        let report = report.map_err(|_| Limit::Work)?;
        let proven = report.solution().filter(|it| it.is_optimal()).map(|it| it.cost());
        if (self.known.len() + 1) * start.size().cells() <= MOST_CELLS_REMEMBERED {
            self.known.extend(proven.map(|cost| (start.clone(), cost)));
        }
        match (proven, report.limit) {
            (None, Some(limit)) if limit != Limit::Work => Err(limit),
            _ => Ok(proven),
        }
    }
}
