//! Genomes as bit strings, with crossover and mutation.
//!
//! Two bits are a gene, which names a move. Bits are counted from the top of the first word.

use std::ops::Range;

use crate::Move;
use crate::board::Random;

/// The moves that the genes 00, 01, 10 and 11 name.
pub(super) const MOVES: [Move; 4] = [Move::Right, Move::Left, Move::Down, Move::Up];

/// The genomes of one generation, end to end. The bits that pad each to whole words are zero.
pub(super) struct Genomes {
    words: Vec<u64>,
    /// The words in each genome.
    stride: usize,
    pub genes: usize,
}

impl Genomes {
    pub fn bytes_each(genes: usize) -> u64 {
        8 * genes.div_ceil(32) as u64
    }

    /// Genomes of all zeros, unless the system has no memory for them.
    pub fn new(count: usize, genes: usize) -> Option<Self> {
        let stride = genes.div_ceil(32);
        let (mut words, length) = (Vec::new(), count.checked_mul(stride)?);
        words.try_reserve_exact(length).ok()?;
        words.resize(length, 0);
        Some(Self { words, stride, genes })
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[u64] {
        &self.words[index * self.stride..][..self.stride]
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> &mut [u64] {
        &mut self.words[index * self.stride..][..self.stride]
    }

    /// The genomes at `index` and `index + 1`.
    #[inline]
    pub fn pair_mut(&mut self, index: usize) -> (&mut [u64], &mut [u64]) {
        self.words[index * self.stride..][..2 * self.stride].split_at_mut(self.stride)
    }

    pub fn randomise(&mut self, index: usize, random: &mut Random) {
        let bits = 0..2 * self.genes;
        for (number, word) in self.get_mut(index).iter_mut().enumerate() {
            *word = random.bits() & mask(number, &bits);
        }
    }

    /// The moves that a genome names, whether or not they stay on the board.
    #[inline]
    pub fn moves(&self, index: usize) -> impl ExactSizeIterator<Item = Move> {
        let words = self.get(index);
        (0..self.genes).map(|at| MOVES[(words[at / 32] >> (62 - 2 * (at % 32))) as usize & 3])
    }
}

/// The part of a range of `bits` that lies in the word at `number`.
#[inline]
fn mask(number: usize, bits: &Range<usize>) -> u64 {
    let from = |bit: usize| u64::MAX.unbounded_shr(bit.saturating_sub(64 * number) as u32);
    from(bits.start) & !from(bits.end)
}

/// For segment crossover: from 1 to `longest` bits from a random start, cut off at the end.
#[inline]
pub(super) fn segment(bits: usize, longest: usize, random: &mut Random) -> Range<usize> {
    let mut draw = random.bits();
    let start = take(&mut draw, bits);
    start..bits.min(start + 1 + take(&mut draw, longest))
}

/// For one-point crossover: all that follows a random cut between two bits.
#[inline]
pub(super) fn tail(bits: usize, random: &mut Random) -> Range<usize> {
    1 + random.below(bits - 1)..bits
}

/// Fills two children with the genomes of their parents, but with the `swapped` bits exchanged.
#[inline]
pub(super) fn cross(
    (mother, father): (&[u64], &[u64]),
    swapped: Range<usize>,
    (daughter, son): (&mut [u64], &mut [u64]),
) {
    let (father, daughter, son) =
        (&father[..mother.len()], &mut daughter[..mother.len()], &mut son[..mother.len()]);
    for number in 0..mother.len() {
        let change = (mother[number] ^ father[number]) & mask(number, &swapped);
        (daughter[number], son[number]) = (mother[number] ^ change, father[number] ^ change);
    }
}

/// How many runs a mutation flips in this generation.
pub(super) fn runs(generation: u64, growth: usize) -> u64 {
    generation.saturating_mul(growth as u64) / 10 + 1
}

/// Flips runs of bits. Late generations flip hundreds in one child, so a run only marks where it
/// starts and ends. One pass then flips each bit that has an odd number of marks up to it.
pub(super) struct Flips {
    /// A byte for each bit and for the end, so that two marks seldom wait for each other.
    marks: Vec<u8>,
    bits: usize,
    under: usize,
    /// How many runs one random number can choose, with 16 bits to spare for evenness.
    runs_per_draw: u64,
}

impl Flips {
    /// For runs of fewer than `under` bits, in genomes of this many `bits`.
    pub fn new(bits: usize, under: usize) -> Self {
        let runs_per_draw = (48 / ((bits as u64 * under as u64).ilog2() + 1)).max(1).into();
        Self { marks: vec![0; (bits + 1).next_multiple_of(64)], bits, under, runs_per_draw }
    }

    /// Adds `count` runs, each from a random start and cut off at the end.
    #[inline]
    pub fn add_runs(&mut self, count: u64, random: &mut Random) {
        let (marks, mut draw, mut left) = (&mut self.marks[..=self.bits], 0, 0);
        for _ in 0..count {
            if left == 0 {
                (draw, left) = (random.bits(), self.runs_per_draw);
            }
            left -= 1;
            let start = take(&mut draw, self.bits);
            marks[start] ^= 1;
            marks[self.bits.min(start + take(&mut draw, self.under))] ^= 1;
        }
    }

    /// Flips the runs in `genome`, and forgets them.
    pub fn apply(&mut self, genome: &mut [u64]) {
        // The product gathers the lowest bits of eight bytes in its top byte, the first on top.
        let gather =
            |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x8040_2010_0804_0201) >> 56;
        let mut inside = 0u64;
        for (word, marks) in genome.iter_mut().zip(self.marks.as_chunks::<64>().0) {
            let marks = marks.as_chunks().0.iter().fold(0, |bits, eight| bits << 8 | gather(eight));
            let flips = (0..6).fold(marks, |odd, power| odd ^ odd >> (1 << power)) ^ inside;
            *word ^= flips;
            inside = (flips & 1).wrapping_neg();
        }
        self.marks.fill(0);
    }
}

/// Takes a number below `bound` out of a random `draw`, and leaves the rest of its randomness.
#[inline]
fn take(draw: &mut u64, bound: usize) -> usize {
    let product = u128::from(*draw) * bound as u128;
    *draw = product as u64;
    (product >> 64) as usize
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// The bits that are set, which must be one run.
    fn ones(words: &[u64]) -> Range<usize> {
        let is_set = |bit: &usize| words[bit / 64] >> (63 - bit % 64) & 1 == 1;
        let set: Vec<_> = (0..64 * words.len()).filter(is_set).collect();
        let run = set.first().map_or(0..0, |&first| first..first + set.len());
        assert!(run.clone().eq(set));
        run
    }

    #[test]
    fn two_bits_name_a_move() {
        let mut genomes = Genomes::new(1, 34).unwrap();
        genomes.get_mut(0).copy_from_slice(&[0b00_01_10_11 << 56, 0b11_01 << 60]);
        let letters: String = genomes.moves(0).map(Move::letter).collect();
        assert_eq!(letters, format!("rldu{}ul", "r".repeat(28)));
    }

    #[test]
    fn random_genomes_use_all_their_bits_and_no_more() {
        let (mut genomes, mut random) = (Genomes::new(1, 70).unwrap(), Random::new(1));
        let mut seen = [0; 3];
        for _ in 0..50 {
            genomes.randomise(0, &mut random);
            seen.iter_mut().zip(genomes.get(0)).for_each(|(seen, word)| *seen |= word);
        }
        assert_eq!(ones(&seen), 0..140);
    }

    #[test]
    fn crossing_exchanges_exactly_the_chosen_bits() {
        for swapped in [0..0, 0..1, 60..70, 64..128, 3..140] {
            let (mut daughter, mut son) = ([7; 3], [7; 3]);
            cross((&[0; 3], &[!0; 3]), swapped.clone(), (&mut daughter, &mut son));
            assert_eq!(ones(&daughter), swapped);
            assert_eq!(son, daughter.map(|word| !word));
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

    #[test]
    fn a_mutation_flips_one_short_run_anywhere() {
        let mut random = Random::new(4);
        for under in [10, 100] {
            let mut flips = Flips::new(140, under);
            let (mut starts, mut lengths) = (BTreeSet::new(), BTreeSet::new());
            for _ in 0..5000 {
                let mut genome = [!0; 3];
                flips.add_runs(1, &mut random);
                flips.apply(&mut genome);
                let run = ones(&genome.map(|word| !word));
                assert!(run.end <= 140);
                starts.insert(run.start);
                lengths.insert(run.len());
            }
            assert_eq!((starts, lengths), ((0..140).collect(), (0..under).collect()));
        }
    }

    #[test]
    fn many_runs_flip_each_bit_as_often_as_independent_ones() {
        let (mut flips, mut random, mut flipped) = (Flips::new(128, 10), Random::new(5), 0);
        for _ in 0..4000 {
            let mut genome = [0; 2];
            flips.add_runs(12, &mut random);
            flips.apply(&mut genome);
            flipped += genome[1].count_ones();
        }
        // A run covers a bit far from the start with the chance 4.5 / 128. An odd number must.
        let expected = (1.0 - (1.0 - 2.0 * 4.5 / 128.0f64).powi(12)) / 2.0;
        assert!((f64::from(flipped) / 4000.0 / 64.0 - expected).abs() < 0.01);
    }

    #[test]
    fn mutation_grows_with_the_generations() {
        assert_eq!([0, 4, 5, 10, 999].map(|generation| runs(generation, 2)), [1, 1, 2, 3, 200]);
        assert_eq!(runs(999, 0), 1);
    }
}
