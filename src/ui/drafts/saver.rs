//! Writes drafts in the background, a little at a time, so that even a million events never hold up the page.

use std::{
    cell::{Cell, RefCell},
    sync::{Arc, Weak},
};

use gloo::timers::future::TimeoutFuture;
use wasm_bindgen::JsValue;
use web_sys::Blob;
use yew::{Callback, platform::spawn_local};

use super::database::{self, Draft};
use crate::scenario::{EventId, Events, Scenario, link::is_far_too_large};

/// Changes that come closer together than this are saved as one.
const GATHER_MS: u32 = 200;
/// Few enough to be written between two frames.
const ROWS_PER_TURN: usize = 4000;

thread_local! {
    /// The newest scenario of each draft that is not yet stored.
    static QUEUE: RefCell<Vec<(String, Scenario)>> = RefCell::default();
    static IS_WRITING: Cell<bool> = const { Cell::new(false) };
    static HAS_WARNED: Cell<bool> = const { Cell::new(false) };
    /// A change of settings reuses the rows as they were last written.
    static ROWS: RefCell<Option<(Weak<Events>, Blob)>> = RefCell::default();
}

/// `on_failure` hears of the first failure after a success, not of every one.
pub fn save(id: String, scenario: Scenario, on_failure: Callback<()>) {
    QUEUE.with_borrow_mut(|queue| {
        queue.retain(|(other, _)| *other != id);
        queue.push((id, scenario));
    });
    if IS_WRITING.replace(true) {
        return;
    }
    spawn_local(async move {
        TimeoutFuture::new(GATHER_MS).await;
        while let Some((id, scenario)) = QUEUE.with_borrow_mut(|queue| (!queue.is_empty()).then(|| queue.remove(0))) {
            let is_stored = store(id, &scenario).await == Some(true);
            if !HAS_WARNED.replace(!is_stored) && !is_stored {
                on_failure.emit(());
            }
            TimeoutFuture::new(GATHER_MS).await;
        }
        IS_WRITING.set(false);
    });
}

async fn store(id: String, scenario: &Scenario) -> Option<bool> {
    let file = if is_far_too_large(scenario) {
        joined([scenario.json_before_rows().into(), rows(scenario).await?.into(), Scenario::JSON_END.into()])?
    } else {
        joined([scenario.to_compact_json().into()])?
    };
    let (title, events) = (scenario.handout.title.clone(), scenario.events.len() as u32);
    database::put(&Draft { id, title, events, saved_ms: js_sys::Date::now(), file }).await.ok()
}

async fn rows(scenario: &Scenario) -> Option<Blob> {
    let events = Arc::downgrade(&scenario.events);
    if let Some((_, rows)) = ROWS.with_borrow(Clone::clone).filter(|(written, _)| written.ptr_eq(&events)) {
        return Some(rows);
    }
    let (mut pieces, end) = (Vec::new(), scenario.events.ids().end);
    for first in scenario.events.ids().step_by(ROWS_PER_TURN) {
        pieces.push(joined([scenario.json_of_rows(first..end.min(first + ROWS_PER_TURN as EventId)).into()])?.into());
        TimeoutFuture::new(0).await;
    }
    let rows = joined(pieces)?;
    ROWS.set(Some((events, rows.clone())));
    Some(rows)
}

/// Of texts and other blobs.
fn joined(pieces: impl IntoIterator<Item = JsValue>) -> Option<Blob> {
    Blob::new_with_blob_sequence(&pieces.into_iter().collect::<js_sys::Array>()).ok()
}
