//! Text with its stresses and colours.

use yew::prelude::*;

use crate::{
    scene::Ink,
    text::{Emphasis, Message, Wording},
};

/// A message with the run's own numbers in bold.
pub fn sentence(wording: &Wording, message: &Message) -> Html {
    let spans = wording.spans(message).into_iter().map(|span| match span.emphasis {
        Emphasis::Plain => html! { { span.text } },
        Emphasis::Value => html! { <b>{ span.text }</b> },
        Emphasis::Watermark => html! { <b class="tide">{ span.text }</b> },
    });
    spans.collect()
}

pub fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// The class that gives text a lane's colour.
pub fn key_class(ink: Ink) -> Option<String> {
    if let Ink::Key(rank) = ink { Some(format!("key-{rank}")) } else { None }
}
