//! Prunes move sequences that repeat the effect of others (Taylor and Korf, 1993).
//!
//! A sequence is *redundant* if a shorter one, or an equally long one that comes first in the
//! alphabet, starts on the same cell and permutes the tiles in the same way. The alphabetically
//! first shortest solution contains no redundant sequence, so it survives every such automaton,
//! and any mixture of them.

use std::collections::HashMap;

use crate::arch::prefetch;
use crate::board::Random;
use crate::run::Run;
use crate::{Limit, Move, Size};

/// A permitted move, and the state that it leads to.
///
/// The low byte is `4 * the blank's cell + the move`. Above it stand the number of transitions
/// that may follow, and where in the automaton they start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Transition(u32);

const MAX_TRANSITIONS: usize = 1 << 21;

impl Transition {
    /// `4 * the blank's cell + the move`.
    #[inline(always)]
    pub fn edge(self) -> usize {
        self.0 as usize & 0xff
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.0 as usize >> 8 & 7
    }

    #[inline(always)]
    fn first(self) -> usize {
        self.0 as usize >> 11
    }
}

/// One start for each cell, then each state's transitions with the *last* move first, then padding.
#[derive(Debug)]
pub(crate) struct Automaton(Vec<Transition>);

impl Automaton {
    /// The state with the blank on `cell` and no moves made.
    pub fn start(&self, cell: usize) -> Transition {
        self.0[cell]
    }

    /// What may follow `state`: the first `state.count()` of these.
    #[inline(always)]
    pub fn following(&self, state: Transition) -> &[Transition] {
        &self.0[state.first()..state.first() + 4]
    }

    #[inline(always)]
    pub fn prefetch(&self, state: Transition) {
        prefetch(self.0.as_ptr().wrapping_add(state.first()));
    }

    /// The state after `step`, unless that is illegal or redundant.
    pub fn after(&self, state: Transition, step: Move) -> Option<Transition> {
        self.following(state)[..state.count()]
            .iter()
            .copied()
            .find(|next| next.edge() % 4 == step as usize)
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|transition| transition.0.to_le_bytes()).collect()
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.as_chunks().0.iter().map(|&word| Transition(u32::from_le_bytes(word))).collect())
    }

    /// Looks at all sequences up to the length at which there would be more than `paths`.
    pub(super) fn build(size: Size, paths: usize, run: &Run) -> Result<Self, Limit> {
        let (next, cells) = Trie::grow(size, paths, run)?.states();
        let class = merge_equivalent(&next, &cells, run)?;
        // Classes are numbered by their first member, so the starts keep their numbers.
        let (mut heads, mut members, mut end) = (Vec::new(), Vec::new(), size.cells());
        for (state, next) in next.iter().enumerate() {
            if class[state] as usize == heads.len() {
                let count = next.iter().filter(|&&to| to != NONE).count();
                heads.push(((end << 3 | count) << 8) as u32);
                members.push(state);
                end += count;
            }
        }
        if end > MAX_TRANSITIONS {
            return Self::build(size, paths / 2, run);
        }
        let mut words = heads[..size.cells()].to_vec();
        for state in members {
            let open = (0..4).rev().filter(|&step| next[state][step] != NONE);
            words.extend(open.map(|step| {
                heads[class[next[state][step] as usize] as usize]
                    | (4 * u32::from(cells[state]) + step as u32)
            }));
        }
        Ok(Self(words.into_iter().chain([0; 4]).map(Transition).collect()))
    }
}

const NONE: u32 = u32::MAX;

/// Gives the same number to states that permit the same futures, by Moore's refinement. A smaller
/// automaton misses the cache less.
fn merge_equivalent(next: &[[u32; 4]], cells: &[u8], run: &Run) -> Result<Vec<u32>, Limit> {
    let mut class: Vec<u32> = cells.iter().map(|&cell| cell.into()).collect();
    let mut numbers = HashMap::new();
    loop {
        run.check()?;
        let before = numbers.len();
        numbers.clear();
        let refine = |(&own, next): (&u32, &[u32; 4])| {
            let [d, l, r, u] = next.map(|to| class.get(to as usize).copied().unwrap_or(NONE));
            let fresh = numbers.len() as u32;
            *numbers.entry([own, d, l, r, u]).or_insert(fresh)
        };
        class = class.iter().zip(next).map(refine).collect();
        if numbers.len() == before {
            return Ok(class);
        }
    }
}

