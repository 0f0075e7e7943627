//! The rows of a table of steps, which all its formats share.
//!
//! Whole lists in every row would grow with the square of the search. So a table has its first rows
//! and the last, shows only a part of a long list, and says what it leaves out.

use std::fmt;
use std::ops::Range;

use super::lists::StepLists;
use super::model::{SearchStep, SearchSteps};
use crate::Method;
use crate::io::notation::counted;

/// How much a table shows.
#[derive(Clone, Copy)]
pub(super) struct TableLimits {
    pub expansions: usize,
    /// The nodes of one list in one row.
    pub listed: usize,
}

pub(super) struct StepRow<'a> {
    /// The expansion's number from 1, `omitted` or `end`.
    pub label: String,
    pub node: Option<usize>,
    pub why: String,
    /// Only the row of an expansion has one.
    pub step: Option<&'a SearchStep>,
    /// The open and the closed list after it, as text.
    pub lists: [String; 2],
}

impl StepRow<'_> {
    pub fn children(&self) -> Range<usize> {
        self.step.map(|step| step.generated.clone()).unwrap_or_default()
    }
}

impl SearchSteps {
    /// The names of the two columns of lists.
    pub(super) fn list_headings(&self) -> [&'static str; 2] {
        if self.has_open_list() { ["Open list", "Closed list"] } else { ["Next", "Path"] }
    }

    /// What the columns of lists hold, as a sentence.
    pub(super) fn list_legend(&self) -> &'static str {
        match self.has_open_list() {
            true => "The lists are those after the step, with the next node to leave first.",
            false => "This method has no open or closed list, and holds only its current path.",
        }
    }

    /// A child's name and its move, with its parent's name if that is not the node of `step`.
    pub(super) fn origin(&self, step: &SearchStep, child: usize) -> String {
        match self.nodes[child].parent {
            Some((parent, way)) if parent != step.node => {
                format!("n{child}: {} from n{parent}", way.letter())
            }
            parent => format!("n{child}: {}", parent.map_or(' ', |(_, way)| way.letter())),
        }
    }

    /// Gives `write` each row.
    pub(super) fn each_row(
        &self,
        limits: TableLimits,
        mut write: impl FnMut(StepRow) -> fmt::Result,
    ) -> fmt::Result {
        let shown = &self.steps[..self.steps.len().min(limits.expansions)];
        let mut lists = StepLists::new(self);
        for (number, step) in (1..).zip(shown) {
            lists.advance(self, step);
            let (label, lists) = (format!("{number}"), self.written(&lists, limits.listed));
            let (node, why) = (Some(step.node), self.why(step));
            write(StepRow { label, node, why, step: Some(step), lists })?;
        }
        let bare = |label: &str, node, why| StepRow {
            label: label.into(),
            node,
            why,
            step: None,
            lists: Default::default(),
        };
        let mut last = bare("end", self.goal, format!("{} {}", self.ending, self.answer));
        let all = self.steps.len() as u64 + self.omitted;
        if all > shown.len() as u64 {
            let why = format!(
                "This table has the first {} of {all} expansions. The others are left out.",
                shown.len()
            );
            write(bare("omitted", None, why))?;
        } else if !shown.is_empty() {
            lists.open[0].pop_front_if(|head| Some(*head) == self.goal);
            last.lists = self.written(&lists, limits.listed);
        }
        write(last)
    }

    /// The first `most` nodes of each open list, and the last `most` of each closed one.
    fn written(&self, lists: &StepLists, most: usize) -> [String; 2] {
        let open = lists.open.each_ref().map(|open| {
            let entry = |&id: &usize| format!("n{id} ({})", self.costs(&self.nodes[id]));
            let more = (open.len() > most).then(|| format!("and {} more", open.len() - most));
            Vec::from_iter(open.iter().take(most).map(entry).chain(more)).join(", ")
        });
        let closed = lists.closed.each_ref().map(|closed| {
            let earlier = closed.len().saturating_sub(most);
            let more = (earlier > 0).then(|| counted(earlier, "earlier node"));
            let names = closed[earlier..].iter().map(|id| format!("n{id}"));
            Vec::from_iter(more.into_iter().chain(names)).join(", ")
        });
        [open, closed].map(|sides| {
            if self.method != Method::Bidirectional {
                return sides.concat();
            }
            let [start, goal] =
                sides.map(|list| if list.is_empty() { "none".into() } else { list });
            format!("From the start: {start}. From the goal: {goal}.")
        })
    }
}
