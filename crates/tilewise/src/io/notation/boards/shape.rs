//! What is known of a board's size before it is read, and what its rows show.

use crate::io::notation::cells::{Tokens, mark::*};
use crate::io::notation::{Result, counted, doubt::Doubt};
use crate::{Failure, Size, setting};

/// A side or a count; two sides with `x` between them, columns first; or two bare sides.
const SIZE_LINE: &str = r"(?ix) ^[\s(\[,\x22]* (?:(?:board.|grid.)?(?:size|shape|dimensions?|n)[\s:=(]*)?
    (-?\d+) (?:\.0*)? (?: [\s\x22]*(?:(x|\*|by)|[\s,;])[\s\x22]* (-?\d+) )? [\s)\],;:|\x22]* $";

/// The size on the line above a board or before its tiles, as courses write it.
#[derive(Clone, Copy)]
pub struct SizeLine {
    pub line: u64,
    sides: [i64; 2],
    /// Its number, if it has only one and that could count tiles, cells or boards.
    pub count: Option<usize>,
    /// Whether it is two numbers and no more, as a row may be.
    pub is_bare: bool,
}

impl SizeLine {
    /// What `text` on this `line` states, if it looks like `3`, `4x3` or `4 4`.
    pub fn of(text: &str, line: u64) -> Option<Self> {
        let parts = (text.trim().len() < 60).then(|| regex!(SIZE_LINE).captures(text))??;
        let (first, last) = (&parts[1], parts.get(3).map(|it| it.as_str()));
        let sides = [first, last.unwrap_or(first)].map(|it| it.parse().unwrap_or(i64::MAX));
        // Four digits or more are a board without separators, unless they repeat too much.
        let is_half = |digit| 2 * first.matches(digit).count() >= first.len().max(4);
        let is_side = first.len() < 4 || ('0'..='9').any(is_half);
        let is_bare = last.is_some() && parts.get(2).is_none();
        let is_tiles = sides[0] != sides[1]
            && (sides.iter().any(|it| matches!(it, -1 | 0)) || sides[1].unsigned_abs() > 9999);
        let count =
            (last.is_none() && (1..1 << 30).contains(&sides[0])).then_some(sides[0] as usize);
        (is_side && !is_tiles).then_some(Self { line, sides, count, is_bare })
    }

    /// The size that it most likely means.
    pub fn likely(self) -> Result<Size> {
        size(self.sides[0], self.sides[1])
    }

    /// The sizes that it may give a board which shows none, the likeliest first.
    pub fn sizes(self) -> impl Iterator<Item = Size> {
        let likely = self.likely().ok();
        let turned = likely.filter(|it| it.width() != it.height()).map(Size::transposed);
        let squares = self.count.and_then(|count| square(count + 1).or(square(count)));
        [likely, turned, squares].into_iter().flatten()
    }

    /// Fails unless it can mean the size that a board has `shown`.
    pub fn check(self, shown: Size) -> Result<Size> {
        let counts = self.count.is_some_and(|it| (it..=it + 1).contains(&shown.cells()));
        let fits = counts || self.sizes().any(|size| size == shown);
        check(shown, if fits { None } else { Some(self.likely()?) })
    }
}

/// The sizes that the caller and the text give, as the text writes them.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    /// Every board must have this size.
    pub required: Option<Size>,
    pub stated: Option<SizeLine>,
    /// A board that has this many cells and shows no rows has this size.
    pub preferred: Option<Size>,
    /// Whether columns are written as rows.
    pub by_columns: bool,
}

impl Shape {
    /// `size` as the text writes it.
    pub fn written(self, size: Size) -> Size {
        if self.by_columns { size.transposed() } else { size }
    }

    pub fn stated(self) -> impl Iterator<Item = Size> {
        let stated = self.stated.into_iter().flat_map(SizeLine::sizes);
        self.required.into_iter().chain(stated.map(move |size| self.written(size)))
    }

