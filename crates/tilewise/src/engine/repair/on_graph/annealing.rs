//! Closes the gap of a plan with several blanks, by the Metropolis rule with guided local search
//! (Voudouris and Tsang 1999).
//!
//! A step tries a short random path of one blank on one side. Its energy is the score plus the plan's
//! length, so a step back is as natural as a step on. Tiles that stay misplaced gain weight, which
//! leads out of local minima. Meanwhile the gap sweeps to and fro along the plan, so each conflict is met
//! at the point where blanks are near it.
//!
//! This module is part of repair on a graph, a local search that proves no bound.

use super::gap::{Gap, PieceId, SLOTS, UNIT};
use super::plan::SplitPlan;
use super::region::Vertex;
use crate::Limit;
use crate::model::board::Random;
use crate::runtime::Run;
use crate::runtime::work::{Work, price};

/// The most slides of a step, and the energy of each slide of the plan.
const LONGEST: usize = 8;
const SLIDE: i32 = 7 * UNIT / 4;

/// The chance that a rise in energy is accepted halves with each so much.
const TEMPERATURE: i32 = 7 * UNIT / 8;

/// In each round a misplaced tile gains this weight, and every tile loses one part in so many of what
/// it has gained.
const RAISE: i32 = UNIT / 10;
const DECAY: i32 = 256;

/// In each round the gap sweeps past so many slides of each blank.
const SWEPT: usize = 4;

/// With identical tiles, each step is followed by so many tries at an exchange.
const EXCHANGES: usize = 2;

/// A blank takes steps if it is at most this far from a misplaced tile.
const NEAR: usize = 3;

/// Goes on until no tile is misplaced, or the region's work reaches the `deadline`. In each round, each
/// blank gets about so many `steps`. More of them give a shorter plan.
pub(super) fn anneal(
    plan: &mut SplitPlan,
    steps: usize,
    deadline: Work,
    random: &mut Random,
    run: &Run,
) -> Result<(), Limit> {
    let (region, count) = (plan.gap.region, plan.gap.blanks[0].len());
    let (mut shrinking, mut sweep_left) = (0, 0);
    plan.gap.settles = false;
    while plan.gap.misplaced > 0 && region.spent() < deadline {
        run.check()?;
        plan.rematch();
        // A blank that cannot go back counts a little, so that a sweep which is blocked ends too.
        for nth in (0..SWEPT).flat_map(|_| 0..count) {
            let back = plan.retreat(shrinking, plan.gap.blanks[shrinking][nth]);
            sweep_left -= if back.is_some() { 4 } else { 1 };
        }
        if sweep_left < 0 || plan.lengths[shrinking] == 0 {
            shrinking = 1 - shrinking;
            sweep_left = 6 * plan.lengths[shrinking] as i64;
        }
        let tiles = Vec::from_iter(plan.gap.misplaced_tiles());
        let Some(&tile) = tiles.get(random.below(tiles.len())) else { break };
        let (cell, mut blanks) = (plan.gap.place(0, tile), plan.gap.blanks[0].clone());
        blanks.retain(|&blank| !plan.gap.has_tile(1, blank));
        blanks.sort_by_key(|&blank| region.distance(blank, cell));
        blanks.into_iter().take(1 + random.below(2)).for_each(|blank| plan.fetch(blank, cell));
        raise_weights(&mut plan.gap, &tiles);
        let active = blanks_near(&plan.gap, &tiles);
        region.charge(price::GRAPH_SLIDE * (tiles.len() + count + region.cells.len() / 64) as u64);
        for done in 1..=steps * active.len() {
            let (side, nth) = active[random.below(active.len())];
            step(plan, side, plan.gap.blanks[side][nth], random);
            for _ in 0..if plan.gap.groups.is_empty() { 0 } else { EXCHANGES } {
                let (blank, tile) = (plan.gap.blanks[side][nth], tiles[random.below(tiles.len())]);
                exchange(&mut plan.gap, side, blank, tile, random);
            }
            if done % 1024 == 0 {
                run.check()?;
            }
            if plan.gap.misplaced == 0 || region.spent() >= deadline {
                break;
            }
        }
        run.count((steps * active.len()) as u64, 0);
    }
    plan.gap.weights = [UNIT; _];
    Ok(())
}

