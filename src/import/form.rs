//! The forms that a file can have: which one it has, and how each falls into rows and cells.

use std::ops::ControlFlow;

use csv::{ReaderBuilder, StringRecord};

use super::{
    json::{self, offset_in},
    kind::Kind,
    logs,
};
use crate::text::{Message, msg};

/// Enough to see past a title, and few enough to try every separator on.
const ROWS_TRIED: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Delimited(u8),
    Words,
    /// One cell a row, which holds the record.
    Json,
    KafkaConsole,
    AccessLog,
}

/// A row as the form splits it.
pub struct RawRow<'a> {
    /// The file from the row's start on, perhaps with blank lines first.
    pub from: &'a str,
    pub cells: &'a StringRecord,
    pub fault: Option<Message>,
}

impl Form {
    /// The form, and the part of the text that holds the rows.
    pub fn of(text: &str) -> (Self, &str) {
        let first_lines: Vec<&str> = lines(text).take(ROWS_TRIED).collect();
        let fits =
            |test: fn(&str) -> bool| first_lines.iter().filter(|line| test(line)).count() * 4 >= first_lines.len();
        if fits(logs::is_kafka_line) {
            return (Self::KafkaConsole, text);
        }
        if let Some(body) = json::body(text) {
            return (Self::Json, body);
        }
        if fits(logs::is_access_line) {
            return (Self::AccessLog, text);
        }
        // The right separator is the one that sets the most numbers and dates free. Among equals, the last here wins.
        let separators =
            [b',', b'|', b';', b'\t'].into_iter().filter(|&byte| byte != b',' || !fits(has_comma_in_clock));
        let scored = separators.map(|separator| (typed_columns(Self::Delimited(separator), text), separator));
        let best = scored.filter(|&((typed, _), _)| typed > 0).max_by_key(|&(score, _)| score);
        let has_no_spaces = || typed_columns(Self::Words, text).0 == 0;
        match best {
            Some((_, separator)) => (Self::Delimited(separator), text),
            None if has_no_spaces() => (Self::Delimited(b','), text),
            None => (Self::Words, text),
        }
    }

    pub fn name(self) -> Message {
        match self {
            Self::Delimited(b'\t') => msg!("import-form-tabs"),
            Self::Delimited(separator) => msg!("import-form-delimited", separator = char::from(separator).to_string()),
            Self::Words => msg!("import-form-words"),
            Self::Json => msg!("import-form-json"),
            Self::KafkaConsole => msg!("import-form-kafka"),
            Self::AccessLog => msg!("import-form-access"),
        }
    }

    pub fn each_row(self, text: &str, mut visit: impl FnMut(RawRow<'_>) -> ControlFlow<()>) {
        let mut cells = StringRecord::new();
        let from = |part: &str| &text[offset_in(text, part)..];
        let split: fn(&str, &mut StringRecord) -> Option<()> = match self {
            Self::Delimited(separator) => return each_delimited_row(text, separator, &mut visit),
            Self::Json => {
                return json::each_record(text, |record, fault| {
                    cells.clear();
                    cells.push_field(record);
                    let is_remark = logs::is_consumer_remark(record);
                    if is_remark {
                        ControlFlow::Continue(())
                    } else {
                        visit(RawRow { from: from(record), cells: &cells, fault })
                    }
                });
            }
            Self::Words => |line, cells| {
                cells.extend(logs::words(line));
                Some(())
            },
            Self::KafkaConsole => logs::kafka_line,
            Self::AccessLog => logs::access_line,
        };
        let _ = lines(text).filter(|line| !logs::is_consumer_remark(line)).try_for_each(|line| {
            cells.clear();
            let fault = split(line, &mut cells).is_none().then(|| msg!("import-row-other-form"));
            visit(RawRow { from: from(line), cells: &cells, fault })
        });
    }

    /// The first rows that hold something, each with where it starts in `text`.
    pub fn first_rows(self, text: &str) -> Vec<(usize, Vec<String>)> {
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

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).filter(|line| !line.trim().is_empty())
}

/// `09:00:01,123 INFO`, as Log4j and Python write it.
fn has_comma_in_clock(line: &str) -> bool {
    line.split_once(',').is_some_and(|(before, after)| {
        let (before, after) = (before.as_bytes(), after.as_bytes());
        matches!(before, [.., b':', _, _]) && matches!(after, [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b' ' | b']', ..])
    })
}

/// How many columns hold numbers or dates under a form, and how many cells are filled in all.
fn typed_columns(form: Form, text: &str) -> (usize, usize) {
    let rows = form.first_rows(text);
    // The later half, which is below any title.
    let rows = &rows[rows.len() / 2..];
    let width = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0).min(super::table::MOST_COLUMNS);
    let kind = |column| {
        Kind::of_most(
            rows.iter().map(|(_, cells)| cells.get(column).map_or(Kind::Text, |cell: &String| Kind::of(cell))),
        )
    };
    let weight = |kind: Kind| usize::from(kind.is_typed()) + usize::from(kind.is_time());
    ((0..width).map(kind).map(weight).sum(), rows.iter().map(|(_, cells)| cells.len()).sum())
}

