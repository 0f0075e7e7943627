//! Estimates the number of nodes in an IDA* iteration, by stratified sampling (Chen, 1992). The
//! estimate guides the choice of tables and of a bidirectional search, and has no effect on the
//! result.
//!
//! It goes down the tree a depth at a time. A stratum is the boards whose paths have the same
//! [error](super::side). Of each stratum it keeps only a few, each with a weight for the others
//! that it stands for.
//!
//! A path's *error* counts the moves that fail to lower the estimate to the target, plus, in a
//! bidirectional search, those that fail to raise the estimate back to the root. A *radius* is a
//! limit on that error. A *side* is one direction of the search, with its heuristics.

use super::side::{PathEnd, SearchSide};
use super::slice::MovePath;
use crate::Limit;
use crate::model::board::Random;
use crate::runtime::Run;

/// For each depth and each radius, the nodes at that depth whose paths have at most that much
/// error.
pub(super) struct Forecast(Vec<Vec<NodeCounts>>);

#[derive(Clone, Copy, Default)]
pub(super) struct NodeCounts {
    pub expanded: f64,
    /// The children of the expanded nodes.
    pub generated: f64,
}

impl Forecast {
    /// The counts within `radius` at each depth, from the root down.
    pub fn by_depth(&self, radius: usize) -> impl DoubleEndedIterator<Item = NodeCounts> {
        self.0.iter().map(move |within| within[radius.min(within.len() - 1)])
    }

    pub fn generated(&self, radius: usize) -> f64 {
        self.by_depth(radius).map(|counts| counts.generated).sum()
    }
}

/// The search to forecast, and the size of the sample to take of it.
pub(super) struct Sampler<'a> {
    pub side: &'a SearchSide,
    pub bound: usize,
    pub widest_radius: usize,
    /// The number of boards to keep of each stratum at each depth.
    pub sample: usize,
}

impl Sampler<'_> {
    /// The forecast for a search of these subtrees.
    pub fn of<'p>(
        &self,
        subtrees: impl IntoIterator<Item = &'p MovePath>,
        run: &Run,
    ) -> Result<Forecast, Limit> {
        let (side, radii) = (self.side, self.widest_radius + 1);
        let mut roots: Vec<&MovePath> = subtrees.into_iter().collect();
        roots.sort_by_key(|path| std::cmp::Reverse(path.len()));
        let mut forecast = vec![vec![NodeCounts::default(); radii]; self.bound];
        let mut random = Random::new(self.bound as u64);
        // `boards` has those of this depth with their weights, and `order` sorts them into strata.
        let (mut boards, mut children) = (Vec::<(PathEnd, f64)>::new(), Vec::new());
        let mut order = Vec::new();
        for (depth, within) in forecast.iter_mut().enumerate() {
            run.check()?;
            while let Some(path) = roots.pop_if(|path| path.len() == depth) {
                boards.extend(side.reach(path, self.bound).map(|end| (end, 1.0)));
            }
            order.clear();
            for (index, (end, _)) in boards.iter().enumerate() {
                let (ahead, behind) = side.errors(end);
                if end.is_within(self.bound) && ahead + behind < radii {
                    order.push(((ahead + behind) as u16, ahead as u16, index as u32));
                }
            }
            order.sort_unstable();
            for kind in order.chunk_by(|a, b| a.0 == b.0) {
                let members = kind.iter().map(|member| &boards[member.2 as usize]);
                for (end, weight) in self.thinned(members, random.fraction()) {
                    let moves = &side.ahead.automaton().following(end.state)[..end.state.count()];
                    let counts = &mut within[usize::from(kind[0].0)];
                    counts.expanded += weight;
                    counts.generated += weight * moves.len() as f64;
                    for &next in moves {
                        side.follow(&mut children.push_mut((*end, weight)).0, next);
                    }
                }
            }
            std::mem::swap(&mut boards, &mut children);
            children.clear();
            for radius in 1..radii {
                within[radius].generated += within[radius - 1].generated;
                within[radius].expanded += within[radius - 1].expanded;
            }
        }
        Ok(Forecast(forecast))
    }

    /// Keeps about `self.sample` of the `members` by systematic sampling, with new weights whose
    /// expected values are the old ones. `offset` is a random fraction.
    fn thinned<'m>(
        &self,
        members: impl ExactSizeIterator<Item = &'m (PathEnd, f64)> + Clone,
        offset: f64,
    ) -> impl Iterator<Item = (&'m PathEnd, f64)> {
        let total: f64 = members.clone().map(|member| member.1).sum();
        let stride = if members.len() > self.sample { total / self.sample as f64 } else { 0.0 };
        let mut until_next = stride * offset;
        members.filter_map(move |(end, weight)| {
            if *weight >= stride {
                return Some((end, *weight));
            }
            until_next -= weight;
            (until_next < 0.0).then(|| {
                until_next += stride;
                (end, stride)
            })
        })
    }
}
