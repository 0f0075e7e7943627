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
    /// An image with more pixels is refused. Phone cameras have up to 200 million.
    pub const MAX_PIXELS: u64 = 320_000_000;

    /// From four bytes for each pixel, row by row, as a browser's canvas has them.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self, Error> {
        check_pixels(width, height)?;
        let (needed, given) = (4 * u64::from(width) * u64::from(height), bytes.len() as u64);
        if needed != given {
            let cause = format!("{width}x{height} pixels take {needed} bytes, not {given}");
            return Err(Error::new(Code::Malformed, cause));
        }
        Ok(Self::reduced::<4>(width, height, bytes))
    }

    fn reduced<const CHANNELS: usize>(width: u32, height: u32, bytes: &[u8]) -> Self {
        let (width, height) = (width as usize, height as usize);
        let mut factor = width.max(height).div_ceil(WORKING_SIDE).max(1);
        while (width / factor) * (height / factor) > WORKING_PIXELS {
            factor += 1;
        }
        Self { raster: Raster::reduced::<CHANNELS>(bytes, width, factor), factor }
    }
}

fn check_pixels(width: u32, height: u32) -> Result<(), Error> {
    if u64::from(width) * u64::from(height) <= Image::MAX_PIXELS {
        return Ok(());
    }
    let most = Image::MAX_PIXELS / 1_000_000;
    let cause = format!("the image has {width}x{height} pixels, and the limit is {most} million");
    Err(Error::new(Code::TooLarge, cause))
}

#[cfg(feature = "scan")]
mod files {
    use std::io::Cursor;

    use ::image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage};

    use super::{Code, Error, Image, Raster, check_pixels};

    fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
        let is_read = |format: &ImageFormat| {
            matches!(format, ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)
        };
        ::image::guess_format(bytes).ok().filter(is_read)
    }

    fn damaged(error: ImageError) -> Error {
        Error::new(Code::Malformed, format!("the image cannot be decoded: {error}"))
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
            check_pixels(width, height)?;
            let orientation = decoder.orientation().map_err(damaged)?;
            let full = DynamicImage::from_decoder(decoder).map_err(damaged)?;
            let Self { raster, factor } = if full.color().has_alpha() {
                Self::reduced::<4>(width, height, &full.into_rgba8())
            } else {
                Self::reduced::<3>(width, height, &full.into_rgb8())
            };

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
