//! A search tree as JSON lines, and for Graphviz.

use std::fmt::{self, Formatter};

use serde_json::json;

use crate::runtime::{Origin, SearchTree, TreeNode};

pub(super) fn json_lines(tree: &SearchTree, out: &mut Formatter) -> fmt::Result {
    for (id, node, board) in tree.first(SearchTree::MOST_NODES) {
        let &TreeNode { origin, g, h, f, is_repeat, turn, is_on_solution } = node;
        let (parent, step) = node.parent().map(|(parent, step)| (parent, step.letter())).unzip();
        let bound = if let Origin::Start(bound) = origin { bound } else { None };
        let [parent, step, turn, bound] = [json!(parent), json!(step), json!(turn), json!(bound)];
        write!(out, r#"{{"id":{id},"parent":{parent},"move":{step},"board":"{board}","#)?;
        write!(out, r#""g":{g},"h":{h},"f":{f},"turn":{turn},"repeat":{is_repeat},"#)?;
        writeln!(out, r#""solution":{is_on_solution},"bound":{bound}}}"#)?;
    }
    Ok(())
}

pub(super) fn dot(tree: &SearchTree, out: &mut Formatter) -> fmt::Result {
    writeln!(out, "digraph tree {{\n  graph [nodesep=0.2, ranksep=0.35];")?;
    writeln!(out, "  node [shape=box, fontname=Courier, fontsize=11];")?;
    for (id, node, board) in tree.first(SearchTree::MOST_DRAWN) {
        let (grid, TreeNode { g, h, f, .. }) = (format!("{board:#}").replace('\n', "\\n"), node);
        let style = if node.is_repeat { "rounded,filled,dashed" } else { "rounded,filled" };
        write!(out, r#"  n{id} [label="{}\n{grid}\ng={g} h={h} f={f}", "#, node.title())?;
        writeln!(out, r#"style="{style}", fillcolor="{}"];"#, node.colour())?;
        if let Some((parent, step)) = node.parent() {
            writeln!(out, r#"  n{parent} -> n{id} [label=" {}"];"#, step.letter())?;
        }
    }
    writeln!(out, "}}")
}

impl TreeNode {
    pub(super) fn title(&self) -> String {
        let turn = self.turn.map(|turn| format!("#{turn}")).unwrap_or_default();
        match self.origin {
            _ if self.is_repeat => "repeat".into(),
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
