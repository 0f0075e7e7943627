//! Reads a board from a screenshot or a photo.
//!
//! ```no_run
//! use tilewise::scan::{Image, ScanOptions, ScanStatus, scan};
//!
//! let image = Image::decode(&std::fs::read("screenshot.png")?)?;
//! let found = scan(&image, &ScanOptions::default())?;
//! if found.status == ScanStatus::Read {
//!     let report = tilewise::Solver::new().solve(&found.task(), &Default::default())?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The tiles may have numbers, or be the pieces of a picture. A scan takes one thread and no clock,
//! so the same image always gives the same answer.

mod answer;
mod geometry;
mod image;
mod interpretation;
mod numbers;
mod pieces;
mod raster;
mod viewport;

pub use self::image::Image;
pub use answer::{Scan, ScanStatus, TileKind};
use geometry::Homography;
use interpretation::Interpretation;
use raster::Raster;
use viewport::Viewport;

use crate::model::failure::refuse;
use crate::model::message::setting;
use crate::{Code, Error, Failure, Goal, Size};

/// For the program that fits the classifier of numerals.
#[doc(hidden)]
pub mod training {
    pub use super::geometry::Area;
    pub use super::numbers::blobs::{Blob, find_blobs};
    pub use super::numbers::classifier::{CLASSES, Dense, LAYERS, NOT_A_NUMBER, encode, softmax};
    pub use super::numbers::features::{FEATURES, features};
    pub use super::raster::Plane;
}

/// The most cells of a board that can be read.
const MOST_CELLS: usize = 49;
/// A working copy with a shorter side than this shows no board.
const LEAST_SIDE: usize = 24;

/// What is known about an image. All of it is optional.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ScanOptions<'a> {
    /// The whole picture, or the solved puzzle, at any scale and with any margin. For numbered
    /// tiles it gives the goal.
    pub original: Option<&'a Image>,
    /// The goal of numbered tiles, in place of the standard one. It must be a single board. A
    /// reading that cannot reach it is in doubt.
    pub goal: Option<&'a Goal>,
    /// The board's columns and rows.
    pub size: Option<Size>,
    /// The grid's corners, as in [`Scan::corners`]. With a size too, there is always a best guess.
    pub corners: Option<[[f32; 2]; 4]>,
}

/// Finds the board in `image`, and reads it. It fails with [`Code::NoBoard`] if there is none,
/// and with [`Code::GoalMismatch`] if the image clearly has another goal than the given one.
pub fn scan(image: &Image, options: &ScanOptions) -> Result<Scan, Error> {
    let is_unread = |size: Size| size.is_line() || size.cells() > MOST_CELLS;
    let complaint = format!(" must have two rows, two columns and at most {MOST_CELLS} cells");
    refuse(options.size.is_some_and(is_unread), "size", &complaint)?;
    let complaint = " must be one board of the numbers from 1 and a blank";
    refuse(options.goal.is_some_and(|goal| !goal.is_one_board()), "goal", complaint)?;
    let no_board = || Error::new(Code::NoBoard, "no sliding puzzle was found in the image");
    let raster = usable(image).ok_or_else(no_board)?;
    let factor = image.factor as f32;
    let view = match options.corners {
        None => Viewport::whole(raster, options.size),
        Some(corners) => {
            let corners = corners.map(|corner| corner.map(|it| it / factor));
            let bounds = raster.area().scaled(1.5, 1.5);
            let is_near = |&[x, y]: &[f32; 2]| {
                (bounds.left..bounds.right).contains(&x) && (bounds.top..bounds.bottom).contains(&y)
            };
            refuse(!corners.iter().all(is_near), "corners", " must lie in the image")?;
            let view = Viewport::inside(raster, corners, options.size);
            refuse(view.is_none(), "corners", " must run clockwise round the grid")?;
            view.ok_or_else(no_board)?
        }
    };
    let original = options.original.and_then(usable);
    let found = interpret(&view, original, options.goal).ok_or_else(no_board)?;
    let to_full = view.outwards.then(&Homography::scaling([factor; 2], [0.0; 2]));
    let found = found.seen_through(&to_full).to_scan()?;
    options.goal.map_or(Ok(()), |goal| check_goal(&found, goal)).map(|()| found)
}

/// A picture, a numbered original, and tiles that count from 2 each have a goal of their own.
fn check_goal(found: &Scan, given: &Goal) -> Result<(), Error> {
    let size = found.board.size();
    let (own, given) = (found.goal.clone().map_or(Goal::Standard, Goal::from), given.board(size)?);
    if found.status == ScanStatus::Unsure || given.is_solved(&own) {
        return Ok(());
    }
    let cause = format!("the image has its own goal, {own}, which differs from ");
    Err(Failure::new(Code::GoalMismatch, &*cause + setting("goal")).into())
}

fn usable(image: &Image) -> Option<&Raster> {
    Some(&image.raster).filter(|it| it.width.min(it.height) >= LEAST_SIDE)
}

/// Numbers come first, since they say more than a picture behind them. Doubtful ones may be a list of
/// scores beside a picture.
fn interpret(
    view: &Viewport,
    original: Option<&Raster>,
    goal: Option<&Goal>,
) -> Option<Interpretation> {
    let with_goal = |found| numbers::with_goal(found, original, goal);
    let numbered = numbers::read(view).or_else(|| numbers::guess(view)).map(with_goal);
    if numbered.as_ref().is_some_and(Interpretation::is_sure) {
        return numbered;
    }
    match (numbered, pieces::read(view, original)) {
        (_, Some(picture)) if picture.is_sure() => Some(picture),
        (Some(numbered), Some(picture)) if picture.extent() > 1.2 * numbered.extent() => {
            Some(picture)
        }
        (None, picture) if view.outline.is_none() => {
            numbers::read_turned(view).map(with_goal).or(picture)
        }
        (None, None) => pieces::guess(view, original),
        (numbered, picture) => numbered.or(picture),
    }
}
