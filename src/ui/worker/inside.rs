//! The worker's side.

use std::{
    cell::{Cell, RefCell},
    sync::Arc,
};

use js_sys::{Array, Date, Function};
use wasm_bindgen::JsValue;

use super::parcel::{Parcel, Reply, Request};
use crate::{
    jobs::{self, Done, Given, Settings},
    run::{StreamIndex, simulate_with_progress},
    scenario::{Error, Events},
};

const REPORT_EVERY_MS: f64 = 250.0;

thread_local! {
    static EVENTS: RefCell<Arc<Events>> = RefCell::default();
    /// Of the last run that was sent.
    static INDEX: RefCell<Option<Arc<StreamIndex>>> = RefCell::default();
}

/// Answers one request of the page. `bytes` are those of its file, if it has one.
pub fn serve(request: &Array, bytes: Vec<u8>, progress: &Function) -> Array {
    let mut progress = |share: f64| _ = progress.call1(&JsValue::NULL, &share.into());
    answer(&request.clone().into(), bytes, &mut progress).unwrap_or_else(|error| Parcel::new(&Reply::Err(error))).parts
}

fn answer(request: &Parcel, bytes: Vec<u8>, progress: &mut dyn FnMut(f64)) -> Result<Parcel, Error> {
    if request.has_columns() {
        // The old events go first, so that the new can have their place.
        drop((EVENTS.take(), INDEX.take()));
        EVENTS.set(Arc::new(request.take(Events::default())));
    }
    let events = EVENTS.with_borrow(Arc::clone);
    match request.header() {
        Request::Run { settings, keeps_index, through_ms } => {
            // Each report renders the page, so a quick run sends none.
            let (last_ms, progress) = (Cell::new(Date::now()), RefCell::new(progress));
            let report = |share| {
                if Date::now() - last_ms.get() >= REPORT_EVERY_MS {
                    last_ms.set(Date::now());
                    progress.borrow_mut()(share);
                }
            };
            let known = INDEX.with_borrow(Clone::clone).filter(|_| keeps_index);
            let run = simulate_with_progress(&settings.with(events)?, known, through_ms, &report)?;
            let reply = Parcel::new(&Reply::Ok((Vec::new(), None)));
            INDEX.set(Some(run.stream_index().clone()));
            if !keeps_index {
                reply.put(&**run.stream_index());
            }
            reply.put(&run);
            Ok(reply)
        }
        Request::Job { name, job, settings } => {
            let scenario = settings.map(|settings| settings.with(events)).transpose()?;
            let Done { answer, scenario } = jobs::work(&name, &job, Given { bytes, scenario }, progress)?;
            let reply = Parcel::new(&Reply::Ok((answer, scenario.as_ref().map(Settings::of))));
            scenario.into_iter().for_each(|scenario| reply.put(&*scenario.events));
            Ok(reply)
        }
    }
}
