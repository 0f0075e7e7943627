//! The scanner as WebAssembly: one function, which `web/package/scan-job.js` calls.
//!
//! A package has only one library, so this second module is built as a program that does nothing.

use tilewise::{Code, Failure};
use tilewise_frontend::requests::{self, package, plain, refusal};
use wasm_bindgen::prelude::*;

/// The board in an image file, for the page or else for the package. It throws the JSON of a refusal.
#[wasm_bindgen]
pub fn scan(
    is_page: bool,
    options: &str,
    image: &[u8],
    original: Option<Vec<u8>>,
) -> Result<String, String> {
    serde_json::from_str(options)
        .map_err(|error| Failure::new(Code::Malformed, error.to_string()))
        .and_then(|options| requests::scan::answer(is_page, &options, image, original.as_deref()))
        .map_err(|cause| refusal(&cause, if is_page { plain } else { package::properties }))
}

fn main() {}
