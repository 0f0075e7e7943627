//! Chooses the patterns whose tables aim at a target.

use super::grid::{Grid, Set, Target, members};
use super::table::{MAX_DIGITS, Pattern, digits};

/// The patterns of one estimate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Patterns {
    /// These share no kind and count only their own tiles' slides, so their values add up.
    pub added: Vec<Pattern>,
    /// Each of these counts every step.
    pub whole: Vec<Pattern>,
}

/// More tables that count every step cost more time than they save.
const MOST_WHOLE: usize = 4;

impl Patterns {
    /// As large as `most_entries` in each table allow. Tiles that end close together get in each
    /// other's way the most, so a pattern takes the kind that is farthest out, and those nearest it.
    pub fn new(grid: &Grid, target: &Target, most_entries: u64) -> Self {
        let fits = |kinds: &[usize], kind| {
            let entries = kinds.iter().chain([&kind]).map(|&kind| digits(grid, kind));
            kinds.len() < MAX_DIGITS && entries.fold(1, u64::saturating_mul) <= most_entries
        };
        // A table learns little of a kind that may end on most cells.
        let is_bound = |kind: usize| {
            let spare = target[kind].0.count_ones() - grid.variant.kinds[kind].count;
            2 * spare as usize <= grid.len()
        };
        let all: Vec<usize> =
            (1..target.len()).filter(|&it| is_bound(it) && fits(&[0], it)).collect();
        let apart = |a: usize, b: usize| squared_distance(grid, target[a].0, target[b].0);
        let grown = |mut kinds: Vec<usize>, among: &[usize]| loop {
            let others = among.iter().filter(|&&it| !kinds.contains(&it) && fits(&kinds, it));
            match others.min_by_key(|&&it| kinds[1..].iter().map(|&k| apart(k, it)).sum::<u32>()) {
                Some(&nearest) => kinds.push(nearest),
                None => return kinds,
            }
        };
        let (mut left, mut parts) = (all.clone(), Vec::new());
        let remoteness = |kind, left: &[usize]| left.iter().map(|&it| apart(kind, it)).sum::<u32>();
        while let Some(&first) = left.iter().max_by_key(|&&kind| remoteness(kind, &left)) {
            let kinds = grown(vec![0, first], &left);
            left.retain(|kind| !kinds.contains(kind));
            parts.push(kinds);
        }

        let tiles =
            |kinds: &[usize]| kinds.iter().map(|&it| grid.variant.kinds[it].count).sum::<u32>();
        let is_mostly_free = 3 * tiles(&all) < 2 * grid.len() as u32;
        let mut patterns = Self::default();
        if grid.by_runs || is_mostly_free || parts.len() <= 2 {
            for part in parts.iter().take(MOST_WHOLE) {
                let mut kinds = grown(part.clone(), &all);
                kinds.sort_unstable();
                let others = (1..target.len()).filter(|kind| !kinds.contains(kind));
                let other_cost = others.map(|kind| grid.costs[kind]).min().unwrap_or(1);
                let pattern = Pattern { kinds, other_cost };
                if !patterns.whole.contains(&pattern) {
                    patterns.whole.push(pattern);
                }
            }
        }
        if !grid.by_runs && parts.len() > 1 + usize::from(is_mostly_free) {
            patterns.added =
                parts.into_iter().map(|kinds| Pattern { kinds, other_cost: 0 }).collect();
        }
        patterns
    }

    pub fn entries(&self, grid: &Grid) -> u64 {
        self.added.iter().chain(&self.whole).map(|pattern| pattern.entries(grid)).sum()
    }
}

/// The mean over the cells of one set, of the squared distance to the other.
fn squared_distance(grid: &Grid, one: Set, other: Set) -> u32 {
    let sum: u32 = members(one).map(|cell| u32::from(grid.distance(cell, other)).pow(2)).sum();
    sum / one.count_ones().max(1)
}
