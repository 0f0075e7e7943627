//! Starts of rigid pieces at a proven least cost from their goal.
//!
//! A breadth-first search from all the arrangements that meet the goal finds every such start, and
//! each is then as likely as any other. Where there are too many for that, random walks climb away
//! from one goal, and the least cost is proven after each.

use super::Starts;
use super::distinct::{Distinct, Exhaustion};
use crate::engine::blocks::{Arrangements, cheapest, one_goal};
use crate::model::board::{ANY, Random, check_size};
use crate::model::problem::Rules;
use crate::model::problem::blocks::{Block, Blocks, cells_of};
use crate::runtime::Run;
use crate::{
    Arrangement, Code, Failure, Limit, Message, Observer, Options, Pieces, Size, Solver, setting,
};

/// The breadth-first search gives up at a layer of more arrangements than this.
const WIDEST_LAYER: usize = 1 << 20;

/// A climb ends after so many walks in a row without a gain.
const MOST_MISSES: usize = 1000;

/// It takes this many repeats for each start given to conclude that no other is left.
const REPEATS_FOR_EACH: usize = 16;

/// The pieces of the goal, if `options` ask for blocks or cars.
pub(super) fn of_goal(size: Size, options: &Options) -> Option<Result<Arrangement, Failure>> {
    let pieces = options.pieces.filter(|&pieces| pieces != Pieces::Tiles)?;
    let Some(goal) = options.goal.written().filter(|goal| !goal.codes().contains(&ANY)) else {
        let cause = format!("a scramble needs all the {pieces}: give a board of them, or a ");
        return Some(Err(Failure::new(
            Code::BadOption,
            Message::from(cause) + setting("goal") + " without ?",
        )));
    };
    Some(check_size(size, goal.size()).and_then(|()| goal.into_owned().made_of(pieces)))
}

/// An endless stream of arrangements of the pieces of `board` whose least cost is `cost`.
pub(super) fn at_cost<'a>(
    solver: &'a Solver,
    (board, cost): (Arrangement, u64),
    mut random: Random,
    options: &'a Options,
    observer: &'a dyn Observer,
) -> Result<Starts<'a>, Failure> {
    let Rules { goal, costs, .. } = options.rules_for(&board, &options.goal)?;
    options.check_pieces(&board, &goal)?;
    let blocks = Blocks::new(&board, &goal, &costs)?;
    blocks.obstacle(&board).map_or(Ok(()), Err)?;
    let (mut layer, mut distinct) = (None, None);
    let next = move || {
        let run = solver.run(options, observer);
        let run = &run.quiet();
        let layer: &Option<Arrangements> = match &mut layer {
            Some(layer) => layer,
            none => none.insert(Arrangements::at_cost(&blocks, cost, WIDEST_LAYER, run)?),
        };
        let count = layer.as_ref().map(|layer| layer.count(0));
        let exhaustion = count.map_or(Exhaustion::Misses(REPEATS_FOR_EACH), Exhaustion::Count);
        distinct.get_or_insert_with(|| Distinct::new(cost, exhaustion)).next(run, || match layer {
            Some(_) if count == Some(0) => Err(Limit::Work),
            Some(all) => Ok(blocks.arrangement(&board, &all.get(0, random.below(all.count(0))))),
            None => {
                by_walks(&blocks, cost, &mut random, run).map(|it| blocks.arrangement(&board, &it))
            }
        })
    };
    Ok(Box::new(std::iter::repeat_with(next)))
}

/// A start whose least cost is `wanted`. No walk is longer than the cost that is missing, so none
/// can lead beyond it.
fn by_walks(
    blocks: &Blocks,
    wanted: u64,
    random: &mut Random,
    run: &Run,
) -> Result<Vec<Block>, Limit> {
    let mut climbed = Blocks { start: one_goal(blocks).ok_or(Limit::Work)?, ..blocks.clone() };
    let (mut cost, mut misses) = (0, 0);
    while cost < wanted {
        run.check()?;
        let mut walked = climbed.clone();
        for _ in 0..=random.below((wanted - cost).min(1000) as usize) {
            let covered = walked.covered(&walked.start);
            let places =
                |piece: usize| walked.destinations(walked.start[piece], covered, walked.metric);
            let moves = (0..walked.start.len())
                .flat_map(|piece| cells_of(places(piece)).map(move |to| (piece, to)));
            let moves = Vec::from_iter(moves);
            let &(piece, to) = moves.get(random.below(moves.len().max(1))).ok_or(Limit::Work)?;
            walked.start[piece].anchor = to;
        }
        walked.start.sort_unstable();
        let found = cheapest(&walked, run);
        found.limit.map_or(Ok(()), Err)?;
        misses = if found.lower_bound > cost { 0 } else { misses + 1 };
        if misses > MOST_MISSES {
            return Err(Limit::Work);
        } else if found.lower_bound >= cost {
            (climbed, cost) = (walked, found.lower_bound);
        }
    }
    Ok(climbed.start)
}
