//! `--steps`: a row for each expansion, with the open and closed lists.

use std::path::Path;

use tilewise::steps::SearchSteps;
use tilewise::{Failure, Observer, Options, Report, Task};
use tilewise_frontend::Target;

use super::recorder::{Opened, Recorder};

pub fn open(path: &Path, _: &Options) -> Opened {
    Ok(Box::new(StepsFile(Target::in_format("steps", path, &["md", "csv", "html"])?)))
}

struct StepsFile(Target);

impl Observer for StepsFile {}

impl Recorder for StepsFile {
    fn finish(&self, _: &Task, report: &Report) -> Result<Option<String>, Failure> {
        let target = &self.0;
        let Some(steps) = &report.steps else {
            return target.discard("there was no search").map(Some);
        };
        let (text, most) = if target.ends_in(&["html"]) {
            (steps.html().to_string(), SearchSteps::MOST_PRINTED)
        } else if target.ends_in(&["csv"]) {
            (steps.csv().to_string(), SearchSteps::MOST_WRITTEN)
        } else {
            (steps.markdown().to_string(), SearchSteps::MOST_WRITTEN)
        };
        target.write(text)?;
        let (shown, all) = (most.min(steps.steps.len()), report.expanded);
        let note =
            || format!("{target} holds the first {shown} of {all} expansions, and the ending");
        Ok((all > shown as u64).then(note))
    }
}
