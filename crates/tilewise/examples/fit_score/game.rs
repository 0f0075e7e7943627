//! One game of self-play: the boards of the library's beam, and what can be learned from them.

use rand_xoshiro::rand_core::Rng;
use tilewise::internal::{BoardFrame, FeatureSet, ScoredBoard, Scorer, Weights, play};

/// How much of a layer's target comes from the next layer's target, and not from its scores. At 1,
/// only the path that won counts, which is right but noisy.
const LAMBDA: f32 = 0.98;

/// Most moves have a smaller error than this. To save time, such a move is now and then given this
/// error, and otherwise none, so that the mean stays right.
const LEAST_ERROR: f32 = 0.1;

#[derive(Clone, Copy)]
struct Node {
    board: ScoredBoard<{ FeatureSet::MOST_CELLS }>,
    blank: usize,
    score: i32,
}

/// A game's boards are numbered layer after layer, and the start is 0. A game that was lost ends on
/// its best board.
pub struct Game<'a> {
    stages: &'a [Weights],
    frame: BoardFrame,
    homes: &'a [usize],
    pub is_won: bool,
    /// What [`play`] gave.
    layers: Vec<Vec<usize>>,
}

impl<'a> Game<'a> {
    /// Plays a board, given as the home of the tile on each cell.
    pub fn new(stages: &'a [Weights], frame: BoardFrame, homes: &'a [usize], width: usize) -> Self {
        let (is_won, layers) = play(stages, frame, homes, width);
        Self { stages, frame, homes, is_won, layers }
    }

    /// The number of moves.
    pub fn length(&self) -> usize {
        self.layers.len()
    }

    /// Shows `visit` each board after the start, in order: its parent's number, its parent, itself
    /// and the scorer of its stage. The boards have scores only if that is asked for.
    fn replay(&self, with_scores: bool, mut visit: impl FnMut(usize, &Node, &Node, &Scorer)) {
        let columns = isize::from(self.frame.sides[0]);
        let mut scorer = Scorer::new(self.stages, self.frame, usize::MAX / 16);
        let blank_home = self.frame.cell(self.frame.blank_home);
        let blank = self.homes.iter().position(|&home| home == blank_home).unwrap_or(0);
        let start = Node { board: scorer.lay_out(self.homes.iter().copied()), blank, score: 0 };
        let (mut parents, mut nodes, mut first) = (vec![start], Vec::new(), 0);
        for layer in &self.layers {
            if let Some(next) = scorer.next_stage(&parents[0].board) {
                scorer = next;
                parents.iter_mut().for_each(|parent| parent.score = scorer.total(&parent.board));
            }
            for number in layer {
                let parent = &parents[number / 4];
                let node = nodes.push_mut(*parent);
                node.blank =
                    parent.blank.wrapping_add_signed([columns, -1, 1, -columns][number % 4]);
                if with_scores {
                    node.score += scorer.change(&parent.board, node.blank, parent.blank);
                }
                scorer.slide(&mut node.board, node.blank, parent.blank);
                visit(first + number / 4, parent, node, &scorer);
            }
            first += parents.len();
            std::mem::swap(&mut parents, &mut nodes);
            nodes.clear();
        }
    }

    /// Adds the gradient of the loss for each stage's weights, and returns the mean one for `sharpness`.
    ///
    /// In each layer, the softmax of the scores should foretell whose descendants will lead later
    /// on. A board's features are the sum of the changes on its path, so each move gets the
    /// errors of all the boards that follow it.
    pub fn learn(&self, sharpness: f32, gradient: &mut [f32], random: &mut impl Rng) -> f32 {
        let (mut parents, mut scores) = (vec![0], vec![0]);
        self.replay(true, |number, _, node, _| {
            parents.push(number);
            scores.push(node.score);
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
        self.replay(false, |_, parent, node, scorer| {
            let error = errors.next().unwrap_or(0.0);
            let chance = f32::from(random.next_u32() as u16) / 65536.0;
            if error.abs() > chance * LEAST_ERROR {
                let error = error.abs().max(LEAST_ERROR).copysign(error);
                let stage = self.stages.len() - 1 - scorer.stages_left();
                let gradient = &mut gradient[stage * FeatureSet::COUNT..];
                // Only the features of the tile that slid and those of no tile have changed.
                for (board, cell, amount) in
                    [(&node.board, parent.blank, error), (&parent.board, node.blank, -error)]
                {
                    scorer.features_of_tile(board, cell, self.homes.len(), |it| {
                        gradient[it] += amount
                    });
                    scorer.other_features(board, |it, times| gradient[it] += amount * times as f32);
                }
            }
        });
        for_sharpness / (self.length() + 2) as f32
    }
}
