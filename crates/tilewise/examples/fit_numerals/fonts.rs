//! Fonts as signed distance fields, from which any size, weight and outline is quick to draw.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};

use ab_glyph::{Font, FontRef, ScaleFont};

/// Letters and signs that no reader would take for a digit.
pub const OTHER_SIGNS: &str = "ACEFHKMNPRUVWXYacdefhkmnprtuvwxy#*%?+@&";
/// The pixels of a field for the height of an 8, and those round each glyph.
const RESOLUTION: f32 = 64.0;
const BORDER: usize = 14;

/// A glyph. Its unit is the height of the font's 8, and its origin is on the baseline.
pub struct Glyph {
    pub advance: f32,
    /// The least x and y of the field.
    origin: [f32; 2],
    width: usize,
    distances: Vec<f32>,
}

pub type Typeface = BTreeMap<char, Glyph>;

impl Glyph {
    /// How far a point is inside the ink. Outside it is negative.
    pub fn depth(&self, x: f32, y: f32) -> f32 {
        let (x, y) =
            ((x - self.origin[0]) * RESOLUTION - 0.5, (y - self.origin[1]) * RESOLUTION - 0.5);
        let at = y as usize * self.width + x as usize;
        if x < 0.0
            || y < 0.0
            || x as usize + 1 >= self.width
            || at + self.width + 1 >= self.distances.len()
        {
            return -1.0;
        }
        let (right, lower) = (x - (x as usize) as f32, y - (y as usize) as f32);
        let along = |at: usize| self.distances[at] * (1.0 - right) + self.distances[at + 1] * right;
        (along(at) * (1.0 - lower) + along(at + self.width) * lower) / RESOLUTION
    }

    fn new(font: &FontRef, sign: char, scale: f32) -> Option<Self> {
        let id = Some(font.glyph_id(sign)).filter(|id| id.0 != 0)?;
        let outline = font.outline_glyph(id.with_scale(scale))?;
        let bounds = outline.px_bounds();
        let [width, height] = [bounds.width(), bounds.height()].map(|it| it as usize + 2 * BORDER);
        let mut cover = vec![0.0; width * height];
        outline.draw(|x, y, it| {
            cover[(y as usize + BORDER) * width + x as usize + BORDER] = it.min(1.0)
        });
        let inside = chamfer(cover.iter().copied(), width);
        let outside = chamfer(cover.iter().map(|it| 1.0 - it), width);
        let depth = |at: usize| if cover[at] > 0.5 { inside[at] - 0.5 } else { 0.5 - outside[at] };
        Some(Self {
            advance: font.as_scaled(scale).h_advance(id) / RESOLUTION,
            origin: [bounds.min.x, bounds.min.y].map(|it| (it - BORDER as f32) / RESOLUTION),
            width,
            distances: (0..cover.len()).map(depth).collect(),
        })
    }
}

/// Each pixel's distance from one that is not wholly covered, by the two-pass chamfer transform.
fn chamfer(cover: impl Iterator<Item = f32>, width: usize) -> Vec<f32> {
    let mut distances = Vec::from_iter(cover.map(|it| if it < 0.99 { it } else { 99.0 }));
    for _ in 0..2 {
        for at in width + 1..distances.len() {
            let steps = [(1, 1.0), (width - 1, 1.4), (width, 1.0), (width + 1, 1.4)];
            let through = steps.map(|(back, length)| distances[at - back] + length);
            distances[at] = through.into_iter().fold(distances[at], f32::min);
        }
        distances.reverse();
    }
    distances
}

/// `None` if the file is no font, or lacks a digit.
fn typeface(bytes: &[u8]) -> Option<Typeface> {
    let font = FontRef::try_from_slice(bytes).ok()?;
    let eight = font.outline_glyph(font.glyph_id('8').with_scale(200.0))?.px_bounds().height();
    let glyph = |sign| Some((sign, Glyph::new(&font, sign, 200.0 * RESOLUTION / eight)?));
    let digits: Typeface = ('0'..='9').map(glyph).collect::<Option<_>>()?;
    Some(digits.into_iter().chain(OTHER_SIGNS.chars().filter_map(glyph)).collect())
}

fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths: Vec<_> =
        folder.read_dir()?.map(|it| Ok(it?.path())).collect::<std::io::Result<_>>()?;
    paths.sort();
    Ok(paths)
}

fn typefaces(path: &Path) -> std::io::Result<Vec<Typeface>> {
    if path.is_symlink() {
        Ok(Vec::new())
    } else if path.is_dir() {
        let nested =
            entries(path)?.iter().map(|it| typefaces(it)).collect::<Result<Vec<_>, _>>()?;
        Ok(nested.into_iter().flatten().collect())
    } else if path.extension().is_some_and(|it| it == "ttf" || it == "otf") {
        Ok(Vec::from_iter(typeface(&std::fs::read(path)?)))
    } else {
        Ok(Vec::new())
    }
}

/// The typefaces of each family in `folder`.
pub fn load(folder: &Path) -> Result<Vec<Vec<Typeface>>, Box<dyn Error>> {
    let mut families =
        entries(folder)?.iter().map(|it| typefaces(it)).collect::<Result<Vec<_>, _>>()?;
    families.retain(|family| !family.is_empty());
    if families.is_empty() { Err("the folder has no fonts".into()) } else { Ok(families) }
}
