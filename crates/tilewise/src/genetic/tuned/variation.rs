//! How parents are chosen, crossed and mutated.

use super::individual::Individual;
use super::landscape::Landscape;
use crate::board::Random;

/// Crossover looks this many genes back from the end. Earlier ones are mostly the same in all.
const REACH: usize = 16;

/// The most inherited genes that a mutation redraws.
pub(super) const MOST_REDRAWN: usize = 3;

/// How often to use an operator on this many `members`, so that its `rate` holds on average.
pub(super) fn times(rate: f64, members: usize, random: &mut Random) -> usize {
    members.min((rate * members as f64 + random.fraction()) as usize)
}

/// The fitter of two random `members`, which are in order of fitness.
#[inline]
pub(super) fn tournament<'a, T>(members: &'a [T], random: &mut Random) -> &'a T {
    &members[random.below(members.len()).min(random.below(members.len()))]
}

/// One-point crossover: `child` starts as the mother and ends as the father. False, with nothing
/// done, if they have no place for the cut.
pub(super) fn cross(
    mother: &Individual,
    father: &Individual,
    child: &mut Individual,
    landscape: &Landscape,
) -> bool {
    let Some(cut) = meeting(mother, father, landscape) else { return false };
    child.copy(mother);
    child.truncate(cut, landscape);
    father.genome[cut..].iter().for_each(|&step| child.push(step, landscape));
    true
}

/// The last place where both blanks were on the same cell, and after which the genomes differ.
/// From there the father's moves are legal for the mother too, and often do the same good.
fn meeting(mother: &Individual, father: &Individual, landscape: &Landscape) -> Option<usize> {
    let common = mother.genome.len().min(father.genome.len());
    let rewound = |parent: &Individual| {
        let later = parent.genome[common..].iter().rev();
        later.fold(parent.blank, |cell, step| landscape.after(cell, step.opposite()))
    };
    let (mut hers, mut his, mut differ) = (rewound(mother), rewound(father), false);
    (common.saturating_sub(REACH).max(1)..common).rev().find(|&at| {
        let (her_step, his_step) = (mother.genome[at], father.genome[at]);
        hers = landscape.after(hers, her_step.opposite());
        his = landscape.after(his, his_step.opposite());
        differ |= her_step != his_step;
        hers == his && differ && mother.genome[at - 1] != his_step.opposite()
    })
}

/// Makes `mutant` the `parent` without its last few genes, and says how many its brood must redraw.
pub(super) fn mutate(
    parent: &Individual,
    mutant: &mut Individual,
    landscape: &Landscape,
    random: &mut Random,
) -> usize {
    let lost = parent.genome.len().min(1 + random.below(MOST_REDRAWN));
    mutant.copy(parent);
    mutant.truncate(parent.genome.len() - lost, landscape);
    lost
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::individual::tests::{landscape, walked};
    use super::*;

    #[test]
    fn a_tournament_prefers_the_fitter() {
        let (mut random, mut wins) = (Random::new(1), [0i32; 4]);
        (0..16_000).for_each(|_| wins[*tournament(&[0, 1, 2, 3], &mut random)] += 1);
        let expected = [7000, 5000, 3000, 1000];
        assert!(wins.iter().zip(expected).all(|(wins, expected)| (wins - expected).abs() < 200));
    }

    #[test]
    fn a_child_changes_parents_where_their_blanks_met() {
        let landscape = landscape(4, 4);
        let (mother, father) = (walked("uluul", &landscape), walked("lullur", &landscape));
        let mut child = Individual::default();
        assert!(cross(&mother, &father, &mut child, &landscape));
        assert_eq!(child, walked("ulllur", &landscape));
        assert!(!cross(&mother, &mother, &mut child, &landscape));
        assert!(!cross(
            &walked("uuu", &landscape),
            &walked("lll", &landscape),
            &mut child,
            &landscape
        ));
    }

    #[test]
    fn a_mutant_loses_up_to_three_genes() {
        let (landscape, mut random) = (landscape(4, 4), Random::new(1));
        let (parent, mut mutant) = (walked("uluul", &landscape), Individual::default());
        let mut losses = BTreeSet::new();
        for _ in 0..30 {
            let lost = mutate(&parent, &mut mutant, &landscape, &mut random);
            assert_eq!(mutant, walked(&"uluul"[..5 - lost], &landscape));
            losses.insert(lost);
        }
        assert_eq!(losses, [1, 2, 3].into());
    }
}
