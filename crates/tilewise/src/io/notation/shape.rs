//! What is known of a board's size before it is read, and what its rows show.

use super::counted;
use super::doubt::Doubt;
use super::row::Run;
use super::size_line::SizeLine;
use super::token::mark::{BAR, COLON, COMMA, LAYER, LINE, NEW_ROW, SEMICOLON, SLASH, TAB};
use crate::{Failure, Size, setting};

#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    /// Every board must have this size.
    pub required: Option<Size>,
    pub stated: Option<SizeLine>,
    /// The size of a board that has this many cells and shows no rows.
    pub preferred: Option<Size>,
    /// Whether columns are written as rows. The sizes here are then transposed too.
    pub by_columns: bool,
}

impl Shape {
    /// The sizes that the caller or the text states.
    pub fn stated(self) -> impl Iterator<Item = Size> {
        let written = move |size: Size| if self.by_columns { size.transposed() } else { size };
        self.required
            .into_iter()
            .chain(self.stated.into_iter().flat_map(SizeLine::sizes).map(written))
    }

    /// The size of `cells` tiles that are written without rows.
    #[inline]
    pub fn of(self, cells: usize) -> Option<Size> {
        let fits = |size: &Size| size.cells() == cells;
        match (self.required, self.stated) {
            (Some(size), _) => Some(size).filter(fits),
            (_, Some(line)) if line.is_bare() && self.stated().filter(fits).count() > 1 => {
                self.preferred.filter(|&size| self.stated().any(|it| it == size))
            }
            (_, Some(_)) if let Some(size) = self.stated().find(fits) => Some(size),
            _ => self.preferred.filter(fits).or_else(|| square(cells)),
        }
    }

    /// Why `of` gives no size for `cells` tiles, which may be `whole`: each tile once.
    pub fn refusal(self, cells: usize, whole: bool) -> Failure {
        let (numbers, side) = (counted(cells, "number"), cells.isqrt());
        let height = (2..=side).rev().find(|&height| cells.is_multiple_of(height)).unwrap_or(1);
        match (self.stated().next(), Size::new(cells / height, height)) {
            (Some(size), _) if size.cells() == cells => Doubt::Sides(size).into(),
            (Some(size), _) => {
                failure!(WrongSize, "{numbers}, but a {size} board has {}", size.cells())
            }
            (_, Ok(size)) if whole && cells > 1 => Doubt::Shape(size).into(),
            _ => {
                let [this, next] =
                    [side.max(2), side.max(2) + 1].map(|n| format!("{n}x{n} has {}", n * n));
                let advice = "; another shape needs " + setting("size");
                failure!(WrongSize, "{numbers}, but {this} and {next}"; advice)
            }
        }
    }

    /// The size of `cells` tiles that each stand on a line, or between slashes. They are a square,
    /// or a column where they can be nothing else.
    pub fn of_singles(self, cells: usize, whole: bool) -> Result<Size, Failure> {
        let is_prime = || (2..=cells.isqrt()).all(|side| !cells.is_multiple_of(side));
        let is_column = cells > 1 && self.stated().next().is_none() && is_prime();
        let column = Size::new(1, cells).ok().filter(|_| is_column);
        column.or(self.of(cells)).ok_or_else(|| self.refusal(cells, whole))
    }

    /// The size that the marks between `cells` show, or else their number.
    pub fn of_line(self, cells: &Run) -> Result<Size, Failure> {
        let gaps = cells.iter().skip(1).map(|token| token.marks);
        let (some, all) = gaps.fold((0, u16::MAX), |(some, all), it| (some | it, all & it));
        let widths =
            |mark| Vec::from_iter(cells.chunk_by(|_, next| !next.follows(mark)).map(<[_]>::len));
        if some & all & SLASH != 0 {
            return self.of_singles(cells.len(), cells.strays() == 0);
        } else if some & NEW_ROW != 0 {
            let rows = widths(NEW_ROW);
            let size = even(&rows, usual_width(&rows)).map_err(|it| it.1)?;
            let layers = if some & LAYER != 0 { widths(LAYER).len() } else { 1 };
            return self.without_layers(check(size, self.required)?, layers);
        }
        // Another mark ends rows where it cuts the line evenly, as in `1 2 3; 4 5 0`.
        let lines = if self.of(cells.len()).is_none() { LINE } else { 0 };
        for mark in [SEMICOLON, BAR, COMMA, TAB, COLON, lines] {
            let parts = if some & !all & mark != 0 { widths(mark) } else { continue };
            if let Ok(size) = even(&parts, parts[0]) {
                return check(size, self.required);
            } else if let ([1, rest] | [rest, 1] | [1, rest, 1], true) = (&parts[..], mark != LINE)
            {
                // What is set off at an end is an index or a length, and no tile.
                return Err(self.refusal(*rest, false));
            }
        }
        self.of(cells.len()).ok_or_else(|| self.refusal(cells.len(), cells.holds_each_tile()))
    }

    /// Fails if the rows of `size` fall into so many `layers` that they could be a solid.
    pub fn without_layers(self, size: Size, layers: usize) -> Result<Size, Failure> {
        let is_sure = size.width() == size.height() || self.stated().any(|it| it == size);
        let is_solid = (2..size.height()).contains(&layers) && size.height().is_multiple_of(layers);
        if is_solid && !is_sure { Err(Doubt::Layers(size, layers).into()) } else { Ok(size) }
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
