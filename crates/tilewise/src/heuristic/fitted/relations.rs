//! How the ways home of two tiles lie to each other, and tables that look this up for any side.
//!
//! A tile has a *trip* on each axis: from the column (or row) where it is to that of its home.

use crate::runtime::{Lazy, OnceBox};

/// The most columns or rows. The tables grow with the cube of the side.
pub const MAX_SIDE: usize = 48;

/// How two trips on one axis lie: the length of each, from -2 to 2, then the gap between their
/// starts and the gap between their ends, from -3 to 3. Larger numbers are clipped.
pub type Relation = [i8; 4];

/// The number of relations, where mirror images count as one.
pub const RELATIONS: usize = 215;

/// Of a relation and its mirror image, the one that stands for both.
pub fn canonical(relation: Relation) -> Relation {
    relation.max(relation.map(|number| -number))
}

/// From the first trip's length and the two gaps, none of them clipped.
fn relation(length: i32, starts: i32, ends: i32) -> Relation {
    let clip = |number: i32, most: i32| number.clamp(-most, most) as i8;
    [clip(length, 2), clip(length + ends - starts, 2), clip(starts, 3), clip(ends, 3)]
}

/// Keys sort like relations, so one moving tile reads a compact part of each table.
fn key(relation: Relation) -> usize {
    relation.iter().fold(0, |key, &number| 7 * key + (number + 3) as usize)
}

pub struct Relations {
    /// Each relation, by its number.
    pub list: Vec<Relation>,
    /// The number for each key.
    numbers: Vec<u8>,
    /// The relation before and after, for each kind of step that the first tile takes towards home.
    pub steps: Vec<(u8, u8)>,
}

impl Relations {
    pub fn number(&self, relation: Relation) -> u8 {
        self.numbers[key(relation)]
    }

    fn step(&self, length: i32, starts: i32, ends: i32) -> (u8, u8) {
        let after = relation(length - length.signum(), starts - length.signum(), ends);
        (self.number(relation(length, starts, ends)), self.number(after))
    }
}

pub static ALL_RELATIONS: Lazy<Relations> = Lazy::new(|| {
    // Longer trips and gaps give nothing new, and trips the other way give mirror images.
    let gaps = || (-12..=12).flat_map(|starts| (-12..=12).map(move |ends| (starts, ends)));
    let cases = |least| (least..=10).flat_map(|length| gaps().map(move |(s, e)| (length, s, e)));
    let mut found = vec![None; 7 * 7 * 7 * 7];
    for relation in cases(0).map(|(length, s, e)| canonical(relation(length, s, e))) {
        found[key(relation)] = Some(relation);
    }
    let list = Vec::from_iter(found.iter().flatten().copied());
    let mut numbers = vec![0; found.len()];
    for (number, &relation) in (0..).zip(&list) {
        (numbers[key(relation)], numbers[key(relation.map(|it| -it))]) = (number, number);
    }
    let mut all = Relations { list, numbers, steps: Vec::new() };
    let mut steps = Vec::from_iter(cases(1).map(|(length, s, e)| all.step(length, s, e)));
    steps.sort_unstable();
    steps.dedup();
    debug_assert!(all.list.len() == RELATIONS && steps.len() * RELATIONS <= 1 << 16);
    all.steps = steps;
    all
});

/// The part of a table for one first trip. The other trip's index is its start times
/// [`TripTables::stride`], plus its end. Any 16 bits are within bounds, which spares a check.
pub type TripRow<T> = [T; 1 << 16];

/// Tables by the first trip's length and the two gaps, which are all that a relation depends on.
pub struct TripTables {
    side: usize,
    relations: Vec<u8>,
    /// The number of the kind of step, times [`RELATIONS`].
    steps: Vec<u16>,
}

/// There are tables for each multiple of this side.
const SIDES_APART: usize = 8;

impl TripTables {
    /// The tables for boards whose longer side is `side`. They are built when first needed.
    pub fn for_side(side: usize) -> &'static Self {
        static BUILT: [OnceBox<TripTables>; MAX_SIDE / SIDES_APART] = [const { OnceBox::new() }; _];
        let build = || Box::new(Self::new(side.next_multiple_of(SIDES_APART)));
        BUILT[(side - 1) / SIDES_APART].get_or_init(build)
    }

    /// The bytes that those take.
    pub fn bytes(side: usize) -> u64 {
        3 * (2 * side.next_multiple_of(SIDES_APART) as u64).pow(3)
    }

    fn new(side: usize) -> Self {
        let (all, entries) = (&*ALL_RELATIONS, (2 * side).pow(3) + (1 << 16));
        let mut rows = vec![0; 1 << 16];
        for (kind, &(before, after)) in all.steps.iter().enumerate() {
            rows[usize::from(before) << 8 | usize::from(after)] = (kind * RELATIONS) as u16;
        }
        let (mut relations, mut steps, mut index) = (vec![0; entries], vec![0; entries], 0);
        let range = || -(side as i32)..side as i32;
        for (length, starts) in range().flat_map(|length| range().map(move |it| (length, it))) {
            for ends in range() {
                let (before, after) = all.step(length, starts, ends);
                relations[index] = before;
                steps[index] = rows[usize::from(before) << 8 | usize::from(after)];
                index += 1;
            }
        }
        Self { side, relations, steps }
    }

    pub fn stride(&self) -> usize {
        2 * self.side
    }

    /// The numbers of the relations of the trip from `at` to `home`.
    #[inline(always)]
    pub fn relations(&self, at: u8, home: u8) -> &TripRow<u8> {
        self.row(&self.relations, at.into(), home.into())
    }

    /// The kinds of step when that trip gets shorter.
    #[inline(always)]
    pub fn steps(&self, at: u8, home: u8) -> &TripRow<u16> {
        self.row(&self.steps, at.into(), home.into())
    }

    #[inline(always)]
    fn row<'a, T>(&self, table: &'a [T], at: usize, home: usize) -> &'a TripRow<T> {
        let (side, stride) = (self.side, self.stride());
        let first = ((side + home - at) * stride + side - at) * stride + side - home;
        table[first..].first_chunk().expect("the table is padded")
    }
}
