//! The sets of tables that a shape can have, from the weakest to the strongest, and their costs.

use std::sync::OnceLock;

use super::backward_partition::{self, BackwardPartition};
use super::order::MAX_TILES;
use super::partition;
use super::pattern::Pattern;
use super::shape::Views;
use crate::Size;
use crate::model::board::Symmetry;
use crate::model::cell_set::CellSet;
use crate::pdb::bundle::TableSet;
use crate::pdb::open_cells::OpenCells;
use crate::runtime::work::{budget, price};

/// Tables that work together.
#[derive(Debug)]
pub(crate) struct AdditiveTier {
    pub views: Views,
    /// Its costs include the automaton's.
    pub tables: TableSet,
    /// The automaton looks at up to 2 to this power sequences.
    pub automaton: u32,
    backward: OnceLock<(BackwardPartition, Option<TableSet>)>,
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
        if open_cells.walls != 0 {
            return Self::between_walls(open_cells, blank_home);
        }
        let size = open_cells.size;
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
            let (best, other) = partitions(upright, blank, largest);
            let turns = distinct_turns(size, &turns, &best);
            // A second partition halves the nodes, which repays its lookups on hard boards only.
            // One made by rule adds nothing to a second turn, which it resembles.
            let is_new = turns.len() == 1 || best_known(upright, blank, largest).is_some();
            let doubles = size.cells() > 16 && largest >= 6 && is_new;
            tiers.extend(Self::new(upright.into(), blank, &turns, std::slice::from_ref(&best)));
            tiers.extend(
                other
                    .filter(|_| doubles)
                    .and_then(|other| Self::new(upright.into(), blank, &turns, &[best, other])),
            );
        }
        tiers
    }

    /// Here each board has tables of its own. So the patterns are the blocks of the paving, and the
    /// tables that aim at the start are mostly the same ones.
    fn between_walls(open_cells: OpenCells, blank_home: usize) -> Vec<Self> {
        let of_size = |largest| {
            let ways = backward_partition::ways(open_cells, open_cells, largest);
            let partitions = ways
                .map(|blocks| backward_partition::without_blank(open_cells, &blocks, blank_home));
            [1, 2].map(|views| {
                Self::new(open_cells, blank_home, &[Symmetry::default()], &partitions[..views])
            })
        };
        (3..=MAX_TILES.min(open_cells.count() / 2)).flat_map(of_size).flatten().collect()
    }

    fn new(
        open_cells: OpenCells,
        blank_home: usize,
        turns: &[Symmetry],
        partitions: &[Vec<CellSet>],
    ) -> Option<Self> {
        let pattern = |&homes: &CellSet| Pattern { open_cells, blank_home, homes };
        let views = partitions.iter().flat_map(|partition| {
            turns.iter().map(|&turn| (turn, partition.iter().map(pattern).collect()))
        });
        let mut tables = TableSet::new(partitions.iter().flatten().map(pattern).collect())?;
        // The automaton takes a tenth of the time or less, and about 50 bytes for each sequence.
        let automaton =
            (tables.build_cost / 10 / price::AUTOMATON_SEQUENCE).max(1).ilog2().clamp(13, 23);
        tables.build_cost += price::AUTOMATON_SEQUENCE * (1 << automaton);
        tables.peak = tables.peak.max(50 << automaton) / 20 * 21;
        Some(Self {
            views: Views::new(views.collect())?,
            tables,
            automaton,
            backward: OnceLock::new(),
        })
    }

    /// Whether it takes long enough to build to be worth files in the cache.
    pub fn is_stored(&self) -> bool {
        self.tables.build_cost > budget::UNSTORED_TABLES
    }

    /// The same for its paving, which has many more tables, and only hard boards need.
    pub fn stores_its_paving(&self) -> bool {
        self.tables.build_cost > budget::UNSTORED_PAVING
    }

    /// The patterns that aim it at any board on `open_cells`, and all the tables that this adds.
    pub fn backward(&self, open_cells: OpenCells) -> &(BackwardPartition, Option<TableSet>) {
        self.backward.get_or_init(|| {
            let backward = BackwardPartition::new(open_cells, &self.tables.patterns);
            let added = TableSet::new(backward.patterns());
            (backward, added)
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
    size: Size,
    blank_home: usize,
    largest: usize,
) -> (Vec<CellSet>, Option<Vec<CellSet>>) {
    let known = best_known(size, blank_home, largest);
    let mut all =
        known.unwrap_or_else(|| partition::by_rule(size.into(), Some(blank_home), largest));
    let best = all.remove(0);
    let difference = |other: &Vec<CellSet>| partition::difference(&best, other);
    let other = all.into_iter().filter(|other| difference(other) > 0).max_by_key(difference);
    (best, other)
}

/// The first of `turns`, and the one in which `partition` groups the tiles most differently.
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
