//! A scan of an image file, and its answer as text and as JSON.

use serde::Serialize;
use tilewise::scan::{Image, Scan, ScanOptions};
use tilewise::{Code, Failure, Goal, Setting, Size};

/// So many bytes at the start of a file tell whether it is an image.
pub const HEAD_BYTES: usize = 12;

/// The files of a scan, and what the user knows about the puzzle.
#[derive(Clone, Copy, Default)]
pub struct ScanInput<'a> {
    pub image: &'a [u8],
    pub original: Option<&'a [u8]>,
    pub goal: Option<&'a Goal>,
    pub size: Option<Size>,
    /// The x and y of each corner in turn.
    pub corners: Option<&'a [f32]>,
}

impl ScanInput<'_> {
    pub fn scan(self) -> Result<Scan, Failure> {
        let mut options = ScanOptions::default();
        (options.size, options.corners) = (self.size, self.corners.map(paired).transpose()?);
        let image = decode(self.image)?;
        let original = self.original.map(decode).transpose();
        let original = original.map_err(|cause| cause.after(Setting::named("original") + ": "))?;
        (options.original, options.goal) = (original.as_ref(), self.goal);
        Ok(tilewise::scan::scan(&image, &options)?)
    }
}

fn paired(numbers: &[f32]) -> Result<[[f32; 2]; 4], Failure> {
    let corners = numbers.as_chunks().0.try_into().ok().filter(|_| numbers.len() == 8);
    let cause = " must be four points, each an x and a y, clockwise from the top left";
    corners.ok_or_else(|| Failure::new(Code::BadOption, Setting::named("corners") + cause))
}

fn decode(bytes: &[u8]) -> Result<Image, Failure> {
    let Some(format) = unread_format(bytes) else { return Ok(Image::decode(bytes)?) };
    let cause = format!("this is {format}, which is not read: save it as PNG, JPEG or WebP");
    Err(Failure::new(Code::OtherFormat, cause))
}

/// The format that a file's signature names, if people keep images in it but a scan does not read it.
fn unread_format(head: &[u8]) -> Option<&'static str> {
    Some(match head {
        [_, _, _, _, b'f', b't', b'y', b'p', brand @ ..] => match brand {
            [b'a', b'v', b'i', ..] => "an AVIF image",
            [b'h', b'e', ..] | [b'm', b'i' | b's', b'f', ..] => "a HEIC image",
            _ => "a video",
        },
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => "a GIF image",
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => "a BMP image",
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => "a TIFF or raw image",
        [0xff, 0x0a, ..] | [0, 0, 0, 12, b'J', b'X', b'L', ..] => "a JPEG XL image",
        [b'%', b'P', b'D', b'F', b'-', ..] => "a PDF document",
        _ => return None,
    })
}

/// Whether a file that starts so is an image, in a format that is read or in another.
pub fn is_image(head: &[u8]) -> bool {
    Image::is_file(head) || unread_format(head).is_some()
}

/// `BOARD`, or `BOARD -> GOAL`, which the reader takes for the same puzzle.
pub fn puzzle_text(found: &Scan) -> String {
    found.goal.iter().fold(found.board.to_string(), |board, goal| format!("{board} -> {goal}"))
}

/// A scan as the JSON has it. Cells are counted from 1.
#[derive(Serialize)]
pub struct ScanRecord {
    pub status: String,
    pub board: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    pub kind: String,
    pub corners: [[f64; 2]; 4],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<usize>,
}

impl From<&Scan> for ScanRecord {
    fn from(found: &Scan) -> Self {
        let to_a_tenth = |pixels: f32| (f64::from(pixels) * 10.0).round() / 10.0;
        Self {
            status: found.status.to_string(),
            board: found.board.to_string(),
            goal: found.goal.as_ref().map(ToString::to_string),
            kind: found.kind.to_string(),
            corners: found.corners.map(|corner| corner.map(to_a_tenth)),
            doubts: found.doubts.iter().map(|cell| cell + 1).collect(),
        }
    }
}
