//! `--tree`: the whole search tree, in the format that the file's name asks for.

use std::io::{self, Write};
use std::path::Path;

use tilewise::{Failure, Observer, Options, Report, SearchTree, Task};
use tilewise_frontend::Target;

use super::recorder::{Opened, Recorder};

pub fn open(path: &Path, _: &Options) -> Opened {
    Ok(Box::new(TreeFile(Target::in_format("tree", path, &["svg", "dot", "jsonl"])?)))
}

struct TreeFile(Target);

impl TreeFile {
    /// Gives the most nodes that the format takes.
    fn fill(&self, tree: &SearchTree) -> io::Result<usize> {
        let mut file = self.0.create()?;
        let most = if self.0.ends_in(&["svg"]) {
            write!(file, "{}", tree.svg()).map(|()| SearchTree::MOST_DRAWN)
        } else if self.0.ends_in(&["dot"]) {
            write!(file, "{}", tree.dot()).map(|()| SearchTree::MOST_DRAWN)
        } else {
            write!(file, "{}", tree.json_lines()).map(|()| tree.recorded())
        }?;
        file.flush().map(|()| most)
    }
}

impl Observer for TreeFile {}

impl Recorder for TreeFile {
    fn finish(&self, _: &Task, report: &Report) -> Result<Option<String>, Failure> {
        let target = &self.0;
        let Some(tree) = &report.tree else {
            return target.discard("there was no search").map(Some);
        };
        let (most, all) =
            (self.fill(tree).map_err(|cause| target.unwritable(&cause))?, tree.nodes());
        Ok((all > most as u64).then(|| format!("{target} holds the first {most} of {all} nodes")))
    }
}
