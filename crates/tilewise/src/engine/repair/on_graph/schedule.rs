//! Divides the work of a repair on a graph among annealing, beams with edits, and insertions.
//!
//! This module is part of repair on a graph, a local search that proves no bound. A *plan* is a
//! solution that may leave tiles misplaced, and a *draft* is the first plan that beams make.

use super::editing::{DISORDER, Editor, PROHIBITIVE};
use super::gap::Gap;
use super::plan::SplitPlan;
use super::region::Subgraph;
use super::{annealing, insertion};
use crate::model::board::Random;
use crate::runtime::Run;
use crate::runtime::work::{Work, price};
use crate::{Limit, Size, Slides};

/// The ways of the blanks are short if the tiles have at most this many steps to go for each of them.
const SHORT_WAY: usize = 60;

/// The share of the work that annealing gets where the ways are long.
const ANNEALING_SHARE: f64 = 0.3;

/// The steps of each blank in a round of the first annealing. Each later one has half as many more.
const FIRST_STEPS: usize = 10;

/// The width of a first draft, and the shares of the work for two more, whose widths follow from it.
const FIRST_WIDTH: usize = 16;
const DRAFT_SHARES: [f64; 2] = [0.02, 0.35];

/// Edits, and then insertions, get this share of the work that is left.
const LATER_SHARE: f64 = 0.6;

/// Plans are compared by their length, plus this much for each unit of the disorder that they leave.
const LEFT_OVER: i64 = 50;

/// Whether it pays to let several `blanks` move at once, if the tiles have so many `steps` to go.
pub(crate) fn has_short_ways(blanks: usize, steps: usize) -> bool {
    blanks > 1 && steps <= SHORT_WAY * blanks
}

/// Works from the `empty` plan of a board of this `size`. The rest is as for [`super::improve`].
pub(super) fn improve<'a>(
    empty: &SplitPlan<'a>,
    size: Size,
    work: Work,
    run: &'a Run<'a>,
    offer: impl FnMut(Slides) -> bool,
) -> Result<Option<Slides>, Limit> {
    let (random, shortest) = (Random::new(0), usize::MAX);
    let mut search =
        GraphSchedule { size, work, run, offer, random, shortest, nearest: None, is_done: false };
    search.all_methods(empty)?;
    Ok(search.nearest.filter(|plan| plan.gap.misplaced > 0).map(|plan| plan.slides(size)))
}

struct GraphSchedule<'a, Offer> {
    size: Size,
    work: Work,
    run: &'a Run<'a>,
    offer: Offer,
    random: Random,
    /// The length of the shortest solution, and the most promising plan, which may be that one.
    shortest: usize,
    nearest: Option<SplitPlan<'a>>,
    is_done: bool,
}

impl<'a, Offer: FnMut(Slides) -> bool> GraphSchedule<'a, Offer> {
    fn all_methods(&mut self, empty: &SplitPlan<'a>) -> Result<(), Limit> {
        let Gap { region, blanks, distance, .. } = &empty.gap;
        let moved = blanks[0].iter().filter(|&&cell| empty.gap.has_tile(1, cell)).count();
        let share = match blanks[0].len() {
            1 => 0.0,
            _ if has_short_ways(moved, *distance) => 1.0,
            _ => ANNEALING_SHARE,
        };
        let mut steps = FIRST_STEPS;
        while region.spent() < self.work.times(share) && !self.is_done {
            let mut plan = empty.clone();
            annealing::anneal(
                &mut plan,
                steps,
                self.work.times(share),
                &mut self.random,
                self.run,
            )?;
            plan.join();
            self.note(&plan);
            region.charge(price::GRAPH_SLIDE * region.cells.len() as u64);
            steps = (steps + steps / 2).min(1 << 20);
        }
        let plan = match self.nearest.clone() {
            _ if self.is_done => return Ok(()),
            Some(plan) if share == 1.0 => plan,
            _ => self.drafted(empty)?,
        };
        if plan.is_joined() && !self.is_done { self.finish(plan) } else { Ok(()) }
    }

