//! How each form falls into rows and cells.

use std::ops::ControlFlow;

use csv::StringRecord;

use super::{
    delimited,
    json::{self, offset_in},
    kafka::Layout,
    logs,
    row::{Cells, RawRow, is_blank, tidy},
};
use crate::text::{Message, msg};

/// Enough to see past a title, and few enough to try every separator on.
pub const ROWS_TRIED: usize = 60;
pub const MOST_COLUMNS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Delimited(u8),
    /// By several characters, such as `::`, and without quoting.
    Separated(String),
    Words,
    /// One cell a row, which holds the record.
    Json,
    /// Lines of `name=value`, each turned into a JSON record.
    Pairs,
    Kafka(Layout),
    AccessLog,
}

impl Form {
    pub fn name(&self) -> Message {
        match self {
            Self::Delimited(b'\t') => msg!("import-form-tabs"),
            Self::Delimited(separator) => {
                msg!("import-form-delimited", separator = char::from(*separator).escape_debug().to_string())
            }
            Self::Separated(separator) => msg!("import-form-delimited", separator = separator.as_str()),
            Self::Pairs => msg!("import-form-pairs"),
            Self::Words => msg!("import-form-words"),
            Self::Json => msg!("import-form-json"),
            Self::Kafka(_) => msg!("import-form-kafka"),
            Self::AccessLog => msg!("import-form-access"),
        }
    }

    /// Whether a row is one JSON record, whose fields are the columns.
    pub fn is_of_records(&self) -> bool {
        matches!(self, Self::Json | Self::Pairs)
    }

    pub fn has_a_row_a_line(&self, has_quotes: bool) -> bool {
        match self {
            Self::Delimited(_) => !has_quotes,
            Self::Json => false,
            Self::Separated(_) | Self::Words | Self::Pairs | Self::Kafka(_) | Self::AccessLog => true,
        }
    }

    pub fn each_row(&self, text: &str, mut visit: impl FnMut(RawRow<'_>) -> ControlFlow<()>) {
        let mut cells = StringRecord::new();
        let from = |part: &str| &text[offset_in(text, part)..];
        let split: &dyn Fn(&str, &mut StringRecord) -> Option<()> = match self {
            Self::Delimited(separator) => return delimited::each_row(text, *separator, &mut visit),
            Self::Json => {
                return json::each_record(text, |record, fault| {
                    let is_remark = logs::is_consumer_remark(record);
                    if is_remark {
                        ControlFlow::Continue(())
                    } else {
                        visit(RawRow { from: from(record), cells: &[record], fault })
                    }
                });
            }
            Self::Words => &|line, cells| {
                cells.extend(logs::words(line));
                Some(())
            },
            Self::Separated(separator) => &|line, cells| {
                cells.extend(line.split(separator.as_str()));
                Some(())
            },
            Self::Pairs => &|line, cells| logs::pairs_as_json(line).map(|record| cells.push_field(&record)),
            Self::Kafka(layout) => &|line, cells| layout.split(line, cells),
            Self::AccessLog => &logs::access_line,
        };
        let _ = lines(text).filter(|line| !logs::is_consumer_remark(line)).try_for_each(|line| {
            cells.clear();
            let fault = split(line, &mut cells).is_none().then(|| msg!("import-row-other-form"));
            visit(RawRow { from: from(line), cells: &Cells::from_iter(&cells), fault })
        });
    }

    /// The first rows that hold something, each with where it starts in `text`.
    pub fn first_rows(&self, text: &str) -> Vec<(usize, Vec<String>)> {
        let mut rows = Vec::new();
        self.each_row(text, |row| {
            if row.fault.is_none() && !is_blank(row.cells) {
                rows.push((offset_in(text, row.from), row.cells.iter().map(|cell| tidy(cell).to_owned()).collect()));
            }
            if rows.len() < ROWS_TRIED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        rows
    }
}

pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).filter(|line| !line.trim().is_empty())
}
