//! Files of fitted weights, and those that are built in.
//!
//! | Bytes | Field (little-endian) |
//! |---|---|
//! | 0..8 | `TWSCORES` |
//! | 8..12 | format version, which changes with the meaning or the order of the features |
//! | 12..16 | the number of features |
//! | 16.. | two bytes for each feature: its weight, in the unit that its score gives it |

use super::deep::{Reversal, reversal};
use super::features::{BoardFrame, FEATURES};
use super::scorer::Weights;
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

/// The file for a weight for each feature.
pub fn encode(weights: &[i16]) -> Vec<u8> {
    let body = weights.iter().flat_map(|weight| weight.to_le_bytes());
    header(weights.len()).into_iter().chain(body).collect()
}

/// Any set of weights serves any board, but each does best on the boards that it was fitted to.
#[derive(Clone, Copy)]
enum WeightSet {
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

/// The file of each [`WeightSet`], in its order.
const BUILT_IN: [&[u8]; 9] = [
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
        match frame.cells() {
            _ if frame.sides[0].min(frame.sides[1]) <= 3 => Self::Narrow,
            ..=30 => Self::Small,
            31..=56 => Self::Medium,
            57..=168 => Self::Large,
            _ => Self::Huge,
        }
    }

    fn weights(self) -> &'static Weights {
        static LOADED: [OnceBox<Weights>; BUILT_IN.len()] = [const { OnceBox::new() }; _];
        LOADED[self as usize].get_or_init(|| {
            let weights = decode(BUILT_IN[self as usize], FEATURES).expect("a built-in file");
            Box::new(Weights::new(weights))
        })
    }
}

/// The weights for random boards of a shape.
pub(crate) fn built_in(frame: BoardFrame) -> &'static Weights {
    WeightSet::for_shape(frame).weights()
}

/// The weights for the board whose cells hold the tiles with these `homes`.
pub(crate) fn for_board(frame: BoardFrame, homes: &[usize]) -> &'static Weights {
    use WeightSet::*;
    let set = match (WeightSet::for_shape(frame), reversal(frame, homes)) {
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
            assert_eq!(encode(&decode(file, FEATURES).unwrap()), file);
            let mut later = file.to_vec();
            later[8] += 1;
            for other in [&later, &file[16..], &file[..file.len() - 2]] {
                assert_eq!(decode(other, FEATURES), None);
            }
        }
    }
}
