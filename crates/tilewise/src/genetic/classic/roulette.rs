//! Roulette selection, plain and depleting.
//!
//! An individual's share of the wheel follows its fitness. Walking round the wheel at each spin
//! would be slow. So a random individual *tries* its luck: it wins with a chance of its share
//! divided by the largest. Trying until one wins chooses exactly in proportion to the shares.

use crate::Limit;
use crate::board::Random;
use crate::genetic::Selection;
use crate::genetic::watch::Watch;

/// The share of the fittest, before it has won.
const LARGEST: usize = 1 << 30;

/// A parent who is still to be chosen.
const NOBODY: usize = usize::MAX;

pub(super) struct Wheel {
    selection: Selection,
    shares: Vec<u32>,
    /// What a win takes from a share.
    loss: u32,
}

impl Wheel {
    pub const BYTES_EACH: u64 = 4;

    pub fn new(selection: Selection, population: usize) -> Self {
        Self { selection, shares: vec![0; population], loss: 0 }
    }

    /// Fills `parents` with pairs of distinct individuals, from a generation of this `fitness`.
    #[inline(never)]
    pub fn choose(
        &mut self,
        fitness: &[f64],
        parents: &mut [usize],
        random: &mut Random,
        watch: &mut Watch,
    ) -> Result<(), Limit> {
        self.divide(fitness);
        parents.fill(NOBODY);
        let mut count = 0;
        while count < parents.len() {
            watch.spend(fitness.len())?;
            let before = count;
            count = self.try_luck(parents, count, random);
            // The shares are so thin that walking is quicker.
            if count == before {
                let winner = self.walk(parents[count ^ 1], random);
                self.shares[winner] = self.shares[winner].saturating_sub(self.loss);
                parents[count] = winner;
                count += 1;
            }
        }
        Ok(())
    }

    fn divide(&mut self, fitness: &[f64]) {
        // Numbers that are not negative are in the order of their bits.
        let best = fitness.iter().map(|fitness| fitness.to_bits()).max().unwrap_or(0);
        if best == 0 {
            self.shares.fill(LARGEST as u32);
            self.loss = 0;
            return;
        }
        let (scale, mut total) = (LARGEST as f64 / f64::from_bits(best), 0);
        for (share, fitness) in self.shares.iter_mut().zip(fitness) {
            *share = (fitness * scale) as i32 as u32;
            total += u64::from(*share);
        }
        self.loss = match self.selection {
            Selection::Depleting => total.div_ceil(fitness.len() as u64) as u32,
            Selection::Roulette => 0,
        };
    }

    /// Makes up to as many tries as there are individuals, and adds the winners to the first
    /// `count` of `parents`. Returns the new count.
    #[inline]
    fn try_luck(&mut self, parents: &mut [usize], mut count: usize, random: &mut Random) -> usize {
        let (shares, loss) = (&mut self.shares[..], self.loss);
        for _ in 0..shares.len() {
            if count >= parents.len() {
                break;
            }
            let mut dice = random.dice();
            let (parent, mate) = (dice.below(shares.len()), parents[count ^ 1]);
            // Luck defeats branch prediction, so a loser goes through the motions too.
            let wins = (dice.below(LARGEST) < shares[parent] as usize) & (parent != mate);
            shares[parent] = shares[parent].saturating_sub(loss * u32::from(wins));
            parents[count] = parent;
            count += usize::from(wins);
        }
        count
    }

