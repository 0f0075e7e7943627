//! A search tree as a file, in the format that its name asks for.

use std::io::{self, Write};
use std::path::Path;

use tilewise::SearchTree;
use tilewise::internal::{Code, Failure, MOST_DRAWN, setting};

use crate::{Format, Target};

pub struct TreeFile(Target);

impl TreeFile {
    pub fn new(path: &Path) -> Result<Self, Failure> {
        if [Format::SVG, Format::GRAPH, Format::LINES].iter().any(|it| it.is_named_by(path)) {
            return Target::new(path).map(Self);
        }
        let cause =
            format!(" takes a name that ends in .svg, .dot or .jsonl, not {}", path.display());
        Err(Failure::new(Code::BadOption, setting("tree") + cause))
    }

    /// Gives a note for the user unless the file now holds a whole tree.
    pub fn write(&self, tree: Option<&SearchTree>) -> Result<Option<String>, Failure> {
        let target = &self.0;
        let Some(tree) = tree else {
            return Ok(Some(format!("there was no search, so {target} was not written")));
        };
        let (most, all) =
            (self.fill(tree).map_err(|cause| target.unwritable(&cause))?, tree.nodes());
        Ok((all > most as u64).then(|| format!("{target} holds the first {most} of {all} nodes")))
    }

    /// Gives the most nodes that the format takes.
    fn fill(&self, tree: &SearchTree) -> io::Result<usize> {
        let (path, mut file) = (&self.0.0, self.0.create()?);
        let most = if Format::LINES.is_named_by(path) {
            write!(file, "{}", tree.json_lines()).map(|()| tree.recorded())
        } else if Format::GRAPH.is_named_by(path) {
            write!(file, "{}", tree.dot()).map(|()| MOST_DRAWN)
        } else {
            write!(file, "{}", tree.svg()).map(|()| MOST_DRAWN)
        }?;
        file.flush().map(|()| most)
    }
}
