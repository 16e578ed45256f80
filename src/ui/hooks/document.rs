//! The document's language, theme and title, and where it is scrolled to.

use gloo::utils::{document, document_element, window};
use yew::prelude::*;

use crate::{scenario::Named, text::isolated, ui::store::Store};

#[hook]
pub fn use_document(store: &Store) {
    // On a phone the whole document scrolls, and another page would open half way down.
    let is_first = use_mut_ref(|| true);
    use_effect_with(store.page, move |_| {
        if !is_first.replace(false) {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    });
    use_effect_with(
        (store.language(), store.theme, store.scenario().handout.title.clone()),
        |(language, theme, title)| {
            _ = document_element().set_attribute("lang", language.code());
            _ = document_element().set_attribute("data-theme", theme.name());
            document().set_title(&if title.is_empty() {
                "Tidemark".to_owned()
            } else {
                format!("{} · Tidemark", isolated(title))
            });
        },
    );
}
