//! Files of fitted weights, and those that are built in.
//!
//! | Bytes | Field (little-endian) |
//! |---|---|
//! | 0..8 | `TWSCORES` |
//! | 8..12 | format version, which changes if the same number of features gets another meaning or order |
//! | 12..16 | how many numbers follow |
//! | 16.. | two bytes for each number: a feature's weight, in the unit that its score gives it |
//!
//! The beam's score has weights for each *stage* of the game. Before those of a stage stands the
//! tiles' mean distance from home at which it ends, in tenths of a cell.

use super::deep::{Reversal, reversal};
use super::features::{self, BoardFrame, FEATURES, LINE, NEAR_BLANK, OF_PAIR, TOUR};
use super::relations::{ALL_RELATIONS, RELATIONS};
use crate::runtime::OnceBox;

const VERSION: u32 = 2;

fn header(features: usize) -> Vec<u8> {
    [b"TWSCORES".as_slice(), &VERSION.to_le_bytes(), &(features as u32).to_le_bytes()].concat()
}

/// The weights in `file`, or `None` unless it has this format and exactly `features` weights.
pub fn decode(file: &[u8], features: usize) -> Option<Vec<i16>> {
    let body =
        file.strip_prefix(&header(features)[..]).filter(|body| body.len() == 2 * features)?;
    Some(body.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect())
}

/// The numbers in `file`, or `None` unless it has one or more whole stages of the beam's score.
pub fn decode_stages(file: &[u8]) -> Option<Vec<i16>> {
    decode(file, (file.len() / 2 / (1 + FEATURES)).max(1) * (1 + FEATURES))
}

/// The file for a weight for each feature.
pub fn encode(weights: &[i16]) -> Vec<u8> {
    let body = weights.iter().flat_map(|weight| weight.to_le_bytes());
    header(weights.len()).into_iter().chain(body).collect()
}

/// The change in a pair's weight, for each kind of step and each relation on the other axis.
pub(super) type Changes = [i16; 1 << 16];

/// The weights of one stage.
pub struct Weights {
    /// The stage ends at this mean distance from home, in tenths of a cell.
    end: usize,
    points: Vec<i32>,
    pub(super) changes: Box<Changes>,
    /// For the misplaced cells of a block of three by three, how the weights of its squares change
    /// when the tile of the middle cell arrives or leaves.
    pub(super) square_changes: Box<[i32; 512]>,
    /// Whether any feature of rows, columns and squares has a weight. If not, they need not be counted.
    pub(super) sees_placement: bool,
    /// The same for the features of how a tile lies to the blank.
    pub(super) sees_blank: bool,
}

impl Weights {
    /// The stages, from the numbers of a file.
    pub fn stages(numbers: &[i16]) -> Vec<Self> {
        numbers.chunks_exact(1 + FEATURES).map(|stage| Self::new(stage[0], &stage[1..])).collect()
    }

