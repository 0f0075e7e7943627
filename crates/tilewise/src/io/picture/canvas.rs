//! A scene as pixels, each an index into a palette of at most 256 colours.
//!
//! Edges are smooth because each colour of tile has a run of shades in the palette: from the tray's
//! colour to its own for the rim, then on to the ink's for the number.

use super::colours::{BAR, Colour, INK, MAX_FACES, TRAY, groove, mix};
use super::lettering::Lettering;
use super::scene::{Rect, Scene};

pub const CLEAR_PIXEL: u8 = 0;
pub const TRAY_PIXEL: u8 = 1;
pub const GROOVE_PIXEL: u8 = 2;
pub const BAR_PIXEL: u8 = 3;
const FIRST_SHADE: usize = 4;

const RIM_SHADES: usize = 6;
const INK_SHADES: usize = 9;
const SHADES: usize = RIM_SHADES + INK_SHADES;
const _: () = assert!(FIRST_SHADE + MAX_FACES * SHADES <= 256);

pub fn palette(scene: &Scene) -> Vec<Colour> {
    let run = |from, to, shades| (1..=shades).map(move |n| mix(from, to, n as f32 / shades as f32));
    let faces = scene.colours.faces.iter().copied();
    let shades =
        faces.flat_map(|face| run(TRAY, face, RIM_SHADES).chain(run(face, INK, INK_SHADES)));
    [TRAY, TRAY, groove(), BAR].into_iter().chain(shades).collect()
}

pub struct Canvas {
    width: usize,
    pixels: Vec<u8>,
}

impl Canvas {
    /// The size of `rect`, with the pixel that `paint` gives for each point from its centre.
    fn new(rect: Rect, paint: impl Fn((f32, f32)) -> u8) -> Self {
        let centred = |side: usize| (0..side).map(move |at| at as f32 + 0.5 - side as f32 / 2.0);
        let points = centred(rect.height).flat_map(|y| centred(rect.width).map(move |x| (x, y)));
        Self { width: rect.width, pixels: points.map(paint).collect() }
    }

    /// The empty tray. Its corners are clear, since the colour behind the picture is unknown.
    pub fn tray(scene: &Scene) -> Self {
        let tray = scene.tray();
        Self::new(tray, |point| if distance(tray, point) < 0.0 { TRAY_PIXEL } else { CLEAR_PIXEL })
    }

    /// The tile that starts on `cell`, and the rectangle round it there.
    pub fn tile(scene: &Scene, cell: usize) -> (Self, Rect) {
        let parts = scene.parts(cell);
        let whole = parts.iter().fold(parts[0], |whole, &part| whole.with(part));
        let centre =
            |it: Rect| (it.x as f32 + it.width as f32 / 2.0, it.y as f32 + it.height as f32 / 2.0);
        let from = |part: Rect, (x, y): (f32, f32)| {
            (x + (centre(whole).0 - centre(part).0), y + (centre(whole).1 - centre(part).1))
        };
        let number = scene.label(cell).map(|text| Lettering::new(&text, scene.digit_height()));
        let ink = |point| number.as_ref().map_or(0, |it| covered(it.distance(point), INK_SHADES));
        let first = FIRST_SHADE + scene.colours.of_cell[cell] * SHADES;
        let rim = |point| {
            parts.iter().map(|&it| covered(distance(it, from(it, point)), RIM_SHADES)).max()
        };
        let canvas = Self::new(whole, |point| match rim(point) {
            None | Some(0) => TRAY_PIXEL,
            Some(rim) => (first + rim - 1 + ink(from(parts[0], point))) as u8,
        });
        (canvas, whole)
    }

    fn rows(&mut self, rect: Rect) -> impl Iterator<Item = &mut [u8]> {
        let rows = self.pixels.chunks_mut(self.width).skip(rect.y).take(rect.height);
        rows.map(move |row| &mut row[rect.x..rect.x + rect.width])
    }

    pub fn fill(&mut self, rect: Rect, pixel: u8) {
        self.rows(rect).for_each(|row| row.fill(pixel));
    }

    /// Draws a `tile`, or erases it. Other tiles may reach into its `rect`, and are left as they are.
    pub fn paste(&mut self, rect: Rect, tile: &Self, erases: bool) {
        for (row, source) in self.rows(rect).zip(tile.pixels.chunks(tile.width)) {
            for (pixel, &own) in row.iter_mut().zip(source) {
                *pixel = if own == TRAY_PIXEL {
                    *pixel
                } else if erases {
                    TRAY_PIXEL
                } else {
                    own
                };
            }
        }
    }

    pub fn copy(&mut self, rect: Rect) -> Vec<u8> {
        self.rows(rect).flat_map(|row| row.iter().copied()).collect()
    }
}

/// How far a point, given from the centre of `rect`, is from its edge: negative inside.
fn distance(rect: Rect, (x, y): (f32, f32)) -> f32 {
    let radius = rect.radius as f32;
    let beyond = |at: f32, side: usize| (at.abs() - side as f32 / 2.0 + radius).max(0.0);
    beyond(x, rect.width).hypot(beyond(y, rect.height)) - radius
}

/// How much of a pixel at this distance from a shape's edge the shape covers, from 0 to `whole`.
fn covered(distance: f32, whole: usize) -> usize {
    ((0.5 - distance).clamp(0.0, 1.0) * whole as f32).round() as usize
}
