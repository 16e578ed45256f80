//! Turns a file of events, as people have it, into a scenario. `docs/your-data.md` lists what is read.
//!
//! ```text
//! bytes ─▶ form ─▶ table ─▶ roles ─▶ settle ─▶ events ─▶ Scenario
//!          rows    columns  time,    unit,     rows,
//!          cells            key, …   zone, …   order
//! ```
//!
//! Each step uses only those before it, and `cell/`. Where two readings would give different answers, it refuses and
//! names the setting that decides.

mod cell;
mod encoding;
mod events;
mod form;
mod options;
mod report;
mod roles;
mod settle;
mod table;

#[cfg(test)]
mod tests;

pub use cell::{DateOrder, DecimalMark, Unit};
pub use encoding::decode;
pub use options::{Choice, Control, FormName, Options, Order, Refusal, Role};
pub use report::{FirstRow, Report, Skipped};

use crate::{
    scenario::Scenario,
    text::{Message, msg},
};
use cell::Pattern;
use form::Head;
use report::shortened;
use roles::Roles;
use table::Table;

pub fn unit_name(unit: Unit) -> Message {
    match unit {
        Unit::Seconds => msg!("import-unit-s"),
        Unit::Milliseconds => msg!("import-unit-ms"),
        Unit::Microseconds => msg!("import-unit-us"),
        Unit::Nanoseconds => msg!("import-unit-ns"),
        Unit::SheetDays => msg!("import-unit-excel"),
    }
}

/// Whether the start and end of a file show a JSON object with this field, whose value opens so.
fn has_field(ends: &str, field: &str, opening: char) -> bool {
    let is_object = ends.trim_start_matches('\u{FEFF}').trim_start().starts_with('{');
    let opens =
        |after: &str| after.trim_start().strip_prefix(':').is_some_and(|value| value.trim_start().starts_with(opening));
    is_object && ends.split(field).skip(1).any(opens)
}

/// Whether they show it to be a scenario, which needs no import.
pub fn is_scenario(ends: &str) -> bool {
    has_field(ends, "\"windows\"", '[') && (has_field(ends, "\"events\"", '[') || has_field(ends, "\"generate\"", '{'))
}

/// Whether they show it to be a lesson or a course, whole or broken.
pub fn is_lesson(ends: &str) -> bool {
    let has_steps = has_field(ends, "\"steps\"", '[');
    has_field(ends, "\"scenario\"", '{') && (has_steps || is_scenario(ends))
        || has_steps && ends.contains("\"at\"") && ends.contains("\"title\"")
}

/// Reads a file. `progress` is told the share that is done.
pub fn import(text: &str, options: &Options, progress: &mut dyn FnMut(f64)) -> (Report, Result<Scenario, Refusal>) {
    let mut report = Report::default();
    let scenario = read(text.trim_start_matches('\u{FEFF}'), options, &mut report, progress);
    (report, scenario)
}

/// One of [`Report::columns`].
pub struct FileColumn {
    pub name: String,
    pub holds_numbers: bool,
    /// In a dump of Kafka records, it is a field of the record's value.
    pub is_in_payload: bool,
    /// In such a dump, it is the record's own timestamp.
    pub is_record_time: bool,
}

/// A file's columns alone, for which few rows need to be read. Empty if the file is refused before they are known.
pub fn columns(text: &str, options: &Options) -> Vec<FileColumn> {
    let Ok((table, roles)) = table_and_roles(text.trim_start_matches('\u{FEFF}'), options, &mut Report::default())
    else {
        return Vec::new();
    };
    let described = |(position, column): (usize, &table::Column)| FileColumn {
        name: column.name.clone(),
        holds_numbers: column.filled().next().is_some_and(|text| text.parse::<f64>().is_ok()),
        is_in_payload: roles.dump.is_some_and(|dump| dump.carries(&table, column)),
        is_record_time: roles.dump.is_some_and(|dump| dump.timestamp == Some(position)),
    };
    table.columns.iter().enumerate().map(described).collect()
}

fn table_and_roles<'a>(text: &'a str, options: &Options, report: &mut Report) -> Result<(Table<'a>, Roles), Refusal> {
    if text.trim().is_empty() {
        return Err(msg!("import-no-rows").into());
    }
    if text.bytes().take(100).filter(|&byte| byte == 0).count() > 10 {
        return Err(Refusal::of(Control::Encoding, msg!("import-not-text")));
    }
    let pattern = options.time_format.as_deref().map(Pattern::new).transpose();
    let pattern = pattern.map_err(|cause| Refusal::of(Control::TimeFormat, cause))?;
    let (form, rows) = form::form_of(text, options, pattern.as_ref());
    let head = Head::of(&form, rows, options.header_line, pattern.as_ref())?;
    report.form = Some(form.name());
    report.notes.extend(head.notes(rows));

    let mut table = Table::new(form, &head, &rows[head.data_start..], options, pattern);
    let roles = Roles::choose(&mut table, options);
    let example = |column: &table::Column| shortened(column.filled().next().unwrap_or_default());
    report.columns = table.columns.iter().map(|column| (shortened(&column.name), example(column))).collect();
    Ok((table, roles?))
}

fn read(
    text: &str,
    options: &Options,
    report: &mut Report,
    progress: &mut dyn FnMut(f64),
) -> Result<Scenario, Refusal> {
    let (table, roles) = table_and_roles(text, options, report)?;
    report.chosen = roles.chosen;
    report.notes.extend_from_slice(&options.notes);
    report.notes.extend(roles.change_log.as_ref().map(|log| msg!("import-note-change-log", name = log.name)));
    report.notes.extend(roles.unused_times(&table));

    let readers = settle::readers(&table, &roles, options, &mut report.notes)?;
    report.unit = readers.time.unit;
    let read = events::read((text, &table, &roles), readers, options, report, progress)?;
    let scenario = events::scenario(read, &table, &roles, options, report);
    scenario.check_settings().map_err(|error| error.cause)?;
    Ok(scenario)
}
