//! The open and closed lists, made from the changes that each step records.

use std::collections::VecDeque;

use super::model::{Fate, SearchStep, SearchSteps};
use crate::Method;

/// The lists of a search between two of its steps. Each comes twice, for the two
/// [sides](super::StepNode::side) of a bidirectional search.
///
/// For a method without an open list, `closed` is the current path, and `open` has the child to
/// which the search goes on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepLists {
    /// The nodes that wait, in the order in which they would be expanded.
    pub open: [VecDeque<usize>; 2],
    /// The nodes that were expanded, in that order.
    pub closed: [Vec<usize>; 2],
}

impl StepLists {
    /// The lists before the first step.
    pub fn new(search: &SearchSteps) -> Self {
        let roots = 1 + usize::from(search.method == Method::Bidirectional);
        let mut lists = Self::default();
        (0..roots.min(search.nodes.len())).for_each(|root| lists.open[root].push_back(root));
        lists
    }

    /// Makes the changes of `step`, which must be the next step of `search`.
    pub fn advance(&mut self, search: &SearchSteps, step: &SearchStep) {
        self.expand(search, step.node);
        step.generated.clone().for_each(|child| self.add(search, child));
    }

    pub(super) fn expand(&mut self, search: &SearchSteps, id: usize) {
        let node = &search.nodes[id];
        self.open[node.side].pop_front_if(|head| *head == id);
        if !search.has_open_list() {
            self.closed[0].truncate(node.g);
        }
        self.closed[node.side].push(id);
    }

    pub(super) fn add(&mut self, search: &SearchSteps, id: usize) {
        let node = &search.nodes[id];
        let (open, closed) = (&mut self.open[node.side], &mut self.closed[node.side]);
        if !search.has_open_list() {
            closed.truncate(node.g);
        }
        match node.fate {
            Fate::Queued { place } => open.insert(place.min(open.len()), id),
            Fate::Replaces { known, place, .. } => {
                open.retain(|&other| other != known);
                closed.retain(|&other| other != known);
                open.insert(place.min(open.len()), id);
            }
            Fate::Taken => open.push_back(id),
            _ => {}
        }
    }
}
