//! Formats, orientation, and images that are too large, too small or damaged.

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgba, RgbaImage, imageops};
use tilewise::scan::{Image, Scan, ScanOptions, scan};
use tilewise::{Error, Size};

use crate::drawing::{PAPER, file, numbered, waves};
use crate::{assert_corners, pixels, sure};

const BOARD: &str = "4 1 3/7 2 6/0 5 8";

fn read(bytes: &[u8]) -> Result<Scan, Error> {
    scan(&Image::decode(bytes)?, &ScanOptions::default())
}

#[test]
fn each_format_and_kind_of_pixel_is_read() {
    let drawn = DynamicImage::from(numbered(BOARD));
    let mut transparent = drawn.to_rgba8();
    transparent.pixels_mut().filter(|it| it.0[..3] == PAPER.0).for_each(|it| *it = Rgba([0; 4]));
    for bytes in [
        file(drawn.clone(), ImageFormat::Jpeg),
        file(drawn.clone(), ImageFormat::WebP),
        file(drawn.to_luma8(), ImageFormat::Png),
        file(drawn.to_rgba16(), ImageFormat::Png),
        file(transparent, ImageFormat::Png),
    ] {
        assert!(Image::is_file(&bytes[..12]));
        assert_eq!(sure(read(&bytes)), BOARD);
    }
}

#[test]
fn corners_refer_to_the_upright_image() {
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    // One TIFF entry: the orientation, 0x112, is 6, which asks for a quarter turn to the right.
    let exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder.encode_image(&imageops::rotate270(&numbered(BOARD))).unwrap();
    let found = read(&bytes).unwrap();
    assert_corners(&found, 3, 3);
    assert_eq!(sure(Ok(found)), BOARD);
}

#[test]
fn corners_refer_to_the_full_image_and_not_the_reduced_copy() {
    let mut long = RgbaImage::from_pixel(4200, 330, Rgba([255; 4]));
    imageops::replace(&mut long, &DynamicImage::from(numbered(BOARD)).into_rgba8(), 0, 0);
    let image = Image::from_rgba(4200, 330, &long).unwrap();
    assert_corners(&scan(&image, &ScanOptions::default()).unwrap(), 3, 3);
}

#[test]
fn grey_pixels_are_reduced_as_coloured_ones_are() {
    let mut long = image::GrayImage::from_pixel(4201, 331, image::Luma([230]));
    imageops::replace(&mut long, &DynamicImage::from(numbered(BOARD)).into_luma8(), 0, 0);
    let coloured = read(&file(DynamicImage::from(long.clone()).into_rgb8(), ImageFormat::Png));
    assert_eq!(read(&file(long, ImageFormat::Png)).unwrap(), coloured.unwrap());
}

#[test]
fn a_huge_image_is_refused_by_its_header() {
    let mut bytes = file(waves(0, 16, 16), ImageFormat::Jpeg);
    let frame = bytes.windows(2).position(|it| it == [0xff, 0xc0]).unwrap();
    bytes[frame + 5..frame + 9].fill(0x50);
    let error = Image::decode(&bytes).unwrap_err();
    assert_eq!(error.code(), "too-large");
    assert!(error.to_string().contains("20560x20560"), "{error}");
    assert_eq!(Image::from_rgba(u32::MAX, u32::MAX, &[]).unwrap_err().code(), "too-large");
}

#[test]
fn other_bytes_are_refused() {
    let png = file(waves(0, 40, 40), ImageFormat::Png);
    assert_eq!(read(&png[..png.len() / 2]).unwrap_err().code(), "malformed");
    assert_eq!(read(b"GIF89a and so on").unwrap_err().code(), "other-format");
    assert_eq!(Image::from_rgba(2, 2, &[0; 15]).unwrap_err().code(), "malformed");
    assert!(!Image::is_file(BOARD.as_bytes()));
}

#[test]
fn a_jpeg_that_is_cut_short_is_refused_and_one_with_a_trailer_is_read() {
    // The first three rows are a board of their own.
    let board = "1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12";
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(file(waves(0, 16, 16), ImageFormat::Jpeg)).unwrap();
    encoder.encode_image(&numbered(board)).unwrap();
    for tenths in 3..10 {
        let error = Image::decode(&bytes[..bytes.len() * tenths / 10]).unwrap_err();
        assert!(error.code() == "malformed" && error.to_string().contains("cut short"), "{error}");
    }
    bytes.extend(b"a phone's video \xff\xda and so on");
    assert_eq!(read(&bytes).unwrap().board.to_string(), board);
}

#[test]
fn degenerate_images_have_no_board_and_are_no_original() {
    let board = pixels(&numbered(BOARD));
    for (width, height) in
        [(0, 0), (0, 9), (9, 0), (1, 1), (24, 24), (1, 9000), (4000, 25), (25, 900)]
    {
        let image = pixels(&waves(1, width, height));
        let mut options = ScanOptions::default();
        assert_eq!(scan(&image, &options).unwrap_err().code(), "no-board", "{width}x{height}");
        options.original = Some(&image);
        assert_eq!(sure(scan(&board, &options)), BOARD);
        // With a size and corners there is a best guess even where the grid holds nothing.
        options.size = Size::new(4, 2).ok();
        options.corners = Some([[0.0, 0.0], [300.0, 0.0], [300.0, 9.0], [0.0, 9.0]]);
        assert!(!scan(&board, &options).unwrap().doubts.is_empty());
    }
}
