//! Where someone's moves leave the shortest solutions.

use std::collections::VecDeque;

use super::EarlyEnd;
use crate::model::problem::Problem;
use crate::portfolio::Portfolio;
use crate::{Arrangement, Limit, Move, Slide, Slides, Solution};

/// A move after which the least possible total cost is higher than before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its place among the single-tile moves, from 1.
    pub number: usize,
    /// The move that was made.
    pub slide: Slide,
    /// A move that would have lost nothing. There is none on a board that was solved.
    pub better: Option<Slide>,
    /// By how much the total rose.
    pub loss: u64,
}

/// The mistakes among legal `moves`. A board is solved again only where they leave the cheapest
/// solution that is known, which at first is this `one`.
pub(super) fn find_mistakes(
    problem: &Problem,
    one: &Solution,
    moves: &Slides,
    portfolio: &Portfolio,
) -> Result<Vec<Mistake>, EarlyEnd> {
    // Each later board is a problem of its own, beside this one.
    let run = &portfolio.run.holding(problem.footprint.held());
    let (mut board, mut before, mut mistakes) = (problem.start.clone(), None, Vec::new());
    let (mut plan, mut left) = (Vec::from_iter(one.slides().iter()).into_iter(), one.cost());
    for (number, slide) in (1..).zip(moves.iter()) {
        let tile = board.slide(slide).unwrap_or_default();
        let cost = problem.rules.costs.of_slide(slide, tile, before.replace(slide));
        let better = plan.next();
        if better == Some(slide) {
            left -= cost;
            continue;
        }
        run.check()?;
        run.advanced(Some((number - 1) as f64 / moves.len() as f64));
        let (rest, slides) =
            cheapest_after(&board, slide, problem, &Portfolio { run, ..*portfolio })?;
        if cost + rest > left {
            mistakes.push(Mistake { number, slide, better, loss: cost + rest - left });
        }
        (plan, left) = (slides.into_iter(), rest);
    }
    Ok(mistakes)
}

/// The cheapest way on from `board`, and its cost. It may begin by going on with the move of the
/// `last` slide, for free.
fn cheapest_after(
    board: &Arrangement,
    last: Slide,
    problem: &Problem,
    portfolio: &Portfolio,
) -> Result<(u64, Vec<Slide>), EarlyEnd> {
    let (costs, size, mut best) = (&problem.rules.costs, board.size(), (u64::MAX, Vec::new()));
    // This is a breadth-first search through the slides that cost nothing.
    let (mut free, mut seen) = (VecDeque::from([(board.clone(), vec![last])]), vec![last.to]);
    while let Some((board, path)) = free.pop_front() {
        portfolio.run.admit(problem.footprint.total())?;
        let solution =
            prove(&Problem::with_footprint(&board, problem.rules, problem.footprint)?, portfolio)?;
        if solution.cost() < best.0 {
            best = (
                solution.cost(),
                path[1..].iter().copied().chain(solution.slides().iter()).collect(),
            );
        }
        let before = path[path.len() - 1];
        let further = Move::ALL.into_iter().filter_map(|way| match costs.is_rigid {
            true => Some(Slide { from: before.to, to: size.neighbour(before.to, way)? }),
            false => board.slide_of(before.from, way),
        });
        for slide in further.filter(|&it| costs.is_free(it, before)) {
            let mut next = board.clone();
            if !seen.contains(&slide.to) && next.slide(slide).is_some() {
                seen.push(slide.to);
                free.push_back((next, [&path[..], &[slide]].concat()));
            }
        }
    }
    Ok(best)
}

fn prove(problem: &Problem, portfolio: &Portfolio) -> Result<Solution, EarlyEnd> {
    let found = Portfolio { run: &portfolio.run.quiet(), ..*portfolio }.solve(problem)?;
    let solution = found.moves.map(|moves| Solution::replayed(problem, moves, found.lower_bound));
    let proven = solution.transpose()?.filter(Solution::is_optimal);
    proven.ok_or_else(|| found.limit.unwrap_or(Limit::Work).into())
}
