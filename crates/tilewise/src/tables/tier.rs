//! The sets of tables that a shape can have, from the weakest to the strongest, and their costs.

use super::layout::{Cells, count_sets, estimate_cohorts};
use super::order::{self, MAX_TILES};
use super::partition;
use super::pattern::Pattern;
use crate::Size;
use crate::board::Symmetry;

/// A node holds a placement for each pattern of each view, so both are bounded.
pub(crate) const MAX_PATTERNS: usize = 12;

/// Tables that work together. Costs are in nodes of search that take as long, about 20 ns each.
#[derive(Clone, Debug)]
pub(super) struct Tier {
    /// Each *view* is a way to turn the board, and patterns whose distances add up on it.
    pub views: Vec<(Symmetry, Vec<Pattern>)>,
    /// The distinct patterns, the largest first.
    pub patterns: Vec<Pattern>,
    /// The automaton looks at up to 2 to this power sequences.
    pub automaton: u32,
    pub bytes: u64,
    /// The most memory in use while it is built.
    pub peak: u64,
    pub build_cost: u64,
    pub load_cost: u64,
}

/// The strongest partitions known for square boards with the blank in a corner, for each tier
/// that has them: the side, the largest pattern, and the partitions whose maximum is taken.
const BEST_KNOWN: &[(usize, usize, &[&str])] = &[
    // Both are Korf and Felner's (2002).
    (4, 8, &[".bbb bbbb aaaa aaaa"]),
    (5, 6, &[".abbb aabbb aaacc dddcc dddcc"]),
];

impl Tier {
    /// The tiers for boards of `size` whose goal has the blank on `blank_home`.
    pub fn all(size: Size, blank_home: usize) -> Vec<Self> {
        // Tables are made for one orientation: upright, with the blank as early as it can be.
        let image = |turn: Symmetry| (turn.size(size), turn.cell(size, blank_home));
        let (upright, blank) = Symmetry::all().map(image).min().unwrap_or((size, blank_home));
        let turns: Vec<_> =
            Symmetry::all().filter(|&turn| image(turn) == (upright, blank)).collect();
        // A mirror image sees the tiles grouped in much the same way; a transposed one does not.
        let second = turns.iter().skip(1).max_by_key(|turn| turn.transpose != turns[0].transpose);
        let turns: Vec<_> = turns.first().into_iter().chain(second).copied().collect();

        let tiles = size.cells() - 1;
        let smallest = if size.cells() <= 16 { tiles.min(4) } else { 3 };
        let mut tiers = Vec::new();
        for largest in smallest..=MAX_TILES.min(tiles - 2).max(smallest) {
            let corner = blank == 0 && upright.width() == upright.height();
            let known = BEST_KNOWN
                .iter()
                .filter(|known| corner && (known.0, known.1) == (upright.width(), largest));
            let mut choices: Vec<Vec<Vec<Cells>>> = known
                .map(|known| known.2.iter().map(|text| partition::drawn(text)).collect())
                .collect();
            if let Ok(text) = std::env::var(format!("TW_P{largest}")) {
                choices = vec![text.split(',').map(partition::drawn).collect()];
            }
            if choices.is_empty() {
                choices.push(vec![partition::by_rule(upright, blank, largest)]);
            }
            tiers.extend(
                choices
                    .iter()
                    .filter_map(|partitions| Self::new(upright, blank, &turns, partitions)),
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
            views: views.collect(),
            patterns: patterns.clone(),
            automaton: 0,
            bytes: 0,
            peak: 0,
            build_cost: 0,
            load_cost: 0,
        };
        for alike in patterns.chunk_by(|a, b| a.tiles() == b.tiles()) {
            let (tiles, tables) = (alike[0].tiles(), alike.len() as u64);
            let (sets, cohorts) = (count_sets(size.cells(), tiles), estimate_cohorts(size, tiles)?);
            let entries = cohorts * order::count(tiles) as u64;
            tier.bytes += tables * entries / 8 + 8 * sets;
            // A build holds a second copy of one table, and the moves between cohorts.
            tier.peak =
                tier.peak.max(tier.bytes + entries / 8 + cohorts * (24 + 24 * tiles as u64));
            tier.build_cost += tables * (entries / 4 + 60 * cohorts);
            tier.load_cost += tables * entries / 400 + 3 * sets;
        }
        // The automaton takes a tenth of the time or less, and about 50 bytes for each sequence.
        tier.automaton = (tier.build_cost / 100).max(1).ilog2().clamp(13, 23);
        if let Ok(text) = std::env::var("TW_A")
            && tier.automaton > 20
        {
            tier.automaton = text.parse().unwrap();
        }
        tier.build_cost += 10 << tier.automaton;
        tier.peak = tier.peak.max(50 << tier.automaton) / 20 * 21;
        Some(tier)
    }

    /// Whether it takes long enough to build to be worth files in the cache.
    pub fn is_stored(&self) -> bool {
        self.build_cost > 2_000_000
    }
}
