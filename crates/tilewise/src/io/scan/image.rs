//! An image as the scanner takes it: checked against the limit, upright, and reduced.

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

    /// From four bytes for each pixel, row by row, as a browser's canvas has them.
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

#[cfg(feature = "scan")]
mod files {
    use std::io::Cursor;

    use ::image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage};

    use super::{Code, Error, Image, Raster, check_pixels, reduction};

    fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
        let is_read = |format: &ImageFormat| {
            matches!(format, ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)
        };
        ::image::guess_format(bytes).ok().filter(is_read)
    }

    fn damaged(error: ImageError) -> Error {
        Error::new(Code::Malformed, format!("the image cannot be decoded: {error}"))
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

    impl Image {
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
}
