//! A beam search for the path of one blank, in which a step is a whole corridor.
//!
//! It stores no boards: one [`Gap`] walks the search tree from leaf to leaf. The beam is stratified by
//! the blank's cell, so that a node competes mostly with those that have taken as many steps to get
//! to the same place. Otherwise a path that skips a loop would crowd out the one that undoes it.
//!
//! This module is part of repair on a graph, a local search that proves no bound.

use super::gap::{Gap, UNIT};
use super::region::{APART, Vertex};
use crate::Limit;
use crate::engine::repair::zobrist::key;
use crate::runtime::Run;
use crate::runtime::work::{Work, price};

/// About the bytes for each unit of width, beside the tree.
const LEAF_BYTES: u64 = 400;

/// The leaves between two checks of the limits.
const UNCHECKED: usize = 1024;

/// A layer is a gain if it has a leaf whose score, with this much for each slide, is the lowest yet.
const LEAST_GAIN: i32 = UNIT / 4;

/// A child is ranked by its score, less this percentage of the best score on its blank's cell, plus this
/// much each time that its rank on that cell doubles.
const RELATIVE: i32 = 70;
const CROWDING: i32 = 4 * UNIT;

/// Past its deadline, a beam narrows to this width.
const NARROWEST: usize = 4;

/// What a search is for.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub side: usize,
    pub blank: Vertex,
    /// The cell to which the blank has to go on from the end of its path, if any.
    pub end: Option<Vertex>,
    pub width: usize,
    /// The search ends after this many layers in which it has gained nothing.
    pub patience: usize,
    /// A path costs what it adds to the score, and this much for each slide and unit of disorder.
    pub per_slide: i64,
    pub per_disorder: i64,
    /// Once the region's work reaches this, the beam narrows. At twice as much it ends.
    pub deadline: Work,
}

/// A corridor, or the first so many `slides` of it.
#[derive(Clone, Copy, Default)]
struct TreeEdge {
    parent: u32,
    first: Vertex,
    slides: u16,
}

#[derive(Clone, Copy, Default)]
struct BeamLeaf {
    edge: TreeEdge,
    hash: u64,
    score: i32,
    length: i32,
    blank: Vertex,
    last: Vertex,
}

struct TreeWalk<'g, 'a> {
    gap: &'g mut Gap<'a>,
    aim: Aim,
    tree: Vec<TreeEdge>,
    /// For each layer, the node whose slides are made on the gap, the slides up to there, and its blank.
    made: Vec<(u32, usize, Vertex)>,
    /// The nodes that are about to be made.
    pending: Vec<u32>,
    /// A transposition table, in which a new entry always replaces the old one.
    seen: Vec<u32>,
    /// For each cell, the number of children with their blank on it, and the best of their scores.
    strata: Vec<(u32, i32)>,
    replayed: u64,
}

/// The cells of the cheapest path that the search meets, which may be none. The gap is left as it was.
pub(super) fn search(gap: &mut Gap, aim: Aim, run: &Run) -> Result<Vec<Vertex>, Limit> {
    let (region, side) = (gap.region, aim.side);
    let mut width = aim.width.min((run.memory / (2 * LEAF_BYTES)) as usize).max(1);
    let rest = aim.end.map(|end| region.ways_to(end));
    let cost = |leaf: &BeamLeaf, disorder: i64| {
        let steps = rest.map_or(0, |ways| ways[usize::from(leaf.blank)].steps % APART);
        let each_step = aim.per_slide + 3 * aim.per_disorder + i64::from(3 * UNIT);
        i64::from(leaf.score)
            + aim.per_slide * i64::from(leaf.length)
            + aim.per_disorder * disorder
            + each_step * i64::from(steps)
    };
    let root = BeamLeaf { blank: aim.blank, last: aim.blank, ..BeamLeaf::default() };
    let (mut least, mut best) = (cost(&root, gap.disorder()), root.edge);
    let (mut lowest, mut last_gain, mut depth) = (i32::MAX, 0, 0);
    let (mut leaves, mut children) = (vec![root], Vec::new());
    let mut search = TreeWalk {
        gap,
        aim,
        tree: vec![root.edge],
        made: vec![(0, 0, aim.blank)],
        pending: Vec::new(),
        seen: vec![0; (16 * width).next_power_of_two()],
        strata: vec![(0, 0); region.cells.len()],
        replayed: 0,
    };
    let has_room = |tree: &Vec<TreeEdge>| {
        (4 * size_of::<TreeEdge>() * tree.len()) as u64 <= run.memory.min(1 << 34)
            && region.spent() / 2 <= aim.deadline
    };
    while depth <= last_gain + aim.patience && !leaves.is_empty() && has_room(&search.tree) {
        let (first_node, mut scored) = (search.tree.len() - leaves.len(), 0);
        for (index, leaf) in leaves.iter().enumerate() {
            if index % UNCHECKED == 0 {
                run.check()?;
            }
            let parent = (first_node + index) as u32;
            search.go_to(parent, depth);
            let (tried, gap) = (search.gap.tried(), &mut *search.gap);
            for first in region.neighbours(leaf.blank).filter(|&it| it != leaf.last) {
                let mut child = BeamLeaf { edge: TreeEdge { parent, first, slides: 0 }, ..*leaf };
                for cell in region.corridor(leaf.blank, first) {
                    if !gap.has_tile(side, cell) {
                        break;
                    }
                    let group = gap.group(gap.pieces[side][usize::from(cell)]) as usize;
                    child.hash ^= key(group, cell.into()) ^ key(group, child.blank.into());
                    child.score += gap.try_out::<true>(side, child.blank, cell);
                    (child.last, child.blank) = (child.blank, cell);
                    (child.length, child.edge.slides) = (child.length + 1, child.edge.slides + 1);
                    let cost = cost(&child, gap.disorder());
                    if cost < least {
                        (least, best, last_gain) = (cost, child.edge, depth);
                    }
                }
                gap.take_back(side, tried);
                if child.score + LEAST_GAIN * child.length < lowest {
                    (lowest, last_gain) = (child.score + LEAST_GAIN * child.length, depth);
                }
                scored += u64::from(child.edge.slides);
                children.extend((child.edge.slides > 0).then_some(child));
            }
        }
        run.count(children.len() as u64, leaves.len() as u64);
        region.charge(price::GRAPH_SLIDE * scored);
        region.charge(price::GRAPH_REPLAY * std::mem::take(&mut search.replayed));
        region.charge(price::GRAPH_CHILD * (children.len() as u64 + 4));
        if region.spent() > aim.deadline {
            width = (width - width.div_ceil(8)).max(NARROWEST);
        }
        search.select(&children, width, &mut leaves);
        children.clear();
        depth += 1;
    }
    search.gap.take_back(side, 0);
    let up = |edge: &TreeEdge| Some(search.tree[edge.parent as usize]).filter(|it| it.slides > 0);
    let mut path = vec![aim.blank];
    for edge in Vec::from_iter(std::iter::successors(Some(best), up)).into_iter().rev() {
        path.extend(region.corridor(path[path.len() - 1], edge.first).take(edge.slides.into()));
    }
    Ok(path.split_off(1))
}

