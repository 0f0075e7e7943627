//! Finds the redundant move sequences that the [automaton](crate::pdb::automaton) forbids, by a
//! breadth-first search from each cell.

use std::collections::HashMap;

use crate::model::board::Random;
use crate::pdb::open_cells::OpenCells;
use crate::runtime::Run;
use crate::{Limit, Move};

/// This stands in place of a sequence or a state where the move is illegal or redundant.
pub(super) const NONE: u32 = u32::MAX;

/// A sequence that is not redundant.
#[derive(Clone, Copy)]
struct Sequence {
    children: [u32; 4],
    parent: u32,
    /// The same sequence without its first move.
    suffix: u32,

    blank: u8,
    /// Whether it begins a redundant sequence, so that the automaton has to remember it.
    kept: bool,
}

/// All sequences that are not redundant, sorted by length, then by starting cell, then
/// alphabetically.
pub(super) struct Trie {
    open_cells: OpenCells,
    sequences: Vec<Sequence>,
}

impl Trie {
    pub fn grow(open_cells: OpenCells, most: usize, run: &Run) -> Result<Self, Limit> {
        let cells = open_cells.size.cells();
        let root = |cell| Sequence {
            children: [NONE; 4],
            parent: NONE,
            suffix: NONE,
            blank: cell as u8,
            kept: true,
        };
        let mut trie = Self { open_cells, sequences: (0..cells).map(root).collect() };
        trie.sequences.try_reserve_exact(most).map_err(|_| Limit::Memory)?;
        let mut random = Random::new(0);
        let keys: Vec<u64> = (0..cells * cells).map(|_| random.bits()).collect();
        // For each start, the sequences of the last length and of the one before.
        let mut levels: Vec<[std::ops::Range<usize>; 2]> =
            (0..cells).map(|cell| [cell..cell + 1, 0..0]).collect();
        let mut hashes = vec![0u64; cells];
        loop {
            let last: usize = levels.iter().map(|[last, _]| last.len()).sum();
            if last == 0 || trie.sequences.len() + last * 5 / 2 > most {
                return Ok(trie);
            }
            for [last, earlier] in &mut levels {
                // A sequence with the same effect has the same length, or is two moves shorter.
                let mut seen: HashMap<u64, usize> =
                    earlier.clone().map(|sequence| (hashes[sequence], sequence)).collect();
                let first = trie.sequences.len();
                for sequence in last.clone() {
                    if sequence % 1024 == 0 {
                        run.check()?;
                    }
                    trie.extend(sequence, &keys, &mut hashes, &mut seen);
                }
                *earlier = std::mem::replace(last, first..trie.sequences.len());
            }
        }
    }

    fn extend(
        &mut self,
        parent: usize,
        keys: &[u64],
        hashes: &mut Vec<u64>,
        seen: &mut HashMap<u64, usize>,
    ) {
        let (sequence, cells) = (self.sequences[parent], self.open_cells.size.cells());
        let blank = usize::from(sequence.blank);
        let mut board = self.board(parent);
        for step in Move::ALL {
            let Some(to) = self.open_cells.neighbour(blank, step) else { continue };
            let suffix = self
                .sequences
                .get(sequence.suffix as usize)
                .map_or(to as u32, |suffix| suffix.children[step as usize]);
            if suffix == NONE {
                continue;
            }
            let tile = usize::from(board[to]);
            let hash = hashes[parent] ^ keys[tile * cells + to] ^ keys[tile * cells + blank];
            board.swap(blank, to);
            // These are Zobrist hashes. The boards are compared too, so a collision only costs some
            // pruning.
            let twin = *seen.entry(hash).or_insert(self.sequences.len());
            if twin < self.sequences.len() && self.board(twin) == board {
                let mut up = parent;
                while !std::mem::replace(&mut self.sequences[up].kept, true) {
                    up = self.sequences[up].parent as usize;
                }
            } else {
                self.sequences[parent].children[step as usize] = self.sequences.len() as u32;
                self.sequences.push(Sequence {
                    children: [NONE; 4],
                    parent: parent as u32,
                    suffix,
                    blank: to as u8,
                    kept: false,
                });
                hashes.push(hash);
            }
            board.swap(blank, to);
        }
    }

    /// For each cell, the cell on which its tile stood before the sequence.
    fn board(&self, sequence: usize) -> [u8; 64] {
        // Undoing the moves tells where each tile came from.
        let mut ends_on: [u8; 64] = std::array::from_fn(|cell| cell as u8);
        let mut sequence = &self.sequences[sequence];
        while let Some(parent) = self.sequences.get(sequence.parent as usize) {
            ends_on.swap(sequence.blank.into(), parent.blank.into());
            sequence = parent;
        }
        let mut board = [0; 64];
        (0..self.open_cells.size.cells())
            .for_each(|cell| board[usize::from(ends_on[cell])] = cell as u8);
        board
    }

    /// Each state's successors and cell. A state is the longest kept sequence that the moves so far
    /// end with.
    pub fn states(self) -> (Vec<[u32; 4]>, Vec<u8>) {
        let (mut state, mut cells) = (Vec::with_capacity(self.sequences.len()), Vec::new());
        for sequence in &self.sequences {
            state.push(if sequence.kept {
                cells.len() as u32
            } else {
                state[sequence.suffix as usize]
            });
            cells.extend(sequence.kept.then_some(sequence.blank));
        }
        let successors = |sequence: &Sequence| {
            sequence.children.map(|child| state.get(child as usize).copied().unwrap_or(NONE))
        };
        (self.sequences.iter().filter(|sequence| sequence.kept).map(successors).collect(), cells)
    }
}
