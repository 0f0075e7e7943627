//! The random numbers that [`Random`](crate::genetic::Random) gives for a seed, made in bulk.
//!
//! A generation draws thousands of them, and one by one they would take half of its time. So the
//! stream is cut into *stretches*, and each lane of a vector runs the generator, xoshiro256++
//! (Blackman and Vigna), along one stretch. The generator is linear over GF(2), so that a lane can
//! *jump ahead* to its next stretch: the state there is a fixed sum of 256 consecutive states.

use std::array::from_fn;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::runtime::arch::{InstructionSet, Kernel, Vector};

/// So many stretches are made at once, each of so many numbers.
const COLUMNS: usize = 4;
const STRETCH: usize = 512;

/// A column goes on for so many numbers past its stretch, so that a few can always be read together.
const OVERLAP: usize = 8;

/// Whether each of the 256 states is part of the sum that jumps over all the stretches. These are
/// the coefficients of x to that distance, modulo the generator's characteristic polynomial.
static JUMP: [bool; 256] = {
    // The polynomial's coefficients below x^256.
    const MODULUS: [u64; 4] = [
        0x9d11_6f2b_b0f0_f001,
        0x0280_002b_cefd_1a5e,
        0x04b4_edcf_2625_9f85,
        0x0003_c03c_3f3e_cb19,
    ];
    let (mut power, mut exponent) = ([1u64, 0, 0, 0], 0);
    while exponent < COLUMNS * STRETCH {
        let (overflow, mut word) = (power[3] >> 63, 4);
        while word > 0 {
            word -= 1;
            let carry = if word > 0 { power[word - 1] >> 63 } else { 0 };
            power[word] = (power[word] << 1 | carry) ^ (MODULUS[word] * overflow);
        }
        exponent += 1;
    }
    let (mut coefficients, mut bit) = ([false; 256], 0);
    while bit < 256 {
        coefficients[bit] = power[bit / 64] >> (bit % 64) & 1 == 1;
        bit += 1;
    }
    coefficients
};

/// What [`Random::below`](crate::genetic::Random::below) makes of the drawn `bits`.
#[inline(always)]
pub(super) fn below(bits: u64, bound: usize) -> usize {
    ((u128::from(bits) * bound as u128) >> 64) as usize
}

/// What [`Random::fraction`](crate::genetic::Random::fraction) makes of the drawn `bits` is their
/// numerator over this.
pub(super) const DENOMINATOR: f64 = (1u64 << 53) as f64;

#[inline(always)]
pub(super) fn numerator(bits: u64) -> u64 {
    bits >> 11
}

pub(super) struct Draws {
    stretches: Box<Stretches>,
    /// The index of the next number in the flattened rows. It may be past its stretch's end.
    at: usize,
}

#[repr(C, align(64))]
struct Stretches {
    rows: [[u64; COLUMNS]; STRETCH + OVERLAP],
    /// With vectors: each word of the state at the start of each column's next stretch.
    states: [[u64; COLUMNS]; 4],
    vectors: Option<InstructionSet>,
    /// Without vectors: the generator at the start of the next stretch.
    generator: Xoshiro256PlusPlus,
}

impl Draws {
    pub fn new(seed: u64, vectors: Option<InstructionSet>) -> Self {
        let generator = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut ahead = generator.clone();
        let starts: [_; COLUMNS] = from_fn(|_| {
            let state = ahead.state();
            (0..STRETCH).for_each(|_| _ = ahead.next_u64());
            state
        });
        let states = from_fn(|word| starts.map(|it| u64::from_le_bytes(it.as_chunks().0[word])));
        let mut stretches = Box::new(Stretches { rows: [[0; _]; _], states, vectors, generator });
        stretches.fill();
        Self { stretches, at: 0 }
    }

    /// The next `N` numbers, which stay the next until [`Draws::skip`] passes them.
    #[inline(always)]
    pub fn peek<const N: usize>(&mut self) -> [u64; N] {
        const { assert!(N <= OVERLAP) };
        while self.at >= COLUMNS * STRETCH {
            self.at = self.stretches.next_column(self.at);
        }
        let mut numbers = [0; N];
        for (row, number) in numbers.iter_mut().enumerate() {
            *number = self.stretches.rows.as_flattened()[self.at + row * COLUMNS];
        }
        numbers
    }

