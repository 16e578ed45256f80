//! One job: its code and what was read from it, beside the playground.

use std::rc::Rc;

use web_sys::HtmlElement;
use yew::prelude::*;

use super::{
    asking::{Choices, obstacles},
    changes::CodeChanges,
    listing::Listing,
    pasting::CodeForm,
    shown::{ShownJob, use_shown_job},
};
use crate::{
    app::{Action, EDITED, SaveStatus},
    reader::{self, Columns},
    scenario::{Scenario, link::Link},
    text::msg,
    ui::{
        data::{ForJob, Preview},
        files::{open, picked},
        hooks::use_of_run,
        kept_jobs,
        playground::Playground,
        storage::use_storage,
        store::{Store, use_store},
        studio::parts::{back, unsaved_warning},
    },
};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub id: String,
}

#[component]
pub fn JobScreen(Props { id }: &Props) -> Html {
    let (store, is_editing, picker) = (use_store(), use_state_eq(|| kept_jobs::typed(id).is_some()), use_node_ref());
    let (request, render) = (use_state(|| Rc::new(kept_jobs::request(id))), use_storage());
    let job = use_shown_job(id, &request);
    let ShownJob { ref reading, is_shown, is_made_up, .. } = job;
    let choose = {
        let (id, request) = (id.clone(), request.setter());
        Callback::from(move |changed: reader::Request| {
            kept_jobs::keep_choices(&id, &changed);
            request.set(Rc::new(changed));
        })
    };
    let choices = Choices { store: &store, request: &request, choose };
    let has_faults = reading.as_ref().is_some_and(|it| !it.faults.is_empty());
    let shows_picture = is_shown && !has_faults;
    let lacks_side = *use_of_run(&store.run, |run| lacks_a_side(run.scenario())) && shows_picture;
    let new_columns = reading.as_ref().map(|it| it.columns.clone()).filter(|columns| {
        shows_picture
            && !is_made_up
            && kept_jobs::columns(id, &store.scenario().events).is_some_and(|read| columns.needs_more_than(&read))
    });
    let is_saved = is_shown && store.save_status() == SaveStatus::Saved;
    use_effect_with(is_saved.then(|| store.document.id.clone()), {
        let id = id.clone();
        move |draft| draft.iter().for_each(|draft| kept_jobs::keep_draft(&id, draft))
    });
    let main = match (reading, store.upload_for_job()) {
        (Some(reading), Some(upload)) => {
            let (chosen, id, columns) = (job.chosen.clone(), id.clone(), reading.columns.clone());
            let (own, take) = (
                job.has_own_events.then(|| store.scenario().clone()),
                Callback::from(move |read: Scenario| {
                    kept_jobs::keep_columns(&id, &read.events, &columns);
                    chosen.set(Some(read));
                }),
            );
            let for_job = ForJob { columns: reading.columns.clone(), own, take };
            html! { <main class="data-page"><Preview key={format!("{:p}", upload.file.handle)} upload={upload.clone()} {for_job} /></main> }
        }
        _ if shows_picture => html! { <Playground /> },
        (Some(reading), _) if has_faults => obstacles(&choices, reading),
        _ => html! { <main class="opening-page">{ job.status.clone() }</main> },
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
        let (id, events, render) = (id.clone(), store.scenario().events.clone(), render.clone());
        move |_| {
            kept_jobs::keep_columns(&id, &events, &columns);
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
                if *is_editing && job.is_code_read {
                    <CodeForm job={id.clone()} code={request.code.clone()} on_read={on_edited}>
                        <button onclick={edits(false)}>{ store.say(&msg!("work-cancel")) }</button>
                    </CodeForm>
                } else if let Some(reading) = reading {
                    <div class="stack">
                        if !has_faults { { choices.made(reading) } }
                        if shows_picture && !is_made_up && kept_jobs::are_events_changed(id, &store.scenario().events) {
                            <p class="refusal gentle" role="status">{ store.say(&msg!("job-events-changed")) }</p>
                        }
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
    kept_jobs::copy_columns(old_id, &id);
    let mut link: Link = store.latest().studio_link.clone();
    link.set("own", id);
    link.set(EDITED, "1");
    store.send(Action::OpenStudio(link));
    true
}
