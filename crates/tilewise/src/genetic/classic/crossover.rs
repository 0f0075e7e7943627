//! Crossover: two parents swap a range of bits.

use std::ops::Range;

use super::genome::{Block, mask, xor};
use crate::board::Random;

/// For segment crossover: from 1 to `longest` bits from a random start, cut off at the end.
#[inline]
pub(super) fn segment(bits: usize, longest: usize, random: &mut Random) -> Range<usize> {
    let mut dice = random.dice();
    let start = dice.below(bits);
    start..bits.min(start + 1 + dice.below(longest))
}

/// For one-point crossover: all that follows a random cut between two bits.
#[inline]
pub(super) fn tail(bits: usize, random: &mut Random) -> Range<usize> {
    1 + random.below(bits - 1)..bits
}

/// Fills two children with the genomes of their parents, but with the `swapped` bits exchanged.
#[inline]
pub(super) fn cross(
    (mother, father): (&[Block], &[Block]),
    swapped: Range<usize>,
    (daughter, son): (&mut [Block], &mut [Block]),
) {
    let (father, daughter, son) =
        (&father[..mother.len()], &mut daughter[..mother.len()], &mut son[..mother.len()]);
    for number in 0..mother.len() {
        let (hers, his, mask) = (mother[number], father[number], mask(number, &swapped));
        let change = std::array::from_fn(|word| (hers[word] ^ his[word]) & mask[word]);
        (daughter[number], son[number]) = (xor(hers, change), xor(his, change));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::genome::tests::ones;
    use super::*;

    #[test]
    fn crossing_exchanges_exactly_the_chosen_bits() {
        for swapped in [0..0, 0..1, 60..70, 64..128, 3..140, 250..260, 256..512, 5..700] {
            let (mut daughter, mut son) = ([[7; 4]; 3], [[7; 4]; 3]);
            cross((&[[0; 4]; 3], &[[!0; 4]; 3]), swapped.clone(), (&mut daughter, &mut son));
            assert_eq!(ones(&daughter), swapped);
            assert_eq!(son, daughter.map(|block| block.map(|word| !word)));
        }
    }

    #[test]
    fn a_segment_has_up_to_twenty_bits_and_starts_anywhere() {
        let mut random = Random::new(2);
        let drawn: BTreeSet<_> =
            (0..60_000).map(|_| segment(140, 20, &mut random)).map(|r| (r.start, r.end)).collect();
        let all = (0..140).flat_map(|start| (1..=20).map(move |n| (start, 140.min(start + n))));
        assert_eq!(drawn, all.collect());
    }

    #[test]
    fn one_point_crossover_leaves_something_of_each_parent() {
        let mut random = Random::new(3);
        let drawn: BTreeSet<_> =
            (0..3000).map(|_| tail(140, &mut random)).map(|r| (r.start, r.end)).collect();
        assert_eq!(drawn, (1..140).map(|start| (start, 140)).collect());
    }
}