    /// The textbook spin, for anyone but `mate`. A wheel with nothing left is even.
    #[cold]
    fn walk(&self, mate: usize, random: &mut Random) -> usize {
        let others = || (0..self.shares.len()).filter(|&index| index != mate);
        let is_dry = others().all(|index| self.shares[index] == 0);
        let share = |index: usize| if is_dry { 1 } else { u64::from(self.shares[index]) };
        let total: u64 = others().map(share).sum();
        let (mark, mut passed) = ((u128::from(random.bits()) * u128::from(total)) >> 64, 0);
        let reaches_the_mark = |&index: &usize| {
            passed += u128::from(share(index));
            passed > mark
        };
        others().find(reaches_the_mark).expect("the mark is below the total")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Run;

    const FITNESS: [f64; 4] = [10.0, 0.0, 30.0, 60.0];

    fn choose<const N: usize>(
        selection: Selection,
        fitness: &[f64],
        random: &mut Random,
    ) -> [usize; N] {
        let (mut parents, run) = ([0; N], Run::new(&(), 0, 1));
        let mut wheel = Wheel::new(selection, fitness.len());
        wheel.choose(fitness, &mut parents, random, &mut Watch::new(&run)).unwrap();
        parents
    }

    /// `spin` gives a winner, or nothing if the spins before it went another way than it wanted.
    fn assert_chances(expected: [f64; 4], mut spin: impl FnMut(&mut Random) -> Option<usize>) {
        let (mut random, mut seen) = (Random::new(1), [0.0; 4]);
        let winners = std::iter::repeat_with(|| spin(&mut random)).flatten();
        winners.take(40_000).for_each(|winner| seen[winner] += 1.0 / 40_000.0);
        for (seen, expected) in seen.into_iter().zip(expected) {
            assert!((seen - expected).abs() <= 0.06 * expected, "{seen} for {expected}");
        }
    }

    #[test]
    fn plain_roulette_follows_fitness_at_every_spin() {
        let six = |random: &mut Random| choose::<6>(Selection::Roulette, &FITNESS, random);
        assert_chances([0.1, 0.0, 0.3, 0.6], |random| Some(six(random)[0]));
        assert_chances([0.1, 0.0, 0.3, 0.6], |random| Some(six(random)[4]));
        assert_chances([0.25, 0.0, 0.75, 0.0], |random| {
            let [.., mother, father] = six(random);
            (mother == 3).then_some(father)
        });
    }

    #[test]
    fn a_win_costs_a_share_of_one_over_the_population() {
        // Of the shares 0.1, 0, 0.3 and 0.6, the last two have dropped by a quarter.
        assert_chances([0.1 / 0.5, 0.0, 0.05 / 0.5, 0.35 / 0.5], |random| {
            let [mother, father, next, _] = choose(Selection::Depleting, &FITNESS, random);
            ((mother, father) == (3, 2)).then_some(next)
        });
    }

    #[test]
    fn shares_stop_at_zero_and_a_dry_wheel_is_even() {
        let eight = |random: &mut Random| choose::<8>(Selection::Depleting, &FITNESS, random);
        let mut random = Random::new(2);
        for _ in 0..100 {
            let first = &eight(&mut random)[..4];
            let wins = [0, 1, 2].map(|index| first.iter().filter(|&&won| won == index).count());
            assert!(wins[0] <= 1 && wins[1] == 0 && wins[2] <= 2, "{first:?}");
        }
        // Three pairs that each have the fittest use up the shares of 1, 2 and 3 wins.
        assert_chances([0.25; 4], |random| {
            let parents = eight(random);
            parents[..6].chunks(2).all(|pair| pair.contains(&3)).then_some(parents[6])
        });
        for selection in [Selection::Roulette, Selection::Depleting] {
            assert_chances([0.25; 4], |random| Some(choose::<4>(selection, &[0.0; 4], random)[3]));
        }
    }

    #[test]
    fn parents_differ_even_when_one_has_the_whole_wheel() {
        let mut random = Random::new(3);
        for selection in [Selection::Roulette, Selection::Depleting] {
            for fitness in [&[0.0, 0.0][..], &[5.0, 0.0], &[0.0, 1.0, 1e-7], &[1.0; 3]] {
                for pair in choose::<100>(selection, fitness, &mut random).chunks(2) {
                    assert!(pair[0] != pair[1] && pair[0].max(pair[1]) < fitness.len());
                }
            }
        }
    }
}
