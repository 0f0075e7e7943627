//! One population, and the step from one generation to the next.
//!
//! The members, their crosses and their mutants are the *stems*. Each stem has a brood, and the
//! fittest children of all broods replace the members. Children are longer than their parents, so
//! a population cannot settle in a hollow of the landscape.

use super::brood::{self, Brood, Demands, GROWTH, TAIL};
use super::individual::Individual;
use super::landscape::Landscape;
use super::plan::Plan;
use super::selection::{Offspring, Selection};
use super::variation::{cross, mutate, times, tournament};
use super::vector::BroodEvaluator;
use crate::board::{Puzzle, Random};
use crate::genetic::watch::Watch;
use crate::genetic::{LANES, Operator};
use crate::run::Run;
use crate::{Limit, Move};

pub(super) struct Population<'a> {
    /// The generations since the `record` was set.
    pub stalled: usize,
    plan: &'a Plan<'a>,
    landscape: Landscape,
    watch: Watch<'a>,
    /// The `alive` members, fittest first; then other stems; then individuals kept for their memory.
    stems: Vec<Individual>,
    alive: usize,
    /// For each stem, the inherited genes that it has lost.
    lost: Vec<u8>,
    /// Where the next generation is built.
    next: Vec<Individual>,
    selection: Selection,
    /// A longer solution is of no use.
    limit: usize,
    /// The member that came nearest to the goal.
    record: Individual,
    vector: Option<BroodEvaluator>,
}

impl<'a> Population<'a> {
    /// A population without members.
    pub fn new(plan: &'a Plan<'a>, landscape: &Landscape, run: &'a Run<'a>) -> Self {
        Self {
            stalled: 0,
            plan,
            landscape: landscape.clone(),
            watch: Watch::new(run),
            stems: Vec::new(),
            alive: 0,
            lost: Vec::new(),
            next: Vec::new(),
            selection: Selection::new(plan.settings.uses(Operator::Clearing)),
            limit: 0,
            record: Individual::default(),
            vector: None,
        }
    }

    pub fn members(&self) -> &[Individual] {
        &self.stems[..self.alive]
    }

    /// Starts afresh, with room for `places` members, to solve `puzzle` in `limit` moves or fewer.
    pub fn found(&mut self, puzzle: &Puzzle, places: usize, limit: usize) {
        self.limit = limit;
        self.selection.resize(places);
        for generation in [&mut self.stems, &mut self.next] {
            generation.reserve_exact(self.plan.stems(places).saturating_sub(generation.len()));
        }
        self.landscape.level();
        self.descend_from(puzzle, Vec::new());
    }

    /// Goes on from the record in another landscape, which has no hollow where this one has.
    ///
    /// What stalls a population on a large board is a few wrong tiles far from the blank: each
    /// step towards them displaces a tile. So the blank is lured to the wrong tile that is farthest
    /// from where the blank must end. At the next stall it is let go, to tidy up its trail.
    pub fn lure(&mut self) {
        let Individual { genome, homes, blank, .. } = std::mem::take(&mut self.record);
        let puzzle = Puzzle { size: self.landscape.size, homes, blank };
        let wrong = puzzle.tiles().filter(|(cell, home)| cell != home).map(|(_, home)| home);
        let farthest = wrong.max_by_key(|&home| puzzle.size.distance(home, puzzle.blank_home()));
        let lure = farthest.filter(|_| self.landscape.lure.is_none());
        self.landscape.tilt(puzzle.blank_home(), lure);
        self.descend_from(&puzzle, genome);
    }

    /// Leaves one member: a `genome` that has led to `puzzle`.
    fn descend_from(&mut self, puzzle: &Puzzle, genome: Vec<Move>) {
        let founder = Individual { genome, ..Individual::founder(puzzle, &self.landscape) };
        slot(&mut self.stems, 0, self.plan).copy(&founder);
        // Whatever the first generation reaches is a record.
        (self.alive, self.stalled, self.record.score) = (1, 0, i64::MAX);
        self.selection.clear();
        self.vector = BroodEvaluator::new(&self.landscape, self.watch.run.vectors);
    }

    /// Replaces the members with their children. Returns the shortest solution among those.
    pub fn breed(&mut self, random: &mut Random) -> Result<Option<Vec<Move>>, Limit> {
        self.vary(random)?;
        self.raise_broods(random)?;
        let solution = self.replace_members()?;
        self.stalled += 1;
        let nearest = self.stems[..self.alive].iter().min_by_key(|member| member.score);
        if let Some(nearest) = nearest.filter(|nearest| nearest.score < self.record.score) {
            self.record.copy(nearest);
            self.stalled = 0;
        }
        Ok(solution)
    }

