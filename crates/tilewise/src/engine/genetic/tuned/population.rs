//! One population, and the step from one generation to the next.
//!
//! Each member is the *stem* of a brood, and the fittest children of all broods replace the members.
//! Children are longer than their parents, so a population cannot settle in a hollow of the landscape.

use super::fitted::Fitted;
use super::individual::Individual;
use super::landscape::Landscape;
use super::offspring::{self, Brood, TAIL};
use super::plan::Plan;
use super::selection::{Offspring, Selection};
use super::vector::BroodEvaluator;
use crate::engine::genetic::watch::Watch;
use crate::engine::genetic::{Fitness, LANES, Operator};
use crate::model::board::{Puzzle, Random};
use crate::runtime::Run;
use crate::{Limit, Move};

pub(super) struct Population<'a> {
    /// The generations since the `record` was set.
    pub stalled: usize,
    plan: &'a Plan<'a>,
    landscape: Landscape,
    watch: Watch<'a>,
    /// The `alive` members, fittest first; then individuals kept for their memory.
    stems: Vec<Individual>,
    alive: usize,
    /// Where the next generation is built.
    next: Vec<Individual>,
    selection: Selection,
    /// A longer solution is of no use.
    limit: usize,
    /// The member that came nearest to the goal.
    record: Individual,
    /// Where there is one, it takes the place of the landscape's score.
    fitted: Option<Fitted>,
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
            next: Vec::new(),
            selection: Selection::new(plan.settings.uses(Operator::Clearing)),
            limit: 0,
            record: Individual::default(),
            fitted: None,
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
            generation.reserve_exact(places.saturating_sub(generation.len()));
        }
        self.landscape.level();
        self.fitted = (self.plan.fitness == Fitness::Fitted).then(|| Fitted::new(puzzle));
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
        self.fitted = None;
        self.descend_from(&puzzle, genome);
    }

    /// Leaves one member: a `genome` that has led to `puzzle`.
    fn descend_from(&mut self, puzzle: &Puzzle, genome: Vec<Move>) {
        let founder = Individual { genome, ..Individual::founder(puzzle, &self.landscape) };
        slot(&mut self.stems, 0, self.plan).copy(&founder);
        // Whatever the first generation reaches is a record.
        (self.alive, self.stalled, self.record.score) = (1, 0, i64::MAX);
        let vectors = self.watch.run.vectors.filter(|_| self.fitted.is_none());
        self.vector = BroodEvaluator::new(&self.landscape, vectors);
    }

    /// Replaces the members with their children. Returns the shortest solution among those.
    pub fn breed(&mut self, random: &mut Random) -> Result<Option<Vec<Move>>, Limit> {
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

    /// Evaluates the broods, and offers their children to the selection.
    fn raise_broods(&mut self, random: &mut Random) -> Result<(), Limit> {
        self.selection.clear();
        // While there are places to spare, a stem has several broods.
        let (stems, mut evaluated) = (self.alive, 0);
        let broods = self.selection.places.clamp(stems, 4 * stems);
        for number in (0..stems).cycle().take(broods) {
            self.watch.spend(LANES * TAIL + self.landscape.size.cells().min(1 << 12))?;
            let (brood, count) = self.evaluate(number, random);
            evaluated += count as u64;
            let stem = &mut self.stems[number];
            for (tail, cost) in brood.hopefuls() {
                if stem.genome.len() + tail.len() <= self.limit {
                    let hash = stem.hash_after(tail.moves(), &self.landscape);
                    let cost = stem.cost() + i64::from(cost);
                    self.selection.offer(Offspring { cost, hash, stem: number as u32, tail });
                }
            }
        }
        self.watch.run.count(evaluated, broods as u64);
        Ok(())
    }

    /// A brood of the stem with this `number`, and how many children were evaluated.
    #[inline]
    fn evaluate(&mut self, number: usize, random: &mut Random) -> (Brood, usize) {
        let (stem, landscape) = (&mut self.stems[number], &self.landscape);
        let bar = self.selection.bar.saturating_sub(stem.cost());
        let bar = bar.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        match (&mut self.fitted, &mut self.vector) {
            (Some(fitted), _) => fitted.evaluate(stem, bar, landscape, random),
            (_, Some(vector)) => (vector.evaluate(stem, &offspring::draw(random), bar), LANES),
            _ => (offspring::evaluate(stem, &offspring::draw(random), bar, landscape), LANES),
        }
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
        self.watch.run.held((self.alive * self.plan.islands) as u64, longest as u64);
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
