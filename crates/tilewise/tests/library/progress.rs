//! The figures that an observer is told are true of the board that was asked about.

use std::sync::Mutex;

use tilewise::{Arrangement, Event, Metric, Notation, Observer, Options, Questions, Solver};

/// The bound and the best cost of each event of a search, and the cost of each improvement.
#[derive(Default)]
struct Figures(Mutex<(Vec<Search>, Vec<u64>)>);

type Search = (u64, Option<u64>);

impl Observer for Figures {
    fn event(&self, event: &Event<'_>) {
        let (searches, improvements) = &mut *self.0.lock().unwrap();
        match *event {
            Event::Searching { lower_bound, best, .. } => searches.push((lower_bound as u64, best)),
            Event::Improved { length, cost, .. } => {
                improvements.push(cost.unwrap_or(length as u64))
            }
            _ => {}
        }
    }
}

impl Figures {
    /// No bound is above the `least` cost, and no solution is below it or worse than the `first`.
    fn check(self, least: u64, first: u64) {
        let (searches, improvements) = self.0.into_inner().unwrap();
        assert!(!searches.is_empty() && improvements.is_sorted_by(|a, b| a > b));
        for (bound, best) in searches {
            assert!(
                bound <= least && best.is_none_or(|it| (least..=first).contains(&it)),
                "{bound} {best:?}"
            );
        }
    }
}

fn solved(size: &str) -> Arrangement {
    tilewise::Goal::Standard.board(size.parse().unwrap()).unwrap().into()
}

#[test]
fn the_proofs_for_mistakes_do_not_raise_the_bound() {
    let start: Arrangement = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15".parse().unwrap();
    for (metric, least) in [(Metric::Single, 1), (Metric::Multi, 1), (Metric::Heavy, 15)] {
        let (mut options, mut questions) = (Options::default(), Questions::default());
        options.metric = Some(metric);
        questions.moves = Some(Notation::Blank.parse(&start, "uuulldddruuurdl").unwrap());
        let figures = Figures::default();
        Solver::new().analyse(&start, &questions, &options, &figures).unwrap();
        figures.check(least, u64::MAX);
    }
}

#[test]
fn shortening_starts_from_the_given_moves() {
    let (start, mut options, figures) = (solved("12x12"), Options::default(), Figures::default());
    let walk = "ululdluurulldlurulurrdrrulurddrulldlluru";
    let moves = Notation::Blank.parse(&start, walk).unwrap();
    options.effort = Some(0.01);
    let report = Solver::new().shorten(&start, &moves, &options, &figures).unwrap();
    figures.check(report.solution().unwrap().cost(), walk.len() as u64);
}

#[test]
fn equal_tile_costs_are_told_as_costs() {
    let (mut options, figures) = (Options::default(), Figures::default());
    options.tile_costs = Some(vec![7; 17]);
    options.optimal = true;
    let start = "1 3 2 4 6 0/13 17 8 12 9 15/16 7 5 11 10 14".parse().unwrap();
    let report = Solver::new().solve_observed(&start, &options, &figures).unwrap();
    assert!(figures.0.lock().unwrap().0.iter().all(|(bound, _)| bound % 7 == 0));
    figures.check(report.solution().unwrap().cost(), u64::MAX);
}
