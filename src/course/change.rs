//! Changes to a scenario, written as paths in its file: `{"windows[0].size": "3s", "watermarks": null}`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::scenario::{Error, Scenario};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Changes(BTreeMap<String, Value>);

impl Changes {
    pub fn one(path: &str, value: Value) -> Self {
        Self(BTreeMap::from([(path.to_owned(), value)]))
    }

    /// # Errors
    /// If the changed file is not a scenario that Flink accepts.
    pub fn apply(&self, scenario: &Scenario) -> Result<Scenario, Error> {
        if self.0.is_empty() {
            return Ok(scenario.clone());
        }
        let mut file = file_of(scenario);
        for (path, value) in &self.0 {
            *field(&mut file, path) = value.clone();
        }
        Scenario::from_json(&file.to_string())
    }
}

/// The whole number at a path. The file leaves out defaults and settings that are off, and those read as 0.
pub fn number_at(scenario: &Scenario, path: &str) -> i64 {
    field(&mut file_of(scenario), path).as_i64().unwrap_or(0)
}

fn file_of(scenario: &Scenario) -> Value {
    serde_json::from_str(&scenario.to_compact_json()).expect("a scenario is written as JSON")
}

fn field<'a>(file: &'a mut Value, path: &str) -> &'a mut Value {
    path.split(['.', '[']).fold(file, |parent, name| {
        match name.strip_suffix(']').and_then(|n| n.parse::<usize>().ok()) {
            Some(position) => &mut parent[position],
            None => &mut parent[name],
        }
    })
}
