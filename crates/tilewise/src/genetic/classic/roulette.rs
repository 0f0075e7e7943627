//! Roulette selection, plain and depleting.
//!
//! An individual's share of the wheel follows its fitness, and the average share is one *unit*.
//! Walking round the wheel at each spin would be slow. So an individual holds a ticket for each
//! unit or part of one; a spin draws tickets until one wins, and a ticket's chance to win is its
//! owner's share divided by its owner's tickets. That chooses exactly in proportion to the shares.

use std::hint::select_unpredictable;

use crate::board::Random;
use crate::genetic::Selection;

const UNIT: u64 = 1 << 24;

pub(super) struct Wheel {
    selection: Selection,
    shares: Vec<u64>,
    total: u64,
    /// The owner of each ticket.
    tickets: Vec<u32>,
}

impl Wheel {
    /// A share, and at most two tickets on average.
    pub const BYTES_EACH: u64 = 16;

    pub fn new(selection: Selection, population: usize) -> Self {
        let (shares, tickets) =
            (Vec::with_capacity(population), Vec::with_capacity(2 * population + 2));
        Self { selection, shares, total: 0, tickets }
    }

    /// Divides the wheel among a new generation.
    pub fn divide(&mut self, fitness: &[f64]) {
        let sum: f64 = fitness.iter().sum();
        let scale = if sum > 0.0 { (UNIT * fitness.len() as u64) as f64 / sum } else { 0.0 };
        self.shares.clear();
        self.shares.extend(fitness.iter().map(|fitness| (fitness * scale) as i64 as u64));
        self.total = self.shares.iter().sum();
        // Nearly everyone has one ticket or two. Writing two and keeping fewer saves a branch.
        self.tickets.resize(2 * fitness.len() + 2, 0);
        let mut end = 0;
        for (owner, share) in (0..).zip(&self.shares) {
            let count = tickets(*share) as usize;
            (self.tickets[end], self.tickets[end + 1]) = (owner, owner);
            if count > 2 {
                self.tickets[end..end + count].fill(owner);
            }
            end += count;
        }
        self.tickets.truncate(end);
    }

    /// Two distinct individuals.
    #[inline]
    pub fn parents(&mut self, random: &mut Random) -> (usize, usize) {
        let mother = self.spin(None, random);
        (mother, self.spin(Some(mother), random))
    }

    #[inline(always)]
    fn spin(&mut self, except: Option<usize>, random: &mut Random) -> usize {
        let left = self.total - except.map_or(0, |taken| self.shares[taken]);
        if left == 0 {
            let chosen = random.below(self.shares.len() - usize::from(except.is_some()));
            return chosen + usize::from(except.is_some_and(|taken| chosen >= taken));
        }
        let ticket =
            self.draw(except, random).unwrap_or_else(|| self.walk(except, left, random.bits()));
        let chosen = self.tickets[ticket] as usize;
        if self.selection == Selection::Depleting {
            let loss = self.shares[chosen].min(UNIT);
            self.shares[chosen] -= loss;
            self.total -= loss;
            self.tickets.swap_remove(ticket);
        }
        chosen
    }

    /// A winning ticket, unless the shares are so thin that walking is quicker.
    #[inline(always)]
    fn draw(&self, except: Option<usize>, random: &mut Random) -> Option<usize> {
        let mut attempt = || {
            let bits = random.bits();
            let ticket = (((bits >> 32) * self.tickets.len() as u64) >> 32) as usize;
            let owner = self.tickets[ticket] as usize;
            let share = self.shares[owner];
            ((bits % UNIT * tickets(share) < share) & (Some(owner) != except), ticket)
        };
        // About half of the tickets win. Drawing two at a time makes the branch easier to predict.
        for _ in 0..self.tickets.len() {
            let (first, second) = (attempt(), attempt());
            if first.0 | second.0 {
                return Some(select_unpredictable(first.0, first.1, second.1));
            }
        }
        None
    }

    /// The textbook spin, over shares that add up to `left`.
    #[cold]
    fn walk(&self, except: Option<usize>, left: u64, bits: u64) -> usize {
        let mark = ((u128::from(bits) * u128::from(left)) >> 64) as u64;
        let mut passed = 0;
        let chosen = (0..self.shares.len()).filter(|&owner| Some(owner) != except).find(|&owner| {
            passed += self.shares[owner];
            passed > mark
        });
        self.tickets.iter().position(|&owner| Some(owner as usize) == chosen).unwrap_or(0)
    }
}

#[inline]
fn tickets(share: u64) -> u64 {
    // Quicker than `div_ceil`, which allows for an overflow that a share cannot reach.
    (share + (UNIT - 1)) >> UNIT.ilog2()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wheel(selection: Selection, fitness: &[f64]) -> Wheel {
        let mut wheel = Wheel::new(selection, fitness.len());
        wheel.divide(fitness);
        wheel
    }

    fn assert_chances(expected: [f64; 4], mut choose: impl FnMut(&mut Random) -> usize) {
        let (mut random, mut seen) = (Random::new(1), [0.0; 4]);
        (0..40_000).for_each(|_| seen[choose(&mut random)] += 1.0 / 40_000.0);
        for (seen, expected) in seen.into_iter().zip(expected) {
            assert!((seen - expected).abs() <= 0.06 * expected, "{seen} for {expected}");
        }
    }

    #[test]
    fn plain_roulette_follows_fitness_at_every_spin() {
        let mut wheel = wheel(Selection::Roulette, &[10.0, 0.0, 30.0, 60.0]);
        assert_chances([0.1, 0.0, 0.3, 0.6], |random| wheel.spin(None, random));
        assert_chances([0.25, 0.0, 0.75, 0.0], |random| wheel.spin(Some(3), random));
    }

    #[test]
    fn a_win_costs_a_share_of_one_over_the_population() {
        // The shares 0.1, 0, 0.3 and 0.6; the last drops by a quarter, to 0.35.
        assert_chances([0.1 / 0.75, 0.0, 0.3 / 0.75, 0.35 / 0.75], |random| {
            loop {
                let mut wheel = wheel(Selection::Depleting, &[10.0, 0.0, 30.0, 60.0]);
                if wheel.spin(None, random) == 3 {
                    return wheel.spin(None, random);
                }
            }
        });
    }

    #[test]
    fn shares_stop_at_zero_and_a_dry_wheel_is_even() {
        let mut wheel = wheel(Selection::Depleting, &[10.0, 0.0, 30.0, 60.0]);
        let mut random = Random::new(2);
        let mut wins: Vec<_> = (0..6).map(|_| wheel.spin(None, &mut random)).collect();
        wins.sort_unstable();
        assert_eq!(wins, [0, 2, 2, 3, 3, 3]);
        assert_chances([0.25; 4], |random| wheel.spin(None, random));
    }

    #[test]
    fn parents_differ_even_when_one_has_the_whole_wheel() {
        let mut random = Random::new(3);
        for selection in [Selection::Roulette, Selection::Depleting] {
            for fitness in [&[0.0, 0.0][..], &[5.0, 0.0], &[0.0, 1.0, 1e-7], &[1.0; 3]] {
                let mut wheel = wheel(selection, fitness);
                for _ in 0..50 {
                    let (mother, father) = wheel.parents(&mut random);
                    assert!(mother != father && mother.max(father) < fitness.len());
                }
            }
        }
    }
}
