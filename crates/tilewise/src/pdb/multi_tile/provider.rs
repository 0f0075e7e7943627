//! Gets tiers for a search, or ahead of any: from memory, else from the cache, else by building.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use super::abstraction::Abstraction;
use super::build::build;
use super::family::{Family, Loaded};
use super::graph::StationGraph;
use super::table::AbstractionTable;
use super::tier::MultiTileTier;
use crate::pdb::{Advice, Guest, Order, TablePlan, Tables};
use crate::runtime::{Run, lock};
use crate::{Error, Limit, Size};

/// What a solver has in memory for this metric. Goals share what tables they can.
#[derive(Debug, Default)]
struct Shelf {
    families: Mutex<HashMap<(Size, usize), Arc<Family>>>,
    tables: Mutex<HashMap<Abstraction, Weak<AbstractionTable>>>,
}

impl Guest for Shelf {
    fn bytes_held(&self) -> u64 {
        let tables = lock(&self.tables);
        tables.iter().filter(|(_, table)| table.strong_count() > 0).map(|(it, _)| it.memory()).sum()
    }

    fn release(&self) {
        lock(&self.families).values().for_each(|family| *lock(&family.current) = None);
    }
}

/// The way to the tables of one shape and goal.
pub(crate) struct Supply<'a> {
    tables: &'a Tables,
    shelf: Arc<Shelf>,
    pub family: Arc<Family>,
}

impl<'a> Supply<'a> {
    pub fn new(size: Size, blank_home: usize, tables: &'a Tables) -> Self {
        Self::with_tiers(size, blank_home, tables, || MultiTileTier::all(size, blank_home))
    }

    /// The `tiers` count only if the shape and goal are new to `tables`.
    pub fn with_tiers(
        size: Size,
        blank_home: usize,
        tables: &'a Tables,
        tiers: impl FnOnce() -> Vec<MultiTileTier>,
    ) -> Self {
        let shelf = tables.guest::<Shelf>();
        let new = || Arc::new(Family::new(size, tiers(), tables));
        let family = lock(&shelf.families).entry((size, blank_home)).or_insert_with(new).clone();
        Self { tables, shelf, family }
    }

    /// The strongest tier that has earned its cost, and the family's nodes at which to ask again.
    pub fn best(&self, run: &Run) -> Result<(Arc<Loaded>, u64), Limit> {
        let (family, mut turn) = (&self.family, None);
        loop {
            let current = family.current(run);
            let tier = current.as_ref().map(|it| it.0);
            let (number, is_cached) = match family.policy.advise(tier, (0, run.nodes_left()), run) {
                Advice::Get { number, is_cached } => (number, is_cached),
                Advice::Keep { nodes, too_large } => {
                    let tell = |bytes| self.tables.notices.weaker(family.size, bytes, run);
                    too_large.into_iter().for_each(tell);
                    let until = family.policy.searched(0).saturating_add(nodes);
                    return Ok((current.ok_or(Limit::Memory)?, until));
                }
            };
            drop(current);
            if turn.is_none() {
                // Whoever had the turn may have got this tier meanwhile, so ask again.
                turn = Some(self.tables.turn(run)?);
                continue;
            }
            let get = |run: &Run| self.get(number, run);
            match if is_cached { run.for_the_batch(get) } else { get(run) } {
                Ok(unwritten) => self.tables.notices.unwritten(unwritten, run),
                Err(Limit::Memory) if number > 0 => {
                    self.tables.notices.weaker(family.size, family.tiers[number].peak, run);
                    family.policy.give_up(number);
                }
                Err(limit) => return Err(limit),
            }
        }
    }

    /// Makes this tier the family's current one. Returns why it could not be stored, if so.
    fn get(&self, number: usize, run: &Run) -> Result<Option<String>, Limit> {
        let (tier, mut unwritten) = (&self.family.tiers[number], None);
        self.tables.make_room(tier.peak, run);
        let mut table = |&abstraction: &Abstraction| {
            if let Some(table) = lock(&self.shelf.tables).get(&abstraction).and_then(Weak::upgrade)
            {
                return Ok(table);
            }
            let graph = run.preparing(|| StationGraph::new(abstraction, run))?;
            let order = Order {
                key: abstraction.key(),
                length: abstraction.bytes().try_into().map_err(|_| Limit::Memory)?,
                build_cost: abstraction.build_cost(),
                is_stored: tier.is_stored(),
                may_build: tier.peak <= run.memory,
            };
            let bits = self
                .tables
                .fetch(&order, &mut unwritten, run, || build(abstraction, &graph, run))?;
            let table = Arc::new(AbstractionTable { abstraction, graph, bits });
            lock(&self.shelf.tables).insert(abstraction, Arc::downgrade(&table));
            Ok(table)
        };
        let mut ending =
            |number: usize| tier.axes[number].iter().map(&mut table).collect::<Result<_, Limit>>();
        let loaded = Arc::new((number, [ending(0)?, ending(1)?]));
        *lock(&self.family.current) = Some(loaded);
        Ok(unwritten)
    }

    /// The number of the strongest tier that fits, if it is worth storing.
    fn strongest(&self, run: &Run) -> Option<usize> {
        let tiers = &self.family.tiers;
        let fits = |tier: &MultiTileTier| tier.bytes <= run.table_memory && tier.peak <= run.memory;
        tiers.iter().rposition(fits).filter(|&number| tiers[number].is_stored())
    }

    pub fn plan(&self, run: &Run) -> Option<TablePlan> {
        let tier = &self.family.tiers[self.strongest(run)?];
        Some(TablePlan {
            patterns: tier.abstractions.iter().map(|it| it.tiles()).collect(),
            bytes: tier.abstractions.iter().map(|it| it.bytes()).sum(),
            peak_bytes: tier.peak,
            time: (tier.build_cost / run.cores as u64).time(),
        })
    }

    /// Carries out the plan.
    pub fn build(&self, run: &Run) -> Result<Result<(), Limit>, Error> {
        let Some(number) = self.strongest(run) else { return Ok(Ok(())) };
        self.tables.build_with(self.family.size, || {
            let _turn = self.tables.turn(run)?;
            self.get(number, run)
        })
    }
}
