//! The lessons whose challenge has been solved, kept in the browser. Where storage is blocked, none is remembered.

use std::collections::BTreeSet;

use gloo::utils::window;
use web_sys::Storage;

const KEY: &str = "tidemark.solved-lessons";

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn solved() -> BTreeSet<String> {
    let ids = storage().and_then(|storage| storage.get_item(KEY).ok()?).unwrap_or_default();
    ids.split_whitespace().map(str::to_owned).collect()
}

pub fn mark_solved(id: &str) {
    let mut ids = solved();
    ids.insert(id.to_owned());
    _ = storage().map(|storage| storage.set_item(KEY, &Vec::from_iter(ids).join(" ")));
}

pub fn forget() {
    _ = storage().map(|storage| storage.remove_item(KEY));
}
