//! How a file was read: its columns, its first rows, what was assumed and what was left out.

use yew::prelude::*;

use super::{
    buttons::OpenButtons,
    plot::plot,
    settings::{Editor, settings},
    sides::{ForJob, joins, sides_of_job},
};
use crate::{
    app::{Action, Upload},
    import::{Choice, Control, FirstRow, Order, Report, Role, Skipped},
    jobs::Import,
    scenario::Scenario,
    text::{Arg, Message, Wording, format_number, msg},
    ui::{
        hooks::{Request, use_job},
        store::{Store, use_store},
        widgets::{LongTable, Select, sentence},
    },
};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub upload: Upload,
    #[prop_or_default]
    pub for_job: Option<ForJob>,
}

#[component]
pub fn Preview(Props { upload, for_job }: &Props) -> Html {
    let store = use_store();
    let file: &gloo::file::File = upload.file.handle.downcast_ref().expect("the page hands over its own files");
    let blob: &web_sys::Blob = file.as_ref();
    let job = Import { named: for_job.as_ref().map(|job| job.columns.clone()), ..upload.job.clone() };
    let work = use_job(Request { job, blob: Some(blob.clone()), scenario: None });
    let editor = Editor { store: store.clone(), upload: upload.clone() };
    let for_join = for_job.as_ref().filter(|job| job.columns.is_join);
    let reading = work.latest().map(|(_, done)| {
        let ((report, refusal), scenario) = (&done.answer, done.scenario.as_ref());
        let newest_first = msg!("import-note-newest-first");
        let notes: Vec<&Message> = report.notes.iter().filter(|&note| *note != newest_first).collect();
        let control = refusal.as_ref().and_then(|refusal| refusal.control);
        html! {
            <div class={classes!("file-reading", work.is_stale.then_some("stale"))}>
                if let Some(refusal) = refusal {
                    <div class="refusal asks">
                        <p role="alert">{ store.say(&refusal.cause) }</p>
                        if control == Some(Control::SkipUnreadable) {
                            <button onclick={editor.change(|job, _| job.options.skips_unreadable = true)}>{ store.say(&msg!("data-skip-unreadable")) }</button>
                        }
                    </div>
                }
                if report.is_newest_first && upload.job.options.order.is_none() {
                    <div class="refusal gentle asks">
                        <p role="alert">{ store.say(&newest_first) }</p>
                        <button onclick={editor.change(|job, _| job.options.order = Some(Order::Reversed))}>{ store.say(&msg!("data-reverse")) }</button>
                    </div>
                }
                if let Some((scenario, form)) = scenario.zip(report.form.clone()) {
                    <p role="status">{ summary(&store, scenario, form) }</p>
                    { plot(&store, scenario, &report.plot_ms) }
                }
                if !report.columns.is_empty() {
                    { first_rows(&editor, report, scenario, control) }
                }
                { settings(&editor, report, scenario.and_then(Scenario::guessed_window_ms), control) }
                if let Some(scenario) = scenario.filter(|_| !work.is_stale && for_job.is_none()) {
                    { joins(&store, scenario, upload) }
                }
                if !notes.is_empty() {
                    <ul class="notes">{ for notes.iter().map(|note| html! { <li>{ store.say(note) }</li> }) }</ul>
                }
                if report.skipped_count > 0 {
                    { skipped(&store, report) }
                }
            </div>
        }
    });
    let take = for_job.as_ref().map(|job| job.take.clone());
    let open = move |(scenario, anchor, view)| match &take {
        Some(take) => {
            take.emit(scenario);
            Action::CloseImport
        }
        None => Action::OpenImport(scenario, anchor, view),
    };
    html! {
        <section class="data-card preview">
            <div class="data-actions">
                <h2>{ &upload.file.name }</h2>
                <button class="quiet" onclick={store.sends(Action::CloseImport)}>{ store.say(&msg!("data-close")) }</button>
                if for_join.is_none() {
                    <OpenButtons scenario={work.fresh().and_then(|done| done.scenario.clone())} is_being_read_again={work.is_stale && work.latest().is_some()}
                        is_for_job={for_job.is_some()} {open} />
                }
            </div>
            { for for_join.zip(work.fresh().and_then(|done| done.scenario.as_ref())).map(|(job, read)| sides_of_job(&store, read, job)) }
            { reading.unwrap_or_default() }
            { work.status.clone() }
        </section>
    }
}

