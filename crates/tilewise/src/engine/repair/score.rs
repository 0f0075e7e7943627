//! The repair score: a learned evaluation function for boards that are mostly in order. It is not
//! admissible.
//!
//! It is a sum of fitted weights: one for each tile's offset from home, and one for each two tiles
//! that stand within two cells of each other, chosen by their offsets and their relative position.
//! So a move changes it by the same few look-ups on a board of any size.
//! `examples/fit_repair_score.rs` fits the weights, so that moves which are known to be good score
//! better than what a beam would do instead.
//!
//! It guides the beam searches of repair, a large neighbourhood search. A tile's *home* is its goal
//! cell.

use super::offset::{BLANK, OUTSIDE, Offset, class, offset_of, passed};
use super::offset_board::{MARGIN, OffsetBoard};
use crate::Move;
use crate::heuristic::fitted::weights;
use crate::runtime::Lazy;

/// The number of cells around a tile with which it forms pairs.
const AROUND: usize = (2 * MARGIN + 1).pow(2) - 1;

/// A power of two above any class. A tile's class is its clipped offset from home.
const CLASSES: usize = 64;

/// For the weight of a single tile, each part of its offset is clipped to less than this.
const OFFSETS: usize = 8;

/// A *slot* is an index into the table of weights. The slots of pairs come first, then those of
/// single tiles, and last the one for each step that a tile is from home, round any walls.
const SINGLES: usize = BLANK as usize * AROUND * CLASSES;
const DISTANCE: usize = SINGLES + OFFSETS * OFFSETS;

fn around() -> impl Iterator<Item = Offset> {
    let line = || -(MARGIN as i16)..=MARGIN as i16;
    line().flat_map(move |y| line().map(move |x| [x, y])).filter(|&it| it != [0, 0])
}

/// A *feature* is a set of slots that share one weight, so that a board scores the same when it is
/// mirrored or rotated.
pub struct Features {
    /// For each slot, the number of its feature. A pair with the blank has none.
    pub of_slot: Vec<Option<u16>>,
    /// The number of features. The last is that of the distance from home.
    pub count: usize,
}

/// The features, which are worked out when first needed.
pub static FEATURES: Lazy<Features> = Lazy::new(|| {
    let (mut of_slot, mut count) = (vec![None; DISTANCE + 1], 0);
    let mut share = |slots: &[usize]| {
        if of_slot[slots[0]].is_none() {
            slots.iter().for_each(|&slot| of_slot[slot] = Some(count));
            count += 1;
        }
    };
    let pair = |one: u8, [x, y]: Offset, other: u8| {
        let place = (y + MARGIN as i16) as usize * (2 * MARGIN + 1) + (x + MARGIN as i16) as usize;
        (usize::from(one) * AROUND + place - usize::from(2 * place > AROUND)) * CLASSES
            + usize::from(other)
    };
    let turned = |turn: i16, [x, y]: Offset| {
        let [x, y] = if turn & 4 == 0 { [x, y] } else { [y, x] };
        [x * (1 - 2 * (turn & 1)), y * (1 - (turn & 2))]
    };
    for (one, other) in
        (0..BLANK).flat_map(|one| (0..BLANK).chain([OUTSIDE]).map(move |it| (one, it)))
    {
        for route in around() {
            let images: [[usize; 2]; 8] = std::array::from_fn(|turn| {
                let turn = turn as i16;
                let [one, other] = [one, other]
                    .map(|it| if it < BLANK { class(turned(turn, offset_of(it))) } else { it });
                let ([x, y], slot) = (turned(turn, route), pair(one, turned(turn, route), other));
                [slot, if other < BLANK { pair(other, [-x, -y], one) } else { slot }]
            });
            share(images.as_flattened());
        }
    }
    for (x, y) in (0..OFFSETS * OFFSETS).map(|it| (it / OFFSETS, it % OFFSETS)) {
        share(&[SINGLES + x * OFFSETS + y, SINGLES + y * OFFSETS + x]);
    }
    share(&[DISTANCE]);
    Features { of_slot, count: count.into() }
});

/// A weight for each slot.
pub struct RepairScore(Box<[i16; DISTANCE + 1]>);

pub(super) static BUILT_IN: Lazy<RepairScore> = Lazy::new(|| {
    let weights = weights::decode(include_bytes!("score.bin"), FEATURES.count);
    RepairScore::new(&weights.expect("a built-in file"))
});

/// The weights for a board with many walls.
pub(super) static AMONG_WALLS: Lazy<RepairScore> = Lazy::new(|| {
    let weights = weights::decode(include_bytes!("score_among_walls.bin"), FEATURES.count);
    RepairScore::new(&weights.expect("a built-in file"))
});

impl RepairScore {
    /// Builds the score from one weight for each feature.
    pub fn new(weights: &[i16]) -> Self {
        let mut slots = Box::new([0; DISTANCE + 1]);
        for (slot, feature) in slots.iter_mut().zip(&FEATURES.of_slot) {
            *slot = feature.map_or(0, |feature| weights[usize::from(feature)]);
        }
        Self(slots)
    }

    /// What `step` adds to the score and to the distance. The board is left as it was.
    #[inline(always)]
    pub(super) fn change(&self, board: &mut OffsetBoard, step: Move) -> (i32, i32) {
        let mut sum = 0;
        let distance = changes(board, step, |slot, times| sum += times * i32::from(self.0[slot]));
        (sum, distance)
    }
}

/// Calls `each` with every slot whose count is changed by `step`, and with the change. The score
/// changes by the sum of those changes times the slots' weights. It returns the change in distance.
#[inline(always)]
pub(super) fn changes(
    board: &mut OffsetBoard,
    step: Move,
    mut each: impl FnMut(usize, i32),
) -> i32 {
    let (to, from) = (board.blank, board.beside(board.blank, step));
    let (before, after) = (board.offsets[from], passed(board.offsets[from], step));
    board.classes[from] = BLANK;
    let mut distance = terms(board, from, before, -1, &mut each);
    if let Some(other) = board.partner(to, after) {
        let old = board.offsets[other];
        let new = [old[0] + after[0], old[1] + after[1]];
        board.classes[other] = class(new);
        for (cell, offset, sign) in [(other, old, -1), (other, new, 1), (to, [0, 0], 1)] {
            distance += terms(board, cell, offset, sign, &mut each);
        }
        board.classes[other] = class(old);
    } else {
        distance += terms(board, to, after, 1, &mut each);
    }
    board.classes[from] = class(before);
    each(DISTANCE, distance);
    distance
}

/// Calls `each` with `sign` for the slots of a tile that has this `offset` on `cell`, and returns
/// its distance times that sign.
#[inline(always)]
fn terms(
    board: &OffsetBoard,
    cell: usize,
    offset: Offset,
    sign: i32,
    each: &mut impl FnMut(usize, i32),
) -> i32 {
    let [x, y] = offset.map(|it| usize::from(it.unsigned_abs()).min(OFFSETS - 1));
    each(SINGLES + x * OFFSETS + y, sign);
    let mut slot = usize::from(class(offset)).min(usize::from(BLANK) - 1) * AROUND * CLASSES;
    for row in 0..2 * MARGIN + 1 {
        let first = cell + row * board.stride - MARGIN * (board.stride + 1);
        for (column, &other) in board.classes[first..][..2 * MARGIN + 1].iter().enumerate() {
            if (row, column) != (MARGIN, MARGIN) {
                each(slot + usize::from(other) % CLASSES, sign);
                slot += CLASSES;
            }
        }
    }
    sign * board.away(cell, offset) as i32
}
