//! A coach whose plan the caller keeps, so that no thread has to remember a game.
//!
//! Plans are written in the board's default notation.

use serde::Serialize;
use tilewise::{Arrangement, Coach, Failure, Notation, Options, Slides};

use super::{Host, rigid_name, text};

/// Where a game stands.
#[derive(Serialize)]
struct Standing {
    board: String,
    size: String,
    goal: String,
    /// For blocks and cars, since the text of their board does not show what they are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pieces: Option<String>,
    /// The rest of the plan.
    plan: String,
    /// That of `played` and `hint`.
    notation: String,
    /// Each single-tile move that was played.
    played: Vec<String>,
    hint: Option<String>,
    moves_left: usize,
    /// Left out where the caller's plan was only followed, since nothing new is known of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
}

/// The plan after a move.
#[derive(Serialize)]
struct Planned {
    plan: String,
    optimal: bool,
}

/// `moves` in the default notation, which must be legal on `board`.
pub(super) fn respelled(
    board: &Arrangement,
    moves: &str,
    notation: Option<Notation>,
) -> Result<String, Failure> {
    spelled(board, &Notation::read(board, notation, moves.as_bytes())?)
}

fn spelled(board: &Arrangement, slides: &Slides) -> Result<String, Failure> {
    Ok(Notation::for_puzzle(board, None)?.display(board, slides).to_string())
}

fn read_spelled(board: &Arrangement, moves: &str) -> Result<Slides, Failure> {
    Notation::read(board, Some(Notation::for_puzzle(board, None)?), moves.as_bytes())
}

fn planned(coach: &Coach) -> Result<Planned, Failure> {
    let mut plan = Slides::new(coach.board().size());
    coach.plan().for_each(|slide| _ = plan.push(slide));
    let plan = spelled(coach.board(), &plan)?;
    Ok(Planned { plan, optimal: coach.is_optimal() })
}

impl Host<'_> {
    /// Plays `moves`, and then repairs the caller's `plan` or else makes one. Either is one search.
    pub(super) fn coach(
        self,
        (board, options): (&Arrangement, &Options),
        (plan, moves): (Option<&str>, &str),
        notation: Option<Notation>,
    ) -> Result<String, Failure> {
        let slides = Notation::read(board, notation, moves.as_bytes())?;
        let notation = Notation::for_puzzle(board, notation)?;
        let (mut end, mut played) = (board.clone(), Vec::new());
        for slide in slides.iter() {
            played.push(notation.write_slide(&end, slide));
            end.slide(slide);
        }
        let (coach, is_new) = match plan {
            Some(plan) => {
                let plan = read_spelled(board, plan)?;
                let strays = !slides.iter().eq(plan.iter().take(slides.len()));
                let mut coach =
                    Coach::with_plan(self.solver.clone(), board.clone(), plan, options)?;
                coach.play_slides(&slides, self.observer)?;
                (coach, strays)
            }
            None => (Coach::new_observed(self.solver.clone(), end, options, self.observer)?, true),
        };
        let (board, Planned { plan, optimal }) = (coach.board(), planned(&coach)?);
        Ok(text(&Standing {
            board: board.to_string(),
            size: board.size().to_string(),
            goal: options.goal.to_string(),
            pieces: rigid_name(board),
            plan,
            notation: notation.to_string(),
            played,
            hint: coach.plan().next().map(|slide| notation.write_slide(board, slide)),
            moves_left: coach.moves_left(),
            optimal: (is_new || optimal).then_some(optimal),
        }))
    }

    /// The plans after each of `moves`, which leave `plan`. Before the last move only proven ones are
    /// given. A plan that `is_front` of a longer one is repaired as a way to its own end.
    pub(super) fn repair(
        self,
        (board, mut options): (&Arrangement, Options),
        (plan, is_front): (&str, bool),
        moves: &str,
    ) -> Result<String, Failure> {
        let (plan, slides) = (read_spelled(board, plan)?, read_spelled(board, moves)?);
        if is_front {
            let mut end = board.clone();
            plan.iter().for_each(|slide| _ = end.slide(slide));
            options.goal = end.into();
        }
        let mut coach = Coach::with_plan(self.solver.clone(), board.clone(), plan, &options)?;
        coach.play_slides(&slides, self.observer)?;
        let mut plans = Vec::new();
        for _ in 0..slides.len() {
            let is_given = plans.is_empty() || coach.is_optimal();
            plans.push(is_given.then(|| planned(&coach)).transpose()?);
            coach.undo();
        }
        plans.reverse();
        Ok(text(&plans))
    }
}
