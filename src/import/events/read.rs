//! Reads the chosen columns of every row.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::{further::UnusedCells, left_out::LeftOut};
use crate::{
    import::{
        cell::number,
        options::{Control, Options, Refusal, Role},
        report::{FirstRow, Report, shortened},
        roles::{Roles, is_change},
        settle::Readers,
        table::{Address, Column, Picked, Table},
    },
    scenario::{
        Events, NO_VALUE, Row,
        limits::{MAX_EVENTS, MAX_SOURCES, MAX_VALUE},
    },
    text::{Message, msg},
};

const ROWS_PER_PROGRESS: usize = 1 << 15;
/// Enough to tell how many rows there will be.
const ROWS_BEFORE_PROGRESS: usize = 2000;
const PREVIEW_ROWS: usize = 6;

// Where a picked row has its texts, after those of the roles. The conditions and then the further fields follow.
const PARTITION: usize = Role::ALL.len();
const PAYLOAD: usize = PARTITION + 1;
const OPERATION: usize = PAYLOAD + 1;
const CONDITIONS: usize = OPERATION + 1;

/// The rows of a file, in its own order. Each source is numbered as it first appears.
#[derive(Default)]
pub struct Read {
    pub events: Events,
    pub source_names: Vec<String>,
    /// Each row's partition, or else its source.
    pub lanes: Vec<u16>,
}

#[derive(Default)]
struct Numbering(FxHashMap<String, u16>);

impl Numbering {
    fn of(&mut self, name: &str) -> u16 {
        let next = self.0.len().min(MAX_SOURCES) as u16;
        self.0.get(name).copied().unwrap_or_else(|| *self.0.entry(name.to_owned()).or_insert(next))
    }
}

/// Rows that are passed over on purpose, or kept without a value.
#[derive(Default)]
struct Counts {
    unwanted: usize,
    tombstones: usize,
    no_changes: usize,
    no_values: usize,
}

fn addresses(table: &Table<'_>, roles: &Roles) -> Vec<Address> {
    let plain = |column: Option<usize>| column.map_or(Address::NOWHERE, |it| table.columns[it].address.clone());
    let with_deletes = |column: &Column| {
        roles.change_log.as_ref().map_or(column.address.clone(), |log| log.address_with_deletes(column))
    };
    let of_role = |role: Role| match (role, roles.column(table, role)) {
        (_, None) => Address::NOWHERE,
        (Role::Time | Role::Arrival, Some(column)) if column.time_address != column.address => {
            column.time_address.clone()
        }
        // A deleted row adds nothing.
        (Role::Value, Some(column)) => column.address.clone(),
        (_, Some(column)) => with_deletes(column),
    };
    let whole_record = if table.form().is_of_records() { Address::Cell(0) } else { Address::NOWHERE };
    let known = [
        plain(roles.dump.and_then(|it| it.partition)),
        roles.dump.map_or(whole_record, |it| plain(Some(it.payload))),
        plain(roles.change_log.as_ref().map(|it| it.operation.0)),
    ];
    let conditions = roles.conditions.iter().map(|(column, _)| with_deletes(&table.columns[*column]));
    Role::ALL.map(of_role).into_iter().chain(known).chain(conditions).collect()
}

