//! Where scenarios come from: the examples, and files.

use gloo::file::{File, futures::read_as_text};
use web_sys::HtmlInputElement;
use yew::{platform::spawn_local, prelude::*};

use super::{
    browser::{download, download_blob},
    scenario_blob::scenario_blob,
    store::{Action, Store, use_store},
    worker::read_scenario,
};
use crate::{
    course::examples,
    scenario::{
        Scenario,
        limits::MAX_FILE_BYTES,
        link::{Anchor, is_far_too_large},
    },
    text::{Message, msg},
};

/// About 7,000 events, or 10 ms.
const MOST_BYTES_READ_IN_PAGE: u64 = 500_000;

#[component]
pub fn ExampleItems() -> Html {
    let store = use_store();
    let examples = use_memo((), |()| examples());
    let groups = examples.chunk_by(|a, b| a.group() == b.group()).map(|group| {
        let items = group.iter().map(|example| {
            let open = store.sends(Action::Open(example.scenario(store.language()), Anchor::Start));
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

/// The title, where it makes a harmless name.
pub fn file_name(scenario: &Scenario, extension: &str) -> String {
    let words =
        scenario.handout.title.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect();
    format!("{}.{extension}", if stem.is_empty() { "tidemark" } else { &stem })
}

#[component]
pub fn FileItems() -> Html {
    let store = use_store();
    let scenario = store.scenario.clone();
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
    let on_change = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        input.files().and_then(|files| files.get(0)).into_iter().for_each(|file| open(&store, file.into()));
        // The same file can then be chosen again.
        input.set_value("");
    };
    html! { <input id="scenario-picker" type="file" accept=".json,application/json" hidden=true onchange={on_change} /> }
}

pub fn open(store: &Store, file: File) {
    let store = store.clone();
    spawn_local(async move {
        store.send(match read(&file).await {
            Ok(scenario) => Action::Open(scenario, Anchor::Start),
            Err(cause) => Action::Complain(msg!("notice-bad-file", file = file.name(), cause = cause)),
        });
    });
}

pub async fn read(file: &File) -> Result<Scenario, Message> {
    if file.size() > MAX_FILE_BYTES as u64 {
        return Err(msg!("limit-file-size", megabytes = MAX_FILE_BYTES / 1_000_000));
    }
    if file.size() > MOST_BYTES_READ_IN_PAGE {
        let blob: &web_sys::Blob = file.as_ref();
        return read_scenario(blob.clone()).await.map_err(|error| error.message());
    }
    let json = read_as_text(file)
        .await
        .map_err(|error| msg!("cli-cannot-read", file = file.name(), cause = error.to_string()))?;
    Scenario::from_json(&json).map_err(|error| error.message())
}
