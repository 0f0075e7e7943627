//! Files that take any name, and so may get one that promises another format.

use std::path::Path;

/// Extensions by which other programs choose how to open a file. Any other promises nothing.
const PROMISING: &str = "avif bmp eps gif jpeg jpg mp4 pdf png ps svg tif tiff webm webp \
    csv doc docx dot gml graphml gv htm html json jsonl md ndjson ods tex toml tsv xls xlsx xml \
    yaml yml 7z bz2 db gz h5 npy npz parquet pickle pkl sqlite tar xz zip zst";

/// What a file holds.
#[derive(Clone, Copy)]
pub struct Format {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
}

impl Format {
    pub const CHECKPOINT: Self = Self { name: "a checkpoint in plain text", extensions: &[] };
    pub const GRAPH: Self = Self { name: "a Graphviz tree", extensions: &["dot", "gv"] };
    pub const LINES: Self = Self { name: "JSON lines", extensions: &["jsonl", "ndjson"] };
    pub const SVG: Self = Self { name: "SVG", extensions: &["svg"] };

    /// Whether the name of `path` asks for this format.
    pub fn is_named_by(self, path: &Path) -> bool {
        has_extension(path, self.extensions.iter().copied())
    }

    /// For the user, if the name of `path` asks for another format.
    pub fn note(self, path: &Path) -> Option<String> {
        let misleads = has_extension(path, PROMISING.split(' ')) && !self.is_named_by(path);
        misleads.then(|| format!("{} will hold {}, despite its name", path.display(), self.name))
    }
}

fn has_extension<'a>(path: &Path, mut among: impl Iterator<Item = &'a str>) -> bool {
    path.extension().is_some_and(|own| among.any(|other| own.eq_ignore_ascii_case(other)))
}
