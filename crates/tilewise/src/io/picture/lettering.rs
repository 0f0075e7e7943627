//! Digits and capitals as strokes of a round pen, so that a GIF needs no font and any size is smooth.
//!
//! A character's stroke stays in a box about 6 wide and 10 high, with y downwards.

use Segment::{Arc, To};

type PenPoint = (f32, f32);

const WIDTH: f32 = 6.0;
const HEIGHT: f32 = 10.0;
const PEN: f32 = 1.8;
/// From one character to the next.
const ADVANCE: f32 = 8.9;

/// The pen never lifts: a straight line joins each piece to the one before.
enum Segment {
    To(f32, f32),
    /// Part of an ellipse: its centre, its radii, and the first and last angle in degrees,
    /// clockwise from the right. A negative radius mirrors it.
    Arc(PenPoint, PenPoint, i16, i16),
}

const DIGITS: [&[Segment]; 10] = [
    &[Arc((3.0, 3.8), (3.0, 3.8), 180, 360), Arc((3.0, 6.2), (3.0, 3.8), 0, 180), To(0.0, 3.8)],
    &[To(1.2, 1.9), To(3.9, 0.0), To(3.9, 10.0)],
    &[Arc((3.0, 2.7), (2.7, 2.7), 195, 400), To(0.3, 10.0), To(5.9, 10.0)],
    &[Arc((2.9, 2.4), (2.6, 2.4), 205, 455), Arc((2.9, 7.4), (2.9, 2.6), 265, 520)],
    &[To(4.7, 10.0), To(4.7, 0.0), To(4.4, 0.0), To(-0.2, 7.3), To(6.3, 7.3)],
    &[To(5.3, 0.0), To(1.1, 0.0), Arc((2.8, 6.9), (3.0, 3.1), 225, 510)],
    &[To(3.9, 0.0), Arc((3.0, 7.0), (3.0, 3.0), 212, 572)],
    &[To(0.1, 0.0), To(5.9, 0.0), To(1.9, 10.0)],
    &[Arc((3.0, 2.35), (2.55, 2.35), 90, 450), Arc((3.0, 7.35), (2.95, 2.65), 270, 630)],
    &[To(2.1, 10.0), Arc((3.0, 3.0), (3.0, 3.0), 32, 392)],
];

/// Where a letter branches, the pen goes back over its own line.
const LETTERS: [&[Segment]; 26] = [
    &[To(-0.5, 10.0), To(3.0, 0.0), To(6.5, 10.0), To(5.5, 7.1), To(0.5, 7.1)],
    &[
        To(0.0, 0.0),
        Arc((3.2, 2.4), (2.4, 2.4), 270, 450),
        To(0.0, 4.8),
        Arc((3.4, 7.4), (2.6, 2.6), 270, 450),
        To(0.0, 10.0),
        To(0.0, 0.0),
    ],
    &[Arc((3.7, 5.0), (4.2, 5.0), 50, 310)],
    &[To(0.0, 0.0), Arc((2.2, 5.0), (4.3, 5.0), 270, 450), To(0.0, 10.0), To(0.0, 0.0)],
    &[
        To(5.8, 0.0),
        To(0.3, 0.0),
        To(0.3, 4.9),
        To(5.2, 4.9),
        To(0.3, 4.9),
        To(0.3, 10.0),
        To(5.8, 10.0),
    ],
    &[To(5.8, 0.0), To(0.5, 0.0), To(0.5, 5.0), To(5.2, 5.0), To(0.5, 5.0), To(0.5, 10.0)],
    &[To(3.7, 5.5), To(6.6, 5.5), Arc((3.5, 5.0), (4.2, 5.0), 42, 312)],
    &[To(0.0, 0.0), To(0.0, 10.0), To(0.0, 4.9), To(6.0, 4.9), To(6.0, 0.0), To(6.0, 10.0)],
    &[To(1.3, 0.0), To(4.7, 0.0), To(3.0, 0.0), To(3.0, 10.0), To(1.3, 10.0), To(4.7, 10.0)],
    &[To(5.3, 0.0), Arc((2.8, 7.4), (2.5, 2.6), 0, 170)],
    &[To(0.3, 0.0), To(0.3, 10.0), To(0.3, 6.2), To(5.8, 0.0), To(2.1, 4.2), To(6.2, 10.0)],
    &[To(0.6, 0.0), To(0.6, 10.0), To(5.8, 10.0)],
    &[To(-1.0, 10.0), To(-1.0, 0.0), To(3.0, 8.0), To(7.0, 0.0), To(7.0, 10.0)],
    &[To(-0.2, 10.0), To(-0.2, 0.0), To(6.2, 10.0), To(6.2, 0.0)],
    &[Arc((3.0, 5.0), (4.2, 5.0), 0, 360)],
    &[To(0.3, 10.0), To(0.3, 0.0), Arc((3.2, 2.9), (2.8, 2.9), 270, 450), To(0.3, 5.8)],
    &[Arc((3.0, 5.0), (4.2, 5.0), 45, 405), To(4.0, 6.6), To(7.3, 10.0)],
    &[
        To(0.2, 10.0),
        To(0.2, 0.0),
        Arc((3.1, 2.8), (2.7, 2.8), 270, 450),
        To(0.2, 5.6),
        To(3.1, 5.6),
        To(6.0, 10.0),
    ],
    &[Arc((3.0, 7.45), (-3.0, 2.55), 20, 260), Arc((3.0, 2.45), (2.8, 2.45), 100, 335)],
    &[To(-0.3, 0.0), To(6.3, 0.0), To(3.0, 0.0), To(3.0, 10.0)],
    &[To(6.2, 0.0), Arc((3.0, 6.8), (3.2, 3.2), 0, 180), To(-0.2, 0.0)],
    &[To(-0.5, 0.0), To(3.0, 10.0), To(6.5, 0.0)],
    &[To(-2.0, 0.0), To(0.4, 10.0), To(3.0, 1.0), To(5.6, 10.0), To(8.0, 0.0)],
    &[To(-0.2, 0.0), To(6.2, 10.0), To(3.0, 5.0), To(6.2, 0.0), To(-0.2, 10.0)],
    &[To(-0.4, 0.0), To(3.0, 5.6), To(6.4, 0.0), To(3.0, 5.6), To(3.0, 10.0)],
    &[To(0.2, 0.0), To(5.9, 0.0), To(0.1, 10.0), To(6.0, 10.0)],
];