pub fn read(
    (text, table, roles): (&str, &Table<'_>, &Roles),
    mut readers: Readers,
    options: &Options,
    report: &mut Report,
    progress: &mut dyn FnMut(f64),
) -> Result<Read, Refusal> {
    let mut addresses = addresses(table, roles);
    let further = options.keeps_fields.then(|| UnusedCells::new(table, &addresses[..PARTITION]));
    let further_from = addresses.len();
    addresses.extend(further.iter().flat_map(UnusedCells::addresses));
    let [has_source, has_value, has_visitor] =
        [Role::Source, Role::Value, Role::Visitor].map(|role| roles.chosen[role as usize].is_some());
    let may_pass_over = roles.change_log.is_some() || !roles.conditions.is_empty();
    let has_partitions = roles.dump.is_some_and(|it| it.partition.is_some());
    let mut left_out = LeftOut::new(text, table, roles.column(table, Role::Time).expect("a time was settled"));
    let (Read { mut events, mut lanes, .. }, mut counts) = (Read::default(), Counts::default());
    let (mut sources, mut partitions, mut refusal) = (Numbering::default(), Numbering::default(), None);
    table.each_row(&addresses, |picked| {
        let is_tombstone = || {
            picked.get(PAYLOAD) == "null"
                || roles.dump.is_some() && picked.get(PAYLOAD).is_empty() && roles.change_log.is_none()
        };
        if may_pass_over && picked.fault.is_none() {
            let mut tests = roles.conditions.iter().zip(&readers.condition_marks).zip(CONDITIONS..);
            if roles.change_log.as_ref().is_some_and(|log| !is_change(log.operation.1, picked.get(OPERATION))) {
                *if is_tombstone() { &mut counts.tombstones } else { &mut counts.no_changes } += 1;
                return ControlFlow::Continue(());
            }
            if !tests.all(|(((_, it), &mark), at)| it.is_met(picked.get(at), |cell| number::parse(cell, mark))) {
                counts.unwanted += usize::from(!picked.is_filler());
                return ControlFlow::Continue(());
            }
        }
        match read_row(&picked, &mut readers, has_source, has_value) {
            Ok(_) if events.len() == MAX_EVENTS => refusal = Some(msg!("limit-events", limit = MAX_EVENTS).into()),
            Ok(mut row) => {
                row.source = if has_source { sources.of(picked.get(Role::Source as usize)) } else { 0 };
                lanes.push(if has_partitions { partitions.of(picked.get(PARTITION)) } else { row.source });
                if sources.0.len() > MAX_SOURCES {
                    refusal =
                        Some(Refusal::of(Control::Column(Role::Source), msg!("limit-sources", limit = MAX_SOURCES)));
                }
                if events.len() < PREVIEW_ROWS {
                    let (line, written) = (
                        left_out.lines.line_at(picked.from),
                        Role::ALL.map(|role| shortened(picked.get(role as usize))),
                    );
                    report.first_rows.push(FirstRow { line, id: events.len() as u32, written });
                }
                if events.len() % ROWS_PER_PROGRESS == ROWS_BEFORE_PROGRESS {
                    let share = 1.0 - picked.from.len() as f64 / table.body.len() as f64;
                    progress(share);
                    // Room for a few too many costs nothing, and for one too few a copy of every column.
                    let spare = if events.len() == ROWS_BEFORE_PROGRESS { 1.05 } else { 1.0 };
                    events.reserve(((spare * events.len() as f64 / share) as usize).min(MAX_EVENTS) - events.len());
                }
                left_out.maybe_footer = 0;
                counts.no_values += usize::from(row.event.as_ref().is_some_and(|event| event.value.is_nan()));
                let texts = || (further_from..addresses.len()).map(|position| picked.get(position));
                let fields = further.as_ref().map(|further| further.fields(texts()));
                if let Some(event) = row.event.as_mut().filter(|_| has_visitor || fields.is_some()) {
                    let visitor = picked.get(Role::Visitor as usize);
                    event.visitor = if matches!(visitor, "NULL" | "null" | "\\N") { "" } else { visitor };
                    event.fields = fields.as_deref().unwrap_or_default();
                }
                events.push(&row);
            }
            Err(_) if picked.is_filler() => {}
            Err(_) if picked.fault.is_none() && is_tombstone() => counts.tombstones += 1,
            Err(cause) => left_out.add(&picked, cause, report),
        }
        if refusal.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    refusal.map_or(Ok(()), Err)?;
    report.unreadable_count -= left_out.maybe_footer;
    report.notes.extend(counts.notes());
    match left_out.first_unreadable.or(report.skipped.first().cloned()).map(|row| (row.line.to_string(), row.cause)) {
        _ if events.is_empty() && counts.unwanted > 0 => {
            Err(Refusal::of(Control::Conditions, msg!("import-none-wanted")))
        }
        Some((line, cause)) if events.is_empty() => Err(msg!("import-no-row-read", line = line, cause = cause).into()),
        None if events.is_empty() => Err(msg!("import-no-rows").into()),
        Some((line, cause)) if report.unreadable_count > 0 && !options.skips_unreadable => {
            let cause = msg!("import-unreadable", rows = report.unreadable_count, line = line, cause = cause);
            Err(Refusal::of(Control::SkipUnreadable, cause))
        }
        _ => {
            let mut names: Vec<(String, u16)> = sources.0.into_iter().collect();
            names.sort_by_key(|&(_, number)| number);
            Ok(Read { events, source_names: names.into_iter().map(|(name, _)| name).collect(), lanes })
        }
    }
}

impl Counts {
    fn notes(&self) -> impl Iterator<Item = Message> {
        [
            (self.unwanted, msg!("import-note-unwanted", rows = self.unwanted)),
            (self.tombstones, msg!("import-note-tombstones", rows = self.tombstones)),
            (self.no_changes, msg!("import-note-no-changes", rows = self.no_changes)),
            (self.no_values, msg!("import-note-no-values", rows = self.no_values)),
        ]
        .into_iter()
        .filter_map(|(rows, note)| (rows > 0).then_some(note))
    }
}

#[inline]
fn read_row<'a>(
    picked: &'a Picked<'_>,
    readers: &mut Readers,
    has_source: bool,
    has_value: bool,
) -> Result<Row<'a>, Message> {
    if let Some(fault) = &picked.fault {
        return Err(fault.clone());
    }
    let unreadable = |role: Role| match picked.get(role as usize) {
        "" => msg!("import-row-empty-cell", role = role.name()),
        text if role == Role::Value => msg!("import-row-not-a-number", text = shortened(text)),
        text => msg!("import-row-not-a-time", text = shortened(text), role = role.name()),
    };
    let Some(time_ms) = readers.time.read(picked.get(Role::Time as usize)) else { return Err(unreadable(Role::Time)) };
    let Some(arrival_ms) = readers.arrival.as_mut().map_or(Some(0), |it| it.read(picked.get(Role::Arrival as usize)))
    else {
        return Err(unreadable(Role::Arrival));
    };
    if has_source && picked.get(Role::Source as usize).is_empty() {
        return Err(unreadable(Role::Source));
    }
    let value = match picked.get(Role::Value as usize) {
        _ if !has_value => Some(1.0),
        text => number::parse(text, readers.mark)
            .filter(|it| it.abs() <= MAX_VALUE)
            .or_else(|| number::is_missing(text).then_some(NO_VALUE)),
    };
    Ok(Row::event(arrival_ms, time_ms, picked.get(Role::Key as usize), value.ok_or_else(|| unreadable(Role::Value))?))
}
