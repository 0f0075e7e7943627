//! Files of fitted weights, and the five that are built in.
//!
//! | Bytes | Field (little-endian) |
//! |---|---|
//! | 0..8 | `TWSCORES` |
//! | 8..12 | format version, which changes with the meaning or the order of the features |
//! | 12..16 | the number of features |
//! | 16.. | two bytes for each feature: its weight, in the unit that its score gives it |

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

const BUILT_IN: [&[u8]; 5] = [
    include_bytes!("weights/narrow.bin"),
    include_bytes!("weights/small.bin"),
    include_bytes!("weights/medium.bin"),
    include_bytes!("weights/large.bin"),
    include_bytes!("weights/huge.bin"),
];

/// Any set of weights serves any board, but each does best on the shapes that it was fitted to.
pub(crate) fn built_in(frame: BoardFrame) -> &'static Weights {
    static LOADED: [OnceBox<Weights>; BUILT_IN.len()] = [const { OnceBox::new() }; _];
    let set = match frame.cells() {
        _ if frame.sides[0].min(frame.sides[1]) <= 3 => 0,
        ..=30 => 1,
        31..=56 => 2,
        57..=168 => 3,
        _ => 4,
    };
    LOADED[set].get_or_init(|| {
        Box::new(Weights::new(decode(BUILT_IN[set], FEATURES).expect("a built-in file")))
    })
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
