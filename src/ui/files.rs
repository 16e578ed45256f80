//! Where scenarios come from: the examples, and files.

use std::rc::Rc;

use gloo::file::File;
use web_sys::HtmlInputElement;
use yew::{platform::spawn_local, prelude::*};

use super::{
    browser::{download, download_blob},
    scenario_blob::scenario_blob,
    store::use_store,
};
use crate::{
    app::{Action, UserFile},
    course::examples,
    scenario::{Anchor, Scenario, link::is_far_too_large},
    text::msg,
};

#[component]
pub fn ExampleItems() -> Html {
    let store = use_store();
    let examples = use_memo((), |()| examples());
    let groups = examples.chunk_by(|a, b| a.group() == b.group()).map(|group| {
        let items = group.iter().map(|example| {
            let open = store.sends(Action::Open(example.scenario(store.language()), Anchor::Start, None));
            html! { <button class="item" onclick={open}>{ example.title(store.language()) }</button> }
        });
        html! { <section><h2>{ store.say(&group[0].group()) }</h2>{ for items }</section> }
    });
    html! { <div class="example-groups">{ for groups }</div> }
}

pub fn save(scenario: &Scenario) {
    let (name, scenario) = (file_name(scenario, "json"), scenario.clone());
    spawn_local(async move {
        match if is_far_too_large(&scenario) { scenario_blob(&scenario).await } else { None } {
            Some(blob) => download_blob(&name, blob.into()),
            None => download(&name, "application/json", &scenario.to_json()),
        }
    });
}

pub fn file_name(scenario: &Scenario, extension: &str) -> String {
    file_named(&scenario.handout.title, extension)
}

/// The title, where it makes a harmless name.
pub fn file_named(title: &str, extension: &str) -> String {
    let words = title.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect();
    format!("{}.{extension}", if stem.is_empty() { "tidemark" } else { &stem })
}

#[component]
pub fn FileItems() -> Html {
    let store = use_store();
    let scenario = store.scenario().clone();
    let choose = |_| {
        let picker = gloo::utils::document().get_element_by_id("scenario-picker");
        picker.into_iter().for_each(|picker| wasm_bindgen::JsCast::unchecked_into::<HtmlInputElement>(picker).click());
    };
    html! {
        <>
            <button class="item" onclick={choose}>{ store.say(&msg!("file-open")) }</button>
            <button class="item" onclick={move |_| save(&scenario)}>{ store.say(&msg!("file-save")) }</button>
        </>
    }
}

/// It stands outside the menu, which closes before a file has been chosen.
#[component]
pub fn ScenarioPicker() -> Html {
    let store = use_store();
    // A broken scenario must get its own error, so only a file of another kind is tried as events.
    let open_any = |file: File| {
        let is_json = file.name().to_ascii_lowercase().ends_with(".json");
        open(file, !is_json)
    };
    let on_change = move |event: Event| picked(&event).into_iter().for_each(|file| store.send(open_any(file)));
    html! { <input id="scenario-picker" type="file" accept=".json,application/json" hidden=true onchange={on_change} /> }
}

/// Takes the file out of the input that an event came from, so that the same one can be chosen again.
pub fn picked(event: &Event) -> Option<File> {
    let input: HtmlInputElement = event.target_unchecked_into();
    let file = input.files()?.get(0);
    input.set_value("");
    file.map(File::from)
}

pub fn open(file: File, may_hold_events: bool) -> Action {
    Action::OpenFile { file: UserFile { name: file.name(), is_pasted: false, handle: Rc::new(file) }, may_hold_events }
}
