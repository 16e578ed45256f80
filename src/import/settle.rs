//! Settles what a single cell cannot say: a column's unit, its decimal mark, and whether the day or month comes first.
//! What the whole column leaves open is refused, with the setting that decides it.

use std::ops::ControlFlow;

use super::{
    Control, Options, Refusal,
    form::Form,
    kind::Kind,
    number::{self, DecimalMark, Evidence, parse_loosely},
    propose::words,
    stamp::{DateOrder, Place, Stamp},
    table::{Address, Column, Table},
    times::{TimeReader, Unit},
};
use crate::{
    scenario::Named,
    text::{Message, Zone, msg},
};

/// Cells that must speak for one decimal mark before the rest of a file is taken to agree.
const ENOUGH_EVIDENCE: usize = 100;

pub struct Settler<'a> {
    pub table: &'a Table<'a>,
    pub options: &'a Options,
    pub notes: &'a mut Vec<Message>,
}

impl Settler<'_> {
    pub fn time_reader(&mut self, column: &Column, given_unit: Option<Unit>) -> Result<TimeReader, Refusal> {
        let mut reader = rough_reader(column);
        (reader.year, reader.zone) = (self.options.year, self.options.zone.clone().unwrap_or_default());
        let name = column.name.as_str();
        if reader.unit.is_some() || given_unit.is_some() && median_number(column).is_some() {
            refuse_rounded(column)?;
            reader.unit = given_unit.or(reader.unit);
            if column.sample.iter().any(|text| text.contains(['.', ','])) {
                reader.mark = self.decimal_mark(column, &column.time_address)?;
            }
            if given_unit.is_none() && column.kind != Kind::Epoch && unit_in_name(name).is_none() {
                let unit = super::unit_name(reader.unit.unwrap_or_default());
                self.notes.push(msg!("import-note-unit-assumed", column = name, unit = unit));
            }
            return Ok(reader);
        }
        let stamps = || column.sample.iter().filter_map(|text| Some((text.as_str(), Stamp::parse(text)?)));
        for (text, stamp) in stamps() {
            if stamp.lacks_year() && self.options.year.is_none() {
                return Err(Refusal::of(Control::Year, msg!("import-needs-year", text = text)));
            }
            if let (Place::Shared(zone), None) = (stamp.place, &self.options.zone) {
                return Err(Refusal::of(Control::Zone, msg!("import-needs-zone", text = text, zone = zone)));
            }
        }
        if self.options.zone.is_none() && stamps().any(|(_, stamp)| stamp.has_date() && stamp.place == Place::Unsaid) {
            self.notes.push(msg!("import-note-utc", column = name));
        }
        reader.order = match (self.options.date_order, stamps().find(|(_, stamp)| stamp.needs_order())) {
            (Some(order), _) => order,
            (None, Some((text, _))) => self.date_order(column, text)?,
            (None, None) => reader.order,
        };
        Ok(reader)
    }

    /// The one order in which the most dates exist.
    fn date_order(&self, column: &Column, example: &str) -> Result<DateOrder, Refusal> {
        let mut counts = [0_usize; 3];
        self.table.each_row(std::slice::from_ref(&column.time_address), |row| {
            if let Some(stamp) = Stamp::parse(row.get(0)).filter(Stamp::needs_order) {
                for (count, &order) in counts.iter_mut().zip(DateOrder::ALL) {
                    *count += usize::from(stamp.date(order, None).is_some());
                }
            }
            ControlFlow::Continue(())
        });
        // `26/03/15` may be either of two dates, but a short year is written first only with dashes.
        if example.contains('/') && counts[0].max(counts[1]) >= counts[2] {
            counts[2] = 0;
        }
        let most = counts.into_iter().max().unwrap_or(0);
        let mut best = DateOrder::ALL.iter().zip(counts).filter(|&(_, count)| count == most);
        match (best.next(), best.next()) {
            (Some((&order, _)), None) => Ok(order),
            _ => Err(Refusal::of(
                Control::DateOrder,
                msg!("import-day-or-month", text = example, column = column.name.as_str()),
            )),
        }
    }

    pub fn decimal_mark(&self, column: &Column, address: &Address) -> Result<DecimalMark, Refusal> {
        if let Some(mark) = self.options.decimal {
            return Ok(mark);
        }
        let (mut points, mut commas, mut open) = (0, 0, None);
        let mut weigh = |text: &str| {
            match number::evidence(text) {
                Evidence::Proves(DecimalMark::Point) => points += 1,
                Evidence::Proves(DecimalMark::Comma) => commas += 1,
                Evidence::Either(mark) => _ = open.get_or_insert_with(|| (mark, text.to_owned())),
                Evidence::None => {}
            }
            if points + commas < ENOUGH_EVIDENCE { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        // Between commas, only a quoted cell can hold one: most large files need no second reading.
        if self.table.form == Form::Delimited(b',') && !self.table.text.contains('"') {
            return Ok(DecimalMark::Point);
        }
        self.table.each_row(std::slice::from_ref(address), |row| weigh(row.get(0)));
        let Some((mark, text)) = open.filter(|_| points + commas == 0) else {
            return Ok(if commas > points { DecimalMark::Comma } else { DecimalMark::Point });
        };
        let numbers = self.table.columns.iter().filter(|other| matches!(other.kind, Kind::Number | Kind::Epoch));
        let elsewhere =
            numbers.flat_map(|other| &other.sample).map(|text| number::evidence(text)).find_map(|evidence| {
                match evidence {
                    Evidence::Proves(mark) => Some(mark),
                    _ => None,
                }
            });
        // Semicolons separate the cells where commas mark the decimals.
        let usual = if self.table.form == Form::Delimited(b';') { DecimalMark::Comma } else { DecimalMark::Point };
        elsewhere.or((mark == usual).then_some(mark)).ok_or_else(|| {
            Refusal::of(
                Control::Decimal,
                msg!("import-decimals-or-thousands", text = text, column = column.name.as_str()),
            )
        })
    }
}

/// A reader that goes by the first rows alone.
fn rough_reader(column: &Column) -> TimeReader {
    let median = median_number(column).filter(|_| matches!(column.kind, Kind::Number | Kind::Epoch));
    let unit = median.map(|median| {
        let has_fractions = |digits: usize| {
            column
                .sample
                .iter()
                .any(|text| text.rsplit_once(['.', ',']).is_some_and(|(_, fraction)| fraction.len() >= digits))
        };
        Unit::of_recent_epoch(median).or_else(|| unit_in_name(&column.name)).unwrap_or(match median {
            // The years 2000 to 2050.
            36_526.0..54_789.0 if has_fractions(5) => Unit::SheetDays,
            1e14..1e17 => Unit::Microseconds,
            1e17.. => Unit::Nanoseconds,
            ..1e11 if has_fractions(1) => Unit::Seconds,
            _ => Unit::Milliseconds,
        })
    });
    let has_comma = column.sample.iter().any(|text| number::evidence(text) == Evidence::Proves(DecimalMark::Comma));
    let mark = if has_comma { DecimalMark::Comma } else { DecimalMark::Point };
    TimeReader { unit, mark, order: DateOrder::Dmy, year: Some(2000), zone: Zone::default(), previous_ms: None }
}

/// A column's first rows as times, well enough to compare columns by.
pub fn sample_times_ms(column: &Column) -> impl Iterator<Item = Option<i64>> {
    let mut reader = rough_reader(column);
    column.sample.iter().map(move |text| reader.read(text))
}

pub fn median_number(column: &Column) -> Option<f64> {
    let mut numbers: Vec<f64> = column.sample.iter().filter_map(|text| parse_loosely(text)).collect();
    numbers.sort_by(f64::total_cmp);
    numbers.get(numbers.len() / 2).copied()
}

fn unit_in_name(name: &str) -> Option<Unit> {
    words(name).iter().rev().find_map(|word| match word.as_str() {
        "s" | "sec" | "secs" | "seconds" | "秒" if !name.to_lowercase().starts_with("s.") => Some(Unit::Seconds),
        "ms" | "millis" | "milliseconds" | "毫秒" => Some(Unit::Milliseconds),
        "us" | "µs" | "micros" | "microseconds" | "微秒" => Some(Unit::Microseconds),
        "ns" | "nanos" | "nanoseconds" | "纳秒" => Some(Unit::Nanoseconds),
        _ => None,
    })
}

/// A spreadsheet saves a long number as it shows it, `1.77354E+12`, and the time is gone.
fn refuse_rounded(column: &Column) -> Result<(), Refusal> {
    let is_rounded = |text: &String| text.split_once(['E', 'e']).is_some_and(|(mantissa, _)| mantissa.len() <= 8);
    let mut numbers = column.sample.iter().filter(|text| parse_loosely(text).is_some());
    match numbers.clone().next() {
        Some(text) if column.kind == Kind::Epoch && numbers.all(is_rounded) => {
            Err(msg!("import-rounded-times", text = text.as_str(), column = column.name.as_str()).into())
        }
        _ => Ok(()),
    }
}
