//! The reasons why a variant cannot reach its goal, and the messages that explain them.
//!
//! These are the certificates of unsolvability that the theory of pebble motion on graphs gives. A
//! *variant* is a puzzle that may have walls, identical tiles, several blanks, a partial goal or
//! other move costs. A *group* is a set of pieces that the goal does not tell apart. A *block* is a
//! biconnected component, and a *mesh* is a block that is more than an edge or a cycle (a *ring*).
//! A *class* is a set of tiles that can change places, and a *room* is a connected component.

use crate::model::board::BLANK;
use crate::model::problem::{Variant, piece, place};
use crate::{Arrangement, Code, Failure};

/// Some cells ask for more pieces of a group than can come there.
pub(crate) struct Shortage {
    /// One of those cells.
    pub home: usize,
    pub has: usize,
    pub needs: usize,
}

/// A proof that the goal is out of reach.
pub(crate) enum Obstacle {
    /// The tile on this cell is wrong, in a component without a blank.
    Frozen(usize),
    /// A whole component lacks pieces.
    Room(Shortage),
    /// A block or a class lacks pieces. Its own tiles start on these cells.
    Confined(Shortage, Vec<usize>),
    /// The order is wrong in the corridor that ends here.
    Corridor(usize),
    /// The order is wrong in the ring of `cells` cells through `cell`.
    Ring { cell: usize, cells: usize },
    /// The parity is wrong in the mesh through `cell`. Swapping the tiles on `swap` would fix it.
    Parity { cell: usize, cells: usize, swap: [usize; 2] },
    /// A blank may end on several cells, and each choice fails. This is one such cell, with its
    /// obstacle.
    EveryEnd(usize, Box<Obstacle>),
}

impl Obstacle {
    pub(super) fn even_with(self, end: usize) -> Self {
        Self::EveryEnd(end, Box::new(self))
    }

    /// The explanation for the user, in the labels of `start`, from which `variant` was made.
    pub fn worded(&self, variant: &Variant, start: &Arrangement) -> Failure {
        let (code, cause) = self.cause(variant, start);
        Failure::new(code, format!("the board cannot reach the goal: {cause}"))
    }

    fn cause(&self, variant: &Variant, start: &Arrangement) -> (Code, String) {
        let at = |cell: usize| place(start.size(), cell);
        let on = |cell: usize| piece(start, start.codes()[cell]);
        // A piece for `home`: a tile, unless only blanks will do.
        let wanted = |home: usize| {
            let cells = variant.geometry.open_cells();
            let fitting = cells.filter(|&it| variant.group_on(it) == variant.labels.wanted[home]);
            fitting.min_by_key(|&cell| start.codes()[cell] == BLANK).unwrap_or(home)
        };
        let count = |&Shortage { home, has, needs }: &Shortage| {
            let what = on(wanted(home));
            let group = variant.kinds.iter().filter(|it| it.group == variant.labels.wanted[home]);
            match group.map(|kind| kind.count).sum() {
                1u32 => format!("needs {what}, which is at {}", at(wanted(home))),
                _ if start.codes()[wanted(home)] == BLANK => {
                    format!("needs {needs} of the blanks, and has {has}")
                }
                _ => format!("needs {needs} of the pieces like {what}, and has {has}"),
            }
        };
        match self {
            &Self::Frozen(cell) => {
                let (tile, at) = (on(cell), at(cell));
                (Code::Room, format!("{tile} must leave {at}, but walls keep every blank from it"))
            }
            Self::Room(shortage) => {
                let (at, count) = (at(shortage.home), count(shortage));
                (Code::Room, format!("walls shut off the room that has {at}, and it {count}"))
            }
            Self::Confined(shortage, tiles) => {
                let (at, count) = (at(shortage.home), count(shortage));
                let part = match tiles[..] {
                    [tile] => format!("only {} can end on {at}, and that cell", on(tile)),
                    _ => format!("the part of {} tiles that has {at}", tiles.len()),
                };
                let rule = "there are too few blanks for tiles to pass each other where the way \
                            is one cell wide, so each stays in its part of the board";
                (Code::Confined, format!("{rule}; {part} {count}"))
            }
            &Self::Corridor(end) => {
                let fault = "are in another order than the goal's, and cannot pass each other";
                (Code::Order, format!("the tiles of the corridor that ends at {} {fault}", at(end)))
            }
            &Self::Ring { cell, cells } => {
                let fault = "can only go round, and their order is not the goal's";
                let ring = format!("the ring of {cells} cells through {}", at(cell));
                (Code::Order, format!("the tiles in {ring} {fault}"))
            }
            &Self::Parity { cell, cells, swap: [a, b] } => {
                let part = format!("the part of {cells} cells that has {}", at(cell));
                let rule = "with the blank in place, moves make only even numbers of swaps there";
                let swap = format!("swapping {} and {} would mend that part", on(a), on(b));
                (Code::Parity, format!("the parity is wrong in {part} ({rule}); {swap}"))
            }
            Self::EveryEnd(end, obstacle) => {
                let (code, cause) = obstacle.cause(variant, start);
                let lead = "it fails wherever a blank may end; with one at";
                (code, format!("{lead} {}, {cause}", at(*end)))
            }
        }
    }
}
