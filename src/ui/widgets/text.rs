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
        Emphasis::Value => html! { <b>{ unbroken(&span.text) }</b> },
        Emphasis::Watermark => html! { <b class="tide">{ unbroken(&span.text) }</b> },
    });
    spans.collect()
}

/// A value stays on one line. One that might not fit a panel breaks after a comma, or else like any text.
fn unbroken(value: &str) -> Html {
    const LONGEST: usize = 24;
    match value.split_once(", ") {
        _ if value.chars().count() <= LONGEST => html! { <span class="unbroken">{ value }</span> },
        Some((start, end)) if value.starts_with('[') => html! { <>{ unbroken(start) }{ ", " }{ unbroken(end) }</> },
        _ => html! { { value } },
    }
}

pub fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// The class that gives text a lane's colour.
pub fn key_class(ink: Ink) -> Option<String> {
    if let Ink::Key(rank) = ink { Some(format!("key-{rank}")) } else { None }
}
