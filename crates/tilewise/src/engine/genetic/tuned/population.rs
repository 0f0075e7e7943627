//! One population, which evolves one bridge, and its step from one generation to the next.
//!
//! Each member has offspring that add random moves to its genome, and the fittest of all those
//! children replace the members: (μ, λ) selection, or in effect a stochastic beam search. No parent
//! survives, so the genomes keep growing even where every move makes the score worse. It may find
//! no solution.
//!
//! This module is part of an island-model genetic algorithm. A new solution copies its first and
//! last moves from earlier solutions, and the *bridge* is the moves that join those two parts. The
//! *landscape* is the inadmissible evaluation function: a weighted sum of distances and linear
//! conflicts. The *fitted score* is a learned alternative to it.

use super::environment::Environment;
use super::fitted::FittedEvaluator;
use super::individual::Individual;
use super::landscape::Landscape;
use super::offspring::{self, Offspring, TAIL};

use super::selection::{Candidate, Truncation};
use super::vector::VectorEvaluator;
use crate::engine::genetic::meter::WorkMeter;
use crate::engine::genetic::{Fitness, LANES, Operator};
use crate::model::board::{Puzzle, Random};

use crate::{Limit, Move};

pub(super) struct Population<'a> {
    /// The generations since a member came nearer to the goal than any before.
    pub stalled: usize,
    env: &'a Environment<'a>,
    landscape: Landscape,
    meter: WorkMeter<'a>,
    /// The first `alive` are the members, fittest first. The rest are kept to reuse their allocations.
    members: Vec<Individual>,
    alive: usize,
    /// Where the next generation is built.
    next: Vec<Individual>,
    selection: Truncation,
    /// A solution with more moves than this is of no use.
    limit: usize,
    /// The member that came nearest to the goal.
    nearest: Individual,
    /// With the fitted score, this evaluates children in place of the landscape.
    fitted: Option<FittedEvaluator>,
    vector: Option<VectorEvaluator>,
}

impl<'a> Population<'a> {
    /// A population without members. [`Population::found`] gives it its first.
    pub fn new(env: &'a Environment<'a>) -> Self {
        Self {
            stalled: 0,
            env,
            landscape: env.landscape.clone(),
            meter: WorkMeter::new(env.run),
            members: Vec::new(),
            alive: 0,
            next: Vec::new(),
            selection: Truncation::new(env.params.settings.uses(Operator::Clearing)),
            limit: 0,
            nearest: Individual::default(),
            fitted: None,
            vector: None,
        }
    }

    pub fn members(&self) -> &[Individual] {
        &self.members[..self.alive]
    }

    /// Starts afresh, with room for `capacity` members, to solve `puzzle` in `limit` moves or fewer.
    pub fn found(&mut self, puzzle: &Puzzle, capacity: usize, limit: usize) {
        self.limit = limit;
        self.selection.resize(capacity);
        for generation in [&mut self.members, &mut self.next] {
            generation.reserve_exact(capacity.saturating_sub(generation.len()));
        }
        self.landscape.level();
        let is_fitted = self.env.params.fitness == Fitness::Fitted;
        self.fitted = is_fitted.then(|| FittedEvaluator::new(puzzle, &self.env.scorers));
        self.descend_from(puzzle, Vec::new());
    }

    /// Restarts a stalled population from the board that came nearest to the goal, under a changed
    /// score.
    ///
    /// What stalls a population on a large board is a few wrong tiles far from the blank: each
    /// step towards them displaces a tile. So a penalty draws the blank to the wrong tile that is farthest
    /// from where the blank must end. The next stall lifts the penalty, so that the tiles that were
    /// displaced on the way are put back.
    pub fn lure(&mut self) {
        let Individual { genome, homes, blank, .. } = std::mem::take(&mut self.nearest);
        let puzzle = Puzzle { size: self.landscape.size, homes, blank };
        let wrong = puzzle.tiles().filter(|(cell, home)| cell != home).map(|(_, home)| home);
        let farthest = wrong.max_by_key(|&home| puzzle.size.distance(home, puzzle.blank_home()));
        let lure = farthest.filter(|_| self.landscape.lure.is_none());
        self.landscape.tilt(puzzle.blank_home(), lure);
        self.fitted = None;
        self.descend_from(&puzzle, genome);
    }

