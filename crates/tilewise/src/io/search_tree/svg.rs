//! A search tree as a picture, on pages that stand one beneath another.

use std::fmt::{self, Display, Formatter};

use super::layout::{self, TreePart};
use super::sum;
use crate::Board;
use crate::runtime::{Origin, SearchTree, TreeNode};

/// In pixels: a line of text, a character, the space between two boxes and between two levels.
const LINE: usize = 12;
const DIGIT: f64 = 6.7;
const GAP: usize = 6;
const DROP: usize = 22;

/// In pixels: a page that fits both A4 and US Letter, and its margin.
const PAGE: (usize, usize) = (790, 1050);
const MARGIN: usize = 36;

/// The room for the line above a part, and the space after a part.
const HEADING: usize = 18;

const PEN: &str = r##"stroke="#8a939e""##;
const SOLUTION_PEN: &str = r##"stroke="#2b74b9" stroke-width="2""##;

const LEGEND: &str = "g+h=f; #n: order of expansion; grey: not expanded; blue: the solution";

/// The tree's parts, and the size of a node's box.
struct Drawing<'a> {
    tree: &'a SearchTree,
    boards: Vec<Board>,
    parts: Vec<TreePart>,
    cell: usize,
    width: usize,
    height: usize,
}

fn pixels(characters: usize) -> usize {
    (characters as f64 * DIGIT).ceil() as usize
}

