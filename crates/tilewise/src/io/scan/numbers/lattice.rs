//! Finds numerals that stand in rows and columns, with no need for the edges of tiles.
//!
//! A lattice starts from a numeral and its neighbours to the right and below. It grows by turns: a
//! homography is fitted to its members, and numerals that lie on its next points join.

use std::collections::BTreeSet;

use super::numerals::Numeral;
use crate::io::scan::geometry::{Homography, Point, distance, keep_least};

/// How far a numeral may be from its point, in cells. Numbers that are set flush left or right have
/// centres that depend on their digits.
const TOLERANCE: f32 = 0.24;
/// No lattice grows further from its first numeral.
const REACH: i32 = 9;
/// A lattice with more is a page of figures, and stops growing.
const MOST_MEMBERS: usize = 100;
/// Keeps a few members from suggesting a strong perspective.
pub const RIDGE: f64 = 0.1;

/// A column and a row of a lattice.
pub type Site = [i32; 2];

pub struct Lattice<'a> {
    /// From sites to the centres of their numerals.
    pub map: Homography,
    pub members: Vec<(Site, &'a Numeral)>,
}

/// The lattices of at least four numerals.
pub fn find_lattices<'a>(numerals: &[&'a Numeral]) -> Vec<Lattice<'a>> {
    let mut lattices = Vec::new();
    // The triples that are neighbours in a known lattice, and so would only give it again.
    let mut known = BTreeSet::new();
    for first in 0..numerals.len() {
        let [rights, downs] = [0, 1].map(|axis| neighbours(numerals, first, axis));
        for seed in rights.iter().flat_map(|&right| downs.iter().map(move |&it| [first, right, it]))
        {
            if known.contains(&seed) || !is_square_enough(seed.map(|it| numerals[it].area.centre()))
            {
                continue;
            }
            let Some((map, members)) = grow(numerals, seed) else { continue };
            let at = |site: Site| members.iter().find(|it| it.0 == site).map(|it| it.1);
            let triple =
                |&([x, y], own): &(Site, usize)| Some([own, at([x + 1, y])?, at([x, y + 1])?]);
            known.extend(members.iter().filter_map(triple));
            let members = Vec::from_iter(members.iter().map(|&(site, it)| (site, numerals[it])));
            lattices.extend((members.len() >= 4).then_some(Lattice { map, members }));
        }
    }
    lattices
}

fn are_of_one_size(a: &Numeral, b: &Numeral) -> bool {
    (0.6..1.67).contains(&(a.area.height() / b.area.height()))
}

/// The two nearest numerals of the same size that lie further along `axis`.
fn neighbours(numerals: &[&Numeral], own: usize, axis: usize) -> Vec<usize> {
    let (centre, height) = (numerals[own].area.centre(), numerals[own].area.height());
    let mut found = Vec::from_iter((0..numerals.len()).filter(|&other| {
        let there = numerals[other].area.centre();
        let (along, aside) = (there[axis] - centre[axis], there[1 - axis] - centre[1 - axis]);
        aside.abs() < 0.9 * along
            && (0.8 * height..16.0 * height).contains(&along)
            && are_of_one_size(numerals[own], numerals[other])
    }));
    keep_least(&mut found, 2, |&other| distance(centre, numerals[other].area.centre()));
    found
}

/// Whether the steps from a corner to its two neighbours could be the sides of a cell.
pub fn is_square_enough([corner, right, down]: [Point; 3]) -> bool {
    let (width, height) = (distance(corner, right), distance(corner, down));
    let dot: f32 = (0..2).map(|it| (right[it] - corner[it]) * (down[it] - corner[it])).sum();
    (0.3..3.3).contains(&(width / height)) && dot.abs() < 0.5 * width * height
}

fn grow(numerals: &[&Numeral], seed: [usize; 3]) -> Option<(Homography, Vec<(Site, usize)>)> {
    let mut members = vec![([0, 0], seed[0]), ([1, 0], seed[1]), ([0, 1], seed[2])];
    let mut others = Vec::from_iter((0..numerals.len()).filter(|it| !seed.contains(it)));
    loop {
        let pair =
            |&(site, it): &(Site, usize)| [site.map(|x| x as f32), numerals[it].area.centre()];
        let map = Homography::fit(&Vec::from_iter(members.iter().map(pair)), RIDGE)?;
        let inverse = map.inverse();
        let mut joining = Vec::from_iter(others.iter().filter_map(|&other| {
            let (site, [dx, dy]) = nearest_site(inverse.apply(numerals[other].area.centre()));
            let is_beside = |&(own, it): &(Site, usize)| {
                (0..2).all(|axis| own[axis].abs_diff(site[axis]) <= 1)
                    && are_of_one_size(numerals[it], numerals[other])
            };
            let miss = dx * dx + dy * dy;
            let is_near = site.iter().all(|it| (-REACH..=REACH).contains(it));
            (is_near && miss < TOLERANCE * TOLERANCE && members.iter().any(is_beside))
                .then_some((miss, site, other))
        }));
        keep_least(&mut joining, usize::MAX, |it| it.0);
        let before = members.len();
        for (_, site, other) in joining {
            if members.iter().all(|it| it.0 != site) {
                members.push((site, other));
                others.retain(|&it| it != other);
            }
        }
        if members.len() == before || members.len() > MOST_MEMBERS {
            return Some((map, members));
        }
    }
}

/// The site nearest to a point in a lattice's own coordinates, and the point's offset from it.
pub fn nearest_site(point: Point) -> (Site, Point) {
    let site = point.map(|it| (it + 0.5f32.copysign(it)) as i32);
    (site, [point[0] - site[0] as f32, point[1] - site[1] as f32])
}
