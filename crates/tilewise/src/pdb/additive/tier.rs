//! Chooses the additive heuristics that a shape and goal can have, from the weakest to the
//! strongest.

use std::sync::{Arc, OnceLock};

use super::backward_partition::{self, BackwardPartition, Turned};
use super::heuristic::AdditiveHeuristic;
use super::order::MAX_TILES;
use super::partition;
use super::pattern::Pattern;
use super::shape::NodeShape;
use super::table_set::TableSet;
use super::view::View;
use crate::model::board::Symmetry;
use crate::model::cell_set::CellSet;
use crate::pdb::MOST_SMALL_WALLED;
use crate::pdb::automaton::Automaton;
use crate::pdb::open_cells::OpenCells;
use crate::pdb::provider::{Loader, Tier, TierCost};
use crate::pdb::store::TableKey;
use crate::runtime::lock;
use crate::runtime::work::{budget, price};
use crate::{Limit, Size};

/// The views of one heuristic, with the tables and the automaton that they need.
#[derive(Debug)]
pub(crate) struct AdditiveTier {
    /// The open cells as the board has them. Its patterns may have them turned.
    open_cells: OpenCells,
    /// Each view is a list of patterns whose distances add up.
    pub views: Vec<Vec<Turned>>,
    /// The cost of this set includes the automaton's.
    pub tables: TableSet,
    /// The automaton looks at up to 2 to this power sequences.
    automaton: u32,
    backward: OnceLock<(BackwardPartition, Option<TableSet>)>,
}

impl Tier for AdditiveTier {
    type Loaded = AdditiveHeuristic;

    fn cost(&self) -> TierCost {
        self.tables.cost
    }

    /// The automaton is left out, because it is built again in a fraction of the tables' time.
    fn files(&self) -> Vec<TableKey> {
        self.tables.files()
    }

    fn load(&self, loader: &mut Loader) -> Result<Arc<AdditiveHeuristic>, Limit> {
        let automaton = Automaton::load(self.open_cells, self.automaton, loader)?;
        let (size, tables) = (self.open_cells.size, self.tables.load(loader)?);
        let views: Option<_> =
            self.views.iter().map(|it| View::new(size, it, &tables, None)).collect();
        let heuristic = |views| AdditiveHeuristic::new(size, views, automaton, self.cost().bytes);
        views.and_then(heuristic).map(Arc::new).ok_or(Limit::Memory)
    }

    fn bytes_held(&self, heuristic: &AdditiveHeuristic) -> u64 {
        let added = lock(&heuristic.backward_tables);
        self.cost().bytes + added.iter().map(|table| table.bits.bytes().len() as u64).sum::<u64>()
    }
}

/// The strongest partitions known for square boards with the blank in a corner, by the side and the
/// largest pattern. A second one is for use beside the first.
const BEST_KNOWN: [(usize, usize, &[&str]); 2] = [
    // Korf and Felner (2002).
    (4, 8, &[".bbb bbbb aaaa aaaa"]),
    // Theirs again, and one from the catalogues of Clausecker's 24puzzle.
    (5, 6, &[".abbb aabbb aaacc dddcc dddcc", ".aabb aaccb aaccb dddcb dddcb"]),
];

impl AdditiveTier {
    /// The tiers for boards on `open_cells` whose goal has the blank on `blank_home`.
    pub fn all(open_cells: OpenCells, blank_home: usize) -> Vec<Self> {
        let size = open_cells.size;
        if open_cells.walls != 0 {
            let is_small = size.cells() <= MOST_SMALL_WALLED;
            let tiers = if is_small { Self::small_walled } else { Self::between_walls };
            return tiers(open_cells, blank_home);
        }
        // Tables are made for one orientation: upright, with the blank as early as it can be.
        let image = |turn: Symmetry| (turn.size(size), turn.cell(size, blank_home));
        let (upright, blank) = Symmetry::all().map(image).min().unwrap_or((size, blank_home));
        let turns: Vec<_> =
            Symmetry::all().filter(|&turn| image(turn) == (upright, blank)).collect();

        let tiles = size.cells() - 1;
        let first = if size.cells() <= 16 { tiles.min(4) } else { 3 };
        // A few tiles left over in a pattern of their own lose more than larger patterns gain.
        let is_even = |&largest: &usize| 2 * ((tiles - 1) % largest + 1) >= largest;
        let mut tiers = Vec::new();
        for largest in
            [first].into_iter().chain((first + 1..=MAX_TILES.min(tiles - 1)).filter(is_even))
        {
            let (best, other) = partitions(upright.into(), blank, largest);
            let turns = distinct_turns(size, &turns, &best);
            // A second partition halves the nodes, which repays its lookups on hard boards only.
            // One made by rule adds nothing to a second turn, which it resembles.
            let is_new = turns.len() == 1 || best_known(upright, blank, largest).is_some();
            let doubles = size.cells() > 16 && largest >= 6 && is_new;
            let mut partitions = vec![best];
            tiers.extend(Self::new(open_cells, blank, &turns, &partitions));
            if let Some(other) = other.filter(|_| doubles) {
                partitions.push(other);
                tiers.extend(Self::new(open_cells, blank, &turns, &partitions));
            }
        }
        tiers
    }

