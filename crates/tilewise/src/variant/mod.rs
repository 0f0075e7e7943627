//! Engines for puzzles that are more than one permutation with unit costs.

use crate::problem::Variant;
use crate::run::{Found, Run};
use crate::{Limit, Slides};

pub(crate) fn solve(_: &Variant, _: &Run) -> Found<Slides> {
    Found::stopped(Limit::Work, 0)
}
