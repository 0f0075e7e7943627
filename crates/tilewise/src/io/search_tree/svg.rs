//! A search tree as a picture. Each leaf has a column, and a parent stands over its children's.

use std::fmt::{self, Formatter};

use crate::runtime::{SearchTree, TreeNode};

/// In pixels: a line of text, a digit, the space between two boxes and between two levels.
const LINE: usize = 14;
const DIGIT: usize = 7;
const GAP: usize = 10;
const DROP: usize = 34;

const PEN: &str = r##"stroke="#8a939e""##;
const SOLUTION_PEN: &str = r##"stroke="#2b74b9" stroke-width="2""##;

const LEGEND: &str = "#n: order of expansion; grey: not expanded; blue: the solution";

/// Where a node's subtree is, in columns and levels.
#[derive(Clone, Copy, Default)]
struct SubtreeExtent {
    left: usize,
    columns: usize,
    level: usize,
}

/// The trees stand one beneath another.
fn lay_out(tree: &SearchTree, nodes: &[TreeNode]) -> Vec<SubtreeExtent> {
    let mut extents = vec![SubtreeExtent::default(); nodes.len()];
    let (mut children, mut heights) = (vec![Vec::new(); nodes.len()], vec![1; nodes.len()]);
    // Children come after their parents.
    for (id, node) in nodes.iter().enumerate().rev() {
        extents[id].columns = extents[id].columns.max(1);
        if let Some((parent, step)) = node.parent() {
            extents[parent].columns += extents[id].columns;
            heights[parent] = heights[parent].max(heights[id] + 1);
            children[parent].push((tree.order.0.iter().position(|&it| it == step), id));
        }
    }
    let mut levels = 0;
    for (id, node) in nodes.iter().enumerate() {
        if node.parent().is_none() {
            (extents[id].level, levels) = (levels, levels + heights[id]);
        }
        let SubtreeExtent { mut left, level, .. } = extents[id];
        children[id].sort_unstable();
        for &(_, child) in &children[id] {
            (extents[child].left, extents[child].level) = (left, level + 1);
            left += extents[child].columns;
        }
    }
    extents
}

pub(super) fn write(tree: &SearchTree, out: &mut Formatter) -> fmt::Result {
    let (nodes, size) =
        (&tree.nodes[..tree.nodes.len().min(SearchTree::MOST_DRAWN)], tree.ends[0].size());
    let costs = |TreeNode { g, h, f, .. }: &TreeNode| format!("g={g} h={h} f={f}");
    let cell = DIGIT * ((size.cells() - 1).to_string().len() + 1);
    let longest = nodes.iter().map(|node| costs(node).len().max(node.title().len())).max();
    let width = (cell * size.width()).max(DIGIT * longest.unwrap_or(0)) + GAP;
    let height = LINE * (size.height() + 2) + GAP;
    let extents = lay_out(tree, nodes);
    // The middle of a box's top.
    let top = |SubtreeExtent { left, columns, level }: SubtreeExtent| {
        (GAP + (2 * left + columns) * (width + GAP) / 2, 3 * LINE + level * (height + DROP))
    };
    let caption = match tree.count {
        all if all > nodes.len() => format!("The first {} of {all} nodes. {LEGEND}", nodes.len()),
        _ => LEGEND.into(),
    };
    let columns = extents.iter().map(|extent| extent.columns).max().unwrap_or(0);
    let right = (columns * (width + GAP)).max(DIGIT * caption.len()) + 2 * GAP;
    let bottom = extents.iter().map(|&extent| top(extent).1).max().unwrap_or(0) + height + GAP;

    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{right}" height="{bottom}" "#)?;
    write!(out, r#"viewBox="0 0 {right} {bottom}" font-family="monospace" font-size="11" "#)?;
    writeln!(out, r##"text-anchor="middle" fill="#222b36">"##)?;
    writeln!(out, r#"<rect width="{right}" height="{bottom}" fill="white"/>"#)?;
    let baseline = LINE + GAP / 2;
    writeln!(out, r#"<text x="{GAP}" y="{baseline}" text-anchor="start">{caption}</text>"#)?;
    for (id, node, board) in tree.first(SearchTree::MOST_DRAWN) {
        let (x, y) = top(extents[id]);
        let text = |out: &mut Formatter, x: usize, y: usize, text: &dyn fmt::Display| {
            write!(out, r#"<text x="{x}" y="{y}">{text}</text>"#)
        };
        let pen = if node.is_on_solution { SOLUTION_PEN } else { PEN };
        if let Some((parent, step)) = node.parent() {
            let (from, above) = top(extents[parent]);
            let (bottom, fork) = (above + height, y - 2 * DROP / 3);
            write!(out, r#"<path d="M{from} {bottom}V{fork}H{x}V{y}" fill="none" {pen}/>"#)?;
            text(out, x + DIGIT, y - DIGIT, &step.letter())?;
        }
        let dashes = if node.is_repeat() { r#" stroke-dasharray="4 3""# } else { "" };
        write!(out, r#"<rect x="{}" y="{y}" width="{width}" height="{height}" "#, x - width / 2)?;
        write!(out, r#"rx="5" fill="{}" {pen}{dashes}/>"#, node.colour())?;
        text(out, x, y + LINE, &node.title())?;
        for (at, tile) in board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            let (column, row) = size.position(at);
            let middle = x + cell * (2 * column + 1) / 2 - cell * size.width() / 2;
            text(out, middle, y + LINE * (row + 2), tile)?;
        }
        text(out, x, y + LINE * (size.height() + 2), &costs(node))?;
        writeln!(out)?;
    }
    writeln!(out, "</svg>")
}
