//! A textbook search, one expansion at a time, with its open and closed lists.
//!
//! Each step holds only what it changes, and [`StepLists`] makes the lists from those changes.
//!
//! ```
//! use tilewise::steps::StepLists;
//! use tilewise::{Method, Options, Solver};
//!
//! let mut options = Options::default();
//! (options.method, options.steps) = (Method::Astar, true);
//! let report = Solver::new().solve(&"1 2 3/0 4 6/7 5 8".parse()?, &options)?;
//! let search = report.steps.expect("they were asked for");
//! let mut lists = StepLists::new(&search);
//! for step in &search.steps {
//!     assert_eq!(lists.open[0].front(), Some(&step.node));
//!     println!("{}: {}", search.board(step.node), search.why(step));
//!     lists.advance(&search, step);
//! }
//! assert_eq!(lists.open[0].front(), search.goal.as_ref());
//! assert!(search.markdown().to_string().contains("Answer: rdr"));
//! # Ok::<(), tilewise::Error>(())
//! ```

mod html;
mod lists;
mod model;
mod replay;
mod rows;
mod search;
mod text;
mod words;

pub use lists::StepLists;
pub use model::{Fate, Precedence, SearchStep, SearchSteps, StepNode};
pub(super) use search::{FinishedSearch, accept};
