//! The twin of the textbook genetic algorithm's roulette, which works by stochastic acceptance.
//!
//! A *try* draws an individual and a mark, and wins if the mark is below the individual's share of
//! the wheel. Most tries are decided in integers, many at a time. One that rounding could decide
//! wrongly is made with the plain code's floats, so that every try comes out as it does there.

use std::hint::select_unpredictable;
use std::mem::replace;

use super::draws::{DENOMINATOR, Draws, below, numerator};
use crate::Limit;
use crate::engine::genetic::meter::WorkMeter;

/// The largest share as an integer. It is the range of a mark.
const WHOLE: f64 = DENOMINATOR;

/// An integer share is off by a few units for each win, and so in the largest population by less
/// than this. About one try in 16,000 comes this close.
const MARGIN: i64 = 1 << 38;

pub(super) struct Wheel {
    /// Each individual's share. A win is taken off it only when the floats are needed.
    pub shares: Vec<f64>,
    /// The present shares as integers, raised by [`MARGIN`]: a mark from there up certainly loses.
    /// A share may fall below zero here, which loses every try as zero does.
    bars: Vec<i64>,
    /// The largest share before any win.
    largest: f64,
    /// What a win costs, as a float and as an integer.
    loss: (f64, i64),
}

impl Wheel {
    pub fn new(population: usize) -> Self {
        let (shares, bars) = (vec![0.0; population], vec![0; population]);
        Self { shares, bars, largest: 0.0, loss: (0.0, 0) }
    }

    /// Starts a generation whose `shares` have been set, and in which each win costs `loss`.
    #[inline(always)]
    pub fn divide(&mut self, largest: f64, loss: f64) {
        let scale = if largest > 0.0 { WHOLE / largest } else { 0.0 };
        // Added to this, a float from 0 to `WHOLE` has a quarter of its value in its lowest bits.
        let integer = |share: f64| {
            const OFFSET: f64 = 2.0 * WHOLE;
            4 * ((share * scale + OFFSET).to_bits() - OFFSET.to_bits()) as i64
        };
        for (bar, &share) in self.bars.iter_mut().zip(&self.shares) {
            *bar = integer(share) + MARGIN;
        }
        (self.largest, self.loss) = (largest, (loss, integer(loss)));
    }

    /// Fills `parents`, which name nobody so far, with pairs of two different individuals.
    #[inline(always)]
    pub fn spin(
        &mut self,
        parents: &mut [u32],
        draws: &mut Draws,
        meter: &mut WorkMeter,
    ) -> Result<(), Limit> {
        // A parent has as many tries as there are individuals, and has used `failed` of them.
        // The floats have been `charged` for so many of the parents.
        let (all, mut count, mut failed, mut charged) = (self.shares.len(), 0, 0, 0);
        while count < parents.len() {
            meter.spend(64)?;
            let mate = parents[count ^ 1] as usize;
            let (mut tries, mut wins) = self.try_many(64.min(all - failed), mate, draws);
            if tries == 0 && failed < all && below(draws.peeked(0), all) == mate {
                // The mate is turned down without a mark.
                draws.skip(1);
                failed += 1;
                continue;
            } else if tries == 0 {
                self.charge(&parents[replace(&mut charged, count)..count]);
                let winner = if failed < all {
                    self.try_one(draws)
                } else {
                    Some(self.go_round(mate, draws))
                };
                failed += 1;
                if let Some(winner) = winner {
                    self.bars[winner] -= self.loss.1;
                    (parents[count], count, failed) = (winner as u32, count + 1, 0);
                }
                continue;
            }
            failed = if wins == 0 { failed + tries } else { wins.trailing_zeros() as usize };
            let end = parents.len().min(count + wins.count_ones() as usize);
            let mut latest = 0;
            wins = wins.reverse_bits() >> (64 - tries);
            for parent in &mut parents[count..end] {
                (latest, wins) = (wins.trailing_zeros() as usize, wins & (wins - 1));
                *parent = below(draws.peeked(2 * latest), all) as u32;
            }
            count = end;
            if count == parents.len() {
                // The plain code makes no try after the last parent's.
                tries = latest + 1;
            }
            draws.skip(2 * tries);
        }
        Ok(())
    }

    /// Makes up to `most` tries on the `bars`, and stops before one that is too close to tell or
    /// may have drawn its mate. Gives their number, and a bit for each that won, the last lowest.
    ///
    /// Luck defeats branch prediction, so a loser goes through the same steps as a winner.
    #[inline(always)]
    fn try_many(&mut self, most: usize, mate: usize, draws: &mut Draws) -> (usize, u64) {
        let (bars, loss) = (&mut self.bars[..], self.loss.1);
        let (mut made, mut wins, mut latest) = (0, 0, mate);
        // Individuals are drawn two tries ahead, since on some processors a load waits until the
        // addresses of all earlier stores are known.
        let [first, _, second] = draws.peek();
        let mut ahead = [below(first, bars.len()), below(second, bars.len())];
        for [_, mark, _, _, who] in draws.peek_pairs(most) {
            let index = ahead[0];
            ahead = [ahead[1], below(who, bars.len())];
            let (bar, mark) = (bars[index], numerator(mark) as i64);
            let lead = bar - mark;
            if index == latest || (0..2 * MARGIN).contains(&lead) {
                break;
            }
            let has_won = lead > 0;
            bars[index] = select_unpredictable(has_won, bar - loss, bar);
            latest = select_unpredictable(has_won, index, latest);
            (made, wins) = (made + 1, 2 * wins + u64::from(has_won));
        }
        (made, wins)
    }

    /// Takes their losses off the floats of these `winners`.
    #[cold]
    fn charge(&mut self, winners: &[u32]) {
        for &winner in winners {
            let share = &mut self.shares[winner as usize];
            *share = (*share - self.loss.0).max(0.0);
        }
    }

    /// The winner of one try that does not draw the mate, if it has one.
    #[cold]
    fn try_one(&self, draws: &mut Draws) -> Option<usize> {
        let drawn = below(draws.take::<1>()[0], self.shares.len());
        (draws.fraction() * self.largest < self.shares[drawn]).then_some(drawn)
    }

    /// The spin of the wheel that decides when all tries have failed.
    #[cold]
    fn go_round(&self, mate: usize, draws: &mut Draws) -> usize {
        let others = self.shares.iter().enumerate().filter(|&(index, _)| index != mate);
        let mut mark = draws.fraction() * others.clone().map(|(_, share)| share).sum::<f64>();
        let passed = others.clone().find(|&(_, share)| {
            mark -= share;
            mark < 0.0
        });
        passed.map(|(index, _)| index).unwrap_or_else(|| {
            let drawn = below(draws.take::<1>()[0], others.count());
            drawn + usize::from(drawn >= mate)
        })
    }
}
