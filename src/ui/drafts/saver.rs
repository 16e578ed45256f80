//! Writes drafts in the background, one after another.

use std::cell::{Cell, RefCell};

use gloo::timers::future::TimeoutFuture;
use yew::{Callback, platform::spawn_local};

use super::database::{self, Draft};
use crate::{scenario::Scenario, ui::scenario_blob::scenario_blob};

/// Changes that come closer together than this are saved as one.
const GATHER_MS: u32 = 200;

thread_local! {
    /// The newest scenario of each draft that is not yet stored.
    static QUEUE: RefCell<Vec<(String, Scenario)>> = RefCell::default();
    static IS_WRITING: Cell<bool> = const { Cell::new(false) };
    static HAS_WARNED: Cell<bool> = const { Cell::new(false) };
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
    let file = scenario_blob(scenario).await?;
    let (title, events) = (scenario.handout.title.clone(), scenario.events.len() as u32);
    database::put(&Draft { id, title, events, saved_ms: js_sys::Date::now(), file }).await.ok()
}
