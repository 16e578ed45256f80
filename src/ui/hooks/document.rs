//! The document's language, theme and title, and the reader's choice of the first two.

use gloo::utils::{document, document_element, window};
use yew::prelude::*;

use crate::{scenario::Named, scene::Theme, text::Language, ui::store::Store};

const LANGUAGE_KEY: &str = "tidemark.language";
const THEME_KEY: &str = "tidemark.theme";

/// Where storage is blocked, a choice lasts as long as the page.
pub struct Preferences {
    pub language: Option<Language>,
    pub theme: Theme,
}

impl Preferences {
    pub fn load() -> Self {
        let stored = |key| window().local_storage().ok()??.get_item(key).ok()?;
        Self {
            language: stored(LANGUAGE_KEY).and_then(|tag| Language::from_tag(&tag)),
            theme: stored(THEME_KEY).and_then(|name| Theme::from_name(&name)).unwrap_or_default(),
        }
    }

    pub fn keep_language(language: Language) {
        keep(LANGUAGE_KEY, language.code());
    }

    pub fn keep_theme(theme: Theme) {
        keep(THEME_KEY, theme.name());
    }
}

fn keep(key: &str, value: &str) {
    _ = window().local_storage().ok().flatten().map(|storage| storage.set_item(key, value));
}

#[hook]
pub fn use_document(store: &Store) {
    use_effect_with(
        (store.language(), store.theme, store.scenario.handout.title.clone()),
        |(language, theme, title)| {
            _ = document_element().set_attribute("lang", language.code());
            _ = document_element().set_attribute("data-theme", theme.name());
            document().set_title(&if title.is_empty() {
                "Tidemark".to_owned()
            } else {
                format!("{title} · Tidemark")
            });
        },
    );
}
