//! The text or the file that a Python value stands for.

use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use tilewise::Message;
use tilewise::{Arrangement, ReadOptions, Reader};

use crate::{exit, keywords, note};

/// Text or a file, about to be read.
pub struct Source {
    pub reader: Reader<Box<dyn Read + Send>, Arrangement>,
    pub origin: Origin,
}

/// Where the bytes of a [`Source`] come from.
pub struct Origin {
    pub file: Option<String>,
    /// The exceptions of a file, which the reader sees only as a failure to read.
    raised: Option<Receiver<PyErr>>,
}

impl Source {
    /// `None` for a value that is neither text nor a path.
    pub fn of(value: &Bound<'_, PyAny>, hints: &ReadOptions) -> PyResult<Option<Self>> {
        exit::guard_thread();
        let (mut origin, mut is_pipe) = (Origin { file: None, raised: None }, false);
        let bytes: Box<dyn Read + Send> = if let Ok(text) = value.cast::<PyString>() {
            Box::new(Cursor::new(text.to_cow()?.into_owned()))
        } else if let Ok(bytes) = value.cast::<PyBytes>() {
            Box::new(Cursor::new(bytes.as_bytes().to_vec()))
        } else if value.hasattr("__fspath__")? {
            let (path, (raise, raised)) = (value.extract::<PathBuf>()?, mpsc::channel());
            let file = value.py().import("io")?.call_method1("FileIO", (path.as_os_str(),))?;
            is_pipe = !path.is_file();
            origin = Origin { file: Some(path.display().to_string()), raised: Some(raised) };
            Box::new(File { file: file.unbind(), raise })
        } else {
            return Ok(None);
        };
        let reader = Reader::puzzles(bytes, hints);
        Ok(Some(Self { reader: if is_pipe { reader.pipe(None) } else { reader }, origin }))
    }
}

impl Origin {
    /// The start of a message about it.
    pub fn place(&self) -> String {
        self.file.as_ref().map(|file| format!("{file}: ")).unwrap_or_default()
    }

    /// Fails with the exception that reading has raised, if any.
    pub fn check(&self) -> PyResult<()> {
        self.raised.as_ref().and_then(|raised| raised.try_recv().ok()).map_or(Ok(()), Err)
    }

    /// Passes on what the reader left out.
    pub fn tell(&self, py: Python<'_>, notes: &[Message]) -> PyResult<()> {
        notes.iter().try_for_each(|text| note(py, &format!("{}{}", self.place(), keywords(text))))
    }
}

/// Python reads it, so that other threads run and Ctrl-C works while a pipe keeps it waiting.
struct File {
    file: Py<PyAny>,
    raise: Sender<PyErr>,
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Python::attach(|py| {
            let file = self.file.bind(py);
            let read = file.call_method1("read", (buffer.len(),));
            read.and_then(|bytes| Ok(bytes.cast::<PyBytes>()?.as_bytes().read(buffer)?)).map_err(
                |error| {
                    // Unlike opening, reading does not name the file.
                    if error.is_instance_of::<PyOSError>(py) {
                        let name = file.getattr("name");
                        let _ = name.and_then(|name| error.value(py).setattr("filename", name));
                    }
                    let _ = self.raise.send(error);
                    io::ErrorKind::Other.into()
                },
            )
        })
    }
}

impl Drop for File {
    fn drop(&mut self) {
        Python::attach(|py| _ = self.file.call_method0(py, "close"));
    }
}
