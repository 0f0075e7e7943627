//! Cuts a search tree into parts that fit a page, and lays each part out.
//!
//! Within a part, subtrees stand as close together as their outlines allow, and a parent is centred
//! over its children (Reingold and Tilford 1981). The tree is built from the leaves up. Where a
//! subtree would outgrow the page, its largest branch becomes a part of its own, and only the root of
//! that branch stays behind.

use std::mem::{replace, take};

use crate::MoveOrder;
use crate::runtime::TreeNode;

/// One box of a part. Its `x` counts from the part's root, in units of the distance between two
/// neighbours.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub node: usize,
    pub x: f64,
    pub level: usize,
    /// The `x` of its parent. The root of a part has none.
    pub above: Option<f64>,
}

/// A piece of the tree, with its root first.
pub(super) struct TreePart(pub Vec<Spot>);

impl TreePart {
    /// The `node` above these `children`.
    fn new(node: usize, children: &[Self]) -> Self {
        // The rightmost box so far on each level, and the place of each child.
        let (mut outline, mut places) = (Vec::<f64>::new(), Vec::new());
        for Self(spots) in children {
            let clear = |spot: &Spot| Some(outline.get(spot.level)? + 1.0 - spot.x);
            let place = spots.iter().filter_map(clear).fold(0.0, f64::max);
            for spot in spots {
                outline.resize(outline.len().max(spot.level + 1), f64::MIN);
                outline[spot.level] = outline[spot.level].max(place + spot.x);
            }
            places.push(place);
        }
        let middle = places.last().map_or(0.0, |last| last / 2.0);
        let mut all = vec![Spot { node, x: 0.0, level: 0, above: None }];
        for (Self(spots), place) in children.iter().zip(places) {
            let shift = place - middle;
            all.extend(spots.iter().map(|&Spot { node, x, level, above }| {
                let above = Some(above.map_or(0.0, |above| above + shift));
                Spot { node, x: x + shift, level: level + 1, above }
            }));
        }
        Self(all)
    }

    pub fn root(&self) -> usize {
        self.0[0].node
    }

    /// The `x` of its leftmost box.
    pub fn left(&self) -> f64 {
        self.0.iter().map(|spot| spot.x).fold(0.0, f64::min)
    }

    /// Its width, in boxes with their gaps.
    pub fn columns(&self) -> f64 {
        self.0.iter().map(|spot| spot.x).fold(0.0, f64::max) - self.left() + 1.0
    }

    pub fn levels(&self) -> usize {
        self.0.iter().map(|spot| spot.level + 1).max().unwrap_or(0)
    }
}

/// The parts of the trees of `nodes`, in the order of their roots. None has more `columns` or `levels`
/// than given, which must both be at least 2. Children stand in the given `order`.
pub(super) fn parts(
    nodes: &[TreeNode],
    order: MoveOrder,
    (columns, levels): (usize, usize),
) -> Vec<TreePart> {
    let (mut parts, mut below) = (Vec::new(), Vec::from_iter(nodes.iter().map(|_| Vec::new())));
    let rank = |part: &TreePart| {
        let step = nodes[part.root()].parent().map(|(_, step)| step);
        (order.0.iter().position(|&it| Some(it) == step), part.root())
    };
    // Children come after their parents.
    for (id, node) in nodes.iter().enumerate().rev() {
        let mut children: Vec<TreePart> = take(&mut below[id]);
        children.sort_by_key(rank);
        let whole = loop {
            let whole = TreePart::new(id, &children);
            let is_tall = whole.levels() > levels;
            let size = |part: &TreePart| if is_tall { part.levels() } else { part.0.len() };
            match children.iter_mut().max_by_key(|child| size(child)) {
                _ if !is_tall && whole.columns() <= columns as f64 => break whole,
                Some(branch) if branch.0.len() > 1 => {
                    parts.push(replace(branch, TreePart::new(branch.root(), &[])));
                }
                // There are more leaves than fit side by side.
                _ => parts.push(TreePart::new(id, &children.split_off(children.len() - columns))),
            }
        };
        match node.parent() {
            Some((parent, _)) => below[parent].push(whole),
            None => parts.push(whole),
        }
    }
    // Of two parts with one root, the later was made from the earlier children.
    parts.reverse();
    parts.sort_by_key(TreePart::root);
    parts
}
