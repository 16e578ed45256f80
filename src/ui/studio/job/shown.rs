//! Has a job's code read, and keeps the playground's document in step with that reading.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use yew::prelude::*;

use crate::{
    app::{Action, SHOWN},
    jobs::ReadCode,
    reader::{self, Reading, with_tuning},
    scenario::{Events, Scenario},
    ui::{
        hooks::{Request, use_job},
        kept_jobs,
        store::use_store,
    },
};

pub struct ShownJob {
    pub reading: Option<Rc<Reading>>,
    /// Whether the document is of this reading.
    pub is_shown: bool,
    /// Whether the document's events are a sample that the reader made up.
    pub is_made_up: bool,
    pub has_own_events: bool,
    /// Whether the settings that the code itself has are known.
    pub is_code_read: bool,
    /// Takes the events that the job is to run on.
    pub chosen: UseStateSetter<Option<Scenario>>,
    /// The progress of the reading, or why it failed.
    pub status: Html,
}

/// What the readings so far have given. It outlasts the screen, since edited code is another job with a screen of its own.
#[derive(Default)]
struct Earlier {
    samples: Vec<Arc<Events>>,
    /// The settings of the reading that is shown, with its pipeline.
    untuned: Option<(Option<usize>, Scenario)>,
}

thread_local! {
    static EARLIER: RefCell<Earlier> = RefCell::default();
}

#[hook]
pub fn use_shown_job(id: &str, request: &reader::Request) -> ShownJob {
    let store = use_store();
    // Events that have been chosen, until the document has them.
    let chosen = use_state(|| None::<Scenario>);
    let reading_name = kept_jobs::reading_name(id, request);
    let is_shown = store.studio_link.get(SHOWN) == Some(&reading_name) && chosen.is_none();
    let is_loaded = use_mut_ref(|| false);
    *is_loaded.borrow_mut() |= store.opening.is_none();
    let is_loaded = *is_loaded.borrow();
    // Undo can bring back the made-up stream of an earlier reading, so those are all remembered.
    let sampled = use_job(Request { job: ReadCode(request.clone()), blob: None, scenario: None });
    let sample = sampled.latest().and_then(|(_, done)| Some(done.scenario.as_ref()?.events.clone()));
    let mut earlier = EARLIER.take();
    earlier.samples.extend(sample.filter(|it| !earlier.samples.contains(it)));
    let is_made_up = earlier.samples.contains(&store.scenario().events);
    // Tuning must not have the code read again, so the document's events are taken only when the question changes.
    let has_own_events = store.shown_job().is_some() && !is_made_up;
    let events = use_memo((reading_name.clone(), (*chosen).clone(), is_loaded), |(_, chosen, _)| {
        chosen.clone().or_else(|| has_own_events.then(|| store.scenario().clone()))
    });
    let work = use_job(Request { job: ReadCode(request.clone()), blob: None, scenario: (*events).clone() });
    let read = work.fresh().filter(|_| is_loaded).and_then(|done| done.scenario.clone());
    if let Some(read) = sampled.fresh().and_then(|done| done.scenario.as_ref()).filter(|_| is_shown) {
        earlier.untuned = Some((request.pipeline, read.with_events(Default::default())));
    }
    let untuned =
        earlier.untuned.clone().filter(|(pipeline, _)| *pipeline == request.pipeline && store.shown_job().is_some());
    EARLIER.set(earlier);
    use_effect_with(read.filter(|_| !is_shown), {
        let (store, has_own_events, chosen, name) = (store.clone(), chosen.is_some(), chosen.setter(), id.to_owned());
        move |due| {
            let Some(read) = due else { return };
            let scenario =
                untuned.map_or(read.clone(), |(_, before)| with_tuning(read, &before, store.latest().scenario()));
            store.send(Action::ShowJob {
                scenario,
                has_own_events,
                reading: reading_name,
                name: kept_jobs::name(&name),
            });
            chosen.set(None);
        }
    });

    let reading =
        if is_made_up && is_shown { &sampled } else { &work }.latest().map(|(_, done)| Rc::new(done.answer.clone()));
    ShownJob {
        reading,
        is_shown: is_shown && is_loaded,
        is_made_up,
        has_own_events,
        is_code_read: sampled.latest().is_some(),
        chosen: chosen.setter(),
        status: work.status,
    }
}
