//! The depth-first search of the multi-tile IDA* (Korf, 1985). It finds the first path of a given
//! length that solves the puzzle, and expands a chunk of nodes at a time, so that their cache
//! misses overlap.
//!
//! The children of a chunk are tested against one pattern database after another, in three passes.
//! The first prefetches each child's edge in the abstract graph. The second finds its abstract
//! state, and prefetches that state's entry, a single bit from which its distance follows, given
//! its parent's. The third reads the bits, and keeps the children whose estimate is within the
//! bound. These are searched before the next chunk, so paths are met in ascending order.
//!
//! In the *multi-tile* metric, pushing any run of tiles along a row or column costs 1. A *view* is
//! one pattern database, read for one mirror image of the puzzle. A *station* is an abstract state:
//! the abstract boards that pushes along one line turn into each other.

use std::ops::{ControlFlow, Range};

use super::last_axis::{LastAxis, MirrorView};
use crate::pdb::multi_tile::Reading;

/// The least and the most nodes that are expanded together. Pruning leaves fewer nodes of a chunk
/// at each depth, so large chunks overlap more cache misses. But up to a chunk of nodes at each
/// depth is expanded in vain when a solution is found, so a short search uses small chunks.
const CHUNKS: [u64; 2] = [32, 512];
const NODES_FOR_EACH_IN_A_CHUNK: u64 = 256;

/// How a node was reached.
#[derive(Clone, Copy, Default)]
struct Link {
    parent: u32,
    /// The line (a row or column) that the blank went to, and the one that it went along.
    to: u8,
    along: u8,
}

/// Nodes are numbered by their place on a stack, which holds a chunk's children for each depth.
pub(super) struct ChunkedDfs<'a> {
    last_axis: &'a LastAxis,
    views: &'a [MirrorView],
    chunk: usize,
    links: Vec<Link>,
    /// For each view and node, the abstract state and its distance. It is not set if an earlier
    /// view pruned the node.
    readings: Vec<Vec<Reading>>,
    /// The nodes that no view has pruned.
    alive: Vec<u32>,
    path: Vec<u8>,
}

/// This is given the nodes generated and expanded since the last call, and may end the search.
pub(super) type NodeCallback<'a> = dyn FnMut(u64, u64) -> ControlFlow<()> + 'a;

impl<'a> ChunkedDfs<'a> {
    pub fn new(last_axis: &'a LastAxis, views: &'a [MirrorView], expected_nodes: u64) -> Self {
        let chunk =
            (expected_nodes / NODES_FOR_EACH_IN_A_CHUNK).clamp(CHUNKS[0], CHUNKS[1]) as usize;
        let (links, alive) = (Vec::with_capacity(4 * chunk), Vec::with_capacity(4 * chunk));
        let readings = vec![Vec::new(); views.len()];
        Self { last_axis, views, chunk, links, readings, alive, path: Vec::new() }
    }

    /// Breaks with the first path of this `length` that begins with `prefix` and solves the puzzle,
    /// or without one if `watch` ends the search. Each move of the prefix is an index among the
    /// lines that it can go to, which are all but the blank's own.
    pub fn search(
        &mut self,
        length: usize,
        prefix: &[u8],
        watch: &mut NodeCallback,
    ) -> ControlFlow<Option<Vec<u8>>> {
        let axis = length % 2;
        let [along, to] = [axis, 1 - axis].map(|axis| self.last_axis.crossings(axis).1 as u8);
        self.links.clear();
        self.links.push(Link { parent: 0, to, along });
        for (readings, view) in self.readings.iter_mut().zip(self.views) {
            readings.clear();
            readings.push(view.starts[axis]);
        }
        self.alive.clear();
        self.alive.push(0);
        self.path.resize(length, 0);
        self.descend(0..1, length, prefix, watch)
    }

