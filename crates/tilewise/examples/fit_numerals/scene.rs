//! Draws one number on its tile, in a random style and as a random camera would see it.

use tilewise::scan::training::{Area, Blob, NOT_A_NUMBER, Plane};

use crate::Chance;
use crate::fonts::{OTHER_SIGNS, Typeface};

/// A scene and what it shows.
pub struct Drawing {
    pub plane: Plane,
    /// The whole text with its class, and then each digit of a longer one.
    pub truths: Vec<(Blob, usize)>,
    /// An outline is the number too, in the other polarity.
    pub is_outlined: bool,
}

/// Mostly the numbers of small boards. Some texts are no tile's number, and some are empty.
fn text(font: &Typeface, chance: &mut Chance) -> String {
    let sign =
        |chance: &mut Chance| OTHER_SIGNS.as_bytes()[chance.below(OTHER_SIGNS.len())] as char;
    let text = match chance.below(100) {
        0..28 => chance.below(10).to_string(),
        28..48 => (10 + chance.below(7)).to_string(),
        48..60 => (17 + chance.below(9)).to_string(),
        60..77 => (26 + chance.below(24)).to_string(),
        77..80 => (50 + chance.below(80)).to_string(),
        80..90 => (0..1 + chance.below(2)).map(|_| sign(chance)).collect(),
        _ => String::new(),
    };
    text.chars().filter(|sign| font.contains_key(sign)).collect()
}

/// Value noise from -1 to 1, whose features have the given sizes in x and y.
fn noise(chance: &mut Chance, sizes: [f32; 2]) -> impl Fn(f32, f32) -> f32 + use<> {
    let knots: [f32; 256] = std::array::from_fn(|_| chance.between(-1.0, 1.0));
    move |x, y| {
        let (x, y) = (x / sizes[0] + 1000.0, y / sizes[1] + 1000.0);
        let (column, row) = (x as usize, y as usize);
        let (right, lower) = (x - column as f32, y - row as f32);
        let knot = |column: usize, row: usize| knots[(column + 37 * row) % 256];
        let along = |row| knot(column, row) * (1.0 - right) + knot(column + 1, row) * right;
        along(row) * (1.0 - lower) + along(row + 1) * lower
    }
}

/// The shade behind the text, whose ink is 1 on a tile of 0. `half` is half the text's width, and a
/// `pixel` has that size.
fn background(chance: &mut Chance, half: f32, pixel: f32) -> impl Fn(f32, f32) -> f32 + use<> {
    let is_empty = half == 0.0;
    let strength = match chance.below(10) {
        _ if is_empty && chance.happens(0.7) => chance.between(0.1, 1.0),
        0..6 => 0.0,
        6..9 => chance.between(0.0, 0.2),
        _ => chance.between(0.2, 0.5),
    };
    let sizes = [(); 2].map(|()| chance.between(0.3, 1.2).powi(2));
    let (coarse, fine) = (noise(chance, sizes), noise(chance, sizes.map(|it| it / 2.7)));
    let sharpness = if chance.happens(0.4) { chance.between(1.0, 8.0) } else { 1.0 };
    let slope = [chance.about(0.15), chance.about(0.15)];
    // The tile or the badge is a rounded rectangle, with a border and other shades beyond it.
    let room = [half.max(0.3), 0.5].map(|it| it + chance.between(0.35, 1.1).powi(2));
    let is_square = chance.happens(0.6);
    let room = if is_square { [room[0].max(room[1]); 2] } else { room };
    let radius = room[0].min(room[1]) * chance.between(0.0, 1.1).min(1.0).powi(2);
    let border = chance.between(0.03, 0.3);
    let has_tile = f32::from(chance.happens(0.65));
    let beyond = [(); 2].map(|()| has_tile * chance.between(-0.9, 1.2));
    move |x, y| {
        let [u, v] = [x.abs() - room[0] + radius, y.abs() - room[1] + radius];
        let outside = (u.max(0.0).powi(2) + v.max(0.0).powi(2)).sqrt() + u.max(v).min(0.0) - radius;
        let past = |line: f32| ((outside - line) / pixel + 0.5).clamp(0.0, 1.0);
        let texture = if strength > 0.0 { coarse(x, y) + 0.5 * fine(x, y) } else { 0.0 };
        strength * (sharpness * texture).clamp(-1.0, 1.0)
            + slope[0] * x
            + slope[1] * y
            + beyond[0] * (past(0.0) - past(border))
            + beyond[1] * past(border)
    }
}

