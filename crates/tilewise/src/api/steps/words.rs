//! The sentences that explain a search: its conventions, each choice, and why it may stop.

use super::model::{Fate, Precedence, SearchStep, SearchSteps, StepNode};
use super::search::FinishedSearch;
use crate::Method::*;
use crate::io::notation::counted;
use crate::io::search_tree::sum;
use crate::{Code, GoalTest, Heuristic};

impl FinishedSearch<'_> {
    pub(super) fn title(&self) -> String {
        let name = match self.method {
            Astar => "A*",
            Dijkstra => "Dijkstra's algorithm",
            Bfs => "Breadth-first search",
            Dfs => "Depth-first search",
            Greedy => "Greedy best-first search",
            Ida => "IDA*",
            Ids => "Iterative deepening",
            Bidirectional => "Bidirectional breadth-first search",
            HillClimbing => "Hill climbing",
            _ => "Simulated annealing",
        };
        let weight = Some(self.recipe.weight.factor()).filter(|&weight| weight != 1.0);
        let settings = [
            self.heuristic.map(|heuristic| format!(", heuristic {heuristic}")),
            weight.map(|weight| format!(", weight {weight}")),
            self.seed.map(|seed| format!(", seed {seed}")),
        ];
        settings.into_iter().flatten().fold(name.into(), |title: String, it| title + &it)
    }

    pub(super) fn conventions(&self) -> String {
        let recipe = &self.recipe;
        let sum = match (self.heuristic, recipe.weight.factor()) {
            (None, _) => "g + h = f, where h is 0",
            (_, 1.0) => "g + h = f",
            _ => "g + weight × h = f, rounded down",
        };
        let children = match self.method {
            Annealing => "Each step tries one random move".into(),
            _ => format!("Children are generated in the order {}", recipe.generation_order()),
        };
        let undo = if recipe.undoes_steps { "with" } else { "without" };
        let mut text = format!(
            "Nodes are numbered as they are generated, and show {sum}. A move is the way that \
             the blank goes. {children}, {undo} the move that undoes the last."
        );
        if recipe.has_ties() {
            text += &format!(" Among equals, the {} node goes first.", recipe.ties);
        }
        text + match recipe.goal_test {
            GoalTest::Removed => " A node is tested for the goal when it leaves the open list.",
            _ if self.method == Bidirectional => " Each child is looked for on the other side.",
            _ => " A node is tested for the goal when it is generated.",
        }
    }

    /// Why the search stopped. It names no node, since the last ones may have been omitted.
    pub(super) fn ending(&self) -> String {
        let Some((moves, _)) = self.solution else { return self.ending_without_moves() };
        let (length, weight) = (moves.len(), self.recipe.weight.factor());
        let is_removed = self.recipe.goal_test == GoalTest::Removed;
        let event = match self.method {
            _ if length == 0 => return "The start is the goal, so nothing is expanded.".into(),
            Bidirectional => "Both sides have reached the same board.".into(),
            Ida | Ids => format!("The goal is reached within the bound, with g = {length}."),
            _ if is_removed => format!("The goal leaves the open list, with g = {length}."),
            _ => format!("The goal is generated, with g = {length}."),
        };
        let proof = match self.method {
            Bfs | Dijkstra | Ids => {
                "Every board that is nearer the start has been tested, so no solution is shorter."
            }
            Bidirectional => {
                "The sides grew a whole layer at a time and shared no board before, so no \
                 solution is shorter."
            }
            Astar | Ida if !self.heuristic.is_none_or(Heuristic::is_admissible) => {
                "This h may overestimate, so a shorter solution is not ruled out."
            }
            Astar if !is_removed => {
                "It has not waited for its turn in the open list, so the search does not show \
                 that no solution is shorter."
            }
            Astar | Ida if weight != 1.0 => &format!(
                "Since h never overestimates, the answer is at most {weight} times as long as \
                 the shortest."
            ),
            Astar => {
                "No open node has a smaller f, and h never overestimates, so none of them leads \
                 to a shorter solution."
            }
            Ida => {
                "The bound rose only as far as it had to, and h never overestimates, so no \
                 solution is shorter."
            }
            _ => "The method stops at its first solution, and does not look for a shorter one.",
        };
        format!("{event} {proof}")
    }

    fn ending_without_moves(&self) -> String {
        let failure = self.failure.as_ref();
        let cause = failure.map(|it| it.message.without_advice()).unwrap_or_default();
        match failure.map(|it| it.code) {
            Some(Code::Parity | Code::Order) => format!("No search is needed: {cause}."),
            Some(code) if code != Code::Stuck => format!("The search stops: {cause}."),
            _ if self.method == Annealing => "The trials are used up short of the goal.".into(),
            _ => "No child has a smaller h: the search is stuck in a local minimum.".into(),
        }
    }

    pub(super) fn answer(&self) -> String {
        let found = match self.solution {
            Some((moves, _)) if moves.is_empty() => "Answer: no moves".into(),
            Some((moves, is_proven)) => {
                let (length, not) =
                    (counted(moves.len(), "move"), if is_proven { "" } else { "not " });
                format!("Answer: {moves} ({length}, {not}proven shortest)")
            }
            _ => match self.failure.as_ref().map(|failure| failure.code) {
                Some(Code::Parity | Code::Order) => return "Answer: unsolvable.".into(),
                _ => "No answer".into(),
            },
        };
        let [expanded, generated] = self.counts;
        format!("{found}. Nodes expanded: {expanded}. Nodes generated: {generated}.")
    }
}