/// A sequence that is not redundant.
#[derive(Clone, Copy)]
struct Path {
    children: [u32; 4],
    parent: u32,
    /// The same sequence without its first move.
    suffix: u32,

    blank: u8,
    /// Whether it begins a redundant sequence, so that the automaton has to remember it.
    kept: bool,
}

/// All such sequences, by length, then start, then alphabet.
struct Trie {
    size: Size,
    paths: Vec<Path>,
}

impl Trie {
    fn grow(size: Size, most: usize, run: &Run) -> Result<Self, Limit> {
        let cells = size.cells();
        let root = |cell| Path {
            children: [NONE; 4],
            parent: NONE,
            suffix: NONE,
            blank: cell as u8,
            kept: true,
        };
        let mut trie = Self { size, paths: (0..cells).map(root).collect() };
        trie.paths.try_reserve_exact(most).map_err(|_| Limit::Memory)?;
        let mut random = Random::new(0);
        let keys: Vec<u64> = (0..cells * cells).map(|_| random.bits()).collect();
        // For each start, the paths of the last length and of the one before.
        let mut levels: Vec<[std::ops::Range<usize>; 2]> =
            (0..cells).map(|cell| [cell..cell + 1, 0..0]).collect();
        let mut hashes = vec![0u64; cells];
        loop {
            let last: usize = levels.iter().map(|[last, _]| last.len()).sum();
            if last == 0 || trie.paths.len() + last * 5 / 2 > most {
                return Ok(trie);
            }
            for [last, earlier] in &mut levels {
                // A twin has the same length, or is two moves shorter.
                let mut seen: HashMap<u64, usize> =
                    earlier.clone().map(|path| (hashes[path], path)).collect();
                let first = trie.paths.len();
                for path in last.clone() {
                    if path % 1024 == 0 {
                        run.check()?;
                    }
                    trie.extend(path, &keys, &mut hashes, &mut seen);
                }
                *earlier = std::mem::replace(last, first..trie.paths.len());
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
        let (path, cells) = (self.paths[parent], self.size.cells());
        let blank = usize::from(path.blank);
        let mut board = self.board(parent);
        for step in Move::ALL {
            let Some(to) = self.size.neighbour(blank, step) else { continue };
            let suffix = self
                .paths
                .get(path.suffix as usize)
                .map_or(to as u32, |suffix| suffix.children[step as usize]);
            if suffix == NONE {
                continue;
            }
            let tile = usize::from(board[to]);
            let hash = hashes[parent] ^ keys[tile * cells + to] ^ keys[tile * cells + blank];
            board.swap(blank, to);
            // Comparing the boards too means that a collision of hashes only costs some pruning.
            let twin = *seen.entry(hash).or_insert(self.paths.len());
            if twin < self.paths.len() && self.board(twin) == board {
                let mut up = parent;
                while !std::mem::replace(&mut self.paths[up].kept, true) {
                    up = self.paths[up].parent as usize;
                }
            } else {
                self.paths[parent].children[step as usize] = self.paths.len() as u32;
                self.paths.push(Path {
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

    /// For each cell, the cell on which its tile stood before the path.
    fn board(&self, path: usize) -> [u8; 64] {
        // Undoing the moves tells where each tile came from.
        let mut ends_on: [u8; 64] = std::array::from_fn(|cell| cell as u8);
        let mut path = &self.paths[path];
        while let Some(parent) = self.paths.get(path.parent as usize) {
            ends_on.swap(path.blank.into(), parent.blank.into());
            path = parent;
        }
        let mut board = [0; 64];
        (0..self.size.cells()).for_each(|cell| board[usize::from(ends_on[cell])] = cell as u8);
        board
    }

    /// Each state's successors and cell. A state is the longest kept path that the moves so far
    /// end with.
    fn states(self) -> (Vec<[u32; 4]>, Vec<u8>) {
        let (mut state, mut cells) = (Vec::with_capacity(self.paths.len()), Vec::new());
        for path in &self.paths {
            state.push(if path.kept { cells.len() as u32 } else { state[path.suffix as usize] });
            cells.extend(path.kept.then_some(path.blank));
        }
        let successors = |path: &Path| {
            path.children.map(|child| state.get(child as usize).copied().unwrap_or(NONE))
        };
        (self.paths.iter().filter(|path| path.kept).map(successors).collect(), cells)
    }
}