fn summary(store: &Store, scenario: &Scenario, form: Message) -> Html {
    let (first_ms, last_ms) = scenario.events.time_range_ms().unwrap_or_default();
    let message = msg!(
        "data-summary",
        form = form,
        events = scenario.events.len(),
        first = Arg::Time(first_ms),
        last = Arg::Time(last_ms),
        span = Arg::Duration(last_ms - first_ms)
    );
    sentence(&Wording { with_dates: true, ..scenario.wording(store.language()) }, &message)
}

fn first_rows(editor: &Editor, report: &Report, scenario: Option<&Scenario>, wanted: Option<Control>) -> Html {
    let store = &editor.store;
    let heading = |role: Role| {
        let none = match role {
            Role::Time => msg!("data-choose-column"),
            Role::Arrival => msg!("data-file-order"),
            Role::Key => msg!("data-no-key"),
            Role::Value => msg!("data-no-value"),
            Role::Source => msg!("data-one-source"),
            Role::Visitor => msg!("data-no-visitor"),
        };
        // A position says nothing, so an example follows it.
        let names = report.columns.iter().map(|(name, example)| {
            if name.parse::<usize>().is_ok() { format!("{name}: {example}") } else { name.clone() }
        });
        let options: Vec<AttrValue> = [store.say(&none)].into_iter().chain(names).map(Into::into).collect();
        let chosen = match editor.upload.job.options.columns[role as usize] {
            Choice::None => None,
            Choice::Listed(position) => Some(position),
            _ => report.chosen[role as usize],
        };
        let is_guess = chosen.is_some() && editor.upload.job.options.columns[role as usize] == Choice::Proposed;
        let on_choose = editor.change(move |job, option: usize| {
            job.options.columns[role as usize] = option.checked_sub(1).map_or(Choice::None, Choice::Listed);
        });
        html! {
            <th scope="col" class={classes!((wanted == Some(Control::Column(role))).then_some("wanted"))}>
                <label class="stacked">
                    <span>{ store.say(&role.name()) }if is_guess { <span class="guess">{ store.say(&msg!("data-guess")) }</span> }</span>
                    <Select label={store.say(&role.name())} {options} chosen={chosen.map_or(0, |position| position + 1)} {on_choose} />
                </label>
            </th>
        }
    };
    let rows = scenario.into_iter().flat_map(|scenario| {
        report.first_rows.iter().map(|FirstRow { line, id, written: texts }| {
            let row = scenario.events.row(*id);
            let [time, arrival] = [row.time_ms, row.arrival_ms].map(|time_ms| scenario.zone.format_time(time_ms, true));
            let value = format_number(row.event.map_or(1.0, |event| event.value));
            let cells = [time, arrival, texts[Role::Key as usize].clone(), value, scenario.source_name(row.source.into()), texts[Role::Visitor as usize].clone()].into_iter().zip(texts);
            let cell = |(read, text): (String, &String)| html! { <td>{ &read }if read != *text { <span class="hint">{ text }</span> }</td> };
            html! { <tr><th scope="row">{ line }</th>{ for cells.map(cell) }</tr> }
        })
    });
    let label = store.say(&msg!("data-first-rows"));
    html! {
        <div class="first-rows" tabindex="0" role="group" aria-label={label.clone()}>
            <table aria-label={label}>
                <thead><tr><th scope="col">{ store.say(&msg!("data-line")) }</th>{ for Role::ALL.map(heading) }</tr></thead>
                <tbody>{ for rows }</tbody>
            </table>
        </div>
    }
}

fn skipped(store: &Store, report: &Report) -> Html {
    let title = store.say(&msg!("data-left-out", rows = report.skipped_count));
    let header =
        [msg!("data-line"), msg!("data-cause"), msg!("data-text")].map(|name| store.say(&name).into()).to_vec();
    let (rows, wording) = (report.skipped.clone(), store.wording.clone());
    let row = Callback::from(move |position: usize| {
        let Skipped { line, cause, text } = &rows[position];
        html! { <tr><td>{ line }</td><td>{ wording.say(cause) }</td><td><code>{ text }</code></td></tr> }
    });
    html! {
        <div class="skipped">
            <h3 class="tone-warning">{ &title }</h3>
            <LongTable label={title.clone()} {header} rows={report.skipped.len()} {row} />
            if report.skipped_count > report.skipped.len() {
                <p class="hint">{ store.say(&msg!("import-skipped-more", rows = report.skipped_count - report.skipped.len())) }</p>
            }
        </div>
    }
}
