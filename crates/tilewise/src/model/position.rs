//! A board of any problem, with the slides that led to it from the start.

use crate::model::board::{BLANK, WALL};
use crate::model::problem::{Form, Problem};
use crate::{Metric, Move, Slide};

pub(crate) struct Position<'a> {
    problem: &'a Problem<'a>,
    /// For each cell: its tile, or in a variant its kind.
    pub cells: Vec<u32>,
    blanks: Vec<usize>,
    pub path: Vec<Slide>,
    /// For each slide of the path, the way that its blank went.
    pub moves: Vec<Move>,
}

impl<'a> Position<'a> {
    pub fn new(problem: &'a Problem<'a>) -> Self {
        let cells = match &problem.form {
            Form::Ordinary(_) => problem.start.codes().to_vec(),
            Form::Variant(variant) => variant.start.clone(),
        };
        let blanks = problem.start.blanks().collect();
        Self { problem, cells, blanks, path: Vec::new(), moves: Vec::new() }
    }

    pub fn is_goal(&self) -> bool {
        match &self.problem.form {
            Form::Ordinary(ordinary) => self.cells == ordinary.goal.tiles(),
            Form::Variant(variant) => variant.accepts(&self.cells),
        }
    }

    /// The slides that do not take back the last: by the way of the blank, then by its cell.
    pub fn slides(&self) -> Vec<(Move, Slide)> {
        let (size, back) = (self.problem.rules.size, self.path.last().map(|last| last.reversed()));
        let slide = |step, to| {
            let from = size.neighbour(to, step)?;
            let slide = Slide { from, to };
            (![BLANK, WALL].contains(&self.cells[from]) && Some(slide) != back)
                .then_some((step, slide))
        };
        let of_blank = |&to: &usize| Move::ALL.into_iter().filter_map(move |step| slide(step, to));
        let mut slides: Vec<_> = self.blanks.iter().flat_map(of_blank).collect();
        slides.sort_unstable();
        slides
    }

    /// The last slide, where the cost of the next depends on it.
    pub fn push(&self) -> Option<Slide> {
        self.path.last().copied().filter(|_| self.problem.rules.costs.metric == Metric::Multi)
    }

    /// What `slide` adds to the cost. That is 0 only for one that goes on with a push.
    pub fn cost(&self, slide: Slide) -> u64 {
        match &self.problem.form {
            Form::Ordinary(_) => 1,
            _ if self.push().is_some_and(|last| slide.continues(last)) => 0,
            Form::Variant(variant) => variant.kinds[self.cells[slide.from] as usize].cost.into(),
        }
    }

    pub fn advance(&mut self, step: Move, slide: Slide) {
        self.make(slide);
        self.path.push(slide);
        self.moves.push(step);
    }

    /// Takes back the last slide, and returns it.
    pub fn retreat(&mut self) -> Option<Slide> {
        self.moves.pop();
        self.path.pop().inspect(|slide| self.make(slide.reversed()))
    }

    fn make(&mut self, Slide { from, to }: Slide) {
        self.cells.swap(from, to);
        self.blanks.iter_mut().filter(|blank| **blank == to).for_each(|blank| *blank = from);
    }
}
