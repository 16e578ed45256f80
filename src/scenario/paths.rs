//! Settings by their paths in the scenario file, such as `windows[0].size`.

use serde_json::Value;

use super::{error::Error, model::Scenario};
use crate::text::msg;

/// Each value is JSON. They are all put in before the file is read again, so they need only be valid together.
pub(super) fn with_values(scenario: &Scenario, values: &[(String, String)]) -> Result<Scenario, Error> {
    if values.is_empty() {
        return Ok(scenario.clone());
    }
    let mut file = scenario.as_file();
    for (path, json) in values {
        let value = serde_json::from_str(json).map_err(|error| msg!("scenario-not-json", cause = error.to_string()))?;
        *field(&mut file, path).ok_or_else(|| Error::at(path, msg!("edit-target-gone")))? = value;
    }
    Scenario::from_json(&file.to_string())
}

impl Scenario {
    /// The whole number at a path. The file leaves out defaults and settings that are off, and those read as 0.
    pub(crate) fn number_at(&self, path: &str) -> i64 {
        field(&mut self.as_file(), path).and_then(|value| value.as_i64()).unwrap_or(0)
    }

    pub(crate) fn as_file(&self) -> Value {
        serde_json::from_str(&self.to_compact_json()).expect("a scenario is written as JSON")
    }
}

/// A field that is absent is made, which `Value::pointer_mut` cannot do. A place in a list is not.
fn field<'a>(file: &'a mut Value, path: &str) -> Option<&'a mut Value> {
    path.split(['.', '[']).try_fold(file, |parent, name| match name.strip_suffix(']') {
        Some(position) => parent.get_mut(position.parse::<usize>().ok()?),
        None => (parent.is_object() || parent.is_null()).then(|| &mut parent[name]),
    })
}
