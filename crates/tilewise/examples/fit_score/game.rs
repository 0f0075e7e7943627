//! One game of self-play: the boards of the library's beam, and what can be learned from them.

use rand_xoshiro::rand_core::Rng;
use tilewise::internal::{BoardFrame, FeatureSet, Scorer, Weights, play};

const CELLS: usize = FeatureSet::MAX_SIDE.pow(2);

/// How much of a layer's target comes from the next layer's target, and not from its scores. At 1,
/// only the path that won counts, which is right but noisy.
const LAMBDA: f32 = 0.98;

/// Most moves have a smaller error than this. To save time, such a move is now and then given this
/// error, and otherwise none, so that the mean stays right.
const LEAST_ERROR: f32 = 0.1;

#[derive(Clone, Copy)]
struct Node {
    /// For each axis and tile: where it is, in the high four bits, and its home in the low four.
    trips: [[u8; CELLS]; 2],
    tiles: [u8; CELLS],
    blank: u8,
}

/// A game that was won. Its boards are numbered layer after layer, and the start is 0.
pub struct Game<'a> {
    scorer: Scorer<'a>,
    frame: BoardFrame,
    start: Node,
    /// What [`play`] gave.
    layers: Vec<Vec<usize>>,
}

impl<'a> Game<'a> {
    /// Plays a board, given as the home of the tile on each cell. `None` if the beam loses its way.
    pub fn won(
        weights: &'a Weights,
        frame: BoardFrame,
        homes: &[usize],
        width: usize,
    ) -> Option<Self> {
        let scorer = Scorer::new(weights, frame, homes);
        let (trips, tiles, blank) = scorer.lay_out();
        let layers = play(&scorer, width)?;
        Some(Self { scorer, frame, start: Node { trips, tiles, blank }, layers })
    }

    /// The number of moves.
    pub fn length(&self) -> usize {
        self.layers.len()
    }

    /// Shows `visit` each board after the start, in order: its parent's number, its parent, itself
    /// and the tile that slid.
    fn replay(&self, mut visit: impl FnMut(usize, &Node, &Node, u8)) {
        let columns = self.frame.sides[0] as i8;
        let (mut parents, mut nodes, mut first) = (vec![self.start], Vec::new(), 0);
        for layer in &self.layers {
            for number in layer {
                let parent = &parents[number / 4];
                let node = nodes.push_mut(*parent);
                node.blank =
                    parent.blank.wrapping_add_signed([columns, -1, 1, -columns][number % 4]);
                let tile = parent.tiles[usize::from(node.blank)];
                self.scorer.put(&mut node.trips, tile, parent.blank);
                node.tiles[usize::from(parent.blank)] = tile;
                visit(first + number / 4, parent, node, tile);
            }
            first += parents.len();
            std::mem::swap(&mut parents, &mut nodes);
            nodes.clear();
        }
    }

    /// Adds the gradient of the loss for each weight, and returns the mean one for `sharpness`.
    ///
    /// In each layer, the softmax of the scores should foretell whose descendants will lead later
    /// on. A board's features are the sum of the changes on its path, so each move gets the
    /// errors of all the boards that follow it.
    pub fn learn(&self, sharpness: f32, gradient: &mut [f32], random: &mut impl Rng) -> f32 {
        let (mut parents, mut scores) = (vec![0], vec![0]);
        self.replay(|number, parent, node, tile| {
            parents.push(number);
            let change = self.scorer.change(&parent.trips, tile, node.blank, parent.blank);
            scores.push(scores[number] + change);
        });

        let mut targets = vec![0.0f32; scores.len()];
        let mut errors = targets.clone();
        let (mut for_sharpness, mut end) = (0.0, scores.len());
        targets[end - 1] = 1.0;
        for layer in self.layers.iter().rev() {
            let layer = end - layer.len()..end;
            end = layer.start;
            let least = scores[layer.clone()].iter().copied().min().unwrap_or(0);
            let excess = |index: usize| (scores[index] - least) as f32 / FeatureSet::MOVE as f32;
            let odds: Vec<f32> = layer.clone().map(|it| (-sharpness * excess(it)).exp()).collect();
            let total: f32 = odds.iter().sum();
            for (index, odds) in layer.zip(odds) {
                let error = targets[index] - odds / total;
                for_sharpness += error * excess(index);
                errors[index] += error;
                errors[parents[index]] += errors[index];
                targets[parents[index]] += LAMBDA * targets[index] + (1.0 - LAMBDA) * odds / total;
            }
        }

        let mut errors = errors.into_iter().skip(1);
        self.replay(|_, parent, node, tile| {
            let error = errors.next().unwrap_or(0.0);
            let chance = f32::from(random.next_u32() as u16) / 65536.0;
            if error.abs() > chance * LEAST_ERROR {
                let error = error.abs().max(LEAST_ERROR).copysign(error);
                add_features(node, tile.into(), self.frame, error, gradient);
                add_features(parent, tile.into(), self.frame, -error, gradient);
            }
        });
        for_sharpness / (self.length() + 2) as f32
    }
}

/// Adds `amount` for each feature that involves `tile` or the blank.
fn add_features(node: &Node, tile: usize, frame: BoardFrame, amount: f32, gradient: &mut [f32]) {
    let trips = |tile: usize| [node.trips[0][tile], node.trips[1][tile]];
    let own = trips(tile);
    for other in (0..frame.cells() - 1).filter(|&other| other != tile) {
        gradient[FeatureSet::of_pair(own, trips(other))] += amount;
    }
    let (at, home) = (own.map(|trip| trip >> 4), own.map(|trip| trip & 15));
    let blank = frame.of_blank(frame.point(node.blank.into()));
    frame.of_tile(at, home).into_iter().chain([blank]).for_each(|f| gradient[f] += amount);
}
