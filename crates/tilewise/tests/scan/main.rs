//! Reading boards from images that the tests draw themselves.

#![cfg(not(target_family = "wasm"))]

mod drawing;
mod files;
mod numbers;
mod pieces;

use image::{DynamicImage, RgbImage};
use tilewise::scan::{Image, Scan, ScanOptions, ScanStatus, scan};

fn pixels(drawn: &RgbImage) -> Image {
    let rgba = DynamicImage::from(drawn.clone()).into_rgba8();
    Image::from_rgba(drawn.width(), drawn.height(), &rgba).unwrap()
}

fn scanned(drawn: &RgbImage, original: Option<&RgbImage>) -> Result<Scan, tilewise::Error> {
    let (mut options, original) = (ScanOptions::default(), original.map(pixels));
    options.original = original.as_ref();
    scan(&pixels(drawn), &options)
}

/// The board and any goal as text, for a scan that has no doubts.
#[track_caller]
fn sure(found: Result<Scan, tilewise::Error>) -> String {
    let found = found.unwrap();
    assert_eq!((found.status, &found.doubts[..]), (ScanStatus::Read, &[][..]), "{}", found.board);
    found.goal.map_or(found.board.to_string(), |goal| format!("{} -> {goal}", found.board))
}

/// Checks the corners for a page whose board has these columns and rows.
#[track_caller]
fn assert_corners(found: &Scan, columns: u32, rows: u32) {
    let [left, top] = drawing::ORIGIN.map(|it| it - drawing::GAP / 2);
    let pitch = drawing::TILE + drawing::GAP;
    let (right, bottom) = (left + columns * pitch, top + rows * pitch);
    let drawn = [left, top, right, top, right, bottom, left, bottom];
    let is_near = |(found, drawn): (&f32, u32)| (found - drawn as f32).abs() < 5.0;
    assert!(found.corners.as_flattened().iter().zip(drawn).all(is_near), "{:?}", found.corners);
}
