//! A coach whose plan the caller keeps, so that no thread has to remember a game.

use serde::Serialize;
use tilewise::internal::{self, Failure, notation_for, read_slides, written, written_slide};
use tilewise::{Arrangement, Notation, Options};

use super::{Host, text};

/// Where a game stands.
#[derive(Serialize)]
struct Standing {
    board: String,
    size: String,
    goal: String,
    /// The rest of the plan, in the board's default notation.
    plan: String,
    /// Each single-tile move that was played.
    played: Vec<String>,
    hint: Option<String>,
    moves_left: usize,
    /// Left out where the caller's plan was only followed, since nothing new is known of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
}

impl Host<'_> {
    /// Plays `moves`, with the caller's `plan` or else a new one.
    pub(super) fn coach(
        self,
        (board, options): (&Arrangement, &Options),
        (plan, moves): (Option<&str>, &str),
        notation: Option<Notation>,
    ) -> Result<String, Failure> {
        let (solver, slides) =
            (self.solver.clone(), read_slides(board, notation, moves.as_bytes())?);
        let (own, theirs) = (notation_for(board, None)?, notation_for(board, notation)?);
        let mut coach = match plan {
            Some(plan) => {
                let plan = read_slides(board, Some(own), plan.as_bytes())?;
                internal::resume(solver, board.clone(), plan, options)?
            }
            None => internal::coach(solver, board.clone(), options, self.observer)?,
        };
        let (mut played, mut is_new) = (Vec::new(), plan.is_none());
        for slide in slides.iter() {
            is_new |= coach.hint_slide() != Some(slide);
            played.push(written_slide(theirs, coach.board(), slide));
            internal::play(&mut coach, slide, self.observer)?;
        }
        let (board, plan) = (coach.board(), internal::plan_of(&coach));
        Ok(text(&Standing {
            board: board.to_string(),
            size: board.size().to_string(),
            goal: options.goal.to_string(),
            plan: written(own, board, &plan).to_string(),
            played,
            hint: coach.hint_slide().map(|slide| written_slide(theirs, board, slide)),
            moves_left: coach.moves_left(),
            optimal: (is_new || coach.is_optimal()).then(|| coach.is_optimal()),
        }))
    }
}