/// A, B, and after Z come AA, AB.
fn letters(index: usize) -> String {
    let first = (index / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{first}{}", char::from(b'A' + (index % 26) as u8))
}

fn costs(node: &TreeNode, tree: &SearchTree) -> String {
    sum(node.g as usize, node.h, node.f, tree.weight)
}

pub(super) fn write(tree: &SearchTree, out: &mut Formatter) -> fmt::Result {
    let boards = Vec::from_iter(tree.first(SearchTree::MOST_DRAWN).map(|(_, _, board)| board));
    let (nodes, size) = (&tree.nodes[..boards.len()], tree.ends[0].size());
    let cell = pixels((size.cells() - 1).to_string().len()) + GAP;
    // A title such as `#999 >AB` has eight characters.
    let longest = nodes.iter().map(|node| costs(node, tree).chars().count()).fold(8, usize::max);
    let width = (cell * size.width()).max(pixels(longest)) + GAP;
    let height = LINE * (size.height() + 2) + GAP;
    // A page grows only for a board of which two by two do not fit.
    let columns = ((PAGE.0 - 2 * MARGIN) / (width + GAP)).max(2);
    let levels = ((PAGE.1 - 2 * MARGIN - 3 * HEADING + DROP) / (height + DROP)).max(2);
    let parts = layout::parts(nodes, tree.order, (columns, levels));
    Drawing { tree, boards, parts, cell, width, height }.write(out)
}

impl Drawing<'_> {
    fn write(&self, out: &mut Formatter) -> fmt::Result {
        let mut caption = vec![LEGEND.to_owned()];
        if self.tree.count > self.boards.len() {
            caption.push(format!("The first {} of {} nodes.", self.boards.len(), self.tree.count));
        }
        if self.parts.iter().any(|part| self.tree.nodes[part.root()].parent().is_some()) {
            caption.push(">B: the tree goes on in part B.".into());
        }
        let caption = [caption[0].clone(), caption[1..].join(" ")];
        let sizes = Vec::from_iter((0..self.parts.len()).map(|index| self.size_of(index)));
        let page = sizes.iter().fold(PAGE, |page, size| {
            (page.0.max(size.0 + 2 * MARGIN), page.1.max(size.1 + 2 * MARGIN + 2 * HEADING))
        });
        let corners = arrange(&sizes, page);
        let ends = corners.iter().zip(&sizes).map(|(at, size)| (at.0 + size.0, at.1 + size.1));
        let least = (MARGIN + pixels(LEGEND.len()), MARGIN + 2 * HEADING);
        let end = ends.fold(least, |most, end| (most.0.max(end.0), most.1.max(end.1)));
        let (right, bottom) = (end.0 + MARGIN, end.1 + GAP);

        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{right}" height="{bottom}" "#
        )?;
        write!(out, r#"viewBox="0 0 {right} {bottom}" font-family="monospace" font-size="11" "#)?;
        writeln!(out, r##"text-anchor="middle" fill="#222b36">"##)?;
        writeln!(out, "<style>@page {{ size: {}px {}px; margin: 0 }}</style>", page.0, page.1)?;
        writeln!(out, r#"<rect width="{right}" height="{bottom}" fill="white"/>"#)?;
        for (y, line) in [MARGIN, MARGIN + LINE].iter().zip(caption) {
            writeln!(out, r#"<text x="{MARGIN}" y="{y}" text-anchor="start">{line}</text>"#)?;
        }
        for (index, corner) in corners.into_iter().enumerate() {
            self.write_part(out, index, corner)?;
        }
        writeln!(out, "</svg>")
    }

    /// The width and the height of a part with its heading.
    fn size_of(&self, index: usize) -> (usize, usize) {
        let part = &self.parts[index];
        let boxes = (part.columns() * (self.width + GAP) as f64).ceil() as usize;
        let height = HEADING + part.levels() * (self.height + DROP) - DROP;
        (boxes.max(pixels(self.heading(index).len())), height)
    }

    fn heading(&self, index: usize) -> String {
        let root = self.parts[index].root();
        let has_root = |part: &TreePart| part.0[1..].iter().any(|spot| spot.node == root);
        let origin = match (self.parts.iter().position(has_root), self.tree.nodes[root].origin) {
            (Some(earlier), _) => format!("from {}", letters(earlier)),
            (_, Origin::Start(Some(bound))) => format!("bound {bound}"),
            (_, Origin::Goal) => "from the goal".into(),
            _ => "from the start".into(),
        };
        if self.parts.len() > 1 { format!("{}: {origin}", letters(index)) } else { origin }
    }

    fn write_part(&self, out: &mut Formatter, index: usize, corner: (usize, usize)) -> fmt::Result {
        let (part, &Self { cell, width, height, .. }) = (&self.parts[index], self);
        let (left, size) = (part.left(), self.tree.ends[0].size());
        let middle = |x: f64| corner.0 + ((x - left + 0.5) * (width + GAP) as f64) as usize;
        let text = |out: &mut Formatter, x: usize, y: usize, text: &dyn Display| {
            write!(out, r#"<text x="{x}" y="{y}">{text}</text>"#)
        };
        let heading = self.heading(index);
        let (half, room) = (pixels(heading.len()) / 2, self.size_of(index).0);
        let x = middle(0.0).min(corner.0 + room - half).max(corner.0 + half);
        writeln!(
            out,
            r#"<text x="{x}" y="{}" font-weight="bold">{heading}</text>"#,
            corner.1 + LINE
        )?;
        for spot in &part.0 {
            let node = &self.tree.nodes[spot.node];
            let (x, y) = (middle(spot.x), corner.1 + HEADING + spot.level * (height + DROP));
            let pen = if node.is_on_solution { SOLUTION_PEN } else { PEN };
            let mut title = node.turn.map(|turn| format!("#{turn}")).unwrap_or_default();
            if let Some((above, (_, step))) = spot.above.zip(node.parent()) {
                let (from, bottom, fork) = (middle(above), y - DROP, y - 2 * DROP / 3);
                write!(out, r#"<path d="M{from} {bottom}V{fork}H{x}V{y}" fill="none" {pen}/>"#)?;
                text(out, x + GAP + 1, y - GAP / 2, &step.letter())?;
                let sequel = self.parts.iter().position(|part| part.root() == spot.node);
                title.extend(sequel.map(|sequel| format!(" >{}", letters(sequel))));
            }
            let dashes = if node.is_repeat() { r#" stroke-dasharray="4 3""# } else { "" };
            write!(
                out,
                r#"<rect x="{}" y="{y}" width="{width}" height="{height}" "#,
                x - width / 2
            )?;
            write!(out, r#"rx="5" fill="{}" {pen}{dashes}/>"#, node.colour())?;
            text(out, x, y + LINE, if node.is_repeat() { &"repeat" } else { &title })?;
            let tiles = self.boards[spot.node].tiles().iter().enumerate();
            for (at, &tile) in tiles.filter(|&(_, &tile)| tile != 0) {
                let (column, row) = size.position(at);
                let middle = x + cell * (2 * column + 1) / 2 - cell * size.width() / 2;
                text(out, middle, y + LINE * (row + 2), &self.tree.names.of(tile))?;
            }
            text(out, x, y + LINE * (size.height() + 2), &costs(node, self.tree))?;
            writeln!(out)?;
        }
        Ok(())
    }
}

/// The top left corner of each part. They fill rows from left to right, in their order, and none
/// crosses the end of a page.
fn arrange(sizes: &[(usize, usize)], page: (usize, usize)) -> Vec<(usize, usize)> {
    let (mut x, mut y, mut below) = (MARGIN, MARGIN + 2 * HEADING, 0);
    let place = |&(width, height): &(usize, usize)| {
        let fits_below = |y: usize| y % page.1 + height + MARGIN <= page.1;
        if x > MARGIN && (x + width + MARGIN > page.0 || !fits_below(y)) {
            (x, y) = (MARGIN, below);
        }
        if !fits_below(y) {
            y = y.next_multiple_of(page.1) + MARGIN;
        }
        let corner = (x, y);
        (x, below) = (x + width + HEADING, below.max(y + height + HEADING));
        corner
    };
    sizes.iter().map(place).collect()
}
