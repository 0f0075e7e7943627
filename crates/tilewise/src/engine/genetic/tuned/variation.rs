//! Tournament selection, crossover and mutation of the complete solutions in the archive.
//!
//! The first moves of one solution followed by the last moves of another almost never reach the
//! goal. So an operator only chooses the beginning and the end that a child inherits, and a
//! population then evolves the *bridge* between the two.
//!
//! This module is part of an island-model genetic algorithm, which is neither complete nor optimal.
//! The *archive* holds the best solutions so far.

use super::elite_archive::EliteArchive;
use super::environment::Environment;
use crate::Move;
use crate::engine::genetic::Operator;
use crate::model::board::{Puzzle, Random};

/// The fewest moves to evolve afresh in a long solution. A shorter stretch can seldom be improved.
const SHORTEST_STRETCH: usize = 30;

/// Crossover tries this many random cuts, and takes the one that leaves the bridge the least
/// Manhattan distance to cover.
const PLACES: usize = 8;

/// What a child inherits: its first and its last moves, between which the bridge is still missing.
#[derive(Default)]
pub(super) struct Template {
    pub head: Vec<Move>,
    pub tail: Vec<Move>,
    /// A child with more moves than this is of no use.
    pub limit: usize,
    /// For a mutant, the parent whose place it takes.
    pub replaces: Option<Vec<Move>>,
}

/// Chooses what the next child inherits: it is a cross, a mutant, or a newcomer that inherits nothing.
pub(super) fn inherit(env: &Environment, archive: &EliteArchive, random: &mut Random) -> Template {
    let (params, parents) = (env.params, archive.solutions());
    let limit = archive.threshold().unwrap_or(params.genome_length);
    let newcomer = || Template { limit, ..Template::default() };
    let template = if parents.is_empty() || !params.settings.uses(Operator::Inheritance) {
        newcomer()
    } else if parents.len() > 1 && random.fraction() < params.crossover_rate {
        let mother = tournament(parents.len(), random);
        let father = (mother + 1 + random.below(parents.len() - 1)) % parents.len();
        Template { limit, ..cross(env, &parents[mother], &parents[father], random) }
    } else if random.fraction() < params.mutation_rate {
        mutate(&parents[tournament(parents.len(), random)], random)
    } else {
        newcomer()
    };
    // If the head already leads to the board where the tail begins, there is no bridge to evolve.
    // Joining solutions at a shared board is left to the archive.
    if template.gap(env, false).is_solved() { newcomer() } else { template }
}

/// A binary tournament among `count` solutions that are in order of fitness. It returns the winner's index.
fn tournament(count: usize, random: &mut Random) -> usize {
    random.below(count).min(random.below(count))
}

/// The mother's beginning and the father's end, cut where their boards nearly meet.
fn cross(env: &Environment, mother: &[Move], father: &[Move], random: &mut Random) -> Template {
    let length = mother.len().min(father.len());
    let kept = length - stretch(length, random);
    let place = |_| {
        let head = random.below(kept + 1);
        let tail = father[father.len() - (kept - head)..].to_vec();
        Template { head: mother[..head].to_vec(), tail, ..Template::default() }
    };
    (0..PLACES).map(place).min_by_key(|it| it.gap(env, false).manhattan()).unwrap_or_default()
}

/// Cuts a random stretch of moves out of the parent, and keeps the rest. The stretch is often at
/// the very beginning or the very end.
fn mutate(parent: &[Move], random: &mut Random) -> Template {
    let (length, lost) = (parent.len(), stretch(parent.len(), random));
    let head = random.below(length + lost + 1).saturating_sub(lost).min(length - lost);
    let (head, tail) = (parent[..head].to_vec(), parent[head + lost..].to_vec());
    // A mutant as long as its parent is accepted too. It passes through other boards, at which
    // later children can be cut.
    Template { head, tail, limit: length, replaces: Some(parent.to_vec()) }
}

/// How many of a parent's moves to evolve afresh.
fn stretch(length: usize, random: &mut Random) -> usize {
    let shortest = SHORTEST_STRETCH.min(length * 2 / 3);
    shortest + random.below(length * 9 / 10 - shortest + 1)
}

impl Template {
    /// The puzzle that the bridge must solve, or that puzzle backwards.
    pub fn gap(&self, env: &Environment, is_reversed: bool) -> Puzzle {
        let (mut from, mut to) = (env.puzzle.clone(), env.puzzle.goal());
        self.head.iter().for_each(|&step| _ = from.slide(step));
        self.tail.iter().rev().for_each(|step| _ = to.slide(step.opposite()));
        if is_reversed { to.towards(&from) } else { from.towards(&to) }
    }

    /// The most moves for the bridge.
    pub fn room(&self) -> usize {
        self.limit.saturating_sub(self.head.len() + self.tail.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::genetic::Settings;
    use crate::engine::genetic::tuned::elite_archive::Child;
    use crate::engine::genetic::tuned::individual::tests::moves;
    use crate::engine::genetic::tuned::parameters::Parameters;
    use crate::runtime::Run;

    #[test]
    fn a_tournament_prefers_the_fitter() {
        let (mut random, mut wins) = (Random::new(1), [0i32; 4]);
        (0..16_000).for_each(|_| wins[tournament(4, &mut random)] += 1);
        let expected = [7000, 5000, 3000, 1000];
        assert!(wins.iter().zip(expected).all(|(wins, expected)| (wins - expected).abs() < 200));
    }

    #[test]
    fn each_rate_switches_only_its_own_operator() {
        let puzzle = Puzzle::new(&"0 3/2 1".parse().unwrap(), &"1 2/3 0".parse().unwrap());
        let (parents, run) = ([moves("druldr"), moves("rdlurd")], Run::new(&(), 1 << 20, 1));
        for (crossover, mutation) in [(0.5, 0.5), (0.0, 0.5), (0.5, 0.0), (0.0, 0.0)] {
            let (crossover_rate, mutation_rate) = (Some(crossover), Some(mutation));
            let settings = Settings { crossover_rate, mutation_rate, ..Settings::default() };
            let params = Parameters::new(&puzzle, &settings, &run);
            let (env, mut archive) =
                (Environment::new(&puzzle, &params, &run), EliteArchive::default());
            for parent in &parents {
                archive.admit(&mut Child::new(parent.clone(), None, &env), &env);
            }
            let (mut random, mut crosses, mut mutants) = (Random::new(1), 0.0, 0.0);
            for _ in 0..2000 {
                let Template { head, tail, replaces, .. } = inherit(&env, &archive, &mut random);
                let is_of =
                    |one: &[Move], other: &[Move]| one.starts_with(&head) && other.ends_with(&tail);
                if let Some(parent) = &replaces {
                    assert!(is_of(parent, parent));
                    mutants += 1.0 / 2000.0;
                } else if head.len() + tail.len() > 0 {
                    assert!(is_of(&parents[0], &parents[1]) || is_of(&parents[1], &parents[0]));
                    crosses += 1.0 / 2000.0;
                }
            }
            for (seen, expected) in [(crosses, crossover), (mutants, (1.0 - crossover) * mutation)]
            {
                assert!(f64::abs(seen - expected) <= 0.1 * expected, "{seen} for {expected}");
            }
        }
    }
}
