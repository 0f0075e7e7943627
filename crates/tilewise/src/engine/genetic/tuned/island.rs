//! An island: one population after another, each of which evolves the bridge of one child.
//!
//! A population grows from either end of the bridge. It ends when none of its members can be short
//! enough, or when it stalls.

use std::ops::Range;

use super::elite_archive::Stock;
use super::individual::Individual;
use super::landscape::Landscape;
use super::plan::Plan;
use super::population::Population;
use super::statistics::Census;
use super::variation::{Embryo, conceive};
use crate::engine::genetic::Operator;
use crate::model::board::{Puzzle, Random};
use crate::runtime::Run;
use crate::{Limit, Move};

/// A population has stalled after this many generations without getting nearer to the goal.
const PATIENCE: usize = 30;

/// What the islands have in common.
pub(super) struct World<'a> {
    pub plan: &'a Plan<'a>,
    pub run: &'a Run<'a>,
    pub puzzle: &'a Puzzle,
    pub landscape: Landscape,
    pub start: Individual,
}

impl<'a> World<'a> {
    pub fn new(puzzle: &'a Puzzle, plan: &'a Plan<'a>, run: &'a Run<'a>) -> Self {
        let landscape = Landscape::new(puzzle.size, plan.fitness);
        let start = Individual::founder(puzzle, &landscape);
        Self { plan, run, puzzle, landscape, start }
    }
}

pub(super) struct Island<'a> {
    /// The solutions of the last epoch, each with the parent that it replaces.
    pub children: Vec<(Vec<Move>, Option<Vec<Move>>)>,
    /// One for each generation of the last epoch.
    pub censuses: Vec<Census>,
    world: &'a World<'a>,
    random: Random,
    /// Made on the island's own thread, since that takes a while on a huge board.
    population: Option<Population<'a>>,
    /// The child whose bridge it is evolving.
    embryo: Embryo,
    is_reversed: bool,
}

impl<'a> Island<'a> {
    pub fn new(world: &'a World<'a>, number: usize, seed: u64) -> Self {
        Self {
            children: Vec::new(),
            censuses: Vec::new(),
            world,
            random: Random::new(seed),
            population: None,
            embryo: Embryo::default(),
            is_reversed: number.is_multiple_of(2),
        }
    }

    /// Breeds the generations of an `epoch`, at whose beginning the islands have this `stock`.
    pub fn evolve(&mut self, epoch: Range<u64>, mut stock: Stock) -> Result<(), Limit> {
        let world @ World { plan, run, landscape, .. } = self.world;
        self.children.clear();
        self.censuses.clear();
        run.check()?;
        let mut population =
            self.population.take().unwrap_or_else(|| Population::new(plan, landscape, run));
        for generation in epoch {
            let (is_extinct, has_stalled) =
                (population.members().is_empty(), population.stalled >= PATIENCE);
            let lures = stock.solutions().is_empty() && plan.settings.uses(Operator::Luring);
            if has_stalled && lures && !is_extinct {
                population.lure();
            } else if has_stalled || is_extinct {
                self.is_reversed = plan.settings.uses(Operator::Reversal) && !self.is_reversed;
                self.embryo = conceive(world, &stock, &mut self.random);
                let gap = self.embryo.gap(world, self.is_reversed);
                population.found(&gap, plan.places(generation), self.embryo.room());
            }
            if let Some(mut bridge) = population.breed(&mut self.random)? {
                if self.is_reversed {
                    bridge = bridge.iter().rev().map(|step| step.opposite()).collect();
                }
                let Embryo { head, tail, replaces, .. } = &self.embryo;
                let child = [&head[..], &bridge, tail].concat();
                stock.admit(&child, replaces.as_ref(), world);
                self.children.push((child, replaces.clone()));
            }
            let length = stock.best_length();
            self.censuses.push(Census::new(population.members(), plan.manhattan, length));
            if length == Some(plan.manhattan) {
                break;
            }
        }
        self.population = Some(population);
        Ok(())
    }
}
