//! Finds the connected components of the open cells, and their biconnected components, or *blocks*: the
//! largest parts that no single cell splits (Hopcroft and Tarjan 1973).
//!
//! This module is part of the solvability test, and takes linear time. The *open* cells are those
//! without a wall. A *ring* is a cycle.

use crate::Move;
use crate::model::problem::Geometry;

impl Geometry {
    /// The cells of each component.
    pub fn components(&self) -> impl Iterator<Item = Vec<usize>> {
        let mut is_seen = vec![false; self.size.cells()];
        self.open_cells().filter_map(move |first| {
            let mut is_new = |&cell: &usize| !std::mem::replace(&mut is_seen[cell], true);
            let (mut cells, mut done) = (vec![Some(first).filter(&mut is_new)?], 0);
            while let Some(&cell) = cells.get(done) {
                cells.extend(self.neighbours(cell).filter(&mut is_new));
                done += 1;
            }
            Some(cells)
        })
    }
}

/// A block: two neighbours that no other path joins, a ring, or a mesh of several rings.
pub(crate) struct BiconnectedComponent {
    /// The first cell is its *entrance*, by which the blank comes in. The cells of a ring are in order.
    pub cells: Vec<usize>,
    /// Whether the block is a mesh: neither a single edge nor a ring.
    pub is_mesh: bool,
}

/// The finder reuses its arrays, so each component takes time in proportion to its own cells.
pub(crate) struct BlockFinder<'a> {
    geometry: &'a Geometry,
    /// For each cell, its depth in the depth-first search, from 1, and its low point: the least depth
    /// that is adjacent to its subtree.
    depth: Vec<u32>,
    low: Vec<u32>,
}

impl<'a> BlockFinder<'a> {
    pub fn new(geometry: &'a Geometry) -> Self {
        let cells = geometry.size.cells();
        Self { geometry, depth: vec![0; cells], low: vec![0; cells] }
    }

    /// The blocks of the component of `blank`, each after those that lie between it and the blank.
    pub fn split(&mut self, blank: usize) -> Vec<BiconnectedComponent> {
        let Self { geometry, depth, low } = self;
        let (mut blocks, mut waiting) = (Vec::new(), Vec::new());
        // Each entry of the search path has a cell, the number of moves tried from it, and its
        // index in `waiting`, the stack of cells that are in no block yet. The path may pass
        // through every cell, so the numbers are narrow to save memory.
        let mut path = vec![(blank as u32, 0u8, 0u32)];
        (depth[blank], low[blank]) = (1, 1);
        while let Some((cell, tried, first)) = path.last_mut() {
            let (cell, first) = (*cell as usize, *first as usize);
            let mut untried = Move::ALL[usize::from(*tried)..].iter().inspect(|_| *tried += 1);
            match untried.find_map(|&step| geometry.neighbour(cell, step)) {
                Some(next) if depth[next] > 0 => low[cell] = low[cell].min(depth[next]),
                Some(next) => {
                    (depth[next], low[next]) = (depth[cell] + 1, depth[cell] + 1);
                    path.push((next as u32, 0, waiting.len() as u32));
                    waiting.push(next as u32);
                }
                None => {
                    path.pop();
                    let Some(entrance) = path.last().map(|it| it.0 as usize) else { break };
                    low[entrance] = low[entrance].min(low[cell]);
                    if low[cell] >= depth[entrance] {
                        let below = waiting.drain(first..).map(|cell| cell as usize);
                        let cells = Vec::from_iter([entrance].into_iter().chain(below));
                        let above = |&cell: &usize| {
                            geometry.neighbours(cell).filter(|&it| depth[it] < depth[cell]).count()
                        };
                        let is_mesh = cells[1..].iter().map(above).sum::<usize>() > cells.len();
                        blocks.push(BiconnectedComponent { cells, is_mesh });
                    }
                }
            }
        }
        blocks.iter().flat_map(|block| &block.cells).for_each(|&cell| depth[cell] = 0);
        blocks.reverse();
        blocks
    }
}
