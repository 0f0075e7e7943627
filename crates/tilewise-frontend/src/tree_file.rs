//! A search tree as a file, in the format that its name asks for.

use std::io::{self, Write};
use std::path::Path;

use tilewise::{Failure, SearchTree};

use crate::Target;

pub struct TreeFile(Target);

impl TreeFile {
    pub fn new(path: &Path) -> Result<Self, Failure> {
        Target::in_format("tree", path, &["svg", "dot", "jsonl"]).map(Self)
    }

    /// Gives a note for the user unless the file now holds a whole tree.
    pub fn write(&self, tree: Option<&SearchTree>) -> Result<Option<String>, Failure> {
        let target = &self.0;
        let Some(tree) = tree else { return target.discard("there was no search").map(Some) };
        let (most, all) =
            (self.fill(tree).map_err(|cause| target.unwritable(&cause))?, tree.nodes());
        Ok((all > most as u64).then(|| format!("{target} holds the first {most} of {all} nodes")))
    }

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
