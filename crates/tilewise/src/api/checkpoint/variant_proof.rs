//! A variant's proof in progress, as the fields of an entry.
//!
//! It has `cost_bound`, the `moves` of the best solution, and the fields of an ordinary proof if
//! parallel IDA* is at work.

use std::io;

use super::entry::Fields;
use super::{SavedProof, slides};
use crate::Size;
use crate::portfolio::{Progress, ProgressView};

pub(super) fn write(
    (cost_bound, best, iteration): ProgressView,
    fields: &mut Fields,
) -> io::Result<()> {
    fields.put("cost_bound", cost_bound)?;
    best.map_or(Ok(()), |best| slides::write(best, fields))?;
    iteration.map_or(Ok(()), |iteration| SavedProof::new(iteration, None).write(fields))
}

/// The entry of either kind of proof, as it is read.
#[derive(Clone, Default)]
pub(super) struct ProofEntry {
    pub ordinary: Option<SavedProof>,
    pub variant: Progress,
}

impl ProofEntry {
    /// Takes in one field, for a board of this `size`. The result is `None` if it makes no sense.
    pub fn read(&mut self, size: Size, name: &str, value: &str) -> Option<()> {
        let Progress { lower_bound, best, .. } = &mut self.variant;
        match name {
            "cost_bound" => value.parse().ok().map(|bound| *lower_bound = bound),
            "moves" => slides::read(value, size, best),
            _ => self.ordinary.get_or_insert_default().read(name, value),
        }
    }
}
