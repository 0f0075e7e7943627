//! Reads a checkpoint of format 1, which holds one proof of `auto` and nothing else.
//!
//! ```text
//! tilewise checkpoint 1
//! puzzle 2x2 0 1 3 2      the size, then the goal cell of what stands on each cell
//! blank 2
//! bound 1                 from here on, the fields of a proof's entry
//! nodes 0 0 0
//! open r
//! checksum 0123456789abcdef      XXH3-64 of all the lines above
//! ```

use twox_hash::XxHash3_64;

use super::SavedProof;
use super::entry::{CHECKSUM, checksum_line};
use super::question::puzzle_key;
use crate::model::board::Puzzle;

/// The key of the file's board, and its proof. The result is `None` if the file is damaged.
pub(super) fn read(text: &str) -> Option<(u64, SavedProof)> {
    let (body, checksum) = text.split_at(text.rfind(CHECKSUM)?);
    if checksum != checksum_line(XxHash3_64::oneshot(body.as_bytes())) {
        return None;
    }
    let mut lines = body.lines().skip(1);
    let mut words = lines.next()?.strip_prefix("puzzle ")?.split(' ');
    let puzzle = Puzzle {
        size: words.next()?.parse().ok()?,
        homes: words.map(|home| home.parse().ok()).collect::<Option<_>>()?,
        blank: lines.next()?.strip_prefix("blank ")?.parse().ok()?,
    };
    let mut proof = SavedProof::default();
    lines.try_for_each(|line| line.split_once(' ').and_then(|(name, it)| proof.read(name, it)))?;
    Some((puzzle_key(&puzzle), proof))
}
