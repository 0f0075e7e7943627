//! An island: one population after another, each of which evolves the bridge of one child.
//!
//! A population grows from either end of the bridge. It ends when none of its members can be short
//! enough, or when it stalls.

use std::ops::Range;

use super::elite_archive::EliteArchive;
use super::individual::Individual;
use super::landscape::Landscape;
use super::parameters::Parameters;
use super::population::Population;
use super::statistics::Statistics;
use super::variation::{Inheritance, inherit};
use crate::engine::genetic::Operator;
use crate::model::board::{Puzzle, Random};
use crate::runtime::Run;
use crate::{Limit, Move};

/// A population has stalled after this many generations without getting nearer to the goal.
const PATIENCE: usize = 30;

/// What the islands have in common.
pub(super) struct Environment<'a> {
    pub parameters: &'a Parameters<'a>,
    pub run: &'a Run<'a>,
    pub puzzle: &'a Puzzle,
    pub landscape: Landscape,
    pub start: Individual,
}

impl<'a> Environment<'a> {
    pub fn new(puzzle: &'a Puzzle, parameters: &'a Parameters<'a>, run: &'a Run<'a>) -> Self {
        let landscape = Landscape::new(puzzle.size, parameters.fitness);
        let start = Individual::founder(puzzle, &landscape);
        Self { parameters, run, puzzle, landscape, start }
    }
}

pub(super) struct Island<'a> {
    /// The solutions of the last epoch, each with the parent that it replaces.
    pub children: Vec<(Vec<Move>, Option<Vec<Move>>)>,
    /// One for each generation of the last epoch.
    pub statistics: Vec<Statistics>,
    environment: &'a Environment<'a>,
    random: Random,
    /// Made on the island's own thread, since that takes a while on a huge board.
    population: Option<Population<'a>>,
    /// The child whose bridge it is evolving.
    inheritance: Inheritance,
    is_reversed: bool,
}

impl<'a> Island<'a> {
    pub fn new(environment: &'a Environment<'a>, number: usize, seed: u64) -> Self {
        Self {
            children: Vec::new(),
            statistics: Vec::new(),
            environment,
            random: Random::new(seed),
            population: None,
            inheritance: Inheritance::default(),
            is_reversed: number.is_multiple_of(2),
        }
    }

    /// Breeds the generations of an `epoch`, at whose beginning the islands have this `archive`.
    pub fn evolve(&mut self, epoch: Range<u64>, mut archive: EliteArchive) -> Result<(), Limit> {
        let environment @ Environment { parameters, run, landscape, .. } = self.environment;
        self.children.clear();
        self.statistics.clear();
        run.check()?;
        let mut population =
            self.population.take().unwrap_or_else(|| Population::new(parameters, landscape, run));
        for generation in epoch {
            let (is_extinct, has_stalled) =
                (population.members().is_empty(), population.stalled >= PATIENCE);
            let lures =
                archive.solutions().is_empty() && parameters.settings.uses(Operator::Luring);
            if has_stalled && lures && !is_extinct {
                population.lure();
            } else if has_stalled || is_extinct {
                self.is_reversed =
                    parameters.settings.uses(Operator::Reversal) && !self.is_reversed;
                self.inheritance = inherit(environment, &archive, &mut self.random);
                let gap = self.inheritance.gap(environment, self.is_reversed);
                population.found(&gap, parameters.places(generation), self.inheritance.room());
            }
            if let Some(mut bridge) = population.breed(&mut self.random)? {
                if self.is_reversed {
                    bridge = bridge.iter().rev().map(|step| step.opposite()).collect();
                }
                let Inheritance { head, tail, replaces, .. } = &self.inheritance;
                let child = [&head[..], &bridge, tail].concat();
                archive.admit(&child, replaces.as_ref(), environment);
                self.children.push((child, replaces.clone()));
            }
            let length = archive.best_length();
            self.statistics.push(Statistics::new(
                population.members(),
                parameters.manhattan,
                length,
            ));
            if length == Some(parameters.manhattan) {
                break;
            }
        }
        self.population = Some(population);
        Ok(())
    }
}
