//! A search tree as a file, in the format that its name asks for.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tilewise::SearchTree;
use tilewise::internal::{Code, Failure, MOST_DRAWN, MOST_NODES, setting};

use crate::Format;

pub struct TreeFile(PathBuf);

impl TreeFile {
    pub fn new(path: &Path) -> Result<Self, Failure> {
        if [Format::SVG, Format::GRAPH, Format::LINES].iter().any(|it| it.is_named_by(path)) {
            return Ok(Self(path.into()));
        }
        let cause =
            format!(" takes a name that ends in .svg, .dot or .jsonl, not {}", path.display());
        Err(Failure::new(Code::BadOption, setting("tree") + cause))
    }

    /// Gives a note for the user unless the file now holds a whole tree.
    pub fn write(&self, tree: Option<&SearchTree>) -> io::Result<Option<String>> {
        let (path, name) = (&self.0, self.0.display());
        let Some(tree) = tree else {
            return Ok(Some(format!("there was no search, so {name} was not written")));
        };
        let mut file = BufWriter::new(File::create(path)?);
        let most = if Format::LINES.is_named_by(path) {
            write!(file, "{}", tree.json_lines()).map(|()| MOST_NODES)
        } else if Format::GRAPH.is_named_by(path) {
            write!(file, "{}", tree.dot()).map(|()| MOST_DRAWN)
        } else {
            write!(file, "{}", tree.svg()).map(|()| MOST_DRAWN)
        }?;
        file.flush()?;
        let all = tree.nodes();
        Ok((all > most as u64).then(|| format!("{name} holds the first {most} of {all} nodes")))
    }
}
