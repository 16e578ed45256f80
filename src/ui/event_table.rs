//! The stream as a table, with every cell editable.

use yew::prelude::*;

use super::{
    controls::AddButtons,
    store::{Action, Store, use_store},
    widgets::{Field, LongTable, typed_duration, typed_number, typed_time},
};
use crate::{
    explain::Subject,
    scenario::{Aggregate, Event, EventId, Row, Scenario, Windows},
    text::{Message, format_duration, msg},
};

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Arrival,
    Time,
    Key,
    Value,
    Source,
    Gap,
    Visitor,
}

impl Column {
    /// The last three only where they can make a difference.
    fn all_for(scenario: &Scenario) -> Vec<Self> {
        let first = &scenario.stages[0];
        let optional = [
            (Self::Source, scenario.sources > 1),
            (Self::Gap, matches!(first.windows, Windows::Session { .. })),
            (Self::Visitor, first.aggregate == Aggregate::Distinct),
        ];
        let used = optional.into_iter().filter(|(_, is_used)| *is_used).map(|(column, _)| column);
        [Self::Arrival, Self::Time, Self::Key, Self::Value].into_iter().chain(used).collect()
    }

    fn name(self) -> Message {
        match self {
            Self::Arrival => msg!("column-arrival"),
            Self::Time => msg!("column-time"),
            Self::Key => msg!("column-key"),
            Self::Value => msg!("column-value"),
            Self::Source => msg!("column-source"),
            Self::Gap => msg!("name-gap"),
            Self::Visitor => msg!("column-visitor"),
        }
    }

    /// `None` for a cell that a watermark does not have.
    fn text(self, row: &Row<'_>, scenario: &Scenario) -> Option<String> {
        Some(match self {
            Self::Arrival => scenario.zone.format_time(row.arrival_ms, true),
            Self::Time => scenario.zone.format_time(row.time_ms, true),
            Self::Source => row.source.to_string(),
            Self::Key => row.event.as_ref()?.key.to_owned(),
            Self::Value => row.event.as_ref()?.value.to_string(),
            Self::Gap => row.event.as_ref()?.gap_ms.map(format_duration).unwrap_or_default(),
            Self::Visitor => row.event.as_ref()?.visitor.to_owned(),
        })
    }

    fn edited(self, scenario: &Scenario, id: EventId, text: &str) -> Result<Scenario, Message> {
        let row = scenario.events.row(id);
        let event = row.event.clone();
        let row = match self {
            Self::Arrival => Row { arrival_ms: typed_time(text, &scenario.zone)?, ..row },
            Self::Time => Row { time_ms: typed_time(text, &scenario.zone)?, ..row },
            Self::Source => {
                Row { source: text.trim().parse().map_err(|_| msg!("field-not-an-integer", found = text))?, ..row }
            }
            Self::Key => Row { event: event.map(|event| Event { key: text, ..event }), ..row },
            Self::Visitor => Row { event: event.map(|event| Event { visitor: text, ..event }), ..row },
            Self::Value => {
                let value = typed_number(text)?;
                Row { event: event.map(|event| Event { value, ..event }), ..row }
            }
            Self::Gap => {
                let gap_ms = (!text.trim().is_empty()).then(|| typed_duration(text, 0)).transpose()?;
                if gap_ms == Some(0) {
                    return Err(msg!("field-not-positive"));
                }
                Row { event: event.map(|event| Event { gap_ms, ..event }), ..row }
            }
        };
        Ok(scenario.with_row(id, &row))
    }
}

#[component]
pub fn EventTable() -> Html {
    let store = use_store();
    let (columns, title) = (Column::all_for(&store.scenario), store.say(&msg!("events-title")));
    let names = columns.iter().map(|column| store.say(&column.name()));
    let header: Vec<AttrValue> =
        ["#".to_owned()].into_iter().chain(names).chain([String::new()]).map(AttrValue::from).collect();
    let reveal = if let Some(Subject::Row(id)) = store.selection { Some(id as usize) } else { None };
    let row = {
        let store = store.clone();
        Callback::from(move |index: usize| row(&store, &columns, index as EventId))
    };
    html! {
        <section class="events">
            <h2>{ &title }</h2>
            <LongTable label={title} {header} rows={store.scenario.events.len()} {row} {reveal} rendered=26 />
            <AddButtons />
        </section>
    }
}

fn row(store: &Store, columns: &[Column], id: EventId) -> Html {
    let row = store.scenario.events.row(id);
    let cell = |&column: &Column| {
        let Some(text) = column.text(&row, &store.scenario) else {
            return html! { <td class="tide">{ (column == Column::Key).then(|| store.say(&msg!("column-watermark"))) }</td> };
        };
        let label = store.say(&msg!("events-cell", column = column.name(), row = id));
        html! { <td><Field {label} {text} edit={store.scenario_from(move |scenario, text| column.edited(scenario, id, text))} /></td> }
    };
    let subject = Some(Subject::Row(id));
    html! {
        <tr key={id} class={classes!((store.selection == subject).then_some("selected"))}>
            <td><button class="link" aria-label={store.say(&msg!("events-select", row = id))} onclick={store.sends(Action::Select(subject))}>{ id }</button></td>
            { for columns.iter().map(cell) }
            <td>
                <button class="quiet" aria-label={store.say(&msg!("events-delete", row = id))} onclick={store.on(move |model, _| Action::Edit(model.scenario.without_row(id)))}>
                    { "✕" }
                </button>
            </td>
        </tr>
    }
}