    /// The size of `cells` tiles that are written without rows.
    #[inline]
    pub fn of(self, cells: usize) -> Option<Size> {
        let fits = |size: &Size| size.cells() == cells;
        match (self.required, self.stated) {
            (Some(size), _) => Some(size).filter(fits),
            (_, Some(line)) if line.is_bare && self.stated().filter(fits).count() > 1 => {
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
        let [this, next] = [side.max(2), side.max(2) + 1].map(|n| format!("{n}x{n} has {}", n * n));
        let advice = "; another shape needs " + setting("size");
        match (self.stated().next(), Size::new(cells / height, height)) {
            (Some(size), _) if size.cells() == cells => Doubt::Sides(size).into(),
            (Some(it), _) => failure!(WrongSize, "{numbers}, but a {it} board has {}", it.cells()),
            (_, Ok(size)) if whole && cells > 1 => Doubt::Shape(size).into(),
            _ => failure!(WrongSize, "{numbers}, but {this} and {next}"; advice),
        }
    }

    /// The size of rows with these `widths`, which fall into so many `layers`. Rows of one tile are
    /// a square, or a column where they can be nothing else. A failure comes with the row to blame.
    pub fn of_rows(self, widths: &[usize], layers: usize) -> Result<Size, (usize, Failure)> {
        let (width, height) = (usual_width(widths), widths.len());
        if let Some(row) = widths.iter().position(|&found| found != width) {
            let numbers = counted(widths[row], "number");
            return Err((row, failure!(WrongSize, "row {} has {numbers}, not {width}", row + 1)));
        }
        let is_prime = || (2..=height.isqrt()).all(|side| !height.is_multiple_of(side));
        if width == 1 && (self.stated().next().is_some() || !is_prime()) {
            return self.of(height).ok_or_else(|| (0, self.refusal(height, true)));
        }
        let size = size(width as i64, height as i64).and_then(|it| check(it, self.required));
        let size = size.map_err(|cause| (0, cause))?;
        let is_sure = width == height || self.stated().any(|it| it == size);
        let is_solid = (2..height).contains(&layers) && height.is_multiple_of(layers) && !is_sure;
        if is_solid { Err((0, Doubt::Layers(size, layers).into())) } else { Ok(size) }
    }

    /// The size that the marks between `cells` show, or else their number.
    pub fn of_line(self, cells: &Tokens) -> Result<Size> {
        let widths =
            |mark| Vec::from_iter(cells.chunk_by(|_, it| !it.follows(mark)).map(<[_]>::len));
        let is_everywhere = |mark| cells[1..].iter().all(|token| token.follows(mark));
        if cells.has(NEW_ROW) && (cells.has(SLASH) || !is_everywhere(NEW_ROW)) {
            return self.of_rows(&widths(NEW_ROW), widths(LAYER).len()).map_err(|it| it.1);
        }
        // Another mark ends rows where it cuts the line evenly, as in `1 2 3; 4 5 0`.
        let lines = if self.of(cells.len()).is_none() { LINE } else { 0 };
        let marks = [SEMICOLON, BAR, COMMA, TAB, COLON, lines].into_iter();
        for mark in marks.filter(|&mark| cells.has(mark) && !is_everywhere(mark)) {
            match &widths(mark)[..] {
                parts if parts.iter().all(|&it| it == parts[0]) => {
                    return self.of_rows(parts, 1).map_err(|it| it.1);
                }
                // What is set off at an end is an index or a length, and no tile.
                [1, n] | [n, 1] | [1, n, 1] if mark != LINE => return Err(self.refusal(*n, false)),
                _ => {}
            }
        }
        self.of(cells.len()).ok_or_else(|| self.refusal(cells.len(), cells.holds_each_tile()))
    }
}

pub fn size(width: i64, height: i64) -> Result<Size> {
    let size = Size::new(width.max(0) as usize, height.max(0) as usize);
    size.map_err(|_| failure!(WrongSize, "each side must be from 1 to 1000, not {width}x{height}"))
}

pub fn square(cells: usize) -> Option<Size> {
    let side = cells.isqrt();
    (side > 1 && side * side == cells).then(|| Size::new(side, side).ok())?
}

pub fn check(shown: Size, required: Option<Size>) -> Result<Size> {
    let Some(size) = required.filter(|&size| size != shown) else { return Ok(shown) };
    Err(failure!(WrongSize, "the board is {shown} (columns x rows), not {size}"))
}

/// The width that most of the first rows have. Among equals it is that of a square, or the greater.
pub fn usual_width(widths: &[usize]) -> usize {
    let first = &widths[..widths.len().min(9)];
    let count = |width| first.iter().filter(|&&it| it == width).count();
    first.iter().copied().max_by_key(|&it| (count(it), it == widths.len().max(3), it)).unwrap_or(0)
}
