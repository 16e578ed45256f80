//! Settles what a single cell cannot say: a column's unit, its decimal mark, its zone, and whether the day or the month
//! comes first. What the whole column leaves open is refused, with the setting that decides it.

mod dates;
mod numbers;

use super::{
    cell::{DecimalMark, Kind, TimeReader, Unit},
    options::{Control, Options, Refusal, Role},
    roles::{Roles, listed},
    table::{Column, Table, rough_reader},
};
use crate::text::{Message, msg};

pub struct Readers {
    pub time: TimeReader,
    pub arrival: Option<TimeReader>,
    pub mark: DecimalMark,
    /// One for each condition.
    pub condition_marks: Vec<DecimalMark>,
}

pub fn readers(
    table: &Table<'_>,
    roles: &Roles,
    options: &Options,
    notes: &mut Vec<Message>,
) -> Result<Readers, Refusal> {
    let time = roles.column(table, Role::Time).ok_or_else(|| match &table.columns[..] {
        columns if columns.iter().all(|column| column.sample.is_empty()) => msg!("import-no-rows").into(),
        columns => {
            Refusal::of(Control::Column(Role::Time), msg!("import-no-time-column", columns = listed(columns.iter())))
        }
    })?;
    if let Some(format) = options.time_format.as_deref().filter(|_| !time.has_pattern) {
        let (text, column) = (time.filled().next().unwrap_or_default(), time.name.as_str());
        return Err(Refusal::of(
            Control::TimeFormat,
            msg!("import-pattern-unmet", format = format, text = text, column = column),
        ));
    }
    let time_reader = reader(table, time, options, options.unit)?;
    let arrival = roles.column(table, Role::Arrival);
    // The unit is that of the event times, and of arrivals unless their size shows another.
    let epoch_unit = |column: &Column| column.median_number().and_then(Unit::of_recent_epoch);
    let time_unit = if options.is_unit_of_job { options.unit } else { epoch_unit(time) };
    let arrival_unit = |column| options.unit.filter(|_| epoch_unit(column).is_none_or(|unit| Some(unit) == time_unit));
    let arrival_reader = arrival.map(|column| reader(table, column, options, arrival_unit(column))).transpose()?;
    if options.zone.is_none() {
        notes.extend(dates::zone_note((time, &time_reader), arrival.zip(arrival_reader.as_ref()))?);
    }
    let mark = |column: &Column| numbers::decimal_mark(table, column, &column.address, options);
    let condition_marks = roles.conditions.iter().map(|(column, it)| match it.compares_sizes() {
        true => mark(&table.columns[*column]),
        false => Ok(DecimalMark::Point),
    });
    Ok(Readers {
        time: time_reader,
        arrival: arrival_reader,
        mark: roles.column(table, Role::Value).map(mark).transpose()?.unwrap_or_default(),
        condition_marks: condition_marks.collect::<Result<_, _>>()?,
    })
}

fn reader(
    table: &Table<'_>,
    column: &Column,
    options: &Options,
    given_unit: Option<Unit>,
) -> Result<TimeReader, Refusal> {
    let mut reader = TimeReader { year: options.year, ..rough_reader(table, column, options) };
    let is_number =
        matches!(column.kind, Kind::Number | Kind::Epoch) || given_unit.is_some() && column.median_number().is_some();
    if column.has_pattern || !is_number {
        dates::settle(table, column, options, &mut reader)?;
        return Ok(reader);
    }
    reader.unit = Some(numbers::unit(column, given_unit)?);
    if column.sample.iter().any(|text| text.contains(['.', ','])) {
        reader.mark = numbers::decimal_mark(table, column, &column.time_address, options)?;
    }
    Ok(reader)
}
