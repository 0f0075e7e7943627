//! What the fitted score looks at, and where each feature's weight stands among the weights.
//!
//! A tile has a *trip* on each axis: from the column (or row) where it is to that of its home.
//! No feature changes when the board is mirrored or transposed.

use super::relations::{ALL_RELATIONS, MAX_SIDE, RELATIONS};
use crate::runtime::Lazy;

/// The index of an unordered pair of numbers.
const fn unordered(a: usize, b: usize) -> usize {
    if a < b { b * (b + 1) / 2 + a } else { a * (a + 1) / 2 + b }
}

/// The feature of two tiles, by the numbers of their relations on the two axes. It is the same
/// whichever tile or axis comes first.
pub static OF_PAIR: Lazy<Vec<[u16; RELATIONS]>> = Lazy::new(|| {
    let all = &*ALL_RELATIONS;
    let swapped = Vec::from_iter(all.list.iter().map(|&[a, b, c, d]| all.number([b, a, -c, -d])));
    let (mut features, mut count) = (vec![[0; RELATIONS]; RELATIONS], 0);
    for (x, y) in (0..RELATIONS).flat_map(|x| (0..=x).map(move |y| (x, y))) {
        let [u, v] = [swapped[x], swapped[y]].map(usize::from);
        if unordered(x, y) <= unordered(u, v) {
            [(x, y), (y, x), (u, v), (v, u)].into_iter().for_each(|(a, b)| features[a][b] = count);
            count += 1;
        }
    }
    debug_assert_eq!(usize::from(count), PAIRS);
    features
});

/// The number of features of pairs, which come first.
pub const PAIRS: usize = 11874;

/// The numbers of ways in which a trip can lie between the edges of the board, relative to the
/// blank's home, and relative to the blank.
const BY_WALLS: usize = 21;
const BY_BLANK_HOME: usize = 27;
const BY_BLANK: usize = 18;

/// Offsets, distances from home, and counts of tiles are clipped to less than these.
const OFFSETS: usize = 16;
const DISTANCES: usize = 8;
const COUNTS: usize = 8;

/// A square of two by two cells has none to four misplaced ones, or two on a diagonal.
const SQUARES: usize = 6;

// Where each other kind of feature starts.
pub const NEAR_BLANK: usize = PAIRS;
pub const OFFSET: usize = NEAR_BLANK + unordered(BY_BLANK, 0);
const WALLS: usize = OFFSET + unordered(OFFSETS, 0);
const BLANK_HOME: usize = WALLS + unordered(BY_WALLS, 0);
const HOME_FROM_BLANK: usize = BLANK_HOME + unordered(BY_BLANK_HOME, 0);
const CELL_FROM_BLANK: usize = HOME_FROM_BLANK + 2 * OFFSETS * DISTANCES;
const BLANK_OFFSET: usize = CELL_FROM_BLANK + 2 * OFFSETS * DISTANCES;
pub const LINE: usize = BLANK_OFFSET + unordered(OFFSETS, 0);
const SQUARE: usize = LINE + COUNTS;
pub const TOUR: usize = SQUARE + SQUARES;
pub const LENGTH: usize = TOUR + 1;

/// The number of features.
pub const FEATURES: usize = LENGTH + MAX_SIDE;

/// One move is worth this many points of the score.
pub const MOVE: i32 = 2048;

/// The points for each unit of a feature's weight. A move changes hundreds of pairs, most of them
/// alike, so their weights need a finer unit. Long trips need a coarser one.
#[inline(always)]
pub fn unit(feature: usize) -> i32 {
    match feature {
        ..OFFSET => 1,
        OFFSET..LENGTH => 8,
        _ => 32,
    }
}

/// The feature of a tile and the blank. Each axis gives the gap from the blank to the tile, and the
/// length of the tile's trip.
#[inline(always)]
pub fn near_blank(axes: [(i8, i8); 2]) -> usize {
    let class = |(gap, length): (i8, i8)| (5 * gap.clamp(-3, 3) + length.clamp(-2, 2)).abs();
    NEAR_BLANK + unordered(class(axes[0]) as usize, class(axes[1]) as usize)
}

/// The feature of a row or column that lacks so many of its tiles.
#[inline(always)]
pub fn of_line(missing: usize) -> usize {
    LINE + missing.min(COUNTS - 1)
}

/// The feature of the top left square in a block of three by three cells. `misplaced` has a bit for
/// each cell of the block, row by row. These features measure how ragged the solved area's outline is.
pub fn of_square(misplaced: usize) -> usize {
    match misplaced & 0b011_011 {
        0b010_001 | 0b001_010 => SQUARE + SQUARES - 1,
        square => SQUARE + square.count_ones() as usize,
    }
}

