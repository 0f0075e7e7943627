//! How one function takes every kind of puzzle. Programs seldom need to name anything here.
//!
//! A parameter of the type `&Board<C>` accepts all three kinds of start:
//!
//! | The argument | `C` | Its moves |
//! |---|---|---|
//! | `&Board` | [`Numbers`] | [`Moves`] |
//! | `&Arrangement`, which dereferences | [`AnyPieces`] | [`Slides`] |
//! | `&Task` | [`WithGoal`] | [`Slides`] |
//!
//! A trait for the three types would do that too, but then Rust could not infer the type in
//! `solver.solve(&text.parse()?, &options)`. Of all `Board<C>`, only the plain one parses.
//!
//! Rust does not dereference the result of `?` in an argument. So give an arrangement a variable, as
//! in `let start: Arrangement = text.parse()?`, and pass `&start`.

use std::borrow::Cow;

pub use super::Numbers;
pub use super::arrangement::AnyPieces;
pub use super::task::WithGoal;
use super::{Arrangement, Board, Moves, Slides, Task};

/// What a [`Board`] can hold. The three types of this module implement it, and no other can be put
/// in a board.
pub trait Content: Clone {
    /// A sequence of moves from such a start.
    type Moves: MoveSequence;

    /// The same start in the most general form.
    fn into_task(self) -> Task;
}

impl Content for Numbers {
    type Moves = Moves;

    #[inline]
    fn into_task(self) -> Task {
        Board(self).into()
    }
}

impl Content for AnyPieces {
    type Moves = Slides;

    #[inline]
    fn into_task(self) -> Task {
        Arrangement::from(self).into()
    }
}

impl Content for WithGoal {
    type Moves = Slides;

    #[inline]
    fn into_task(self) -> Task {
        Board(self)
    }
}

impl<C: Content> Board<C> {
    #[inline]
    pub(crate) fn into_task(self) -> Task {
        self.0.into_task()
    }

    pub(crate) fn to_task(&self) -> Task {
        self.clone().into_task()
    }
}

/// A sequence of moves in either form: [`Moves`] or [`Slides`].
pub trait MoveSequence {
    /// The same moves in this form.
    fn from_slides(slides: Slides) -> Self;

    /// The way that a blank goes in each move.
    fn as_moves(&self) -> &Moves;

    /// The cells of each move, when they are made from `start`.
    fn to_slides(&self, start: &Arrangement) -> Cow<'_, Slides>;
}

impl MoveSequence for Moves {
    fn from_slides(slides: Slides) -> Self {
        slides.moves().clone()
    }

    fn as_moves(&self) -> &Moves {
        self
    }

    fn to_slides(&self, start: &Arrangement) -> Cow<'_, Slides> {
        let blank = start.blanks().next().unwrap_or_default();
        Cow::Owned(Slides::of_one_blank(start.size(), blank, self.clone()))
    }
}

impl MoveSequence for Slides {
    fn from_slides(slides: Slides) -> Self {
        slides
    }

    fn as_moves(&self) -> &Moves {
        self.moves()
    }

    fn to_slides(&self, _: &Arrangement) -> Cow<'_, Slides> {
        Cow::Borrowed(self)
    }
}
