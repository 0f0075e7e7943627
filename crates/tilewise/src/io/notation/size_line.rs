//! The size on the line above a board, or before its tiles, as courses write it.

use super::shape::{check, size, square};
use crate::{Failure, Size};

/// A side or a count; two sides with `x` between them, columns first; or two bare sides.
const FORM: &str = r"(?ix) ^[\s(\[,\x22]* (?:(?:board.|grid.)?(?:size|shape|dimensions?|n)[\s:=(]*)?
    (-?\d+) (?:\.0*)? (?: [\s\x22]*(?:(x|\*|by)|[\s,;])[\s\x22]* (-?\d+) )? [\s)\],;:|\x22]* $";

#[derive(Clone, Copy)]
pub(super) struct SizeLine {
    pub line: u64,
    /// The first number and the last.
    sides: [i64; 2],
    /// Whether the columns come first. `None` for one number: a side, or a count of tiles or cells.
    is_ordered: Option<bool>,
}

impl SizeLine {
    /// What `text` on this `line` states, if it looks like `3`, `4x3` or `4 4`.
    pub fn of(text: &str, line: u64) -> Option<Self> {
        let is_short = text.trim().len() < 60 && text.matches(char::is_numeric).count() < 24;
        let parts = is_short.then(|| regex!(FORM).captures(text))??;
        let (first, last) = (&parts[1], parts.get(3).map(|it| it.as_str()));
        let sides = [first, last.unwrap_or(first)].map(|it| it.parse().unwrap_or(i64::MAX));
        // Four digits or more are a board without separators, unless they repeat too much.
        let is_half = |digit| 2 * first.matches(digit).count() >= first.len().max(5);
        let is_round = first.len() < 7 && first.contains("00");
        let is_side = (first.len() < 4 || is_round || ('0'..='9').any(is_half))
            && last.is_none_or(|it| it.len() < 5 || it == first);
        let is_tiles = sides[0] != sides[1] && sides.iter().any(|side| (-1..=0).contains(side));
        let is_ordered = last.map(|_| parts.get(2).is_some());
        (is_side && !is_tiles).then_some(Self { line, sides, is_ordered })
    }

    /// The size that it most likely means.
    pub fn likely(self) -> Result<Size, Failure> {
        size(self.sides[0], self.sides[1])
    }

    /// The sizes that it may give a board which shows none, the likeliest first.
    pub fn sizes(self) -> impl Iterator<Item = Size> {
        let likely = self.likely().ok();
        let others = match self.count() {
            Some(count) => [square(count + 1), square(count)],
            None => [likely.filter(|it| it.width() != it.height()).map(Size::transposed), None],
        };
        likely.into_iter().chain(others.into_iter().flatten())
    }

    /// Fails unless it can mean `shown`.
    pub fn check(self, shown: Size) -> Result<Size, Failure> {
        let counts = self.count().is_some_and(|it| (it..=it + 1).contains(&shown.cells()));
        let fits = counts || self.sizes().any(|size| size == shown);
        check(shown, if fits { None } else { Some(self.likely()?) })
    }

    /// Whether it is two numbers and no more, as a row may be.
    pub fn is_bare(self) -> bool {
        self.is_ordered == Some(false)
    }

    /// Its number, if it is a single one that could count something.
    pub fn count(self) -> Option<usize> {
        let is_count = self.is_ordered.is_none() && (1..1 << 30).contains(&self.sides[0]);
        is_count.then_some(self.sides[0] as usize)
    }
}
