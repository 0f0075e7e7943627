//! The numbers that are fitted, and how they make up the weights.

use std::collections::BTreeMap;

use tilewise::internal::FeatureSet;

use super::game::GRADIENT_UNIT;

/// How two trips on one axis lie: their lengths, and the gaps between their starts and their ends.
type Relation = [i8; 4];

/// Most relations are rare, so the weight of a pair is a sum over coarser views of it, which many
/// pairs share. Each view clips the trips' lengths and their gaps, and has a share of the sum.
const VIEWS: [(i8, i8, f32); 5] = [(2, 3, 0.3), (1, 3, 0.3), (2, 2, 0.3), (1, 2, 0.6), (1, 1, 0.3)];

/// Keeps Adam from taking full steps for features that it has hardly seen.
const DAMPING: f32 = 0.3;

/// With slopes above this, a parameter counts many times in each move, and takes smaller steps. On a
/// large board one full step for the pairs that lie far apart would be enough to lose every game.
const COMMON: f32 = 50.0;

/// The features of the blank, the rows and the columns are few, so they can take larger steps.
const FEW_FEATURES_SHARE: f32 = 3.0;

/// A weight has a part that all stages share, and one of its own stage. Each has this share.
const STAGE_SHARE: f32 = 0.7;

pub struct Model {
    /// Where each stage ends, as a file of weights has it.
    ends: Vec<i16>,
    /// The weights that fitting started from, stage after stage.
    base: Vec<f32>,
    /// A feature, one of its parameters, and that parameter's share.
    terms: Vec<(u32, u32, f32)>,
    parameters: Vec<Parameter>,
    steps: i32,
}

/// A value, with the moments of its gradient that Adam keeps.
#[derive(Clone, Copy, Default)]
struct Parameter {
    value: f32,
    mean: f32,
    square: f32,
}

impl Model {
    /// Starts from earlier weights, or else from each tile's distances to the power 1.3. Stages
    /// that the earlier weights lack start as their last. Without `ends`, the stages stay the same.
    pub fn new(earlier: Option<Vec<i16>>, ends: Option<Vec<i16>>) -> Self {
        const COUNT: usize = FeatureSet::COUNT;
        let earlier = earlier.unwrap_or_else(distances);
        let stages = Vec::from_iter(earlier.chunks(1 + COUNT));
        let ends = ends.unwrap_or_else(|| stages.iter().map(|stage| stage[0]).collect());
        let in_moves = |(feature, &weight)| f32::from(weight) * FeatureSet::unit(feature);
        let of_stage = |it: usize| stages[it.min(stages.len() - 1)][1..].iter().enumerate();
        let base = (0..ends.len()).flat_map(of_stage).map(in_moves).collect();

        let (mut terms, mut numbers, pairs) = (Vec::new(), BTreeMap::new(), FeatureSet::pairs());
        for (feature, &relations) in pairs.iter().enumerate() {
            for (view, &(length, gap, share)) in VIEWS.iter().enumerate() {
                let next = numbers.len();
                let number = *numbers.entry((view, coarse(relations, length, gap))).or_insert(next);
                terms.push((feature, number, share));
            }
        }
        for (feature, number) in (pairs.len()..COUNT).zip(numbers.len()..) {
            let is_of_few = FeatureSet::OF_BLANK_AND_LINES.iter().any(|it| it.contains(&feature));
            terms.push((feature, number, if is_of_few { FEW_FEATURES_SHARE } else { 1.0 }));
        }
        let count = numbers.len() + COUNT - pairs.len();
        let parts = (0..ends.len()).flat_map(|stage| [(stage, 0), (stage, 1 + stage)]);
        let staged = parts.flat_map(|(stage, part)| {
            terms.iter().map(move |&(feature, number, share)| {
                (
                    (stage * COUNT + feature) as u32,
                    (part * count + number) as u32,
                    STAGE_SHARE * share,
                )
            })
        });
        let parameters = vec![Parameter::default(); (1 + ends.len()) * count];
        Self { terms: staged.collect(), ends, base, parameters, steps: 0 }
    }

    /// The numbers for a file of weights.
    pub fn weights(&self) -> Vec<i16> {
        let mut weights = self.base.clone();
        for &(feature, number, share) in &self.terms {
            weights[feature as usize] += share * self.parameters[number as usize].value;
        }
        let in_units = |(feature, it): (_, &f32)| (it / FeatureSet::unit(feature)).round() as i16;
        let stages = self.ends.iter().zip(weights.chunks(FeatureSet::COUNT));
        stages
            .flat_map(|(&end, all)| [end].into_iter().chain(all.iter().enumerate().map(in_units)))
            .collect()
    }

    /// One step of Adam, down a gradient that is given for each feature.
    pub fn descend(&mut self, gradient: &[i64], rate: f32) {
        let mut slopes = vec![1e-10; self.parameters.len()];
        for &(feature, number, _) in &self.terms {
            slopes[number as usize] += gradient[feature as usize] as f32 / GRADIENT_UNIT;
        }
        self.steps += 1;
        let seen = 1.0 - 0.998f32.powi(self.steps);
        for (parameter, slope) in self.parameters.iter_mut().zip(slopes) {
            parameter.mean += 0.2 * (slope - parameter.mean);
            parameter.square += 0.002 * (slope * slope - parameter.square);
            let spread = (parameter.square / seen).sqrt();
            parameter.value -= rate * parameter.mean / (spread + DAMPING) / (1.0 + spread / COMMON);
        }
    }
}

/// Two relations, clipped, and the same whichever tile or axis comes first.
fn coarse(relations: [Relation; 2], length: i8, gap: i8) -> [Relation; 2] {
    let view = |swap: bool| {
        let mut both = relations.map(|[a, b, c, d]| {
            let [a, b, c, d] = if swap { [b, a, -c, -d] } else { [a, b, c, d] };
            let ([a, b], [c, d]) =
                ([a, b].map(|n| n.clamp(-length, length)), [c, d].map(|n| n.clamp(-gap, gap)));
            FeatureSet::canonical([a, b, c, d])
        });
        both.sort_unstable();
        both
    };
    view(false).min(view(true))
}

fn distances() -> Vec<i16> {
    let mut numbers = vec![0; 1 + FeatureSet::COUNT];
    for (length, feature) in FeatureSet::LENGTHS.enumerate().skip(1) {
        numbers[1 + feature] =
            ((0.15 + (length as f32).powf(1.3)) / FeatureSet::unit(feature)) as i16;
    }
    numbers
}
