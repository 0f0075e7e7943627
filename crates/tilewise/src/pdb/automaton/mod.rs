//! A finite-state machine that prunes duplicate move sequences from a depth-first search (Taylor
//! and Korf, 1993).
//!
//! A sequence is *redundant* if a shorter one, or an equally long one that comes first in the
//! alphabet, starts on the same cell and permutes the tiles in the same way. The alphabetically
//! first shortest solution contains no redundant sequence, so it survives every such automaton,
//! and any mixture of them.

mod trie;

use std::collections::HashMap;
use std::sync::Arc;

use super::open_cells::OpenCells;
use super::provider::{Loader, TierCost};
use super::store::TableKey;
use crate::runtime::arch::prefetch;
use crate::runtime::work::price;
use crate::runtime::{Pages, Run};
use crate::{Event, Limit, Move};
use trie::{NONE, Trie};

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

/// The transitions in one array: a start state for each cell, then each state's transitions with
/// the *last* move first, then four words of padding.
#[derive(Debug)]
pub(crate) struct Automaton(Pages);

/// An automaton, in a form that a search can keep beside its other pointers.
#[derive(Clone, Copy)]
pub(crate) struct Transitions<'a>(&'a [Transition]);

impl<'a> Transitions<'a> {
    /// The state with the blank on `cell` and no moves made.
    pub fn start(&self, cell: usize) -> Transition {
        self.0[cell]
    }

    /// The transitions that may follow `state` are the first `state.count()` of these four.
    #[inline(always)]
    pub fn following(&self, state: Transition) -> &'a [Transition] {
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
}

impl Automaton {
    /// What [`Automaton::load`] takes. A build holds about 50 bytes for each sequence, and the result
    /// is some hundred times smaller.
    pub(super) fn cost(strength: u32) -> TierCost {
        let (bytes, build_cost) =
            ((1 << strength) / 4, price::AUTOMATON_SEQUENCE * (1 << strength));
        TierCost { bytes, peak: 50 << strength, build_cost, load_cost: build_cost / 400 }
    }

    pub(super) fn key(OpenCells { size, walls }: OpenCells, strength: u32) -> TableKey {
        match walls {
            0 => TableKey::Automaton(size, strength),
            _ => TableKey::of_a_variant(size, "automaton", [walls, strength.into()]),
        }
    }

    /// The automaton that has looked at up to 2 to the power `strength` sequences.
    pub(super) fn load(
        open_cells: OpenCells,
        strength: u32,
        loader: &mut Loader,
    ) -> Result<Arc<Self>, Limit> {
        let (key, run) = (Self::key(open_cells, strength), loader.run);
        let build = || Self::build(open_cells, 1 << strength, run);
        loader.shared(key, |loader| {
            let content = loader.content(key, None, || {
                run.observer.event(&Event::Building { name: &key.describe(), done: 0.0 });
                Pages::copy_of(&build()?.to_bytes())
            })?;
            Self::from_bytes(open_cells, content.bytes()).map_or_else(build, Ok)
        })
    }

    #[inline]
    pub fn transitions(&self) -> Transitions<'_> {
        Transitions(self.0.items())
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        self.transitions().0.iter().flat_map(|transition| transition.0.to_le_bytes()).collect()
    }

    /// `None` unless every path through the automaton is a legal one. The search's unchecked reads
    /// rely on that.
    pub(super) fn from_bytes(open_cells: OpenCells, bytes: &[u8]) -> Option<Self> {
        let words = bytes.as_chunks().0.iter();
        let all: Vec<_> = words.map(|&word| Transition(u32::from_le_bytes(word))).collect();
        let (cells, end) = (open_cells.size.cells(), all.len().checked_sub(4)?);
        let arrivals: [_; 256] = std::array::from_fn(|edge| {
            (edge / 4 < cells).then(|| open_cells.neighbour(edge / 4, Move::from_bits(edge)))?
        });
        let is_sound = |(index, state): (usize, &Transition)| {
            let (blank, most) =
                if index < cells { (Some(index), 4) } else { (arrivals[state.edge()], 3) };
            let following = state.first()..state.first() + state.count();
            state.count() <= most
                && following.start >= cells
                && following.end <= end
                && blank.is_some()
                && all[following].iter().all(|next| Some(next.edge() / 4) == blank)
        };
        (end >= cells && all[..end].iter().enumerate().all(is_sound))
            .then(|| Pages::copy_of(&all).ok())?
            .map(Self)
    }

    /// Looks for duplicates among all sequences, up to the length at which there would be more than
    /// `paths`.
    pub(super) fn build(open_cells: OpenCells, paths: usize, run: &Run) -> Result<Self, Limit> {
        let (next, cells) = Trie::grow(open_cells, paths, run)?.states();
        let size = open_cells.size;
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
            return Self::build(open_cells, paths / 2, run);
        }
        let mut words = heads[..size.cells()].to_vec();
        for state in members {
            let open = (0..4).rev().filter(|&step| next[state][step] != NONE);
            words.extend(open.map(|step| {
                heads[class[next[state][step] as usize] as usize]
                    | (4 * u32::from(cells[state]) + step as u32)
            }));
        }
        words.extend([0; 4]);
        Pages::copy_of(&words).map(Self)
    }
}

/// Minimises the automaton by Moore's partition refinement: states that permit the same sequences
/// get the same number. A smaller automaton misses the cache less.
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
