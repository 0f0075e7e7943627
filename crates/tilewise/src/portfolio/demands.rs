//! What the engines that a puzzle gets will demand, for callers that plan round them: a batch, which
//! shares the machine among boards, and a coach, which has little time.

use super::variant::ProofEngine;
use crate::engine::genetic::Preset;
use crate::engine::ida::MOST_CELLS_ALWAYS_PROVEN;
use crate::model::problem::grid::MAX_OPEN;
use crate::model::problem::{Form, Problem};
use crate::runtime::work::{Work, budget, price};
use crate::{Method, Options, Size};

/// Whether a batch should solve a board of this `size` beside others, and not give it the whole machine.
pub(crate) fn runs_beside_others(size: Size, is_ordinary: bool, options: &Options) -> bool {
    match options.method {
        Method::Auto | Method::Beam if !is_ordinary => size.cells() <= MAX_OPEN,
        Method::Auto => size.cells() <= MOST_CELLS_ALWAYS_PROVEN,
        Method::Beam => false,
        // The tuned preset's populations of large boards may need all the memory.
        Method::Genetic => options.genetic.preset == Some(Preset::Classic) || size.cells() <= 1024,
        _ => true,
    }
}

/// Whether such a board holds little but tables, which all the boards of a batch have in common.
pub(crate) fn holds_only_tables(is_ordinary: bool, options: &Options) -> bool {
    is_ordinary && options.method == Method::Auto
}

/// How the work of `auto` on a problem can be bounded.
#[derive(Clone, Copy)]
pub(crate) enum Scale {
    /// It goes on to a proof, at the price `node` for each node. At an effort of 1, the method `beam`
    /// counts as the work `beams`.
    Small { node: Work, beams: Work },
    /// The effort bounds it, but it does the `least` work whatever that is.
    Large { least: Work },
    /// It has no answer but a proven one, at the price `node` for each node, and takes no effort.
    Exact { node: Work },
}

impl Scale {
    pub fn of(problem: &Problem) -> Self {
        let large = |distance: u64| Self::Large { least: price::SWEPT_MOVE * distance };
        match &problem.form {
            Form::Ordinary(it) if it.puzzle.size.cells() > MOST_CELLS_ALWAYS_PROVEN => {
                large(it.puzzle.manhattan() as u64)
            }
            Form::Blocks(_) => Self::Exact { node: price::BLOCK_NODE },
            Form::Ordinary(_) => {
                Self::Small { node: price::PROOF_NODE, beams: budget::COACH_BEAMS }
            }
            Form::Variant(it) if it.geometry.count_open() > MOST_CELLS_ALWAYS_PROVEN => {
                let least = || it.least_length(problem.round_up(0));
                large(it.as_puzzle().map_or_else(least, |puzzle| puzzle.manhattan() as u64))
            }
            Form::Variant(it) => {
                Self::Small { node: ProofEngine::of(it).node_price(), beams: budget::BEAMS }
            }
        }
    }
}