    /// Keeps a plan if it is the best so far, and offers it if it is the shortest solution.
    fn note(&mut self, plan: &SplitPlan<'a>) {
        let rank = |plan: &SplitPlan| plan.len() as i64 + LEFT_OVER * plan.gap.disorder();
        if self.nearest.as_ref().is_none_or(|best| rank(plan) < rank(best)) {
            self.nearest = Some(plan.clone());
            plan.gap.region.charge(price::GRAPH_SLIDE * plan.gap.region.cells.len() as u64);
        }
        if plan.gap.misplaced == 0 && plan.len() < self.shortest {
            self.shortest = plan.len();
            self.is_done = !(self.offer)(plan.slides(self.size));
        }
    }

    /// The region's work once this `share` of what is left has been done.
    fn after(&self, region: &Subgraph, share: f64) -> Work {
        let mut work = region.spent();
        work += (self.work - work).times(share);
        work
    }

    fn editor(&mut self, width: usize, per_disorder: i64, deadline: Work) -> Editor<'_> {
        Editor { width, per_disorder, deadline, random: &mut self.random, run: self.run }
    }

    /// The best of drafts of growing width, after edits.
    fn drafted(&mut self, empty: &SplitPlan<'a>) -> Result<SplitPlan<'a>, Limit> {
        let (region, mut width, mut drafts) = (empty.gap.region, FIRST_WIDTH, Vec::new());
        for share in DRAFT_SHARES.map(Some).into_iter().chain([None]) {
            let (mut plan, begun, deadline) =
                (empty.clone(), region.spent(), self.after(region, LATER_SHARE));
            self.editor(width, DISORDER, deadline).draft(&mut plan)?;
            let each = (region.spent() - begun) / width as u64;
            self.note(&plan);
            drafts.push(plan);
            let wider = share.map_or(0, |share| (self.work - region.spent()).times(share) / each);
            width = width.max(wider as usize);
            if self.is_done || region.spent() > self.work.times(DRAFT_SHARES[1]) {
                break;
            }
        }
        let (until, is_done) = (self.after(region, LATER_SHARE), self.is_done);
        let mut editor = self.editor(narrow(width), DISORDER, until);
        let mut plan =
            drafts.into_iter().min_by_key(|it| editor.cost(it)).unwrap_or_else(|| empty.clone());
        while plan.gap.misplaced > 0 && plan.is_joined() && region.spent() < until && !is_done {
            editor.edit(&mut plan)?;
        }
        Ok(plan)
    }

    /// Brings the last tiles of a plan home, and shortens it.
    fn finish(&mut self, mut plan: SplitPlan<'a>) -> Result<(), Limit> {
        let (region, work) = (plan.gap.region, self.work);
        self.note(&plan);
        let for_insertions = (work - region.spent()).times(LATER_SHARE);
        insertion::complete(&mut plan, for_insertions, work * 2, self.run)?;
        // An odd permutation takes two blanks that meet.
        if plan.gap.blanks[0].len() > 1 && plan.gap.misplaced > 0 {
            self.note(&plan);
            let mut deadline = region.spent();
            deadline += work / 8;
            annealing::anneal(&mut plan, 10 * FIRST_STEPS, deadline, &mut self.random, self.run)?;
            plan.join();
        }
        self.note(&plan);
        let width = narrow(((work - region.spent()) / (price::GRAPH_SLIDE * 4000)) as usize);
        while plan.gap.misplaced == 0 && region.spent() < work && !self.is_done {
            self.editor(width, PROHIBITIVE, work).edit(&mut plan)?;
            self.note(&plan);
        }
        Ok(())
    }
}

/// The width of an edit's beam, for that of a draft. Many narrow beams beat a few wide ones.
fn narrow(width: usize) -> usize {
    FIRST_WIDTH.max(5 * width.isqrt() / 2)
}