    /// The corridors of a small walled board make three patterns very weak. So the first tier has
    /// two, and the second has two partitions, each with one more tile in its larger pattern.
    fn small_walled(open_cells: OpenCells, blank_home: usize) -> Vec<Self> {
        let tier = |views: usize| {
            let (best, other) =
                partitions(open_cells, blank_home, open_cells.count() / 2 + views - 1);
            let partitions = Vec::from_iter([best].into_iter().chain(other).take(views));
            Self::new(open_cells, blank_home, &[Symmetry::default()], &partitions)
        };
        (1..=2).filter_map(tier).collect()
    }

    /// With walls, a board often shares its tables with no other. So the patterns are the blocks of
    /// the backward partition, and most tables for the goal also serve for the start.
    fn between_walls(open_cells: OpenCells, blank_home: usize) -> Vec<Self> {
        let of_size = |largest| {
            let coverings = backward_partition::coverings(open_cells, open_cells, largest);
            let partitions = coverings
                .map(|blocks| backward_partition::without_blank(open_cells, &blocks, blank_home));
            [1, 2].map(|views| {
                Self::new(open_cells, blank_home, &[Symmetry::default()], &partitions[..views])
            })
        };
        (3..=MAX_TILES.min(open_cells.count() / 2)).flat_map(of_size).flatten().collect()
    }

    /// A tier with a view for each partition and each of the `turns`, all of which give the board the
    /// same size. `blank_home` and the partitions are on that turned board. `None` if a table would
    /// be too large, or no search is compiled for such views.
    fn new(
        open_cells: OpenCells,
        blank_home: usize,
        turns: &[Symmetry],
        partitions: &[Vec<CellSet>],
    ) -> Option<Self> {
        let turned = open_cells.turned(turns[0]);
        let pattern = |&homes: &CellSet| Pattern { open_cells: turned, blank_home, homes };
        let views = Vec::from_iter(partitions.iter().flat_map(|partition| {
            turns.iter().map(|&turn| partition.iter().map(|it| (turn, pattern(it))).collect())
        }));
        NodeShape::of_heuristic(&Vec::from_iter(views.iter().map(Vec::len)))?;
        let mut tables = TableSet::new(partitions.iter().flatten().map(pattern).collect())?;
        // The automaton takes a tenth of the time or less.
        let cost = &mut tables.cost;
        let automaton =
            (cost.build_cost / 10 / price::AUTOMATON_SEQUENCE).max(1).ilog2().clamp(13, 23);
        cost.build_cost += Automaton::cost(automaton).build_cost;
        cost.peak = cost.peak.max(Automaton::cost(automaton).peak) / 20 * 21;
        Some(Self { open_cells, views, tables, automaton, backward: OnceLock::new() })
    }

    /// Whether its backward databases are worth files. They are many, and only hard boards need them.
    pub fn stores_backward_tables(&self) -> bool {
        self.cost().build_cost > budget::UNSTORED_BACKWARD_TABLES
    }

    /// Its backward partition, and all the tables that this adds to its own.
    pub fn backward(&self) -> &(BackwardPartition, Option<TableSet>) {
        self.backward.get_or_init(|| {
            let partition = BackwardPartition::new(self.open_cells, &self.tables.patterns);
            let added = TableSet::new(partition.patterns());
            (partition, added)
        })
    }
}

fn best_known(size: Size, blank_home: usize, largest: usize) -> Option<Vec<Vec<CellSet>>> {
    let wanted = (size.width(), size.height(), blank_home, largest);
    let (.., pictures) =
        BEST_KNOWN.iter().find(|&&(side, tiles, _)| (side, side, 0, tiles) == wanted)?;
    Some(pictures.iter().map(|picture| partition::drawn(picture)).collect())
}

/// The best partition, and one that differs from it as much as possible.
fn partitions(
    open_cells: OpenCells,
    blank_home: usize,
    largest: usize,
) -> (Vec<CellSet>, Option<Vec<CellSet>>) {
    let known = best_known(open_cells.size, blank_home, largest);
    let mut all =
        known.unwrap_or_else(|| partition::by_rule(open_cells, Some(blank_home), largest));
    let best = all.remove(0);
    let other = partition::most_different(&best, all);
    (best, other)
}

/// The first of `turns`, and the one under which `partition` groups the tiles most differently.
fn distinct_turns(size: Size, turns: &[Symmetry], partition: &[CellSet]) -> Vec<Symmetry> {
    let on_the_board = |turn: Symmetry| -> Vec<CellSet> {
        let cells = |pattern: &CellSet| {
            (0..size.cells()).map(|cell| (pattern >> turn.cell(size, cell) & 1) << cell).sum()
        };
        partition.iter().map(cells).collect()
    };
    let difference =
        |&turn: &Symmetry| partition::difference(&on_the_board(turns[0]), &on_the_board(turn));
    let second = turns.iter().copied().filter(|turn| difference(turn) > 0).max_by_key(difference);
    [turns[0]].into_iter().chain(second).collect()
}
