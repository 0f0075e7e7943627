//! The genetic method.

use crate::board::Puzzle;
use crate::run::{Found, Run};
use crate::{Board, Error, Size};

/// The preset, operators and parameters.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Settings {}

impl Settings {
    pub(crate) fn check(&self) -> Result<(), Error> {
        Ok(())
    }

    /// Whether a batch should run several boards of this size side by side.
    pub(crate) fn is_single_threaded(&self, _size: Size) -> bool {
        true
    }
}

pub(crate) fn solve(
    _puzzle: &Puzzle,
    _goal: &Board,
    _settings: &Settings,
    _seed: u64,
    _run: &Run,
) -> Result<Found, Error> {
    Err(Error::Options("this method is not available yet".into()))
}
