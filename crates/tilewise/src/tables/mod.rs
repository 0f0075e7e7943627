//! Lookup tables.

use std::path::PathBuf;

/// The tables that a solver has loaded, and where it stores them.
#[derive(Debug, Default)]
pub(crate) struct Tables {}

impl Tables {
    pub fn new(_folder: Option<PathBuf>) -> Self {
        Self {}
    }
}
