//! Random starts that can reach a goal, at any distance or at a proven one.

mod blocks;
mod distinct;
mod ordinary;
#[cfg(test)]
mod tests;
mod variant;

use std::iter::{repeat, repeat_with};
use std::ops::RangeInclusive;

use super::Solver;
use super::options::check_exact;
use crate::engine::solvability::Shuffle;
use crate::model::board::{Random, not_one_board};
use crate::model::problem::Variant;
use crate::{Arrangement, Board, Code, Error, Limit, Observer, Options, setting};
use crate::{Scrambler, Size};
use variant::{Climber, OWN_BYTES};

/// How far the starts of [`Solver::scramble`] are from the goal. Its type also chooses theirs.
pub trait Distance: Into<Option<usize>> {
    /// [`Board`] for a plain number, and [`Arrangement`] for an `Option`.
    type Start;

    /// `pieces` as such a start, if they can be one.
    fn start(pieces: Arrangement) -> Option<Self::Start>;
}

impl Distance for usize {
    type Start = Board;

    fn start(pieces: Arrangement) -> Option<Board> {
        pieces.into_board()
    }
}

impl Distance for Option<usize> {
    type Start = Arrangement;

    fn start(pieces: Arrangement) -> Option<Arrangement> {
        Some(pieces)
    }
}

type Starts<'a> = Box<dyn Iterator<Item = Result<Arrangement, Limit>> + Send + 'a>;

/// What the seed gains from one distance of a range to the next. Any large odd number would do.
const SEED_STRIDE: u64 = 0x5851_f42d_4c95_7f2d;

/// Why a scramble gave this `limit`, and no start at the `distance`.
fn no_start(size: Size, distance: usize, limit: Limit) -> Error {
    let cause = match limit {
        Limit::Work => "that distance is out of reach, so try a smaller one".into(),
        limit => limit.to_string(),
    };
    let missing = format!("no {size} board exactly {distance} moves away");
    Error::new(limit.code(), format!("found {missing}: {cause}"))
}

