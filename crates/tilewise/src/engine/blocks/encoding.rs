//! Arrangements of rigid pieces, packed into *keys* of one or a few words.
//!
//! Each piece has a bit field, which holds its *code*: the rank of its anchor among the places that
//! it could ever reach. The codes of the pieces of one kind ascend, so that arrangements which
//! differ only by an exchange of such pieces have one key.
//!
//! The lowest bits of a key are its *tag*: the number of the piece that moved last. That prunes
//! moves. Where a piece can go all the way in one move, it need not move twice in a row. And of two
//! pieces that can never touch each other's cells, the later kind need not move after the earlier.
//! No arrangement is lost by that, whichever of its paths gave a parent its tag. For among the last
//! moves of the shortest paths to an arrangement, take one of the earliest kind: were it pruned, the
//! two moves could be exchanged, and a path would end with a still earlier kind.

use std::ops::Range;

use crate::Metric;
use crate::model::problem::blocks::{Bitboard, Block, BlockKind, Blocks, cells_of};

/// The bits of the tag. They are all set if the last move is not known, or its piece has no tag.
pub(super) const NO_TAG: u64 = 15;

/// This bit is set in each word after the first, so that a table can use 0 for a word not written.
const MARK: u64 = 1;

/// Where a key holds the code of one piece. No field spans two words.
#[derive(Clone)]
pub(super) struct BitField {
    pub kind: usize,
    /// The fields of all the pieces of its kind.
    pub alike: Range<usize>,
    pub word: usize,
    pub shift: u32,
    pub mask: u64,
    /// The tag that a move of its piece gives.
    pub tag: u64,
    /// A bit for each tag after which its piece is to move.
    pub moves_after: u64,
}

/// The places of one kind.
pub(super) struct Codes {
    /// For each half of the board and each code, the cells that a piece covers there.
    pub bodies: [[u64; 128]; 2],
    pub of_anchor: [u8; 128],
}

pub(super) struct Encoding {
    pub blocks: Blocks,
    /// In the order of the pieces of the start.
    pub fields: Vec<BitField>,
    pub codes: Vec<Codes>,
    /// The length of a key.
    pub words: usize,
    /// For each word of a key: the bits of the pieces that the goal names, and their value there.
    goal: Vec<(u64, u64)>,
}

impl BitField {
    #[inline(always)]
    pub fn code(&self, key: &[u64]) -> usize {
        let word = if let [only] = key { *only } else { key[self.word] };
        (word >> self.shift & self.mask) as usize % 128
    }

    /// Changes the code by an exclusive or with `bits`.
    #[inline(always)]
    pub fn flip(&self, key: &mut [u64], bits: u64) {
        *if let [only] = key { only } else { &mut key[self.word] } ^= bits << self.shift;
    }

    #[inline(always)]
    pub fn set(&self, key: &mut [u64], code: u64) {
        let word = if let [only] = key { only } else { &mut key[self.word] };
        *word = *word & !(self.mask << self.shift) | code << self.shift;
    }
}

impl Encoding {
    /// The home of each named piece must be among its places.
    pub fn new(blocks: &Blocks) -> Self {
        let codes = Vec::from_iter(blocks.kinds.iter().map(|kind| {
            let (mut bodies, mut of_anchor) = ([[0; 128]; 2], [0; 128]);
            for (code, anchor) in cells_of(kind.places).enumerate() {
                let body = kind.shape << anchor;
                (bodies[0][code], bodies[1][code]) = (body as u64, (body >> 64) as u64);
                of_anchor[anchor] = code as u8;
            }
            Codes { bodies, of_anchor }
        }));
        let (mut fields, mut goal, mut used) = (Vec::new(), vec![(0, 0)], NO_TAG.count_ones());
        for group in blocks.start.chunk_by(|one, other| one.kind == other.kind) {
            let (kind, alike) = (group[0].kind, fields.len()..fields.len() + group.len());
            let bits = blocks.kinds[kind].places.count_ones().next_power_of_two().ilog2();
            for _ in group {
                if used + bits > 64 {
                    goal.push((0, 0));
                    used = MARK.count_ones();
                }
                let (word, shift, mask) = (goal.len() - 1, used % 64, (1 << bits) - 1);
                if let Some(home) = blocks.kinds[kind].home {
                    goal[word].0 |= mask << shift;
                    goal[word].1 |= u64::from(codes[kind].of_anchor[home]) << shift;
                }
                let tag = if alike.end as u64 <= NO_TAG { fields.len() as u64 } else { NO_TAG };
                let (alike, moves_after) = (alike.clone(), u64::MAX);
                fields.push(BitField { kind, alike, word, shift, mask, tag, moves_after });
                used += bits;
            }
        }
        prune(blocks, &mut fields);
        Self { blocks: blocks.clone(), fields, codes, words: goal.len(), goal }
    }

