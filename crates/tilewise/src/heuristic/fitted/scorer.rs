//! Works out how a move changes the fitted score, with one look-up for each tile.

use super::features::{self, ALL_RELATIONS, BoardFrame, ColumnRow, MAX_SIDE, RELATIONS, trip};
use crate::runtime::Lazy;

/// How relations change when the first of two tiles takes a step towards home.
struct StepTable {
    /// The relation before and after, for each kind of step.
    kinds: Vec<(u8, u8)>,
    /// For two trips, the number of the kind times [`RELATIONS`].
    rows: Box<[[u16; 256]; 256]>,
}

static STEPS: Lazy<StepTable> = Lazy::new(|| {
    debug_assert_eq!(ALL_RELATIONS.list.len(), RELATIONS);
    let between = &ALL_RELATIONS.between;
    let kind = |mover: usize, other: usize| {
        let (at, home) = (mover as u8 >> 4, mover as u8 & 15);
        let next = if at < home { at + 1 } else { at.saturating_sub(1).max(home) };
        let after = between[usize::from(trip(next, home))][other];
        usize::from(between[mover][other]) << 8 | usize::from(after)
    };
    let pairs = || (0..1 << 16).filter(|pair| pair >> 12 != pair >> 8 & 15);
    let mut row_of = vec![None; 1 << 16];
    pairs().for_each(|pair| row_of[kind(pair >> 8, pair & 255)] = Some(0));
    let mut kinds = Vec::new();
    for (kind, row) in row_of.iter_mut().enumerate().filter(|(_, row)| row.is_some()) {
        *row = Some((kinds.len() * RELATIONS) as u16);
        kinds.push(((kind >> 8) as u8, kind as u8));
    }
    debug_assert!(kinds.len() * RELATIONS <= 1 << 16);
    let mut rows = Box::new([[0; 256]; 256]);
    for pair in pairs() {
        rows[pair >> 8][pair & 255] = row_of[kind(pair >> 8, pair & 255)].unwrap_or(0);
    }
    StepTable { kinds, rows }
});

/// The change in a pair's weight, for each kind of step and each relation on the other axis.
type Changes = [i16; 1 << 16];

/// A weight for each feature, in that feature's unit.
pub struct Weights {
    weights: Vec<i16>,
    changes: Box<Changes>,
}

impl Weights {
    /// From one number for each feature.
    pub fn new(weights: Vec<i16>) -> Self {
        let mut changes = Box::new([0; 1 << 16]);
        for (row, &(before, after)) in changes.chunks_exact_mut(RELATIONS).zip(&STEPS.kinds) {
            for (other, change) in row.iter_mut().enumerate() {
                let weight = |relation| weights[features::of_pair(relation, other as u8)];
                *change = weight(after).saturating_sub(weight(before));
            }
        }
        Self { weights, changes }
    }
}

/// The trips of up to `TILES` tiles: first the horizontal ones, then the vertical ones.
pub type Trips<const TILES: usize> = [[u8; TILES]; 2];

/// The score for one shape and goal.
pub struct Scorer<'a> {
    pub(crate) frame: BoardFrame,
    /// The blank's cell on the board that it was made for.
    blank: usize,
    between: &'static [[u8; 256]; 256],
    rows: &'static [[u16; 256]; 256],
    changes: &'a Changes,
    points: [ColumnRow; MAX_SIDE * MAX_SIDE],
    homes: Vec<ColumnRow>,
    cells: usize,
    /// For each tile and cell, the weights of its own features, less the blank's on that cell.
    /// The blank is on the one cell that has no tile, so the sum is right but for a constant.
    singles: Vec<i32>,
}

impl<'a> Scorer<'a> {
    /// For the board whose cells hold the tiles with these `homes`. Its tiles are numbered in the
    /// order in which they stand there, without the blank.
    pub fn new(weights: &'a Weights, frame: BoardFrame, homes: &[usize]) -> Self {
        let mut homes = Vec::from_iter(homes.iter().map(|&home| frame.point(home)));
        let blank = homes.iter().position(|&home| home == frame.blank_home).unwrap_or(0);
        homes.remove(blank);
        let (points, cells) = (std::array::from_fn(|cell| frame.point(cell)), frame.cells());
        let weight = |feature: usize| i32::from(weights.weights[feature]) * features::unit(feature);
        let single = |at: ColumnRow, home: ColumnRow| {
            frame.of_tile(at, home).map(weight).iter().sum::<i32>() - weight(frame.of_blank(at))
        };
        let of_home = |&home| points[..cells].iter().map(move |&at| single(at, home));
        let singles = homes.iter().flat_map(of_home).collect();
        let (between, rows) = (&*ALL_RELATIONS.between, &*STEPS.rows);
        let changes = &weights.changes;
        Self { frame, blank, between, rows, changes, points, homes, cells, singles }
    }

