//! Decides whether a variant can reach its goal, by the theory of pebble motion on graphs (Wilson 1974;
//! Kornhauser, Miller and Spirakis 1984), without a search and in time near its number of cells.
//!
//! Walls cut the graph of open cells into connected components, which are decided one by one. A
//! solvable one gets a [`Witness`], from which the constructive engine makes moves, and an
//! unsolvable one an [`Obstacle`], which is a proof. A *block* is a biconnected component: an edge,
//! a ring, or a *mesh* of several rings. A *fork* is a cell with three or more neighbours.
//!
//! | A component with | Is decided by |
//! |---|---|
//! | One blank | [`one_blank`], block by block |
//! | Several blanks, in a corridor or a ring | [`track`] |
//! | Several blanks, and a fork | [`one_blank`] with all blanks but one treated as tiles, which always works if the component is a single block. Failing that, [`classes`], whose witness leads to longer solutions. |
//!
//! The verdict is unknown only if a fixed budget of steps runs out. That can happen while trying
//! the rotations of a very long ring, or while trying the cells on which several blanks might end,
//! if the goal leaves that open.
//!
//! The same theory finds the small solvable part of a huge board ([`window`]), and draws random solvable
//! starts ([`shuffle`]).
//!
//! A *variant* is a puzzle that may have walls, identical tiles, several blanks, a partial goal or
//! other move costs. The *open* cells are those without a wall. A *group* is a set of pieces that
//! the goal does not tell apart.

mod biconnected;
mod budget;
mod classes;
mod obstacle;
mod one_blank;
mod proof;
mod shuffle;
mod track;
mod window;

pub(crate) use biconnected::BiconnectedComponent;
use classes::Class;
use obstacle::Obstacle;
use one_blank::Decider;
pub(crate) use shuffle::Shuffle;

use crate::model::board::BLANK;
use crate::model::problem::Variant;
use crate::runtime::Run;
use crate::{Limit, Slide};

/// The most bytes that a verdict takes for each cell, and for each block or component.
const CELL_BYTES: usize = 56;
const BLOCK_BYTES: usize = 200;

/// Each wall adds at most this many blocks. Only the eight cells around a wall can become cut
/// vertices, and each cut vertex adds at most three blocks.
const MOST_BLOCKS_A_WALL: usize = 24;

/// Whether the goal of a variant is reachable.
pub(crate) enum Reach {
    /// The goal is reachable, and these are the components that are not solved yet.
    Solvable(Vec<Component>),
    Unsolvable(Obstacle),
    Unknown,
}

/// Cells that walls shut off from all others, and how their pieces get home.
pub(crate) struct Component {
    pub cells: Vec<usize>,
    pub witness: Witness,
}

/// How a component can be solved.
pub(crate) enum Witness {
    Tour(Tour),
    /// The cells are in their order along a corridor or round a ring. For each cell, this
    /// has the steps by which its tile goes forwards, or 0 for a blank.
    Track(Vec<isize>),
    Trades(Trades),
}

/// After the slides of the `prelude`, the blank on the cell `blank` solves each block and goes to `end`.
/// It treats any other blanks as tiles.
pub(crate) struct Tour {
    pub prelude: Vec<Slide>,
    pub blank: usize,
    pub end: usize,
    /// Each block comes after those that lie between it and the blank.
    pub blocks: Vec<BiconnectedComponent>,
}

/// The blanks go to their `ends`. Then tiles are swapped two at a time, and the `tour` solves
/// whatever is left.
pub(crate) struct Trades {
    pub ends: Vec<usize>,
    /// Each cell that is not in `ends`, with the class of the tile that stands on it once the
    /// blanks are there. Two tiles can be swapped if they are of the same class.
    pub classes: Vec<(usize, Class)>,
    pub tour: Tour,
}

/// Why a component has no known [`Witness`]: a proof that it is unsolvable, or `None` if the
/// verdict is unknown.
type Refusal = Option<Obstacle>;

impl Variant {
    /// Decides whether the goal is reachable. It fails if a limit of `run` is reached, but a small
    /// board is usually decided before the clock is first read.
    pub fn reach(&self, run: &Run) -> Result<Reach, Limit> {
        self.decide(true, run)
    }

    /// The same, but a component with several blanks and a fork is solved by trades alone. That
    /// is the shorter way if few tiles are misplaced.
    pub fn reach_by_trades(&self, run: &Run) -> Result<Reach, Limit> {
        self.decide(false, run)
    }

