//! The cells on which the pieces of each group can end.

use super::{FREE, Variant};
use crate::model::board::{Buckets, Puzzle};

/// A group ends on its homes, and also on the free cells if it has more pieces than homes.
pub(crate) struct Ends {
    homes: Buckets,
    has_spares: Vec<bool>,
}

impl Ends {
    pub fn new(variant: &Variant) -> Self {
        let Variant { labels, geometry, kinds, .. } = variant;
        let mut pieces = vec![0; labels.groups];
        kinds.iter().for_each(|kind| pieces[kind.group as usize] += kind.count);
        let homes = geometry.open_cells().map(|cell| (labels.wanted[cell] as usize, cell));
        let homes = Buckets::new(labels.groups, homes);
        let has_spares = |(group, &pieces): (usize, &u32)| {
            group != FREE as usize && pieces as usize > homes.of(group).len()
        };
        Self { has_spares: pieces.iter().enumerate().map(has_spares).collect(), homes }
    }

    /// The groups whose homes are the ends of `group`.
    fn sources(&self, group: u32) -> impl Iterator<Item = usize> + Clone {
        let free = self.has_spares[group as usize].then_some(FREE);
        [group].into_iter().chain(free).map(|group| group as usize)
    }

    pub fn of(&self, group: u32) -> impl Iterator<Item = usize> + Clone {
        self.sources(group).flat_map(|source| self.homes.of(source)).map(|&cell| cell as usize)
    }

    pub fn count(&self, group: u32) -> usize {
        self.sources(group).map(|source| self.homes.of(source).len()).sum()
    }

    /// The end of a group that has just one.
    #[inline]
    pub fn only(&self, group: u32) -> Option<usize> {
        match *self.homes.of(group as usize) {
            [home] if !self.has_spares[group as usize] => Some(home as usize),
            _ => None,
        }
    }

    /// For each group, the sum of `value` over its ends. The free cells are looked at only once.
    pub fn sums(&self, value: impl Fn(usize) -> usize) -> impl Iterator<Item = usize> {
        let sum = move |group: usize| -> usize {
            self.homes.of(group).iter().map(|&cell| value(cell as usize)).sum()
        };
        let (free, groups) = (sum(FREE as usize), self.has_spares.iter().enumerate());
        groups.map(move |(group, &has_spares)| sum(group) + if has_spares { free } else { 0 })
    }
}

impl Variant {
    /// If there is one blank and each piece can end on one cell only: for each cell, that home of
    /// the piece that starts on it. A wall's is its own cell.
    pub fn homes(&self) -> Option<Vec<u32>> {
        if self.kinds.iter().any(|kind| kind.count > 1) {
            return None;
        }
        let ends = Ends::new(self);
        let home = |(cell, &kind): (u32, &u32)| match self.kinds.get(kind as usize) {
            Some(kind) => ends.only(kind.group).map(|home| home as u32),
            None => Some(cell),
        };
        (0..).zip(&self.start).map(home).collect()
    }

    /// The variant as one permutation of a full rectangle, if that leaves out nothing but the metric.
    pub fn as_puzzle(&self) -> Option<Puzzle> {
        let homes = (!self.geometry.has_walls()).then(|| self.homes())??;
        Some(Puzzle { size: self.geometry.size, homes, blank: self.blanks().next()? })
    }
}