impl Solver {
    /// An endless stream of starts that can reach the goal of `options`.
    ///
    /// | `distance` | The starts |
    /// |---|---|
    /// | `12` | [`Board`]s that are proven exactly 12 moves away, or in another metric of least cost 12 |
    /// | `Some(12)` | The same as [`Arrangement`]s, so the goal may have walls, identical tiles, several blanks, letters and `?` |
    /// | `None` | [`Arrangement`]s at any distance. For an ordinary puzzle they are the boards of [`Scrambler`]. |
    ///
    /// `options` also give the limits for each start, and keep the default method. A seed gives the
    /// same starts whatever the platform, tables and threads; without one, one is drawn. Each `?`
    /// stands for the lowest label that is not in use, and one for the blank if the goal names none.
    ///
    /// With a distance, no start is repeated while a new one can be found, and each ordinary board of
    /// up to 10 cells is as likely as any other. It fails at once for a distance that is impossible or
    /// known to be out of reach. The stream gives a [`Limit`] in place of a start that was not found
    /// in time, and [`Limit::Work`] where the distance turns out to be out of reach.
    ///
    /// Without a distance, each start is as likely as any other, with two exceptions. A part of the
    /// board that has several blanks is mixed by a long walk if it is a ring or has a narrow place,
    /// and a partial goal may favour some starts.
    ///
    /// ```
    /// use tilewise::{Goal, Options, Size, Solver};
    ///
    /// let (solver, mut options) = (Solver::new(), Options::default());
    /// for level in solver.scramble(Size::new(3, 3)?, 12, Some(7), &options, &())?.take(3) {
    ///     let report = solver.solve(&level?, &options)?;
    ///     assert_eq!(report.solution().map(|found| found.length()), Some(12));
    /// }
    ///
    /// options.goal = "R R =/B B 0".parse()?;
    /// for start in solver.scramble(Size::new(3, 2)?, None, Some(7), &options, &())?.take(3) {
    ///     assert_eq!(start?.why_unsolvable(&options.goal)?, None);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scramble<'a, D: Distance>(
        &'a self,
        size: Size,
        distance: D,
        seed: Option<u64>,
        options: &'a Options,
        observer: &'a dyn Observer,
    ) -> Result<impl Iterator<Item = Result<D::Start, Limit>> + Send + use<'a, D>, Error> {
        let fits = |pieces| D::start(pieces).is_some();
        let starts = self.starts((size, None), (distance.into(), fits), seed, options, observer)?;
        Ok(starts.filter_map(|start| start.map(D::start).transpose()))
    }

    /// `count` starts at each of the `distances`, in ascending order, or without any, `count` at
    /// any distance. They are drawn as [`Solver::scramble`] draws them, and those of the first
    /// distance are its own for the same `seed`. An error in the stream says why a start is missing.
    ///
    /// ```
    /// use tilewise::{Arrangement, Options, Size, Solver};
    ///
    /// let (solver, options) = (Solver::new(), Options::default());
    /// let boards = solver.scramble_range(Size::new(3, 3)?, Some(4..=6), 2, Some(7), &options, &())?;
    /// let mut lengths = Vec::new();
    /// for board in boards {
    ///     let board: Arrangement = board?;
    ///     lengths.extend(solver.solve(&board, &options)?.lower_bound());
    /// }
    /// assert_eq!(lengths, [4, 4, 5, 5, 6, 6]);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn scramble_range<'a>(
        &'a self,
        size: Size,
        distances: Option<RangeInclusive<usize>>,
        count: u64,
        seed: Option<u64>,
        options: &'a Options,
        observer: &'a dyn Observer,
    ) -> Result<impl Iterator<Item = Result<Arrangement, Error>> + Send + use<'a>, Error> {
        self.range((size, None), (distances, count), seed, options, observer)
    }

    /// [`Solver::scramble_range`] for the blocks or cars of `board`, which needs `distances`.
    ///
    /// Without a board they are those of the goal, and so the goal names them all. Here it may name
    /// only some, or be their usual one. A car keeps to its row or column.
    ///
    /// ```
    /// use tilewise::{Arrangement, Options, Solver};
    ///
    /// let (solver, options) = (Solver::new(), Options::default());
    /// let klotski = "ABBC/ABBC/DEEF/DGHF/I..J".parse::<Arrangement>()?;
    /// for start in solver.scramble_pieces(&klotski, Some(30..=30), 2, Some(7), &options, &())? {
    ///     let start: Arrangement = start?;
    ///     assert_eq!(solver.solve(&start, &options)?.lower_bound(), Some(30));
    /// }
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn scramble_pieces<'a>(
        &'a self,
        board: &Arrangement,
        distances: Option<RangeInclusive<usize>>,
        count: u64,
        seed: Option<u64>,
        options: &'a Options,
        observer: &'a dyn Observer,
    ) -> Result<impl Iterator<Item = Result<Arrangement, Error>> + Send + use<'a>, Error> {
        if !board.is_rigid() {
            let cause = "a scramble takes the pieces of a board only if they are blocks or cars";
            return Err(Error::new(Code::Unsupported, cause));
        }
        self.range((board.size(), Some(board.clone())), (distances, count), seed, options, observer)
    }

    /// The stream of [`Solver::scramble_range`], for boards of a size or with a board's pieces.
    fn range<'a>(
        &'a self,
        (size, board): (Size, Option<Arrangement>),
        (distances, count): (Option<RangeInclusive<usize>>, u64),
        seed: Option<u64>,
        options: &'a Options,
        observer: &'a dyn Observer,
    ) -> Result<impl Iterator<Item = Result<Arrangement, Error>> + Send + use<'a>, Error> {
        let (is_proven, range) = (distances.is_some(), distances.unwrap_or(0..=0));
        let (&nearest, &farthest) = (range.start(), range.end());
        if nearest > farthest {
            let cause = format!(" must rise: write {farthest}-{nearest}");
            return Err(Error::new(Code::BadOption, setting("distance") + cause));
        }
        let starts_at = move |distance: usize| {
            // With one seed for all, a board would often be a move away from one of the distance before.
            let offset = ((distance - nearest) as u64).wrapping_mul(SEED_STRIDE);
            let seed = seed.map(|seed| seed.wrapping_add(offset));
            let like = (size, board.clone());
            self.starts(like, (is_proven.then_some(distance), |_| true), seed, options, observer)
        };
        // A distance that is impossible is refused before any start is given.
        let mut last = Some(starts_at(farthest)?);
        Ok(range.take_while(move |_| count > 0).flat_map(move |distance| {
            let starts = last.take_if(|_| distance == farthest).map(Ok);
            let mut starts = starts.unwrap_or_else(|| starts_at(distance));
            (0..count).map(move |_| {
                let starts = starts.as_mut().map_err(|error| error.clone())?;
                let next =
                    if observer.cancelled() { Some(Err(Limit::Cancelled)) } else { starts.next() };
                next.unwrap_or(Err(Limit::Work)).map_err(|limit| no_start(size, distance, limit))
            })
        }))
    }

    /// The stream of [`Solver::scramble`]. `fits` tells whether the caller can take such pieces.
    fn starts<'a>(
        &'a self,
        (size, board): (Size, Option<Arrangement>),
        (distance, fits): (Option<usize>, fn(Arrangement) -> bool),
        seed: Option<u64>,
        options: &'a Options,
        observer: &'a dyn Observer,
    ) -> Result<Starts<'a>, Error> {
        check_exact(options, "a scramble")?;
        let mut random = Random::new(seed.unwrap_or_else(Random::fresh_seed));
        if let Some(board) = board.map(Ok).or_else(|| blocks::of_goal(size, options)).transpose()? {
            let no_distance = "a scramble of blocks or cars needs a " + setting("distance");
            let cost = distance.ok_or_else(|| Error::new(Code::BadOption, no_distance))? as u64;
            return match fits(board.clone()) {
                true => Ok(blocks::at_cost(self, (board, cost), random, options, observer)?),
                false => Err(not_one_board()),
            };
        }
        let is_ordinary = options.goal.is_ordinary_in(options.metric());
        let admit = || self.run(options, observer).admit(2 * OWN_BYTES * size.cells() as u64);
        if let Some(Err(limit)) = (distance.is_some() && !is_ordinary).then(admit) {
            return Ok(Box::new(repeat(Err(limit))));
        }
        let (rules, met) = (options.rules(&options.goal, size)?, options.goal.met(size)?);
        rules.costs.check(&met)?;
        if !fits(met.clone()) {
            return Err(not_one_board());
        }
        let names = met.names();
        let named = move |board: Board| Arrangement::from(board).named(names);
        Ok(match distance {
            None if rules.goal.is_one_board() => {
                Box::new(Scrambler::new(size, &rules.goal, seed)?.map(named).map(Ok))
            }
            None => {
                let variant = Variant::new(&met, &rules.goal, &rules.costs)?;
                Box::new(repeat_with(move || {
                    let mut shuffle = Shuffle::new(&variant, &mut random);
                    shuffle.scramble();
                    Ok(met.rearranged(|cell| shuffle.sources[cell]))
                }))
            }
            Some(moves) if is_ordinary => {
                let scrambler = Scrambler::new(size, &options.goal, seed)?;
                let boards = ordinary::at_distance(self, scrambler, moves, options, observer)?;
                Box::new(boards.map(move |board| board.map(named)))
            }
            Some(cost) => {
                let climber = Climber::new(self, options, (rules, met), random)?;
                Box::new(climber.at_cost(cost as u64, observer))
            }
        })
    }
}
