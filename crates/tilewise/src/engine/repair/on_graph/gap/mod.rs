//! The *gap*: a board and its goal, in both of which blanks can move. Side 0 is the board, and side 1
//! the goal. Slides can be tried out, with what they add to the [`score`], and taken back.
//!
//! A tile's *route* is the cells that it cannot avoid on a shortest path between its places on the
//! two sides. A *group* is a set of tiles that the goal does not tell apart.
//!
//! This module is part of repair on a graph, a local search that proves no bound.

mod score;

use super::region::{APART, Subgraph, Vertex, meet};

/// A tile is numbered after the cell that it first has on the goal. The numbers from
/// [`Subgraph::outside`] on are for what is outside, and then for the blanks.
pub(super) type PieceId = u16;

/// A set of tiles, each as the bit of its *slot*. Tiles share a slot only if their homes are 16 or
/// more steps apart, so they seldom meet. If they do, the score is a little off.
type TileSet = u128;
pub(super) const SLOTS: usize = TileSet::BITS as usize;

/// The usual weight of a tile, which is what each step of its distance adds to the score.
pub(super) const UNIT: i32 = 256;

#[derive(Clone)]
pub(super) struct Gap<'a> {
    pub region: &'a Subgraph,
    /// For each side: the piece on each cell, the cell of each tile, and the cell of each blank.
    pub pieces: [Vec<PieceId>; 2],
    pub places: [Vec<Vertex>; 2],
    pub blanks: [Vec<Vertex>; 2],
    /// For each tile, its group. It is empty if no two tiles are to be taken for each other.
    pub groups: Vec<u32>,
    /// Whether a tile that comes to any cell that asks for its group is at once taken to be home.
    pub settles: bool,
    /// The number of tiles whose two places differ.
    pub misplaced: usize,
    /// The sum of the distances between those places.
    pub distance: usize,
    /// For each slot, the weight of its tiles.
    pub weights: [i32; SLOTS],
    /// For each piece, the set of it alone. It is empty for a blank.
    bits: Vec<TileSet>,
    /// For each cell, the tiles that have it on their routes.
    routes: Vec<TileSet>,
    /// The jumps of blanks that can be taken back.
    trials: Vec<[Vertex; 2]>,
}

impl<'a> Gap<'a> {
    /// `homes` has the goal cell of the tile on each cell, or `None` for a blank. `width` is the
    /// board's. It fails if the region cuts a tile off from its home.
    pub fn new(
        region: &'a Subgraph,
        homes: &[Option<Vertex>],
        groups: Vec<u32>,
        width: usize,
    ) -> Option<Self> {
        let outside = region.outside();
        let count = homes.len() + 1 + homes.iter().filter(|home| home.is_none()).count();
        let mut gap = Self {
            region,
            pieces: [(); 2].map(|()| vec![outside; homes.len() + 1]),
            places: [(); 2].map(|()| vec![outside; count]),
            blanks: Default::default(),
            groups,
            misplaced: 0,
            distance: 0,
            weights: [UNIT; _],
            bits: vec![0; count],
            routes: vec![0; homes.len()],
            trials: Vec::new(),
            settles: true,
        };
        let tiles = || (0..).zip(homes).filter_map(|(cell, &home)| Some((cell, home?)));
        for (_, tile) in tiles() {
            let (at, cell) = (usize::from(tile), region.cells[usize::from(tile)]);
            gap.bits[at] = 1 << ((cell % width + 15 * (cell / width)) % SLOTS);
            gap.routes[at] = gap.bits[at];
            (gap.places[0][at], gap.places[1][at], gap.pieces[1][at]) = (tile, tile, tile);
        }
        for (cell, tile) in tiles() {
            gap.pieces[0][usize::from(cell)] = tile;
            if cell != tile {
                (region.distance(cell, tile) != APART).then(|| gap.put(0, tile, cell))?;
            }
        }
        for (pieces, blanks) in gap.pieces.iter_mut().zip(&mut gap.blanks) {
            blanks.extend((0..outside).filter(|&cell| pieces[usize::from(cell)] == outside));
            (outside + 1..).zip(&*blanks).for_each(|(it, &cell)| pieces[usize::from(cell)] = it);
        }
        let blank = *gap.blanks[0].first()?;
        for tile in Vec::from_iter(gap.misplaced_tiles()) {
            let mut next = Some(tile);
            while let Some(tile) = next {
                let other = gap.partner(0, tile, gap.place(0, tile));
                next = other
                    .inspect(|&other| _ = gap.exchange::<false>(0, blank, [tile, other]))
                    .map(|_| tile);
            }
        }
        gap.keep();
        Some(gap)
    }

    #[inline(always)]
    pub fn has_tile(&self, side: usize, cell: Vertex) -> bool {
        self.pieces[side][usize::from(cell)] < self.region.outside()
    }

