//! The calls that take a `Board` take every other kind of puzzle too.

use std::ops::ControlFlow;

use tilewise::compare::Comparison;
use tilewise::{Arrangement, Board, Coach, Error, Goal, Method, Metric, Move, Notation, Options};
use tilewise::{Outcome, Reader, Size, Solver, Task, picture};

fn task(start: &str, goal: &str) -> Result<Task, Error> {
    Ok(Task::from(start.parse::<Arrangement>()?).with_goal(goal.parse::<Goal>()?))
}

#[test]
fn each_board_of_a_batch_may_bring_its_goal() -> Result<(), Error> {
    let tasks = [
        task("0 B B/R = R", "B B 0/R = R"),
        "1 2/0 3".parse::<Board>().map(Task::from),
        task("1 2/3 0", "0 1/3 2"),
        task("0 B B/R = R", "B B B/R = R"),
    ];
    let mut lengths = Vec::new();
    Solver::new().solve_many(
        tasks.into_iter().enumerate(),
        &Options::default(),
        &(),
        |_, it| {
            lengths.push(it.map(|it| it.lower_bound().unwrap()).map_err(|error| error.code()));
            ControlFlow::Continue(())
        },
    )?;
    assert_eq!(lengths, [Ok(2), Ok(1), Ok(2), Err("goal-mismatch")]);
    Ok(())
}

#[test]
fn a_lower_bound_is_in_the_metric() -> Result<(), Error> {
    let (board, mut options): (Board, _) = ("1 2 3/4 5 6/0 7 8".parse()?, Options::default());
    for (metric, cost) in [(Metric::Single, 2), (Metric::Multi, 1), (Metric::Heavy, 15)] {
        options.metric = Some(metric);
        let report = Solver::new().solve(&board, &options)?;
        assert_eq!((report.lower_bound(), report.solution().unwrap().length()), (Some(cost), 2));
    }
    // Tile 8 is three cells from home, so the bound exceeds any length that it could stand for.
    (options.method, options.node_limit) = (Method::Astar, Some(1));
    let report = Solver::new().solve(&"8 6 7/2 5 4/3 0 1".parse()?, &options)?;
    assert!(matches!(report.outcome, Outcome::Stopped { lower_bound: 32.., .. }), "{report:?}");
    Ok(())
}

#[test]
fn a_walled_board_is_scrambled_coached_written_and_drawn() -> Result<(), Error> {
    let (solver, mut options, size) = (Solver::new(), Options::default(), Size::new(3, 3)?);
    options.goal = "1 2 3/4 = 5/6 0 0".parse()?;
    let refusal = solver.scramble(size, 5, None, &options, &()).err();
    assert_eq!(refusal.map(|error| error.code()), Some("unsupported"));
    let start = solver.scramble(size, Some(5), Some(1), &options, &())?.next().unwrap().unwrap();
    assert!(solver.is_solvable(&start, &options, &())?);

    let report = solver.solve(&start, &options)?;
    let slides = report.solution().unwrap().slides();
    let text = Notation::Cells.display(&start, slides).to_string();
    assert_eq!((slides.len(), &Notation::Cells.parse(&start, &text)?), (5, slides));
    assert!(start.verify(&options, None, text.as_bytes())?.solved);
    assert!(picture::solution_svg(&start, slides)?.contains("<animate"));

    let mut coach = Coach::with_plan(solver.into(), start, slides.clone(), &options)?;
    assert!(coach.plan().eq(slides.iter()) && coach.play(Move::Up).is_err());
    for (played, slide) in (1..).zip(slides.iter()) {
        coach.play(slide)?;
        assert!(coach.plan().eq(slides.iter().skip(played)));
    }
    Ok(())
}

#[test]
fn errors_have_their_codes() {
    let mut senseless = Options::default();
    senseless.threads = Some(0);
    let board: Board = "1 2/0 3".parse().unwrap();
    let errors = [
        Board::new(board.size(), vec![1, 2, 3]).unwrap_err(),
        Reader::new("1 2 3/4 5 6/7 9 0".as_bytes()).next().unwrap().board.unwrap_err(),
        board.replay(&"l".parse().unwrap()).unwrap_err(),
        Solver::new().solve(&board, &senseless).unwrap_err(),
    ];
    let codes = ["wrong-size", "tile-out-of-range", "illegal-move", "bad-option"];
    assert_eq!(errors.each_ref().map(Error::code), codes);
    assert_eq!(errors[3].to_string(), "`threads` must be from 1 to 4096");
    let flagged = errors[3].failure().message.worded(|option| format!("--{}", option.name));
    assert_eq!(flagged, "--threads must be from 1 to 4096");
}

#[test]
fn a_comparison_has_a_row_for_each_method() -> Result<(), Error> {
    let methods = vec!["bfs".parse()?, "astar:manhattan".parse()?];
    let mut comparison = Comparison::new(methods, Options::default())?;
    let tasks = [task("4 1 3/7 2 6/0 5 8", "standard")?, task("0 B B/R = R", "B B 0/R = R")?];
    comparison.add(&Solver::new(), &tasks, &(), |_, _| {})?;
    let rows = comparison.rows();
    assert!(rows.iter().all(|row| (row.proven, row.length) == (2, Some(4.0))), "{rows:?}");
    assert!(rows.len() == 2 && rows[1].generated < rows[0].generated);
    Ok(())
}