    fn new(end: i16, weights: &[i16]) -> Self {
        let in_points = |(feature, &weight)| i32::from(weight) * features::unit(feature);
        let points = Vec::from_iter(weights.iter().enumerate().map(in_points));
        let (all, of_pair) = (&*ALL_RELATIONS, &OF_PAIR[..]);
        // The blank and the tile that slides trade places. So the other tile's feature with the
        // blank changes in the opposite way to the pair's, and costs no look-up of its own.
        let weight = |x: usize, y: usize| {
            let near = features::near_blank([x, y].map(|it| (all.list[it][2], all.list[it][1])));
            points[usize::from(of_pair[x][y])] - points[near]
        };
        let mut changes = Box::new([0; 1 << 16]);
        for (row, &(before, after)) in changes.chunks_exact_mut(RELATIONS).zip(&all.steps) {
            for (other, change) in row.iter_mut().enumerate() {
                let exact = weight(after.into(), other) - weight(before.into(), other);
                *change = exact.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
        }
        let any = |weights: &[i32]| weights.iter().any(|&it| it != 0);
        let of_block =
            |block: usize| [0, 1, 3, 4].map(|corner| points[features::of_square(block >> corner)]);
        let sum = |block| of_block(block).iter().sum::<i32>();
        let square_changes = Box::new(std::array::from_fn(|it| sum(it ^ 0b010_000) - sum(it)));
        let (sees_placement, sees_blank) =
            (any(&points[LINE..=TOUR]), any(&points[NEAR_BLANK..features::OFFSET]));
        Self {
            end: end.max(0) as usize,
            points,
            changes,
            square_changes,
            sees_placement,
            sees_blank,
        }
    }

    /// The weight of `feature`, in points.
    #[inline(always)]
    pub(super) fn of(&self, feature: usize) -> i32 {
        self.points[feature]
    }

    /// Whether the stage is over at this Manhattan `distance`.
    pub(super) fn is_over(&self, distance: usize, cells: usize) -> bool {
        10 * distance < self.end * cells
    }
}

/// Each set of weights serves the boards that it was fitted to. The sum over pairs grows with the
/// board, so on one that is twice as large the beam often loses its way.
#[derive(Clone, Copy)]
enum WeightSet {
    TwoWide,
    Narrow,
    Small,
    Medium,
    Large,
    Huge,
    DeepSmall,
    DeepMedium,
    DeepLarge,
    Transposed,
}

/// The sets for deep boards serve up to this many cells.
const MOST_CELLS_DEEP: usize = 168;

/// The file of each [`WeightSet`], in its order.
const BUILT_IN: [&[u8]; 10] = [
    include_bytes!("weights/two_wide.bin"),
    include_bytes!("weights/narrow.bin"),
    include_bytes!("weights/small.bin"),
    include_bytes!("weights/medium.bin"),
    include_bytes!("weights/large.bin"),
    include_bytes!("weights/huge.bin"),
    include_bytes!("weights/deep_small.bin"),
    include_bytes!("weights/deep_medium.bin"),
    include_bytes!("weights/deep_large.bin"),
    include_bytes!("weights/transposed.bin"),
];

impl WeightSet {
    fn for_shape(frame: BoardFrame) -> Self {
        let [x, y] = frame.sides;
        match frame.cells() {
            _ if x.min(y) <= 2 => Self::TwoWide,
            _ if x.min(y) == 3 || x.min(y) == 4 && x.max(y) > 16 => Self::Narrow,
            _ if x.max(y) > 16 => Self::Huge,
            ..=30 => Self::Small,
            31..=56 => Self::Medium,
            _ => Self::Large,
        }
    }

    fn weights(self) -> &'static [Weights] {
        static LOADED: [OnceBox<Vec<Weights>>; BUILT_IN.len()] = [const { OnceBox::new() }; _];
        LOADED[self as usize].get_or_init(|| {
            let numbers = decode_stages(BUILT_IN[self as usize]).expect("a built-in file");
            Box::new(Weights::stages(&numbers))
        })
    }
}

/// The weights for random boards of a shape.
pub(crate) fn built_in(frame: BoardFrame) -> &'static [Weights] {
    WeightSet::for_shape(frame).weights()
}

/// The weights for the board whose cells hold the tiles with these `homes`.
pub(crate) fn for_board(frame: BoardFrame, homes: &[usize]) -> &'static [Weights] {
    use WeightSet::*;
    let reversal = reversal(frame, homes).filter(|_| frame.cells() <= MOST_CELLS_DEEP);
    let set = match (WeightSet::for_shape(frame), reversal) {
        (Small, Some(Reversal::Straight)) => DeepSmall,
        (Medium, Some(Reversal::Straight)) => DeepMedium,
        (Large, Some(Reversal::Straight)) => DeepLarge,
        (Small | Medium | Large, Some(Reversal::Diagonal)) => Transposed,
        (usual, _) => usual,
    };
    set.weights()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_files_of_this_format_are_read() {
        for file in BUILT_IN {
            assert_eq!(encode(&decode_stages(file).unwrap()), file);
            let mut later = file.to_vec();
            later[8] += 1;
            for other in [&later, &file[16..], &file[..file.len() - 2]] {
                assert_eq!(decode_stages(other), None);
            }
        }
    }
}
