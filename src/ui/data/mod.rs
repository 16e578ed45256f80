//! The page on which a stream comes from a file or from a recipe.

mod generator;
mod intake;
mod preview;
mod settings;

use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

pub use intake::Intake;

use super::{
    store::{Action, Store, use_store},
    views::View,
};
use crate::{
    scenario::{Scenario, link::Anchor},
    text::msg,
};
use generator::Generator;
use intake::{Uploaded, receive, receive_text};
use preview::Preview;

#[component]
pub fn YourData() -> Html {
    let uploaded: Uploaded = use_context().expect("the app provides the upload");
    html! {
        <main class="data-page">
            if let Some(upload) = &*uploaded {
                <Preview key={format!("{:?}", (upload.file.name(), upload.file.size()))} uploaded={uploaded.clone()} upload={upload.clone()} />
            } else {
                <div class="data-ways"><Opener /><Generator /></div>
            }
        </main>
    }
}

#[component]
fn Opener() -> Html {
    let (store, uploaded) = (use_store(), use_context::<Uploaded>().expect("the app provides the upload"));
    let (picker, pasted) = (use_node_ref(), use_node_ref());
    let choose = {
        let picker = picker.clone();
        move |_| picker.cast::<HtmlInputElement>().iter().for_each(|picker| picker.click())
    };
    let on_pick = {
        let (store, uploaded) = (store.clone(), uploaded.clone());
        move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            input
                .files()
                .and_then(|files| files.get(0))
                .into_iter()
                .for_each(|file| receive(&store, &uploaded, file.into()));
            input.set_value("");
        }
    };
    let read = {
        let (store, pasted) = (store.clone(), pasted.clone());
        move |_| {
            pasted.cast::<HtmlTextAreaElement>().iter().for_each(|area| receive_text(&store, &uploaded, &area.value()))
        }
    };
    html! {
        <section class="data-card">
            <h2>{ store.say(&msg!("data-open-title")) }</h2>
            <p>{ store.say(&msg!("data-open-intro")) }</p>
            <div class="drop-zone">
                <b>{ store.say(&msg!("data-drop")) }</b>
                <button class="primary" onclick={choose}>{ store.say(&msg!("data-choose")) }</button>
                <input ref={picker} type="file" hidden=true onchange={on_pick} />
                <span class="hint">{ store.say(&msg!("data-forms")) }</span>
            </div>
            <label class="stacked">
                <span>{ store.say(&msg!("data-paste")) }</span>
                <textarea ref={pasted} rows="4" wrap="off" spellcheck="false" placeholder={"time,key,value\n2026-03-15 09:00:01,s1,3.5"} />
            </label>
            <div class="data-actions"><button onclick={read}>{ store.say(&msg!("data-read")) }</button></div>
        </section>
    }
}

/// The two ways on from a stream. `None`: it is not ready.
fn open_buttons(store: &Store, scenario: Option<&Scenario>) -> Html {
    let open = |view: View, anchor: Anchor| {
        let (store, scenario) = (store.clone(), scenario.cloned());
        move |_| {
            store.send(Action::Show(view));
            scenario.iter().for_each(|scenario| store.send(Action::Open(scenario.clone(), anchor)));
        }
    };
    let disabled = scenario.is_none();
    html! {
        <>
            <button class="primary" {disabled} onclick={open(View::Tune, Anchor::End)}>{ store.say(&msg!("data-tune")) }</button>
            <button {disabled} onclick={open(View::Timeline, Anchor::Start)}>{ store.say(&msg!("data-play")) }</button>
        </>
    }
}