/// A tile's number or letter, written around the origin.
pub struct Lettering {
    lines: Vec<(PenPoint, PenPoint)>,
    pen_radius: f32,
}

impl Lettering {
    pub fn new(text: &str, height: f32) -> Self {
        let scale = height / (HEIGHT + PEN);
        let mut left = -(WIDTH + ADVANCE * (text.len() - 1) as f32) / 2.0;
        let mut lines = Vec::new();
        for character in text.bytes().map(|it| it.to_ascii_uppercase()) {
            let stroke = match character {
                b'A'.. => LETTERS[usize::from(character - b'A')],
                _ => DIGITS[usize::from(character - b'0')],
            };
            let stroke = stroke.iter().flat_map(Segment::points);
            let placed: Vec<PenPoint> =
                stroke.map(|(x, y)| ((left + x) * scale, (y - HEIGHT / 2.0) * scale)).collect();
            lines.extend(placed.windows(2).map(|pair| (pair[0], pair[1])));
            left += ADVANCE;
        }
        Self { lines, pen_radius: PEN * scale / 2.0 }
    }

    /// How far `point` is from the ink's edge: negative inside it.
    pub fn distance(&self, point: PenPoint) -> f32 {
        let squares = self.lines.iter().map(|&(from, to)| {
            let (line, offset) = (between(from, to), between(from, point));
            let along = (dot(offset, line) / dot(line, line).max(f32::EPSILON)).clamp(0.0, 1.0);
            let across = between((line.0 * along, line.1 * along), offset);
            dot(across, across)
        });
        squares.fold(f32::INFINITY, f32::min).sqrt() - self.pen_radius
    }
}

impl Segment {
    fn points(&self) -> Vec<PenPoint> {
        match *self {
            To(x, y) => vec![(x, y)],
            Arc(centre, radii, first, last) => (first..last)
                .step_by(15)
                .chain([last])
                .map(|degrees| f32::from(degrees).to_radians().sin_cos())
                .map(|(sin, cos)| (centre.0 + radii.0 * cos, centre.1 + radii.1 * sin))
                .collect(),
        }
    }
}

fn between(from: PenPoint, to: PenPoint) -> PenPoint {
    (to.0 - from.0, to.1 - from.1)
}

fn dot(a: PenPoint, b: PenPoint) -> f32 {
    a.0 * b.0 + a.1 * b.1
}
