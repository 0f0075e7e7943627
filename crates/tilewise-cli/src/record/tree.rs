//! `--tree`: the whole search tree.

use std::path::PathBuf;

use tilewise::{Observer, Report, Task};
use tilewise_frontend::TreeFile;

use super::Recorder;
use crate::console::Console;
use crate::fatal::Fatal;

#[derive(clap::Args)]
pub struct TreeArgs {
    /// For the textbook searches, up to 100 cells: write every node that is generated, the first
    /// thousand as .svg or .dot, or the first million as .jsonl
    #[arg(long, value_name = "FILE")]
    pub tree: Option<PathBuf>,
}

impl TreeArgs {
    pub fn recorder(&self) -> Result<Option<Box<dyn Recorder>>, Fatal> {
        let Some(path) = &self.tree else { return Ok(None) };
        Ok(Some(Box::new(Tree(TreeFile::new(path)?))))
    }
}

struct Tree(TreeFile);

impl Observer for Tree {}

impl Recorder for Tree {
    fn finish(&self, _: &Task, report: &Report, console: &Console) -> Result<(), Fatal> {
        console.note(self.0.write(report.tree.as_ref())?);
        Ok(())
    }
}
