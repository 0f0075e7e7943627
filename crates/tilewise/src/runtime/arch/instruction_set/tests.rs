//! Each operation of each set against plain arrays of the same width.

use bytemuck::{bytes_of, cast_slice};

use super::portable::Portable;
use super::*;
use crate::model::board::Random;

/// Every operation on the numbers that a seed gives: its name, and the bytes of its result.
struct Operations(u64);

impl Kernel for Operations {
    type Output = Vec<(&'static str, Vec<u8>)>;
    const GAINS_FROM_WIDTH: bool = true;

    fn run<V: Vector>(self) -> Self::Output {
        let mut random = Random::new(self.0);
        // Few different bytes make equal lanes, and the ends of each range, common.
        let edges = &[0, 0xff, 0x80, 0x7f, 1][..self.0 as usize % 6];
        let mut byte = || match edges.len() {
            0 => random.bits() as u8,
            count => edges[random.below(count)],
        };
        let [a, b, c, d] = [(); 4].map(|()| V::load(&[(); 64].map(|()| byte())));
        let (table, number) = ([(); 16].map(|()| byte()), random.bits());
        let (bits, each) = (number as u32 % 64, b.and(V::all64(63)));
        let lanes = (number >> 8) as u32 % (1 << (V::BYTES / 8));

        let mut results = Vec::new();
        macro_rules! record {
            ($($result:expr,)+) => {$(
                results.push((stringify!($result), bytes_of(&$result).to_vec()));
            )+};
        }
        record! {
            V::all8(number as u8), V::all32(number as i32), V::all64(number),
            V::all_blocks(bytemuck::cast(table)),
            a.and(b), a.without(b), a.or(b), a.xor(b), a.above8(b).choose(c, d),
            a.plus8(b), a.plus32(b), a.plus64(b), a.minus8(b), a.minus64(b),
            a.min8(b), a.abs8(),
            a.equals8(b), a.equals32(b), a.above8(b), a.above32(b), a.above64(b),
            a.signs8(), a.signs32(), a.signs64(),
            a.left32(bits % 32), a.left64(bits), a.right64(bits),
            a.left_each64(each), a.right_each64(each),
            a.and(V::all8(15)).look_up(&table), a.sum_bytes64(), a.ones64(),
            a.and(V::all8(127)).dot8(b), a.dot8(b.and(V::all8(63))), a.dot16(b),
            V::load(&bytes_of(&a.compress64(lanes))[..8 * lanes.count_ones() as usize]),
            a.narrow32(b), a.narrow16(b), a.pick32(b), a.or_blocks(),
            a.widen32(), a.interleave8(b), a.interleave16(b), V::interleave_blocks([a, b, c, d]),
        }
        results
    }
}

#[test]
fn each_operation_agrees_with_plain_arrays() {
    for set in InstructionSet::present() {
        for seed in 0..600 {
            let expected = match set.bytes() {
                16 => Operations(seed).run::<Portable<16>>(),
                32 => Operations(seed).run::<Portable<32>>(),
                _ => Operations(seed).run::<Portable<64>>(),
            };
            for (result, expected) in set.run(Operations(seed)).into_iter().zip(expected) {
                assert_eq!(result, expected, "{set:?}, seed {seed}");
            }
        }
    }
}

#[test]
fn loads_and_stores_reach_as_far_as_the_shorter_side() {
    let short = Portable::<16>::load(&[7u32, 8]);
    assert_eq!(bytes_of(&short), cast_slice::<u32, u8>(&[7, 8, 0, 0]));
    let (long, mut few, mut many) =
        (Portable::<16>::load(&[1u32, 2, 3, 4, 5]), [9u32; 2], [9u32; 5]);
    long.store(&mut few);
    long.store(&mut many);
    assert_eq!((few, many), ([1, 2], [1, 2, 3, 4, 9]));
}
