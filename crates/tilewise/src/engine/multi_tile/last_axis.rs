//! The multi-tile puzzle as IDA* searches it: with the axis of the last push fixed.
//!
//! A *push* slides a run of tiles along one *line*, a row or a column, and costs 1. The pushes of a
//! cheapest solution alternate between rows and columns. So fixing the last axis fixes that of
//! every push, and a solution is just the list of the lines that the blank goes to. This module
//! turns such lists into moves, and finds the start's entries in the pattern databases.
//!
//! A *view* is one pattern database, read for one mirror image of the puzzle. Each gives a lower
//! bound. A tile's *home* is its goal cell.

use std::sync::Arc;

use crate::model::board::{Puzzle, Symmetry};
use crate::pdb::multi_tile::Word;
use crate::pdb::multi_tile::{AbstractionTable, Reading};
use crate::{Move, Moves, Size};

/// Axis 0 takes the blank along its row to another column, and axis 1 along its column to another
/// row.
pub(super) const ALONG_A_ROW: usize = 0;

/// A puzzle, transposed if need be, of which only solutions that end along a row are wanted.
///
/// A *path* names the line that the blank goes to in each move but the last, which takes it home.
#[derive(Clone, Copy)]
pub(super) struct LastAxis {
    pub is_transposed: bool,
    size: Size,
    homes: [u8; 16],
    blank: usize,
}

/// A pattern database, and the mirror image of the puzzle for which it is read.
pub(super) struct MirrorView {
    pub table: Arc<AbstractionTable>,
    /// For each axis, the image of each line that a move along it goes to.
    pub images: [[u8; 8]; 2],
    /// For each axis, the start's entry in the table, with its distance, if the first push goes
    /// along that axis.
    pub starts: [Reading; 2],
}

impl LastAxis {
    pub fn new(puzzle: &Puzzle, is_transposed: bool) -> Self {
        let homes = std::array::from_fn(|cell| puzzle.homes.get(cell).map_or(0, |&it| it as u8));
        let upright = Self { is_transposed, size: puzzle.size, homes, blank: puzzle.blank };
        upright.image(Symmetry { transpose: is_transposed, ..Symmetry::default() })
    }

    fn image(&self, symmetry: Symmetry) -> Self {
        let (image, mut homes) = (|cell: usize| symmetry.cell(self.size, cell), [0; 16]);
        for cell in 0..self.size.cells() {
            homes[image(cell)] = image(self.homes[cell].into()) as u8;
        }
        Self { size: symmetry.size(self.size), homes, blank: image(self.blank), ..*self }
    }

    fn blank_home(&self) -> usize {
        self.homes[self.blank].into()
    }

    /// The homes of the tiles, as they are read row by row.
    fn tiles(&self) -> impl Iterator<Item = usize> {
        let cells = (0..self.size.cells()).filter(|&cell| cell != self.blank);
        cells.map(|cell| self.homes[cell].into())
    }

    /// The number of lines that a move along `axis` can go to, and the one that the blank starts
    /// on.
    pub fn crossings(&self, axis: usize) -> (usize, usize) {
        let (column, row) = self.size.position(self.blank);
        if axis == ALONG_A_ROW { (self.size.width(), column) } else { (self.size.height(), row) }
    }

    /// A view for each mirror image in which the goal has the blank in the row that `table` is for.
    pub fn views(&self, table: &Arc<AbstractionTable>) -> impl Iterator<Item = MirrorView> {
        let views = Symmetry::all().take(4).filter_map(|mirror| {
            let (abstraction, home) =
                (table.abstraction, mirror.cell(self.size, self.blank_home()));
            if self.size.position(home).1 != abstraction.blank_row {
                return None;
            }
            let image = self.image(mirror);
            let colour = |tile: usize| abstraction.colours.at(tile - usize::from(tile > home));
            let (colours, (column, row)) =
                (image.tiles().map(colour).collect::<Word>(), self.size.position(image.blank));
            let start = table.read(table.graph.station(row, colours));
            let lines = |count: usize, is_mirrored: bool| {
                let image = |line| if is_mirrored { count.saturating_sub(line + 1) } else { line };
                std::array::from_fn(|line| image(line) as u8)
            };
            let columns = lines(self.size.width(), mirror.mirror_x);
            let images = [columns, lines(self.size.height(), mirror.mirror_y)];
            let starts = [start, table.next(start, column)];
            Some(MirrorView { table: table.clone(), images, starts })
        });
        views.take(if table.abstraction.is_exact() { 1 } else { 4 })
    }

    /// The board after `path` and a last push along the row to the column of the blank's home.
    /// `show` is called for each single move.
    fn follow(&self, path: &[u8], mut show: impl FnMut(Move)) -> Self {
        let (mut board, offsets) = (*self, self.size.offsets());
        let last = self.size.position(self.blank_home()).0;
        for (done, to) in path.iter().map(|&line| usize::from(line)).chain([last]).enumerate() {
            let axis = (path.len() - done) % 2;
            let from = board.crossings(axis).1;
            let step =
                [[Move::Left, Move::Right], [Move::Up, Move::Down]][axis][usize::from(to > from)];
            for _ in 0..from.abs_diff(to) {
                let next = board.blank.wrapping_add_signed(offsets[step as usize]);
                board.homes.swap(board.blank, next);
                board.blank = next;
                show(step);
            }
        }
        board
    }

    pub fn is_solved_by(&self, path: &[u8]) -> bool {
        let homes = self.follow(path, |_| ()).homes;
        (0..self.size.cells()).all(|cell| usize::from(homes[cell]) == cell)
    }

    /// The moves of `path` on the puzzle as it was given.
    pub fn moves(&self, path: &[u8]) -> Moves {
        const TRANSPOSED: [Move; 4] = [Move::Right, Move::Up, Move::Down, Move::Left];
        let (given, mut moves) =
            (if self.is_transposed { TRANSPOSED } else { Move::ALL }, Moves::new());
        self.follow(path, |step| moves.push(given[step as usize]));
        moves
    }
}
