//! `--picture`: the solution as an animated SVG or GIF.

use std::fs;
use std::path::PathBuf;

use tilewise::{Board, Goal, Observer, Options, Report, picture};

use super::Recorder;
use crate::console::Console;
use crate::failure::Failure;

#[derive(clap::Args)]
pub struct PictureArgs {
    /// Draw the solution as an animated .svg or .gif, for boards up to 20x20
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

enum Format {
    Svg,
    Gif,
}

struct Picture {
    path: PathBuf,
    format: Format,
}

impl PictureArgs {
    pub fn recorder(&self, _options: &Options) -> Result<Option<Box<dyn Recorder>>, Failure> {
        let Some(path) = self.picture.clone() else { return Ok(None) };
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Format::Svg,
            Some("gif") => Format::Gif,
            _ => {
                return Err(Failure::usage(format!(
                    "--picture takes a file whose name ends in .svg or .gif, not {}",
                    path.display()
                )));
            }
        };
        Ok(Some(Box::new(Picture { path, format })))
    }
}

impl Picture {
    fn unwritable(&self, cause: &std::io::Error) -> Failure {
        Failure::system(format_args!("cannot write {}", self.path.display()), cause)
    }
}

impl Observer for Picture {}

impl Recorder for Picture {
    fn accept(&self, board: &Board) -> Result<(), Failure> {
        // A board that can be drawn standing still can be drawn moving.
        picture::board_svg(board, &Goal::Standard)?;
        // A mistyped folder should not cost a long search.
        let folder = self.path.with_file_name(".");
        fs::metadata(folder).map(drop).map_err(|cause| self.unwritable(&cause))
    }

    fn finish(&self, board: &Board, report: &Report, console: &Console) -> Result<(), Failure> {
        let Some(solution) = report.solution() else {
            let path = self.path.display();
            console.say(format_args!("note: no solution to draw, so {path} was not written"));
            return Ok(());
        };
        let bytes = match self.format {
            Format::Svg => picture::solution_svg(board, solution.moves())?.into_bytes(),
            Format::Gif => picture::solution_gif(board, solution.moves())?,
        };
        fs::write(&self.path, bytes).map_err(|cause| self.unwritable(&cause))
    }
}