    #[inline(always)]
    pub fn place(&self, side: usize, tile: PieceId) -> Vertex {
        self.places[side][usize::from(tile)]
    }

    /// A number that identical tiles share.
    #[inline(always)]
    pub fn group(&self, tile: PieceId) -> u32 {
        self.groups.get(usize::from(tile)).map_or(tile.into(), |&group| group)
    }

    #[inline(always)]
    pub fn slot(&self, tile: PieceId) -> usize {
        self.bits[usize::from(tile)].trailing_zeros() as usize % SLOTS
    }

    /// A measure of the slides that insertions would take to close the gap. Unlike the score, it depends
    /// little on where the gap is in a solution.
    #[inline(always)]
    pub fn disorder(&self) -> i64 {
        (2 * self.misplaced + self.distance) as i64
    }

    pub fn misplaced_tiles(&self) -> impl Iterator<Item = PieceId> {
        let places = (0..).zip(self.places[0].iter().zip(&self.places[1]));
        places.filter(|(_, (one, other))| one != other).map(|(tile, _)| tile)
    }

    /// Moves the blank on `from` to `to`, in a way that can be taken back. If it `IS_SCORED`, it
    /// returns what that adds to the score.
    #[inline(always)]
    pub fn try_out<const IS_SCORED: bool>(&mut self, side: usize, from: Vertex, to: Vertex) -> i32 {
        match self.partner(side, self.pieces[side][usize::from(to)], from) {
            None => self.jump::<IS_SCORED>(side, from, to),
            Some(other) => {
                let cell = self.place(side, other);
                self.jump::<IS_SCORED>(side, from, cell) + self.jump::<IS_SCORED>(side, cell, to)
            }
        }
    }

    /// Lets two identical tiles stand for each other, by way of a `blank`. That too can be taken back.
    pub fn exchange<const IS_SCORED: bool>(
        &mut self,
        side: usize,
        blank: Vertex,
        tiles: [PieceId; 2],
    ) -> i32 {
        let [one, other] = tiles.map(|tile| self.place(side, tile));
        let jumps = [(blank, one), (one, other), (other, blank)];
        jumps.into_iter().map(|(from, to)| self.jump::<IS_SCORED>(side, from, to)).sum()
    }

    /// A mark to which [`Gap::take_back`] can return.
    #[inline(always)]
    pub fn tried(&self) -> usize {
        self.trials.len()
    }

    /// Takes back what was tried after the `mark`, all of which was on this `side`.
    #[inline(always)]
    pub fn take_back(&mut self, side: usize, mark: usize) {
        while self.trials.len() > mark
            && let Some([from, to]) = self.trials.pop()
        {
            self.swap(side, to, from);
        }
    }

    /// Makes all that was tried final.
    pub fn keep(&mut self) {
        self.trials.clear();
    }

    /// The tile that the other side has on `cell`, if it is another of the same group as `tile`.
    #[inline(always)]
    fn partner(&self, side: usize, tile: PieceId, cell: Vertex) -> Option<PieceId> {
        let group = self.groups.get(usize::from(tile)).filter(|_| self.settles)?;
        let other = self.pieces[1 - side][usize::from(cell)];
        (other != tile && self.groups.get(usize::from(other)) == Some(group)).then_some(other)
    }

    /// Lets a blank change places with any tile.
    #[inline(always)]
    fn jump<const IS_SCORED: bool>(&mut self, side: usize, from: Vertex, to: Vertex) -> i32 {
        let tile = self.pieces[side][usize::from(to)];
        let change = if IS_SCORED { self.change(side, tile, from) } else { 0 };
        self.swap(side, from, to);
        self.trials.push([from, to]);
        change
    }

    #[inline(always)]
    fn swap(&mut self, side: usize, from: Vertex, to: Vertex) {
        let pieces = &mut self.pieces[side];
        let (blank, tile) = (pieces[usize::from(from)], pieces[usize::from(to)]);
        (pieces[usize::from(from)], pieces[usize::from(to)]) = (tile, blank);
        self.blanks[side][usize::from(blank - self.region.outside() - 1)] = to;
        self.put(side, tile, from);
    }

    /// Notes a tile's new place, and its new route.
    #[inline(always)]
    fn put(&mut self, side: usize, tile: PieceId, cell: Vertex) {
        let (end, bit) = (self.place(1 - side, tile), self.bits[usize::from(tile)]);
        let old = std::mem::replace(&mut self.places[side][usize::from(tile)], cell);
        let ways = self.region.ways_to(end);
        meet(ways, [old, cell], |_, cell| self.routes[cell] ^= bit);
        let [before, after] = [old, cell].map(|it| usize::from(ways[usize::from(it)].steps));
        self.distance = self.distance + after - before;
        self.misplaced = self.misplaced + usize::from(cell != end) - usize::from(old != end);
    }
}
