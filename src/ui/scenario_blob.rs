//! A scenario's file as a blob. A large one is written a little at a time, so that it never holds up the page.

use std::{
    cell::RefCell,
    sync::{Arc, Weak},
};

use wasm_bindgen::JsValue;
use web_sys::Blob;

use super::turns::next_turn;
use crate::scenario::{EventId, Events, Scenario, link::is_far_too_large};

/// Few enough to be written between two frames.
const ROWS_PER_TURN: usize = 4000;

thread_local! {
    /// A change of settings reuses the rows as they were last written.
    static ROWS: RefCell<Option<(Weak<Events>, Blob)>> = RefCell::default();
}

/// On one line. `None` if the browser has no room for it.
pub async fn scenario_blob(scenario: &Scenario) -> Option<Blob> {
    if is_far_too_large(scenario) {
        joined([scenario.json_before_rows().into(), rows(scenario).await?.into(), Scenario::JSON_END.into()])
    } else {
        joined([scenario.to_compact_json().into()])
    }
}

async fn rows(scenario: &Scenario) -> Option<Blob> {
    let events = Arc::downgrade(&scenario.events);
    if let Some((_, rows)) = ROWS.with_borrow(Clone::clone).filter(|(written, _)| written.ptr_eq(&events)) {
        return Some(rows);
    }
    let (mut pieces, end) = (Vec::new(), scenario.events.ids().end);
    for first in scenario.events.ids().step_by(ROWS_PER_TURN) {
        next_turn().await;
        pieces.push(joined([scenario.json_of_rows(first..end.min(first + ROWS_PER_TURN as EventId)).into()])?.into());
    }
    let rows = joined(pieces)?;
    ROWS.set(Some((events, rows.clone())));
    Some(rows)
}

/// Of texts and other blobs.
fn joined(pieces: impl IntoIterator<Item = JsValue>) -> Option<Blob> {
    Blob::new_with_blob_sequence(&pieces.into_iter().collect::<js_sys::Array>()).ok()
}
