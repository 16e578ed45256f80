//! The one bar of the first screen: the four window types, their sliders, and the ways to everything else.

use yew::prelude::*;

use super::{slider::Slider, types::TypeButtons};
use crate::{
    app::{Action, Panel, View},
    explain::names,
    scenario::{Kind, Setting, Windows},
    text::{Message, msg},
    ui::store::{use_resting_step, use_store},
};

const IN_THE_BAR: [Kind; 4] = [Kind::Tumbling, Kind::Sliding, Kind::Session, Kind::Count];

#[component]
pub fn Bar() -> Html {
    let store = use_store();
    let stage = store.scenario().stages[0];
    let toggle = |panel: Panel, name: Message, is_open: bool| {
        html! {
            <button aria-expanded={is_open.to_string()} onclick={store.sends(Action::ShowPanel(panel, !is_open))}>{ store.say(&name) }</button>
        }
    };
    let sizes = [
        Setting::Size,
        Setting::Slide,
        Setting::Gap,
        Setting::CountSize,
        Setting::CountSlide,
        Setting::Retention,
        Setting::Step,
        Setting::Range,
        Setting::Rows,
        Setting::Lower,
        Setting::Upper,
    ];
    html! {
        <section class="bar" aria-label={store.say(&msg!("bar-label"))}>
            <TypeButtons stage={0} kinds={&IN_THE_BAR[..]} />
            <div class="sliders">
                if matches!(stage.windows, Windows::Global | Windows::Running { retention_ms: None }) {
                    <p class="hint">{ store.say(&msg!("bar-other-type", windows = names::kind(stage.kind()))) }</p>
                } else if !IN_THE_BAR.contains(&stage.kind()) {
                    <p class="kind">{ store.say(&names::kind(stage.kind())) }</p>
                }
                { for sizes.map(|setting| html! { <Slider setting={setting(0)} /> }) }
                if stage.is_event_time() {
                    if store.scenario().has_own_watermarks() && store.scenario().sources == 2 {
                        <Slider setting={Setting::DelayOf(0)} />
                        <Slider setting={Setting::DelayOf(1)} />
                    } else if store.scenario().watermarks.is_some() && !store.scenario().has_own_watermarks() {
                        <div class="invited"><Slider setting={Setting::Delay} /><Invitation /></div>
                    }
                    <Slider setting={Setting::Lateness(0)} />
                }
            </div>
            <div class="toggles">
                if store.is_presenting {
                    <button onclick={store.sends(Action::Present(false))}>{ store.say(&msg!("header-leave")) }</button>
                } else {
                    { toggle(Panel::Settings, msg!("bar-settings"), store.panels.has(Panel::Settings)) }
                }
                { toggle(Panel::Views, msg!("screen-views"), store.panels.has(Panel::Views) || store.place.view != View::Timeline) }
                if !store.is_presenting {
                    { toggle(Panel::Details, msg!("bar-details"), store.panels.has(Panel::Details) || store.shows_table) }
                }
            </div>
        </section>
    }
}

/// How the opening story ends.
#[component]
fn Invitation() -> Html {
    let (store, step) = use_resting_step();
    // Only on a phone does it take taps, and there its slider is below the first screen.
    let show_slider = |event: MouseEvent| {
        let slider = event.target_unchecked_into::<web_sys::Element>().parent_element();
        slider.iter().for_each(|slider| slider.scroll_into_view_with_bool(false));
    };
    html! {
        if store.is_inviting(step) {
            <p class="invitation" role="status" onclick={show_slider}>{ store.say(&msg!("bar-invitation")) }</p>
        }
    }
}
