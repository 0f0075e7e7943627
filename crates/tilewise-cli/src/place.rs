//! Where in the input a board stands, for messages.

use std::fmt;
use std::sync::Arc;

use tilewise::{Error, Failure};

use crate::wording::flags;

/// Where a board starts. It displays as the start of a message: `boards.txt: line 3: `.
#[derive(Clone, Debug)]
pub struct Place {
    pub file: Option<Arc<str>>,
    /// It is 0 in an image, which has no lines.
    pub line: u64,
    /// The line that an error is about.
    pub error_line: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        if self.line > 0 { write!(f, "line {}: ", self.line) } else { Ok(()) }
    }
}

impl Place {
    /// The message for an error about this board, which names the file and the line once.
    pub fn explain(&self, failure: &Failure) -> String {
        let error = failure.worded(flags);
        match (&error, &self.file) {
            (Error::System(_), Some(file)) => format!("{file}: {error}"),
            _ => format!("{}{error}", Self { line: self.error_line, ..self.clone() }),
        }
    }
}
