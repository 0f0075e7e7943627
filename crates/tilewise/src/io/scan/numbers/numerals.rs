//! Finds the numerals in an image: blobs, and pairs of blobs side by side, that the classifier takes
//! for numbers.

use super::blobs::{Blob, find_blobs};
use super::classifier::{CLASSES, NOT_A_NUMBER, classify};
use super::features::features;
use crate::io::scan::geometry::{Area, keep_least, mean};
use crate::io::scan::raster::Plane;

/// A blob that is less likely to be a number is dropped.
const LEAST_BELIEF: f32 = 0.03;
/// These bound the time for an image that is full of digits.
const MOST_PAIRS: usize = 2000;
const MOST_CLEAR: usize = 400;

/// A part of an image that may show a number of one or two digits.
#[derive(Clone, Debug)]
pub struct Numeral {
    pub area: Area,
    /// The probability of each class.
    pub chances: Vec<f32>,
    /// The likeliest number.
    pub value: usize,
}

impl Numeral {
    pub fn read(plane: &Plane, blob: Blob) -> Option<Self> {
        Self::new(blob.area, classify(features(plane, blob)))
    }

    fn new(area: Area, chances: Vec<f32>) -> Option<Self> {
        let value = (0..NOT_A_NUMBER).max_by(|&a, &b| chances[a].total_cmp(&chances[b]))?;
        Some(Self { area, chances, value }).filter(|it| it.belief() > LEAST_BELIEF)
    }

    /// The mean of several readings of one place, with the bounds of the surest.
    pub fn mean<'a>(readings: impl Iterator<Item = &'a Self> + Clone) -> Option<Self> {
        let surest = readings.clone().max_by(|a, b| a.belief().total_cmp(&b.belief()))?;
        let chance = |class: usize| mean(readings.clone().map(|it| it.chances[class]));
        Self::new(surest.area, (0..CLASSES).map(chance).collect())
    }

    /// The probability that it is a number at all.
    pub fn belief(&self) -> f32 {
        1.0 - self.chances[NOT_A_NUMBER]
    }

    /// Whether this is one digit of `other`, or a hole in it.
    pub fn is_part_of(&self, other: &Self) -> bool {
        other.belief() > 0.5
            && self.area.shared(other.area) > 0.7 * self.area.surface()
            && self.area.surface() < 0.7 * other.area.surface()
    }
}

/// All readings, several of which may cover the same ink.
pub fn find_numerals(plane: &Plane) -> Vec<Numeral> {
    let mut blobs = find_blobs(plane);
    keep_least(&mut blobs, usize::MAX, |blob| blob.area.left);
    let singles = Vec::from_iter(blobs.iter().map(|&blob| Numeral::read(plane, blob)));
    let digit_belief =
        |at: usize| singles[at].as_ref().filter(|it| it.value < 10).map_or(0.0, Numeral::belief);
    let mut pairs = Vec::new();
    for (first, a) in blobs.iter().enumerate() {
        let reach = a.area.right + 1.2 * a.area.height();
        let later = blobs.iter().enumerate().skip(first + 1);
        for (second, b) in later.take_while(|(_, b)| b.area.left < reach) {
            let belief = digit_belief(first) + digit_belief(second);
            if belief > 0.0 && a.is_light == b.is_light && are_side_by_side(a.area, b.area) {
                pairs.push((belief, Blob { area: a.area.union(b.area), is_light: a.is_light }));
            }
        }
    }
    keep_least(&mut pairs, MOST_PAIRS, |(belief, _)| -belief);
    let doubles = pairs.iter().filter_map(|&(_, blob)| Numeral::read(plane, blob));
    singles.iter().flatten().cloned().chain(doubles).collect()
}

/// The limits allow for old-style figures, italics and a slanted photo.
fn are_side_by_side(a: Area, b: Area) -> bool {
    let height = a.height().max(b.height());
    a.height().min(b.height()) > 0.55 * height
        && (a.centre()[1] - b.centre()[1]).abs() < 0.5 * height
        && (-0.4 * height..0.8 * height).contains(&(b.left - a.right))
        && b.right - a.right > 0.15 * height
        && b.left - a.left > 0.1 * height
}

/// The likely numerals, one for each place: non-maximum suppression that favours the larger.
pub fn clear_numerals(all: &[Numeral]) -> Vec<&Numeral> {
    let mut likely = Vec::from_iter(all.iter().filter(|it| it.belief() > 0.5));
    keep_least(&mut likely, usize::MAX, |it| -it.area.surface() * it.chances[it.value]);
    let mut clear: Vec<&Numeral> = Vec::new();
    for numeral in likely {
        let area = numeral.area;
        let hides = |other: &&Numeral| {
            other.area.shared(area) > 0.4 * area.surface().min(other.area.surface())
                && other.area.height() < 2.5 * area.height()
        };
        if clear.len() < MOST_CLEAR && !clear.iter().any(hides) {
            clear.push(numeral);
        }
    }
    clear
}
