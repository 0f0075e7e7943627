//! From the record of a search to its steps.
//!
//! The record has every node with its priority, and the order of the expansions. Going through it
//! once more gives the lists at each moment, and with them each child's place in the open list.

use super::lists::StepLists;
use super::model::{Fate, Precedence, SearchStep, SearchSteps, StepNode};
use super::search::FinishedSearch;
use crate::runtime::Origin;
use crate::{GoalTest, Method, SearchTree, Ties};

impl FinishedSearch<'_> {
    pub fn steps(&self) -> SearchSteps {
        let is_breadth_first = matches!(self.method, Method::Bfs | Method::Bidirectional);
        let mut steps = SearchSteps {
            title: self.title(),
            conventions: self.conventions(),
            nodes: Vec::new(),
            steps: Vec::new(),
            omitted: 0,
            goal: None,
            ending: self.ending(),
            answer: self.answer(),
            method: self.method,
            ties: if is_breadth_first { Ties::Oldest } else { self.recipe.ties },
            weight: self.recipe.weight.factor(),
            ends: [self.puzzle.board.clone(), self.puzzle.goal.clone()],
            names: self.names,
            tiles: Vec::new(),
        };
        if let Some(tree) = self.tree {
            let (lists, is_closed) = Default::default();
            Rerun { search: self, tree, steps: &mut steps, lists, is_closed }.run();
        }
        steps.omitted = self.counts[0].saturating_sub(steps.steps.len() as u64);
        steps
    }
}

/// One pass through the record, which fills in `steps`.
struct Rerun<'a> {
    search: &'a FinishedSearch<'a>,
    tree: &'a SearchTree,
    steps: &'a mut SearchSteps,
    lists: StepLists,
    /// For each node, whether it has been expanded yet.
    is_closed: Vec<bool>,
}

impl Rerun<'_> {
    fn run(mut self) {
        let tree = self.tree;
        // A step is kept only if the record has all the nodes that it generated.
        let ends = tree.turns.iter().skip(1).map(|&(_, before)| before).chain([tree.count]);
        let turns = tree.turns.iter().zip(ends).take(SearchSteps::MOST);
        let turns = Vec::from_iter(turns.take_while(|&(_, end)| end <= tree.nodes.len()));
        self.copy_nodes(turns.last().map_or(tree.nodes.len().min(2), |&(_, end)| end));
        self.lists = StepLists::new(self.steps);

        let mut bound = None;
        for &(&(node, first), end) in &turns {
            if let Origin::Start(Some(next)) = tree.nodes[node].origin {
                bound = Some(next);
            }
            let precedence = self.precedence(node);
            self.lists.expand(self.steps, node);
            self.is_closed[node] = true;
            // The root of the next iteration is recorded before its own expansion.
            let children = tree.nodes[first..end].iter().filter(|it| it.parent().is_some());
            let generated = first..first + children.count();
            for child in generated.clone() {
                self.steps.nodes[child].fate = self.fate(child);
                self.lists.add(self.steps, child);
            }
            self.steps.steps.push(SearchStep { node, precedence, bound, generated });
        }
        if self.search.solution.is_some() && turns.len() as u64 == self.search.counts[0] {
            let ends_it = |it: &StepNode| matches!(it.fate, Fate::Goal | Fate::Meets { .. });
            let head = self.lists.open[0].front().copied();
            self.steps.goal = self.steps.nodes.iter().rposition(ends_it).or(head);
        }
    }

    /// Copies the first `count` nodes of the record, all with the fate of a root.
    fn copy_nodes(&mut self, count: usize) {
        let SearchSteps { nodes, tiles, .. } = &mut *self.steps;
        for (_, node, board) in self.tree.first(count) {
            let (parent, is_goal) = (node.parent(), node.origin == Origin::Goal);
            nodes.push(StepNode {
                parent,
                side: parent.map_or(is_goal.into(), |(parent, _)| nodes[parent].side),
                g: node.g as usize,
                h: node.h,
                f: node.f,
                fate: Fate::Root,
                is_on_solution: node.is_on_solution,
            });
            tiles.extend(board.tiles().iter().map(|&tile| tile as u8));
        }
        self.is_closed = vec![false; count];
    }

    fn precedence(&self, id: usize) -> Precedence {
        let node = &self.tree.nodes[id];
        if self.is_closed[id] {
            Precedence::Again
        } else if matches!(node.origin, Origin::Start(_)) {
            Precedence::Start
        } else if self.steps.has_open_list() {
            let open = &self.lists.open[self.steps.nodes[id].side];
            let equal = open.partition_point(|&it| self.tree.nodes[it].priority <= node.priority);
            Precedence::Head { tied: equal.saturating_sub(1) }
        } else {
            Precedence::Taken
        }
    }

    fn fate(&self, id: usize) -> Fate {
        let (steps, node) = (&*self.steps, &self.tree.nodes[id]);
        let (tiles, goal) = (steps.tiles_of(id), self.search.puzzle.goal.tiles());
        let is_goal = tiles.iter().map(|&tile| u32::from(tile)).eq(goal.iter().copied());
        let is_last = id + 1 == self.tree.count && self.search.solution.is_some();
        let is_met = |&other: &usize| {
            steps.nodes[other].side != steps.nodes[id].side && steps.tiles_of(other) == tiles
        };
        match node.known.map(|known| (known as usize, self.is_closed[known as usize])) {
            _ if node.is_taken && is_goal => Fate::Goal,
            _ if node.is_taken => Fate::Taken,
            _ if !steps.has_open_list() => Fate::Rejected,
            Some((known, is_closed)) if node.is_repeat() => Fate::Repeats { known, is_closed },
            Some((known, is_closed)) => Fate::Replaces { known, is_closed, place: self.place(id) },
            None if is_last && let Some(known) = (0..id).find(is_met) => Fate::Meets { known },
            None if is_last && self.search.recipe.goal_test == GoalTest::Generated => Fate::Goal,
            None => Fate::Queued { place: self.place(id) },
        }
    }

    /// How many open nodes leave before the new node `id`. One that it replaces is not counted.
    fn place(&self, id: usize) -> usize {
        let (nodes, open) = (&self.tree.nodes, &self.lists.open[self.steps.nodes[id].side]);
        let goes_first = |other: usize| match self.steps.ties {
            Ties::Newest => nodes[other].priority < nodes[id].priority,
            Ties::Oldest => nodes[other].priority <= nodes[id].priority,
        };
        let replaced = nodes[id].known.map(|known| known as usize);
        let is_among = replaced.is_some_and(|known| !self.is_closed[known] && goes_first(known));
        open.partition_point(|&other| goes_first(other)) - usize::from(is_among)
    }
}
