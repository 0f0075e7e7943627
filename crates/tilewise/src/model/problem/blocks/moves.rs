//! A puzzle of rigid pieces, and where a piece can go in one move.
//!
//! A piece is known by its *kind*, and its place by its *anchor*: the first of its cells in reading
//! order. A set of cells or of anchors is a bitboard, with bit i for cell i.

use crate::{Metric, Move, Size, Slide, Slides};

/// A set of up to 128 cells.
pub(crate) type Bitboard = u128;

/// The cells of a bitboard, in rising order.
pub(crate) fn cells_of(mut set: Bitboard) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// Pieces that no rule tells apart: they have one shape and the same places, and the goal names
/// none of them. A piece that the goal names is a kind by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BlockKind {
    /// The cells of such a piece, were its anchor on cell 0.
    pub shape: Bitboard,
    /// The anchors that it could reach if there were no other piece.
    pub places: Bitboard,
    /// For each way that it can go, the places from which a step leads to another.
    pub exits: [Bitboard; 4],
    /// Its anchor in the goal.
    pub home: Option<usize>,
}

/// One piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Block {
    pub kind: usize,
    pub anchor: usize,
}

/// A puzzle of blocks or cars. Each move costs 1, and the metric says what one move is.
#[derive(Clone, Debug)]
pub(crate) struct Blocks {
    pub size: Size,
    pub metric: Metric,
    /// The named kinds come first, and then the larger before the smaller.
    pub kinds: Vec<BlockKind>,
    /// In ascending order.
    pub start: Vec<Block>,
}

impl BlockKind {
    /// The kind of the piece that covers `cells`, on a board with these `open` cells. A car goes
    /// only along its length.
    pub fn new(size: Size, open: Bitboard, cells: Bitboard, is_car: bool) -> Self {
        let (width, anchor) = (size.width(), cells.trailing_zeros() as usize);
        let columns = cells_of(cells).map(|cell| size.position(cell).0);
        let (left, right) = columns.fold((width, 0), |(low, high), it| (it.min(low), it.max(high)));
        let first_column = (0..size.height()).fold(0, |set, row| set | 1 << (row * width));
        // The anchor can be in these columns without the piece crossing a side of the board.
        let row = Bitboard::MAX >> (128 - (width - (right - left)));
        let unwrapped = first_column * (row << (size.position(anchor).0 - left));
        let shape = cells >> anchor;
        let fits = cells_of(shape).fold(unwrapped, |fits, cell| fits & open >> cell);

        let goes_across = width > 1 && (!is_car || left < right);
        let goes_down = size.height() > 1 && (!is_car || left == right);
        let pairs = |offset: usize| fits & fits >> offset;
        let rightwards = if goes_across { pairs(1) & !(first_column << (width - 1)) } else { 0 };
        let downwards = if goes_down { pairs(width) } else { 0 };
        let exits = [downwards, rightwards << 1, rightwards, downwards << (width % 128)];
        let kind = Self { shape, places: fits, exits, home: None };
        let places = kind.spread(width, Metric::Piece, 1 << anchor, fits);
        Self { places, exits: exits.map(|exits| exits & places), ..kind }
    }

    /// Where one step leads from each of the `anchors`, if no piece is in the way.
    fn stepped(&self, width: usize, anchors: Bitboard, way: Move) -> Bitboard {
        let leaving = anchors & self.exits[way as usize];
        match way {
            Move::Down => leaving << (width % 128),
            Move::Left => leaving >> 1,
            Move::Right => leaving << 1,
            Move::Up => leaving >> (width % 128),
        }
    }

    /// The `anchors`, and those that one move reaches from them through places where the piece `fits`.
    pub fn spread(
        &self,
        width: usize,
        metric: Metric,
        anchors: Bitboard,
        fits: Bitboard,
    ) -> Bitboard {
        let flood = |ways: &[Move]| {
            let (mut reached, mut before) = (anchors, 0);
            while reached != before && (before == 0 || metric != Metric::Single) {
                before = reached;
                ways.iter().for_each(|&way| reached |= self.stepped(width, before, way) & fits);
            }
            reached
        };
        match metric {
            Metric::Multi => flood(&[Move::Left, Move::Right]) | flood(&[Move::Down, Move::Up]),
            _ => flood(&Move::ALL),
        }
    }
}

