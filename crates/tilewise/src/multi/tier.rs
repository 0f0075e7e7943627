//! Which colourings a shape and goal get, from the weakest to the strongest.

use super::colouring::Colouring;
use crate::Size;
use crate::work::{Work, budget};

/// No table is larger. Beyond it, building takes longer than nearly any search.
const MOST_BYTES: u64 = 300_000_000;

/// A tier has at least this many times the bytes of the one below.
const GROWTH: u64 = 8;

/// A tier that builds in this time needs none below it.
const AT_ONCE: Work = budget::GLANCE;

#[derive(Debug)]
pub(super) struct Tier {
    /// For the puzzle as it is, and transposed.
    pub endings: [Vec<Colouring>; 2],
    /// Each of those once.
    pub colourings: Vec<Colouring>,
    /// In memory: once it is there, and the most while it is built.
    pub bytes: u64,
    pub peak: u64,
    pub build_cost: Work,
    pub load_cost: Work,
}

impl Tier {
    pub fn new(endings: [Vec<Colouring>; 2]) -> Self {
        let mut colourings = endings[0].clone();
        colourings.extend(endings[1].iter().filter(|it| !endings[0].contains(it)));
        let (mut bytes, mut build_cost, mut load_cost) = (0, Work::NONE, Work::NONE);
        for colouring in &colourings {
            bytes += colouring.memory();
            build_cost += colouring.build_cost();
            load_cost += colouring.load_cost();
        }
        let peak = bytes + colourings.iter().map(|it| it.bytes()).max().unwrap_or(0);
        Self { endings, colourings, bytes, peak, build_cost, load_cost }
    }

    pub fn all(size: Size, blank_home: usize) -> Vec<Self> {
        let (column, row) = size.position(blank_home);
        let tier = |groups: &Vec<usize>| {
            let ending = |(size, row): (Size, usize)| {
                vec![colouring(size, row.min(size.height() - 1 - row), groups)]
            };
            Self::new([(size, row), (size.transposed(), column)].map(ending))
        };
        let mut tiers: Vec<Self> = Vec::new();
        for tier in group_sizes(size.cells() - 1).iter().rev().map(tier) {
            let is_wanted = match tiers.last() {
                Some(above) => above.build_cost > AT_ONCE && tier.bytes * GROWTH <= above.bytes,
                None => tier.colourings[0].bytes() <= MOST_BYTES,
            };
            tiers.extend(is_wanted.then_some(tier));
        }
        tiers.reverse();
        tiers
    }

    /// Whether it is worth files in the cache.
    pub fn is_stored(&self) -> bool {
        self.build_cost > budget::UNSTORED_TABLES
    }
}

/// Ever finer ways to part the tiles. The last leaves one pair, whose order parity decides.
fn group_sizes(tiles: usize) -> Vec<Vec<usize>> {
    let even = |groups: usize| (0..groups).map(|group| (tiles + group) / groups).collect();
    let few_tiles = (tiles > 9).then(|| vec![1, 1, 1, tiles - 3]);
    few_tiles.into_iter().chain((2..tiles).map(even)).collect()
}

fn colouring(size: Size, blank_row: usize, sizes: &[usize]) -> Colouring {
    let groups =
        sizes.iter().enumerate().flat_map(|(group, &size)| std::iter::repeat_n(group, size));
    let mut groups: Vec<usize> = groups.collect();
    groups.reverse();
    Colouring::new(size, blank_row, &groups)
}
