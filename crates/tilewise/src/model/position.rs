//! A board of any problem, with the slides that led to it from the start.

use crate::model::board::{BLANK, WALL};
use crate::model::problem::blocks::{Block, Blocks, cells_of};
use crate::model::problem::{Form, Problem};
use crate::{Metric, Move, Slide};

pub(crate) struct Position<'a> {
    problem: &'a Problem<'a>,
    /// For each cell: its tile, or in a variant its kind. Rigid pieces have their kind plus 1 on
    /// their first cells, and all other cells have 0.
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
            Form::Blocks(blocks) => {
                let mut cells = vec![0; blocks.size.cells()];
                blocks.start.iter().for_each(|block| cells[block.anchor] = block.kind as u32 + 1);
                cells
            }
        };
        let blanks = problem.start.blanks().collect();
        Self { problem, cells, blanks, path: Vec::new(), moves: Vec::new() }
    }

    pub fn is_goal(&self) -> bool {
        match &self.problem.form {
            Form::Ordinary(ordinary) => self.cells == ordinary.goal.tiles(),
            Form::Variant(variant) => variant.accepts(&self.cells),
            Form::Blocks(blocks) => blocks.is_goal(&self.blocks()),
        }
    }

    /// The rigid pieces, in ascending order.
    pub fn blocks(&self) -> Vec<Block> {
        let anchors = self.cells.iter().enumerate().filter(|it| *it.1 != 0);
        let block = |(anchor, &number)| Block { kind: number as usize - 1, anchor };
        let mut blocks = Vec::from_iter(anchors.map(block));
        blocks.sort_unstable();
        blocks
    }

    /// The slides of rigid pieces. Where any path is one move, a piece takes only the one route to
    /// each place, so that no move counts twice.
    fn block_slides(&self, puzzle: &Blocks) -> Vec<Slide> {
        let (blocks, so_far) =
            (self.blocks(), self.push().filter(|_| puzzle.metric == Metric::Piece));
        let (covered, mut slides) = (puzzle.covered(&blocks), Vec::new());
        for block @ Block { kind, anchor: from } in blocks {
            let is_on_route = |slide: &Slide| {
                so_far.filter(|it| it.to == from).is_none_or(|Slide { from: anchor, .. }| {
                    let others = covered & !puzzle.covered(&[block]);
                    puzzle.route(Block { kind, anchor }, slide.to, others).last() == Some(slide)
                })
            };
            let steps = cells_of(puzzle.destinations(block, covered, Metric::Single));
            slides.extend(steps.map(|to| Slide { from, to }).filter(is_on_route));
        }
        slides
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
        let mut slides: Vec<_> = match &self.problem.form {
            Form::Blocks(blocks) => {
                let slides = self.block_slides(blocks).into_iter().filter(|&it| Some(it) != back);
                slides.filter_map(|slide| Some((slide.blank_move(size)?, slide))).collect()
            }
            _ => self.blanks.iter().flat_map(of_blank).collect(),
        };
        slides.sort_unstable();
        slides
    }

    /// The last slide, where the cost of the next depends on it. Where any path of a piece is one
    /// move, it has the two ends of that path.
    pub fn push(&self) -> Option<Slide> {
        match self.problem.rules.costs.metric {
            Metric::Multi => self.path.last().copied(),
            Metric::Piece => {
                let path = self.path.chunk_by(|one, next| one.to == next.from).next_back()?;
                Some(Slide { from: path.first()?.from, to: path.last()?.to })
            }
            _ => None,
        }
    }

    /// What `slide` adds to the cost. That is 0 only for one that goes on with a push.
    pub fn cost(&self, slide: Slide) -> u64 {
        match &self.problem.form {
            Form::Ordinary(_) => 1,
            Form::Blocks(_) => {
                self.problem.rules.costs.of_slide(slide, 0, self.path.last().copied())
            }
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
