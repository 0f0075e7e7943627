//! The progress of a call, as Python's `progress` and JavaScript's `onProgress` are given it.

use serde::Serialize;
use tilewise::Event;

/// The latest value of each figure that the library's events have told.
#[derive(Clone, Serialize)]
pub struct Progress {
    /// `building` or `searching`.
    pub phase: &'static str,
    /// The share of this table or this iteration that is done.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub done: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generated: Option<u64>,
    /// Of the best solution so far, like `cost`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
}

impl Default for Progress {
    fn default() -> Self {
        let (done, lower_bound, generated, length, cost) = Default::default();
        Self { phase: "searching", done, lower_bound, generated, length, cost }
    }
}

impl Progress {
    /// Takes the figures of `event`, and says whether it had any.
    pub fn update(&mut self, event: &Event<'_>) -> bool {
        match *event {
            Event::Building { done, .. } => (self.phase, self.done) = ("building", Some(done)),
            Event::Searching { lower_bound, generated, done, .. } => {
                (self.phase, self.done) = ("searching", done);
                (self.lower_bound, self.generated) = (Some(lower_bound as u64), Some(generated));
            }
            Event::Improved { length, cost, .. } => (self.length, self.cost) = (Some(length), cost),
            _ => return false,
        }
        true
    }
}
