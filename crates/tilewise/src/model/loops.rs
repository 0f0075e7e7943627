//! Loop erasure: takes out of a path the moves that only lead back to an earlier board.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use twox_hash::XxHash3_64;

use crate::{Arrangement, Slides};

/// A longer loop is left in. That keeps the memory small, and makes a collision of hashes unlikely.
const LONGEST_LOOP: usize = 1 << 16;

const SLIDES_BETWEEN_CHECKS: usize = 1 << 18;

/// Erases the loops of a path in the order in which they close, and passes the other steps to `keep`.
///
/// Boards are known by their hashes: `hash` is that of the start, and each of `steps` comes with that
/// of the board after it.
pub(crate) fn erase_loops<S>(
    mut hash: u64,
    steps: impl Iterator<Item = (S, u64)>,
    mut keep: impl FnMut(S),
) {
    // `recent` has the latest steps, each with the hash of the board before it.
    let (mut recent, mut seen) = (VecDeque::new(), FxHashSet::default());
    for (step, after) in steps {
        recent.push_back((step, hash));
        seen.insert(std::mem::replace(&mut hash, after));
        while seen.contains(&hash)
            && let Some((_, before)) = recent.pop_back()
        {
            seen.remove(&before);
        }
        if recent.len() > LONGEST_LOOP
            && let Some((oldest, before)) = recent.pop_front()
        {
            seen.remove(&before);
            keep(oldest);
        }
    }
    recent.into_iter().for_each(|(step, _)| keep(step));
}

/// Legal `slides` without their loops. They end on the same board, and in no metric cost more.
/// Once `may_go_on` returns false, the remaining loops stay in.
pub(crate) fn without_loops(
    start: &Arrangement,
    slides: &Slides,
    may_go_on: impl Fn() -> bool,
) -> Slides {
    let zobrist_key = |tile: u32, cell: usize| {
        XxHash3_64::oneshot(&(u64::from(tile) << 32 | cell as u64).to_le_bytes())
    };
    let (mut board, mut hash, mut kept) = (start.clone(), 0, Slides::new(start.size()));
    let mut rest = slides.iter();
    let allowed = (1..).take_while(|count| count % SLIDES_BETWEEN_CHECKS != 0 || may_go_on());
    let steps = allowed.zip(rest.by_ref()).map(|(_, slide)| {
        let tile = board.slide(slide).unwrap_or_default();
        hash ^= zobrist_key(tile, slide.from) ^ zobrist_key(tile, slide.to);
        (slide, hash)
    });
    erase_loops(0, steps, |slide| _ = kept.push(slide));
    rest.for_each(|slide| _ = kept.push(slide));
    kept
}
