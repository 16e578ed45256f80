//! Reads the chosen columns of every row.

use std::{
    borrow::Cow,
    ops::{ControlFlow, Range},
};

use rustc_hash::FxHashMap;

use super::{
    further::UnusedCells,
    left_out::LeftOut,
    positions::{CONDITIONS, OPERATION, PARTITION, PAYLOAD, address_of, addresses},
};
use crate::{
    import::{
        cell::number,
        options::{Control, Options, Refusal, Role},
        report::{FirstRow, Report, shortened},
        roles::{Roles, is_change},
        settle::Readers,
        table::{Picked, Table},
    },
    scenario::{
        Event, Events, NO_VALUE, Row,
        limits::{MAX_EVENTS, MAX_SOURCES, MAX_VALUE},
    },
    text::{Message, msg},
};

const ROWS_PER_PROGRESS: usize = 1 << 15;
/// Enough to tell how many rows there will be.
const ROWS_BEFORE_PROGRESS: usize = 2000;
const PREVIEW_ROWS: usize = 6;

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

pub fn read(
    (text, table, roles): (&str, &Table<'_>, &Roles),
    readers: Readers,
    options: &Options,
    report: &mut Report,
    progress: &mut dyn FnMut(f64),
) -> Result<Read, Refusal> {
    let mut addresses = addresses(table, roles);
    let further = options.keeps_fields.then(|| UnusedCells::new(table, &addresses[..PARTITION]));
    let further_from = addresses.len();
    addresses.extend(further.iter().flat_map(UnusedCells::addresses));
    let further_to = addresses.len();
    for column in options.further_keys.iter().filter_map(|&position| table.columns.get(position)) {
        addresses.push(address_of(column, roles));
        report.notes.push(msg!("import-note-further-key", name = shortened(&column.name)));
    }
    let has = |role: Role| roles.chosen[role as usize].is_some();
    let mut reader = RowReader {
        roles,
        readers,
        has_source: has(Role::Source),
        has_value: has(Role::Value),
        has_extras: has(Role::Visitor) || further.is_some() || addresses.len() > further_to,
        has_partitions: roles.dump.is_some_and(|it| it.partition.is_some()),
        may_pass_over: roles.change_log.is_some() || !roles.conditions.is_empty(),
        further: further.map(|cells| (cells, further_from..further_to)),
        further_keys: further_to..addresses.len(),
        body_bytes: table.body.len(),
        progress,
        report,
        left_out: LeftOut::new(text, table, roles.column(table, Role::Time).expect("a time was settled")),
        read: Read::default(),
        sources: Numbering::default(),
        partitions: Numbering::default(),
        counts: Counts::default(),
        next_stop: 0,
        refusal: None,
    };
    table.each_row(&addresses, |picked| reader.take(&picked));
    reader.finish(options)
}

/// What it does for every row is kept small, and all that is rare has a function of its own.
struct RowReader<'a> {
    roles: &'a Roles,
    readers: Readers,
    has_source: bool,
    has_value: bool,
    /// A visitor, further fields, or a key of several columns.
    has_extras: bool,
    has_partitions: bool,
    may_pass_over: bool,
    /// With where a picked row has them.
    further: Option<(UnusedCells, Range<usize>)>,
    /// Where a picked row has the rest of its key.
    further_keys: Range<usize>,
    body_bytes: usize,
    progress: &'a mut dyn FnMut(f64),
    report: &'a mut Report,
    left_out: LeftOut<'a>,
    read: Read,
    sources: Numbering,
    partitions: Numbering,
    counts: Counts,
    /// At so many events, there is a row to preview, progress to tell, or a limit.
    next_stop: usize,
    refusal: Option<Refusal>,
}

