//! What is known of a board's size before it is read, and what its rows show.

use super::counted;
use crate::{Failure, Size, setting};

#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    /// Every board must have this size.
    pub required: Option<Size>,
    /// The size of a board that has this many cells and shows no rows.
    pub preferred: Option<Size>,
    /// The size of the latest grid.
    pub previous: Option<Size>,
    /// Whether columns are written as rows. The sizes here are then transposed too.
    pub by_columns: bool,
}

impl Shape {
    pub fn requiring(self, size: Size) -> Self {
        Self { required: Some(size), ..self }
    }

    /// The size of `cells` tiles that are written without rows.
    pub fn of(self, cells: usize) -> Option<Size> {
        let fitting = self.required.or(self.preferred).filter(|size| size.cells() == cells);
        fitting.or_else(|| square(cells).filter(|_| self.required.is_none()))
    }

    /// Why `of` gives no size for `cells` tiles, which may be `whole`: each tile once.
    pub fn refusal(self, cells: usize, whole: bool) -> Failure {
        let (numbers, side) = (counted(cells, "number"), cells.isqrt());
        let height = (2..=side).rev().find(|&height| cells.is_multiple_of(height)).unwrap_or(1);
        let width = cells / height;
        if let Some(size) = self.required {
            return failure!(WrongSize, "{numbers}, but a {size} board has {}", size.cells());
        } else if whole && (2..=Size::MAX_SIDE).contains(&width) {
            let cause =
                format!("{numbers} could be a {width}x{height} or a {height}x{width} board");
            let advice = ", or give " + setting("size") + " as columns x rows";
            return failure!(UnclearShape, "{cause}: put / between the rows"; advice);
        }
        let [this, next] = [side.max(2), side.max(2) + 1].map(|n| format!("{n}x{n} has {}", n * n));
        let advice = "; another shape needs " + setting("size");
        failure!(WrongSize, "{numbers}, but {this} and {next}"; advice)
    }
}

pub(super) fn size(width: i64, height: i64) -> Result<Size, Failure> {
    let size = Size::new(width.max(0) as usize, height.max(0) as usize);
    size.map_err(|_| failure!(WrongSize, "each side must be from 1 to 1000, not {width}x{height}"))
}

pub(super) fn square(cells: usize) -> Option<Size> {
    let side = cells.isqrt();
    (side > 1 && side * side == cells).then(|| Size::new(side, side).ok())?
}

/// Checks a size that the text shows.
pub(super) fn check(shown: Size, required: Option<Size>) -> Result<Size, Failure> {
    let Some(size) = required.filter(|&size| size != shown) else { return Ok(shown) };
    Err(failure!(WrongSize, "the board is {shown} (columns x rows), not {size}"))
}

/// The width that most rows have. Among equals, that of a square, then the first.
pub(super) fn usual_width(widths: &[usize]) -> usize {
    let mut sorted = widths.to_vec();
    sorted.sort_unstable();
    let runs = sorted.chunk_by(|a, b| a == b);
    let best = runs.max_by_key(|run| (run.len(), run[0] == widths.len(), run[0] == widths[0]));
    best.map_or(0, |run| run[0])
}

/// The size of rows that are all `width` wide, or the index of the row to blame.
pub(super) fn even(widths: &[usize], width: usize) -> Result<Size, (usize, Failure)> {
    let Some(index) = widths.iter().position(|&found| found != width) else {
        return size(width as i64, widths.len() as i64).map_err(|cause| (0, cause));
    };
    let numbers = counted(widths[index], "number");
    Err((index, failure!(WrongSize, "row {} has {numbers}, not {width}", index + 1)))
}
