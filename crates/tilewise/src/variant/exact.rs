//! A proof for any variant of up to 64 open cells, with tables that grow with the work.

use super::estimate::Estimate;
use super::grid::{Grid, Kinds, Target};
use super::meet::{End, Meet};
use super::patterns::Patterns;
use super::quest::Quest;
use crate::Limit;
use crate::work::{Work, price};

/// The largest table has up to 2 to this power entries.
const MOST_ENTRY_BITS: u32 = 28;

/// For each entry: a build holds a queue beside the table.
const ENTRY_BYTES: u64 = 6;

/// A goal with more arrangements is searched for from the start alone.
const MOST_GOALS: usize = 1 << 12;

pub(super) struct Exact<'a> {
    grid: &'a Grid<'a>,
    /// For each end that is searched from: its arrangements, and the target that it aims at.
    ends: Vec<(Vec<Kinds>, Target)>,
    /// The last tables, and their patterns.
    built: (Vec<Patterns>, Vec<End>),
}

impl<'a> Exact<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        let mut ends = vec![(vec![grid.start], grid.goal.clone())];
        ends.extend(grid.goals(MOST_GOALS).map(|goals| (goals, grid.only(&grid.start))));
        Self { grid, ends, built: Default::default() }
    }

    /// A fresh search of about so much `work`, with the best tables that half as much builds. It
    /// fails for lack of memory only if no more work would bring better ones.
    pub fn prove(&mut self, quest: &mut Quest, work: Work) -> Result<(), Limit> {
        let (grid, run) = (self.grid, quest.run);
        let fitting = quest.memory() / 2 / ENTRY_BYTES;
        let tier = self.tier(fitting.min(work / 2 / price::VARIANT_ENTRY));
        if tier != self.built.0 {
            self.built = Default::default();
            let end = |((roots, target), patterns): (&(Vec<Kinds>, Target), &Patterns)| {
                let estimate = Estimate::new(grid, patterns, target, run)?;
                Ok(End { roots: roots.clone(), estimate })
            };
            let ends =
                run.preparing(|| self.ends.iter().zip(&tier).map(end).collect::<Result<_, _>>());
            self.built = (tier, ends?);
        }
        let memory = quest.memory().saturating_sub(ENTRY_BYTES * self.entries(&self.built.0));
        let meet = Meet::new(grid, &mut self.built.1, quest.cost(), memory, run);
        match quest.take(meet.search(work / price::VARIANT_NODE)) {
            Err(Limit::Memory) if self.tier(fitting) != self.built.0 => Err(Limit::Work),
            outcome => outcome,
        }
    }

    /// The largest patterns for each end that have no more entries than this in all.
    fn tier(&self, entries: u64) -> Vec<Patterns> {
        let of_ends = |most: u64| {
            Vec::from_iter(
                self.ends.iter().map(|(_, target)| Patterns::new(self.grid, target, most)),
            )
        };
        let bits = 0..entries.max(1).ilog2().min(MOST_ENTRY_BITS + 1);
        let mut tiers = bits.rev().map(|bits| of_ends(1 << bits));
        tiers.find(|tier| self.entries(tier) <= entries).unwrap_or_else(|| of_ends(0))
    }

    fn entries(&self, tier: &[Patterns]) -> u64 {
        tier.iter().map(|patterns| patterns.entries(self.grid)).sum()
    }
}
