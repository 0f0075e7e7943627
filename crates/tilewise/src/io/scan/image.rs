//! An image as the scanner takes it: checked against the limit, upright, and reduced.

use std::fmt::Display;
use std::io::Cursor;

use ::image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage};

use super::raster::Raster;
use crate::{Code, Error};

/// The working copy has at most this many pixels, so that a Full HD screenshot stays as it is.
const WORKING_PIXELS: usize = 2_400_000;
const WORKING_SIDE: usize = 4096;

/// A screenshot or a photo. It keeps only a reduced copy, of a few megabytes at most.
#[derive(Clone, derive_more::Debug)]
pub struct Image {
    #[debug(skip)]
    pub(super) raster: Raster,
    /// How many pixels of the full image make one of the copy, along each side.
    pub(super) factor: usize,
}

impl Image {
    /// An image with more pixels is refused. Phone cameras have up to 200 million. For colours of
    /// 16 bits the limit is half of this.
    pub const MAX_PIXELS: u64 = 320_000_000;

    /// From four bytes for each pixel, row by row, as a capture of the screen has them.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self, Error> {
        check_pixels(width, height, Self::MAX_PIXELS)?;
        let (needed, given) = (4 * u64::from(width) * u64::from(height), bytes.len() as u64);
        if needed != given {
            let cause = format!("{width}x{height} pixels take {needed} bytes, not {given}");
            return Err(Error::new(Code::Malformed, cause));
        }
        let factor = reduction(width, height);
        Ok(Self { raster: Raster::reduced::<4>(bytes, width as usize, factor), factor })
    }

    /// Whether these bytes begin as a PNG, JPEG or WebP file does. The first 12 are enough.
    pub fn is_file(bytes: &[u8]) -> bool {
        format_of(bytes).is_some()
    }

    /// From a PNG, JPEG or WebP file, turned upright as its EXIF orientation says. An image
    /// above [`Image::MAX_PIXELS`] is refused from its header.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let other = || Error::new(Code::OtherFormat, "this is not a PNG, JPEG or WebP image");
        let format = format_of(bytes).ok_or_else(other)?;
        let reader = ImageReader::with_format(Cursor::new(bytes), format);
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        // Colours of 16 bits take twice the memory, so half as many are allowed.
        let is_deep = decoder.color_type().bytes_per_pixel() > 4;
        check_pixels(width, height, Self::MAX_PIXELS >> u8::from(is_deep))?;
        if format == ImageFormat::Jpeg && is_cut_short(bytes) {
            return Err(damaged("its file is cut short"));
        }
        let orientation = decoder.orientation().map_err(damaged)?;
        let factor = reduction(width, height);
        let raster = reduced(&DynamicImage::from_decoder(decoder).map_err(damaged)?, factor);

        // The reduced copy is much quicker to turn than the full image.
        let (width, height) = (raster.width as u32, raster.height as u32);
        let copy = RgbImage::from_raw(width, height, raster.pixels.into_flattened());
        let mut upright = DynamicImage::from(copy.unwrap_or_default());
        upright.apply_orientation(orientation);
        let (width, height) = (upright.width() as usize, upright.height() as usize);
        let pixels = upright.as_bytes().as_chunks().0.to_vec();
        Ok(Self { raster: Raster { width, height, pixels }, factor })
    }
}

/// The least factor that gives a working copy.
fn reduction(width: u32, height: u32) -> usize {
    let (width, height) = (width as usize, height as usize);
    let mut factor = width.max(height).div_ceil(WORKING_SIDE).max(1);
    while (width / factor) * (height / factor) > WORKING_PIXELS {
        factor += 1;
    }
    factor
}

fn check_pixels(width: u32, height: u32, most: u64) -> Result<(), Error> {
    if u64::from(width) * u64::from(height) <= most {
        return Ok(());
    }
    let most = most / 1_000_000;
    let cause = format!("the image has {width}x{height} pixels, and the limit is {most} million");
    Err(Error::new(Code::TooLarge, cause))
}

fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    let is_read = |format: &ImageFormat| {
        matches!(format, ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)
    };
    ::image::guess_format(bytes).ok().filter(is_read)
}

fn damaged(cause: impl Display) -> Error {
    Error::new(Code::Malformed, format!("the image cannot be decoded: {cause}"))
}

/// Other kinds of pixel are converted a few rows at a time, so that no second full copy is made.
fn reduced(full: &DynamicImage, factor: usize) -> Raster {
    let width = full.width() as usize;
    match full {
        DynamicImage::ImageRgb8(it) => Raster::reduced::<3>(it, width, factor),
        DynamicImage::ImageRgba8(it) => Raster::reduced::<4>(it, width, factor),
        _ => {
            let height = full.height() as usize / factor;
            let rows = (0..height).flat_map(|y| {
                let band = full.crop_imm(0, (y * factor) as u32, full.width(), factor as u32);
                Raster::reduced::<4>(&band.into_rgba8(), width, factor).pixels
            });
            Raster { width: width / factor, height, pixels: rows.collect() }
        }
    }
}

/// Whether a JPEG's compressed data lack their end marker. The decoder would make the rest grey,
/// and what is left of a board can pass for a smaller one.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // The segments before the data are skipped, since a thumbnail in one has markers of its own.
    let mut at = 2;
    while let Some(&[0xff, marker, high, low, ref rest @ ..]) = jpeg.get(at..) {
        match marker {
            START_OF_SCAN => return !rest.windows(2).rev().any(|it| it == END_OF_IMAGE),
            0xff => at += 1,
            _ => at += 2 + usize::from(u16::from_be_bytes([high, low])),
        }
    }
    false
}
