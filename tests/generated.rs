//! Links store a recipe in place of its events, so these streams may never change. Runs natively, and as wasm.

use tidemark::Scenario;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

/// FNV-1a of the events' values, so that the layout of the file does not count.
fn digest(recipe: &str) -> u64 {
    let scenario = Scenario::from_json(&format!(r#"{{"generate": {recipe}, "windows": [{{"type": "global"}}]}}"#));
    let written: serde_json::Value = serde_json::from_str(&scenario.unwrap().to_json()).unwrap();
    let fields = ["arrival", "time", "key", "value", "source"];
    let values =
        written["events"].as_array().unwrap().iter().flat_map(|event| fields.map(|name| event[name].to_string()));
    values
        .flat_map(String::into_bytes)
        .fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
#[cfg_attr(not(target_arch = "wasm32"), test)]
fn a_recipe_gives_the_same_events_for_ever() {
    let recipes = [
        "{}",
        r#"{"stragglers": 0.2, "outage": "9s", "delay": 700}"#,
        r#"{"seed": 7, "count": 3000, "rate": 0.01, "delays": "long_tail", "delay": "1h", "bursts": 0.9}"#,
        r#"{"seed": 1000000000, "count": 500, "delays": "uniform", "delay": "3s", "keys": 1000}"#,
        r#"{"seed": 0, "count": 3000, "rate": 250.5, "sources": 4, "skew": -35, "delays": "constant", "delay": 20,
            "stragglers": 0.01, "straggler_delay": "2s", "outage_at": "3s", "outage": "4s", "catch_up": 2.5}"#,
    ];
    assert_eq!(
        recipes.map(digest),
        [
            0xD867_E597_B5BF_06C8,
            0x67C3_2310_485F_9BC2,
            0x2D27_1DFC_D4CD_F326,
            0xB0C8_1B1B_E36E_0A31,
            0x8588_831C_FC26_ED1C
        ]
    );
}
