//! One island of the island model. It breeds one new solution after another.
//!
//! For each, `variation` chooses the beginning and the end that it inherits, and a fresh population
//! evolves the *bridge* between them, from either side. That population ends when none of its members
//! can be short enough, or when it stalls.
//!
//! This module is part of an island-model genetic algorithm, which is neither complete nor optimal.
//! An *epoch* is the generations between two exchanges of solutions among the islands. To *lure* a
//! stalled population is to change its score so that the blank is drawn to a misplaced tile.

use std::ops::Range;

use super::elite_archive::{Child, EliteArchive};
use super::environment::Environment;
use super::population::Population;
use super::statistics::Statistics;
use super::variation::{Template, inherit};
use crate::Limit;
use crate::engine::genetic::Operator;
use crate::model::board::Random;

/// A population has stalled after this many generations without getting nearer to the goal.
const PATIENCE: usize = 30;

pub(super) struct Island<'a> {
    /// The solutions that were bred in the last epoch.
    pub children: Vec<Child>,
    /// The statistics of each generation of the last epoch.
    pub statistics: Vec<Statistics>,
    env: &'a Environment<'a>,
    random: Random,
    /// The population is made on the island's own thread, since that is slow on a huge board.
    population: Option<Population<'a>>,
    /// The inherited beginning and end between which the current bridge is evolved.
    template: Template,
    /// Whether that bridge grows from its end towards its beginning.
    is_reversed: bool,
}

impl<'a> Island<'a> {
    pub fn new(env: &'a Environment<'a>, number: usize, seed: u64) -> Self {
        Self {
            children: Vec::new(),
            statistics: Vec::new(),
            env,
            random: Random::new(seed),
            population: None,
            template: Template::default(),
            is_reversed: number.is_multiple_of(2),
        }
    }

    /// Breeds the generations of an `epoch`, at whose beginning the islands have this `archive`.
    pub fn evolve(&mut self, epoch: Range<u64>, mut archive: EliteArchive) -> Result<(), Limit> {
        let env @ Environment { params, run, .. } = self.env;
        self.children.clear();
        self.statistics.clear();
        run.check()?;
        let mut population = self.population.take().unwrap_or_else(|| Population::new(env));
        for generation in epoch {
            let (is_extinct, has_stalled) =
                (population.members().is_empty(), population.stalled >= PATIENCE);
            let lures = archive.solutions().is_empty() && params.settings.uses(Operator::Luring);
            if has_stalled && lures && !is_extinct {
                population.lure();
            } else if has_stalled || is_extinct {
                self.is_reversed = params.settings.uses(Operator::Reversal) && !self.is_reversed;
                self.template = inherit(env, &archive, &mut self.random);
                let gap = self.template.gap(env, self.is_reversed);
                population.found(&gap, params.capacity(generation), self.template.room());
            }
            if let Some(mut bridge) = population.breed(&mut self.random)? {
                if self.is_reversed {
                    bridge = bridge.iter().rev().map(|step| step.opposite()).collect();
                }
                let Template { head, tail, replaces, .. } = &self.template;
                let mut child =
                    Child::new([&head[..], &bridge, tail].concat(), replaces.clone(), env);
                archive.admit(&mut child, env);
                self.children.push(child);
            }
            let length = archive.best_length();
            self.statistics.push(Statistics::new(population.members(), params.manhattan, length));
            if length == Some(params.manhattan) {
                break;
            }
        }
        self.population = Some(population);
        Ok(())
    }
}
