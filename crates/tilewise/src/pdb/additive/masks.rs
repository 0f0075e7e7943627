//! *Move masks*: an additive pattern database in the form that is quickest to read, and largest.
//!
//! A *placement* is where a pattern's tiles stand. Its index is the sum of `cell * cells^k` over its
//! tiles `k`, so a move adds a constant to it. Its mask has the bit `4 * k + direction` for each
//! move of tile `k` that lowers the pattern's distance. The blank needs no index, because a move
//! says where it is.
//!
//! A search reads only a few of the masks. So each is worked out from the [one-bit
//! table](super::pattern) when it is first needed.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use super::layout::RegionField;
use super::order::Order;
use super::pattern::{DistanceParity, Pattern, PatternSlide, PatternTable, Placement};
use crate::model::cell_set::{CellSet, below};
use crate::runtime::arch::{InstructionSet, at_best};
use crate::runtime::{Pages, Run, SharedWords, on_threads};
use crate::{Limit, Move};

/// This bit is set in every mask that has been worked out.
const KNOWN: u32 = 1 << 31;

/// The moves of this many tiles fit below that bit.
const MOST_TILES: usize = 7;

pub(crate) struct MaskTable {
    pub(super) table: Arc<PatternTable>,
    words: SharedWords<AtomicU32>,
    /// For each cell and direction: a tile's slide, and where the blank is before it. A slide that
    /// would leave the board stays on its cell, which is never free.
    slides: Vec<[(PatternSlide, RegionField); 4]>,
    parity: DistanceParity,
    vectors: Option<InstructionSet>,
}

impl MaskTable {
    /// The memory that the masks of `pattern` take. `None` if a mask or an index would not fit in
    /// 32 bits.
    pub(super) fn bytes_for(pattern: Pattern) -> Option<u64> {
        let placements =
            (pattern.open_cells.size.cells() as u32).checked_pow(pattern.tiles() as u32);
        placements.filter(|_| pattern.tiles() <= MOST_TILES).map(|count| 4 * u64::from(count))
    }

    /// A table in which no mask is known yet.
    pub(super) fn new(table: Arc<PatternTable>, run: &Run) -> Result<Self, Limit> {
        const PAGE_WORDS: usize = 1 << 10;
        const PART_WORDS: usize = 1 << 22;
        let bytes = Self::bytes_for(table.pattern).and_then(|bytes| bytes.try_into().ok());
        let words = SharedWords::<AtomicU32>::from(Pages::zeroed(bytes.ok_or(Limit::Memory)?)?);
        // Linux gives no huge page to memory that is read before it is first written.
        let next = AtomicUsize::new(0);
        let write_to_each_page = || {
            while let Some(part) = words.all().chunks(PART_WORDS).nth(next.fetch_add(1, Relaxed)) {
                run.check()?;
                part.iter().step_by(PAGE_WORDS).for_each(|word| word.store(0, Relaxed));
            }
            Ok(())
        };
        on_threads(run.threads(), write_to_each_page).into_iter().collect::<Result<(), Limit>>()?;

        let size = table.pattern.open_cells.size;
        let slide = |from: usize, direction: Move| {
            let to = size.neighbour(from, direction).unwrap_or(from);
            (PatternSlide::new(size, from, to), RegionField::new(size, to))
        };
        let slides = (0..size.cells()).map(|from| Move::ALL.map(|way| slide(from, way))).collect();
        let parity = table.pattern.parity();
        Ok(Self { table, words, slides, parity, vectors: run.vectors })
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(self.words()) as u64
    }

    /// The masks by the index of their placements. One that has been worked out has its top bit set,
    /// and the others are 0.
    #[inline(always)]
    pub fn words(&self) -> &[AtomicU32] {
        self.words.all()
    }

    /// The mask of the placement that has this index.
    pub fn mask(&self, index: u32) -> u32 {
        let word = &self.words()[index as usize];
        let mut mask = word.load(Relaxed);
        if mask == 0 {
            mask = KNOWN
                | at_best(
                    self.vectors,
                    #[inline(always)]
                    || self.lowering_moves(index),
                );
            // Threads that work out the same mask at once write the same word.
            word.store(mask, Relaxed);
        }
        mask
    }

    #[inline(always)]
    fn lowering_moves(&self, mut index: u32) -> u32 {
        let (table, pattern) = (&*self.table, self.table.pattern);
        let (mut cells, base) = ([0; MOST_TILES], pattern.open_cells.size.cells() as u32);
        let cells = &mut cells[..pattern.tiles()];
        for cell in cells.iter_mut() {
            (*cell, index) = ((index % base) as usize, index / base);
        }
        let occupied: CellSet = cells.iter().map(|cell| 1 << cell).sum();
        let place = |cell: usize| (occupied & below(cell)).count_ones();
        let order =
            cells.iter().zip(0..).map(|(&cell, tile): (_, Order)| tile << (3 * place(cell)));
        let placement = Placement::new(occupied, order.sum());

        // The moves are listed without a branch, and their entries read in short loops, so that
        // the cache misses overlap.
        let (mut moves, mut count) =
            ([(0, PatternSlide::default(), RegionField::default()); 32], 0);
        let free = pattern.open_cells.mask() & !occupied;
        for (tile, &from) in cells.iter().enumerate() {
            for (direction, &(slide, blank)) in self.slides[from].iter().enumerate() {
                moves[count % 32] = (4 * tile + direction, slide, blank);
                count += (free >> slide.to & 1) as usize;
            }
        }
        let (moves, own) = (&moves[..count], table.row(placement));
        let (mut rows, mut positions) = ([own; 32], [0; 32]);
        for (row, &(_, slide, _)) in rows.iter_mut().zip(moves) {
            *row = table.row(placement.slid(slide));
        }
        for ((position, row), (_, slide, _)) in positions.iter_mut().zip(&rows).zip(moves) {
            *position = row.position(slide.blank);
        }
        let mut after = 0;
        for (&position, &(number, ..)) in positions.iter().zip(moves) {
            after |= table.bit_at(position) << number;
        }
        // An entry is bit 1 of a distance. It changes as an even distance falls, or an odd one rises.
        let is_odd = self.parity.of(occupied) as u64;
        let before = moves
            .iter()
            .map(|&(number, _, blank)| (table.bit_at(own.position(blank)) ^ is_odd) << number);
        (after ^ before.sum::<u64>()) as u32
    }
}
