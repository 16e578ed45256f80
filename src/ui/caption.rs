//! One sentence on what has just happened.

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::{
    store::{use_playback, use_step},
    why::focus_card,
    widgets::sentence,
};
use crate::{
    app::Action,
    explain::{Caption, Loss, Subject, Tone, caption},
    text::msg,
};

#[component]
pub fn CaptionBar() -> Html {
    let (store, playhead_step) = use_step();
    let (run, step) = (store.pictured_run(), store.partial.as_ref().map_or(playhead_step, |partial| partial.step));
    let Caption { tone, lead, brief, .. } = caption(run, step);
    let tone = match tone {
        Tone::Plain => "tone-plain",
        Tone::Watermark => "tone-watermark",
        Tone::Result => "tone-result",
        Tone::Warning => "tone-warning",
        Tone::Loss => "tone-loss",
    };
    let ask = |subject: Subject| {
        let can_be_kept = store.lesson.is_none() && Loss::of(run, subject, step).is_some();
        let (name, store) =
            (store.say(&if can_be_kept { msg!("why-link-keep") } else { msg!("why-link") }), store.clone());
        let onclick = move |_| {
            store.send(Action::Seek(playhead_step));
            store.send(Action::SelectPictured(Some(subject)));
            focus_card();
        };
        html! { <button class="link ask" {onclick}>{ name }</button> }
    };
    html! {
        <div class="caption-place"><div class="caption-bar">
            <p class="caption"><strong class={tone}>{ store.say(&lead) }</strong>{ " " }{ sentence(&store.wording, &brief) }</p>
            { " " }{ for Subject::of_step(run, step).filter(|_| store.held_at.is_none()).map(ask) }
            <Announcer />
        </div></div>
    }
}

/// Screen readers hear where the playhead comes to rest, and during play only firings and drops.
#[component]
fn Announcer() -> Html {
    /// Scrubbing passes a step with every frame.
    const REST_MS: u32 = 150;
    let (store, playback) = use_playback();
    let text = use_state_eq(String::new);
    let told = Some(playback.step()).filter(|&step| !playback.is_playing || store.run.is_landmark(step));
    use_effect_with((store, told, playback.is_playing), {
        let text = text.setter();
        move |&(ref store, told, is_playing)| {
            let store = store.clone();
            let tell = move |step| {
                let caption = caption(&store.run, step);
                text.set(format!("{} {}", store.say(&caption.lead), store.say(&caption.brief)));
            };
            told.filter(|_| is_playing).into_iter().for_each(&tell);
            let timer = told.filter(|_| !is_playing).map(|step| Timeout::new(REST_MS, move || tell(step)));
            move || drop(timer)
        }
    });
    html! { <p class="spoken" aria-live="polite" aria-atomic="true">{ &*text }</p> }
}

#[component]
pub fn FullCaption() -> Html {
    let (store, step) = use_step();
    html! { <p class="full-caption">{ sentence(&store.wording, &caption(&store.run, step).body) }</p> }
}
