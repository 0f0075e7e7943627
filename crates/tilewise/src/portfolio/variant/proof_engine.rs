//! Which engine proves a variant.

use super::walled::as_walled;
use crate::Metric;
use crate::engine::multi_tile;
use crate::model::board::Puzzle;
use crate::model::problem::Variant;
use crate::pdb::OpenCells;
use crate::runtime::work::{Work, price};

pub(crate) enum ProofEngine {
    /// IDA*, on a permutation in which each move has this cost. Other labels, or one cost for all
    /// tiles, leave a puzzle as ordinary as it was.
    Ida(Puzzle, u64),
    /// The same among walls.
    Walled(Puzzle, u64, OpenCells),
    /// The IDA* of the multi-tile metric.
    MultiTile(Puzzle),
    /// BAE*, or on over 64 open cells A*.
    BestFirst,
}

impl ProofEngine {
    pub fn of(variant: &Variant) -> Self {
        let has_pushes =
            variant.metric == Metric::Multi && multi_tile::serves(variant.geometry.size);
        match variant.uniform_cost().map(u64::from) {
            Some(cost) if let Some(puzzle) = variant.as_puzzle() => Self::Ida(puzzle, cost),
            Some(cost) if let Some((it, open)) = as_walled(variant) => Self::Walled(it, cost, open),
            None if has_pushes && let Some(puzzle) = variant.as_puzzle() => Self::MultiTile(puzzle),
            _ => Self::BestFirst,
        }
    }

    /// What generating one node costs.
    pub fn node_price(&self) -> Work {
        match self {
            Self::Ida(..) => price::PROOF_NODE,
            Self::Walled(..) => price::BIDIRECTIONAL_NODE,
            Self::MultiTile(_) => price::MULTI_NODE,
            Self::BestFirst => price::VARIANT_NODE,
        }
    }
}
