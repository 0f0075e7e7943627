//! One game of self-play: a narrow beam that remembers all its boards, and what can be learned
//! from it.

use crate::features::{self, ALL_RELATIONS, Frame, Point, trip};
use crate::table::{Table, Trips, Weights};

/// The most cells of a board.
pub const CELLS: usize = 144;

/// How much of a layer's target comes from the next layer's target, and not from its scores. At 1,
/// only the path that won counts, which is right but noisy.
const LAMBDA: f32 = 0.98;

/// A game is lost after this many moves without a better score.
const PATIENCE: usize = 80;

/// Most moves have a smaller error than this. To save time, such a move is now and then given this
/// error, and otherwise none, so that the mean stays right.
const LEAST_ERROR: f32 = 0.1;

#[derive(Clone, Copy)]
struct Node {
    trips: Trips<CELLS>,
    tiles: [u8; CELLS],
    hash: u64,
    score: i32,
    parent: usize,
    blank: u8,
    came_from: u8,
}

/// The boards of the last game, layer after layer.
#[derive(Default)]
pub struct Game {
    nodes: Vec<Node>,
    /// Where each layer starts, and where the last one ends.
    starts: Vec<usize>,
    seen: Vec<u64>,
}

fn key(tile: u8, cell: u8) -> u64 {
    let mixed = (u64::from(tile) << 8 | u64::from(cell)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32)
}

impl Game {
    /// Plays a board, given as the home of the tile on each cell, and returns the number of moves.
    pub fn play(
        &mut self,
        weights: &Weights,
        frame: Frame,
        homes: &[usize],
        width: usize,
    ) -> Option<usize> {
        let (cells, columns) = (frame.cells(), usize::from(frame.sides[0]));
        let blank = homes.iter().position(|&home| frame.point(home) == frame.blank_home)?;
        let occupied = || (0..cells).filter(|&cell| cell != blank);
        let points = occupied().map(|cell| frame.point(homes[cell])).collect();
        let table = Table::new(weights, frame, points);
        let (trips, tiles, blank) = ([[0; CELLS]; 2], [0; CELLS], blank as u8);
        let mut root = Node { trips, tiles, hash: 0, score: 0, parent: 0, blank, came_from: blank };
        for (tile, cell) in occupied().enumerate() {
            root.tiles[cell] = tile as u8;
            table.put(&mut root.trips, tile as u8, cell as u8);
            root.hash ^= key(tile as u8, cell as u8) ^ key(tile as u8, homes[cell] as u8);
        }
        let touches = |a: usize, b: usize| {
            a.abs_diff(b) == columns || a.abs_diff(b) == 1 && a / columns == b / columns
        };
        let around = |a| (0..cells).filter(|&b| touches(a, b)).map(|b| b as u8).collect();
        let neighbours: Vec<Vec<u8>> = (0..cells).map(around).collect();

        self.nodes.clear();
        self.nodes.push(root);
        self.starts = vec![0, 1];
        self.seen.clear();
        self.seen.resize((32 * width).next_power_of_two(), 1);
        let (mut children, mut best) = (Vec::new(), (i32::MAX, 0));
        for depth in 1.. {
            children.clear();
            let mut arrival = None;
            for (parent, node) in self.nodes.iter().enumerate().skip(self.starts[depth - 1]) {
                for &from in neighbours[usize::from(node.blank)]
                    .iter()
                    .filter(|&&from| from != node.came_from)
                {
                    let tile = node.tiles[usize::from(from)];
                    let hash = node.hash ^ key(tile, from) ^ key(tile, node.blank);
                    let slot = hash as usize & (self.seen.len() - 1);
                    if std::mem::replace(&mut self.seen[slot], hash) != hash {
                        let score = node.score + table.change(&node.trips, tile, from, node.blank);
                        children.push((score, parent as u32, from));
                        arrival = if hash == 0 { children.last().copied() } else { arrival };
                    }
                }
            }
            if let Some(arrival) = arrival {
                children = vec![arrival];
            } else if children.len() > width {
                children.select_nth_unstable_by_key(width, |child| child.0);
                children.truncate(width);
            }
            for &(score, parent, from) in &children {
                self.nodes.extend_from_within(parent as usize..=parent as usize);
                let node = self.nodes.last_mut()?;
                let (tile, to) = (node.tiles[usize::from(from)], node.blank);
                table.put(&mut node.trips, tile, to);
                node.tiles[usize::from(to)] = tile;
                node.hash ^= key(tile, from) ^ key(tile, to);
                (node.score, node.parent, node.blank, node.came_from) =
                    (score, parent as usize, from, to);
                best = best.min((score, depth));
            }
            self.starts.push(self.nodes.len());
            if arrival.is_some() {
                return Some(depth);
            } else if children.is_empty() || depth > best.1 + PATIENCE {
                break;
            }
        }
        None
    }

    /// After a game that was won: adds the gradient of the loss for each weight, and returns
    /// the mean one for `sharpness`.
    ///
    /// In each layer, the softmax of the scores should foretell whose descendants will lead later
    /// on. A board's features are the sum of the changes on its path, so each move gets the
    /// errors of all the boards that follow it.
    pub fn learn(&self, frame: Frame, sharpness: f32, gradient: &mut [f32]) -> f32 {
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
                let chance = f32::from((node.hash >> 32) as u16) / 65536.0;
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
