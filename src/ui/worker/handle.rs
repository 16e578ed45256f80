//! The page's side of one worker.

use std::{cell::Cell, rc::Rc, sync::Arc};

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::Blob;
use yew::{Callback, platform::spawn_local};

use super::parcel::{Parcel, Reply, Request};
use crate::{
    jobs::{Done, Job, Settings, WarmUpImport, pack, unpack},
    scenario::{Error, Events, Scenario},
    text::msg,
    ui::site_files,
};

#[wasm_bindgen]
extern "C" {
    /// In `www/workers.js`. Nothing starts until it is asked something.
    #[wasm_bindgen(js_namespace = tidemark)]
    #[derive(Clone)]
    pub type Worker;

    #[wasm_bindgen(constructor, js_namespace = tidemark)]
    pub fn new() -> Worker;

    #[wasm_bindgen(method, catch)]
    async fn ask(this: &Worker, parts: &Array, blob: Option<&Blob>, on_progress: &JsValue) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method)]
    pub fn stop(this: &Worker);

    #[wasm_bindgen(method, js_name = standBy)]
    fn stand_by(this: &Worker);
}

/// The large things that a job is given. The blob is read in the worker.
pub struct Input {
    pub blob: Option<Blob>,
    pub scenario: Option<Scenario>,
}

impl Worker {
    /// An error means that the worker is of no more use. A refusal is in the reply.
    pub(super) async fn exchange(
        &self,
        request: Parcel,
        blob: Option<&Blob>,
        on_progress: Callback<f64>,
    ) -> Result<Parcel, Error> {
        let on_progress = Closure::<dyn Fn(f64)>::new(move |share| on_progress.emit(share));
        match self.ask(&request.parts, blob, on_progress.as_ref()).await {
            Ok(parts) => site_files::load_more_messages()
                .await
                .map(|()| parts.unchecked_into::<Array>().into())
                .map_err(Error::from),
            Err(cause) => Err(site_files::failure(&cause, |cause| msg!("worker-failed", cause = cause)).into()),
        }
    }

    /// Has a worker stand ready for a file. Once is enough, since the optimised code lasts as long as the page. Whoever
    /// asks that worker next reports a failure.
    pub fn warm_up() {
        thread_local! { static HAS_BEGUN: Cell<bool> = const { Cell::new(false) }; }
        if HAS_BEGUN.replace(true) {
            return;
        }
        spawn_local(async {
            let (worker, input) = (Self::new(), Input { blob: None, scenario: None });
            match worker.work(WarmUpImport::NAME, pack(&WarmUpImport), input, Callback::noop()).await {
                Ok(_) => worker.stand_by(),
                Err(_) => worker.stop(),
            }
        });
    }

    /// Does one job, and ends.
    pub async fn finish<J: Job>(
        &self,
        job: J,
        input: Input,
        on_progress: Callback<f64>,
    ) -> Result<Done<J::Answer>, Error> {
        let outcome = self.work(J::NAME, pack(&job), input, on_progress).await;
        self.stop();
        outcome.map(|Done { answer, scenario }| Done { answer: unpack(&answer), scenario })
    }

    async fn work(
        &self,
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
        let reply = self.exchange(request, input.blob.as_ref(), on_progress).await?;
        let (answer, settings) = reply.header::<Reply>()?;
        let scenario = match settings {
            Some(settings) => Some(settings.with(Arc::new(reply.take_in_turns(Events::default()).await))?),
            None => None,
        };
        Ok(Done { answer, scenario })
    }
}

/// A job under way. Dropping it ends the job at once, and no callback follows.
pub struct Task {
    worker: Worker,
    is_cancelled: Rc<Cell<bool>>,
}

impl Task {
    pub fn start<J: Job>(
        job: J,
        input: Input,
        on_progress: Callback<f64>,
        on_done: Callback<Result<Done<J::Answer>, Error>>,
    ) -> Self {
        let task = Self { worker: Worker::new(), is_cancelled: Rc::default() };
        let (worker, is_cancelled) = (task.worker.clone(), task.is_cancelled.clone());
        spawn_local(async move {
            let outcome = worker.finish(job, input, on_progress).await;
            if !is_cancelled.get() {
                on_done.emit(outcome);
            }
        });
        task
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.is_cancelled.set(true);
        self.worker.stop();
    }
}
