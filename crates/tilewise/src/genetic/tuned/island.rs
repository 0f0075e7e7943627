//! An island: one population after another, each of which tries to shorten the best solution.
//!
//! A population evolves the moves for a *stretch* of that solution, perhaps the whole of it, in
//! either direction. It ends when none of its members can be short enough, or when it stalls.

use std::ops::Range;

use super::census::Census;
use super::individual::Individual;
use super::landscape::Landscape;
use super::plan::Plan;
use super::population::Population;
use super::splice::{cut_loops, splice};
use crate::board::{Puzzle, Random};
use crate::genetic::Operator;
use crate::run::Run;
use crate::{Limit, Move};

/// A population has stalled after this many generations without getting nearer to the goal.
const PATIENCE: usize = 15;

/// Shorter stretches are seldom worth a population.
const SHORTEST_STRETCH: usize = 30;

/// What the islands have in common.
pub(super) struct World<'a> {
    pub plan: &'a Plan<'a>,
    pub run: &'a Run<'a>,
    puzzle: &'a Puzzle,
    landscape: Landscape,
    start: Individual,
}

impl<'a> World<'a> {
    pub fn new(puzzle: &'a Puzzle, plan: &'a Plan<'a>, run: &'a Run<'a>) -> Self {
        let landscape = Landscape::new(puzzle.size, plan.fitness);
        let start = Individual::founder(puzzle, &landscape);
        Self { plan, run, puzzle, landscape, start }
    }

    /// Makes the `champion` at least as short as `solution`.
    pub fn merge(&self, champion: &mut Option<Vec<Move>>, solution: &[Move]) {
        let old = champion.as_deref().unwrap_or(solution);
        if self.plan.settings.uses(Operator::Splicing) {
            let child = splice(&self.start, solution, old, &self.landscape);
            *champion = Some(cut_loops(&self.start, &child, &self.landscape));
        } else if solution.len() <= old.len() {
            *champion = Some(solution.to_vec());
        }
    }

    /// The board after `moves`.
    fn after(&self, moves: &[Move]) -> Puzzle {
        let mut puzzle = self.puzzle.clone();
        moves.iter().for_each(|&step| _ = puzzle.slide(step));
        puzzle
    }
}

pub(super) struct Island<'a> {
    /// The best solution that this island knows.
    pub champion: Option<Vec<Move>>,
    /// One for each generation of the last epoch.
    pub censuses: Vec<Census>,
    world: &'a World<'a>,
    random: Random,
    /// Made on the island's own thread, since that takes a while on a huge board.
    population: Option<Population<'a>>,
    /// The champion when the population was founded, and the part that it tries to replace.
    inherited: Vec<Move>,
    stretch: Range<usize>,
    is_reversed: bool,
}

impl<'a> Island<'a> {
    pub fn new(world: &'a World<'a>, number: usize, seed: u64) -> Self {
        Self {
            champion: None,
            censuses: Vec::new(),
            world,
            random: Random::new(seed),
            population: None,
            inherited: Vec::new(),
            stretch: 0..0,
            is_reversed: number.is_multiple_of(2),
        }
    }

    /// Takes in the `migrant`, and breeds the generations of an `epoch`.
    pub fn evolve(&mut self, epoch: Range<u64>, migrant: &Option<Vec<Move>>) -> Result<(), Limit> {
        let World { plan, run, landscape, .. } = self.world;
        self.champion.clone_from(migrant);
        self.censuses.clear();
        run.check()?;
        let mut population =
            self.population.take().unwrap_or_else(|| Population::new(plan, landscape, run));
        for generation in epoch {
            let (is_extinct, has_stalled) =
                (population.members().is_empty(), population.stalled >= PATIENCE);
            let lures = self.champion.is_none() && plan.settings.uses(Operator::Luring);
            if has_stalled && lures && !is_extinct {
                population.lure();
            } else if has_stalled || is_extinct {
                let (puzzle, limit) = self.next_task();
                population.found(&puzzle, plan.places(generation), limit);
            }
            if let Some(moves) = population.breed(&mut self.random)? {
                self.adopt(moves);
            }
            let length = self.champion.as_ref().map(Vec::len);
            self.censuses.push(match run.observer.wants_generations() {
                true => Census::new(population.members(), plan.manhattan, length),
                false => Census::empty(length),
            });
            if length == Some(plan.manhattan) {
                break;
            }
        }
        self.population = Some(population);
        Ok(())
    }

    /// Chooses the puzzle for a new population, and the most moves that it may take.
    fn next_task(&mut self) -> (Puzzle, usize) {
        let (world, settings) = (self.world, self.world.plan.settings);
        self.is_reversed = settings.uses(Operator::Reversal) && !self.is_reversed;
        self.inherited = self.champion.clone().unwrap_or_default();
        self.stretch = 0..self.inherited.len();
        if settings.uses(Operator::Inheritance) && self.random.below(2) == 0 {
            self.stretch = stretch(self.inherited.len(), &mut self.random);
        }
        let from = world.after(&self.inherited[..self.stretch.start]);
        let (to, limit) = if self.champion.is_some() {
            // Another way of the same length is welcome too: it gives later populations new ends.
            (world.after(&self.inherited[..self.stretch.end]), self.stretch.len())
        } else {
            (from.goal(), world.plan.genome_length)
        };
        (if self.is_reversed { to.towards(&from) } else { from.towards(&to) }, limit)
    }

    /// Puts the population's `moves` in place of the stretch.
    fn adopt(&mut self, mut moves: Vec<Move>) {
        if self.is_reversed {
            moves = moves.iter().rev().map(|step| step.opposite()).collect();
        }
        let (before, after) =
            (&self.inherited[..self.stretch.start], &self.inherited[self.stretch.end..]);
        self.world.merge(&mut self.champion, &[before, &moves, after].concat());
    }
}

/// A random part of a solution of `length` moves. It often reaches one of the ends.
fn stretch(length: usize, random: &mut Random) -> Range<usize> {
    let shortest = SHORTEST_STRETCH.min(length);
    let count = shortest + random.below(length - shortest + 1);
    let first = random.below(length + count + 1).saturating_sub(count).min(length - count);
    first..first + count
}
