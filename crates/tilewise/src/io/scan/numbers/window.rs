//! Chooses the rectangle of a lattice that is the board.
//!
//! A board of n cells has each number from 1 to n - 1 once. Every rectangle is scored by how many of
//! those it has and lacks, so a timer or a count of moves that happens to line up is left outside.

use super::lattice::{Lattice, RIDGE, Site, is_square_enough};
use super::numerals::Numeral;
use crate::Size;
use crate::io::scan::MOST_CELLS;
use crate::io::scan::geometry::{Homography, Point, distance, mean, median};

/// Fewer cells are a board only if the caller says so.
const LEAST_CELLS: usize = 6;
/// So many numbers round a board may be its clock, its counters and its buttons.
pub const CAPTIONS: usize = 4;

/// A place where a numbered board may be.
#[derive(Clone, Copy, Debug)]
pub struct NumberGrid {
    pub size: Size,
    /// From the column and row of a cell to the centre of its numeral.
    pub map: Homography,
    /// The usual height of a numeral, in rows.
    pub numeral_height: f32,
    pub score: f32,
    /// The greatest share of a row or column next to the board that has the numbers which a somewhat
    /// larger board would add.
    pub overflow: f32,
    /// The numerals round the board that seem to belong with it.
    pub outsiders: usize,
}

impl NumberGrid {
    /// The grids that lack one of its outer rows or columns.
    pub fn trimmed(self) -> impl Iterator<Item = Self> {
        let (width, height) = (self.size.width(), self.size.height());
        let cuts = [([1.0, 0.0], 1, 0), ([0.0; 2], 1, 0), ([0.0, 1.0], 0, 1), ([0.0; 2], 0, 1)];
        cuts.into_iter().filter_map(move |(shift, columns, rows)| {
            let size = Size::new(width - columns, height - rows).ok()?;
            let map = Homography::shift(shift).then(&self.map);
            (size.cells() >= 9 && !size.is_line()).then_some(Self { size, map, ..self })
        })
    }

    /// How many more numerals of the board's own size are on it or near it than its cells and a few
    /// captions explain. Unlike the lattice's members, they may stand anywhere.
    pub fn bystanders(&self, numerals: &[&Numeral]) -> usize {
        let inverse = self.map.inverse();
        let is_near = |numeral: &&&Numeral| {
            let point = inverse.apply(numeral.area.centre());
            let height = numeral.area.height() / self.map.stretch(point)[1];
            (-3.5..self.size.width() as f32 + 2.5).contains(&point[0])
                && (-3.5..self.size.height() as f32 + 2.5).contains(&point[1])
                && (0.8..1.25).contains(&(height / self.numeral_height))
        };
        numerals.iter().filter(is_near).count().saturating_sub(self.size.cells() + CAPTIONS)
    }
}

/// The best rectangle of the `lattice`, of this `size` if one is given.
pub fn best_window(lattice: &Lattice, size: Option<Size>) -> Option<NumberGrid> {
    let sites = || lattice.members.iter().map(|it| it.0);
    let span =
        |axis: usize| Some((sites().map(|it| it[axis]).min()?, sites().map(|it| it[axis]).max()?));
    let intervals = |(least, most): (i32, i32), length: Option<usize>| {
        // A board of a given size may reach past the numerals that were found.
        let spare = length.map_or(0, |it| (it as i32 - 1 - most + least).max(0));
        let all =
            (least - spare..most + spare).flat_map(|a| (a + 1..=most + spare).map(move |b| (a, b)));
        Vec::from_iter(all.filter(|(a, b)| length.is_none_or(|it| it as i32 == b - a + 1)))
    };
    let rows = intervals(span(1)?, size.map(Size::height));
    let mut best = (0.0, [0; 2], [0; 2]);
    for (left, right) in intervals(span(0)?, size.map(Size::width)) {
        let in_columns = lattice.members.iter().filter(|it| (left..=right).contains(&it.0[0]));
        let in_columns = Vec::from_iter(in_columns.map(|(site, it)| (site[1], it.value)));
        for &(top, bottom) in &rows {
            let cells = ((right - left + 1) * (bottom - top + 1)) as usize;
            if cells > MOST_CELLS || cells < LEAST_CELLS && size.is_none() {
                continue;
            }
            let inside = in_columns.iter().filter(|it| (top..=bottom).contains(&it.0));
            let seen = inside.fold(0u64, |seen, it| seen | 1 << it.1);
            let present = (seen & ((1 << cells) - 2)).count_ones() as f32;
            let score = present - 0.8 * ((cells - 1) as f32 - present);
            if score > best.0 {
                best = (score, [left, top], [right, bottom]);
            }
        }
    }
    let (score, first, last) = best;
    (score > 0.5).then(|| window(lattice, first, last, score))?
}