    /// That board: its trips, the tile on each cell, and the blank's cell.
    pub fn lay_out<const CELLS: usize>(&self) -> (Trips<CELLS>, [u8; CELLS], u8) {
        let (mut trips, mut tiles) = ([[0; CELLS]; 2], [u8::MAX; CELLS]);
        for (tile, cell) in (0..self.cells).filter(|&cell| cell != self.blank).enumerate() {
            tiles[cell] = tile as u8;
            self.put(&mut trips, tile as u8, cell as u8);
        }
        (trips, tiles, self.blank as u8)
    }

    /// The cell where `tile` belongs, if there is such a tile.
    pub(crate) fn home_of(&self, tile: usize) -> Option<u8> {
        self.homes.get(tile).map(|&[x, y]| y * self.frame.sides[0] + x)
    }

    /// Records that `tile` is on `cell`.
    #[inline(always)]
    pub fn put<const TILES: usize>(&self, trips: &mut Trips<TILES>, tile: u8, cell: u8) {
        let (at, home) = (self.points[usize::from(cell)], self.homes[usize::from(tile)]);
        for axis in 0..2 {
            trips[axis][usize::from(tile)] = trip(at[axis], home[axis]);
        }
    }

    /// The change in the score when `tile` slides from one cell to the next.
    #[inline(always)]
    pub fn change<const TILES: usize>(
        &self,
        trips: &Trips<TILES>,
        tile: u8,
        from: u8,
        to: u8,
    ) -> i32 {
        self.change_by(trips, tile, from, to, |pairs| pairs.all(trips))
    }

    /// The same, where `sum` finds what [`Pairs::all`] would.
    #[inline(always)]
    pub(crate) fn change_by<const TILES: usize>(
        &self,
        trips: &Trips<TILES>,
        tile: u8,
        from: u8,
        to: u8,
        sum: impl FnOnce(&Pairs) -> i32,
    ) -> i32 {
        let (tile, from, to) = (usize::from(tile), usize::from(from), usize::from(to));
        let axis = usize::from(self.points[from][0] == self.points[to][0]);
        let (start, end) = (self.points[from][axis], self.points[to][axis]);
        let home = self.homes[tile][axis];
        // A step away from home undoes a step towards it.
        let homeward = end.abs_diff(home) < start.abs_diff(home);
        let (along, aside) =
            (trip(if homeward { start } else { end }, home), trips[1 - axis][tile]);
        let pairs = Pairs {
            step: (axis as u32) << 16 | u32::from(along) << 8 | u32::from(aside),
            axis,
            tiles: self.homes.len(),
            changes: self.changes,
            rows: &self.rows[usize::from(along)],
            columns: &self.between[usize::from(aside)],
        };
        let others = sum(&pairs) - pairs.with(trips, tile);
        let singles = &self.singles[tile * self.cells..];
        singles[to] - singles[from] + if homeward { others } else { -others }
    }
}

/// What one tile's step towards home does to the weights of its pairs.
pub(crate) struct Pairs<'a> {
    /// A number that identifies the step. The other fields depend only on it.
    pub step: u32,
    axis: usize,
    tiles: usize,
    changes: &'a Changes,
    rows: &'a [u16; 256],
    columns: &'a [u8; 256],
}

impl Pairs<'_> {
    /// The change for the pair with one tile.
    #[inline(always)]
    pub fn with<const TILES: usize>(&self, trips: &Trips<TILES>, tile: usize) -> i32 {
        let axis = self.axis % 2;
        look_up(self.changes, self.rows, self.columns, trips[axis][tile], trips[1 - axis][tile])
    }

    /// The sum of that over all tiles, the moving one too.
    #[inline(always)]
    pub fn all<const TILES: usize>(&self, trips: &Trips<TILES>) -> i32 {
        let (along, aside) = (&trips[self.axis][..self.tiles], &trips[1 - self.axis][..self.tiles]);
        look_up_all(self.changes, self.rows, self.columns, along, aside)
    }
}

#[inline(always)]
fn look_up(changes: &Changes, rows: &[u16; 256], columns: &[u8; 256], along: u8, aside: u8) -> i32 {
    let (row, column) = (rows[usize::from(along)], columns[usize::from(aside)]);
    changes[usize::from(row.wrapping_add(column.into()))].into()
}

/// Inlined, the loop would run short of registers.
#[inline(never)]
fn look_up_all(
    changes: &Changes,
    rows: &[u16; 256],
    columns: &[u8; 256],
    along: &[u8],
    aside: &[u8],
) -> i32 {
    let one = |(&along, &aside)| look_up(changes, rows, columns, along, aside);
    let ((along, along_rest), (aside, aside_rest)) =
        (along.as_chunks::<4>(), aside.as_chunks::<4>());
    let four = |(along, aside): (&[u8; 4], &[u8; 4])| {
        (0..4).map(|i| look_up(changes, rows, columns, along[i], aside[i])).sum::<i32>()
    };
    let most: i32 = along.iter().zip(aside).map(four).sum();
    most + along_rest.iter().zip(aside_rest).map(one).sum::<i32>()
}
