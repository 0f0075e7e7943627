//! A file that the user has named for a picture, a chart or a record.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use tilewise::{Code, Failure, Message, Setting};

/// The extensions by which other programs choose how to open a file. Any other names no format.
const FORMAT_EXTENSIONS: &str = "apng avif bmp eps gif heic ico jpeg jpg mov mp4 pdf png ps svg svgz \
    tif tiff webm webp csv doc docx dot gexf gml graphml htm html ipynb json jsonl md ods \
    odt ppt pptx rtf tab tex toml tsv xls xlsm xlsx xml yaml yml 7z arrow bz2 db feather gz h5 hdf5 \
    mat npy npz parquet pickle pkl rar sqlite tar tgz xz zip zst";

/// It is checked before the work, and written during or after it.
pub struct Target(PathBuf);

impl Target {
    /// A file for the `option`, in one of the formats that its `extensions` name.
    pub fn in_format(
        option: &'static str,
        path: &Path,
        extensions: &[&str],
    ) -> Result<Self, Failure> {
        match has_extension(path, extensions.iter().copied()) {
            true => Self::new(path),
            false => Err(wrong_name(option, path, &endings(extensions))),
        }
    }

    /// The same for plain text, which may also have a name that says no format, such as `out.txt`.
    pub fn for_text(
        option: &'static str,
        path: &Path,
        extensions: &[&str],
    ) -> Result<Self, Failure> {
        if names_no_format(path) {
            Self::new(path)
        } else {
            Self::in_format(option, path, extensions)
        }
    }

    /// Fails if the folder is missing or the file may not be written, which should not cost a long
    /// search. An earlier file stays as it is for now.
    fn new(path: &Path) -> Result<Self, Failure> {
        let target = Self(path.to_owned());
        // Opening a pipe would wait for its reader.
        let usable = match path.is_file() || path.is_dir() {
            true => fs::File::options().append(true).open(path).map(drop),
            false => fs::metadata(path.with_file_name(".")).map(drop),
        };
        usable.map_err(|cause| target.unwritable(&cause))?;
        Ok(target)
    }

    /// Whether its name ends in one of these, in either letter case.
    pub fn ends_in(&self, extensions: &[&str]) -> bool {
        has_extension(&self.0, extensions.iter().copied())
    }

    pub fn create(&self) -> io::Result<io::BufWriter<fs::File>> {
        fs::File::create(&self.0).map(io::BufWriter::new)
    }

    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
        fs::write(&self.0, bytes).map_err(|cause| self.unwritable(&cause))
    }

    /// For work that has given nothing to write: removes the file of an earlier run, which would
    /// pass for this one's result. It gives a note for the user that starts with `why`.
    pub fn discard(&self, why: &str) -> Result<String, Failure> {
        if !self.0.is_file() {
            return Ok(format!("{why}, so {self} was not written"));
        }
        fs::remove_file(&self.0).map_err(|cause| self.unwritable(&cause))?;
        Ok(format!("{why}, so {self} was not written, and the earlier one was removed"))
    }

    pub fn unwritable(&self, cause: &io::Error) -> Failure {
        Failure::new(Code::System, format!("cannot write {self}: {cause}"))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(f)
    }
}

/// Fails if a new checkpoint would get the name of another format. One that exists opens under any.
pub fn check_checkpoint_name(path: &Path) -> Result<(), Failure> {
    match names_no_format(path) || path.is_file() {
        true => Ok(()),
        false => Err(wrong_name(
            "checkpoint",
            path,
            ".checkpoint, or in anything that names no other format",
        )),
    }
}

/// `-` stands for standard output in other programs, so it is taken for no file's name.
fn names_no_format(path: &Path) -> bool {
    path != Path::new("-") && !has_extension(path, FORMAT_EXTENSIONS.split(' '))
}

fn has_extension<'a>(path: &Path, mut among: impl Iterator<Item = &'a str>) -> bool {
    let own = path.extension().unwrap_or_default().to_ascii_lowercase();
    // These two formats have a second extension each.
    let own = match own.to_str() {
        Some("gv") => "dot",
        Some("ndjson") => "jsonl",
        own => own.unwrap_or_default(),
    };
    among.any(|other| own == other)
}

/// ".svg, .dot or .jsonl"
fn endings(extensions: &[&str]) -> String {
    match extensions {
        [first @ .., last] if !first.is_empty() => format!(".{} or .{last}", first.join(", .")),
        _ => format!(".{}", extensions.concat()),
    }
}

fn wrong_name(option: &'static str, path: &Path, endings: &str) -> Failure {
    let cause = format!(" takes a file whose name ends in {endings}, not {}", path.display());
    Failure::new(Code::BadOption, Message::from(Setting::named(option)) + cause)
}
