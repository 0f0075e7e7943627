//! Whether a variant can reach its goal, by theory alone and in time near its number of cells.
//!
//! Walls cut the board into *rooms*, which have nothing to do with each other. A room with one
//! blank is decided by its [`blocks`], in [`one_blank`]. With several blanks, a corridor or a ring is
//! decided in [`track`]. In any other room all blanks but one are first taken for tiles, which
//! gives the shorter answers and always does for a single block; failing that, [`classes`] decide.
//!
//! The verdict is unknown only when a bounded number of tries runs out: at turning a very long
//! ring, or at choosing where several blanks end if the goal leaves that open.

mod biconnected;
mod budget;
mod classes;
mod obstacle;
mod one_blank;
mod proof;
mod shuffle;
mod track;
mod window;

pub(crate) use biconnected::{BiconnectedComponent, is_odd};
use classes::Class;
use obstacle::Obstacle;
use one_blank::Decider;
pub(crate) use shuffle::Shuffle;

use crate::model::board::BLANK;
use crate::model::problem::Variant;
use crate::runtime::Run;
use crate::{Limit, Slide};

/// What a verdict takes at most for each cell, and for each block or room.
const CELL_BYTES: usize = 56;
const BLOCK_BYTES: usize = 200;

/// A cell that splits a room touches a wall, and a wall touches eight cells that add three blocks each.
const MOST_BLOCKS_A_WALL: usize = 24;

/// What theory says of a variant.
pub(crate) enum Reach {
    /// With the rooms that are not solved yet.
    Solvable(Vec<Component>),
    Unsolvable(Obstacle),
    Unknown,
}

/// Cells that walls shut off from all others, and how their pieces get home.
pub(crate) struct Component {
    pub cells: Vec<usize>,
    pub witness: Witness,
}

pub(crate) enum Witness {
    Tour(Tour),
    /// The cells are in their order along a corridor or round a ring. This has, for each, the
    /// steps by which its tile goes forwards. A blank's are 0.
    Track(Vec<isize>),
    Trades(Trades),
}

/// After the `prelude`, one blank solves each block and goes to `end`. It takes others for tiles.
pub(crate) struct Tour {
    pub prelude: Vec<Slide>,
    pub blank: usize,
    pub end: usize,
    /// Each after those that lie between it and the blank.
    pub blocks: Vec<BiconnectedComponent>,
}

/// The blanks go to their `ends`. Then tiles trade places, and the `tour` may do what it can.
pub(crate) struct Trades {
    pub ends: Vec<usize>,
    /// Each other cell, with the class of the tile that then stands on it.
    pub classes: Vec<(usize, Class)>,
    pub tour: Tour,
}

/// Why a room has no known [`Witness`]: a proof that there is none, or else nothing.
type Refusal = Option<Obstacle>;

impl Variant {
    /// It fails at a limit of `run`, which a small board hardly looks at.
    pub fn reach(&self, run: &Run) -> Result<Reach, Limit> {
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
            match self.component(cells, &mut decider) {
                Ok(component) => components.push(component),
                Err(Some(obstacle)) => return Ok(Reach::Unsolvable(obstacle)),
                Err(None) => is_known = false,
            }
            decider.budget.limit.map_or(Ok(()), Err)?;
        }
        Ok(if is_known { Reach::Solvable(components) } else { Reach::Unknown })
    }

    /// What [`Variant::reach`] takes at most, unless a room needs several of its blanks.
    pub fn bytes_to_reach(&self) -> u64 {
        let (cells, open) = (self.start.len(), self.geometry.count_open());
        (CELL_BYTES * cells + BLOCK_BYTES * open.min(MOST_BLOCKS_A_WALL * (cells - open))) as u64
    }

    /// The group of the piece that starts on the open `cell`.
    pub fn group_on(&self, cell: usize) -> u32 {
        self.kinds[self.start[cell] as usize].group
    }

    /// For `cells` that are not solved.
    fn component(&self, cells: Vec<usize>, decider: &mut Decider) -> Result<Component, Refusal> {
        decider.budget.pass(cells.len())?;
        let blanks = Vec::from_iter(cells.iter().copied().filter(|&it| self.start[it] == BLANK));
        if blanks.is_empty() {
            let wrong = cells.iter().find(|&&cell| !self.takes(cell, self.start[cell]));
            return Err(wrong.map(|&cell| Obstacle::Frozen(cell)));
        }
        if let Some(shortage) = decider.shortage(&cells, &cells) {
            return Err(Some(Obstacle::Room(shortage)));
        }
        let exits = |cell: &usize| self.geometry.neighbours(*cell).count();
        let fork = cells.iter().find(|cell| exits(cell) > 2);
        let witness = match (&blanks[..], fork) {
            (&[blank], _) => {
                Witness::Tour(decider.tour(blank, Vec::new()).map_err(|obstacle| {
                    let end = cells.iter().find(|cell| fork.is_none() && exits(cell) < 2);
                    obstacle.map(|it| end.map_or(it, |&end| Obstacle::Corridor(end)))
                })?)
            }
            (_, None) => return track::component(self, &cells, &mut decider.budget),
            (_, Some(&fork)) => match self.tour_among(&blanks, decider) {
                Some(tour) => Witness::Tour(tour),
                None => Witness::Trades(classes::trades(self, fork, blanks.len(), decider)?),
            },
        };
        Ok(Component { cells, witness })
    }

    /// A tour by one of several `blanks`. Two that are an even number of steps apart give opposite
    /// parities, and one slide brings any two to that.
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

/// The whole numbers that stand for the turns of a ring of `tiles`, the least first: 0, 1, -1, ...
pub(crate) fn turns(tiles: usize) -> impl Iterator<Item = isize> {
    (1..=tiles.max(1) as isize).map(|nth| if nth % 2 == 0 { nth / 2 } else { -(nth / 2) })
}
