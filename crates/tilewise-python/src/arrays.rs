//! Distances and best moves of many boards, as the bytes of an array.

use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use tilewise::internal::{Label, label_tasks};
use tilewise::{Arrangement, Code, Failure, Notation, Task};
use tilewise_frontend::lists;

use crate::request::{Posed, Request, task};
use crate::{exception_at, unanswered};

/// What stands for the answer of a board that is not proven.
const UNPROVEN: i8 = -2;

/// The exception for the first board that met a limit. It is returned, so that the work can go on.
type Reached = Option<Py<PyBaseException>>;

/// For boards that have been read.
#[pyfunction]
pub fn label_boards(
    request: &Request,
    boards: Vec<Posed>,
    wants_moves: bool,
    found: &Bound<'_, PyByteArray>,
) -> PyResult<Reached> {
    let tasks: Vec<Task> = boards.into_iter().map(task).collect();
    label(request, (tasks.len(), |index| Ok(tasks[index].clone())), 0, wants_moves, found)
}

/// For boards of this `shape` that stand end to end in `tiles`, as 32-bit numbers. So many
/// boards came `before` them.
#[pyfunction]
pub fn label_tiles(
    request: &Request,
    tiles: &[u8],
    shape: Vec<usize>,
    before: usize,
    wants_moves: bool,
    found: &Bound<'_, PyByteArray>,
) -> PyResult<Reached> {
    let place = "boards, where each item is one board: ";
    let size = request.input.size_of_array(&shape).map_err(|error| exception_at(place, error))?;
    let (tiles, cells) = (tiles.as_chunks().0, size.cells());
    let board = |index: usize| {
        let piece = |&bytes| lists::piece(u32::from_ne_bytes(bytes));
        Ok(Arrangement::new(size, tiles[index * cells..][..cells].iter().map(piece))?.into())
    };
    label(request, (tiles.len() / cells, board), before, wants_moves, found)
}

/// Appends to `found`, even if an exception follows, for each board: four bytes for its best moves,
/// or else its distance in 64 bits.
fn label(
    request: &Request,
    (count, task): (usize, impl Fn(usize) -> Result<Task, Failure> + Sync),
    before: usize,
    wants_moves: bool,
    found: &Bound<'_, PyByteArray>,
) -> PyResult<Reached> {
    let has_one_blank = |task: Task| match Notation::for_puzzle(task.start(), None)? {
        Notation::Cells if wants_moves && goes_with(&task, request).is_ok() => {
            let cause = "with several blanks, four ways cannot say which is best: use analyse";
            Err(Failure::new(Code::Unsupported, cause))
        }
        _ => Ok(task),
    };
    let (py, watch) = (found.py(), request.watch(found.py()).for_batch());
    let (labels, outcome) = watch.run(py, None, || {
        let (task, mut labels) = (|index| task(index).and_then(has_one_blank), vec![None; count]);
        let (solver, options) = (&watch.solver, &request.options);
        let outcome = label_tasks(solver, &task, wants_moves, options, &watch, &mut labels);
        (labels, outcome)
    });
    let moves = |label: &Option<Label>| {
        label.map_or([UNPROVEN as u8; 4], |label| label.best_moves.map(u8::from))
    };
    let distance = |label: &Option<Label>| {
        label.map_or(UNPROVEN.into(), |label| label.distance.map_or(-1, |it| it as i64))
    };
    let bytes: Vec<u8> = match wants_moves {
        true => labels.iter().flat_map(moves).collect(),
        false => labels.iter().map(distance).flat_map(i64::to_ne_bytes).collect(),
    };
    found.call_method1("extend", (PyBytes::new(py, &bytes),))?;
    watch.finish(py)?;
    let Err((index, failure)) = outcome else { return Ok(None) };
    let is_limit = matches!(
        failure.code,
        Code::TimeLimit | Code::MemoryLimit | Code::NodeLimit | Code::Budget
    );
    let error = unanswered(&format!("boards[{}]: ", before + index), failure);
    if is_limit { Ok(Some(error.into_value(py))) } else { Err(error) }
}

fn goes_with(task: &Task, request: &Request) -> Result<(), Failure> {
    task.start().check_goal(task.goal_or(&request.options.goal))
}
