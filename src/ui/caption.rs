//! One sentence on what has just happened, and why.

use yew::prelude::*;

use super::{store::use_step, widgets::sentence};
use crate::explain::{Caption, Tone, caption};

#[component]
pub fn CaptionBar() -> Html {
    let (store, step) = use_step();
    let Caption { tone, lead, body } = caption(&store.run, step);
    let tone = match tone {
        Tone::Plain => "tone-plain",
        Tone::Watermark => "tone-watermark",
        Tone::Result => "tone-result",
        Tone::Warning => "tone-warning",
        Tone::Loss => "tone-loss",
    };
    html! {
        <p class="caption" aria-live="polite" aria-atomic="true">
            <strong class={tone}>{ store.say(&lead) }</strong>{ " " }{ sentence(&store.wording, &body) }
        </p>
    }
}