    /// Searches below the `nodes`, a range of `alive`, whose paths have `left` moves left.
    fn descend(
        &mut self,
        nodes: Range<usize>,
        left: usize,
        prefix: &[u8],
        watch: &mut NodeCallback,
    ) -> ControlFlow<Option<Vec<u8>>> {
        if left == 0 {
            return nodes.into_iter().try_for_each(|place| self.check_solution(self.alive[place]));
        }
        let (links, alive) = (self.links.len(), self.alive.len());
        // The nodes are split evenly, since a small last chunk would have too few cache misses to
        // overlap.
        let size = nodes.len().div_ceil(nodes.len().div_ceil(self.chunk).max(1)).max(1);
        for first in nodes.clone().step_by(size) {
            let chunk = first..nodes.end.min(first + size);
            self.branch(chunk.clone(), left % 2, prefix.first().copied());
            watch((self.links.len() - links) as u64, chunk.len() as u64).map_break(|()| None)?;
            (0..self.views.len()).for_each(|view| self.prune(view, alive, left));
            self.descend(alive..self.alive.len(), left - 1, prefix.get(1..).unwrap_or(&[]), watch)?;
            self.links.truncate(links);
            self.alive.truncate(alive);
        }
        ControlFlow::Continue(())
    }

    /// Adds all the children of each node in a chunk, or `only` the one that a prefix names.
    fn branch(&mut self, chunk: Range<usize>, axis: usize, only: Option<u8>) {
        let choices = only.map_or(0..self.last_axis.crossings(axis).0 as u8 - 1, |it| it..it + 1);
        let first = self.links.len();
        self.links.resize(first + chunk.len() * choices.len(), Link::default());
        let (parents, children) = self.links.split_at_mut(first);
        for (&parent, children) in
            self.alive[chunk].iter().zip(children.chunks_exact_mut(choices.len()))
        {
            let link = parents[parent as usize];
            for (child, choice) in children.iter_mut().zip(choices.clone()) {
                *child =
                    Link { parent, to: choice + u8::from(choice >= link.along), along: link.to };
            }
        }
        self.alive.extend(first as u32..self.links.len() as u32);
    }

    /// Of the nodes in `alive` from `first` on, keeps those whose distance in this view is less
    /// than `left`.
    fn prune(&mut self, view: usize, first: usize, left: usize) {
        let (MirrorView { table, images, .. }, readings) =
            (&self.views[view], &mut self.readings[view]);
        if readings.len() < self.links.len() {
            readings.resize(self.links.len() + 4 * self.chunk, Reading::default());
        }
        let (readings, nodes, links) =
            (&mut readings[..], &mut self.alive[first..], &self.links[..]);
        let (steps, bits, images) = (table.graph.steps(), table.bits(), images[left % 2]);
        let crossing = |node: usize| usize::from(images[usize::from(links[node].to) % 8]);
        for node in nodes.iter().map(|&node| node as usize) {
            readings[node] = readings[links[node].parent as usize];
            steps.prefetch(readings[node].station, crossing(node));
        }
        for node in nodes.iter().map(|&node| node as usize) {
            let station = steps.next(readings[node].station, crossing(node));
            bits.prefetch(station);
            readings[node].station = station;
        }
        let mut kept = 0;
        for place in 0..nodes.len() {
            let node = nodes[place];
            let reading = &mut readings[node as usize];
            reading.distance = bits.distance(reading.station, reading.distance);
            nodes[kept] = node;
            kept += usize::from(usize::from(reading.distance) < left);
        }
        self.alive.truncate(first + kept);
    }

    /// Checks a `node` that is at the goal in every abstraction. Tiles that the abstractions do not
    /// tell apart may still have changed places.
    fn check_solution(&mut self, mut node: u32) -> ControlFlow<Option<Vec<u8>>> {
        for line in self.path.iter_mut().rev() {
            Link { parent: node, to: *line, .. } = self.links[node as usize];
        }
        match self.last_axis.is_solved_by(&self.path) {
            true => ControlFlow::Break(Some(self.path.clone())),
            false => ControlFlow::Continue(()),
        }
    }
}
