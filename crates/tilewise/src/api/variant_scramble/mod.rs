//! Scrambles for any goal and metric.
//!
//! A start at a given cost is found by climbing: walk on by about what is missing, prove the least
//! cost from there, and go on from that start unless it is cheaper than the last or too dear.

#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

use super::distinct::{Distinct, Exhaustion};
use super::{Options, Solver};
use crate::engine::solvability::Shuffle;
use crate::model::board::Random;
use crate::model::problem::{Problem, Rules, Variant};
use crate::runtime::Run;
use crate::{Arrangement, Board, Error, Failure, Limit, Metric, Observer, Scrambler, Size, Slide};

/// Climbs from the goal for one start, and the tries in a row without a gain that end each.
const CLIMBS: usize = 8;
const MOST_MISSES: usize = 48;
/// Tries for which there is no proof, before the distance is called out of reach.
const MOST_UNPROVEN: usize = 8;
/// The most slides between two proofs.
const LONGEST_STRIDE: u64 = 10_000;
/// It takes this many repeats for each start given to conclude that no other is left.
const REPEATS_FOR_EACH: usize = 64;
/// Climbs to a low cost pass the same starts again and again. So their proven costs are kept, for
/// starts of this many cells in all.
const MOST_CELLS_REMEMBERED: usize = 1 << 17;

/// What a climb holds for each cell: its variant and a few starts. Each proof sets up as much again.
const OWN_BYTES: u64 = 56;

type Starts<'a> = Box<dyn Iterator<Item = Result<Arrangement, Limit>> + Send + 'a>;

impl Solver {
    /// An endless stream of starts that can reach the goal of `options`, which may have walls,
    /// identical tiles, several blanks, letters and `?`. Each `?` stands for the lowest label that
    /// is not in use, and one for the blank if the goal names none.
    ///
    /// Without a `distance`, each start is as likely as any other, but that a room with several
    /// blanks is mixed by a long walk if it is a ring or has a narrow place, and that a partial
    /// goal may favour some. A seed gives the same starts on every platform; without
    /// one, one is drawn.
    ///
    /// With a `distance`, the least cost of each start is proven to be exactly that, in the metric
    /// of `options` and within their limits, and none is repeated while a new one can be found. The
    /// stream gives a [`Limit`] in place of a start that was not found in time, and [`Limit::Work`]
    /// where the distance seems to be out of reach.
    ///
    /// For an ordinary puzzle, the starts are those of [`Scrambler`] and [`Solver::scramble`].
    ///
    /// ```
    /// use tilewise::{Goal, Options, Size, Solver};
    ///
    /// let (solver, mut options) = (Solver::new(), Options::default());
    /// options.goal = Goal::Rows;
    /// for start in solver.scramble_arrangements(Size::new(4, 4)?, None, Some(7), &options, &())?.take(3) {
    ///     assert_eq!(start?.why_unsolvable(&options.goal)?, None);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scramble_arrangements<'a>(
        &'a self,
        size: Size,
        distance: Option<usize>,
        seed: Option<u64>,
        options: &'a Options,
        observer: &'a dyn Observer,
    ) -> Result<impl Iterator<Item = Result<Arrangement, Limit>> + Send + use<'a>, Error> {
        Ok(scramble_starts(self, size, distance, seed, options, observer)?)
    }
}

/// [`Solver::scramble_arrangements`], for a front end that words the failure.
pub fn scramble_starts<'a>(
    solver: &'a Solver,
    size: Size,
    distance: Option<usize>,
    seed: Option<u64>,
    options: &'a Options,
    observer: &'a dyn Observer,
) -> Result<Starts<'a>, Failure> {
    options.check_for_a_scramble()?;
    let is_ordinary = options.goal.is_one_board() && options.metric() == Metric::Single;
    let own = OWN_BYTES * size.cells() as u64;
    if distance.is_some()
        && !is_ordinary
        && let Err(limit) = solver.resources(options).run(options, observer).admit(2 * own)
    {
        return Ok(Box::new(std::iter::repeat(Err(limit))) as Starts);
    }
    let (rules, met) = (options.rules(&options.goal, size)?, options.goal.met(size)?);
    rules.costs.check(&met)?;
    let names = met.names();
    let dressed = move |board: Board| Arrangement::from(board).named(names);
    let mut random = Random::new(seed.unwrap_or_else(Random::fresh_seed));
    let mut distinct = Distinct::new(Exhaustion::Misses(REPEATS_FOR_EACH));
    let mut known = FxHashMap::default();
    let starts: Starts = match (distance, rules.goal.is_one_board()) {
        (None, true) => Box::new(Scrambler::new(size, &rules.goal, seed)?.map(dressed).map(Ok)),
        (Some(moves), true) if rules.costs.metric == Metric::Single => {
            let boards = solver.scramble(size, moves, seed, options, observer)?;
            Box::new(boards.map(move |board| board.map(dressed)))
        }
        _ => {
            let variant = Variant::new(&met, &rules.goal, &rules.costs)?;
            Box::new(std::iter::repeat_with(move || {
                let Some(cost) = distance else {
                    let mut shuffle = Shuffle::new(&variant, &mut random);
                    shuffle.scramble();
                    return Ok(met.rearranged(|cell| shuffle.sources[cell]));
                };
                let run = solver.resources(options).run(options, observer);
                let (run, random) = (&run.holding(own), &mut random);
                let (rules, variant, known) = (&rules, &variant, &mut known);
                let mut climber = Climber {
                    solver,
                    options,
                    rules,
                    variant,
                    run,
                    random,
                    known,
                    pushes_on: false,
                };
                distinct.next(run, || {
                    let start = climber.climb(&met, cost as u64);
                    climber.pushes_on = true;
                    start
                })
            }))
        }
    };
    Ok(starts)
}

struct Climber<'a> {
    solver: &'a Solver,
    options: &'a Options,
    rules: &'a Rules,
    variant: &'a Variant,
    run: &'a Run<'a>,
    random: &'a mut Random,
    /// The least costs of some starts.
    known: &'a mut FxHashMap<Arrangement, u64>,
    /// Whether a walk may end with slides that cost nothing, as the rest of a push does. Some starts
    /// are reached in no other way, so it is set after a repeat.
    pushes_on: bool,
}

impl Climber<'_> {
    /// A start whose least cost is `wanted`. `met` is the variant's own.
    fn climb(&mut self, met: &Arrangement, wanted: u64) -> Result<Arrangement, Limit> {
        let mut unproven = 0;
        for _ in 0..CLIMBS {
            let sources = Shuffle::new(self.variant, self.random).sources;
            let (mut start, mut cost, mut misses) = (met.rearranged(|cell| sources[cell]), 0, 0);
            while cost < wanted && misses < MOST_MISSES {
                self.run.check()?;
                // Short strides get past a start from which a long one only leads down.
                let stride =
                    1 + self.random.below(((wanted - cost).min(1 << 30) as usize).max(misses / 4))
                        as u64;
                let next = self.walk(&start, if misses == 0 { wanted - cost } else { stride });
                misses += 1;
                match self.least_cost(&next)? {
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

    /// What the solver proves, with its default work.
    fn least_cost(&mut self, start: &Arrangement) -> Result<Option<u64>, Limit> {
        if let Some(&cost) = self.known.get(start) {
            return Ok(Some(cost));
        }
        let solve = |problem| self.solver.solve_in(&problem, self.options, &self.run.quiet());
        let report = Problem::new(start, self.rules).and_then(solve).map_err(|_| Limit::Work)?;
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
