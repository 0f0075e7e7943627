//! Successor generation for many arrangements of rigid pieces at once.
//!
//! It takes a chunk of keys (packed arrangements) and goes through the pieces. For each, vector code
//! finds its destinations in all the arrangements, and loops with few unpredictable branches turn
//! those into the keys of the children. The children come in no particular order.

use std::ops::Range;

use super::bitboards::{Bitboards, LANES};
use super::encoding::{BitField, Encoding, NO_TAG};
use crate::Limit;
use crate::runtime::arch::{InstructionSet, at_best};

/// The arrangements that are expanded together. Each has a bit in one word.
const CHUNK: usize = 64;

/// The children are handed over once they fill so many words.
const BATCH: usize = 1024;

/// The bit of each arrangement of a chunk.
const BITS: [u64; CHUNK] = {
    let (mut bits, mut lane) = ([0; CHUNK], 0);
    while lane < CHUNK {
        bits[lane] = 1 << lane;
        lane += 1;
    }
    bits
};

/// A bitboard for each arrangement of a chunk: first all the low halves, then the high ones.
type ChunkBoards = [[u64; CHUNK]; 2];

pub(super) struct Successors<'a> {
    encoding: &'a Encoding,
    vectors: Option<InstructionSet>,
    /// The first word of each key of the chunk with a tag of 0, and a bit for its own tag.
    first_words: [u64; CHUNK],
    tags: [u64; CHUNK],
    /// The cells that each piece covers, and those that all of them do.
    bodies: Vec<ChunkBoards>,
    covered: ChunkBoards,
    /// The anchors that the piece in turn can go to.
    destinations: ChunkBoards,
    /// Room for a batch, and for the children by one more piece.
    children: Vec<u64>,
}

/// The receiver of children.
type Sink<'a> = &'a mut dyn FnMut(&mut [u64]) -> Result<(), Limit>;

