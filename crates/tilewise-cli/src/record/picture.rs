//! `--picture`: the solution as an animated SVG or GIF.

use std::path::PathBuf;

use tilewise::internal::Task;
use tilewise::{Arrangement, Goal, Observer, Options, Report, picture};
use tilewise_settings::Target;

use super::Recorder;
use crate::console::Console;
use crate::fatal::Fatal;

#[derive(clap::Args)]
pub struct PictureArgs {
    /// Draw the solution as an animated .svg or .gif, for boards up to 20x20
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
}

enum Format {
    Svg,
    Gif,
}

struct Picture {
    target: Target,
    format: Format,
    /// For a board that brings none.
    goal: Goal,
}

impl PictureArgs {
    pub fn recorder(&self, options: &Options) -> Result<Option<Box<dyn Recorder>>, Fatal> {
        let Some(path) = &self.picture else { return Ok(None) };
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Format::Svg,
            Some("gif") => Format::Gif,
            _ => {
                return Err(Fatal::usage(format!(
                    "--picture takes a file whose name ends in .svg or .gif, not {}",
                    path.display()
                )));
            }
        };
        Ok(Some(Box::new(Picture {
            target: Target::new(path)?,
            format,
            goal: options.goal.clone(),
        })))
    }
}

impl Observer for Picture {}

impl Recorder for Picture {
    fn accept(&self, board: &Arrangement) -> Result<(), Fatal> {
        // A size that can be drawn standing still can be drawn moving.
        picture::board_svg(&Goal::Standard.board(board.size())?, &Goal::Standard)?;
        Ok(())
    }

    fn finish(&self, task: &Task, report: &Report, console: &Console) -> Result<(), Fatal> {
        let Some(solution) = report.solution() else {
            let path = &self.target;
            console.say(format_args!("note: no solution to draw, so {path} was not written"));
            return Ok(());
        };
        let (goal, slides) = (task.goal_or(&self.goal), solution.slides());
        let bytes = match self.format {
            Format::Svg => picture::arrangement_svg(&task.board, goal, slides)?.into_bytes(),
            Format::Gif => picture::arrangement_gif(&task.board, goal, slides)?,
        };
        Ok(self.target.write(bytes)?)
    }
}
