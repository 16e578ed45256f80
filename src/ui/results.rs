//! The results up to the playhead, as a table for each stage.

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::{
    store::{Store, use_step},
    widgets::{LongTable, capitalized, key_class},
};
use crate::{
    app::Action,
    explain::{Subject, names},
    run::{FiringId, StageRun, StepIndex, Timing},
    scene::is_long,
    text::{MINUTE_MS, format_count, format_number, msg},
};

#[component]
pub fn Results() -> Html {
    let (store, step) = use_step();
    let table = |stage: StageRun<'_>| {
        let (position, rows) = (stage.position, stage.firings_by(step).len());
        let (title, header) = (title(&store, stage), header(&store, stage));
        let row = {
            let store = store.clone();
            Callback::from(move |index: usize| row(&store, store.run.stage(position), index as FiringId, step))
        };
        html! {
            <section class="results">
                <h2>{ &title }if rows > 0 { <span class="count">{ format_count(rows as u64) }</span> }</h2>
                <LongTable label={title} {header} {rows} {row} reveal={rows.checked_sub(1)} />
                if rows == 0 {
                    <p class="hint">{ store.say(&msg!("results-none-yet")) }</p>
                }
            </section>
        }
    };
    store.run.stages().map(table).collect()
}

/// While Details is closed, the latest results are still there for screen readers.
#[component]
pub fn SpokenResults() -> Html {
    const SETTLE_MS: u32 = 150;
    let (store, step) = use_step();
    // In a long stream nearly every frame would replace all the rows, so they wait for the playhead to rest.
    let (is_long, settled) = (is_long(&store.run), use_state(Html::default));
    use_effect_with(is_long.then(|| (store.clone(), step)), {
        let settled = settled.setter();
        move |shown| {
            let timer = shown
                .clone()
                .map(|(store, step)| Timeout::new(SETTLE_MS, move || settled.set(latest_results(&store, step))));
            move || drop(timer)
        }
    });
    if is_long { (*settled).clone() } else { latest_results(&store, step) }
}

fn latest_results(store: &Store, step: StepIndex) -> Html {
    const MOST_ROWS: usize = 50;
    let table = |stage: StageRun<'_>| {
        let fired = stage.firings_by(step).len();
        let row = |id: FiringId| {
            let firing = stage.firing(id);
            let key = store.wording.value(&names::key(stage, stage.window(firing.window).key));
            let cells =
                [key, span(store, stage, id), format_number(firing.value), store.say(&names::timing(stage, id))];
            html! { <tr key={id}>{ for cells.map(|cell| html! { <td>{ cell }</td> }) }</tr> }
        };
        html! {
            <table aria-label={title(store, stage)}>
                <thead><tr>{ for header(store, stage).into_iter().map(|name| html! { <th scope="col">{ name }</th> }) }</tr></thead>
                <tbody class="rows">{ for (fired.saturating_sub(MOST_ROWS) as FiringId..fired as FiringId).map(row) }</tbody>
            </table>
        }
    };
    html! { <div class="results spoken">{ for store.run.stages().map(table) }</div> }
}

fn title(store: &Store, stage: StageRun<'_>) -> String {
    match store.run.stages().len() {
        1 => store.say(&msg!("results-so-far")),
        _ => format!("{} · {}", store.say(&msg!("results-so-far")), store.say(&names::stage(stage.position))),
    }
}

fn header(store: &Store, stage: StageRun<'_>) -> Vec<AttrValue> {
    let columns = [
        msg!("column-key"),
        names::result_column(stage.settings.windows),
        if stage.settings.takes().aggregate {
            names::aggregate(stage.settings.aggregate)
        } else {
            msg!("column-value")
        },
        msg!("column-firing"),
    ];
    columns.iter().map(|name| capitalized(&store.say(name)).into()).collect()
}

fn span(store: &Store, stage: StageRun<'_>, id: FiringId) -> String {
    if let Some(rows) = names::row_result(stage, id, |time_ms| store.wording.time(time_ms)) {
        return if stage.settings.windows.has_bounds() {
            format!("{} {rows}", short_window(store, stage, stage.firing(id).bounds))
        } else {
            rows
        };
    }
    match stage.settings.windows.has_bounds() {
        true => short_window(store, stage, stage.firing(id).bounds),
        false => store.say(&msg!("results-elements", elements = stage.firing(id).elements)),
    }
}

/// Long keys often differ only at their end, so it is their start that gives way.
fn key_name(name: &str) -> Html {
    let tail = name.char_indices().nth_back(3).map_or(0, |(at, _)| at);
    html! { <span class="cut" title={name.to_owned()}><span>{ &name[..tail] }</span>{ &name[tail..] }</span> }
}

/// Short enough for one line of a panel: `[0, 5)`, `[09:00, 09:01)` or `[09:00:10, :20)`.
pub fn short_window(store: &Store, stage: StageRun<'_>, bounds: crate::run::Bounds) -> String {
    if !stage.settings.windows.has_bounds() {
        return store.wording.value(&names::window(stage, bounds));
    }
    let ends = [bounds.start_ms, bounds.end_ms].map(|time_ms| store.wording.time(time_ms));
    let is_in_seconds = ends.iter().all(|text| text.split(' ').nth(1) == Some("s"));
    let are_minutes = ends.iter().all(|text| text.matches(':').count() == 2 && text.ends_with(":00"));
    let ends = ends.map(|text| if are_minutes { text[..text.len() - ":00".len()].to_owned() } else { text });
    let [start, end] = ends.map(|text| match store.wording.zone.date_time(bounds.start_ms) {
        None if is_in_seconds => text.trim_end_matches(" s").to_owned(),
        Some(_) if store.wording.with_dates => text.split_once('-').map_or(text.clone(), |(_, rest)| rest.to_owned()),
        _ => text,
    });
    // Of a window under a minute, the seconds of its end say enough.
    let seconds_at =
        end.rfind(':').filter(|_| bounds.end_ms - bounds.start_ms < MINUTE_MS && end.matches(':').count() == 2);
    let end = end[seconds_at.unwrap_or(0)..].to_owned();
    // It may break only after the comma.
    let [start, end] = [start, end].map(|text| text.replace(' ', "\u{A0}").replace('-', "-\u{2060}"));
    format!("[{start}, {end})")
}

fn row(store: &Store, stage: StageRun<'_>, id: FiringId, step: StepIndex) -> Html {
    let (firing, subject) = (stage.firing(id), Subject::Result { stage: stage.position, id });
    let key = stage.window(firing.window).key;
    let value = format_number(firing.value);

    let timing = match firing.timing {
        Timing::Early => "early",
        Timing::Late => "late",
        Timing::OnTime | Timing::Untimed => "on-time",
    };
    let classes =
        classes!((firing.step == step).then_some("fresh"), (store.selection == Some(subject)).then_some("selected"));
    html! {
        <tr class={classes} onclick={store.sends(Action::Select(Some(subject)))}>
            <td class={classes!("name", key_class(store.keys.ink(key)))}>{ key_name(&store.wording.value(&names::key(stage, key))) }</td>
            <td class="span"><button class="link">{ span(store, stage, id) }</button></td>
            <td class="number">
                if stage.replacement(id).is_some_and(|later| later.step <= step) {
                    <del>{ value }</del>
                } else {
                    <b>{ value }</b>
                }
            </td>
            <td class={classes!("timing", timing)}>{ store.say(&names::timing(stage, id)) }</td>
        </tr>
    }
}
