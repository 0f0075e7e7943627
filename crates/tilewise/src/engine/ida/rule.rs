//! The pruning test of IDA*, as a truth table that the [chunked kernel](super::chunk) applies
//! without a branch. The heuristic is a maximum over *views*, each a sum of pattern databases. A
//! view looks *ahead*, to the target, or in a bidirectional search *behind*, back to the root.
//!
//! A node has a *counter* for each view, a byte each in one word. A move is *bad* in a view if it
//! does not lower the estimate ahead, or does not raise the one behind, and then takes one off the
//! counter. Ahead, the counter is the bad moves that the bound still allows. Behind, it starts at
//! 255. In a search from both ends, views 0 and 1 look ahead, and 2 and 3 behind.
//!
//! An estimate is the largest over its views. So ahead the least counter decides, and one bad view
//! is enough to raise the error. But behind the greatest decides, and *all* the views that have it
//! must be bad. A view that is yet to be tried counts as good, so a child is dropped only when
//! nothing could save it.
//!
//! A path's *error* is its bad moves by the estimate ahead plus those by the estimate behind. A
//! bidirectional search limits it to a *radius*, beyond which a child is kept only if the Bloom
//! *filter* of the other direction holds it.

/// The low byte is the order in which to try the views, two bits each, those that can decide first.
/// Above it is a bit for each set of bad views: whether to keep the child.
pub(super) type PruningRule = u32;

/// This bit is set in a rule that may prune a child for exceeding the radius. No other child needs
/// the filter.
pub(super) const NEAR: PruningRule = 1 << 31;

/// In a bidirectional search, this many views look ahead, and as many behind.
pub(super) const AHEAD: usize = 2;

/// For each set of views, a word with a one in each of their counters.
pub(super) const ONES: [u32; 16] = {
    let (mut ones, mut views) = ([0; 16], 0);
    while views < 16 {
        ones[views] = (views as u32 * 0x0020_4081) & 0x0101_0101;
        views += 1;
    }
    ones
};

/// The rule of plain IDA*, by the first `views` counters.
#[inline(always)]
pub(super) fn by_bound(counters: u32, views: usize) -> PruningRule {
    let zeros = !(((counters & 0x7f7f_7f7f) + 0x7f7f_7f7f) | counters) & 0x8080_8080;
    BY_BOUND[(zeros.wrapping_mul(0x0020_4081) >> 28) as usize % (1 << views)]
}

/// The rule of a bidirectional search, which also limits a path's error to a radius: the two
/// counters that decide must add up to `least_sum` or more.
#[inline(always)]
pub(super) fn by_radius(counters: u32, least_sum: i32) -> PruningRule {
    let [a, b, c, d] = counters.to_le_bytes();
    let room = (i32::from(a.min(b)) + i32::from(c.max(d)) - least_sum).clamp(-1, 2);
    let deciding = usize::from(a <= b)
        | usize::from(b <= a) << 1
        | usize::from(c >= d) << 2
        | usize::from(d >= c) << 3;
    BY_RADIUS[usize::from(a.min(b) == 0)][(room + 1) as usize][deciding]
}

/// The rules of plain IDA*, indexed by the set of views whose counter is zero.
static BY_BOUND: [PruningRule; 16] = {
    let (mut rules, mut index) = ([0; 16], 0);
    while index < 16 * 16 {
        let (spent, bad) = (index / 16, index % 16);
        rules[spent] |= order(spent) | ((bad & spent == 0) as u32) << (8 + bad);
        index += 1;
    }
    rules
};

/// The rules with a radius. They are indexed by whether the bound allows no more error ahead, by
/// the room in the radius plus one, and by the set of views that decide.
static BY_RADIUS: [[[PruningRule; 16]; 4]; 2] = {
    let (mut rules, mut index) = ([[[0; 16]; 4]; 2], 0);
    while index < 2 * 4 * 16 * 16 {
        let (at_bound, room, deciding, bad) =
            (index >> 10, index >> 8 & 3, index >> 4 & 15, index & 15);
        let ahead = (bad & deciding & 0b0011 != 0) as usize;
        let behind = (!bad & deciding & 0b1100 == 0) as usize;
        let keep = ahead + behind < room && ahead & at_bound == 0;
        let near = if ahead + behind < room { 0 } else { NEAR };
        rules[at_bound][room][deciding] |= near | order(deciding) | (keep as u32) << (8 + bad);
        index += 1;
    }
    rules
};

/// An order of views that has those of the set `first` before the others.
const fn order(first: usize) -> u32 {
    let (mut order, mut placed, mut turn) = (0, 0, 0);
    while turn < 8 {
        if (first >> (turn % 4) & 1 == 1) == (turn < 4) {
            order |= (turn as u32 % 4) << (2 * placed);
            placed += 1;
        }
        turn += 1;
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keeps(rule: PruningRule, bad: usize) -> bool {
        rule >> (8 + bad) & 1 == 1
    }

    /// Also where only some views have been tried: the others may yet turn out good.
    #[test]
    fn a_child_is_dropped_exactly_when_its_counters_say_so() {
        for (index, bad) in (0..256).flat_map(|index| (0..16).map(move |bad| (index, bad))) {
            let counters = [0, 2, 4, 6].map(|shift| (index >> shift & 3) as u8);
            let after =
                [0, 1, 2, 3].map(|view| i32::from(counters[view]) - (bad >> view & 1) as i32);
            let word = u32::from_le_bytes(counters);
            for views in [1, 2, 4] {
                let expected = after[..views].iter().all(|&counter| counter >= 0);
                assert_eq!(keeps(by_bound(word, views), bad), expected);
            }
            for least_sum in -3..9 {
                let (ahead, behind) = (after[0].min(after[1]), after[2].max(after[3]));
                assert_eq!(
                    keeps(by_radius(word, least_sum), bad),
                    ahead >= 0 && ahead + behind >= least_sum
                );
                assert!(ahead + behind >= least_sum || by_radius(word, least_sum) & NEAR != 0);
            }
        }
    }
}
