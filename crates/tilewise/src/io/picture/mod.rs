//! Boards and solutions as pictures.
//!
//! A tile has the colour of its row in the goal, so a solved board shows even stripes. Where
//! tiles share their homes, as identical ones do, those share a colour instead. A block or a car
//! has a colour if the goal names it. Boards of
//! up to 20 columns and 20 rows are drawn, and up to 20,000 moves. Beyond that the numbers could
//! not be read nor the moves followed, and the functions return an error.
//!
//! The SVGs have no ids, style sheets or scripts, so any number of them can share a web page.
//!
//! ```
//! use tilewise::{Board, Options, Solver, picture};
//!
//! let board: Board = "1 2 3/0 4 6/7 5 8".parse()?;
//! let report = Solver::new().solve(&board, &Options::default())?;
//! let moves = report.solution().expect("this board is solvable").moves();
//! assert!(picture::solution_svg(&board, moves)?.starts_with("<svg"));
//! assert!(picture::solution_gif(&board, moves)?.starts_with(b"GIF89a"));
//! # Ok::<(), tilewise::Error>(())
//! ```

mod canvas;
mod colours;
mod gif;
mod lettering;
mod scene;
mod svg;
#[cfg(test)]
mod tests;

use crate::io::notation::after;
use crate::model::board::content::{Content, MoveSequence};
use crate::{Board, Code, Error, Goal, Slides};
use scene::Scene;

/// A still picture of `board`, coloured by the rows of `goal`.
///
/// It fails for a board that is too large to draw, or a goal that does not go with it.
///
/// ```
/// use tilewise::{Goal, picture};
///
/// let svg = picture::board_svg(&"1 2/0 3".parse()?, &Goal::Standard)?;
/// assert_eq!(svg.matches("<text").count(), 3);
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn board_svg<C: Content>(board: &Board<C>, goal: &Goal) -> Result<String, Error> {
    let task = board.to_task();
    let scene = Scene::new(task.start(), goal, &Slides::new(task.start().size()))?;
    Ok(svg::Svg(&scene).to_string())
}

/// An SVG that plays `moves` from `board` in a loop. A viewer that cannot animate shows `board`.
///
/// The goal of a [`Task`](crate::Task) gives the colours, or else the board where the moves end. It
/// fails for an illegal move, or for more than can be drawn.
pub fn solution_svg<C: Content>(board: &Board<C>, moves: &C::Moves) -> Result<String, Error> {
    Ok(svg::Svg(&animation(board, moves)?).to_string())
}

/// The animation of [`solution_svg`], as the bytes of a GIF file.
pub fn solution_gif<C: Content>(board: &Board<C>, moves: &C::Moves) -> Result<Vec<u8>, Error> {
    gif::encode(&animation(board, moves)?)
        .map_err(|cause| Error::new(Code::Internal, format!("cannot encode a GIF: {cause}")))
}

fn animation<C: Content>(board: &Board<C>, moves: &C::Moves) -> Result<Scene, Error> {
    let task = board.to_task();
    let slides = moves.to_slides(task.start());
    let end = after(task.start(), &slides)?.into();
    Scene::new(task.start(), task.goal_or(&end), &slides)
}
