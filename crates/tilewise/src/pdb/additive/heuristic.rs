//! The heuristic that one tier of additive pattern databases gives, evaluated incrementally.

use std::sync::{Arc, Mutex, OnceLock};

use super::pattern::{PatternTable, Placement};
use super::shape::{MAX_PLACEMENTS, MAX_VIEWS, NodeShape};
use super::view::View;
use crate::Size;
use crate::model::board::Puzzle;
use crate::pdb::automaton::{Automaton, Transitions};

/// An admissible and consistent heuristic: the largest sum of pattern distances over the views.
#[derive(Debug)]
pub(crate) struct AdditiveHeuristic {
    pub views: Vec<View>,
    /// The shape of a search node that holds a placement for each pattern of the views.
    pub shape: NodeShape,
    pub(super) automaton: Arc<Automaton>,
    pub size: Size,
    /// The memory that the tables of its tier take.
    pub bytes: u64,
    /// The tables that were added to its tier, to estimate the distance to the start of some board.
    pub(super) backward_tables: Mutex<Vec<Arc<PatternTable>>>,
    /// A stronger automaton, once a search has been long enough for it.
    pub(super) deep_automaton: OnceLock<Arc<Automaton>>,
}

/// The abstract states of one board in all the patterns. A neighbour's estimate follows from it
/// with one lookup for each view.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    /// The placements of the first view's patterns, then those of the second, and so on.
    placements: [Placement; MAX_PLACEMENTS],
    sums: [u16; MAX_VIEWS],
}

impl Cursor {
    #[inline]
    pub fn estimate(&self) -> usize {
        self.sums.into_iter().max().unwrap_or(0).into()
    }
}

impl AdditiveHeuristic {
    /// `None` if no search is compiled for the shape of these `views`.
    pub(super) fn new(
        size: Size,
        views: Vec<View>,
        automaton: Arc<Automaton>,
        bytes: u64,
    ) -> Option<Self> {
        let shape = NodeShape::of_heuristic(&Vec::from_iter(views.iter().map(View::patterns)))?;
        let (backward_tables, deep_automaton) = Default::default();
        Some(Self { views, shape, automaton, size, bytes, backward_tables, deep_automaton })
    }

    #[inline]
    pub fn automaton(&self) -> Transitions<'_> {
        self.automaton.transitions()
    }

    /// Measures a solvable puzzle from scratch.
    pub fn start(&self, puzzle: &Puzzle) -> Cursor {
        let (mut cursor, mut first) = (Cursor::default(), 0);
        for (view, sum) in self.views.iter().zip(&mut cursor.sums) {
            *sum = view.measure(puzzle, &mut cursor.placements[first..]);
            first += view.patterns();
        }
        cursor
    }

    /// Moves the blank along `edge`, which is `4 * its cell + the move`. That slides `tile`.
    #[inline]
    pub fn step(&self, cursor: &mut Cursor, edge: usize, tile: usize) {
        let mut first = 0;
        for (view, sum) in self.views.iter().zip(&mut cursor.sums) {
            let rose = view.step(&mut cursor.placements[first..], edge, tile);
            (*sum, first) = (*sum + 2 * u16::from(rose) - 1, first + view.patterns());
        }
    }

    /// For each view, the placements that `cursor` has, and the sum of their distances.
    pub fn read<'c>(&self, cursor: &'c Cursor) -> impl Iterator<Item = (&'c [Placement], usize)> {
        let mut rest = &cursor.placements[..];
        let each =
            move |(view, sum): (&View, u16)| Some((rest.split_off(..view.patterns())?, sum.into()));
        self.views.iter().zip(cursor.sums).map_while(each)
    }
}
