//! A scan for the page or for the JavaScript package. Its files come beside its JSON.

use serde::Serialize;
use serde_json::{Map, Value};
use tilewise::{Code, Failure, ReadOptions};

use super::text;
use super::values::Argument;
use crate::options::Given;
use crate::scan::{ScanInput, ScanRecord};

#[derive(Serialize)]
struct ScanAnswer {
    #[serde(flatten)]
    record: ScanRecord,
    #[serde(skip_serializing_if = "Option::is_none")]
    homes: Option<Vec<usize>>,
}

/// The object of `scan --json`. The page also gets each piece's home, to put the picture together.
pub fn answer(
    is_page: bool,
    options: &Map<String, Value>,
    image: &[u8],
    original: Option<&[u8]>,
) -> Result<String, Failure> {
    let is_known = |name: &str| ["goal", "size", "corners"].contains(&name);
    if let Some(name) = options.keys().find(|name| !is_known(name)) {
        return Err(Failure::new(Code::BadOption, format!("scan has no option {name}")));
    }
    let argument = |name| Argument { name, value: options.get(name).unwrap_or(&Value::Null) };
    let (size, corners) = (argument("size").size()?, argument("corners").coordinates()?);
    let goal = argument("goal").goal(&ReadOptions { size, ..ReadOptions::default() })?;
    let (goal, corners) = (goal.as_ref().map(|(goal, _)| goal), corners.as_deref());
    let found = ScanInput { image, original, goal, size, corners }.scan()?;
    let homes = is_page.then(|| found.homes.iter().map(|home| home + 1).collect());
    Ok(text(&ScanAnswer { record: ScanRecord::from(&found), homes }))
}