pub fn draw(font: &Typeface, chance: &mut Chance) -> Drawing {
    let text = text(font, chance);
    let spacing = chance.about(0.16);
    let (mut glyphs, mut length) = (Vec::new(), 0.0);
    for sign in text.chars() {
        glyphs.push((&font[&sign], length));
        length += font[&sign].advance + spacing;
    }
    let height = chance.between(2.8, 5.4).powi(2);
    let stretch = (chance.about(0.35)).exp();
    let shear = chance.about(0.25);
    let (sin, cos) =
        if chance.happens(0.45) { chance.about(0.55) } else { chance.about(0.05) }.sin_cos();
    let [width, rows] = [length.max(0.8) * stretch + 1.5, 2.5].map(|it| (it * height) as usize);
    let centre = [width, rows].map(|it| it as f32 / 2.0 + chance.about(1.0));

    let mut sometimes = |probability, least, most| {
        if chance.happens(probability) { chance.between(least, most) } else { 0.0 }
    };
    let weight = sometimes(0.35, -0.012, 0.04).max(sometimes(0.7, 0.0, 0.1) / height - 0.012);
    let outline = sometimes(0.15, 0.03, 0.11);
    let shadow = sometimes(0.2, 0.03, 0.12);
    let grain = sometimes(0.05, 0.08, 0.16);
    let underline = sometimes(if text == "6" || text == "9" { 0.1 } else { 0.0 }, 0.6, 0.72);
    let fill = if outline > 0.0 && chance.happens(0.4) { chance.between(0.0, 0.6) } else { 1.0 };
    let outline_shade = chance.between(-1.2, -0.3).min(fill - 1.0);
    let shadow_shade = chance.between(-0.9, 0.6);
    let cast = [chance.between(-0.5, 1.0) * shadow, chance.between(-0.3, 1.0) * shadow];
    let behind = background(chance, length * stretch / 2.0, 1.0 / height);

    let depth_of = |index: usize, x: f32, y: f32| {
        let point = [(x + shear * y) / stretch + length / 2.0 - glyphs[index].1, y - 0.5];
        if grain == 0.0 {
            return glyphs[index].0.depth(point[0], point[1]) + weight;
        }
        // A pixel font has each square of a coarse grid wholly on or off.
        let [x, y] = point.map(|it| ((it / grain).floor() + 0.5) * grain);
        if glyphs[index].0.depth(x, y) > -0.3 * grain { 1.0 } else { -1.0 }
    };
    let cover = |depth: f32| (depth * height + 0.5).clamp(0.0, 1.0);
    let mut bounds: Vec<Option<Area>> = vec![None; glyphs.len()];
    let mut shades = Vec::with_capacity(width * rows);
    for (left, top) in (0..width * rows).map(|at| ((at % width) as f32, (at / width) as f32)) {
        let (u, v) = ((left + 0.5 - centre[0]) / height, (top + 0.5 - centre[1]) / height);
        let (x, y) = (cos * u + sin * v, cos * v - sin * u);
        let (mut depth, mut shadow_depth) = (-1.0f32, -1.0f32);
        for (index, bounds) in bounds.iter_mut().enumerate() {
            let own = depth_of(index, x, y);
            if cover(own) > 0.3 {
                let pixel = Area { left, top, right: left + 1.0, bottom: top + 1.0 };
                *bounds = Some(bounds.map_or(pixel, |it| it.union(pixel)));
            }
            depth = depth.max(own);
            if shadow > 0.0 {
                shadow_depth = shadow_depth.max(depth_of(index, x - cast[0], y - cast[1]));
            }
        }
        if underline > 0.0 {
            depth = depth.max((0.04 - (y - underline).abs()).min(0.3 - x.abs()));
        }
        let outline_depth = if outline > 0.0 { depth + outline } else { -1.0 };
        let layers = [(shadow_depth, shadow_shade), (outline_depth, outline_shade), (depth, fill)];
        let paint = |under: f32, (depth, shade): (f32, f32)| under + cover(depth) * (shade - under);
        shades.push(layers.into_iter().fold(behind(x, y), paint));
    }

    let plane = photograph(shades, width, height, chance);
    let blob = |area| Blob { area, is_light: true };
    let class = |text: &str| text.parse().map_or(NOT_A_NUMBER, |it: usize| it.min(NOT_A_NUMBER));
    let half = [chance.between(0.2, 0.8) * height, 0.5 * height];
    let [left, top] = [centre[0] - half[0], centre[1] - half[1]];
    let empty = Area { left, top, right: centre[0] + half[0], bottom: centre[1] + half[1] };
    let mut truths = match bounds.iter().copied().collect::<Option<Vec<_>>>() {
        Some(all) if !all.is_empty() => vec![(
            blob(all.into_iter().fold(bounds[0].unwrap_or(empty), Area::union)),
            class(&text),
        )],
        _ => vec![(blob(empty), NOT_A_NUMBER)],
    };
    let digits = bounds.iter().enumerate().filter(|_| bounds.len() > 1);
    truths.extend(digits.filter_map(|(at, area)| Some((blob((*area)?), class(&text[at..=at])))));
    Drawing { plane, truths, is_outlined: outline > 0.0 }
}

/// Blurs the shades, gives them a contrast and adds noise. The features make dark ink light, so
/// light ink is all that needs drawing.
fn photograph(mut shades: Vec<f32>, width: usize, height: f32, chance: &mut Chance) -> Plane {
    let deviation = if chance.happens(0.55) { chance.between(0.0, 0.085) * height } else { 0.0 };
    let passes = (deviation * deviation * 2.0).ceil();
    let share = deviation * deviation / passes / 2.0;
    for step in (0..2 * passes as usize).map(|pass| [1, width][pass % 2]) {
        let old = shades.clone();
        for at in step..old.len() - step {
            shades[at] += share * (old[at - step] + old[at + step] - 2.0 * old[at]);
        }
    }
    let contrast = chance.between(25.0, 150.0);
    let base = chance.between(0.3, 0.7) * (255.0 - contrast);
    let noise = if chance.happens(0.5) { chance.between(0.0, 0.15) * contrast } else { 0.0 };
    Plane::new(
        width,
        shades.iter().map(|it| (base + contrast * it + chance.about(noise)) as u8).collect(),
    )
}
