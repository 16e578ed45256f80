//! The left column: the few common controls, with the rest folded away until used.

mod handout;
mod slider;
mod sources;
mod stops;
mod stream;
mod trigger;
mod watermark;
mod window;

use yew::prelude::*;

pub use slider::Slider;
pub use stream::AddButtons;

use super::{
    store::{Action, Store, use_store},
    widgets::{Choice, Switch, capitalized},
};
use crate::{
    scenario::{Scenario, Setting, Stage, Windows, limits::MAX_STAGES},
    text::{Message, msg},
};

#[component]
pub fn Controls() -> Html {
    let store = use_store();
    let stages = store.scenario.stages.len();
    html! {
        <>
            <window::WindowControls stage={0} />
            <watermark::WatermarkControls />
            <stream::StreamControls />
            <section class="folds">
                <window::MoreWindowControls stage={0} />
                <trigger::TriggerControls stage={0} />
                <sources::SourceControls />
                <stream::EndControls />
                <handout::HandoutControls />
            </section>
            for stage in 1..stages {
                <div class="later-stage">
                    <window::WindowControls {stage} />
                    <window::MoreWindowControls {stage} />
                    <trigger::TriggerControls {stage} />
                    <button class="wide" onclick={store.edits(move |scenario, _| _ = scenario.stages.remove(stage))}>
                        { store.say(&msg!("controls-remove-stage", number = stage + 1)) }
                    </button>
                </div>
            }
            if stages < MAX_STAGES {
                <button class="fold-title add" onclick={store.edits(|scenario, _| scenario.stages.push(next_stage(scenario)))}>
                    { store.say(&msg!("controls-add-stage", stages = stages)) }
                </button>
            }
        </>
    }
}

/// Twice as long as the last stage, and on a clock that can follow it.
fn next_stage(scenario: &Scenario) -> Stage {
    let last = scenario.stages[scenario.stages.len() - 1];
    let size_ms = 2 * last.windows.length_ms().unwrap_or_else(|| stops::typical_ms(scenario));
    Stage { clock: last.axis(), ..Stage::new(Windows::Tumbling { size_ms, offset_ms: 0 }) }
}

/// Tells the store which field's control the reader is at, for other views to light up.
fn pointable(store: &Store, path: String, control: Html) -> Html {
    let (point, leave) = (Action::Point(Some(path)), Action::Point(None));
    html! {
        <div class="control" onmouseenter={store.sends(point.clone())} onmouseleave={store.sends(leave)} onfocusin={store.sends(point)}>
            { control }
        </div>
    }
}

/// A select that edits the field at `path`.
fn choice<T: Copy + PartialEq + 'static>(
    store: &Store,
    (label, path): (Message, String),
    options: Vec<(T, Message)>,
    chosen: T,
    change: impl Fn(&mut Scenario, T) + 'static,
) -> Html {
    let names: Vec<AttrValue> = options.iter().map(|(_, name)| capitalized(&store.say(name)).into()).collect();
    let chosen = options.iter().position(|(option, _)| *option == chosen).unwrap_or(0);
    let on_choose = store.edits(move |scenario, position: usize| change(scenario, options[position].0));
    pointable(store, path, html! { <Choice label={store.say(&label)} options={names} {chosen} {on_choose} /> })
}

#[derive(Properties, PartialEq)]
struct StageProps {
    stage: usize,
}

/// A stage's component may render once more after its stage has gone.
#[hook]
fn use_stage(position: usize) -> Option<(Store, Stage)> {
    let store = use_store();
    let stage = store.scenario.stages.get(position).copied();
    Some(store).zip(stage)
}

/// A switch that turns a setting on at `initial`, and its slider.
fn optional(store: &Store, setting: Setting, label: &Message, initial: i64) -> Html {
    let on_switch = store.edits(move |scenario, is_on| {
        *scenario = if is_on { scenario.with(setting, initial) } else { scenario.without(setting) }
    });
    let switch =
        html! { <Switch label={store.say(label)} is_on={store.scenario.get(setting).is_some()} {on_switch} /> };
    html! { <>{ pointable(store, setting.path(), switch) }<Slider {setting} /></> }
}