impl RowReader<'_> {
    #[inline(always)]
    fn take(&mut self, picked: &Picked<'_>) -> ControlFlow<()> {
        if let Some(fault) = picked.fault {
            return self.leave_out(picked, fault.clone());
        }
        if self.may_pass_over && self.passes_over(picked) {
            return ControlFlow::Continue(());
        }
        let (time_ms, arrival_ms, value) = match self.numbers(picked) {
            Ok(numbers) => numbers,
            Err(role) => return self.leave_out(picked, unreadable(picked, role)),
        };
        if self.read.events.len() == self.next_stop {
            self.stop_at(picked)?;
        }
        let source = if self.has_source { self.source(picked)? } else { 0 };
        self.read.lanes.push(if self.has_partitions { self.partitions.of(picked.get(PARTITION)) } else { source });
        self.left_out.maybe_footer = 0;
        self.counts.no_values += usize::from(value.is_nan());
        let row = || Row { source, ..Row::event(arrival_ms, time_ms, picked.get(Role::Key as usize), value) };
        if self.has_extras {
            self.push_with_extras(picked, row())
        } else {
            self.read.events.push_inlined(&row())
        }
        ControlFlow::Continue(())
    }

    /// The time, the arrival and the value, or else the role whose cell cannot be read.
    #[inline(always)]
    fn numbers(&mut self, picked: &Picked<'_>) -> Result<(i64, i64, f64), Role> {
        let Readers { time, arrival, mark, .. } = &mut self.readers;
        let time_ms = time.read(picked.get(Role::Time as usize)).ok_or(Role::Time)?;
        let arrival_ms = match arrival {
            Some(arrival) => arrival.read(picked.get(Role::Arrival as usize)).ok_or(Role::Arrival)?,
            None => 0,
        };
        if self.has_source && picked.get(Role::Source as usize).is_empty() {
            return Err(Role::Source);
        }
        if !self.has_value {
            return Ok((time_ms, arrival_ms, 1.0));
        }
        let text = picked.get(Role::Value as usize);
        let value = number::parse(text, *mark).filter(|it| it.abs() <= MAX_VALUE);
        Ok((time_ms, arrival_ms, value.or_else(|| number::is_missing(text).then_some(NO_VALUE)).ok_or(Role::Value)?))
    }

    #[inline(never)]
    fn passes_over(&mut self, picked: &Picked<'_>) -> bool {
        let log = self.roles.change_log.as_ref();
        if log.is_some_and(|log| !is_change(log.operation.1, picked.get(OPERATION))) {
            *if self.is_tombstone(picked) { &mut self.counts.tombstones } else { &mut self.counts.no_changes } += 1;
            return true;
        }
        let mut tests = self.roles.conditions.iter().zip(&self.readers.condition_marks).zip(CONDITIONS..);
        let is_wanted = tests.all(|(((_, it), &mark), at)| it.is_met(picked.get(at), |cell| number::parse(cell, mark)));
        self.counts.unwanted += usize::from(!is_wanted && !picked.is_filler());
        !is_wanted
    }

    fn is_tombstone(&self, picked: &Picked<'_>) -> bool {
        let is_plain_dump = self.roles.dump.is_some() && self.roles.change_log.is_none();
        picked.get(PAYLOAD) == "null" || is_plain_dump && picked.get(PAYLOAD).is_empty()
    }

    #[cold]
    fn leave_out(&mut self, picked: &Picked<'_>, cause: Message) -> ControlFlow<()> {
        match () {
            () if picked.is_filler() => {}
            () if picked.fault.is_none() && self.is_tombstone(picked) => self.counts.tombstones += 1,
            () => self.left_out.add(picked, cause, self.report),
        }
        ControlFlow::Continue(())
    }

    #[cold]
    fn stop_at(&mut self, picked: &Picked<'_>) -> ControlFlow<()> {
        let count = self.read.events.len();
        if count == MAX_EVENTS {
            return self.refuse(msg!("limit-events", limit = MAX_EVENTS).into());
        }
        if count < PREVIEW_ROWS {
            let line = self.left_out.lines.line_at(picked.from);
            let mut written = Role::ALL.map(|role| shortened(picked.get(role as usize)));
            written[Role::Key as usize] = shortened(&self.whole_key(picked));
            self.report.first_rows.push(FirstRow { line, id: count as u32, written });
            self.next_stop = if count + 1 < PREVIEW_ROWS { count + 1 } else { ROWS_BEFORE_PROGRESS };
            return ControlFlow::Continue(());
        }
        let share = 1.0 - picked.from.len() as f64 / self.body_bytes as f64;
        (self.progress)(share);
        // Room for a few too many costs nothing, and for one too few a copy of every column.
        let spare = if count == ROWS_BEFORE_PROGRESS { 1.05 } else { 1.0 };
        let more = ((spare * count as f64 / share) as usize).min(MAX_EVENTS) - count;
        self.read.events.reserve(more);
        self.read.lanes.reserve(more);
        self.next_stop = (count + ROWS_PER_PROGRESS).min(MAX_EVENTS);
        ControlFlow::Continue(())
    }

    #[inline(never)]
    fn source(&mut self, picked: &Picked<'_>) -> ControlFlow<(), u16> {
        let source = self.sources.of(picked.get(Role::Source as usize));
        if self.sources.0.len() > MAX_SOURCES {
            self.refuse(Refusal::of(Control::Column(Role::Source), msg!("limit-sources", limit = MAX_SOURCES)))?;
        }
        ControlFlow::Continue(source)
    }

    fn refuse(&mut self, refusal: Refusal) -> ControlFlow<()> {
        self.refusal = Some(refusal);
        ControlFlow::Break(())
    }

    #[inline(never)]
    fn push_with_extras(&mut self, picked: &Picked<'_>, row: Row<'_>) {
        let fields = self.further.as_ref().map(|(cells, at)| cells.fields(at.clone().map(|at| picked.get(at))));
        let visitor = Some(picked.get(Role::Visitor as usize)).filter(|it| !matches!(*it, "NULL" | "null" | "\\N"));
        let (visitor, fields) = (visitor.unwrap_or_default(), fields.as_deref().unwrap_or_default());
        let key = &self.whole_key(picked);
        self.read.events.push(&Row { event: row.event.map(|event| Event { key, visitor, fields, ..event }), ..row });
    }

    fn whole_key<'a>(&self, picked: &'a Picked<'_>) -> Cow<'a, str> {
        let first = Cow::Borrowed(picked.get(Role::Key as usize));
        self.further_keys.clone().fold(first, |key, at| format!("{key} · {}", picked.get(at)).into())
    }

    fn finish(self, options: &Options) -> Result<Read, Refusal> {
        let Self { refusal, report, left_out, counts, sources, read, .. } = self;
        refusal.map_or(Ok(()), Err)?;
        report.unreadable_count -= left_out.maybe_footer;
        report.notes.extend(counts.notes());
        let first_fault = left_out.first_unreadable.or(report.skipped.first().cloned());
        let is_empty = read.events.is_empty();
        match first_fault.map(|row| (row.line.to_string(), row.cause)) {
            _ if is_empty && counts.unwanted > 0 => Err(Refusal::of(Control::Conditions, msg!("import-none-wanted"))),
            Some((line, cause)) if is_empty => Err(msg!("import-no-row-read", line = line, cause = cause).into()),
            None if is_empty => Err(msg!("import-no-rows").into()),
            Some((line, cause)) if report.unreadable_count > 0 && !options.skips_unreadable => {
                let cause = msg!("import-unreadable", rows = report.unreadable_count, line = line, cause = cause);
                Err(Refusal::of(Control::SkipUnreadable, cause))
            }
            _ => {
                let mut names: Vec<(String, u16)> = sources.0.into_iter().collect();
                names.sort_by_key(|&(_, number)| number);
                Ok(Read { source_names: names.into_iter().map(|(name, _)| name).collect(), ..read })
            }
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

#[cold]
fn unreadable(picked: &Picked<'_>, role: Role) -> Message {
    match picked.get(role as usize) {
        "" => msg!("import-row-empty-cell", role = role.name()),
        text if role == Role::Value => msg!("import-row-not-a-number", text = shortened(text)),
        text => msg!("import-row-not-a-time", text = shortened(text), role = role.name()),
    }
}
