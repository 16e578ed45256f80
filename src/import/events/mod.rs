//! Turns the rows of a table into a scenario.

mod further;
mod left_out;
mod order;
mod positions;
mod read;

pub use read::{Read, read};

use super::{
    options::{Options, Order, Role},
    report::Report,
    roles::Roles,
    table::Table,
};
use crate::{
    scenario::{Aggregate, EventId, Events, Guesses, Pace, Scenario, SourcesAre, Windows, never_falling},
    text::{Arg, msg},
};

const PLOT_STRETCHES: usize = 160;

pub fn scenario(read: Read, table: &Table<'_>, roles: &Roles, options: &Options, report: &mut Report) -> Scenario {
    let Read { mut events, source_names, lanes } = read;
    let has = |role: Role| roles.chosen[role as usize].is_some();
    let times_ms = events.main_columns().1.chunks(events.len().div_ceil(PLOT_STRETCHES));
    report.plot_ms = times_ms
        .map(|part| part.iter().fold((i64::MAX, i64::MIN), |(low, high), &it| (it.min(low), it.max(high))))
        .collect();
    let is_in_blocks = order::is_in_blocks(&lanes, roles.dump.is_some());
    if has(Role::Arrival) {
        keep_partitions_in_order(&mut events, &lanes, roles, is_in_blocks, report);
    } else {
        events = with_arrivals(events, &lanes, is_in_blocks, options, report);
    }
    let source_names = in_own_order(&mut events, source_names);

    let mut scenario =
        Scenario { source_names, zone: options.zone.clone().unwrap_or_default(), ..Scenario::suited_to(events) };
    let stage = &mut scenario.stages[0];
    stage.windows = options.window_ms.map_or(stage.windows, |size_ms| Windows::Tumbling { size_ms, offset_ms: 0 });
    let window_ms = stage.windows.length_ms().filter(|_| options.window_ms.is_none());
    stage.aggregate = match (has(Role::Visitor), has(Role::Value)) {
        (true, _) => Aggregate::Distinct,
        (false, true) => Aggregate::Sum,
        (false, false) => Aggregate::Count,
    };
    scenario.guesses = Guesses { window_ms, pace: !has(Role::Arrival) && options.pace.is_none() };
    report.notes.extend(window_ms.map(|size_ms| msg!("import-note-window", size = Arg::Duration(size_ms))));
    if roles.column(table, Role::Source).is_some_and(|column| column.name.to_lowercase().contains("partition")) {
        scenario.sources_are = SourcesAre::Partitions;
    }
    scenario
}

/// A record's timestamp can fall, but no record of a partition overtakes another.
fn keep_partitions_in_order(
    events: &mut Events,
    lanes: &[u16],
    roles: &Roles,
    is_in_blocks: bool,
    report: &mut Report,
) {
    let Some(dump) = roles.dump else { return };
    let written_ms = events.main_columns().0;
    let arrivals_ms = never_falling(written_ms.iter().copied(), lanes);
    let raised = arrivals_ms.iter().zip(written_ms).filter(|(new, old)| new != old).count();
    // With no partitions printed, a long fall is the next partition, and the timestamps are the better order.
    if dump.partition.is_some() || 10 * raised <= events.len() {
        report.notes.extend((raised > 0).then(|| msg!("import-note-raised", rows = raised)));
        events.set_arrivals(|id| arrivals_ms[id as usize]);
    }
    if is_in_blocks && !events.main_columns().0.is_sorted() {
        report.order = Order::Interleaved;
        report.notes.push(msg!("import-note-interleaved"));
    }
}

fn with_arrivals(
    mut events: Events,
    lanes: &[u16],
    is_in_blocks: bool,
    options: &Options,
    report: &mut Report,
) -> Events {
    report.is_newest_first = order::is_newest_first(&events);
    let is_dumped = is_in_blocks && !report.is_newest_first;
    report.order = options.order.unwrap_or(if is_dumped { Order::Interleaved } else { Order::File });
    let ids: Vec<EventId> = match report.order {
        Order::File => {
            report
                .notes
                .extend((report.is_newest_first && options.order.is_none()).then(|| msg!("import-note-newest-first")));
            events.ids().collect()
        }
        Order::Reversed => {
            // The list itself is turned round, since rows that arrive in the same millisecond keep its order.
            events = events.ids().rev().map(|id| events.row(id)).collect();
            report.first_rows.iter_mut().for_each(|row| row.id = events.len() as EventId - 1 - row.id);
            events.ids().collect()
        }
        Order::Interleaved => {
            let ids = order::interleaved(&events, lanes);
            report.notes.extend((!ids.is_sorted()).then(|| msg!("import-note-interleaved")));
            ids
        }
    };
    report.pace.insert(options.pace.unwrap_or_else(|| Pace::of(&events))).apply(&mut events, &ids);
    events
}

/// Numbers the sources in their own order and without gaps: one that has no event would hold the watermark back for
/// ever. Gives their names, unless those are just the numbers.
fn in_own_order(events: &mut Events, as_first_seen: Vec<String>) -> Vec<String> {
    let mut names = as_first_seen.clone();
    names.sort_by_key(|name| (name.parse::<i64>().ok(), name.clone()));
    if names != as_first_seen {
        let number = |name| names.iter().position(|other| other == name).unwrap_or_default() as u16;
        events.renumber_sources(&as_first_seen.iter().map(number).collect::<Vec<_>>());
    }
    let are_numbers = names.iter().enumerate().all(|(number, name)| *name == number.to_string());
    if are_numbers || names.len() == 1 { Vec::new() } else { names }
}
