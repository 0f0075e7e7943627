//! Distances and best moves of many boards, as the bytes of an array.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use tilewise::internal::{Code, Failure, Label, Task, label_tasks, notation_for};
use tilewise::{Arrangement, Notation};
use tilewise_settings::lists;

use crate::request::{Posed, Request, task};
use crate::watch::Watch;
use crate::{exception_at, unanswered};

/// For boards that have been read.
#[pyfunction]
pub fn label_boards<'py>(
    py: Python<'py>,
    request: &Request,
    boards: Vec<Posed>,
    wants_moves: bool,
) -> PyResult<Bound<'py, PyByteArray>> {
    let tasks: Vec<Task> = boards.into_iter().map(task).collect();
    label(py, request, (tasks.len(), |index| Ok(tasks[index].clone())), 0, wants_moves)
}

/// For boards of this `shape` that stand end to end in `tiles`, as 32-bit numbers. So many
/// boards came `before` them.
#[pyfunction]
pub fn label_tiles<'py>(
    py: Python<'py>,
    request: &Request,
    tiles: &[u8],
    shape: Vec<usize>,
    before: usize,
    wants_moves: bool,
) -> PyResult<Bound<'py, PyByteArray>> {
    let place = "boards, where each item is one board: ";
    let size = request.input.size_of_array(&shape).map_err(|error| exception_at(place, error))?;
    let (tiles, cells) = (tiles.as_chunks().0, size.cells());
    let board = |index: usize| {
        let piece = |&bytes| lists::piece(u32::from_ne_bytes(bytes));
        Ok(Task {
            board: Arrangement::new(size, tiles[index * cells..][..cells].iter().map(piece))?,
            goal: None,
        })
    };
    label(py, request, (tiles.len() / cells, board), before, wants_moves)
}

/// For each board: four bytes for its best moves, or else its distance in 64 bits.
fn label<'py>(
    py: Python<'py>,
    request: &Request,
    (count, task): (usize, impl Fn(usize) -> Result<Task, Failure> + Sync),
    before: usize,
    wants_moves: bool,
) -> PyResult<Bound<'py, PyByteArray>> {
    let has_one_blank = |task: Task| match notation_for(&task.board, None)? {
        Notation::Cells if wants_moves && goes_with(&task, request).is_ok() => {
            let cause = "with several blanks, four ways cannot say which is best: use analyse";
            Err(Failure::new(Code::Unsupported, cause))
        }
        _ => Ok(task),
    };
    let (labels, outcome) = Watch::answer(py, |watch| {
        let (task, mut labels) = (|index| task(index).and_then(has_one_blank), Vec::new());
        let outcome = label_tasks(
            &watch.solver,
            (count, &task),
            wants_moves,
            &request.options,
            watch,
            &mut labels,
        );
        Ok((labels, outcome))
    })?;
    outcome
        .map_err(|failure| unanswered(&format!("boards[{}]: ", before + labels.len()), failure))?;
    let distance = |label: &Label| label.distance.map_or(-1, |it| it as i64).to_ne_bytes();
    let bytes: Vec<u8> = match wants_moves {
        true => labels.iter().flat_map(|label| label.best_moves.map(u8::from)).collect(),
        false => labels.iter().flat_map(distance).collect(),
    };
    Ok(PyByteArray::new(py, &bytes))
}

fn goes_with(task: &Task, request: &Request) -> Result<(), Failure> {
    tilewise::internal::goes_with(&task.board, task.goal_or(&request.options.goal))
}
