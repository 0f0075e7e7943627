//! One game of self-play: the boards of the library's beam, and what can be learned from them.

use rand_xoshiro::rand_core::Rng;
use tilewise::internal::score::features::{self, ALL_RELATIONS, Frame, Point, trip};
use tilewise::internal::score::{Scorer, Trips, Weights, play};

/// The most cells of a board.
pub const CELLS: usize = 144;

/// How much of a layer's target comes from the next layer's target, and not from its scores. At 1,
/// only the path that won counts, which is right but noisy.
const LAMBDA: f32 = 0.98;

/// Most moves have a smaller error than this. To save time, such a move is now and then given this
/// error, and otherwise none, so that the mean stays right.
const LEAST_ERROR: f32 = 0.1;

#[derive(Clone, Copy)]
struct Node {
    trips: Trips<CELLS>,
    tiles: [u8; CELLS],
    score: i32,
    parent: usize,
    blank: u8,
    came_from: u8,
}

/// The boards of a game that was won, layer after layer.
pub struct Game {
    nodes: Vec<Node>,
    /// Where each layer starts, and where the last one ends.
    starts: Vec<usize>,
}

impl Game {
    /// Plays a board, given as the home of the tile on each cell. `None` if the beam loses its way.
    pub fn won(weights: &Weights, frame: Frame, homes: &[usize], width: usize) -> Option<Self> {
        let scorer = Scorer::new(weights, frame, homes);
        let (trips, tiles, blank) = scorer.lay_out(frame, homes);
        let root = Node { trips, tiles, score: 0, parent: 0, blank, came_from: blank };
        let (mut nodes, mut starts) = (vec![root], vec![0, 1]);
        let columns = frame.sides[0] as i8;
        for (depth, layer) in play(&scorer, frame, homes, width)?.into_iter().enumerate() {
            for number in layer {
                let parent = starts[depth] + number / 4;
                let mut node = nodes[parent];
                let to = node.blank;
                let from = to.wrapping_add_signed([columns, -1, 1, -columns][number % 4]);
                let tile = node.tiles[usize::from(from)];
                node.score += scorer.change(&node.trips, tile, from, to);
                scorer.put(&mut node.trips, tile, to);
                node.tiles[usize::from(to)] = tile;
                nodes.push(Node { parent, blank: from, came_from: to, ..node });
            }
            starts.push(nodes.len());
        }
        Some(Self { nodes, starts })
    }

    /// The number of moves.
    pub fn length(&self) -> usize {
        self.starts.len() - 2
    }

    /// Adds the gradient of the loss for each weight, and returns the mean one for `sharpness`.
    ///
    /// In each layer, the softmax of the scores should foretell whose descendants will lead later
    /// on. A board's features are the sum of the changes on its path, so each move gets the
    /// errors of all the boards that follow it.
    pub fn learn(
        &self,
        frame: Frame,
        sharpness: f32,
        gradient: &mut [f32],
        random: &mut impl Rng,
    ) -> f32 {
        let mut targets = vec![0.0f32; self.nodes.len()];
        let mut errors = targets.clone();
        let mut for_sharpness = 0.0;
        targets[self.nodes.len() - 1] = 1.0;
        for ends in self.starts.windows(2).skip(1).rev() {
            let layer = &self.nodes[ends[0]..ends[1]];
            let least = layer.iter().map(|node| node.score).min().unwrap_or(0);
            let excess = |node: &Node| (node.score - least) as f32 / 256.0;
            let odds: Vec<f32> =
                layer.iter().map(|node| (-sharpness * excess(node)).exp()).collect();
            let total: f32 = odds.iter().sum();
            for ((index, node), odds) in (ends[0]..).zip(layer).zip(odds) {
                let error = targets[index] - odds / total;
                for_sharpness += error * excess(node);
                errors[index] += error;
                errors[node.parent] += errors[index];
                targets[node.parent] += LAMBDA * targets[index] + (1.0 - LAMBDA) * odds / total;
                let chance = f32::from(random.next_u32() as u16) / 65536.0;
                if errors[index].abs() > chance * LEAST_ERROR {
                    let error = errors[index].abs().max(LEAST_ERROR).copysign(errors[index]);
                    let tile = usize::from(node.tiles[usize::from(node.came_from)]);
                    let parent = &self.nodes[node.parent];
                    add_features(node, tile, frame, error, gradient);
                    add_features(parent, tile, frame, -error, gradient);
                }
            }
        }
        for_sharpness / self.starts.len() as f32
    }
}

/// Adds `amount` for each feature that involves `tile` or the blank.
fn add_features(node: &Node, tile: usize, frame: Frame, amount: f32, gradient: &mut [f32]) {
    let [across, upright] = &node.trips;
    let at: Point = [across[tile] >> 4, upright[tile] >> 4];
    let home: Point = [across[tile] & 15, upright[tile] & 15];
    let rows = [0, 1].map(|axis| &ALL_RELATIONS.between[usize::from(trip(at[axis], home[axis]))]);
    for other in (0..frame.cells() - 1).filter(|&other| other != tile) {
        let relations = (rows[0][usize::from(across[other])], rows[1][usize::from(upright[other])]);
        gradient[features::of_pair(relations.0, relations.1)] += amount;
    }
    let blank = frame.of_blank(frame.point(node.blank.into()));
    frame.of_tile(at, home).into_iter().chain([blank]).for_each(|f| gradient[f] += amount);
}
