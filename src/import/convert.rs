//! Reads the chosen columns of every row into events, and lists the rows that cannot be read.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::{
    Control, MOST_LISTED, PREVIEW_ROWS, Refusal, Report, Role, Skipped,
    further::Further,
    number::{self, DecimalMark},
    table::{Address, Picked, Table},
    times::TimeReader,
};
use crate::{
    scenario::{
        Event, Events, Row,
        limits::{MAX_EVENTS, MAX_SOURCES, MAX_VALUE},
    },
    text::{Message, msg},
};

const ROWS_PER_PROGRESS: usize = 1 << 15;

pub struct Readers {
    pub time: TimeReader,
    pub arrival: Option<TimeReader>,
    pub mark: DecimalMark,
}

/// The events, and the name of each source.
pub fn convert(
    table: &Table<'_>,
    mut readers: Readers,
    keeps_fields: bool,
    report: &mut Report,
    progress: &mut dyn FnMut(f64),
) -> Result<(Events, Vec<String>), Refusal> {
    let chosen = report.chosen;
    let addresses = Role::ALL.map(|role| match chosen[role as usize].map(|position| &table.columns[position]) {
        Some(column) if matches!(role, Role::Time | Role::Arrival) => column.time_address.clone(),
        Some(column) => column.address.clone(),
        // No row has this cell, so it reads as empty.
        None => Address::Cell(usize::MAX),
    });
    let further = keeps_fields.then(|| Further::new(table, &addresses));
    let addresses: Vec<Address> = addresses.into_iter().chain(further.iter().flat_map(Further::addresses)).collect();
    let (mut events, mut sources) = (Events::default(), FxHashMap::<String, u16>::default());
    let mut lines = LineCounter { text: table.text, offset: 0, line: 1 };
    let mut refusal = None;
    table.each_row(&addresses, |picked| {
        match read_row(&picked, &mut readers, &chosen) {
            Ok(_) if events.len() == MAX_EVENTS => refusal = Some(msg!("limit-events", limit = MAX_EVENTS).into()),
            Ok(mut row) => {
                if chosen[Role::Source as usize].is_some() {
                    let (name, next) = (picked.get(Role::Source as usize), sources.len() as u16);
                    row.source =
                        sources.get(name).copied().unwrap_or_else(|| *sources.entry(name.to_owned()).or_insert(next));
                }
                if sources.len() > MAX_SOURCES {
                    refusal =
                        Some(Refusal::of(Control::Column(Role::Source), msg!("limit-sources", limit = MAX_SOURCES)));
                }
                if events.len() < PREVIEW_ROWS {
                    let cells = Role::ALL.map(|role| shortened(picked.get(role as usize)));
                    report.first_rows.push((lines.line_at(picked.offset).0, cells));
                }
                if events.len().is_multiple_of(ROWS_PER_PROGRESS) {
                    progress(picked.offset as f64 / table.text.len() as f64);
                }
                if events.len() == ROWS_PER_PROGRESS {
                    let likely_rows = table.text.len() / (picked.offset / ROWS_PER_PROGRESS).max(1);
                    events.reserve(likely_rows.min(MAX_EVENTS));
                }
                let texts = (Role::ALL.len()..addresses.len()).map(|position| picked.get(position));
                let fields = further.as_ref().map(|further| further.fields(texts)).unwrap_or_default();
                events.push(&Row { event: row.event.map(|event| Event { fields: &fields, ..event }), ..row });
            }
            Err(_) if picked.is_filler() => {}
            Err(cause) => {
                report.skipped_count += 1;
                if report.skipped.len() < MOST_LISTED {
                    let (line, text) = lines.line_at(picked.offset);
                    report.skipped.push(Skipped { line, cause, text });
                }
            }
        }
        if refusal.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    refusal.map_or(Ok(()), Err)?;

    // Numbered in their own order and without gaps: a source that has no event would hold the watermark back for ever.
    let mut sources: Vec<(String, u16)> = sources.into_iter().collect();
    sources.sort_by_key(|(name, _)| (name.parse::<i64>().ok(), name.clone()));
    let mut numbers = [0; MAX_SOURCES];
    sources.iter().zip(0..).for_each(|((_, first_seen), number)| numbers[usize::from(*first_seen)] = number);
    if sources.len() > 1 {
        events.renumber_sources(&numbers);
    }
    Ok((events, sources.into_iter().map(|(name, _)| name).collect()))
}

#[inline]
fn read_row<'a>(
    picked: &'a Picked<'_>,
    readers: &mut Readers,
    chosen: &[Option<usize>; 5],
) -> Result<Row<'a>, Message> {
    if let Some(fault) = &picked.fault {
        return Err(fault.clone());
    }
    let unreadable = |role: Role| match picked.get(role as usize) {
        "" => msg!("import-row-empty-cell", role = role.name()),
        text if role == Role::Value => msg!("import-row-not-a-number", text = shortened(text)),
        text => msg!("import-row-not-a-time", text = shortened(text), role = role.name()),
    };
    let time =
        |reader: &mut TimeReader, role: Role| reader.read(picked.get(role as usize)).ok_or_else(|| unreadable(role));
    let time_ms = time(&mut readers.time, Role::Time)?;
    let arrival_ms = readers.arrival.as_mut().map_or(Ok(0), |reader| time(reader, Role::Arrival))?;
    if chosen[Role::Source as usize].is_some() && picked.get(Role::Source as usize).is_empty() {
        return Err(unreadable(Role::Source));
    }
    let value = if chosen[Role::Value as usize].is_some() {
        number::parse(picked.get(Role::Value as usize), readers.mark)
    } else {
        Some(1.0)
    };
    let value = value.filter(|value| value.abs() <= MAX_VALUE).ok_or_else(|| unreadable(Role::Value))?;
    Ok(Row::event(arrival_ms, time_ms, picked.get(Role::Key as usize), value))
}

pub fn shortened(text: &str) -> String {
    const MOST_CHARACTERS: usize = 80;
    text.char_indices().nth(MOST_CHARACTERS).map_or_else(|| text.to_owned(), |(cut, _)| format!("{}…", &text[..cut]))
}

/// Counts lines only as far as it is asked to, so rows that read well cost nothing here.
struct LineCounter<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl LineCounter<'_> {
    /// The number and the text of the first line with anything on it, from an offset on. Offsets must not go back.
    fn line_at(&mut self, offset: usize) -> (usize, String) {
        let rest = self.text[offset..].trim_start_matches(['\n', '\r']);
        let passed = &self.text[self.offset..self.text.len() - rest.len()];
        self.line += passed.matches(['\n', '\r']).count() - passed.matches("\r\n").count();
        self.offset += passed.len();
        let start = shortened(rest);
        (self.line, start.split(['\n', '\r']).next().unwrap_or_default().to_owned())
    }
}