    /// The number that has so many `before` it, of those that were last peeked at.
    #[inline(always)]
    pub fn peeked(&self, before: usize) -> u64 {
        self.stretches.rows.as_flattened()[self.at + before * COLUMNS]
    }

    #[inline(always)]
    pub fn skip(&mut self, count: usize) {
        self.at += count * COLUMNS;
    }

    #[inline(always)]
    pub fn take<const N: usize>(&mut self) -> [u64; N] {
        let numbers = self.peek();
        self.skip(N);
        numbers
    }

    #[inline(always)]
    pub fn fraction(&mut self) -> f64 {
        numerator(self.take::<1>()[0]) as f64 / DENOMINATOR
    }

    /// Up to `most` of the next pairs of numbers, and at least one if that is not 0. Each comes
    /// with the numbers that follow it, so that there are `N` in all.
    #[inline(always)]
    pub fn peek_pairs<const N: usize>(
        &mut self,
        most: usize,
    ) -> impl ExactSizeIterator<Item = [u64; N]> {
        self.peek::<N>();
        let (first, column) = (self.at / COLUMNS, self.at % COLUMNS);
        let rows = self.stretches.rows[first..].array_windows::<N>().step_by(2);
        let rows = rows.take(most.min((STRETCH - first).div_ceil(2)));
        rows.map(move |rows| from_fn(|row| rows[row][column]))
    }
}

impl Stretches {
    /// Where the number is found that lies `at` an index past the end of its stretch.
    #[cold]
    #[inline(never)]
    fn next_column(&mut self, at: usize) -> usize {
        let at = at - COLUMNS * STRETCH + 1;
        if !at.is_multiple_of(COLUMNS) {
            return at;
        }
        self.fill();
        at - COLUMNS
    }

    /// Makes the next stretches.
    fn fill(&mut self) {
        if let Some(set) = self.vectors {
            return set.run(self);
        }
        for column in 0..COLUMNS {
            let (stretch, overlap) = self.rows.split_at_mut(STRETCH);
            let mut generator = self.generator.clone();
            stretch.iter_mut().for_each(|row| row[column] = generator.next_u64());
            self.generator = generator.clone();
            overlap.iter_mut().for_each(|row| row[column] = generator.next_u64());
        }
    }
}

impl Kernel for &mut Stretches {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let width = COLUMNS.min(V::BYTES / 8);
        for first in (0..COLUMNS).step_by(width) {
            let [mut state, mut jumped] = [[V::all64(0); 4]; 2];
            for (word, lanes) in state.iter_mut().zip(&self.states) {
                *word = V::load(&lanes[first..][..width]);
            }
            let (summed, rest) = self.rows.split_at_mut(JUMP.len());
            for (rows, jump) in
                summed.as_chunks_mut::<4>().0.iter_mut().zip(JUMP.as_chunks::<4>().0)
            {
                for (row, &is_summed) in rows.iter_mut().zip(jump) {
                    if is_summed {
                        for (sum, &word) in jumped.iter_mut().zip(&state) {
                            *sum = sum.xor(word);
                        }
                    }
                    step(&mut state).store(&mut row[first..][..width]);
                }
            }
            for rows in rest.as_chunks_mut::<4>().0 {
                for row in rows {
                    step(&mut state).store(&mut row[first..][..width]);
                }
            }
            for (word, lanes) in jumped.iter().zip(&mut self.states) {
                word.store(&mut lanes[first..][..width]);
            }
        }
    }
}

/// One step of the generator in each lane, and the numbers that it gives.
#[inline(always)]
fn step<V: Vector>(state: &mut [V; 4]) -> V {
    let [a, b, c, d] = *state;
    let (ac, bd) = (a.xor(c), b.xor(d));
    *state = [a.xor(bd), b.xor(ac), ac.xor(b.left64(17)), rotated(bd, 45)];
    rotated(a.plus64(d), 23).plus64(a)
}

#[inline(always)]
fn rotated<V: Vector>(lanes: V, bits: u32) -> V {
    lanes.left64(bits).or(lanes.right64(64 - bits))
}
