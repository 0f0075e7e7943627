//! `--picture`: the solution as an animated SVG or GIF.

use std::path::Path;

use tilewise::{Arrangement, Failure, Goal, Observer, Options, Report, Task, picture};
use tilewise_frontend::Target;

use super::recorder::{Opened, Recorder};

pub fn open(path: &Path, options: &Options) -> Opened {
    let target = Target::in_format("picture", path, &["svg", "gif"])?;
    Ok(Box::new(Picture { target, goal: options.goal.clone() }))
}

struct Picture {
    target: Target,
    /// For a board that brings none.
    goal: Goal,
}

impl Observer for Picture {}

impl Recorder for Picture {
    fn accept(&self, board: &Arrangement) -> Result<(), Failure> {
        // A size that can be drawn standing still can be drawn moving.
        picture::board_svg(&Goal::Standard.board(board.size())?, &Goal::Standard)?;
        Ok(())
    }

    fn finish(&self, task: &Task, report: &Report) -> Result<Option<String>, Failure> {
        let Some(solution) = report.solution() else {
            return self.target.discard("no solution to draw").map(Some);
        };
        let task = &task.clone().with_goal(task.goal_or(&self.goal).clone());
        let drawn = match self.target.ends_in(&["svg"]) {
            true => picture::solution_svg(task, solution.slides()).map(String::into_bytes),
            false => picture::solution_gif(task, solution.slides()),
        };
        match drawn {
            Ok(drawn) => self.target.write(drawn).map(|()| None),
            Err(error) => {
                let discarded = self.target.discard("the solution cannot be drawn")?;
                Err(Failure::from(error).after(discarded + ": "))
            }
        }
    }
}
