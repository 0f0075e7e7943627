//! What `solve` prints for one board, and the exit code that it earns.

use std::fmt::Write as _;
use std::io::{self, Write};

use tilewise::{
    Arrangement, Code, Failure, Notation, Outcome, Report, Setting, Slides, Solution, Task,
};
use tilewise_frontend::json::{Record, write_line};

use super::Args;
use crate::answer::{placed, summary};
use crate::console::Console;
use crate::fatal::Exit;
use crate::place::Place;
use crate::wording::flags;

/// `--show` prints a whole board for each move, which is senseless above this many cells.
const MOST_CELLS_SHOWN: usize = 400;

impl Args {
    /// The notation of the answer for `board`. It fails if that answer cannot be written.
    pub(super) fn notation_for(&self, board: &Arrangement) -> Result<Notation, Failure> {
        let size = board.size();
        if self.show && size.cells() > MOST_CELLS_SHOWN {
            let cause =
                format!(" draws boards of up to {MOST_CELLS_SHOWN} cells, and this one is {size}");
            return Err(Failure::new(Code::Unsupported, Setting::named("show") + cause));
        }
        Notation::for_puzzle(board, self.input.given().hints.notation)
    }

    pub(super) fn answer(
        &self,
        place: &Place,
        task: &Task,
        report: &Report,
        notation: Notation,
        console: &Console,
    ) -> Exit {
        let board = task.start();
        console.print(|out| match report.solution() {
            _ if self.json => placed(place, Some(task), |more| {
                write_line(
                    out,
                    &Record { answer: Ok((board, report)), notation, word: &flags, more },
                )
            }),
            Some(solution) if self.show => show(out, board, solution.slides(), notation),
            Some(solution) => writeln!(out, "{}", notation.display(board, solution.slides())),
            None => writeln!(out, "{}", report.status()),
        });
        let proven = report.solution().is_some_and(Solution::is_optimal);
        let seed_was_drawn = report.seed != self.input.given().options.seed;
        if !proven || !self.json && (console.is_terminal() || seed_was_drawn) {
            let mut line = String::with_capacity(400);
            let _ = write!(line, "{place}{}", summary(report));
            console.explain(line);
        }
        match report.outcome {
            Outcome::Unsolvable(_) => Exit::Answered,
            Outcome::Solved(_) if proven || !self.input.given().options.optimal => Exit::Answered,
            _ => Exit::Stopped,
        }
    }
}

/// The board after each move. All the steps that a block or a car takes in a row count as one.
fn show(
    out: &mut dyn Write,
    start: &Arrangement,
    slides: &Slides,
    notation: Notation,
) -> io::Result<()> {
    let (mut board, mut steps) =
        (start.clone(), slides.iter().zip(slides.moves().iter()).peekable());
    writeln!(out, "start\n{board:#}\n")?;
    for number in 1u64.. {
        let (before, mut made, mut ways) = (board.clone(), Slides::new(start.size()), Vec::new());
        let (mut label, mut end) = (0, None);
        while let Some((slide, step)) = steps
            .next_if(|it| end.is_none_or(|end| notation == Notation::Pieces && it.0.from == end))
        {
            (label, end) = (board.slide(slide).unwrap_or_default(), Some(slide.to));
            made.push(slide);
            ways.push(format!("{:?}", step.opposite()).to_lowercase());
        }
        if made.is_empty() {
            break;
        }
        let (written, piece) = (notation.display(&before, &made), start.piece_name(label));
        writeln!(out, "move {number}: {written} ({piece} goes {})\n{board:#}\n", ways.join(", "))?;
    }
    Ok(())
}