/// Runs a call of a method that is compiled apart from its caller, for the best instructions.
macro_rules! kernel {
    ($this:ident.$($call:tt)+) => {
        at_best($this.vectors, #[inline(always)] || $this.$($call)+)
    };
}

impl<'a> Successors<'a> {
    pub fn new(encoding: &'a Encoding, vectors: Option<InstructionSet>) -> Self {
        let places = encoding.blocks.kinds.iter().map(|kind| kind.places.count_ones() as usize);
        let children =
            vec![0; BATCH + (CHUNK * places.max().unwrap_or(0) + LANES) * encoding.words];
        let (bodies, none) = (vec![[[0; CHUNK]; 2]; encoding.fields.len()], [[0; CHUNK]; 2]);
        Self {
            encoding,
            vectors,
            first_words: none[0],
            tags: none[0],
            bodies,
            covered: none,
            destinations: none,
            children,
        }
    }

    /// Another one, for another thread.
    pub fn twin(&self) -> Self {
        Self::new(self.encoding, self.vectors)
    }

    /// Gives `take` the keys of all the children of `parents`, some at a time, until it fails.
    pub fn generate(&mut self, parents: &[u64], take: Sink) -> Result<(), Limit> {
        let Encoding { blocks, fields, words, .. } = self.encoding;
        let (halves, mut filled) = (blocks.size.cells().div_ceil(64), 0);
        for chunk in parents.chunks(CHUNK * words) {
            let count = chunk.len() / words;
            match words {
                1 => kernel!(self.unpack(chunk, 1, halves)),
                _ => kernel!(self.unpack(chunk, *words, halves)),
            }
            for (piece, field) in fields.iter().enumerate() {
                let can_move = match halves {
                    1 => kernel!(self.find_destinations::<1>(piece, count)),
                    _ => kernel!(self.find_destinations::<2>(piece, count)),
                };
                let first = filled;
                for (half, &parents) in can_move.iter().enumerate().filter(|it| *it.1 != 0) {
                    filled = match words {
                        1 => kernel!(self.emit(chunk, 1, field, (half, parents), filled)),
                        _ => kernel!(self.emit(chunk, *words, field, (half, parents), filled)),
                    };
                }
                match words {
                    _ if field.alike.len() == 1 => {}
                    1 => kernel!(self.sort(piece, 1, first..filled)),
                    _ => self.sort(piece, *words, first..filled),
                }
                if filled > BATCH {
                    take(&mut self.children[..std::mem::take(&mut filled)])?;
                }
            }
        }
        take(&mut self.children[..filled])
    }

    /// Finds the cells of each piece in each arrangement. The lanes beyond the `chunk` keep earlier
    /// ones, whose moves are not used.
    #[inline(always)]
    fn unpack(&mut self, chunk: &[u64], words: usize, halves: usize) {
        let each = self.first_words.iter_mut().zip(&mut self.tags);
        for ((word, tag), key) in each.zip(chunk.chunks_exact(words)) {
            (*word, *tag) = (key[0] & !NO_TAG, 1 << (key[0] & NO_TAG));
        }
        for (half, covered) in self.covered[..halves].iter_mut().enumerate() {
            *covered = [0; CHUNK];
            for (field, bodies) in self.encoding.fields.iter().zip(&mut self.bodies) {
                let (field, of_code) =
                    (field.clone(), &self.encoding.codes[field.kind].bodies[half]);
                for (body, key) in bodies[half].iter_mut().zip(chunk.chunks_exact(words)) {
                    *body = of_code[field.code(key)];
                }
            }
            for bodies in &self.bodies {
                for (all, body) in covered.iter_mut().zip(&bodies[half]) {
                    *all |= body;
                }
            }
        }
    }

    /// Finds where `piece` can go in the first `count` arrangements. For each half of the board, it
    /// returns the set of those in which it can go there.
    #[inline(always)]
    fn find_destinations<const HALVES: usize>(&mut self, piece: usize, count: usize) -> [u64; 2] {
        let Encoding { blocks, fields, .. } = self.encoding;
        let (kind, width) = (&blocks.kinds[fields[piece].kind], blocks.size.width());
        let groups = count.div_ceil(LANES).min(CHUNK / LANES);
        for group in 0..groups {
            let body = lanes::<HALVES>(&self.bodies[piece], group);
            let found = body.destinations(lanes(&self.covered, group), kind, width, blocks.metric);
            for half in 0..HALVES {
                self.destinations[half].as_chunks_mut().0[group] = found.0[half];
            }
        }
        let mut can_move = [0; 2];
        for (set, destinations) in can_move[..HALVES].iter_mut().zip(&self.destinations) {
            let lanes = destinations[..groups * LANES].iter().zip(&self.tags).zip(&BITS);
            for ((&anchors, tag), bit) in lanes {
                let is_wanted = (anchors != 0) & (tag & fields[piece].moves_after != 0);
                *set |= bit & 0u64.wrapping_sub(is_wanted.into());
            }
            *set &= u64::MAX >> (CHUNK - count);
        }
        can_move
    }

    /// Adds the children in which the piece of `field` has gone to one `half` of the board, for a set
    /// of `parents` in the `chunk`. So many words of children are `filled`, and it returns their new
    /// number.
    #[inline(always)]
    fn emit(
        &mut self,
        chunk: &[u64],
        words: usize,
        field: &BitField,
        (half, mut parents): (usize, u64),
        mut filled: usize,
    ) -> usize {
        let (field, left) = (field.clone(), &mut self.destinations[half]);
        let of_anchor = &self.encoding.codes[field.kind].of_anchor.as_chunks::<64>().0[half];
        // Each round takes one destination from each of the parents that have any left.
        while parents != 0 {
            let (mut round, start) = (std::mem::take(&mut parents), filled);
            filled += round.count_ones() as usize * words;
            for child in self.children[start..filled].chunks_exact_mut(words) {
                let lane = round.trailing_zeros() as usize % CHUNK;
                let (anchors, rest) = (left[lane], round & round.wrapping_sub(1));
                left[lane] = anchors & anchors.wrapping_sub(1);
                parents |= if left[lane] == 0 { 0 } else { round ^ rest };
                round = rest;
                if words > 1 {
                    child.copy_from_slice(&chunk[lane * words..][..words]);
                }
                child[0] = self.first_words[lane] | field.tag;
                field.set(child, of_anchor[anchors.trailing_zeros() as usize % 64].into());
            }
        }
        filled
    }

    /// In a `range` of the children, lets the code of `piece` rise or sink to its place among those
    /// of its kind. It works on whole vectors, and so also on some words after the range.
    #[inline(always)]
    fn sort(&mut self, piece: usize, words: usize, range: Range<usize>) {
        let (fields, length) = (&self.encoding.fields, range.len().next_multiple_of(LANES * words));
        let (alike, children) = (&fields[piece].alike, &mut self.children[range.start..][..length]);
        for place in (piece..alike.end - 1).chain((alike.start..piece).rev()) {
            let (lower, upper) = (fields[place].clone(), fields[place + 1].clone());
            for child in children.chunks_exact_mut(words) {
                let codes = (lower.code(child) as i64, upper.code(child) as i64);
                let swap = if codes.0 > codes.1 { codes.0 ^ codes.1 } else { 0 };
                lower.flip(child, swap as u64);
                upper.flip(child, swap as u64);
                child[0] ^= if swap == 0 { 0 } else { lower.tag ^ upper.tag };
            }
        }
    }
}

#[inline(always)]
fn lanes<const HALVES: usize>(boards: &ChunkBoards, group: usize) -> Bitboards<HALVES> {
    Bitboards::from_fn(|half, lane| boards[half].as_chunks::<LANES>().0[group][lane])
}
