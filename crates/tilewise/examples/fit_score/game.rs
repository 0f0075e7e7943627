//! One game of self-play: the boards of the library's beam, and what can be learned from them.

use rand_xoshiro::rand_core::Rng;
use tilewise::internal::{BoardFrame, FeatureSet, ScoredBoard, Scorer, Weights, play};

/// How much of a layer's target comes from the next layer's target, and not from its scores. At 1,
/// only the path that won counts, which is right but noisy.
const LAMBDA: f32 = 0.99;

/// Most moves have a smaller error than this. To save time, such a move is now and then given this
/// error, and otherwise none, so that the mean stays right.
const LEAST_ERROR: f32 = 0.6;

/// Gradients are summed in integers, which is quicker. This is the number for 1.
pub const GRADIENT_UNIT: f32 = 4096.0;

#[derive(Clone, Copy)]
struct Node {
    board: ScoredBoard<{ FeatureSet::MOST_CELLS }>,
    blank: usize,
}

/// A game's boards are numbered layer after layer, and the start is 0. A game that was lost ends on
/// its board nearest to the goal.
pub struct Game<'a> {
    stages: &'a [Weights],
    frame: BoardFrame,
    homes: &'a [usize],
    pub is_won: bool,
    /// What [`play`] gave.
    layers: Vec<Vec<usize>>,
    scores: Vec<i32>,
}

impl<'a> Game<'a> {
    /// Plays a board, given as the home of the tile on each cell.
    pub fn new(stages: &'a [Weights], frame: BoardFrame, homes: &'a [usize], width: usize) -> Self {
        let (is_won, layers, scores) = play(stages, frame, homes, width);
        Self { stages, frame, homes, is_won, layers, scores }
    }

    /// The number of moves.
    pub fn length(&self) -> usize {
        self.layers.len()
    }

    /// Shows `visit` each board after the start, in order: its parent, itself and the scorer of its stage.
    fn replay(&self, mut visit: impl FnMut(&Node, &Node, &Scorer)) {
        let columns = isize::from(self.frame.sides[0]);
        let mut scorer = Scorer::new(self.stages, self.frame, usize::MAX / 16);
        let blank_home = self.frame.cell(self.frame.blank_home);
        let blank = self.homes.iter().position(|&home| home == blank_home).unwrap_or(0);
        let start = Node { board: scorer.lay_out(self.homes.iter().copied()), blank };
        let (mut parents, mut nodes) = (vec![start], Vec::new());
        for layer in &self.layers {
            scorer = scorer.next_stage(&parents[0].board).unwrap_or(scorer);
            for number in layer {
                let parent = &parents[number / 4];
                let node = nodes.push_mut(*parent);
                node.blank =
                    parent.blank.wrapping_add_signed([columns, -1, 1, -columns][number % 4]);
                scorer.slide(&mut node.board, node.blank, parent.blank);
                visit(parent, node, &scorer);
            }
            std::mem::swap(&mut parents, &mut nodes);
            nodes.clear();
        }
    }

    /// Adds the gradient of the loss for each stage's weights, and returns the mean one for `sharpness`.
    ///
    /// In each layer, the softmax of the scores should foretell whose descendants will lead later
    /// on. A board's features are the sum of the changes on its path, so each move gets the
    /// errors of all the boards that follow it.
    pub fn learn(&self, sharpness: f32, gradient: &mut [i64], random: &mut impl Rng) -> f32 {
        let (mut parents, mut first, scores) = (vec![0], 0, &self.scores);
        for layer in &self.layers {
            let next = parents.len();
            parents.extend(layer.iter().map(|number| first + number / 4));
            first = next;
        }

        let mut targets = vec![0.0f32; parents.len()];
        let mut errors = targets.clone();
        let (mut for_sharpness, mut end) = (0.0, parents.len());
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
        self.replay(|parent, node, scorer| {
            let error = errors.next().unwrap_or(0.0);
            let chance = f32::from(random.next_u32() as u16) / 65536.0;
            if error.abs() > chance * LEAST_ERROR {
                let error = (error.abs().max(LEAST_ERROR).copysign(error) * GRADIENT_UNIT) as i64;
                let stage = self.stages.len() - 1 - scorer.stages_left();
                let gradient = &mut gradient[stage * FeatureSet::COUNT..];
                // Only the features of the tile that slid, of its home and of the blank have changed.
                let home = scorer.home_on(&node.board, parent.blank);
                for (board, cell, amount) in
                    [(&node.board, parent.blank, error), (&parent.board, node.blank, -error)]
                {
                    scorer.features_of_tile(board, cell, self.homes.len(), |it| {
                        gradient[it] += amount
                    });
                    if home == parent.blank || home == node.blank {
                        scorer
                            .features_of_placement(board, home, false, |it| gradient[it] += amount);
                    }
                    scorer.features_of_blank(board, |it, times| {
                        gradient[it] += amount * i64::from(times)
                    });
                }
            }
        });
        for_sharpness / (self.length() + 2) as f32
    }
}
