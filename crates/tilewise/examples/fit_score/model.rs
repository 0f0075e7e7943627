//! The numbers that are fitted, and how they make up the weights.

use std::collections::BTreeMap;

use tilewise::internal::{BoardFrame, FeatureSet};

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

pub struct Model {
    /// The weights that fitting started from.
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
    /// Starts from earlier weights, or else from each tile's distances to the power 1.3.
    pub fn new(earlier: Option<Vec<i16>>) -> Self {
        let in_moves = |(feature, weight)| f32::from(weight) * FeatureSet::unit(feature);
        let base = earlier
            .map_or_else(distances, |all| all.into_iter().enumerate().map(in_moves).collect());
        let (mut terms, mut numbers) = (Vec::new(), BTreeMap::new());
        for (feature, relations) in FeatureSet::pairs() {
            for (view, &(length, gap, share)) in VIEWS.iter().enumerate() {
                let next = numbers.len() as u32;
                let number = *numbers.entry((view, coarse(relations, length, gap))).or_insert(next);
                terms.push((feature as u32, number, share));
            }
        }
        let singles = (terms.len() / VIEWS.len()) as u32..FeatureSet::COUNT as u32;
        let count = numbers.len() + singles.len();
        terms.extend(singles.zip(numbers.len() as u32..).map(|(f, number)| (f, number, 1.0)));
        Self { base, terms, parameters: vec![Parameter::default(); count], steps: 0 }
    }

    pub fn weights(&self) -> Vec<i16> {
        let mut weights = self.base.clone();
        for &(feature, number, share) in &self.terms {
            weights[feature as usize] += share * self.parameters[number as usize].value;
        }
        weights
            .iter()
            .enumerate()
            .map(|(feature, it)| (it / FeatureSet::unit(feature)).round() as i16)
            .collect()
    }

    /// One step of Adam, down a gradient that is given for each feature.
    pub fn descend(&mut self, gradient: &[f32], rate: f32) {
        let mut slopes = vec![1e-10; self.parameters.len()];
        for &(feature, number, _) in &self.terms {
            slopes[number as usize] += gradient[feature as usize];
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

fn distances() -> Vec<f32> {
    let frame = BoardFrame { sides: [FeatureSet::MAX_SIDE as u8; 2], blank_home: [0, 0] };
    let mut weights = vec![0.0; FeatureSet::COUNT];
    for at in (1..frame.cells()).map(|cell| frame.point(cell)) {
        weights[frame.of_tile(at, [0, 0])[0]] =
            0.3 + at.iter().map(|&d| f32::from(d).powf(1.3)).sum::<f32>();
    }
    weights
}
