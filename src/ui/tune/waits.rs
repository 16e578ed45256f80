//! Why results come late, and the settings that meet a stated loss and wait.

use yew::prelude::*;

use super::table::written_table;
use crate::{
    app::Action,
    jobs::{MeasureWaits, Recommend},
    scenario::{Scenario, Setting},
    text::{SECOND_MS, msg, parse_duration},
    ui::{
        hooks::{Request, use_job},
        store::use_store,
        widgets::{Field, sentence},
    },
};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scenario: Scenario,
}

#[component]
pub fn Recommendation(Props { scenario }: &Props) -> Html {
    let store = use_store();
    let typed = store.content().tune_wait.clone().unwrap_or_default();
    let job =
        Recommend { most_lost: super::answers::target(&store).1, most_wait_ms: parse_duration(&typed, SECOND_MS).ok() };
    let work = use_job(Request::about(scenario.with(Setting::Delay, 0).with(Setting::Lateness(0), 0), job));
    let (label, keep) = (store.say(&msg!("tune-most-wait")), store.on(|_, text| Action::SetWait(text)));
    let edit = Callback::from(move |text: String| {
        let typed = Some(text).filter(|text| !text.trim().is_empty());
        typed.as_deref().map(|text| parse_duration(text, SECOND_MS)).transpose().map(|_| keep.emit(typed.clone()))
    });
    let answer = work.fresh().map(|done| {
        let button = done.answer.settings.map(|settings| {
            let is_applied = settings.edit().apply(store.scenario()).is_ok_and(|(it, _)| it.runs_like(store.scenario()));
            let name = store.say(&if is_applied { msg!("tune-applied") } else { msg!("tune-apply-all") });
            html! { <button aria-disabled={is_applied.to_string()} onclick={store.sends(Action::Edit(settings.edit()))}>{ name }</button> }
        });
        html! { <div class="goal"><p role="status">{ sentence(&store.wording, &done.answer.text) }</p>{ button }</div> }
    });
    html! {
        <div class="target recommendation">
            <label class="line"><span>{ &label }</span><Field label={label.clone()} text={typed} placeholder={store.say(&msg!("tune-any-wait"))} {edit} /></label>
            { answer.unwrap_or(work.status.clone()) }
        </div>
    }
}

#[component]
pub fn Waits(Props { scenario }: &Props) -> Html {
    let store = use_store();
    let work =
        use_job(Request::about(scenario.clone(), MeasureWaits { language: store.language(), theme: store.theme }));
    let body = work.latest().map(|(_, done)| {
        let found = &done.answer;
        html! {
            <div class={classes!("wait-parts", work.is_stale.then_some("stale"))}>
                <div>
                    if let Some(parts) = &found.parts {
                        <p class="hint">{ store.say(&msg!("wait-hint")) }</p>
                        { written_table(&store.say(&msg!("wait-title")), parts) }
                    } else {
                        <p>{ store.say(&if found.has_live_results { msg!("wait-never") } else { msg!("wait-none") }) }</p>
                    }
                </div>
                if let Some(svg) = &found.lags_svg {
                    <div>
                        <h3>{ store.say(&msg!("wait-lags")) }</h3>
                        <img class="lags" alt={store.say(&msg!("wait-lags"))} src={format!("data:image/svg+xml,{}", js_sys::encode_uri_component(svg))} />
                    </div>
                }
                if let Some(timeouts) = &found.idle_timeouts {
                    <div>
                        <h3>{ store.say(&msg!("wait-idle-title")) }</h3>
                        { written_table(&store.say(&msg!("wait-idle-title")), timeouts) }
                    </div>
                }
            </div>
        }
    });
    html! {
        <section class="waits">
            <div class="tune-head"><h2>{ store.say(&msg!("wait-title")) }</h2></div>
            { body }{ work.status.clone() }
        </section>
    }
}
