//! Depth-first search, a chunk of nodes at a time, so that their cache misses overlap.
//!
//! The children of a chunk meet one view after another. A first pass finds each child's station
//! and asks for its bit; a second reads the bits and keeps the children that can still arrive in
//! time. The survivors are searched before the next chunk, so paths are met in ascending order.

use std::ops::{ControlFlow, Range};

use super::ending::{Ending, View};
use super::table::Reading;

/// The nodes that are expanded together.
const CHUNK: usize = 96;

/// How a node was reached.
#[derive(Clone, Copy, Default)]
struct Link {
    parent: u32,
    /// The line that the blank went to, and the one that it went along.
    to: u8,
    along: u8,
}

/// Nodes are numbered by their place on a stack, which holds a chunk's children for each depth.
pub(super) struct Walk<'a> {
    ending: &'a Ending,
    views: &'a [View],
    links: Vec<Link>,
    /// For each view and node. It means nothing if an earlier view dropped the node.
    readings: Vec<Vec<Reading>>,
    /// The nodes that no view has dropped.
    alive: Vec<u32>,
    path: Vec<u8>,
}

/// Is told the nodes generated and expanded since the last time, and may end the search.
pub(super) type Watch<'a> = dyn FnMut(u64, u64) -> ControlFlow<()> + 'a;

impl<'a> Walk<'a> {
    pub fn new(ending: &'a Ending, views: &'a [View]) -> Self {
        let (links, alive) = (Vec::with_capacity(2 * CHUNK), Vec::with_capacity(2 * CHUNK));
        let readings = vec![Vec::new(); views.len()];
        Self { ending, views, links, readings, alive, path: Vec::new() }
    }

    /// Breaks with the first path of this `length` that begins with `prefix` and solves the puzzle,
    /// or without one if `watch` ends the search. The prefix counts only the lines that are open to
    /// each move: all but the blank's own.
    pub fn search(
        &mut self,
        length: usize,
        prefix: &[u8],
        watch: &mut Watch,
    ) -> ControlFlow<Option<Vec<u8>>> {
        let axis = length % 2;
        let [along, to] = [axis, 1 - axis].map(|axis| self.ending.crossings(axis).1 as u8);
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

    /// Searches below these places of `alive`, whose paths have so many lines `left` to name.
    fn descend(
        &mut self,
        nodes: Range<usize>,
        left: usize,
        prefix: &[u8],
        watch: &mut Watch,
    ) -> ControlFlow<Option<Vec<u8>>> {
        if left == 0 {
            return nodes.into_iter().try_for_each(|place| self.try_out(self.alive[place]));
        }
        let (links, alive) = (self.links.len(), self.alive.len());
        for first in nodes.clone().step_by(CHUNK) {
            let chunk = first..nodes.end.min(first + CHUNK);
            self.branch(chunk.clone(), left % 2, prefix.first().copied());
            watch((self.links.len() - links) as u64, chunk.len() as u64).map_break(|()| None)?;
            (0..self.views.len()).for_each(|view| self.sift(view, alive, left));
            self.descend(alive..self.alive.len(), left - 1, prefix.get(1..).unwrap_or(&[]), watch)?;
            self.links.truncate(links);
            self.alive.truncate(alive);
        }
        ControlFlow::Continue(())
    }

    /// Adds the children of a chunk: all, or `only` one of each.
    fn branch(&mut self, chunk: Range<usize>, axis: usize, only: Option<u8>) {
        let choices = only.map_or(0..self.ending.crossings(axis).0 as u8 - 1, |it| it..it + 1);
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

    /// Of the nodes from the place `first` on, keeps those that the view has below `left`.
    fn sift(&mut self, view: usize, first: usize, left: usize) {
        let (View { table, images, .. }, readings) = (&self.views[view], &mut self.readings[view]);
        if readings.len() < self.links.len() {
            readings.resize(self.links.len() + CHUNK, Reading::default());
        }
        let (readings, nodes, links) =
            (&mut readings[..], &mut self.alive[first..], &self.links[..]);
        let (bits, images) = (table.bits(), images[left % 2]);
        for &node in &*nodes {
            let link = links[node as usize];
            let Reading { station, distance } = readings[link.parent as usize];
            let station = table.graph.next(station, images[usize::from(link.to) % 8].into());
            bits.prefetch(station);
            readings[node as usize] = Reading { station, distance };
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

    /// Every view sees `node` at its goal, but tiles of one colour may have changed places.
    fn try_out(&mut self, mut node: u32) -> ControlFlow<Option<Vec<u8>>> {
        for line in self.path.iter_mut().rev() {
            Link { parent: node, to: *line, .. } = self.links[node as usize];
        }
        match self.ending.is_solved_by(&self.path) {
            true => ControlFlow::Break(Some(self.path.clone())),
            false => ControlFlow::Continue(()),
        }
    }
}
