//! Moves that say which tile slides, as a puzzle with several blanks needs.

use super::{Move, Moves, Size};

/// One tile going to the cell beside it. Cells are numbered row by row from 0.
///
/// For a block or a car, it is the slide of the piece's first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slide {
    /// The cell that the tile leaves.
    pub from: usize,
    /// The blank cell that it enters.
    pub to: usize,
}

impl Slide {
    /// The way the blank goes, if the two cells are neighbours on a board of `size`.
    #[inline]
    pub(crate) fn blank_move(self, size: Size) -> Option<Move> {
        let step = match (self.from.abs_diff(self.to) == size.width(), self.from > self.to) {
            (true, true) => Move::Down,
            (true, false) => Move::Up,
            (false, true) => Move::Right,
            (false, false) => Move::Left,
        };
        (self.to < size.cells() && size.neighbour(self.to, step) == Some(self.from)).then_some(step)
    }

    /// The slide that takes it back.
    #[inline]
    pub(crate) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    /// Whether its tile can be pushed together with that of the slide `before` it.
    #[inline]
    pub(crate) fn continues(self, before: Self) -> bool {
        self.to == before.from && self.from + before.to == 2 * self.to
    }
}

/// A sequence of [`Slide`]s. With one blank it takes no more memory than its [`Moves`].
///
/// ```
/// use tilewise::{Size, Slide, Slides};
///
/// let slides = Slides::of_one_blank(Size::new(3, 3)?, 3, "rd".parse()?);
/// let (first, second) = (Slide { from: 4, to: 3 }, Slide { from: 7, to: 4 });
/// assert_eq!(Vec::from_iter(slides.iter()), [first, second]);
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Slides {
    size: Size,
    moves: Moves,
    /// The cell of the blank that makes the first move.
    first: u32,
    /// The cell on which the last `push` left its blank.
    last: Option<u32>,
    /// Wherever another blank takes over: the index of its first move, and its cell.
    switches: Vec<(usize, u32)>,
}

impl Slides {
    /// No slides yet, on a board of `size`.
    pub fn new(size: Size) -> Self {
        Self::of_one_blank(size, 0, Moves::new())
    }

    /// The slides of the blank on this cell when it makes `moves`.
    #[inline]
    pub fn of_one_blank(size: Size, blank: usize, moves: Moves) -> Self {
        let first = blank.try_into().unwrap_or(u32::MAX);
        Self { size, moves, first, last: None, switches: Vec::new() }
    }

    /// Adds a slide at the end. False, with nothing added, unless its cells are neighbours.
    #[inline]
    pub fn push(&mut self, slide: Slide) -> bool {
        let Some(step) = slide.blank_move(self.size) else { return false };
        let blank = slide.to as u32;
        if self.is_empty() {
            self.first = blank;
        } else if self.last != Some(blank) {
            self.switches.push((self.len(), blank));
        }
        self.moves.push(step);
        self.last = Some(slide.from as u32);
        true
    }

    /// Collects `slides`. One whose cells are not neighbours is left out, which the replay of the
    /// solution then detects.
    pub(crate) fn collect(size: Size, slides: impl IntoIterator<Item = Slide>) -> Self {
        let mut all = Self::new(size);
        slides.into_iter().for_each(|slide| _ = all.push(slide));
        all
    }

    /// The number of slides.
    #[inline]
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// The memory that they take, with the room that they have to grow.
    pub(crate) fn bytes(&self) -> u64 {
        (self.len() / 2 + self.switches.capacity() * size_of::<(usize, u32)>()) as u64
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// For each slide, the way that its blank goes.
    #[inline]
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// The slides, first to last.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Slide> + Clone {
        let (offsets, mut blank, mut switches) =
            (self.size.offsets(), self.first as usize, &self.switches[..]);
        self.moves.iter().enumerate().map(move |(index, step)| {
            if let [(at, cell), later @ ..] = switches
                && *at == index
            {
                (blank, switches) = (*cell as usize, later);
            }
            let to = blank;
            blank = blank.wrapping_add_signed(offsets[step as usize]);
            Slide { from: blank, to }
        })
    }
}

impl PartialEq for Slides {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Slides {}