/// How a trip lies between the walls, and how relative to the blank's home, as two codes.
fn codes(side: u8, blank: u8, at: u8, home: u8) -> [usize; 2] {
    let [last, blank, at, home] = [side - 1, blank, at, home].map(i32::from);
    // 2 at a wall and 1 next to it, with the sign of the side.
    let wall = |place: i32| (2 - place.min(last - place)).max(0) * (2 * place - last).signum();
    let near_blank = |place: i32| (place - blank).clamp(-3, 3);
    // The digits have signs, so mirroring changes the sign of the whole.
    let by_walls = 25 * wall(at) + 5 * wall(home) + (home - at).clamp(-2, 2);
    let by_blank = 21 * near_blank(at) + 3 * near_blank(home) + (home - at).signum();
    [by_walls.unsigned_abs() as usize, by_blank.unsigned_abs() as usize]
}

/// For each of those codes, how many lesser ones occur.
static CLASSES: Lazy<[[u8; 80]; 2]> = Lazy::new(|| {
    let mut occurs = [[false; 80]; 2];
    for (side, blank) in (2..=12).flat_map(|side| (0..side).map(move |blank| (side, blank))) {
        for trip in 0..side * side {
            let [by_walls, by_blank] = codes(side, blank, trip / side, trip % side);
            (occurs[0][by_walls], occurs[1][by_blank]) = (true, true);
        }
    }
    occurs.map(|all| std::array::from_fn(|code| all[..code].iter().map(|&it| u8::from(it)).sum()))
});

/// A column and a row.
pub type ColumnRow = [u8; 2];

/// What the features of single tiles depend on, besides the tile.
#[derive(Clone, Copy)]
pub struct BoardFrame {
    /// The numbers of columns and of rows.
    pub sides: ColumnRow,
    /// Where the goal has the blank.
    pub blank_home: ColumnRow,
}

impl BoardFrame {
    /// For a board of `columns` by `rows` cells, whose goal has the blank on the cell `blank_home`.
    pub fn new(columns: usize, rows: usize, blank_home: usize) -> Self {
        let blank_home = [(blank_home % columns) as u8, (blank_home / columns) as u8];
        Self { sides: [columns as u8, rows as u8], blank_home }
    }

    /// The number of cells.
    pub fn cells(self) -> usize {
        usize::from(self.sides[0]) * usize::from(self.sides[1])
    }

    /// The column and row of `cell`.
    pub fn point(self, cell: usize) -> ColumnRow {
        let width = usize::from(self.sides[0]);
        [(cell % width) as u8, (cell / width) as u8]
    }

    /// The cell in a column and row.
    #[inline(always)]
    pub fn cell(self, [x, y]: ColumnRow) -> usize {
        usize::from(y) * usize::from(self.sides[0]) + usize::from(x)
    }

    /// The features of a tile.
    pub(super) fn of_tile(self, at: ColumnRow, home: ColumnRow) -> [usize; 7] {
        let [x, y] = [0, 1].map(|it| codes(self.sides[it], self.blank_home[it], at[it], home[it]));
        let classes = &*CLASSES;
        let both = |it: usize| unordered(classes[it][x[it]].into(), classes[it][y[it]].into());
        let [dx, dy] = offset(at, home);
        // On a large board, the distances from the blank's home are scaled down to fit.
        let (most, span) = (2 * OFFSETS - 2, usize::from(self.sides[0] + self.sides[1]) - 2);
        let from_blank = |point| {
            let distance = offset(point, self.blank_home).iter().sum::<usize>();
            let distance = if span > most { distance * most / span } else { distance };
            distance * DISTANCES + (dx + dy).min(DISTANCES - 1)
        };
        [
            OFFSET + of_offset([dx, dy]),
            LENGTH + dx,
            LENGTH + dy,
            WALLS + both(0),
            BLANK_HOME + both(1),
            HOME_FROM_BLANK + from_blank(home),
            CELL_FROM_BLANK + from_blank(at),
        ]
    }

    /// The feature of the blank: its offset from home.
    pub(super) fn of_blank(self, at: ColumnRow) -> usize {
        BLANK_OFFSET + of_offset(offset(at, self.blank_home))
    }

    /// The moves that take the blank home through all the columns and rows that have their bits set
    /// in `lines`. The feature [`TOUR`] counts this many times.
    #[inline(always)]
    pub(super) fn tour(self, lines: [u64; 2], blank: ColumnRow) -> i32 {
        let along = |axis: usize| {
            let (at, home) = (blank[axis], self.blank_home[axis]);
            let all = lines[axis] | 1 << at | 1 << home;
            2 * (all.ilog2() - all.trailing_zeros()) as i32 - i32::from(at.abs_diff(home))
        };
        along(0) + along(1)
    }
}

pub(super) fn offset(a: ColumnRow, b: ColumnRow) -> [usize; 2] {
    [a[0].abs_diff(b[0]).into(), a[1].abs_diff(b[1]).into()]
}

fn of_offset([dx, dy]: [usize; 2]) -> usize {
    unordered(dx.min(OFFSETS - 1), dy.min(OFFSETS - 1))
}
