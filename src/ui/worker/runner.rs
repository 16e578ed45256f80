//! Runs large scenarios one after another. While one runs only the newest request is kept, so a slider never queues.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    sync::{Arc, Weak},
};

use js_sys::Date;
use yew::{Callback, platform::spawn_local};

use super::{
    handle::Worker,
    parcel::{Parcel, Reply, Request},
};
use crate::{
    jobs::Settings,
    run::{Run, StreamIndex},
    scenario::{Error, Events, Scenario},
};

/// A run that is still going after this long is ended for a newer one. Shorter ones finish, to be shown on the way.
const PATIENCE_MS: f64 = 700.0;

/// Each request has a tag, which comes back with its run. Dropping the runner ends its worker.
pub struct Runner<Tag>(Rc<Shared<Tag>>);

struct Shared<Tag> {
    on_run: Callback<(Tag, Result<Rc<Run>, Error>)>,
    on_progress: Callback<f64>,
    waiting: Cell<Option<(Tag, Scenario, Option<i64>)>>,
    busy_since_ms: Cell<Option<f64>>,
    last_run_ms: Cell<f64>,
    /// With the events that it has.
    worker: RefCell<Option<(Worker, Weak<Events>)>>,
    /// The runs that it has given out. The memory of one that nobody holds any more serves the next, since freeing and
    /// allocating such large blocks would fragment the heap.
    given: RefCell<Vec<Rc<Run>>>,
}

impl<Tag: 'static> Runner<Tag> {
    pub fn new(on_run: Callback<(Tag, Result<Rc<Run>, Error>)>, on_progress: Callback<f64>) -> Self {
        Self(Rc::new(Shared {
            on_run,
            on_progress,
            waiting: Cell::default(),
            busy_since_ms: Cell::default(),
            last_run_ms: Cell::default(),
            worker: RefCell::default(),
            given: RefCell::default(),
        }))
    }

    /// With `through_ms` the run is partial.
    pub fn request(&self, tag: Tag, scenario: Scenario, through_ms: Option<i64>) {
        self.0.waiting.set(Some((tag, scenario, through_ms)));
        match self.0.busy_since_ms.get() {
            Some(since_ms) if Date::now() - since_ms > PATIENCE_MS => self.0.end_worker(),
            Some(_) => {}
            None => {
                self.0.busy_since_ms.set(Some(Date::now()));
                spawn_local(self.0.clone().run_waiting());
            }
        }
    }
}

impl<Tag> Runner<Tag> {
    /// How long the run under way has taken so far.
    pub fn busy_ms(&self) -> Option<f64> {
        self.0.busy_since_ms.get().map(|since_ms| Date::now() - since_ms)
    }

    /// How long the last run took to finish, or to be given up.
    pub fn last_run_ms(&self) -> f64 {
        self.0.last_run_ms.get()
    }

    /// Gives up the run under way, and the one that waits.
    pub fn stop(&self) {
        self.0.waiting.take();
        self.0.end_worker();
    }
}

impl<Tag> Drop for Runner<Tag> {
    fn drop(&mut self) {
        self.stop();
    }
}

impl<Tag> Shared<Tag> {
    async fn run_waiting(self: Rc<Self>) {
        while let Some((tag, scenario, through_ms)) = self.waiting.take() {
            let start_ms = Date::now();
            self.busy_since_ms.set(Some(start_ms));
            let answer = self.ask_for(&scenario, through_ms).await;
            self.last_run_ms.set(Date::now() - start_ms);
            let outcome = match answer {
                Ok((reply, index)) => match reply.header::<Reply>() {
                    Ok(_) => Ok(self.take_run(&reply, &scenario, index).await),
                    Err(refusal) => Err(refusal),
                },
                // It was ended on purpose.
                Err(_) if self.worker.borrow().is_none() => continue,
                Err(failure) => {
                    self.end_worker();
                    Err(failure)
                }
            };
            self.on_run.emit((tag, outcome));
        }
        self.busy_since_ms.set(None);
    }

    async fn take_run(&self, reply: &Parcel, scenario: &Scenario, index: Option<Arc<StreamIndex>>) -> Rc<Run> {
        let index = match index {
            Some(kept) => kept,
            None => Arc::new(reply.take_in_turns(StreamIndex::default()).await),
        };
        let (spent, held): (Vec<_>, _) = self.given.take().into_iter().partition(|run| Rc::strong_count(run) == 1);
        self.given.replace(held);
        let spent = spent.into_iter().find_map(Rc::into_inner);
        let run = Rc::new(reply.take_in_turns(Run::blank(scenario.clone(), index, spent)).await);
        self.given.borrow_mut().push(run.clone());
        run
    }

    /// With the index that the reply leaves out, since the last run that was given has it.
    async fn ask_for(
        &self,
        scenario: &Scenario,
        through_ms: Option<i64>,
    ) -> Result<(Parcel, Option<Arc<StreamIndex>>), Error> {
        let (worker, known) = self.worker.take().unwrap_or_else(|| (Worker::new(), Weak::new()));
        let events = Arc::downgrade(&scenario.events);
        self.worker.replace(Some((worker.clone(), events.clone())));
        let index = self
            .given
            .borrow()
            .last()
            .filter(|run| StreamIndex::is_same(run.scenario(), scenario))
            .map(|run| run.stream_index().clone());
        let request =
            Parcel::new(&Request::Run { settings: Settings::of(scenario), keeps_index: index.is_some(), through_ms });
        if !known.ptr_eq(&events) {
            request.put_in_turns(&*scenario.events).await;
        }
        Ok((worker.exchange(request, None, self.on_progress.clone()).await?, index))
    }

    fn end_worker(&self) {
        self.worker.take().into_iter().for_each(|(worker, _)| worker.stop());
    }
}
