//! A search tree as JSON lines, and for Graphviz.

use std::fmt::{self, Display, Formatter};

use serde_json::json;

use crate::Arrangement;
use crate::runtime::{Origin, SearchTree, TreeNode};

/// The fields that a line of a tree and a line of a trace have in common, without braces.
pub(super) fn json_fields(id: usize, node: &TreeNode, board: &Arrangement) -> impl Display {
    let (parent, step) = node.parent().map(|(parent, step)| (parent, step.letter())).unzip();
    let (parent, step, TreeNode { g, h, f, .. }) = (json!(parent), json!(step), node);
    fmt::from_fn(move |out| {
        write!(out, r#""id":{id},"parent":{parent},"move":{step},"board":"{board}","#)?;
        write!(out, r#""g":{g},"h":{h},"f":{f}"#)
    })
}

pub(super) fn json_lines(tree: &SearchTree, out: &mut Formatter) -> fmt::Result {
    for (id, node, board) in tree.first(SearchTree::MOST_NODES) {
        let board = Arrangement::from(board).named(tree.names);
        let (fields, turn) = (json_fields(id, node, &board), json!(node.turn));
        let bound = json!(if let Origin::Start(bound) = node.origin { bound } else { None });
        write!(out, r#"{{{fields},"turn":{turn},"repeat":{},"#, node.is_repeat())?;
        writeln!(out, r#""solution":{},"bound":{bound}}}"#, node.is_on_solution)?;
    }
    Ok(())
}

pub(super) fn dot(tree: &SearchTree, name: &str, out: &mut Formatter) -> fmt::Result {
    writeln!(out, "digraph {name} {{\n  graph [ordering=out, nodesep=0.2, ranksep=0.35];")?;
    writeln!(out, "  node [shape=box, fontname=Courier, fontsize=11];")?;
    for (id, node, board) in tree.first(SearchTree::MOST_DRAWN) {
        let board = Arrangement::from(board).named(tree.names);
        let (grid, TreeNode { g, h, f, .. }) = (format!("{board:#}").replace('\n', "\\n"), node);
        let style = if node.is_repeat() { "rounded,filled,dashed" } else { "rounded,filled" };
        write!(out, r#"  n{id} [label="{}\n{grid}\ng={g} h={h} f={f}", "#, node.title())?;
        let pen = if node.is_on_solution { ", penwidth=2" } else { "" };
        writeln!(out, r#"style="{style}", fillcolor="{}"{pen}];"#, node.colour())?;
        if let Some((parent, step)) = node.parent() {
            writeln!(out, r#"  n{parent} -> n{id} [label=" {}"];"#, step.letter())?;
        }
    }
    writeln!(out, "}}")
}

impl TreeNode {
    fn title(&self) -> String {
        let turn = self.turn.map(|turn| format!("#{turn}")).unwrap_or_default();
        match self.origin {
            _ if self.is_repeat() => "repeat".into(),
            Origin::Start(Some(bound)) => format!("{turn} bound {bound}"),
            Origin::Goal => format!("{turn} goal"),
            _ => turn,
        }
    }

    pub(super) fn colour(&self) -> &'static str {
        match self.turn {
            _ if self.is_on_solution => "#d3e8fb",
            Some(_) => "#ffffff",
            None => "#eceef1",
        }
    }
}