    /// Replaces all members with a single one, whose `genome` has led to `puzzle`.
    fn descend_from(&mut self, puzzle: &Puzzle, genome: Vec<Move>) {
        let founder = Individual { genome, ..Individual::founder(puzzle, &self.landscape) };
        slot(&mut self.members, 0, self.env).copy(&founder);
        // Whatever the first generation reaches counts as the nearest so far.
        (self.alive, self.stalled, self.nearest.score) = (1, 0, i64::MAX);
        let vectors = self.meter.run.vectors.filter(|_| self.fitted.is_none());
        self.vector = VectorEvaluator::new(&self.landscape, vectors);
    }

    /// Replaces the members with their children. Returns the shortest solution among those.
    pub fn breed(&mut self, random: &mut Random) -> Result<Option<Vec<Move>>, Limit> {
        self.offer_offspring(random)?;
        let solution = self.replace_members()?;
        self.stalled += 1;
        let nearest = self.members[..self.alive].iter().min_by_key(|member| member.score);
        if let Some(nearest) = nearest.filter(|nearest| nearest.score < self.nearest.score) {
            self.nearest.copy(nearest);
            self.stalled = 0;
        }
        Ok(solution)
    }

    /// Evaluates the offspring of each member, and offers the promising children to the selection.
    fn offer_offspring(&mut self, random: &mut Random) -> Result<(), Limit> {
        self.selection.clear();
        // While the population is below its capacity, a member has up to four batches of offspring.
        let (members, mut evaluated) = (self.alive, 0);
        let batches = self.selection.capacity.clamp(members, 4 * members);
        for number in (0..members).cycle().take(batches) {
            self.meter.spend(LANES * TAIL + self.landscape.size.cells().min(1 << 12))?;
            let (children, count) = self.evaluate(number, random);
            evaluated += count as u64;
            let parent = &mut self.members[number];
            for (tail, cost) in children.promising() {
                if parent.genome.len() + tail.len() <= self.limit {
                    let hash = parent.hash_after(tail.moves(), &self.landscape);
                    let cost = parent.cost() + i64::from(cost);
                    self.selection.offer(Candidate { cost, hash, parent: number as u32, tail });
                }
            }
        }
        self.meter.run.count(evaluated, batches as u64);
        Ok(())
    }

    /// One batch of offspring of the member with this `number`, and how many children were evaluated.
    #[inline]
    fn evaluate(&mut self, number: usize, random: &mut Random) -> (Offspring, usize) {
        let (parent, landscape) = (&mut self.members[number], &self.landscape);
        let threshold = self.selection.threshold.saturating_sub(parent.cost());
        let threshold = threshold.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        if let Some(fitted) = &mut self.fitted {
            return fitted.evaluate(parent, threshold, landscape, random);
        }
        let genes = &offspring::draw(random);
        match &mut self.vector {
            Some(vector) => (vector.evaluate(parent, genes, threshold), LANES),
            None => (offspring::evaluate(parent, genes, threshold, landscape), LANES),
        }
    }

    /// Builds the survivors. One that cannot lead to a short enough solution is dropped.
    fn replace_members(&mut self) -> Result<Option<Vec<Move>>, Limit> {
        let (mut solution, mut longest) = (None, 0);
        self.alive = 0;
        for child in self.selection.survivors() {
            let member = slot(&mut self.next, self.alive, self.env);
            member.copy(&self.members[child.parent as usize]);
            member.extend(child.tail.moves(), child.cost, &self.landscape);
            self.meter.spend(member.copying_work())?;
            longest = member.genome.len().max(longest);
            if member.lower_bound() > self.limit {
                continue;
            }
            if member.manhattan == 0 {
                self.limit = member.genome.len().saturating_sub(2);
                solution = Some(member.genome.clone());
            } else {
                self.alive += 1;
            }
        }
        std::mem::swap(&mut self.members, &mut self.next);
        self.meter.run.held((self.alive * self.env.params.islands) as u64, longest as u64);
        Ok(solution)
    }
}

/// The individual at `index`. A new one is pushed if `index` is just past the end.
#[inline]
fn slot<'a>(
    individuals: &'a mut Vec<Individual>,
    index: usize,
    env: &Environment,
) -> &'a mut Individual {
    if index == individuals.len() {
        let genome = Vec::with_capacity(env.params.genome_length + TAIL);
        individuals.push(Individual { genome, ..Individual::default() });
    }
    &mut individuals[index]
}
