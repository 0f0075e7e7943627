//! Draws the puzzles that the tests read.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use image::{ImageFormat, Rgb, RgbImage, imageops};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub const TILE: u32 = 60;
pub const GAP: u32 = 4;
/// Where the first tile is on a page.
pub const ORIGIN: [u32; 2] = [50, 80];
pub const PAPER: Rgb<u8> = Rgb([238, 232, 220]);

/// Centres `text` on a point. The classifier was not fitted to these two faces.
pub fn write(image: &mut RgbImage, text: &str, centre: [u32; 2], size: f32, ink: Rgb<u8>) {
    let is_serif = ink.0[0] < 128;
    let bytes = if is_serif { dejavu::serif::italic() } else { dejavu::sans_condensed::bold() };
    let font = FontRef::try_from_slice(bytes).unwrap();
    let advance = |sign: char| font.as_scaled(size).h_advance(font.glyph_id(sign));
    let mut x = centre[0] as f32 - text.chars().map(advance).sum::<f32>() / 2.0;
    for sign in text.chars() {
        let at = point(x, centre[1] as f32 + 0.32 * size);
        x += advance(sign);
        let glyph = font.glyph_id(sign).with_scale_and_position(size, at);
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, cover| {
            let pixel = image.get_pixel_mut(corner.x as u32 + x, corner.y as u32 + y);
            let mix = |at: usize| f32::from(pixel[at]) * (1.0 - cover) + f32::from(ink[at]) * cover;
            *pixel = Rgb([0, 1, 2].map(|at| mix(at) as u8));
        });
    }
}

/// A page with a heading, and the tiles on its own colour.
pub fn page(tiles: &[Option<RgbImage>], columns: usize) -> RgbImage {
    let pitch = TILE + GAP;
    let [width, height] = [columns, tiles.len() / columns].map(|it| it as u32 * pitch);
    let mut image = RgbImage::from_pixel(width + 120, height + 130, PAPER);
    write(&mut image, "Moves: 12   3:07", [ORIGIN[0] + 100, 45], 24.0, Rgb([40; 3]));
    for (cell, tile) in tiles.iter().enumerate() {
        let x = ORIGIN[0] + (cell % columns) as u32 * pitch;
        let y = ORIGIN[1] + (cell / columns) as u32 * pitch;
        tile.iter().for_each(|tile| imageops::replace(&mut image, tile, x.into(), y.into()));
    }
    image
}

/// The cells of `board`, which has `/` between its rows, and the number of its columns.
fn cells(board: &str) -> (Vec<&str>, usize) {
    let cells = Vec::from_iter(board.split([' ', '/']));
    let columns = cells.len() / board.split('/').count();
    (cells, columns)
}

/// Light and dark tiles with the texts of `board`, centred on this point. A 0 is the empty cell.
pub fn numbered_at(board: &str, centre: [u32; 2], size: f32) -> RgbImage {
    let (texts, columns) = cells(board);
    let tile = |text: &&str| {
        let is_dark = text.bytes().sum::<u8>() % 3 == 0;
        let (face, ink) =
            if is_dark { ([30, 70, 140], [255; 3]) } else { ([240, 180, 90], [60; 3]) };
        let mut tile = RgbImage::from_pixel(TILE, TILE, Rgb(face));
        write(&mut tile, text, centre, size, Rgb(ink));
        (*text != "0").then_some(tile)
    };
    page(&Vec::from_iter(texts.iter().map(tile)), columns)
}

pub fn numbered(board: &str) -> RgbImage {
    numbered_at(board, [TILE / 2; 2], 32.0)
}

/// A picture of overlapping waves of colour.
pub fn waves(seed: u64, width: u32, height: u32) -> RgbImage {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut term = || random.next_u32() as f32 / u32::MAX as f32 - 0.5;
    let waves = [(); 3].map(|()| [(); 5].map(|()| [0.2 * term(), 0.2 * term(), 6.0 * term()]));
    RgbImage::from_fn(width, height, |x, y| {
        let swing = |[a, b, phase]: [f32; 3]| (a * x as f32 + b * y as f32 + phase).sin();
        Rgb(waves.map(|channel| (115.0 + 22.0 * channel.map(swing).iter().sum::<f32>()) as u8))
    })
}

/// The pieces of `picture`, which `board` names by their homes, counted from 1.
pub fn scrambled(picture: &RgbImage, board: &str) -> RgbImage {
    let (names, columns) = cells(board);
    let piece = |name: &&str| {
        let home = name.parse::<u32>().unwrap().checked_sub(1)?;
        let (x, y) = (home % columns as u32 * TILE, home / columns as u32 * TILE);
        Some(imageops::crop_imm(picture, x, y, TILE, TILE).to_image())
    };
    page(&Vec::from_iter(names.iter().map(piece)), columns)
}

/// The same with no gaps, on a plain page.
pub fn gapless(picture: &RgbImage, board: &str) -> RgbImage {
    let (spaced, (names, columns)) = (scrambled(picture, board), cells(board));
    let mut image = RgbImage::from_pixel(spaced.width() + 200, spaced.height(), PAPER);
    for [x, y] in (0..names.len()).map(|cell| [cell % columns, cell / columns].map(|it| it as u32))
    {
        let place = |pitch: u32| (ORIGIN[0] + x * pitch, ORIGIN[1] + y * pitch);
        let (from, to) = (place(TILE + GAP), place(TILE));
        let tile = imageops::crop_imm(&spaced, from.0, from.1, TILE, TILE).to_image();
        imageops::replace(&mut image, &tile, to.0.into(), to.1.into());
    }
    image
}

/// `flat` turned by some degrees, slanted, and lit from one side, on a table with a grain.
pub fn photo(flat: &RgbImage, degrees: f32) -> RgbImage {
    let (sin, cos) = degrees.to_radians().sin_cos();
    RgbImage::from_fn(640, 640, |x, y| {
        let (u, v) = (x as f32 - 320.0, y as f32 - 320.0);
        let depth = 1.4 + 0.0007 * v + 0.0003 * u;
        let across = (cos * u + sin * v) / depth + flat.width() as f32 / 2.0;
        let down = (cos * v - sin * u) / depth + flat.height() as f32 / 2.0;
        let table = Rgb([90.0, 70.0, 50.0].map(|it| (it + 9.0 * (0.7 * v).sin()) as u8));
        let colour = imageops::interpolate_bilinear(flat, across, down).unwrap_or(table);
        Rgb(colour.0.map(|it| (f32::from(it) * (0.8 + u / 1600.0)) as u8))
    })
}

pub fn file(image: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}
