//! What users stored with version 1 must open whole for good. The files in `tests/frozen/` never change.
#![cfg(not(target_arch = "wasm32"))]

use serde_json::Value;
use tidemark::{Scenario, simulate};

#[test]
fn a_version_1_file_keeps_every_field_and_its_results() {
    let file = include_str!("frozen/scenario-v1.json");
    let scenario = Scenario::from_json(file).unwrap();
    assert_eq!(
        serde_json::from_str::<Value>(&scenario.to_json()).unwrap(),
        serde_json::from_str::<Value>(file).unwrap()
    );
    let run = simulate(&scenario).unwrap();
    let values: Vec<f64> =
        run.trace().filter_map(|line| serde_json::to_value(line).unwrap()["value"].as_f64()).collect();
    assert_eq!(values, [5.0, 4.0, 9.0]);
}