impl Blocks {
    /// The puzzle of these `pieces`, each with its anchor at the start.
    pub fn of_pieces(size: Size, metric: Metric, pieces: &[(BlockKind, usize)]) -> Self {
        let mut pieces = pieces.to_vec();
        pieces.sort_by_key(|&(BlockKind { home, shape, places, .. }, anchor)| {
            (home.is_none(), shape.count_zeros(), shape, places, home, anchor)
        });
        let (mut kinds, mut start) = (Vec::new(), Vec::new());
        for alike in pieces.chunk_by(|one, other| one.0 == other.0) {
            start.extend(alike.iter().map(|&(_, anchor)| Block { kind: kinds.len(), anchor }));
            kinds.push(alike[0].0);
        }
        Self { size, metric, kinds, start }
    }

    /// The cells that `blocks` cover.
    pub fn covered(&self, blocks: &[Block]) -> Bitboard {
        blocks.iter().fold(0, |set, block| set | self.kinds[block.kind].shape << block.anchor)
    }

    pub fn is_goal(&self, blocks: &[Block]) -> bool {
        blocks.iter().all(|it| self.kinds[it.kind].home.is_none_or(|home| home == it.anchor))
    }

    /// The anchors on which `block` would meet no other piece. It is among the `covered` cells.
    fn fits(&self, Block { kind, anchor }: Block, covered: Bitboard) -> Bitboard {
        let BlockKind { shape, places, .. } = self.kinds[kind];
        let others = covered & !(shape << anchor);
        cells_of(shape).fold(places, |fits, cell| fits & !(others >> cell))
    }

    /// The anchors to which one move in `metric` can take `block`.
    pub fn destinations(&self, block: Block, covered: Bitboard, metric: Metric) -> Bitboard {
        let (kind, from) = (&self.kinds[block.kind], 1 << block.anchor);
        kind.spread(self.size.width(), metric, from, self.fits(block, covered)) & !from
    }

    /// A shortest way for `block` to the anchor `to`, or nothing if there is none. Each part of
    /// such a route, from its start on, is the route to where that part ends.
    pub fn route(&self, block: Block, to: usize, covered: Bitboard) -> Vec<Slide> {
        let (kind, width) = (&self.kinds[block.kind], self.size.width());
        let (fits, mut within) = (self.fits(block, covered), vec![1 << block.anchor]);
        while let Some(&near) = within.last().filter(|&near| near >> to & 1 == 0) {
            match kind.spread(width, Metric::Single, near, fits) {
                further if further == near => return Vec::new(),
                further => within.push(further),
            }
        }
        let (mut route, mut to) = (Vec::new(), to);
        for near in within.iter().rev().skip(1) {
            let back = Move::ALL.map(|way| kind.stepped(width, 1 << to, way) & near);
            let from = back.into_iter().flat_map(cells_of).next().unwrap_or(to);
            route.push(Slide { from, to: std::mem::replace(&mut to, from) });
        }
        route.reverse();
        route
    }

    /// The single steps of `moves` from the start. Each is the anchor that a piece leaves, and the
    /// one that it ends on.
    pub fn slides(&self, moves: impl IntoIterator<Item = (usize, usize)>) -> Slides {
        let (mut blocks, mut slides) = (self.start.clone(), Vec::new());
        for (from, to) in moves {
            let covered = self.covered(&blocks);
            if let Some(block) = blocks.iter_mut().find(|block| block.anchor == from) {
                slides.extend(self.route(*block, to, covered));
                block.anchor = to;
            }
        }
        Slides::collect(self.size, slides)
    }

    /// The moves that `block` would need to get home if there were no other piece. The sum over all
    /// pieces is an admissible estimate, since a move changes the place of only one.
    pub fn distance(&self, Block { kind, anchor }: Block) -> Option<u64> {
        let (kind, width) = (&self.kinds[kind], self.size.width());
        let (mut near, mut moves) = (1 << kind.home.unwrap_or(anchor), 0);
        while near >> anchor & 1 == 0 {
            let further = kind.spread(width, self.metric, near, kind.places);
            (near, moves) = (Some(further).filter(|&it| it != near)?, moves + 1);
        }
        Some(moves)
    }

    /// No solution costs less.
    pub fn lower_bound(&self) -> u64 {
        self.start.iter().filter_map(|&block| self.distance(block)).sum()
    }
}
