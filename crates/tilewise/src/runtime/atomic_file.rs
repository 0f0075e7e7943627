//! Replacing a file in one step, so that a reader or a kill meets either the old one or the new.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

/// A file that is being written is named `NAME.tilewise-RANDOM.partial`.
const INFIX: &str = ".tilewise-";
const SUFFIX: &str = ".partial";

/// A new file beside `path`, which is removed when it is dropped. Its name is its own, since locks
/// do not keep rival writers apart on every file system.
pub(crate) fn partial(path: &Path) -> io::Result<NamedTempFile> {
    let mut prefix = path.file_name().unwrap_or_default().to_owned();
    prefix.push(INFIX);
    // Left to itself, `tempfile` would let nobody but the owner read it.
    let create = |path: &Path| File::create_new(path);
    Builder::new().prefix(&prefix).suffix(SUFFIX).make_in(path.with_file_name(""), create)
}

/// The name that a partial file was to get.
pub(crate) fn completed_name(partial: &str) -> Option<&str> {
    Some(partial.strip_suffix(SUFFIX)?.rsplit_once(INFIX)?.0)
}

/// Makes `path` hold what `write` writes, or leaves it as it was.
///
/// A symbolic link is itself replaced: in a shared folder, it could lead to any file of the user's.
pub(crate) fn replace<T>(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<T>,
) -> io::Result<T> {
    let mut file = partial(path)?;
    let result = write(file.as_file_mut())?;
    // This closes it. Until then, NFS need not show its content to other machines.
    let mut written = file.into_temp_path();
    // On Windows, `persist` could not replace a file that a reader has open.
    fs::rename(&written, path)?;
    written.disable_cleanup(true);
    Ok(result)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn put(path: &Path, text: &str) -> io::Result<()> {
        replace(path, |file| file.write_all(text.as_bytes()))
    }

    #[test]
    fn a_rival_an_open_reader_and_a_failure_spoil_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        put(&path, "old").unwrap();
        let reader = File::open(&path).unwrap();
        let interrupted = |file: &mut File| {
            file.write_all(b"first ")?;
            put(&path, "the rival's")?;
            file.write_all(b"and last")
        };
        replace(&path, interrupted).unwrap();
        replace(&path, |_| Err::<(), _>(io::ErrorKind::StorageFull.into())).unwrap_err();
        assert_eq!(io::read_to_string(reader).unwrap(), "old");
        assert_eq!(fs::read_to_string(&path).unwrap(), "first and last");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_not_followed_and_the_permissions_are_those_of_any_new_file() {
        let folder = tempfile::tempdir().unwrap();
        let [path, link] = ["file", "link"].map(|name| folder.path().join(name));
        let usual = File::create(&path).unwrap().metadata().unwrap().permissions();
        std::os::unix::fs::symlink("file", &link).unwrap();
        put(&link, "new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "");
        assert_eq!(fs::symlink_metadata(&link).unwrap().permissions(), usual);
    }
}