/// An upright map if that fits nearly as well as a homography. Numerals are not all centred alike,
/// which would otherwise give a screenshot a slant.
fn simplest_map(pairs: &[[Point; 2]]) -> Option<Homography> {
    let general = Homography::fit(pairs, RIDGE)?;
    let [[width, left], [height, top]] = [0, 1].map(|axis| {
        let [site, place] = [0, 1].map(|side| mean(pairs.iter().map(|it| it[side][axis])));
        let moment =
            |side: usize| mean(pairs.iter().map(|it| (it[0][axis] - site) * it[side][axis]));
        let pitch = moment(1) / moment(0);
        [pitch, place - pitch * site]
    });
    let upright = Homography::scaling([width, height], [left, top]);
    let error = |map: &Homography| mean(pairs.iter().map(|it| distance(map.apply(it[0]), it[1])));
    Some(if error(&upright) < 1.5 * error(&general) + 0.01 * height { upright } else { general })
}

fn window(lattice: &Lattice, first: Site, last: Site, score: f32) -> Option<NumberGrid> {
    let within = |site: Site, axis: usize| (first[axis]..=last[axis]).contains(&site[axis]);
    let inside =
        Vec::from_iter(lattice.members.iter().filter(|it| within(it.0, 0) && within(it.0, 1)));
    let cell = |site: Site| [0, 1].map(|axis| (site[axis] - first[axis]) as f32);
    let pairs = Vec::from_iter(inside.iter().map(|(site, it)| [cell(*site), it.area.centre()]));
    let map = simplest_map(&pairs)
        .unwrap_or_else(|| Homography::shift(first.map(|it| it as f32)).then(&lattice.map));
    let heights = inside.iter().map(|(site, it)| it.area.height() / map.stretch(cell(*site))[1]);
    let lengths = [0, 1].map(|axis| (last[axis] - first[axis] + 1) as usize);
    let cells = lengths[0] * lengths[1];
    let [x, y] = lengths.map(|it| it as f32 / 2.0 - 1.0);
    if !is_square_enough([[x, y], [x + 1.0, y], [x, y + 1.0]].map(|it| map.apply(it))) {
        return None;
    }
    let further = cells..cells + 2 * lengths[0].max(lengths[1]);
    let share = |(axis, line): (usize, i32)| {
        let on_line =
            lattice.members.iter().filter(|it| it.0[axis] == line && within(it.0, 1 - axis));
        on_line.filter(|it| further.contains(&it.1.value)).count() as f32 / lengths[1 - axis] as f32
    };
    let next_lines = [(0, first[0] - 1), (0, last[0] + 1), (1, first[1] - 1), (1, last[1] + 1)];
    Some(NumberGrid {
        size: Size::new(lengths[0], lengths[1]).ok()?,
        map,
        numeral_height: median(heights),
        score,
        overflow: next_lines.map(share).into_iter().fold(0.0, f32::max),
        outsiders: lattice.members.len() - inside.len(),
    })
}
