//! `--picture`: the solution as an animated SVG or GIF.

use std::path::PathBuf;

use tilewise::{Arrangement, Goal, Observer, Options, Report, Task, picture};
use tilewise_frontend::Target;

use super::Recorder;
use crate::console::Console;
use crate::fatal::Fatal;

#[derive(clap::Args)]
pub struct PictureArgs {
    /// Draw the solution as an animated .svg or .gif, for boards up to 20x20
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
}

struct Picture {
    target: Target,
    /// For a board that brings none.
    goal: Goal,
}

impl PictureArgs {
    pub fn recorder(&self, options: &Options) -> Result<Option<Box<dyn Recorder>>, Fatal> {
        let Some(path) = &self.picture else { return Ok(None) };
        let target = Target::in_format("picture", path, &["svg", "gif"])?;
        Ok(Some(Box::new(Picture { target, goal: options.goal.clone() })))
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
            console.note([self.target.discard("no solution to draw")?]);
            return Ok(());
        };
        let task = &task.clone().with_goal(task.goal_or(&self.goal).clone());
        let drawn = match self.target.ends_in(&["svg"]) {
            true => picture::solution_svg(task, solution.slides()).map(String::into_bytes),
            false => picture::solution_gif(task, solution.slides()),
        };
        if drawn.is_err() {
            console.note([self.target.discard("the solution cannot be drawn")?]);
        }
        Ok(self.target.write(drawn?)?)
    }
}
