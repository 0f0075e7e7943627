//! The cells on which the pieces of each group can end.

use super::{FREE, Variant};

/// A group ends on its homes, and also on the free cells if it has more pieces than homes.
pub(crate) struct Ends {
    homes: Vec<Vec<u32>>,
    has_spares: Vec<bool>,
}

impl Ends {
    pub fn new(variant: &Variant) -> Self {
        let (mut homes, mut pieces) =
            (vec![Vec::new(); variant.labels.groups], vec![0; variant.labels.groups]);
        for cell in variant.geometry.open_cells() {
            homes[variant.labels.wanted[cell] as usize].push(cell as u32);
        }
        variant.kinds.iter().for_each(|kind| pieces[kind.group as usize] += kind.count as usize);
        let has_spares = |(group, homes): (usize, &Vec<u32>)| {
            group != FREE as usize && pieces[group] > homes.len()
        };
        Self { has_spares: homes.iter().enumerate().map(has_spares).collect(), homes }
    }

    /// The groups whose homes are the ends of `group`.
    fn sources(&self, group: u32) -> impl Iterator<Item = usize> + Clone {
        let free = self.has_spares[group as usize].then_some(FREE);
        [group].into_iter().chain(free).map(|group| group as usize)
    }

    pub fn of(&self, group: u32) -> impl Iterator<Item = usize> + Clone {
        self.sources(group).flat_map(|source| &self.homes[source]).map(|&cell| cell as usize)
    }

    pub fn count(&self, group: u32) -> usize {
        self.sources(group).map(|source| self.homes[source].len()).sum()
    }

    /// The end of a group that has just one.
    #[inline]
    pub fn only(&self, group: u32) -> Option<usize> {
        match self.homes[group as usize][..] {
            [home] if !self.has_spares[group as usize] => Some(home as usize),
            _ => None,
        }
    }

    /// For each group, the sum of `value` over its ends. Each cell is looked at once.
    pub fn sums(&self, value: impl Fn(usize) -> usize) -> Vec<usize> {
        let sum = |homes: &Vec<u32>| homes.iter().map(|&cell| value(cell as usize)).sum();
        let own: Vec<usize> = self.homes.iter().map(sum).collect();
        (0..own.len() as u32).map(|group| self.sources(group).map(|it| own[it]).sum()).collect()
    }
}
