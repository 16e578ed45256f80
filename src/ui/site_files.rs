//! The files of the site that are not in the first download. `www/site-files.js` knows where they are.

use std::cell::Cell;

use wasm_bindgen::prelude::*;
use yew::{Callback, platform::spawn_local};

use super::browser::download;
use crate::{
    app::Action,
    text::{Language, Message, msg},
};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = tidemark, js_name = siteText, catch)]
    async fn site_text(name: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_namespace = tidemark, js_name = fetchPart)]
    fn fetch_part(name: &str);

    #[wasm_bindgen(js_namespace = tidemark, js_name = startPart, catch)]
    async fn start_fetched_part(name: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_namespace = tidemark, js_name = partNeededAtStart)]
    pub fn part_needed_at_start() -> Option<String>;

    #[wasm_bindgen(js_namespace = tidemark, js_name = pageOpeningOn, catch)]
    async fn page_opening_on(fragment: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_namespace = tidemark, js_name = firstLanguage)]
    fn first_language_code() -> String;
}

thread_local! {
    /// The language that has only the messages of the first screen.
    static PARTLY_LOADED: Cell<Option<Language>> = Cell::default();
}

async fn text(name: &str) -> Result<String, Message> {
    Ok(site_text(name).await.map_err(file_failure)?.as_string().unwrap_or_default())
}

/// Its messages come first, so that it never shows without them.
pub async fn start_part(name: &str) -> Result<(), Message> {
    fetch_part(name);
    load_more_messages().await?;
    start_fetched_part(name).await.map(drop).map_err(file_failure)
}

/// Downloads the whole app as one file, which opens on the link with this fragment.
pub fn save_as_page(name: String, fragment: String, send: Callback<Action>) {
    spawn_local(async move {
        match page_opening_on(&fragment).await {
            Ok(page) => download(&name, "text/html", &page.as_string().unwrap_or_default()),
            Err(cause) => send.emit(Action::Complain(failure(&cause, |_| msg!("share-page-unfetched")))),
        }
    });
}

pub async fn lessons() -> Result<String, Message> {
    text("lessons.json").await
}

pub async fn messages(language: Language) -> Result<String, Message> {
    Ok(text(&format!("{}.ftl", language.code())).await? + &text(&format!("{}-more.ftl", language.code())).await?)
}

/// The address's, or the one chosen before, or the browser's.
pub fn first_language() -> Language {
    Language::from_tag(&first_language_code()).unwrap_or_default()
}

pub async fn load_first_messages(language: Language) -> Result<(), Message> {
    language.load(&text(&format!("{}.ftl", language.code())).await?);
    PARTLY_LOADED.set(Some(language));
    Ok(())
}

/// Those that only a later part or the worker can say.
pub async fn load_more_messages() -> Result<(), Message> {
    if let Some(language) = PARTLY_LOADED.get() {
        language.load(&text(&format!("{}-more.ftl", language.code())).await?);
        PARTLY_LOADED.set(None);
    }
    Ok(())
}

fn file_failure(cause: JsValue) -> Message {
    failure(&cause, |cause| msg!("site-file-failed", cause = cause))
}

/// Says that the site has been published again, if that is why a file is missing.
pub fn failure(cause: &JsValue, otherwise: fn(String) -> Message) -> Message {
    match cause.as_string().unwrap_or_default() {
        cause if cause == "republished" => msg!("site-republished"),
        cause => otherwise(cause),
    }
}