    /// Appends to `keys` that of `blocks`, which are in ascending order.
    pub fn pack(&self, blocks: &[Block], keys: &mut Vec<u64>) {
        let first = keys.len();
        keys.resize(first + self.words, MARK);
        keys[first] = NO_TAG;
        for (field, block) in self.fields.iter().zip(blocks) {
            let code = self.codes[field.kind].of_anchor[block.anchor];
            keys[first + field.word] |= u64::from(code) << field.shift;
        }
    }

    pub fn unpack(&self, key: &[u64]) -> Vec<Block> {
        let block = |field: &BitField| {
            let [low, high] =
                self.codes[field.kind].bodies.each_ref().map(|it| it[field.code(key)]);
            let body = Bitboard::from(high) << 64 | Bitboard::from(low);
            Block { kind: field.kind, anchor: body.trailing_zeros() as usize }
        };
        self.fields.iter().map(block).collect()
    }

    #[inline(always)]
    pub fn is_goal(&self, key: &[u64]) -> bool {
        key.iter().zip(&self.goal).all(|(word, (mask, value))| word & mask == *value)
    }

    /// Calls `found` with each of the `keys` that meets the goal.
    pub fn find_goals(&self, keys: &[u64], found: &mut dyn FnMut(&[u64])) {
        let (mask, value) = self.goal[0];
        if keys.iter().fold(false, |any, word| any | (word & mask == value)) {
            keys.chunks_exact(self.words).filter(|key| self.is_goal(key)).for_each(found);
        }
    }

    /// The keys of all the arrangements that meet the goal, whether moves can reach them or not.
    /// It gives up at more than `most` of them, or after a few tries for each.
    pub fn goals(&self, most: usize) -> Option<Vec<u64>> {
        let (keys, are_all) = self.first_goals(most, 8 * most + self.fields.len());
        are_all.then_some(keys)
    }

    /// Up to the `most` of them that so many `tries` find, and whether those are all.
    pub fn first_goals(&self, most: usize, tries: usize) -> (Vec<u64>, bool) {
        let mut packing = GoalPacking { placed: Vec::new(), keys: Vec::new(), most, tries };
        let are_all = packing.complete(self, 0).is_some();
        (packing.keys, are_all)
    }
}

/// Takes from each field the tags after which its piece need not move.
fn prune(blocks: &Blocks, fields: &mut [BitField]) {
    let reach = |kind: &BlockKind| cells_of(kind.shape).fold(0, |all, it| all | kind.places << it);
    let areas = Vec::from_iter(blocks.kinds.iter().map(reach));
    let tagged =
        Vec::from_iter(fields.iter().map(|it| (it.tag, it.kind)).filter(|it| it.0 != NO_TAG));
    for field in fields {
        let [down, _, right, _] = blocks.kinds[field.kind].exits;
        let is_straight = down == 0 || right == 0;
        let goes_all_the_way =
            blocks.metric == Metric::Piece || blocks.metric == Metric::Multi && is_straight;
        for &(tag, kind) in &tagged {
            let commutes = kind < field.kind && areas[kind] & areas[field.kind] == 0;
            field.moves_after ^= u64::from(commutes || tag == field.tag && goes_all_the_way) << tag;
        }
    }
}

/// A backtracking search for the ways to place all the pieces.
struct GoalPacking {
    placed: Vec<Block>,
    keys: Vec<u64>,
    most: usize,
    tries: usize,
}

impl GoalPacking {
    /// Places the other pieces in every way. Those that are placed have `covered` these cells.
    fn complete(&mut self, encoding: &Encoding, covered: Bitboard) -> Option<()> {
        let Some(&BitField { kind, .. }) = encoding.fields.get(self.placed.len()) else {
            self.most = self.most.checked_sub(1)?;
            encoding.pack(&self.placed, &mut self.keys);
            return Some(());
        };
        let of_kind = &encoding.blocks.kinds[kind];
        let places = match (of_kind.home, self.placed.last()) {
            (Some(home), _) => 1 << home,
            (_, Some(last)) if last.kind == kind => of_kind.places & Bitboard::MAX << last.anchor,
            _ => of_kind.places,
        };
        let free = cells_of(of_kind.shape).fold(places, |free, cell| free & !(covered >> cell));
        for anchor in cells_of(free) {
            self.tries = self.tries.checked_sub(1)?;
            self.placed.push(Block { kind, anchor });
            self.complete(encoding, covered | of_kind.shape << anchor)?;
            self.placed.pop();
        }
        Some(())
    }
}
