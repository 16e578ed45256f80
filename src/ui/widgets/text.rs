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
        Emphasis::Value => bold(&span.text, None),
        Emphasis::Watermark => bold(&span.text, Some("tide")),
    });
    spans.collect()
}

/// A value stays on one line. One that might not fit a panel breaks after a comma, or else like any text.
fn bold(value: &str, class: Option<&'static str>) -> Html {
    const LONGEST: usize = 24;
    let is_short = |text: &str| text.chars().count() <= LONGEST;
    let piece = |text: &str| {
        html! { <b class={classes!(class, is_short(text).then_some("unbroken"))}>{ text }</b> }
    };
    match value.find(", ").filter(|_| !is_short(value)) {
        Some(comma) => html! { <>{ piece(&value[..=comma]) }{ " " }{ piece(&value[comma + 2..]) }</> },
        None => piece(value),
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
