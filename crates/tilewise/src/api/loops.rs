//! Takes out moves that only lead back to an earlier board.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use twox_hash::XxHash3_64;

use crate::runtime::Run;
use crate::{Arrangement, Slides};

/// A longer loop is left in. That keeps the memory small, and two hashes from being alike by chance.
const LONGEST_LOOP: usize = 1 << 16;

const SLIDES_BETWEEN_CHECKS: usize = 1 << 18;

/// Legal `slides` without their loops. They end on the same board, and in no metric cost more.
/// Once `run` has to end, the loops that are left stay in.
pub(super) fn without_loops(start: &Arrangement, slides: &Slides, run: &Run) -> Slides {
    let key = |tile: u32, cell: usize| {
        XxHash3_64::oneshot(&(u64::from(tile) << 32 | cell as u64).to_le_bytes())
    };
    let (mut board, mut hash, mut kept) = (start.clone(), 0, Slides::new(start.size()));
    // The latest slides, each with the hash of the board before it.
    let (mut recent, mut seen) = (VecDeque::new(), FxHashSet::default());
    let mut rest = slides.iter();
    for (count, slide) in (1..).zip(rest.by_ref()) {
        let tile = board.slide(slide).unwrap_or_default();
        recent.push_back((slide, hash));
        seen.insert(hash);
        hash ^= key(tile, slide.from) ^ key(tile, slide.to);
        while seen.contains(&hash)
            && let Some((_, before)) = recent.pop_back()
        {
            seen.remove(&before);
        }
        if recent.len() > LONGEST_LOOP
            && let Some((oldest, before)) = recent.pop_front()
        {
            seen.remove(&before);
            kept.push(oldest);
        }
        if count % SLIDES_BETWEEN_CHECKS == 0 && run.check().is_err() {
            break;
        }
    }
    recent.into_iter().map(|(slide, _)| slide).chain(rest).for_each(|slide| _ = kept.push(slide));
    kept
}
