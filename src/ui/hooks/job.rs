//! Keeps a job's answer up to date with what is asked, with progress and a way to cancel.

use std::{cell::RefCell, rc::Rc};

use gloo::timers::callback::Timeout;
use web_sys::Blob;
use yew::prelude::*;

use crate::{
    jobs::{Done, Job},
    scenario::{Error, Scenario},
    text::msg,
    ui::{
        store::use_store,
        worker::{Input, Task},
    },
};

/// A slider asks anew with every move, and each job starts a worker.
const SETTLE_MS: u32 = 80;
/// A long stream is copied to that worker, which would also take a core from the run of the next move.
const EVENTS_PER_FURTHER_MS: u32 = 2000;

#[derive(Clone, PartialEq)]
pub struct Request<J> {
    pub job: J,
    pub blob: Option<Blob>,
    pub scenario: Option<Scenario>,
}

impl<J> Request<J> {
    pub fn about(scenario: Scenario, job: J) -> Self {
        Self { job, blob: None, scenario: Some(scenario) }
    }
}

type Outcome<J> = (Request<J>, Result<Done<<J as Job>::Answer>, Error>);

pub struct Work<J: Job> {
    /// It stays while the next is worked out, so that the page does not flicker.
    latest: Option<Rc<Outcome<J>>>,
    pub is_stale: bool,
    /// The progress with its button, or why the job failed.
    pub status: Html,
}

impl<J: Job> Work<J> {
    /// The latest answer, with what it answers.
    pub fn latest(&self) -> Option<(&Request<J>, &Done<J::Answer>)> {
        let (request, outcome) = self.latest.as_deref()?;
        Some((request, outcome.as_ref().ok()?))
    }

    /// The answer to what is asked now.
    pub fn fresh(&self) -> Option<&Done<J::Answer>> {
        self.latest().filter(|_| !self.is_stale).map(|(_, done)| done)
    }
}

#[hook]
pub fn use_job<J>(request: Request<J>) -> Work<J>
where
    J: Job + Clone + PartialEq,
{
    let store = use_store();
    let latest = use_state(|| None::<Rc<Outcome<J>>>);
    let (percent, cancelled) = (use_state_eq(|| 0_u8), use_state_eq(|| None::<Request<J>>));
    let is_stale = latest.as_ref().is_none_or(|latest| latest.0 != request);
    let is_cancelled = cancelled.as_ref() == Some(&request);
    use_effect_with((is_stale && !is_cancelled).then(|| request.clone()), {
        let events = request.scenario.as_ref().map_or(0, |scenario| scenario.events.len() as u32);
        let wait_ms = latest.is_some().then_some(SETTLE_MS + events / EVENTS_PER_FURTHER_MS);
        let (latest, percent) = (latest.setter(), percent.setter());
        move |request| {
            percent.set(0);
            let task = Rc::new(RefCell::new(None));
            let slot = task.clone();
            let timer = request.clone().and_then(|request| {
                let start = move || {
                    let Request { job, blob, scenario } = request.clone();
                    let on_progress = Callback::from(move |share: f64| percent.set((share * 100.0) as u8));
                    let on_done = Callback::from(move |outcome| latest.set(Some(Rc::new((request.clone(), outcome)))));
                    slot.replace(Some(Task::start(job, Input { blob, scenario }, on_progress, on_done)));
                };
                match wait_ms {
                    Some(wait_ms) => Some(Timeout::new(wait_ms, start)),
                    None => {
                        start();
                        None
                    }
                }
            });
            move || drop((timer, task))
        }
    });
    let status = match latest.as_deref() {
        _ if is_stale => {
            let (state, action) = if is_cancelled {
                (msg!("work-cancelled"), msg!("work-resume"))
            } else {
                (msg!("work-running"), msg!("work-cancel"))
            };
            let toggle = move |_| cancelled.set((!is_cancelled).then(|| request.clone()));
            html! {
                <div class="work">
                    <span role="status">{ store.say(&state) }</span>
                    <progress max="100" value={percent.to_string()} aria-label={store.say(&state)} hidden={is_cancelled} />
                    <button onclick={toggle}>{ store.say(&action) }</button>
                </div>
            }
        }
        Some((_, Err(error))) => {
            let latest = latest.setter();
            html! {
                <p class="refusal" role="alert">
                    { store.say(&error.message()) }{ " " }
                    <button class="link" onclick={move |_| latest.set(None)}>{ store.say(&msg!("work-retry")) }</button>
                </p>
            }
        }
        _ => Html::default(),
    };
    // After Cancel no new answer is on its way, and the old one must not pass for it.
    Work { latest: (*latest).clone().filter(|_| !(is_stale && is_cancelled)), is_stale, status }
}
