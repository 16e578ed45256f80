//! Text with its stresses and colours.

use yew::prelude::*;

use crate::{
    scene::Ink,
    text::{Emphasis, Message, Wording},
};

/// A value of up to this many characters stays on one line. A longer one might not fit a panel.
const LONGEST_UNBROKEN: usize = 24;

/// A message with the run's own numbers in bold.
pub fn sentence(wording: &Wording, message: &Message) -> Html {
    let spans = wording.spans(message).into_iter().map(|span| {
        let unbroken = (span.text.chars().count() <= LONGEST_UNBROKEN).then_some("unbroken");
        match span.emphasis {
            Emphasis::Plain => html! { { span.text } },
            Emphasis::Value => html! { <b class={unbroken}>{ span.text }</b> },
            Emphasis::Watermark => html! { <b class={classes!("tide", unbroken)}>{ span.text }</b> },
        }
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
