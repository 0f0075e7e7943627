//! Tells which number a blob is, if any: a perceptron with two hidden layers of rectified units.
//!
//! `examples/fit_numerals` fits the weights in `numerals.bin`. For each layer that file has a scale
//! as a little-endian `f32`, and then the biases and each input's weights as signed bytes.

use super::features::FEATURES;
use crate::io::scan::MOST_CELLS;
use crate::runtime::Lazy;

/// The class after the numbers from 0, which has everything else.
pub const NOT_A_NUMBER: usize = MOST_CELLS + 1;
/// The outputs.
pub const CLASSES: usize = NOT_A_NUMBER + 1;
/// The inputs, and the units of each layer.
pub const LAYERS: [usize; 4] = [FEATURES, 96, 96, CLASSES];

static NETWORK: Lazy<Vec<Dense>> = Lazy::new(|| decode(include_bytes!("numerals.bin")));

/// A fully connected layer.
#[derive(Clone)]
pub struct Dense {
    /// Its outputs.
    pub units: usize,
    /// A row of biases, and then a row for each input.
    pub weights: Vec<f32>,
}

impl Dense {
    /// The units' sums. Inputs below 0 count as 0, which rectifies the layer before.
    pub fn apply(&self, inputs: &[f32]) -> Vec<f32> {
        let (biases, rows) = self.weights.split_at(self.units);
        let mut sums = biases.to_vec();
        for (row, &input) in rows.chunks_exact(self.units).zip(inputs).filter(|it| *it.1 > 0.0) {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += input * weight);
        }
        sums
    }
}

/// Turns the last layer's sums into probabilities.
pub fn softmax(sums: &mut [f32]) {
    let most = sums.iter().copied().fold(f32::MIN, f32::max);
    sums.iter_mut().for_each(|it| *it = (*it - most).exp());
    let total: f32 = sums.iter().sum();
    sums.iter_mut().for_each(|it| *it /= total);
}

/// The probability of each class.
pub(super) fn classify(features: Vec<f32>) -> Vec<f32> {
    let mut sums = NETWORK.iter().fold(features, |inputs, layer| layer.apply(&inputs));
    softmax(&mut sums);
    sums
}

/// The contents of `numerals.bin`.
pub fn encode(network: &[Dense]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for Dense { weights, .. } in network {
        let scale = weights.iter().fold(0.0, |most, it| it.abs().max(most)) / 127.0;
        bytes.extend(scale.to_le_bytes());
        bytes.extend(weights.iter().map(|weight| (weight / scale).round() as i8 as u8));
    }
    bytes
}

fn decode(mut bytes: &[u8]) -> Vec<Dense> {
    let layers = LAYERS.array_windows().map_while(|&[inputs, units]| {
        let (scale, rest) = bytes.split_first_chunk()?;
        let (own, rest) = rest.split_at_checked((inputs + 1) * units)?;
        let scale = f32::from_le_bytes(*scale);
        bytes = rest;
        Some(Dense { units, weights: own.iter().map(|&it| f32::from(it as i8) * scale).collect() })
    });
    layers.collect()
}
