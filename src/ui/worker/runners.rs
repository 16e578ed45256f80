//! Makes whole runs in one worker and, while those are slow, partial runs in a second. A worker cannot be interrupted,
//! so in the same one a partial run would wait for the whole run of the slider's last position.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use gloo::timers::future::TimeoutFuture;
use yew::{Callback, platform::spawn_local};

use super::runner::Runner;
use crate::{
    app::{Action, Reply, RequestId},
    scenario::Scenario,
};

/// A run that is quicker than this seems to come at once, and is not worth a second copy of the events.
const SLOW_MS: f64 = 100.0;
const LOOK_EVERY_MS: u32 = 25;

pub struct Runners {
    send: Callback<Action>,
    whole: Runner<RequestId>,
    partial: RefCell<Option<Runner<RequestId>>>,
    latest: Cell<Option<RequestId>>,
}

impl Runners {
    pub fn new(send: Callback<Action>) -> Rc<Self> {
        let on_run = send.reform(|(request, run)| Action::Reply(request, Reply::Run(run)));
        let whole = Runner::new(on_run, send.reform(Action::RunProgress));
        Rc::new(Self { send, whole, partial: RefCell::default(), latest: Cell::default() })
    }

    pub fn request(self: &Rc<Self>, request: RequestId, scenario: Scenario, through_ms: Option<i64>) {
        if through_ms.is_none() || self.whole.last_run_ms().max(self.whole.busy_ms().unwrap_or(0.0)) < SLOW_MS {
            self.partial.take();
        }
        self.latest.set(Some(request));
        self.whole.request(request, scenario.clone(), None);
        if through_ms.is_some() {
            spawn_local(self.clone().run_partial_if_slow(request, scenario, through_ms));
        }
    }

    pub fn stop(&self) {
        self.latest.take();
        self.partial.take();
        self.whole.stop();
    }

    async fn run_partial_if_slow(self: Rc<Self>, request: RequestId, scenario: Scenario, through_ms: Option<i64>) {
        while let Some(busy_ms) = self.whole.busy_ms().filter(|_| self.latest.get() == Some(request)) {
            if busy_ms >= SLOW_MS || self.partial.borrow().is_some() {
                let mut partial = self.partial.borrow_mut();
                return partial.get_or_insert_with(|| self.new_partial()).request(request, scenario, through_ms);
            }
            TimeoutFuture::new(LOOK_EVERY_MS).await;
        }
    }

    /// It keeps quiet about a failure, which the whole run will report if it matters.
    fn new_partial(&self) -> Runner<RequestId> {
        let send = self.send.clone();
        let on_run = move |(request, run)| {
            if let Ok(run) = run {
                send.emit(Action::Reply(request, Reply::PartialRun(run)));
            }
        };
        Runner::new(Callback::from(on_run), Callback::noop())
    }
}
