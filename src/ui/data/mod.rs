//! The page on which a stream comes from a file or from a recipe.

mod buttons;
mod generator;
mod intake;
mod plot;
mod preview;
mod settings;
mod sides;

use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

pub use intake::Intake;
pub use preview::Preview;
pub use sides::ForJob;

use super::{files, hooks::use_next_turn, store::use_store, worker::Worker};
use crate::{app::Action, scenario::link::Link, text::msg};
use generator::Generator;
use intake::pasted_text;

#[component]
pub fn YourData() -> Html {
    // The turn that comes here also takes the last page down.
    let (store, is_next_turn) = (use_store(), use_next_turn());
    html! {
        <main class="data-page">
            if let Some(upload) = &store.upload {
                // The reading of one file must not show while the next is read.
                <Preview key={format!("{:p}", upload.file.handle)} upload={upload.clone()} />
            } else {
                <div class="data-ways"><Opener />if is_next_turn { <Generator /> } else { <section /> }</div>
                <p class="to-job">
                    { store.say(&msg!("job-from-data")) }{ " " }
                    <button class="link" onclick={store.sends(Action::OpenStudio(Link::parse("tool=job")))}>{ store.say(&msg!("job-title")) }</button>
                </p>
            }
        </main>
    }
}

#[component]
fn Opener() -> Html {
    let store = use_store();
    let (picker, pasted) = (use_node_ref(), use_node_ref());
    use_effect_with((), |()| Worker::warm_up());
    let choose = {
        let picker = picker.clone();
        move |_| picker.cast::<HtmlInputElement>().iter().for_each(|picker| picker.click())
    };
    let send = store.sender();
    let on_pick =
        move |event: Event| files::picked(&event).into_iter().for_each(|file| send.emit(files::open(file, true)));
    let read = {
        let (store, pasted) = (store.clone(), pasted.clone());
        move |_| {
            pasted.cast::<HtmlTextAreaElement>().iter().for_each(|area| store.send(pasted_text(&store, &area.value())))
        }
    };
    html! {
        <section class="data-card">
            <h2>{ store.say(&msg!("data-open-title")) }</h2>
            <p>{ store.say(&msg!("data-open-intro")) }</p>
            <div class="drop-zone">
                <b>{ store.say(&msg!("data-drop")) }</b>
                <button class="primary" onclick={choose}>{ store.say(&msg!("data-choose")) }</button>
                <input ref={picker} type="file" hidden=true onchange={on_pick} />
                <span class="hint">{ store.say(&msg!("data-forms")) }</span>
            </div>
            <label class="stacked">
                <span>{ store.say(&msg!("data-paste")) }</span>
                <textarea ref={pasted} rows="4" wrap="off" spellcheck="false" placeholder={"time,key,value\n2026-03-15 09:00:01,s1,3.5"} />
            </label>
            <div class="data-actions"><button onclick={read}>{ store.say(&msg!("data-read")) }</button></div>
        </section>
    }
}
