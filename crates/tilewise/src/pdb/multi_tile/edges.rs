//! Works out the edges of the [graph of stations](super::graph): the block to which each move
//! leads, and how it permutes the tiles of each team.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};

use super::word::{Orders, Word};
use crate::runtime::{Pages, Run};
use crate::{Limit, Size};

/// Where a move leads from a block, and the number of each team's shuffle.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Edge {
    pub block: u32,
    pub shuffles: [u16; 2],
}

/// Each block has room for this many edges: one for each line that crosses its own.
pub(super) fn stride(size: Size) -> usize {
    size.width().max(size.height())
}

/// Returns the edges of all blocks, and for each team a table that gives the order which results
/// from each shuffle and order.
pub(super) fn find_edges(
    size: Size,
    mixes: &Orders,
    teams: &[Orders; 2],
    run: &Run,
) -> Result<(Pages, [Pages; 2]), Limit> {
    let (count, height, stride) = (mixes.words.len(), size.height(), stride(size));
    let mut pages = Pages::zeroed((height + size.width()) * count * stride * size_of::<Edge>())?;
    let edges = pages.items_mut::<Edge>();
    let team = |orders| Team { orders, numbers: HashMap::new(), shuffled: Vec::new() };
    let mut teams = teams.each_ref().map(team);
    for cell in 0..size.cells() {
        let (column, row) = size.position(cell);
        let [up, down] = sources_between(size, cell, column);
        for (from, to, crossing, sources) in
            [(row, height + column, column, up), (height + column, row, row, down)]
        {
            run.check()?;
            for (number, &mix) in mixes.words.iter().enumerate() {
                let shuffles = within_teams(sources, mix, mixes.length);
                let next_mix = mixes.rank(mix.shuffled(sources, mixes.length));
                edges[(from * count + number) * stride + crossing] = Edge {
                    block: (to * count) as u32 + u32::from(next_mix),
                    shuffles: [0, 1].map(|team| teams[team].number(shuffles[team])),
                };
            }
        }
    }
    Ok((pages, [Pages::copy_of(&teams[0].shuffled)?, Pages::copy_of(&teams[1].shuffled)?]))
}

/// The distinct shuffles of one team so far. Most moves share theirs with many others.
struct Team<'a> {
    orders: &'a Orders,
    numbers: HashMap<Word, u16>,
    shuffled: Vec<u16>,
}

impl Team<'_> {
    /// The number of the shuffle that takes the tiles from these `sources`.
    fn number(&mut self, sources: Word) -> u16 {
        let (orders, fresh) = (self.orders, self.numbers.len() as u16);
        *self.numbers.entry(sources).or_insert_with(|| {
            let result = |word: &Word| orders.rank(word.shuffled(sources, orders.length));
            self.shuffled.extend(orders.words.iter().map(result));
            fresh
        })
    }
}

/// The `sources` of all the tiles, as each team sees them among its own.
fn within_teams(sources: Word, mix: Word, tiles: usize) -> [Word; 2] {
    let (mut within_team, mut met) = ([0; 16], [0; 2]);
    for (place, team) in mix.letters(tiles).enumerate() {
        within_team[place] = met[team];
        met[team] += 1;
    }
    let (mut shuffles, mut met) = ([0; 2], [0; 2]);
    for source in sources.letters(tiles) {
        let team = mix.at(source);
        shuffles[team] |= within_team[source] << (4 * met[team]);
        met[team] += 1;
    }
    shuffles.map(Word)
}

/// Where each tile comes from, in the order of reading, when the blank goes from `cell` up to `top`,
/// and when it goes back.
fn sources_between(size: Size, cell: usize, top: usize) -> [Word; 2] {
    let tiles = size.cells() - 1;
    let mut board: Vec<usize> = (0..tiles).collect();
    board.insert(cell, tiles);
    (top..cell).step_by(size.width()).rev().for_each(|to| board.swap(to, to + size.width()));
    board.remove(top);
    let mut back = vec![0; tiles];
    board.iter().enumerate().for_each(|(place, &source)| back[source] = place);
    [board, back].map(Word::from_iter)
}
