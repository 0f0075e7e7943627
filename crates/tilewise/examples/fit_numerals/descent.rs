//! Minimises the perceptron's cross-entropy by backpropagation and Adam, with weight decay.

use tilewise::scan::training::{CLASSES, Dense, FEATURES, LAYERS, softmax};

use crate::Chance;

const BATCH: usize = 128;
const RATE: f32 = 0.002;
const DECAY: f32 = 0.03;
/// The share of each label that is spread over all classes, which keeps the classifier modest.
const SMOOTHING: f32 = 0.002;
/// A feature is stored as a byte, in steps of this size.
const STEP: f32 = 0.01;

pub struct Example {
    features: [u8; FEATURES],
    class: usize,
}

impl Example {
    pub fn new(features: &[f32], class: usize) -> Self {
        Self { features: std::array::from_fn(|at| (features[at] / STEP + 0.5) as u8), class }
    }
}

/// Adds the gradient of one example's loss to `slopes`, and returns that loss.
fn backpropagate(network: &[Dense], example: &Example, slopes: &mut [Vec<f32>]) -> f32 {
    let mut inputs = vec![Vec::from_iter(example.features.iter().map(|&it| f32::from(it) * STEP))];
    network.iter().for_each(|layer| inputs.push(layer.apply(&inputs[inputs.len() - 1])));
    let mut errors = inputs.pop().unwrap_or_default();
    softmax(&mut errors);
    let loss = -errors[example.class].max(1e-9).ln();
    errors.iter_mut().for_each(|it| *it -= SMOOTHING / CLASSES as f32);
    errors[example.class] -= 1.0 - SMOOTHING;
    for (depth, layer) in network.iter().enumerate().rev() {
        let rows =
            slopes[depth].chunks_exact_mut(layer.units).zip([1.0].iter().chain(&inputs[depth]));
        for (row, &input) in rows.filter(|it| *it.1 > 0.0) {
            row.iter_mut().zip(&errors).for_each(|(slope, error)| *slope += input * error);
        }
        if depth > 0 {
            let rows = layer.weights.chunks_exact(layer.units).skip(1).zip(&inputs[depth]);
            let blame = |row: &[f32]| row.iter().zip(&errors).map(|(a, b)| a * b).sum();
            errors = rows.map(|(row, &input)| if input > 0.0 { blame(row) } else { 0.0 }).collect();
        }
    }
    loss
}

pub fn fit(examples: &mut [Example], epochs: usize, chance: &mut Chance) -> Vec<Dense> {
    let mut network = Vec::from_iter(LAYERS.array_windows().map(|&[inputs, units]| {
        let most = (3.0 / inputs as f32).sqrt();
        let weights = (0..(inputs + 1) * units).map(|_| chance.between(-most, most)).collect();
        Dense { units, weights }
    }));
    let zeros = Vec::from_iter(network.iter().map(|layer| vec![0.0f32; layer.weights.len()]));
    let (mut slopes, mut means, mut squares) = (zeros.clone(), zeros.clone(), zeros);
    let (mut step, steps) = (0.0f32, (epochs * examples.len().div_ceil(BATCH)) as f32);
    for epoch in 1..=epochs {
        (1..examples.len()).for_each(|last| examples.swap(last, chance.below(last + 1)));
        let mut loss = 0.0;
        for batch in examples.chunks(BATCH) {
            loss += batch.iter().map(|it| backpropagate(&network, it, &mut slopes)).sum::<f32>();
            step += 1.0;
            let rate = RATE * (step / 500.0).min(1.0 - step / steps);
            for (depth, layer) in network.iter_mut().enumerate() {
                let moments = means[depth].iter_mut().zip(&mut squares[depth]);
                for ((weight, slope), (mean, square)) in
                    layer.weights.iter_mut().zip(&mut slopes[depth]).zip(moments)
                {
                    // The small terms keep a dead unit's moments from becoming slow denormals.
                    *mean += 0.1 * (*slope - *mean) + 1e-20;
                    *square += 0.005 * (*slope * *slope - *square) + 1e-12;
                    *weight -= rate * (*mean / square.sqrt() + DECAY * *weight);
                    *slope = 0.0;
                }
            }
        }
        println!("epoch {epoch}: loss {:.4}", loss / examples.len() as f32);
    }
    network
}