    fn decide(&self, prefers_tours: bool, run: &Run) -> Result<Reach, Limit> {
        if self.accepts(&self.start) {
            return Ok(Reach::Solvable(Vec::new()));
        }
        run.admit(self.bytes_to_reach())?;
        let run = &run.holding(self.bytes_to_reach());
        let (mut decider, mut components, mut is_known) =
            (Decider::new(self, run), Vec::new(), true);
        for cells in self.geometry.components() {
            if cells.iter().all(|&cell| self.takes(cell, self.start[cell])) {
                continue;
            }
            match self.component(cells, prefers_tours, &mut decider) {
                Ok(component) => components.push(component),
                Err(Some(obstacle)) => return Ok(Reach::Unsolvable(obstacle)),
                Err(None) => is_known = false,
            }
            decider.budget.limit.map_or(Ok(()), Err)?;
        }
        Ok(if is_known { Reach::Solvable(components) } else { Reach::Unknown })
    }

    /// The most bytes that [`Variant::reach`] takes, unless a component needs several of its blanks.
    pub fn bytes_to_reach(&self) -> u64 {
        let (cells, open) = (self.start.len(), self.geometry.count_open());
        (CELL_BYTES * cells + BLOCK_BYTES * open.min(MOST_BLOCKS_A_WALL * (cells - open))) as u64
    }

    /// The group of the piece that starts on the open `cell`.
    pub fn group_on(&self, cell: usize) -> u32 {
        self.kinds[self.start[cell] as usize].group
    }

    /// Decides the component of these `cells`, which is not solved yet.
    fn component(
        &self,
        cells: Vec<usize>,
        prefers_tours: bool,
        decider: &mut Decider,
    ) -> Result<Component, Refusal> {
        decider.budget.pass(cells.len())?;
        let mut blanks =
            Vec::from_iter(cells.iter().copied().filter(|&it| self.start[it] == BLANK));
        let wrong = cells.iter().find(|&&cell| !self.takes(cell, self.start[cell]));
        // A tour is made by one of the first blanks, which should be near the work.
        blanks.sort_by_key(|&blank| wrong.map(|&cell| self.geometry.size.distance(blank, cell)));
        if blanks.is_empty() {
            return Err(wrong.map(|&cell| Obstacle::Frozen(cell)));
        }
        if let Some(shortage) = decider.shortage(&cells, &cells) {
            return Err(Some(Obstacle::Room(shortage)));
        }
        let exits = |cell: &usize| self.geometry.neighbours(*cell).count();
        let fork = cells.iter().find(|cell| exits(cell) > 2);
        let witness = match (&blanks[..], fork) {
            (&[blank], _) => {
                let end = cells.iter().find(|cell| fork.is_none() && exits(cell) < 2);
                let in_corridor = |it| end.map_or(it, |&end| Obstacle::Corridor(end));
                Witness::Tour(decider.tour(blank, Vec::new()).map_err(|it| it.map(in_corridor))?)
            }
            (_, None) => return track::component(self, &cells, &mut decider.budget),
            (_, Some(&fork)) if !prefers_tours => {
                let mut trades = classes::trades(self, fork, blanks.len(), decider)?;
                trades.tour.blocks.clear();
                Witness::Trades(trades)
            }
            (_, Some(&fork)) => match self.tour_among(&blanks, decider) {
                Some(tour) => Witness::Tour(tour),
                None => Witness::Trades(classes::trades(self, fork, blanks.len(), decider)?),
            },
        };
        Ok(Component { cells, witness })
    }

    /// Looks for a tour by one of several `blanks`, with the others treated as tiles. If two blanks
    /// are an even number of steps apart, the parity test fails for one of them exactly when it
    /// passes for the other. So the first two blanks are both tried, and then tried again after one
    /// slide, which makes an odd distance between them even.
    fn tour_among(&self, blanks: &[usize], decider: &mut Decider) -> Option<Tour> {
        let mut tries = vec![(blanks[0], None), (blanks[1], None)];
        for (to, other) in [(blanks[0], blanks[1]), (blanks[1], blanks[0])] {
            let from = self.geometry.neighbours(to).find(|&from| self.start[from] != BLANK);
            let slide = from.map(|from| Slide { from, to });
            tries.extend(from.into_iter().flat_map(|from| [(from, slide), (other, slide)]));
        }
        tries.into_iter().find_map(|(blank, slide)| decider.tour(blank, Vec::from_iter(slide)).ok())
    }
}

/// The rotations of a ring of `tiles` tiles, as signed numbers of places, the smallest first: 0, 1,
/// -1, ...
pub(crate) fn turns(tiles: usize) -> impl Iterator<Item = isize> {
    (1..=tiles.max(1) as isize).map(|nth| if nth % 2 == 0 { nth / 2 } else { -(nth / 2) })
}