impl SearchSteps {
    /// A node's g + h = f, as text: `2+3=5`.
    pub fn costs(&self, node: &StepNode) -> String {
        sum(node.g, node.h, node.f, self.weight)
    }

    /// Why the node of `step` is expanded now, as a sentence.
    pub fn why(&self, step: &SearchStep) -> String {
        let (node, bound) = (&self.nodes[step.node], step.bound.unwrap_or_default());
        match (step.precedence, self.method) {
            (Precedence::Start, Ids) => format!("The start, with the depth limit {bound}."),
            (Precedence::Start, Ida) if step.node == 0 => {
                format!("The start. Its f sets the bound, {bound}.")
            }
            (Precedence::Start, Ida) => {
                format!("The start again. The least f that was cut off sets the bound, {bound}.")
            }
            (Precedence::Start, _) => "The start.".into(),
            (Precedence::Again, _) => "Its last child was rejected.".into(),
            (Precedence::Taken, Ids) => {
                format!("The newest node short of the depth limit {bound}.")
            }
            (Precedence::Taken, Ida) => format!("The newest node within the bound {bound}."),
            (Precedence::Taken, HillClimbing) => "The best child of the last node.".into(),
            (Precedence::Taken, _) => "The child that was accepted.".into(),
            (_, Bfs) => "The oldest open node.".into(),
            (_, Dfs) => "The newest open node.".into(),
            (_, Bidirectional) => format!(
                "The oldest open node from the {}, whose layer was {}.",
                ["start", "goal"][node.side],
                ["no larger than the goal's", "smaller than the start's"][node.side]
            ),
            (Precedence::Head { tied }, method) => {
                let (name, least) = match method {
                    Greedy => ("h", node.h),
                    Dijkstra => ("g", node.f),
                    _ => ("f", node.f),
                };
                let age = self.ties;
                match tied {
                    0 => format!("It alone has the least {name}, {least}."),
                    _ => format!("The {age} of {} with the least {name}, {least}.", tied + 1),
                }
            }
        }
    }

    /// What became of a `child` of `step`, and why, as a phrase.
    pub fn outcome(&self, step: &SearchStep, child: &StepNode) -> String {
        let (parent, bound) = (&self.nodes[step.node], step.bound.unwrap_or_default());
        let twin = |known: usize, is_closed| {
            let list = if is_closed { "closed" } else { "open" };
            format!("n{known} ({list}, g = {})", self.nodes[known].g)
        };
        match (child.fate, self.method) {
            (Fate::Root, _) => "a root".into(),
            (Fate::Queued { .. }, _) => "new".into(),
            (Fate::Replaces { known, is_closed, .. }, _) => {
                format!("replaces {}, as a shorter way to it", twin(known, is_closed))
            }
            (Fate::Repeats { known, is_closed }, _) if self.nodes[known].g <= child.g => {
                format!("dropped: repeats {} by no shorter way", twin(known, is_closed))
            }
            (Fate::Repeats { known, is_closed }, _) => {
                format!("dropped: repeats {}, and no board is queued twice", twin(known, is_closed))
            }
            (Fate::Goal, _) => "the goal".into(),
            (Fate::Meets { known }, _) => format!("meets n{known} of the other side"),
            (Fate::Taken, Ids) => "short of the depth limit".into(),
            (Fate::Taken, Ida) => "within the bound".into(),
            (Fate::Taken, HillClimbing) => "taken: the first with the least h".into(),
            (Fate::Taken, _) if child.h > parent.h => "accepted by chance, though h rises".into(),
            (Fate::Taken, _) => "accepted: h does not rise".into(),
            (_, Ids) => format!("cut off: not the goal, and at the depth limit {bound}"),
            (_, Ida) => format!("cut off: f is over the bound {bound}"),
            (_, HillClimbing) if child.h >= parent.h => "rejected: h does not fall".into(),
            (_, HillClimbing) => "rejected: another child is at least as good".into(),
            _ => "rejected: h rises".into(),
        }
    }
}
