//! Which engine rigid pieces get: the breadth-first search that is made for them, or a textbook
//! search. The other methods know only of tiles.

use super::{Method, Portfolio};
use crate::engine::textbook;
use crate::model::problem::blocks::Blocks;
use crate::model::problem::only_ordinary;
use crate::runtime::{Found, Run};
use crate::{Code, Failure, Message, Slides, engine, setting};

impl Portfolio<'_> {
    pub(super) fn blocks(&self, blocks: &Blocks) -> Result<Found<Slides>, Failure> {
        let (run, method) = (self.run, self.options.method);
        self.tables.drop_masks();
        let Some((recipe, heuristic)) = self.textbook() else {
            let cause = Message::from(format!("the method {method} does not take blocks or cars"));
            let advice = ": use " + setting("method").to(Method::Auto);
            return match method {
                Method::Auto => Ok(engine::blocks::cheapest(blocks, run)),
                _ => Err(Failure::new(Code::Unsupported, cause.advice(advice))),
            };
        };
        if run.observer.wants_expansions() {
            return Err(only_ordinary("a trace"));
        } else if recipe.most_recorded > 0 {
            return Err(only_ordinary("a tree"));
        }
        // Iterative deepening would never end on a board that has no solution. So without a limit, a
        // search of its own first decides that, and its nodes are not counted.
        if recipe.strategy.is_deepening() && run.is_unlimited() {
            let apart = Run::new(run.observer, run.memory, run.threads());
            if engine::blocks::cheapest(blocks, &apart.quiet()).is_impossible() {
                return Ok(Found::impossible());
            }
        }
        textbook::solve_blocks(blocks, recipe, heuristic, run)
    }
}
