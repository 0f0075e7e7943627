//! The sets of tables that a shape can have, from the weakest to the strongest, and their costs.

use super::layout::{Cells, count_sets, estimate_cohorts};
use super::order::{self, MAX_TILES};
use super::partition;
use super::pattern::Pattern;
use super::views::Views;
use crate::Size;
use crate::board::Symmetry;
use crate::work::{Work, budget, price};

/// Tables that work together.
#[derive(Clone, Debug)]
pub(super) struct Tier {
    pub views: Views,
    /// The distinct patterns, the largest first.
    pub patterns: Vec<Pattern>,
    /// The automaton looks at up to 2 to this power sequences.
    pub automaton: u32,
    pub bytes: u64,
    /// The most memory in use while it is built.
    pub peak: u64,
    pub build_cost: Work,
    pub load_cost: Work,
}

/// The strongest partitions known for square boards with the blank in a corner, by the side and the
/// largest pattern. A second one is for use beside the first.
const BEST_KNOWN: [(usize, usize, &[&str]); 2] = [
    // Korf and Felner (2002).
    (4, 8, &[".bbb bbbb aaaa aaaa"]),
    // Theirs again, and one from the catalogues of Clausecker's 24puzzle.
    (5, 6, &[".abbb aabbb aaacc dddcc dddcc", ".aabb aaccb aaccb dddcb dddcb"]),
];

impl Tier {
    /// The tiers for boards of `size` whose goal has the blank on `blank_home`.
    pub fn all(size: Size, blank_home: usize) -> Vec<Self> {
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
            tiers.extend(Self::new(upright, blank, &turns, std::slice::from_ref(&best)));
            tiers.extend(
                other
                    .filter(|_| doubles)
                    .and_then(|other| Self::new(upright, blank, &turns, &[best, other])),
            );
        }
        tiers
    }

    fn new(
        size: Size,
        blank_home: usize,
        turns: &[Symmetry],
        partitions: &[Vec<Cells>],
    ) -> Option<Self> {
        let pattern = |&homes: &Cells| Pattern { size, blank_home, homes };
        let views = partitions.iter().flat_map(|partition| {
            turns.iter().map(|&turn| (turn, partition.iter().map(pattern).collect()))
        });
        let mut patterns: Vec<Pattern> = partitions.iter().flatten().map(pattern).collect();
        patterns.sort_by_key(|pattern| (MAX_TILES - pattern.tiles(), pattern.homes));
        patterns.dedup();
        let mut tier = Self {
            views: Views::new(views.collect())?,
            patterns: patterns.clone(),
            automaton: 0,
            bytes: 0,
            peak: 0,
            build_cost: Work::NONE,
            load_cost: Work::NONE,
        };
        for alike in patterns.chunk_by(|a, b| a.tiles() == b.tiles()) {
            let (tiles, tables) = (alike[0].tiles(), alike.len() as u64);
            let (sets, cohorts) = (count_sets(size.cells(), tiles), estimate_cohorts(size, tiles)?);
            let entries = cohorts * order::count(tiles) as u64;
            tier.bytes += tables * entries / 8 + 8 * sets;
            // A build holds a second copy of one table, and the moves between cohorts.
            tier.peak =
                tier.peak.max(tier.bytes + entries / 8 + cohorts * (24 + 24 * tiles as u64));
            tier.build_cost += price::building_table(entries, cohorts) * tables;
            tier.load_cost += price::loading_tables(tables * entries, sets);
        }
        // The automaton takes a tenth of the time or less, and about 50 bytes for each sequence.
        tier.automaton =
            (tier.build_cost / 10 / price::AUTOMATON_SEQUENCE).max(1).ilog2().clamp(13, 23);
        tier.build_cost += price::AUTOMATON_SEQUENCE * (1 << tier.automaton);
        tier.peak = tier.peak.max(50 << tier.automaton) / 20 * 21;
        Some(tier)
    }

    /// Whether it takes long enough to build to be worth files in the cache.
    pub fn is_stored(&self) -> bool {
        self.build_cost > budget::UNSTORED_TABLES
    }
}

fn best_known(size: Size, blank_home: usize, largest: usize) -> Option<Vec<Vec<Cells>>> {
    let wanted = (size.width(), size.height(), blank_home, largest);
    let (.., pictures) =
        BEST_KNOWN.iter().find(|&&(side, tiles, _)| (side, side, 0, tiles) == wanted)?;
    Some(pictures.iter().map(|picture| partition::drawn(picture)).collect())
}

/// The best partition, and one that differs from it as much as possible.
fn partitions(size: Size, blank_home: usize, largest: usize) -> (Vec<Cells>, Option<Vec<Cells>>) {
    let known = best_known(size, blank_home, largest);
    let mut all = known.unwrap_or_else(|| partition::by_rule(size, blank_home, largest));
    let best = all.remove(0);
    let difference = |other: &Vec<Cells>| partition::difference(&best, other);
    let other = all.into_iter().filter(|other| difference(other) > 0).max_by_key(difference);
    (best, other)
}

/// The first of `turns`, and the one in which `partition` groups the tiles most differently.
fn distinct_turns(size: Size, turns: &[Symmetry], partition: &[Cells]) -> Vec<Symmetry> {
    let on_the_board = |turn: Symmetry| -> Vec<Cells> {
        let cells = |pattern: &Cells| {
            (0..size.cells()).map(|cell| (pattern >> turn.cell(size, cell) & 1) << cell).sum()
        };
        partition.iter().map(cells).collect()
    };
    let difference =
        |&turn: &Symmetry| partition::difference(&on_the_board(turns[0]), &on_the_board(turn));
    let second = turns.iter().copied().filter(|turn| difference(turn) > 0).max_by_key(difference);
    [turns[0]].into_iter().chain(second).collect()
}