impl TreeWalk<'_, '_> {
    /// Takes the gap to a `node` of the layer at this `depth`.
    #[inline(always)]
    fn go_to(&mut self, mut node: u32, mut depth: usize) {
        while self.made.get(depth).is_none_or(|made| made.0 != node) {
            self.pending.push(node);
            (node, depth) = (self.tree[node as usize].parent, depth - 1);
        }
        let (side, (_, tried, mut blank)) = (self.aim.side, self.made[depth]);
        self.made.truncate(depth + 1);
        self.gap.take_back(side, tried);
        while let Some(node) = self.pending.pop() {
            let TreeEdge { first, slides, .. } = self.tree[node as usize];
            for cell in self.gap.region.corridor(blank, first).take(slides.into()) {
                self.gap.try_out::<false>(side, std::mem::replace(&mut blank, cell), cell);
            }
            self.made.push((node, self.gap.tried(), blank));
        }
        self.replayed += (self.gap.tried() - tried) as u64;
    }

    /// Makes the best of the `children` that are no duplicates the `leaves`, in the order of the tree.
    fn select(&mut self, children: &[BeamLeaf], width: usize, leaves: &mut Vec<BeamLeaf>) {
        let ranked = |score: i32, index: usize| i64::from(score) << 32 | index as i64;
        let mut ranks =
            Vec::from_iter(children.iter().enumerate().map(|(at, it)| ranked(it.score, at)));
        ranks.sort_unstable();
        let mask = self.seen.len() - 1;
        ranks.retain_mut(|rank| {
            let (index, child) = (*rank as u32 as usize, &children[*rank as u32 as usize]);
            let (slot, mark) =
                (&mut self.seen[(child.hash >> 32) as usize & mask], child.hash as u32);
            if std::mem::replace(slot, mark) == mark {
                return false;
            }
            let (count, best) = &mut self.strata[usize::from(child.blank)];
            (*count, *best) = (*count + 1, if *count == 0 { child.score } else { *best });
            // The bits of a float are a piecewise linear logarithm, with 23 binary places.
            let crowding = (((*count as f32).to_bits() >> 15) as i32 * CROWDING) >> 8;
            *rank = ranked(child.score - *best / 100 * RELATIVE + crowding, index);
            true
        });
        children.iter().for_each(|child| self.strata[usize::from(child.blank)].0 = 0);
        if ranks.len() > width {
            ranks.select_nth_unstable(width);
            ranks.truncate(width);
        }
        let mut is_kept = vec![false; children.len()];
        ranks.iter().for_each(|&rank| is_kept[rank as u32 as usize] = true);
        leaves.clear();
        leaves.extend(
            children.iter().zip(is_kept).filter_map(|(&child, is_kept)| is_kept.then_some(child)),
        );
        self.tree.extend(leaves.iter().map(|leaf| leaf.edge));
    }
}
