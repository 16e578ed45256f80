//! One job: has its code read, and keeps the playground's document in step with that reading.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use web_sys::HtmlElement;
use yew::prelude::*;

use super::{
    asking::{Choices, obstacles},
    changes::CodeChanges,
    listing::Listing,
    pasting::CodeForm,
};
use crate::{
    app::{Action, EDITED, SHOWN, SaveStatus},
    jobs::ReadCode,
    reader::{self, Columns, with_tuning},
    scenario::{Events, Scenario, link::Link},
    text::msg,
    ui::{
        data::{ForJob, Preview},
        files::{open, picked},
        hooks::{Request, use_job, use_of_run},
        kept_jobs,
        playground::Playground,
        storage::use_storage,
        store::{Store, use_store},
        studio::parts::{back, unsaved_warning},
    },
};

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

#[derive(Properties, PartialEq)]
pub struct Props {
    pub id: String,
}

#[component]
pub fn JobScreen(Props { id }: &Props) -> Html {
    let (store, is_editing, picker) = (use_store(), use_state_eq(|| kept_jobs::typed(id).is_some()), use_node_ref());
    let (request, render) = (use_state(|| Rc::new(kept_jobs::request(id))), use_storage());
    // Events that have been chosen, until the document has them.
    let chosen = use_state(|| None::<Scenario>);
    let reading_name = kept_jobs::reading_name(id, &request);
    let is_shown = store.studio_link.get(SHOWN) == Some(&reading_name) && chosen.is_none();
    let is_loaded = use_mut_ref(|| false);
    *is_loaded.borrow_mut() |= store.opening.is_none();
    let is_loaded = *is_loaded.borrow();
    // Undo can bring back the made-up stream of an earlier reading, so those are all remembered.
    let sampled = use_job(Request { job: ReadCode((**request).clone()), blob: None, scenario: None });
    let sample = sampled.latest().and_then(|(_, done)| Some(done.scenario.as_ref()?.events.clone()));
    let mut earlier = EARLIER.take();
    earlier.samples.extend(sample.filter(|it| !earlier.samples.contains(it)));
    let is_made_up = earlier.samples.contains(&store.scenario().events);
    // Tuning must not have the code read again, so the document's events are taken only when the question changes.
    let has_own_events = store.shown_job().is_some() && !is_made_up;
    let events = use_memo((reading_name.clone(), (*chosen).clone(), is_loaded), |(_, chosen, _)| {
        chosen.clone().or_else(|| has_own_events.then(|| store.scenario().clone()))
    });
    let work = use_job(Request { job: ReadCode((**request).clone()), blob: None, scenario: (*events).clone() });
    let read = work.fresh().filter(|_| is_loaded).and_then(|done| done.scenario.clone());
    if let Some(read) = sampled.fresh().and_then(|done| done.scenario.as_ref()).filter(|_| is_shown) {
        earlier.untuned = Some((request.pipeline, read.with_events(Default::default())));
    }
    let untuned =
        earlier.untuned.clone().filter(|(pipeline, _)| *pipeline == request.pipeline && store.shown_job().is_some());
    EARLIER.set(earlier);
    use_effect_with(read.filter(|_| !is_shown), {
        let (store, has_own_events, chosen, name) = (store.clone(), chosen.is_some(), chosen.setter(), id.clone());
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
    let choose = {
        let (id, request) = (id.clone(), request.setter());
        Callback::from(move |changed: reader::Request| {
            kept_jobs::keep_choices(&id, &changed);
            request.set(Rc::new(changed));
        })
    };
    let choices = Choices { store: &store, request: &request, choose };
    let has_faults = reading.as_ref().is_some_and(|it| !it.faults.is_empty());
    let shows_picture = is_shown && is_loaded && !has_faults;
    let lacks_side = *use_of_run(&store.run, |run| lacks_a_side(run.scenario())) && shows_picture;
    let new_columns = reading.as_ref().map(|it| it.columns.clone()).filter(|columns| {
        shows_picture && !is_made_up && kept_jobs::columns(id).is_some_and(|read| columns.needs_more_than(&read))
    });
    let is_saved = is_shown && is_loaded && store.save_status() == SaveStatus::Saved;
    use_effect_with(is_saved.then(|| store.document.id.clone()), {
        let id = id.clone();
        move |draft| draft.iter().for_each(|draft| kept_jobs::keep_draft(&id, draft))
    });
    let main = match (&reading, store.upload_for_job()) {
        (Some(reading), Some(upload)) => {
            let (chosen, id, columns) = (chosen.setter(), id.clone(), reading.columns.clone());
            let (own, take) = (
                has_own_events.then(|| store.scenario().clone()),
                Callback::from(move |events| {
                    kept_jobs::keep_columns(&id, &columns);
                    chosen.set(Some(events));
                }),
            );
            let for_job = ForJob { columns: reading.columns.clone(), own, take };
            html! { <main class="data-page"><Preview key={format!("{:p}", upload.file.handle)} upload={upload.clone()} {for_job} /></main> }
        }
        _ if shows_picture => html! { <Playground /> },
        (Some(reading), _) if has_faults => obstacles(&choices, reading),
        _ => html! { <main class="opening-page">{ work.status.clone() }</main> },
    };

    let edits = |is_on: bool| {
        let (id, is_editing) = (id.clone(), is_editing.setter());
        Callback::from(move |_: MouseEvent| {
            kept_jobs::keep_typed(&id, None);
            is_editing.set(is_on);
        })
    };
    let on_edited = {
        let (store, id, request, is_editing) = (store.clone(), id.clone(), (*request).clone(), is_editing.setter());
        move |code: String| is_editing.set(!open_edited(&store, &id, &request, &code))
    };
    let keeps_events = |columns: Columns| {
        let (id, render) = (id.clone(), render.clone());
        move |_| {
            kept_jobs::keep_columns(&id, &columns);
            render.emit(());
        }
    };
    let (own_picker, send) = (picker.clone(), store.sender());
    let pick =
        Callback::from(move |_: MouseEvent| own_picker.cast::<HtmlElement>().iter().for_each(HtmlElement::click));
    html! {
        <div class={classes!("builder", "job", (is_made_up || lacks_side || new_columns.is_some()).then_some("undiagnosed"))}>
            <aside class="builder-side" aria-label={store.say(&msg!("job-code"))}>
                <div class="data-actions">
                    { back(&store, &msg!("job-title"), "tool=job") }
                    if !*is_editing {
                        <span class="moves">
                            <button class="quiet" onclick={edits(true)}>{ store.say(&msg!("job-edit")) }</button>
                            if store.shown_job().is_some() {
                                <button class="quiet" onclick={&pick}>{ store.say(&msg!("job-use-events")) }</button>
                            }
                        </span>
                    }
                    <input ref={picker} type="file" hidden=true onchange={move |event: Event| picked(&event).into_iter().for_each(|file| send.emit(open(file, true)))} />
                </div>
                <div>
                    { unsaved_warning(&store) }
                    if lacks_side {
                        <p class="refusal gentle about-events" role="status">
                            { store.say(&msg!("job-lacks-side")) }{ " " }
                            <button onclick={&pick}>{ store.say(&msg!("job-choose-other-side")) }</button>
                        </p>
                    } else if let Some(columns) = new_columns {
                        <p class="refusal gentle about-events" role="status">
                            { store.say(&msg!("job-other-fields")) }{ " " }
                            <button onclick={&pick}>{ store.say(&msg!("job-choose-again")) }</button>{ " " }
                            <button onclick={keeps_events(columns)}>{ store.say(&msg!("job-keep-events")) }</button>
                        </p>
                    }
                </div>
                // Until the old code has been read, what was tuned cannot be told from what it says.
                if *is_editing && sampled.latest().is_some() {
                    <CodeForm job={id.clone()} code={request.code.clone()} on_read={on_edited}>
                        <button onclick={edits(false)}>{ store.say(&msg!("work-cancel")) }</button>
                    </CodeForm>
                } else if let Some(reading) = &reading {
                    <div class="stack">
                        if !has_faults { { choices.made(reading) } }
                        if shows_picture { <CodeChanges request={(*request).clone()} /> }
                    </div>
                    <Listing request={(*request).clone()} reading={reading.clone()} />
                }
            </aside>
            { main }
            if is_made_up && shows_picture && store.upload_for_job().is_none() {
                <p class="made-up">{ store.say(&msg!("reader-sample")) }{ " " }<button class="link" onclick={&pick}>{ store.say(&msg!("job-use-events")) }</button></p>
            }
        </div>
    }
}

fn lacks_a_side(scenario: &Scenario) -> bool {
    let events = &scenario.events;
    scenario.is_join() && [0, 1].into_iter().any(|side| events.ids().rev().all(|id| events.source(id) != side))
}

/// Edited code is another job, so Back leads to the old one. It takes over the answers, and a copy of the document.
fn open_edited(store: &Store, old_id: &str, request: &reader::Request, code: &str) -> bool {
    let id = match kept_jobs::add(code) {
        Ok(id) => id,
        Err(cause) => {
            store.send(Action::Complain(cause));
            return false;
        }
    };
    kept_jobs::keep_choices(&id, &reader::Request { answers: request.answers.clone(), ..Default::default() });
    kept_jobs::columns(old_id).iter().for_each(|columns| kept_jobs::keep_columns(&id, columns));
    let mut link: Link = store.latest().studio_link.clone();
    link.set("own", id);
    link.set(EDITED, "1");
    store.send(Action::OpenStudio(link));
    true
}
