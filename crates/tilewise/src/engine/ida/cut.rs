//! Chooses how a [bidirectional](super::bidirectional) IDA* iteration is divided between its two
//! ends. The choice affects only the work, never the result.
//!
//! The goal's side is searched up to a limit on a path's error, its *radius*, and stores boards in
//! a Bloom filter. The start's side has a radius too, beyond which a path goes on only through
//! boards that the filter holds. A *cut* is the two radii, with the depths at which the filter is
//! used.
//!
//! Each side's boards crowd at the depths near its own end, where the other side has hardly any.
//! Storing those would fill the memory to stop very few paths. So the filter is used only at some
//! distances from the goal, the *gates*, and between them the start's side goes on unchecked.
//!
//! A *side* is one direction of the search, with its heuristics. A path's *error* counts the moves
//! that fail to lower the estimate to the target, plus, in a bidirectional search, those that fail
//! to raise the estimate back to the root.

use super::filter::{LEAST_BITS, MOST_BITS, false_hits};
use super::forecast::Forecast;

/// Storing a board costs the first of these, in nodes. The higher prices are tried too, because
/// they give smaller filters, which may fit where memory is short.
const STORING_PRICES: [f64; 6] = [0.3, 1.2, 5.0, 20.0, 80.0, 320.0];

/// Paths that go on unchecked multiply by no more than this with each move.
const GROWTH: f64 = 2.0;

/// The forecast comes from a sample, which misses rare paths. So at every depth, paths as many as
/// this share of the start's side's nodes are assumed to exceed the radius unseen.
const STRAYS: f64 = 1e-5;

/// For the same reason, each gate has room for more boards than its forecast: as many as this share
/// of the goal's side's nodes.
const UNSEEN: f64 = 1e-6;

#[derive(Clone, Debug)]
pub(super) struct Cut {
    /// The most error that a path may have: on the start's side, and on the goal's.
    pub radii: [usize; 2],
    /// The words of the filter for each distance from the goal. Those that have any are the gates.
    /// There is none at the goal itself.
    pub words: [usize; 256],
    /// The filter's bits for each board.
    pub bits: f64,
    /// The forecasts of the boards to store, and of the nodes of both sides together.
    pub boards: f64,
    pub nodes: f64,
}

impl Cut {
    #[inline(always)]
    pub fn is_gate(&self, distance: usize) -> bool {
        self.words[distance % 256] > 0
    }

    /// The size of the filter.
    pub fn bytes(&self) -> u64 {
        8 * self.words.iter().sum::<usize>() as u64
    }
}

/// What a cut is chosen from.
pub(super) struct CutChoice {
    /// The forecast for the start's side, of which this process searches the given `share`.
    pub searched: Forecast,
    pub share: f64,
    /// The forecast for the goal's side.
    pub stored: Forecast,
    /// The sum of the two radii.
    pub total: usize,
    /// The approximate number of nodes that the limits allow.
    pub affordable: f64,
}

impl CutChoice {
    /// The cut with the least work whose filter fits in `memory` bytes.
    pub fn cheapest_cut(&self, memory: u64) -> Option<Cut> {
        let cuts = (0..=self.total)
            .flat_map(|radius| STORING_PRICES.map(|price| self.cut(radius, price, memory)));
        let work = |cut: &Cut| cut.nodes + STORING_PRICES[0] * cut.boards;
        cuts.flatten().min_by(|a, b| work(a).total_cmp(&work(b)))
    }

    /// The cut that has this `radius` on the goal's side, and a gate wherever the paths that it
    /// would stop are worth more than its boards at this `price`. `None` if it does not fit the
    /// limits.
    fn cut(&self, radius: usize, price: f64, memory: u64) -> Option<Cut> {
        let radii = [self.total - radius, radius];
        let within = self.searched.generated(radii[0]) * self.share;
        let stored: Vec<_> = self.stored.by_depth(radius).collect();
        // The children of the first depth are one move less than the bound from the goal.
        let depths = || self.searched.by_depth(radii[0]).zip((1..stored.len()).rev());
        let leaving = |generated: f64| generated * self.share / 2.0 + STRAYS * within;

        let unseen = 1.0 + UNSEEN * self.stored.generated(radius);
        let (mut at_gates, mut outside) = ([0.0; 256], 0.0);
        for (counts, distance) in depths() {
            outside = GROWTH * outside + leaving(counts.generated);
            if outside > price * stored[distance].expanded {
                (at_gates[distance], outside) = (stored[distance].expanded + unseen, 0.0);
            }
        }
        let boards = at_gates.iter().sum::<f64>().max(1.0);
        // Each gate's part is rounded up to whole words.
        let rounding = 8 * at_gates.iter().filter(|&&boards| boards > 0.0).count() as u64;
        let bits = (8.0 * memory.saturating_sub(rounding) as f64 / boards).min(MOST_BITS);
        let words = at_gates.map(|boards| (boards * bits / 64.0).ceil() as usize);
        let (mut nodes, mut outside) = (within + self.stored.generated(radius), 0.0);
        for (counts, distance) in depths() {
            nodes += GROWTH * outside;
            outside = GROWTH * outside + leaving(counts.generated);
            outside *= if words[distance] > 0 { false_hits(bits) } else { 1.0 };
        }
        // A checkpoint holds nothing of the goal's side. So if a limit is going to stop the search,
        // most of the work before it must be the start's, or a resumed proof would get nowhere.
        let gets_on =
            nodes < self.affordable / 2.0 || self.stored.generated(radius) < self.affordable / 4.0;
        (bits >= LEAST_BITS && gets_on).then_some(Cut { radii, words, bits, boards, nodes })
    }
}