/// Whether a row has nothing, or only the rule that a database client draws under a header.
pub fn is_blank(cells: &StringRecord) -> bool {
    cells.as_slice().chars().all(|character| character.is_whitespace() || "-+=|:".contains(character))
}

/// A cell without its padding, and without the quotes that the padding, or a spreadsheet's `=`, kept on it.
#[inline(always)]
pub fn tidy(cell: &str) -> &str {
    let is_plain = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphanumeric);
    if is_plain(cell.as_bytes().first()) && is_plain(cell.as_bytes().last()) { cell } else { unpadded(cell) }
}

#[inline(never)]
fn unpadded(cell: &str) -> &str {
    let quoted = || cell.strip_prefix([' ', '='])?.trim().trim_start_matches('=').strip_prefix('"')?.strip_suffix('"');
    quoted()
        .unwrap_or(cell)
        .trim_matches(|character: char| character.is_whitespace() || matches!(character, '\u{FEFF}' | '\0'))
}

/// `visit` stays a function of its own: a browser optimises wasm only from a function's next call on.
fn each_delimited_row(mut text: &str, separator: u8, visit: &mut dyn FnMut(RawRow<'_>) -> ControlFlow<()>) {
    let mut cells = StringRecord::new();
    'restart: loop {
        let mut reader =
            ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
        let mut start = 0;
        while reader.read_record(&mut cells).unwrap_or(false) {
            let end = reader.position().byte() as usize;
            let from = &text[start..];
            // Beyond its separators and line break, a row is longer than its cells only if it has quotes.
            let may_span_lines = end - start > cells.as_slice().len() + cells.len() + 1 || end == text.len();
            let is_runaway = may_span_lines
                && cells.as_slice().contains(['\n', '\r'])
                && !is_well_quoted(&text[start..end], separator);
            let fault = is_runaway.then(|| msg!("import-row-open-quote"));
            if visit(RawRow { from, cells: &cells, fault }).is_break() {
                return;
            }
            if is_runaway {
                text = from.trim_start().split_once(['\n', '\r']).map_or(&from[from.len()..], |(_, rest)| rest);
                continue 'restart;
            }
            start = end;
        }
        return;
    }
}

/// Whether each quote that closes a cell stands at its end. A stray one would otherwise swallow the rows after it.
fn is_well_quoted(row: &str, separator: u8) -> bool {
    let pieces: Vec<&str> = row.split('"').collect();
    let ends_cell =
        |after: &&str| after.bytes().next().is_none_or(|next| matches!(next, b'\n' | b'\r') || next == separator);
    pieces.len() % 2 == 1 && pieces.iter().skip(2).step_by(2).all(ends_cell)
}
