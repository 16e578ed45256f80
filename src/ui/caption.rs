//! One sentence on what has just happened, and why.

use yew::prelude::*;

use super::{store::use_step, widgets::sentence};
use crate::explain::{Tone, caption};

#[component]
pub fn CaptionBar() -> Html {
    let (store, step) = use_step();
    let caption = caption(&store.run, step);
    let tone = match caption.tone {
        Tone::Plain => "tone-plain",
        Tone::Watermark => "tone-watermark",
        Tone::Result => "tone-result",
        Tone::Warning => "tone-warning",
        Tone::Loss => "tone-loss",
    };
    html! {
        <p class="caption" aria-live="polite" aria-atomic="true">
            <strong class={tone}>{ store.say(&caption.lead) }</strong>{ " " }{ sentence(&store.wording, &caption.body) }
        </p>
    }
}
