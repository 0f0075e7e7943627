//! The fast twin of the textbook genetic algorithm in `classic/mod.rs`.
//!
//! For the same seed it draws the same random numbers, and so gives the same generations, history,
//! answer and counts. It takes boards of up to 256 cells, and none of the caller's own functions.
//!
//! Genomes are packed into words, and no generation allocates memory. Fitness is kept as a
//! *deficit*: the least, over the boards on a genome's way, of their Manhattan distance or of a
//! weighted count of their misplaced tiles. The lower it is the fitter, and 0 is the goal. A child
//! that neither crossover nor mutation changed has its parent's deficit without a walk.

mod draws;
mod genomes;
mod roulette;
mod scalar;
mod selection;
#[cfg(test)]
mod tests;
mod variation;
mod vector;

use std::sync::atomic::Ordering::Relaxed;

use super::Evolution;
use crate::engine::genetic::Parts;
use crate::engine::genetic::parts::Abort;
use crate::runtime::arch::at_best;
use crate::{Generation, Limit, Moves};
use draws::Draws;
use genomes::Genomes;
use scalar::ScalarWalk;
use selection::ParentSelector;
use variation::Variation;
use vector::VectorWalk;

/// The most that the twin's tables add to the memory of the plain code.
const TABLE_BYTES: u64 = 160 << 10;

/// Whether the twin can make the run of `plain`.
pub(super) fn suits(plain: &Evolution) -> bool {
    plain.puzzle.size.cells() <= scalar::MAX_CELLS
        && plain.settings.parts == Parts::default()
        && plain.bytes() + TABLE_BYTES <= plain.meter.run.memory
}

/// What [`Evolution::evolve`] gives, for a `plain` that was made with this `seed`.
pub(super) fn evolve(plain: &mut Evolution, seed: u64) -> Result<Moves, Abort> {
    let (run, lower_bound) = (plain.meter.run, plain.puzzle.manhattan() as u64);
    let mut twin = Twin::new(plain, seed)?;
    for number in 0..plain.generations {
        let solution = twin.evaluate(plain)?;
        run.generation(twin.statistics(plain, number, solution.as_ref()));
        if let Some(moves) = solution {
            run.improved(moves.len());
            return Ok(moves);
        }
        run.check()?;
        twin.breed(plain, number)?;
        run.counts.generations.store(number + 1, Relaxed);
        run.progress(lower_bound, Some(number as f64 / plain.generations as f64));
    }
    Err(Limit::Work.into())
}

/// One generation. Children come in pairs, so it has room for one individual too many.
struct Individuals {
    genomes: Genomes,
    deficits: Vec<u32>,
    /// The indices of those whose deficit is not known yet, in order.
    changed: Vec<u32>,
}

enum Walk {
    Vector(VectorWalk),
    Scalar(ScalarWalk),
}

struct Twin {
    current: Individuals,
    next: Individuals,
    draws: Draws,
    walk: Walk,
    selector: ParentSelector,
    variation: Variation,
}

impl Twin {
    /// Starts with a random generation.
    fn new(plain: &mut Evolution, seed: u64) -> Result<Self, Limit> {
        let [mut current, next] = [(); 2].map(|()| Individuals {
            genomes: Genomes::new(plain.population + 1, plain.genes),
            deficits: vec![0; plain.population + 1],
            changed: Vec::from_iter(0..plain.population as u32),
        });
        let mut draws = Draws::new(seed, plain.meter.run.vectors);
        for index in 0..plain.population {
            plain.meter.spend(plain.genes)?;
            current.genomes.randomise(index, &mut draws);
        }
        let scalar = || Walk::Scalar(ScalarWalk::new(plain));
        let walk = VectorWalk::new(plain).map_or_else(scalar, Walk::Vector);
        let (selector, variation) = (ParentSelector::new(plain), Variation::new(plain));
        Ok(Self { current, next, draws, walk, selector, variation })
    }

    /// Finds the missing deficits, and gives the solution of the first genome that has one.
    fn evaluate(&mut self, plain: &mut Evolution) -> Result<Option<Moves>, Abort> {
        let Individuals { genomes, deficits, changed } = &mut self.current;
        let at_once = if let Walk::Vector(walk) = &self.walk { walk.lanes() } else { 1 };
        for batch in changed.chunks(at_once) {
            plain.meter.spend(batch.len() * plain.genes)?;
            match &self.walk {
                Walk::Vector(walk) => walk.evaluate(genomes, batch, deficits),
                Walk::Scalar(walk) => walk.evaluate(genomes, batch, deficits),
            }
        }
        plain.meter.run.count(plain.population as u64, 0);
        let deficits = &deficits[..plain.population];
        if !deficits.contains(&0) {
            return Ok(None);
        }
        let winner = deficits.iter().take_while(|&&deficit| deficit > 0).count();
        Ok(plain.walk(&genomes.unpacked(winner))?.1)
    }

    /// It also prepares the selection, which needs the same sums.
    fn statistics(&mut self, plain: &Evolution, number: u64, best: Option<&Moves>) -> Generation {
        let Self { current, selector, .. } = self;
        at_best(
            plain.meter.run.vectors,
            #[inline(always)]
            || {
                let (best_fitness, total) = selector.weigh(&current.deficits[..plain.population]);
                Generation {
                    number,
                    best_fitness,
                    mean_fitness: (total / plain.population as f64).min(best_fitness),
                    diversity: current.genomes.diversity(plain.population),
                    best_length: best.map(Moves::len),
                }
            },
        )
    }

    /// Replaces the generation, which has this `age`, by the next.
    fn breed(&mut self, plain: &mut Evolution, age: u64) -> Result<(), Limit> {
        let Self { current, next, draws, selector, variation, .. } = self;
        let (deficits, meter) = (&current.deficits[..plain.population], &mut plain.meter);
        at_best(
            meter.run.vectors,
            #[inline(always)]
            || {
                for (place, index) in selector.elite(deficits).enumerate() {
                    next.genomes.get_mut(place).copy_from_slice(current.genomes.get(index));
                    next.deficits[place] = deficits[index];
                }
            },
        );
        let parents = selector.parents(deficits, draws, meter)?;
        variation.breed(parents, current, next, age, draws, meter)?;
        next.changed.pop_if(|&mut index| index as usize == plain.population);
        std::mem::swap(current, next);
        meter.run.count(0, (plain.population - plain.elite) as u64);
        Ok(())
    }
}
