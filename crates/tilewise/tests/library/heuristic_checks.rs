//! `Solver::check_heuristic`, on our heuristics and on faulty ones.

use tilewise::{Board, Error, Goal, Heuristic, HeuristicCheck, Options, Solver};

fn check(
    heuristic: &Heuristic,
    size: &str,
    goal: Goal,
    seed: u64,
) -> Result<HeuristicCheck, Error> {
    let mut options = Options::default();
    options.goal = goal;
    Solver::new().check_heuristic(heuristic, size.parse()?, seed, &options, &())
}

#[test]
fn every_named_heuristic_passes() {
    for (size, goal, all) in [
        ("3x3", Goal::Standard, Some(181_440)),
        ("2x3", Goal::Snail, Some(360)),
        ("3x4", Goal::BlankFirst, None),
    ] {
        for name in Heuristic::NAMES {
            let found = check(&name.parse().unwrap(), size, goal.clone(), 0).unwrap();
            assert!(found.admissible && found.consistent, "{name} on {size}: {found}");
            assert_eq!(found.exhaustive.then_some(found.boards), all);
        }
    }
}

#[test]
fn the_true_distance_has_the_whole_share_and_one_more_is_caught() {
    let distance = |board: &Board| {
        Solver::new().solve(board, &Options::default()).unwrap().solution().unwrap().length()
    };
    let exact = check(&Heuristic::custom(distance, false), "2x2", Goal::Standard, 0).unwrap();
    assert!(exact.admissible && exact.consistent && exact.mean_share == 1.0, "{exact}");

    let raised = Heuristic::custom(move |board| distance(board) + 1, true);
    let raised = check(&raised, "2x2", Goal::Standard, 0).unwrap();
    assert!(raised.to_string().contains("Not admissible: h(1 2/3 0) = 1, but that is the goal"));
    assert_eq!(raised.inconsistency, raised.overestimate);
}

#[test]
fn a_sample_follows_its_seed_and_has_true_distances() {
    let ask = |seed| {
        check(&Heuristic::custom(|board| 50 * board.blank(), false), "6x6", Goal::BlankFirst, seed)
    };
    let found = ask(1).unwrap();
    assert!(!found.exhaustive && ask(1) == Ok(found.clone()) && ask(2) != Ok(found.clone()));
    let (worst, mut options) = (found.overestimate.unwrap(), Options::default());
    (options.goal, options.method) = (Goal::BlankFirst, tilewise::Method::Ida);
    assert_eq!(
        worst.distance,
        Solver::new().solve(&worst.board, &options).unwrap().solution().map(|it| it.length())
    );
}

#[test]
fn what_cannot_be_checked_is_refused() {
    let (nan, negative) =
        (Heuristic::fractional(|_| f64::NAN, false), Heuristic::fractional(|_| -1.0, false));
    assert!(check(&negative, "2x2", Goal::Standard, 0).is_ok_and(|it| it.mean_share == 0.0));
    for (heuristic, size, goal, said) in [
        (nan, "2x2", Goal::Standard, "1 2/3 0 is not a number"),
        (Heuristic::WalkingDistance, "5x5", Goal::Standard, "5x5"),
        (Heuristic::Manhattan, "101x100", Goal::Standard, "up to 10000 cells"),
        (Heuristic::Manhattan, "3x3", Goal::Rows, "goal"),
    ] {
        let error = check(&heuristic, size, goal, 0).unwrap_err().to_string();
        assert!(error.contains(said), "{error}");
    }
}
