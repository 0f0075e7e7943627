//! The order of up to eight tiles, packed in a word, and its rank among all orders.
//!
//! Reading a board row by row gives its tiles' *order*; a tile's *place* is its position there.
//! A horizontal move keeps the order. A vertical move takes one tile past the few that stand
//! between its two cells, which rotates a run of places.

use crate::runtime::OnceBox;

pub(crate) const MAX_TILES: usize = 8;

/// Three bits for each place, the first place lowest.
pub(crate) type Order = u32;

const HALF_BITS: u32 = 12;
const HALF: usize = 1 << HALF_BITS;

pub(crate) fn pack(tiles: impl Iterator<Item = usize>) -> Order {
    tiles.enumerate().map(|(place, tile)| (tile as Order) << (3 * place)).sum()
}

/// Moves one tile to another place, and shifts those in between.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(crate) struct Rotation {
    tile: u32,
    run: u32,
    tile_turn: u32,
    run_turn: u32,
}

/// Indexed by `8 * old place + new place`.
pub(crate) static ROTATIONS: [Rotation; 64] = {
    let mut all = [Rotation { tile: 0, run: 0, tile_turn: 0, run_turn: 0 }; 64];
    let mut index = 0;
    while index < 64 {
        let (old, new) = (index as u32 / 8 * 3, index as u32 % 8 * 3);
        let (run, run_turn) = match old < new {
            true => ((8 << new) - (8 << old), 32 - 3),
            false => ((1 << old) - (1 << new), 3),
        };
        all[index] = Rotation { tile: 7 << old, run, tile_turn: (32 + new - old) % 32, run_turn };
        index += 1;
    }
    all
};

impl Rotation {
    #[inline(always)]
    pub fn apply(&self, order: Order) -> Order {
        let (tile, run) = (order & self.tile, order & self.run);
        order ^ tile ^ run | tile.rotate_left(self.tile_turn) | run.rotate_left(self.run_turn)
    }
}

/// Ranks the orders of some number of tiles with two lookups that stay in the first-level cache.
///
/// The last places choose a block of ranks, and the relative order of the first four a rank in it.
#[derive(Debug)]
pub(crate) struct Ranks {
    low: [u16; HALF],
    high: [u16; HALF],
}

impl Ranks {
    pub fn of(tiles: usize) -> &'static Self {
        static ALL: [OnceBox<Ranks>; MAX_TILES + 1] = [const { OnceBox::new() }; _];
        ALL[tiles].get_or_init(|| Box::new(Self::new(tiles)))
    }

    fn new(tiles: usize) -> Self {
        let digit = |half: usize, place: usize| half >> (3 * place) & 7;
        let low = |half: usize| -> usize {
            let smaller =
                |place| (0..place).filter(|&p| digit(half, p) < digit(half, place)).count();
            (0..tiles.min(4)).map(|place| smaller(place) * count(place)).sum()
        };
        // A smaller tile stands either at an earlier place, or at a later one in this half.
        let high = |half: usize| -> usize {
            let places = tiles.saturating_sub(4);
            let later =
                |place| (place..places).filter(|&p| digit(half, p) < digit(half, place)).count();
            (0..places).map(|p| digit(half, p).saturating_sub(later(p)) * count(p + 4)).sum()
        };
        Self {
            low: std::array::from_fn(|half| low(half) as u16),
            high: std::array::from_fn(|half| high(half) as u16),
        }
    }

    /// Bits above the order are ignored.
    #[inline(always)]
    pub fn rank(&self, order: Order) -> usize {
        let (low, high) = (order as usize % HALF, (order >> HALF_BITS) as usize % HALF);
        usize::from(self.low[low]) + usize::from(self.high[high])
    }
}

/// How many orders there are.
pub(crate) fn count(tiles: usize) -> usize {
    (1..=tiles).product()
}

/// Every order, at the index of its rank.
pub(super) fn all(tiles: usize) -> Vec<Order> {
    let mut orders = vec![0];
    for tile in 0..tiles {
        let inserted = |order: Order| {
            (0..=tile).map(move |place| {
                ROTATIONS[8 * tile + place].apply(order | (tile as Order) << (3 * tile))
            })
        };
        orders = orders.into_iter().flat_map(inserted).collect();
    }
    let (ranks, mut ranked) = (Ranks::of(tiles), vec![0; orders.len()]);
    orders.into_iter().for_each(|order| ranked[ranks.rank(order)] = order);
    ranked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_number_the_permutations_without_gaps() {
        for tiles in 1..=MAX_TILES {
            for (rank, order) in all(tiles).into_iter().enumerate() {
                let present =
                    (0..tiles).fold(0, |set, place| set | 1 << (order >> (3 * place) & 7));
                assert_eq!(present, (1 << tiles) - 1);
                assert_eq!(Ranks::of(tiles).rank(order), rank);
            }
        }
    }

    #[test]
    fn a_rotation_removes_a_tile_and_inserts_it_elsewhere() {
        let start = [3, 7, 0, 5, 1, 6, 2, 4];
        for (index, rotation) in ROTATIONS.iter().enumerate() {
            let mut moved = start.to_vec();
            let tile = moved.remove(index / 8);
            moved.insert(index % 8, tile);
            assert_eq!(rotation.apply(pack(start.into_iter())), pack(moved.into_iter()));
        }
    }
}
