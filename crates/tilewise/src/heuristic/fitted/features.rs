//! What the fitted score looks at, and where each feature's weight stands in a file of weights.
//!
//! A tile has a *trip* on each axis: from the column (or row) where it is to that of its home.
//! No feature depends on the board's size, or changes when the board is mirrored or transposed.

use crate::runtime::Lazy;

/// The most columns or rows, so that a trip fits in a byte.
pub const MAX_SIDE: usize = 16;

/// A trip as a byte.
#[inline(always)]
pub fn trip(at: u8, home: u8) -> u8 {
    at << 4 | home
}

/// How two trips on one axis lie: the length of each, from -2 to 2, then the gap between their
/// starts and the gap between their ends, from -3 to 3. Larger numbers are clipped.
pub type Relation = [i8; 4];

/// The number of relations, where mirror images count as one.
pub const RELATIONS: usize = 215;

/// The relations of all trips.
pub struct Relations {
    /// Each relation, by its number.
    pub list: Vec<Relation>,
    /// The number of the relation between two trips.
    pub between: Box<[[u8; 256]; 256]>,
}

/// Of a relation and its mirror image, the one that stands for both.
pub fn canonical(relation: Relation) -> Relation {
    relation.max(relation.map(|number| -number))
}

/// The relations, which are worked out when first needed.
pub static ALL_RELATIONS: Lazy<Relations> = Lazy::new(|| {
    let relation = |first: usize, second: usize| {
        let [p, g, q, h] = [first >> 4, first & 15, second >> 4, second & 15].map(|n| n as i8);
        let clip = |number: i8, most: i8| number.clamp(-most, most);
        canonical([clip(g - p, 2), clip(h - q, 2), clip(q - p, 3), clip(h - g, 3)])
    };
    // Keys sort like relations, so one moving tile reads a compact part of each table.
    let key = |relation: Relation| relation.iter().fold(0, |key, &n| 7 * key + (n + 3) as usize);
    let mut found = vec![None; 7 * 7 * 7 * 7];
    let all = Vec::from_iter((0..1 << 16).map(|pair| relation(pair >> 8, pair & 255)));
    all.iter().for_each(|&relation| found[key(relation)] = Some(relation));
    let (mut list, mut numbers) = (Vec::new(), Vec::new());
    for relation in found {
        numbers.push(list.len() as u8);
        list.extend(relation);
    }
    let mut between = Box::new([[0; 256]; 256]);
    for (number, relation) in between.as_flattened_mut().iter_mut().zip(all) {
        *number = numbers[key(relation)];
    }
    Relations { list, between }
});

/// The index of an unordered pair of numbers.
const fn unordered(a: usize, b: usize) -> usize {
    if a < b { b * (b + 1) / 2 + a } else { a * (a + 1) / 2 + b }
}

/// The feature of two tiles, from the numbers of their relations on the two axes.
#[inline(always)]
pub fn of_pair(across: u8, upright: u8) -> usize {
    unordered(across.into(), upright.into())
}

/// The numbers of ways in which a trip can lie between the edges of the board, and relative to the
/// blank's home.
const BY_WALLS: usize = 63;
const BY_BLANK: usize = 74;

/// Distances are clipped to less than this.
const DISTANCES: usize = 8;

// Where each kind of feature starts in a file of weights. The features of pairs come first.
const OFFSET: usize = unordered(RELATIONS, 0);
const WALLS: usize = OFFSET + unordered(MAX_SIDE, 0);
const BOTH_WALLS: usize = WALLS + BY_WALLS;
const BLANK: usize = BOTH_WALLS + unordered(BY_WALLS, 0);
const BOTH_BLANK: usize = BLANK + BY_BLANK;
const HOME_FROM_BLANK: usize = BOTH_BLANK + unordered(BY_BLANK, 0);
const CELL_FROM_BLANK: usize = HOME_FROM_BLANK + 2 * MAX_SIDE * DISTANCES;
const BLANK_OFFSET: usize = CELL_FROM_BLANK + 2 * MAX_SIDE * DISTANCES;

/// The number of features.
pub const FEATURES: usize = BLANK_OFFSET + unordered(MAX_SIDE, 0);

/// One move is worth this many points of the score.
pub const MOVE: i32 = 2048;

/// The points for each unit of a feature's weight. A move changes hundreds of pairs, most of them
/// alike, so their weights need a finer unit.
pub fn unit(feature: usize) -> i32 {
    if feature < OFFSET { 1 } else { 8 }
}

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

    /// The features of a tile. The first is its offset from home.
    pub fn of_tile(self, at: ColumnRow, home: ColumnRow) -> [usize; 9] {
        let [x, y] = [0, 1].map(|axis| self.classes(axis, at[axis], home[axis]));
        let distance = |a, b| offset(a, b).iter().sum::<usize>();
        let from_blank = |point| {
            distance(point, self.blank_home) * DISTANCES + distance(at, home).min(DISTANCES - 1)
        };
        let [dx, dy] = offset(at, home);
        [
            OFFSET + unordered(dx, dy),
            WALLS + x.0,
            WALLS + y.0,
            BOTH_WALLS + unordered(x.0, y.0),
            BLANK + x.1,
            BLANK + y.1,
            BOTH_BLANK + unordered(x.1, y.1),
            HOME_FROM_BLANK + from_blank(home),
            CELL_FROM_BLANK + from_blank(at),
        ]
    }

    /// The feature of the blank: its offset from home.
    pub fn of_blank(self, at: ColumnRow) -> usize {
        let [dx, dy] = offset(at, self.blank_home);
        BLANK_OFFSET + unordered(dx, dy)
    }

    /// How a trip lies between the walls, and how relative to the blank's home.
    fn classes(self, axis: usize, at: u8, home: u8) -> (usize, usize) {
        let (last, blank) = (i32::from(self.sides[axis]) - 1, i32::from(self.blank_home[axis]));
        let (at, home) = (i32::from(at), i32::from(home));
        // 2 at a wall and 1 next to it, with the sign of the side.
        let wall = |place: i32| (2 - place.min(last - place)).max(0) * (2 * place - last).signum();
        let near_blank = |place: i32| (place - blank).clamp(-3, 3);
        // The digits have signs, so mirroring changes the sign of the whole.
        let by_walls = 25 * wall(at) + 5 * wall(home) + (home - at).clamp(-2, 2);
        let by_blank = 21 * near_blank(at) + 3 * near_blank(home) + (home - at).signum();
        (by_walls.unsigned_abs() as usize, by_blank.unsigned_abs() as usize)
    }
}

fn offset(a: ColumnRow, b: ColumnRow) -> [usize; 2] {
    [0, 1].map(|axis| a[axis].abs_diff(b[axis]).into())
}
