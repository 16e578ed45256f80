//! Each final result, beside the one with no event lost.

use yew::prelude::*;

use super::table::table;
use crate::ui::finders::NextLost;
use crate::{
    explain::names,
    jobs::CompareWithLossless,
    run::Bounds,
    text::{format_number, msg},
    tune::{Comparison, Filter, Pair, ROWS_PER_PAGE},
    ui::{
        browser::value_of,
        hooks::Work,
        store::Store,
        widgets::{Switch, sentence},
    },
};

pub fn section(store: &Store, work: &Work<CompareWithLossless>, filter: &UseStateHandle<Filter>) -> Html {
    fn change<E>(filter: &UseStateHandle<Filter>, change: impl Fn(Filter, E) -> Filter + 'static) -> Callback<E> {
        let filter = filter.clone();
        Callback::from(move |event| filter.set(change(Filter { page: 0, ..(*filter).clone() }, event)))
    }
    // Rows name their keys by number, which means nothing in another stream.
    let same_stream = work.latest().filter(|(request, _)| {
        store.has_run && request.scenario.as_ref().map(|asked| &asked.events) == Some(&store.run.scenario().events)
    });
    let search = store.say(&msg!("tune-find-key"));
    let body = same_stream.map(|(_, done)| {
        let Comparison { point, matching, page, rows } = &done.answer;
        let (first, page) = (page * ROWS_PER_PAGE, *page);
        let place = if store.scenario().stages[0].windows.is_by_row() { msg!("column-time") } else { msg!("column-window") };
        let header = [msg!("column-key"), place, msg!("tune-result-now"), msg!("tune-result-lossless"), msg!("tune-difference")];
        html! {
            <div class={classes!(work.is_stale.then_some("stale"))}>
                <p>{ sentence(&store.wording, &msg!("tune-present", lost = point.lost, wrong = point.wrong_windows)) }</p>
                <div class="filters">
                    <Switch label={store.say(&msg!("tune-only-wrong"))} is_on={filter.only_wrong} on_switch={change(filter, |filter, only_wrong| Filter { only_wrong, ..filter })} />
                    <input type="search" aria-label={search.clone()} placeholder={search.clone()} value={filter.key.clone()} oninput={change(filter, |filter, event: InputEvent| Filter { key: value_of(&event), ..filter })} />
                    if *matching > ROWS_PER_PAGE {
                        <span class="pager">
                            <span class="hint">{ store.say(&msg!("tune-rows", first = first + 1, last = first + rows.len(), all = *matching)) }</span>
                            <button class="icon" aria-label={store.say(&msg!("tune-earlier"))} disabled={page == 0} onclick={change(filter, move |filter, _| Filter { page: page.saturating_sub(1), ..filter })}>{ "‹" }</button>
                            <button class="icon" aria-label={store.say(&msg!("tune-later"))} disabled={first + rows.len() == *matching} onclick={change(filter, move |filter, _| Filter { page: page + 1, ..filter })}>{ "›" }</button>
                        </span>
                    }
                </div>
                if rows.is_empty() {
                    <p class="hint">{ store.say(&msg!("tune-no-rows")) }</p>
                } else {
                    { table(store, &msg!("tune-beside"), &header, rows.iter().map(|pair| cells(store, pair))) }
                }
            </div>
        }
    });
    html! {
        <>
            <div class="tune-head"><h2>{ store.say(&msg!("tune-beside")) }</h2><NextLost /></div>
            { body.unwrap_or_default() }
            { work.status.clone() }
        </>
    }
}

fn cells(store: &Store, pair: &Pair) -> Vec<String> {
    let stage = store.run.stage(0_usize);
    let difference = match pair.value {
        _ if !pair.is_wrong() => store.say(&msg!("tune-same")),
        Some(value) => {
            format!("{}{}", if value > pair.lossless { "+" } else { "" }, format_number(value - pair.lossless))
        }
        None => store.say(&msg!("tune-missing")),
    };
    vec![
        store.wording.value(&names::key(stage, pair.key)),
        store.wording.value(&names::window(stage, Bounds { start_ms: pair.start_ms, end_ms: pair.end_ms })),
        pair.value.map_or_else(|| "–".to_owned(), format_number),
        format_number(pair.lossless),
        difference,
    ]
}