fn raise_weights(gap: &mut Gap, tiles: &[PieceId]) {
    let mut is_raised = [false; SLOTS];
    tiles.iter().for_each(|&tile| is_raised[gap.slot(tile)] = true);
    for (weight, is_raised) in gap.weights.iter_mut().zip(is_raised) {
        *weight += RAISE * i32::from(is_raised) - (*weight - UNIT + DECAY / 2) / DECAY;
    }
}

/// The side and number of each blank that is near one of the `tiles`.
fn blanks_near(gap: &Gap, tiles: &[PieceId]) -> Vec<(usize, usize)> {
    let mut cells =
        Vec::from_iter(tiles.iter().flat_map(|&it| [0, 1].map(|side| gap.place(side, it))));
    let mut is_near = vec![false; gap.region.cells.len()];
    for _ in 0..=NEAR {
        cells.retain(|&cell| !std::mem::replace(&mut is_near[usize::from(cell)], true));
        cells = cells.iter().flat_map(|&cell| gap.region.neighbours(cell)).collect();
    }
    let all = (0..2).flat_map(|side| (0..gap.blanks[side].len()).map(move |nth| (side, nth)));
    all.filter(|&(side, nth)| is_near[usize::from(gap.blanks[side][nth])]).collect()
}

/// The rise in energy that is accepted this time.
fn tolerance(random: &mut Random) -> i32 {
    let bits = random.bits();
    TEMPERATURE * (bits.leading_zeros() as i32 * 256 + (bits % 256) as i32) / 256
}

/// Tries a random path of a `blank`, and keeps the part of it that has the least energy, if that is accepted.
fn step(plan: &mut SplitPlan, side: usize, blank: Vertex, random: &mut Random) {
    let (region, mut least, mut dice) = (plan.gap.region, tolerance(random), random.dice());
    let (mut path, most, mut length) = ([blank; LONGEST + 1], 1 + dice.below(LONGEST), 0);
    let (mut energy, mut cancels, mut kept, mut mark) = (0, true, 0, 0);
    while length < most {
        let (cell, last) = (path[length], path[length.saturating_sub(1)]);
        let (mut exits, mut count) = ([cell; 4], 0);
        for next in region.around[usize::from(cell)] {
            exits[count % 4] = next;
            count += usize::from(next != last && plan.gap.has_tile(side, next));
        }
        if count == 0 {
            break;
        }
        let next = exits[dice.below(count)];
        cancels = cancels && plan.way_back(side, cell, length.min(1)) == Some(next);
        energy += plan.gap.try_out::<true>(side, cell, next) + if cancels { -SLIDE } else { SLIDE };
        length += 1;
        path[length] = next;
        if energy < least {
            (least, kept, mark) = (energy, length, plan.gap.tried());
        }
    }
    plan.gap.take_back(side, mark);
    plan.gap.keep();
    path[..=kept].array_windows().for_each(|&[from, to]| plan.record(side, from, to));
    region.charge(price::GRAPH_STEP * (length as u64 + 1));
}

/// Tries to let `tile` and an identical one nearby stand for each other.
fn exchange(gap: &mut Gap, side: usize, blank: Vertex, tile: PieceId, random: &mut Random) {
    let (region, mut dice) = (gap.region, random.dice());
    let mut cells = [gap.place(dice.below(2), tile); 2];
    for _ in 0..dice.below(LONGEST) {
        let exits = || region.neighbours(cells[1]).filter(|&next| next != cells[0]);
        cells = [cells[1], exits().nth(dice.below(exits().count())).unwrap_or(cells[0])];
    }
    let other = gap.pieces[dice.below(2)][usize::from(cells[1])];
    region.charge(price::GRAPH_STEP);
    if other != tile && other < region.outside() && gap.group(other) == gap.group(tile) {
        if gap.exchange::<true>(side, blank, [tile, other]) > tolerance(random) {
            gap.take_back(side, 0);
        }
        gap.keep();
        region.charge(price::GRAPH_STEP * 6);
    }
}