    /// Adds crosses and mutants to the stems.
    fn vary(&mut self, random: &mut Random) -> Result<(), Limit> {
        let (plan, landscape) = (self.plan, &self.landscape);
        self.lost.clear();
        self.lost.resize(self.alive, 0);
        let worst = self.stems[self.alive - 1].cost();
        for _ in 0..times(plan.crossover_rate, self.alive, random).min(self.room()) {
            slot(&mut self.stems, self.lost.len(), plan);
            let (members, child) = split(&mut self.stems, self.alive, self.lost.len());
            self.watch.spend(members[0].bulk())?;
            let (mother, father) = (tournament(members, random), tournament(members, random));
            // A cross must earn its brood as a member did: by being fit, and new.
            if cross(mother, father, child, landscape)
                && child.cost() <= worst
                && !self.selection.has(child.hash)
            {
                self.lost.push(0);
            }
        }
        for _ in 0..times(plan.mutation_rate, self.alive, random).min(self.room()) {
            slot(&mut self.stems, self.lost.len(), plan);
            let (members, mutant) = split(&mut self.stems, self.alive, self.lost.len());
            self.watch.spend(members[0].bulk())?;
            self.lost.push(mutate(tournament(members, random), mutant, landscape, random) as u8);
        }
        Ok(())
    }

    /// How many more stems fit in the memory that was planned.
    fn room(&self) -> usize {
        self.plan.stems(self.selection.places) - self.lost.len()
    }

    /// Evaluates the broods, and offers their children to the selection.
    fn raise_broods(&mut self, random: &mut Random) -> Result<(), Limit> {
        self.selection.clear();
        // While there are places to spare, a stem has several broods.
        let stems = self.lost.len();
        let broods = self.selection.places.clamp(stems, 4 * stems);
        for number in (0..stems).cycle().take(broods) {
            self.watch.spend(LANES * TAIL + self.landscape.size.cells().min(1 << 12))?;
            let brood = self.evaluate(number, random);
            let stem = &mut self.stems[number];
            for (tail, cost) in brood.hopefuls() {
                if stem.genome.len() + tail.len() <= self.limit {
                    let hash = stem.hash_after(tail.moves(), &self.landscape);
                    let cost = stem.cost() + i64::from(cost);
                    self.selection.offer(Offspring { cost, hash, stem: number as u32, tail });
                }
            }
        }
        self.watch.run.count((broods * LANES) as u64, broods as u64);
        Ok(())
    }

    #[inline]
    fn evaluate(&mut self, number: usize, random: &mut Random) -> Brood {
        let (stem, genes) = (&mut self.stems[number], brood::draw(random));
        let bar = (self.selection.bar - stem.cost()).clamp(i32::MIN.into(), i32::MAX.into());
        let demands = Demands { genes: GROWTH + usize::from(self.lost[number]), bar: bar as i32 };
        if let Some(vector) = &mut self.vector {
            return vector.evaluate(stem, &genes, demands);
        }
        brood::evaluate(stem, &genes, demands, &self.landscape)
    }

    /// Builds the survivors. One that cannot lead to a short enough solution dies at birth.
    fn replace_members(&mut self) -> Result<Option<Vec<Move>>, Limit> {
        let (mut solution, mut longest) = (None, 0);
        self.alive = 0;
        for child in self.selection.survivors() {
            let member = slot(&mut self.next, self.alive, self.plan);
            member.copy(&self.stems[child.stem as usize]);
            member.extend(child.tail.moves(), child.cost, &self.landscape);
            self.watch.spend(member.bulk())?;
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
        std::mem::swap(&mut self.stems, &mut self.next);
        self.watch.run.held((self.alive * self.plan.islands) as u64, longest);
        Ok(solution)
    }
}

/// The individual at `index`, which is made if it is the first to be needed there.
#[inline]
fn slot<'a>(individuals: &'a mut Vec<Individual>, index: usize, plan: &Plan) -> &'a mut Individual {
    if index == individuals.len() {
        let genome = Vec::with_capacity(plan.genome_length + TAIL);
        individuals.push(Individual { genome, ..Individual::default() });
    }
    &mut individuals[index]
}

/// The members, and the stem at `index`, which comes after them.
#[inline]
fn split(stems: &mut [Individual], alive: usize, index: usize) -> (&[Individual], &mut Individual) {
    let (members, others) = stems.split_at_mut(alive);
    (members, &mut others[index - alive])
}
