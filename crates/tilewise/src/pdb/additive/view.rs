//! A *view* is one sum of additive pattern databases: disjoint patterns that cover all the tiles,
//! each read on the board or on a mirror image of it. It estimates the distance to the goal, or to
//! another target board.

use std::sync::Arc;

use super::lookup::TableReader;
use super::pattern::{Pattern, PatternSlide, PatternTable, Placement};
use crate::model::board::{Puzzle, Symmetry};
use crate::model::cell_set::{CellSet, below};
use crate::pdb::MAX_CELLS;
use crate::{Move, Size};

#[derive(Debug)]
pub(crate) struct View {
    parts: Vec<TurnedTable>,
    /// For each tile, named by its home at the goal: its cell on the target.
    targets: Vec<u8>,
    /// For each tile, the number of the pattern that holds it.
    pub owners: [u8; MAX_CELLS],
}

/// One pattern of a view. Each has a symmetry of its own, which maps the board to its table.
#[derive(Debug)]
struct TurnedTable {
    table: Arc<PatternTable>,
    /// For each cell of the board, its image in the table's orientation.
    cells: Vec<u8>,
    /// What the table sees of each move, at `4 * the blank's cell + the move`.
    slides: [PatternSlide; 256],
}

/// Where a view has one tile.
pub(super) struct TilePlace<'a> {
    /// The number of the pattern that holds it, and its own number in that pattern.
    pub pattern: usize,
    pub rank: usize,
    pub table: &'a PatternTable,
    /// For each cell of the board, its image in the table's orientation.
    pub cells: &'a [u8],
}

impl TurnedTable {
    fn new(size: Size, turn: Symmetry, table: Arc<PatternTable>) -> Self {
        let cells: Vec<u8> = (0..size.cells()).map(|cell| turn.cell(size, cell) as u8).collect();
        let slide = |edge: usize| {
            let to = *cells.get(edge / 4)?;
            let from = cells[size.neighbour(edge / 4, Move::from_bits(edge))?];
            Some(PatternSlide::new(turn.size(size), from.into(), to.into()))
        };
        Self { table, slides: std::array::from_fn(|edge| slide(edge).unwrap_or_default()), cells }
    }

    /// Whether the tile that belongs on `cell` is one of its own.
    fn holds(&self, cell: usize) -> bool {
        self.table.pattern.homes >> self.cells[cell] & 1 != 0
    }
}

impl View {
    /// The turned `patterns` cover each cell of the `target` but its blank's. Without a target, it
    /// is the goal. `None` unless `tables` has one for each.
    pub(super) fn new(
        size: Size,
        patterns: &[(Symmetry, Pattern)],
        tables: &[Arc<PatternTable>],
        target: Option<&Puzzle>,
    ) -> Option<Self> {
        let part = |&(turn, pattern): &(Symmetry, Pattern)| {
            let table = tables.iter().find(|table| table.pattern == pattern)?;
            Some(TurnedTable::new(size, turn, table.clone()))
        };
        let parts: Vec<_> = patterns.iter().map(part).collect::<Option<_>>()?;
        let (mut targets, mut owners) = (vec![0; size.cells()], [0; MAX_CELLS]);
        for cell in 0..size.cells() {
            let tile = target.map_or(cell, |target| target.homes[cell] as usize);
            targets[tile] = cell as u8;
            owners[tile] = parts.iter().position(|part| part.holds(cell)).unwrap_or(0) as u8;
        }
        Some(Self { parts, targets, owners })
    }

    pub fn patterns(&self) -> usize {
        self.parts.len()
    }

    pub(super) fn tables(&self) -> impl Iterator<Item = Arc<PatternTable>> {
        self.parts.iter().map(|part| part.table.clone())
    }

    /// `None` for the blank and for a wall.
    pub(super) fn place_of(&self, tile: usize) -> Option<TilePlace<'_>> {
        let (pattern, target) = (usize::from(self.owners[tile]), usize::from(self.targets[tile]));
        let TurnedTable { table, cells, .. } =
            Some(&self.parts[pattern]).filter(|it| it.holds(target))?;
        let rank = (table.pattern.homes & below(cells[target].into())).count_ones() as usize;
        Some(TilePlace { pattern, rank, table, cells })
    }

    /// For each pattern, the cells of the target that it covers.
    pub(super) fn blocks(&self) -> impl Iterator<Item = CellSet> {
        let cells = 0..self.targets.len();
        let block = move |part: &TurnedTable| {
            cells.clone().map(|cell| CellSet::from(part.holds(cell)) << cell).sum()
        };
        self.parts.iter().map(block)
    }

    /// A pattern's table, and what it sees of each move. A number past the last pattern gives the
    /// first.
    pub fn lookup(&self, pattern: usize) -> (TableReader<'_>, &[PatternSlide; 256]) {
        let part = self.parts.get(pattern).unwrap_or(&self.parts[0]);
        (TableReader::new(&part.table), &part.slides)
    }

    /// The distance of a solvable puzzle, from scratch. It fills in a placement for each pattern.
    pub(super) fn measure(&self, puzzle: &Puzzle, placements: &mut [Placement]) -> u16 {
        let measure = |(part, slot): (&TurnedTable, &mut Placement)| {
            let mut homes = [0; MAX_CELLS];
            for (&cell, &tile) in part.cells.iter().zip(&puzzle.homes) {
                homes[usize::from(cell)] =
                    part.cells[usize::from(self.targets[tile as usize])].into();
            }
            let blank = part.cells[puzzle.blank].into();
            let (placement, distance) = part.table.measure(&homes[..part.cells.len()], blank);
            *slot = placement;
            distance as u16
        };
        self.parts.iter().zip(placements).map(measure).sum()
    }

    /// Moves the blank along `edge`, which takes `tile` the other way. True if the distance rose.
    #[inline]
    pub(super) fn step(&self, placements: &mut [Placement], edge: usize, tile: usize) -> bool {
        let owner = usize::from(self.owners[tile]);
        let part = &self.parts[owner];
        let (placement, rose) = part.table.step(placements[owner], part.slides[edge]);
        placements[owner] = placement;
        rose
    }
}
