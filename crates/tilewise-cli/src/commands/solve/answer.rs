//! What `solve` prints for one board, and the exit code that it earns.

use std::io::{self, Write};

use tilewise::internal::{
    Code, Failure, Field, Task, failure_of, notation_for, piece_name, setting, written,
};
use tilewise::{Arrangement, Limit, Metric, Notation, Outcome, Report, Slides, Solution};

use super::Args;
use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::json::Record;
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
            return Err(Failure::new(Code::Unsupported, setting("show") + cause));
        }
        notation_for(board, self.notation)
    }

    pub(super) fn answer(
        &self,
        place: &Place,
        task: &Task,
        report: &Report,
        notation: Notation,
        console: &Console,
    ) -> Exit {
        let board = &task.board;
        console.print(|out| match report.solution() {
            _ if self.json => self.write_json(out, Ok((task, report)), notation, place),
            Some(solution) if self.show => show(out, board, solution.slides(), notation),
            Some(solution) => writeln!(out, "{}", written(notation, board, solution.slides())),
            None => writeln!(out, "{}", report.status()),
        });
        let proven = report.solution().is_some_and(Solution::is_optimal);
        let seed_was_drawn = report.seed != self.genetic.seed;
        if !proven || !self.json && (console.is_terminal() || seed_was_drawn) {
            console.say(format_args!("{place}{}", summary(report)));
        }
        match report.outcome {
            Outcome::Unsolvable(_) => Exit::Answered,
            Outcome::Solved(_) if proven || !self.optimal => Exit::Answered,
            _ => Exit::Stopped,
        }
    }

    pub(super) fn refuse(&self, place: &Place, error: Failure, console: &Console) -> Exit {
        console.print(|out| match self.json {
            true => self.write_json(out, Err(&error), Notation::Blank, place),
            false => writeln!(out, "invalid"),
        });
        console.say(format_args!("error: {}", place.explain(&error)));
        Fatal::from(error).exit
    }

    fn write_json(
        &self,
        out: &mut impl Write,
        answer: Result<(&Task, &Report), &Failure>,
        notation: Notation,
        place: &Place,
    ) -> io::Result<()> {
        let file = place.file.as_ref().map(|file| Field::Text(file));
        let goal =
            answer.ok().and_then(|(task, _)| task.goal.as_ref()).map(|goal| Field::Text(goal));
        let answer = answer.map(|(task, report)| (&task.board, report));
        let more = &[("goal", goal), ("file", file), ("line", Some(Field::Count(place.line)))];
        let record = Record { answer, notation, word: &flags, more };
        serde_json::to_writer(&mut *out, &record)?;
        writeln!(out)
    }
}

/// The board after each move.
fn show(
    out: &mut dyn Write,
    start: &Arrangement,
    slides: &Slides,
    notation: Notation,
) -> io::Result<()> {
    let mut board = start.clone();
    writeln!(out, "start\n{board:#}\n")?;
    for ((number, slide), step) in (1u64..).zip(slides.iter()).zip(slides.moves().iter()) {
        let alone = Slides::of_one_blank(board.size(), slide.to, [step].into_iter().collect());
        let written = written(notation, &board, &alone).to_string();
        let tile = piece_name(start, board.slide(slide).unwrap_or_default());
        let way = format!("{:?}", step.opposite()).to_lowercase();
        writeln!(out, "move {number}: {written} (tile {tile} goes {way})\n{board:#}\n")?;
    }
    Ok(())
}

/// The answer in words, for people.
fn summary(report: &Report) -> String {
    let reason = failure_of(report).map_or_else(String::new, |why| flags(&why.message));
    let (bound, is_priced) = (report.cost_bound().unwrap_or(0), report.metric != Metric::Single);
    let (best, has) = if is_priced { ("cheapest", "costs") } else { ("shortest", "has") };
    let moves = |count| format!("{count} move{}", if count == 1 { "" } else { "s" });
    let found = |solution: &Solution| {
        let cost = is_priced.then(|| format!(", cost {}", solution.cost()));
        moves(solution.length() as u64) + &cost.unwrap_or_default()
    };
    let mut text = match &report.outcome {
        Outcome::Solved(solution) if solution.is_optimal() => {
            format!("{}, proven {best}", found(solution))
        }
        Outcome::Solved(solution) => {
            let cause = match report.limit {
                Some(Limit::Time) => " within the time limit",
                Some(Limit::Memory) => " within the memory limit",
                Some(Limit::Nodes) => " within the node limit",
                Some(Limit::Cancelled) => " before the interruption",
                _ => "",
            };
            format!(
                "{}, not proven {best}{cause}; the {best} {has} at least {bound}",
                found(solution)
            )
        }
        Outcome::Stopped { .. } => {
            let least = if is_priced { bound.to_string() } else { moves(bound) };
            format!("stopped: {reason}; a solution {has} at least {least}")
        }
        _ => return format!("unsolvable: {reason}"),
    };
    if let (Some(seed), Some(generations)) = (report.seed, report.generations) {
        text += &format!(" (seed {seed}, generation {generations})");
    } else if let (Some(most_held), Some(depth)) = (report.most_held, report.depth) {
        let Report { generated, expanded, time, .. } = report;
        text += &format!(
            " ({generated} generated, {expanded} expanded, {most_held} held at once, depth {depth}, {time:.1?})"
        );
    }
    text
}
