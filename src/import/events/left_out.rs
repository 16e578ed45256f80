//! Lists the rows that give no event, and tells those that may be events from those that never were.

use std::ops::Range;

use crate::{
    import::{
        cell::Kind,
        form::{Form, tidy},
        report::{Report, Skipped, shortened},
        table::{Column, Picked, Table},
    },
    text::Message,
};

const MOST_LISTED: usize = 1000;

pub struct LeftOut<'a> {
    pub lines: LineCounter<'a>,
    table: &'a Table<'a>,
    time: &'a Column,
    /// Of the latest rows, those that are a footer if no event follows.
    pub maybe_footer: usize,
    pub first_unreadable: Option<Skipped>,
}

impl<'a> LeftOut<'a> {
    pub fn new(text: &'a str, table: &'a Table<'a>, time: &'a Column) -> Self {
        Self {
            lines: LineCounter { text, passed: 0..0, line: 1 },
            table,
            time,
            maybe_footer: 0,
            first_unreadable: None,
        }
    }

    pub fn add(&mut self, row: &Picked<'_>, cause: Message, report: &mut Report) {
        let line = row.from.trim_start().split(['\n', '\r']).next().unwrap_or_default();
        // A row of units may stand under the header.
        let is_above_data = report.first_rows.is_empty() && !line.contains(|it: char| it.is_ascii_digit());
        let may_be_event = !is_above_data && self.may_be_event(row, line);
        report.skipped_count += 1;
        report.unreadable_count += usize::from(may_be_event);
        let is_table = matches!(self.table.form(), Form::Delimited(_) | Form::Separated(_) | Form::Words);
        self.maybe_footer += usize::from(may_be_event && is_table && !self.may_hold_a_time(line) && is_summary(line));
        if report.skipped.len() < MOST_LISTED || self.first_unreadable.is_none() && may_be_event {
            let skipped = Skipped { line: self.lines.line_at(row.from), cause, text: shortened(line) };
            self.first_unreadable = self.first_unreadable.take().or_else(|| may_be_event.then(|| skipped.clone()));
            report.skipped.extend((report.skipped.len() < MOST_LISTED).then_some(skipped));
        }
    }

    /// A repeated header, a stack trace and a program's own remark are none.
    fn may_be_event(&self, row: &Picked<'_>, line: &str) -> bool {
        let mut names = row.cells.iter().copied().map(tidy).zip(&self.table.columns);
        let is_header =
            self.table.has_names && !row.cells.is_empty() && names.all(|(cell, column)| cell == column.name);
        let is_record = match self.table.form() {
            Form::Delimited(_) | Form::Separated(_) => row.cells.len() > 1 || self.table.width() == 1,
            Form::Words => self.table.has_names && row.cells.len() == self.table.width(),
            Form::Pairs => line.contains('='),
            Form::Json => line.starts_with(['{', '"']),
            Form::Kafka(_) | Form::AccessLog => {
                row.fault.is_none() || line.contains(['\t', '{']) || line.contains("Offset:")
            }
        };
        !is_header && (is_record || self.may_hold_a_time(line))
    }

    fn may_hold_a_time(&self, line: &str) -> bool {
        let longest_number = line.split(|it: char| !it.is_ascii_digit()).map(str::len).max().unwrap_or(0);
        let has_clock = line
            .as_bytes()
            .windows(4)
            .any(|it| matches!(it, [b'0'..=b'9', b':' | b'-' | b'/', b'0'..=b'9', b'0'..=b'9']));
        match self.time.kind {
            Kind::Epoch => longest_number >= 9,
            Kind::Clock | Kind::Date | Kind::DateTime => has_clock || self.time.has_pattern && longest_number >= 6,
            Kind::Number | Kind::Missing | Kind::Text | Kind::Object => longest_number > 0 && !is_summary(line),
        }
    }
}

/// `Total,,63` or `(3 rows)`.
fn is_summary(line: &str) -> bool {
    let line = line.to_lowercase();
    ["total", "sum", "rows", "average", "gesamt", "合计", "总计", "汇总"].iter().any(|word| line.contains(word))
}

/// Counts lines only as far as it is asked to, so rows that read well cost nothing here.
pub struct LineCounter<'a> {
    text: &'a str,
    passed: Range<usize>,
    line: usize,
}

impl LineCounter<'_> {
    /// The number of the first line of `from` with anything on it. It must not lie before the last that was asked for.
    pub fn line_at(&mut self, from: &str) -> usize {
        let start = from.trim_start_matches(['\n', '\r']).as_ptr() as usize - self.text.as_ptr() as usize;
        self.passed = self.passed.end..start.max(self.passed.end);
        let passed = &self.text[self.passed.clone()];
        self.line += passed.matches(['\n', '\r']).count() - passed.matches("\r\n").count();
        self.line
    }
}
