//! One tier of tables, ready to estimate boards of one shape and goal.

use std::collections::HashMap;
use std::sync::Arc;

use super::automaton::Automaton;
use super::lookup::Lookup;
use super::pattern::{Pattern, PatternSlide, PatternTable, Placement};
use super::views::{MAX_PLACEMENTS, MAX_VIEWS, NodeShape, Views};
use crate::board::{Puzzle, Symmetry};
use crate::{Move, Size};

/// An admissible and consistent heuristic: the largest sum of pattern distances over the views.
#[derive(Debug)]
pub(crate) struct Estimator {
    views: Vec<View>,
    shape: NodeShape,
    pub automaton: Arc<Automaton>,
    size: Size,
    bytes: u64,
}

/// The board as one set of additive tables sees it.
#[derive(Debug)]
pub(crate) struct View {
    turn: Symmetry,
    tables: Vec<Arc<PatternTable>>,
    /// What the tables see of each move, at `4 * the blank's cell + the move`.
    pub slides: [PatternSlide; 256],
}

impl View {
    fn new(size: Size, turn: Symmetry, tables: Vec<Arc<PatternTable>>) -> Self {
        let slide = |edge: usize| {
            let blank = Some(edge / 4).filter(|&blank| blank < size.cells())?;
            let tile = size.neighbour(blank, Move::from_bits(edge))?;
            Some(PatternSlide::new(turn.size(size), turn.cell(size, tile), turn.cell(size, blank)))
        };
        Self { turn, tables, slides: std::array::from_fn(|edge| slide(edge).unwrap_or_default()) }
    }

    pub fn patterns(&self) -> usize {
        self.tables.len()
    }

    /// Past the last pattern, the first one again.
    pub fn lookup(&self, pattern: usize) -> Lookup<'_> {
        Lookup::new(self.tables.get(pattern).unwrap_or(&self.tables[0]))
    }
}

/// A board as the tables see it, from which its neighbours' estimates follow with one lookup for
/// each view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor {
    /// View after view.
    pub placements: [Placement; MAX_PLACEMENTS],
    pub sums: [u16; MAX_VIEWS],
    pub blank: u8,
}

impl Cursor {
    pub fn estimate(&self) -> usize {
        self.sums.into_iter().max().unwrap_or(0).into()
    }
}

impl Estimator {
    /// `tables` has one for each pattern of the `views`.
    pub(super) fn new(
        size: Size,
        views: &Views,
        tables: &HashMap<Pattern, Arc<PatternTable>>,
        automaton: Arc<Automaton>,
        bytes: u64,
    ) -> Self {
        let view = |(turn, patterns): &(_, Vec<Pattern>)| {
            View::new(size, *turn, patterns.iter().map(|pattern| tables[pattern].clone()).collect())
        };
        Self {
            views: views.iter().map(view).collect(),
            shape: views.shape(),
            automaton,
            size,
            bytes,
        }
    }

    pub fn views(&self) -> &[View] {
        &self.views
    }

    /// The node that holds a placement for each pattern of its views.
    pub fn shape(&self) -> NodeShape {
        self.shape
    }

    /// The memory that its tables take.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Measures a solvable puzzle from scratch.
    pub fn start(&self, puzzle: &Puzzle) -> Cursor {
        let mut cursor = Cursor {
            placements: [Placement::default(); _],
            sums: [0; _],
            blank: puzzle.blank as u8,
        };
        let mut placements = cursor.placements.iter_mut();
        for (view, sum) in self.views.iter().zip(&mut cursor.sums) {
            let turned = view.turn.puzzle(puzzle);
            for (table, slot) in view.tables.iter().zip(&mut placements) {
                let (placement, distance) = table.measure(&turned.homes, turned.blank);
                (*slot, *sum) = (placement, *sum + distance as u16);
            }
        }
        cursor
    }

    /// The cursor after a move. A move off the board changes nothing.
    pub fn step(&self, cursor: &Cursor, step: Move) -> Cursor {
        let mut next = *cursor;
        let Some(blank) = self.size.neighbour(cursor.blank.into(), step) else { return next };
        next.blank = blank as u8;
        let mut placements = next.placements.iter_mut();
        for (view, sum) in self.views.iter().zip(&mut next.sums) {
            let slide = view.slides[4 * usize::from(cursor.blank) + step as usize];
            for (table, placement) in view.tables.iter().zip(&mut placements) {
                if placement.covers(slide.from) {
                    let rose;
                    (*placement, rose) = table.step(*placement, slide);
                    *sum = if rose { *sum + 1 } else { *sum - 1 };
                }
            }
        }
        next
    }
}
