//! A domain abstraction for the multi-tile metric, which gives each tile a colour, and the cost of
//! its table.

use super::edges::{Edge, stride};
use super::word::{LetterCounts, Word, count_orders};
use crate::Size;
use crate::pdb::store::TableKey;
use crate::runtime::work::{Work, price};

/// The tiles are split into two *teams*, whose orders are ranked apart so that the lookup tables
/// stay small. Colours from this one on belong to the second team.
pub(super) const SECOND_TEAM: usize = 8;

/// A puzzle in which tiles of one colour are alike. It is solved when the blank is anywhere in one
/// row, and the tiles, read row by row, have the goal's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Abstraction {
    pub size: Size,
    pub blank_row: usize,
    pub colours: Word,
}

impl Abstraction {
    /// `groups` gives each tile a number, and uses every number up to its highest. Tiles with the
    /// same number get the same colour, and the teams are chosen to make the table cheapest.
    pub fn new(size: Size, blank_row: usize, groups: &[usize]) -> Self {
        let count = groups.iter().max().map_or(0, |last| last + 1);
        let parted_at = |first: usize| {
            let colour =
                |&group: &usize| group.checked_sub(first).map_or(group, |it| SECOND_TEAM + it);
            let one = Self { size, blank_row, colours: groups.iter().map(colour).collect() };
            let swapped = one.colours.letters(groups.len()).map(|colour| colour ^ SECOND_TEAM);
            [one, Self { colours: swapped.collect(), ..one }]
        };
        let least = count.saturating_sub(SECOND_TEAM);
        let all = (least..=count.min(SECOND_TEAM)).flat_map(parted_at);
        let can_be_numbered = |it: &Self| it.orders().iter().all(|&count| count <= 1 << 16);
        let cheapest = all.filter(can_be_numbered).min_by_key(|it| it.build_cost());
        cheapest.unwrap_or_else(|| parted_at(count / 2)[0])
    }

    pub fn key(self) -> TableKey {
        TableKey::MultiTile(self.size, self.blank_row, self.colours.0)
    }

    pub fn tiles(self) -> usize {
        self.size.cells() - 1
    }

    /// Whether only two tiles are alike. Parity tells those apart, so its distances are the true ones.
    pub fn is_exact(self) -> bool {
        let colours = self.colours.letters(self.tiles()).fold(0u16, |set, it| set | 1 << it);
        colours.count_ones() as usize + 1 == self.tiles()
    }

    /// The number of rows plus the number of columns.
    pub fn lines(self) -> usize {
        self.size.height() + self.size.width()
    }

    /// How many tiles each team has, and then how many of each colour in either team.
    pub fn letter_counts(self) -> [LetterCounts; 3] {
        let mut letter_counts = [[0; 16]; 3];
        for colour in self.colours.letters(self.tiles()) {
            letter_counts[0][colour / SECOND_TEAM] += 1;
            letter_counts[1 + colour / SECOND_TEAM][colour] += 1;
        }
        letter_counts
    }

    /// The numbers of ways to interleave the teams, to order the first team, and to order the
    /// second.
    fn orders(self) -> [u64; 3] {
        self.letter_counts().map(|counts| count_orders(&counts))
    }

    /// The bytes in its table.
    pub fn bytes(self) -> u64 {
        let [mixes, first, second] = self.orders();
        self.lines() as u64 * mixes * first * second.div_ceil(64) * 8
    }

    /// The number of moves between blocks, and about the most entries that the tables of shuffles
    /// have.
    fn graph_size(self) -> (u64, u64) {
        let ([mixes, first, second], [teams, ..]) = (self.orders(), self.letter_counts());
        let moves = 2 * self.size.cells() as u64 * mixes;
        let shuffles = |tiles: u8| (2 << tiles).min(moves);
        (moves, shuffles(teams[0]) * first + shuffles(teams[1]) * second)
    }

    /// About the memory that its table and its graph take.
    pub fn memory(self) -> u64 {
        let edges = self.lines() as u64 * self.orders()[0] * stride(self.size) as u64;
        self.bytes() + edges * size_of::<Edge>() as u64 + 2 * self.graph_size().1
    }

    pub fn load_cost(self) -> Work {
        let (moves, shuffled) = self.graph_size();
        price::loading_multi_tile_table(self.bytes(), moves, shuffled)
    }

    pub fn build_cost(self) -> Work {
        let entries = self.lines() as u64 * self.orders().iter().product::<u64>();
        let mut cost = self.load_cost();
        cost += price::building_multi_tile_table(entries, self.bytes(), self.graph_size().0);
        cost
    }
}
