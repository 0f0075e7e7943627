//! The solver as WebAssembly: one function from JSON to JSON, which `web/package/serve.js` calls.

mod storage;

use std::sync::{Arc, LazyLock, Mutex};

use tilewise::{Event, Observer, Options, Solver};
use tilewise_frontend::Progress;
use tilewise_frontend::requests::{Host, package, page, plain, refusal};
use wasm_bindgen::prelude::*;

/// A module's memory never shrinks, and a phone ends a page that takes much more.
const PAGE_MEMORY: u64 = 512 << 20;
const PACKAGE_MEMORY: u64 = 1 << 30;

static SOLVER: LazyLock<Arc<Solver>> =
    LazyLock::new(|| Solver::with_storage(Box::new(storage::Kept)).into());

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    fn progress(fields: &str, is_improved: bool);
    fn note(text: &str);
    fn cancelled() -> bool;
}

/// The answer to the request of this `name`, from the page or else from the package. It throws the
/// JSON of a refusal.
#[wasm_bindgen]
pub fn answer(is_page: bool, name: &str, request: &str) -> Result<String, String> {
    let mut options = Options::default();
    options.time_limit = is_page.then_some(page::DEFAULT_TIME);
    options.memory_limit = Some(if is_page { PAGE_MEMORY } else { PACKAGE_MEMORY });
    let host = Host { solver: &SOLVER, options: &options, observer: &Reporter::default() };
    match is_page {
        true => page::answer(name, request, host).map_err(|cause| refusal(&cause, plain)),
        false => package::answer(name, request, host)
            .map_err(|cause| refusal(&cause, package::properties)),
    }
}

#[derive(Default)]
struct Reporter(Mutex<Progress>);

impl Observer for Reporter {
    fn event(&self, event: &Event<'_>) {
        if let Event::Note(text) = event {
            note(text);
        } else if let Ok(mut latest) = self.0.lock()
            && latest.update(event)
            && let Ok(fields) = serde_json::to_string(&*latest)
        {
            progress(&fields, matches!(event, Event::Improved { .. }));
        }
    }

    fn cancelled(&self) -> bool {
        cancelled()
    }
}
