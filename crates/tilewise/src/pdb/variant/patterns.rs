//! Chooses the patterns of a variant's heuristic, for a given target and size of table.

use super::table::{KindPattern, MAX_DIGITS, digits};
use crate::model::cell_set::members;
use crate::model::problem::grid::{Grid, Target};

/// Patterns whose values add up. Either they share no kind and each counts only the slides of its
/// own tiles, or there is just one, which counts every step.
pub(crate) type PatternSum = Vec<KindPattern>;

/// There are at most this many tables that count every step. More cost more time than they save.
const MOST_WHOLE: usize = 4;

struct Chooser<'a> {
    grid: &'a Grid<'a>,
    target: &'a Target,
    most_entries: u64,
}

/// The sums that make the heuristic, with patterns as large as `most_entries` in each table allow.
pub(crate) fn views(grid: &Grid, target: &Target, most_entries: u64) -> Vec<PatternSum> {
    let (chooser, count) =
        (Chooser { grid, target, most_entries }, |kind: usize| grid.variant.kinds[kind].count);
    // A table learns little of a kind that may end on most cells.
    let is_bound =
        |kind: usize| 2 * (target[kind].0.count_ones() - count(kind)) as usize <= grid.len();
    let all: Vec<usize> =
        (1..target.len()).filter(|&it| is_bound(it) && chooser.fits(&[0], it)).collect();
    let is_mostly_free =
        3 * all.iter().map(|&kind| count(kind)).sum::<u32>() < 2 * grid.len() as u32;
    let (parts, mut views) = (chooser.partition(&all), Vec::new());
    if grid.by_runs || is_mostly_free || parts.len() <= 2 {
        views.extend(parts.iter().take(MOST_WHOLE).map(|part| {
            let kinds = chooser.grown(part.clone(), &all);
            let others = (1..target.len()).filter(|kind| !kinds.contains(kind));
            let other_cost = others.map(|kind| grid.costs[kind]).min().unwrap_or(1);
            vec![KindPattern { kinds, other_cost }]
        }));
        views.sort_unstable();
        views.dedup();
    }
    // A run moves the tiles of several patterns for one cost. Without any table, this view is the
    // sum of the tiles' distances.
    if !grid.by_runs {
        let adds_up = parts.len() > 1 + usize::from(is_mostly_free);
        let patterns = parts.into_iter().map(|kinds| KindPattern { kinds, other_cost: 0 });
        views.push(if adds_up { patterns.collect() } else { Vec::new() });
    }
    views
}

impl Chooser<'_> {
    fn fits(&self, kinds: &[usize], kind: usize) -> bool {
        let entries = kinds.iter().chain([&kind]).map(|&kind| digits(self.grid, kind));
        kinds.len() < MAX_DIGITS && entries.fold(1, u64::saturating_mul) <= self.most_entries
    }

    /// Tiles that end close together get in each other's way the most. So each part has the blanks,
    /// the kind that is farthest from those left, and those nearest it.
    fn partition(&self, kinds: &[usize]) -> Vec<Vec<usize>> {
        let (mut left, mut parts) = (kinds.to_vec(), Vec::new());
        while let Some(&first) = left.iter().max_by_key(|&&kind| self.apart(kind, &left)) {
            let part = self.grown(vec![0, first], &left);
            left.retain(|kind| !part.contains(kind));
            parts.push(part);
        }
        parts
    }

    /// Adds to `kinds` as many of the nearest kinds from `among` as fit.
    fn grown(&self, mut kinds: Vec<usize>, among: &[usize]) -> Vec<usize> {
        loop {
            let others = among.iter().filter(|&&it| !kinds.contains(&it) && self.fits(&kinds, it));
            let Some(&nearest) = others.min_by_key(|&&it| self.apart(it, &kinds[1..])) else {
                break;
            };
            kinds.push(nearest);
        }
        kinds.sort_unstable();
        kinds
    }

    /// How far `kind` ends from the `others`: the sum of the squared distances to their target
    /// cells, averaged over its own.
    fn apart(&self, kind: usize, others: &[usize]) -> u32 {
        let ends = self.target[kind].0;
        let squared =
            |cell, other: usize| u32::from(self.grid.distance(cell, self.target[other].0)).pow(2);
        let from = |cell| others.iter().map(|&other| squared(cell, other)).sum::<u32>();
        members(ends).map(from).sum::<u32>() / ends.count_ones().max(1)
    }
}
