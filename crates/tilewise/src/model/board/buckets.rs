//! Compact ways to index the cells of a huge board by their pieces.

use std::ops::Range;

use super::ANY;

/// Cells, sorted by a small key with a counting sort. Those of one key keep their order.
pub(crate) struct Buckets {
    /// For each key, the index in `cells` at which its bucket starts. A last entry ends the last bucket.
    starts: Vec<u32>,
    cells: Vec<u32>,
}

impl Buckets {
    /// Sorts `items`, each of which is a key below `keys` and a cell.
    pub fn new(keys: usize, items: impl Iterator<Item = (usize, usize)> + Clone) -> Self {
        // Each entry is first kept one place late, and filling its bucket moves it to the next start.
        let mut starts = vec![0; keys + 2];
        items.clone().for_each(|(key, _)| starts[key + 2] += 1);
        (1..starts.len()).for_each(|key| starts[key] += starts[key - 1]);
        let mut cells = vec![0; starts.pop().unwrap_or(0) as usize];
        for (key, cell) in items {
            cells[starts[key + 1] as usize] = cell as u32;
            starts[key + 1] += 1;
        }
        Self { starts, cells }
    }

    #[inline]
    pub fn of(&self, key: usize) -> &[u32] {
        self.among(key..key + 1)
    }

    /// The cells of a range of `keys`.
    #[inline]
    pub fn among(&self, keys: Range<usize>) -> &[u32] {
        &self.cells[self.starts[keys.start] as usize..self.starts[keys.end] as usize]
    }

    /// The cells of all keys, in order.
    pub fn all(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().map(|&cell| cell as usize)
    }
}

/// Numbers the codes of tiles and blanks in rising order, so that a vector can stand for a map.
/// Labels seldom exceed the number of cells, and up to there each is its own number.
#[derive(Clone, Debug, Default)]
pub(crate) struct CodeIndex {
    /// Each code below this is its own number.
    low: usize,
    /// The other codes, sorted.
    high: Vec<u32>,
}

impl CodeIndex {
    /// An index of the codes of one or more boards of so many `cells`.
    pub fn new<'a>(cells: usize, codes: impl IntoIterator<Item = &'a u32>) -> Self {
        let (mut low, mut high) = (0, Vec::new());
        for &code in codes.into_iter().filter(|&&code| code < ANY) {
            if code as usize <= cells { low = low.max(code as usize + 1) } else { high.push(code) }
        }
        high.sort_unstable();
        high.dedup();
        high.shrink_to_fit();
        Self { low, high }
    }

    /// Every number is less than this.
    pub fn len(&self) -> usize {
        self.low + self.high.len()
    }

    /// The number of `code`. Every tile and blank that the index was made for has one, and walls and
    /// `?` have none.
    #[inline]
    pub fn number(&self, code: u32) -> Option<usize> {
        match (code as usize) < self.low {
            true => Some(code as usize),
            false => self.high.binary_search(&code).ok().map(|place| self.low + place),
        }
    }

    pub fn code(&self, number: usize) -> u32 {
        number.checked_sub(self.low).map_or(number as u32, |place| self.high[place])
    }

    /// The cells of `codes`, by their numbers.
    pub fn buckets(&self, codes: &[u32]) -> Buckets {
        let numbered = |(cell, &code)| Some((self.number(code)?, cell));
        Buckets::new(self.len(), codes.iter().enumerate().filter_map(numbered))
    }
}
