//! Fits the classifier with which `tilewise::scan` reads numbers.
//!
//! `fit_numerals OUTPUT FONTS [SCENES [EPOCHS]]`. Each folder in FONTS is one family, with its TrueType
//! and OpenType files at any depth. The same fonts give the same weights.
//!
//! Small scenes with one number each are drawn, and the library's own search for blobs runs on them.
//! So the classifier learns from the very shapes that it will be asked about, parts and holes of
//! digits among them.

mod descent;
mod fonts;
mod scene;

use std::error::Error;
use std::path::Path;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use tilewise::scan::training::{Area, Blob, NOT_A_NUMBER, encode, features, find_blobs};

use descent::Example;
use scene::Drawing;

/// Seeded random numbers.
pub struct Chance(Xoshiro256PlusPlus);

impl Chance {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// Between `-most` and `most`, and more often near 0.
    fn about(&mut self, most: f32) -> f32 {
        self.between(0.0, most) - self.between(0.0, most)
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    fn happens(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }
}

/// The class of a blob, or `None` if it is neither clearly a number nor clearly none.
fn class_of(blob: Blob, drawing: &Drawing) -> Option<usize> {
    let nearest = drawing.truths.iter().map(|truth| (blob.area.overlap(truth.0.area), truth));
    match nearest.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((overlap, &(truth, class))) if overlap > 0.5 => {
            let is_own = blob.is_light == truth.is_light;
            if is_own || drawing.is_outlined {
                (overlap > if is_own { 0.68 } else { 0.6 }).then_some(class)
            } else {
                Some(NOT_A_NUMBER)
            }
        }
        // A thin 1 overlaps its own bounds little if they are a pixel off.
        Some((overlap, (truth, 1))) if overlap > 0.2 && blob.is_light == truth.is_light => None,
        _ => Some(NOT_A_NUMBER),
    }
}

fn examples_of(drawing: &Drawing, chance: &mut Chance) -> Vec<Example> {
    let mut blobs = find_blobs(&drawing.plane);
    for _ in 0..blobs.len().min(3) {
        let [a, b] = [(); 2].map(|()| blobs[chance.below(blobs.len())]);
        let area = a.area.union(b.area);
        if a.is_light == b.is_light && area != a.area && area.width() < 3.0 * area.height() {
            blobs.push(Blob { area, ..a });
        }
    }
    let mut chosen = Vec::new();
    let whole = drawing.truths[0];
    // The bounds are a little off, as where the classifier slides over a cell, and then far off.
    for (error, is_flipped) in [(0.12, false), (0.6, chance.happens(0.3))] {
        let Area { left, top, right, bottom } = whole.0.area;
        let [left, top, right, bottom] =
            [left, top, right, bottom].map(|it| it + chance.about(error) * whole.0.area.height());
        let area = Area { left, top, right: right.max(left + 1.0), bottom: bottom.max(top + 4.0) };
        let blob = Blob { area, is_light: whole.0.is_light != is_flipped };
        let class = if error < 0.2 { Some(whole.1) } else { class_of(blob, drawing) };
        chosen.extend(class.filter(|_| error < 0.2 || chance.happens(0.5)).map(|it| (blob, it)));
    }
    // At most two numbers and two other shapes are taken from a scene.
    let mut left = [2, 2];
    while !blobs.is_empty() {
        let blob = blobs.swap_remove(chance.below(blobs.len()));
        let Some(class) = class_of(blob, drawing) else { continue };
        let quota = &mut left[usize::from(class == NOT_A_NUMBER)];
        if *quota > 0 {
            *quota -= 1;
            chosen.push((blob, class));
        }
    }
    chosen
        .iter()
        .map(|&(blob, class)| Example::new(&features(&drawing.plane, blob), class))
        .collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let words = Vec::from_iter(std::env::args().skip(1));
    let [output, folder, counts @ ..] = &words[..] else {
        return Err("usage: fit_numerals OUTPUT FONTS [SCENES [EPOCHS]]".into());
    };
    let count = |at: usize, usual| counts.get(at).map_or(Ok(usual), |it| it.parse::<usize>());
    let (scenes, epochs) = (count(0, 300_000)?, count(1, 8)?);
    let families = fonts::load(Path::new(folder))?;
    let mut chance = Chance::new(1);
    let mut examples = Vec::new();
    for _ in 0..scenes {
        let family = &families[chance.below(families.len())];
        let font = &family[chance.below(family.len())];
        let drawing = scene::draw(font, &mut chance);
        examples.extend(examples_of(&drawing, &mut chance));
    }
    println!("{} families, {} examples", families.len(), examples.len());
    Ok(std::fs::write(output, encode(&descent::fit(&mut examples, epochs, &mut chance)))?)
}
