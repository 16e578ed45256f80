//! Work away from the main thread. Each job has a worker of its own, which ends with it and gives its memory back;
//! a [`Runner`] keeps its worker, and the events in it, for the next run.

mod inside;
mod parcel;
mod runner;

use std::{cell::Cell, rc::Rc, sync::Arc};

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::Blob;
use yew::{Callback, platform::spawn_local};

use self::parcel::{Parcel, Reply, Request};
pub use self::{inside::serve, runner::Runner};
use crate::{
    jobs::{Done, Job, Settings, pack, unpack},
    scenario::{Error, Events, Scenario},
    text::msg,
};

#[wasm_bindgen]
extern "C" {
    /// In `www/workers.js`.
    #[wasm_bindgen(js_namespace = tidemark)]
    #[derive(Clone)]
    type Worker;

    #[wasm_bindgen(constructor, js_namespace = tidemark)]
    fn new() -> Worker;

    #[wasm_bindgen(method, catch)]
    async fn ask(this: &Worker, parts: &Array, blob: Option<&Blob>, on_progress: &JsValue) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method)]
    fn stop(this: &Worker);
}

/// An error means that the worker is of no more use. A refusal is in the reply.
async fn ask(
    worker: &Worker,
    request: Parcel,
    blob: Option<&Blob>,
    on_progress: Callback<f64>,
) -> Result<Parcel, Error> {
    let on_progress = Closure::<dyn Fn(f64)>::new(move |share| on_progress.emit(share));
    match worker.ask(&request.0, blob, on_progress.as_ref()).await {
        Ok(parts) => Ok(Parcel(parts.unchecked_into())),
        Err(cause) => Err(msg!("worker-failed", cause = cause.as_string().unwrap_or_default()).into()),
    }
}

/// The large things that a job is given. The blob is read in the worker.
pub struct Input {
    pub blob: Option<Blob>,
    pub scenario: Option<Scenario>,
}

/// A job under way. Dropping it ends the job at once, and no callback follows.
pub struct Task {
    worker: Worker,
    is_cancelled: Rc<Cell<bool>>,
}

impl Drop for Task {
    fn drop(&mut self) {
        self.is_cancelled.set(true);
        self.worker.stop();
    }
}

pub fn start<J: Job>(
    job: J,
    input: Input,
    on_progress: Callback<f64>,
    on_done: Callback<Result<Done<J::Answer>, Error>>,
) -> Task {
    let task = Task { worker: Worker::new(), is_cancelled: Rc::default() };
    let (worker, is_cancelled) = (task.worker.clone(), task.is_cancelled.clone());
    spawn_local(async move {
        let outcome = work(&worker, J::NAME, pack(&job), input, on_progress).await;
        worker.stop();
        if !is_cancelled.get() {
            on_done.emit(outcome.map(|Done { answer, scenario }| Done { answer: unpack(&answer), scenario }));
        }
    });
    task
}

/// Reads a scenario file.
pub async fn read_scenario(file: Blob) -> Result<Scenario, Error> {
    let (worker, input) = (Worker::new(), Input { blob: Some(file), scenario: None });
    let outcome = work(&worker, crate::jobs::ReadScenario::NAME, Vec::new(), input, Callback::noop()).await;
    worker.stop();
    Ok(outcome?.scenario.expect("the job gives a scenario or an error"))
}

async fn work(
    worker: &Worker,
    name: &str,
    job: Vec<u8>,
    input: Input,
    on_progress: Callback<f64>,
) -> Result<Done<Vec<u8>>, Error> {
    let settings = input.scenario.as_ref().map(Settings::of);
    let request = Parcel::new(&Request::Job { name: name.to_owned(), job, settings });
    if let Some(scenario) = &input.scenario {
        request.put_in_turns(&*scenario.events).await;
    }
    let reply = ask(worker, request, input.blob.as_ref(), on_progress).await?;
    let (answer, settings) = reply.header::<Reply>()?;
    let scenario = match settings {
        Some(settings) => Some(settings.with(Arc::new(reply.take_in_turns(Events::default()).await))?),
        None => None,
    };
    Ok(Done { answer, scenario })
}
