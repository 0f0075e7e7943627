//! Programs that use `Board` and leave its type to inference, as the manual shows.
//!
//! The functions that they call take any kind of puzzle. A change to those signatures can make such
//! a program ambiguous, so nothing here may gain a type annotation.

use std::ops::ControlFlow;
use std::sync::Arc;

use tilewise::{Board, Coach, Error, Goal, Heuristic, Move, Notation, Options, Questions, Reader};
use tilewise::{Scrambler, Size, Solver, picture};

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[test]
fn a_parsed_start_is_a_board() -> Outcome {
    let (solver, options) = (Solver::new(), Options::default());
    let report = solver.solve(&"1 2/0 3".parse()?, &options)?;
    assert_eq!(report.lower_bound(), report.solution().map(|found| found.length()));

    let board = "1 2 3/0 4 6/7 5 8".parse()?;
    let report = solver.solve_observed(&board, &options, &())?;
    let moves = report.solution().ok_or("no solution")?.moves();
    assert!(board.replay(moves)?.is_solved(&Goal::Standard));
    assert_eq!(solver.estimate(&board, &Heuristic::Manhattan, &options)?, 3);
    assert!(board.verify(&"standard".parse()?, None, "rdr".as_bytes())?.solved);
    assert_eq!(solver.solve(&Arc::new(board.clone()), &options)?.status(), "solved");
    let analysis = solver.analyse(&board.into(), &Questions::default(), &options, &())?;
    assert_eq!(analysis.distance(), Some(3));
    Ok(())
}

#[test]
fn a_batch_takes_parsed_and_read_boards() -> Outcome {
    let (solver, options, mut seen) = (Solver::new(), Options::default(), Vec::new());
    let boards = ["1 2/0 3", "1 2/3 3"].iter().map(|text| text.parse()).enumerate();
    solver.solve_many(boards, &options, &(), |index, answer| {
        seen.push((index as u64, answer.is_ok()));
        ControlFlow::Continue(())
    })?;
    let boards = Reader::new("1 2/0 3\n".as_bytes()).map(|entry| (entry.line, entry.board));
    let more = Scrambler::new(Size::new(2, 2)?, &Goal::Standard, None)?.map(|it| (7, Ok(it)));
    solver.solve_many(boards.chain(more.take(1)), &options, &(), |line, answer| {
        seen.push((line, answer.is_ok()));
        ControlFlow::Continue(())
    })?;
    assert_eq!(seen, [(0, true), (1, false), (1, true), (7, true)]);
    Ok(())
}

#[test]
fn a_scramble_at_a_plain_distance_gives_boards() -> Outcome {
    let (solver, options, mut levels) = (Arc::new(Solver::new()), Options::default(), Vec::new());
    for distance in [4, 12] {
        let mut boards = solver.scramble("3x3".parse()?, distance, Some(1), &options, &())?;
        levels.extend(boards.next().transpose()?);
    }
    for level in solver.scramble(Size::new(3, 3)?, 6, Some(7), &options, &())?.take(1) {
        assert_eq!(level?.tiles().len(), 9);
    }
    for (mut board, distance) in levels.into_iter().zip([4, 12]) {
        let mut coach = Coach::new(solver.clone(), board.clone(), &options)?;
        assert_eq!(coach.moves_left(), distance);
        while let Some(step) = coach.hint() {
            board.slide(step);
            coach.play(step)?;
        }
        assert!(board.is_solved(&Goal::Standard) && coach.play(Move::Down).is_err());
    }
    Ok(())
}

#[test]
fn moves_and_pictures_take_parsed_arguments() -> Outcome {
    let moves = Notation::Numbers.parse(&"1 2 3/4 5 6/0 7 8".parse()?, "7 8")?;
    assert_eq!(moves.to_string(), "rr");
    let text = Notation::Numbers.display(&"1 2/0 3".parse()?, &"lru".parse()?).to_string();
    assert_eq!(text, "? 3 2");
    assert_eq!(
        picture::board_svg(&"1 2/0 3".parse()?, &Goal::Standard)?.matches("<text").count(),
        3
    );
    assert!(picture::solution_svg(&"1 2/0 3".parse()?, &"r".parse()?)?.starts_with("<svg"));
    assert!(picture::solution_gif(&"1 2/0 3".parse()?, &"r".parse()?)?.starts_with(b"GIF89a"));
    Ok(())
}

#[test]
fn the_text_of_an_error_can_be_matched() {
    let Err(Error::Input(text)) = "1 1/0 3".parse::<Board>() else { panic!("not an input error") };
    assert!(text.contains("twice") && format!("{text}").starts_with("tile 1"));
}
