//! A file of any form as named columns and rows of text.

use std::ops::{ControlFlow, Range};

use csv::StringRecord;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    form::{Form, RawRow, is_blank, tidy},
    header::{self, Head},
    json::{self, offset_in},
    kind::Kind,
    logs::{ACCESS_COLUMNS, KAFKA_COLUMNS},
};
use crate::text::{Message, msg};

pub const MOST_COLUMNS: usize = 1000;
const SAMPLE_ROWS: usize = 200;
/// `Sun Mar 15 09:00:01 CST 2026`
const MOST_WORDS_IN_A_TIME: usize = 6;

/// Where a row has a column's text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Address {
    Cell(usize),
    /// A time that is spread over neighbouring cells.
    Cells(Range<usize>),
    /// A field of the JSON in a cell.
    Path(usize, String),
}

#[derive(Clone, Debug)]
pub struct Column {
    /// Its position from 1, if the file gives it no name.
    pub name: String,
    pub address: Address,
    /// Differs from `address` where the cell has only part of a time, such as the date.
    pub time_address: Address,
    /// Its text in the first rows, read at `time_address`.
    pub sample: Vec<String>,
    pub kind: Kind,
}

pub struct Table<'a> {
    pub text: &'a str,
    pub form: Form,
    pub columns: Vec<Column>,
    pub has_names: bool,
    /// What stands above the header or the first row.
    pub title: &'a str,
    body: &'a str,
    width: usize,
}

/// One row, at the addresses that were asked for.
pub struct Picked<'a> {
    /// Where in the file the row starts, perhaps with blank lines first.
    pub offset: usize,
    pub fault: Option<Message>,
    raw: &'a StringRecord,
    addresses: &'a [Address],
    built: &'a [String],
}

impl Picked<'_> {
    #[inline(always)]
    pub fn get(&self, position: usize) -> &str {
        match self.addresses[position] {
            Address::Cell(cell) => self.raw.get(cell).map_or("", tidy),
            _ => &self.built[position],
        }
    }

    /// Whether a row that cannot be read was never meant as data.
    pub fn is_filler(&self) -> bool {
        is_blank(self.raw) && self.fault.is_none() || self.raw.as_slice().trim_start().starts_with(['#', '`'])
    }
}

impl<'a> Table<'a> {
    pub fn new(text: &'a str) -> Self {
        let (form, rows) = Form::of(text);
        let fixed = |names: &[&str]| Head {
            names: names.iter().map(|&name| name.to_owned()).collect(),
            width: names.len(),
            ..Head::default()
        };
        let head = match form {
            Form::Json => fixed(&[]),
            Form::KafkaConsole => fixed(&KAFKA_COLUMNS),
            Form::AccessLog => fixed(&ACCESS_COLUMNS),
            Form::Delimited(_) | Form::Words => header::find(form, rows),
        };
        let mut table = Self {
            text,
            form,
            columns: Vec::new(),
            has_names: form == Form::Json || !head.names.is_empty(),
            title: if form == Form::Json { "" } else { &rows[..head.top] },
            body: &rows[head.data_start..],
            width: head.width,
        };
        for cell in 0..head.width.min(MOST_COLUMNS) {
            let name = head.names.get(cell).filter(|name| !name.is_empty());
            table.add(name.cloned().unwrap_or_else(|| (cell + 1).to_string()), Address::Cell(cell));
        }
        table.add_json_fields(SAMPLE_ROWS);
        table.join_split_times();
        table
    }

    fn add(&mut self, name: String, address: Address) {
        self.columns.push(Column {
            name,
            time_address: address.clone(),
            address,
            sample: Vec::new(),
            kind: Kind::Missing,
        });
    }

    /// Makes a column of each field of the JSON in the first rows.
    pub fn add_json_fields(&mut self, mut rows: usize) {
        let mut known: FxHashSet<Address> = self.columns.iter().map(|column| column.address.clone()).collect();
        let (form, body) = (self.form, self.body);
        form.each_row(body, |row| {
            let holders =
                row.cells.iter().map(tidy).enumerate().filter(|(_, text)| form == Form::Json || text.starts_with('{'));
            for (cell, text) in holders.take_while(|&(cell, _)| cell < MOST_COLUMNS) {
                json::flatten(text, &mut |path, _| {
                    let address = Address::Path(cell, path.to_owned());
                    if self.columns.len() < MOST_COLUMNS && known.insert(address.clone()) {
                        let holder = self.columns.get(cell).filter(|_| form != Form::Json);
                        self.add(
                            holder.map_or_else(|| path.to_owned(), |holder| format!("{}.{path}", holder.name)),
                            address,
                        );
                    }
                });
            }
            rows -= 1;
            if rows == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.take_samples();
    }

    fn take_samples(&mut self) {
        let addresses: Vec<Address> = self.columns.iter().map(|column| column.time_address.clone()).collect();
        let mut samples = vec![Vec::new(); addresses.len()];
        self.each_row(&addresses, |row| {
            if !is_blank(row.raw) && row.fault.is_none() {
                samples.iter_mut().enumerate().for_each(|(position, sample)| sample.push(row.get(position).to_owned()));
            }
            let wants_more = samples.first().is_some_and(|sample| sample.len() < SAMPLE_ROWS);
            if wants_more { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let kinds: Vec<Vec<Kind>> =
            samples.iter().map(|sample| sample.iter().map(|text| Kind::of(text)).collect()).collect();
        // A row without any time, such as a total, says nothing of what the columns hold.
        let timed: Vec<&Vec<Kind>> =
            kinds.iter().filter(|kinds| Kind::of_most(kinds.iter().copied()).is_time()).collect();
        let is_data = |row: &usize| timed.is_empty() || timed.iter().any(|kinds| kinds[*row].is_typed());
        let rows: Vec<usize> = (0..samples.first().map_or(0, Vec::len)).filter(is_data).collect();
        for ((column, mut sample), kinds) in self.columns.iter_mut().zip(samples).zip(&kinds) {
            column.kind = Kind::of_most(rows.iter().map(|&row| kinds[row]));
            column.sample = rows.iter().map(|&row| std::mem::take(&mut sample[row])).collect();
        }
    }

    /// Lets each part of a time, such as a date column and the clock column beside it, stand for the whole.
    fn join_split_times(&mut self) {
        const ROWS_TRIED: usize = 20;
        let cells = self.width.min(self.columns.len());
        let is_one_time = |columns: &[Column]| {
            let joined =
                |row: usize| columns.iter().map(|column| column.sample[row].as_str()).collect::<Vec<_>>().join(" ");
            let rows = 0..columns[0].sample.len().min(ROWS_TRIED);
            let is_split = match columns {
                _ if columns.iter().any(|column| column.kind == Kind::Missing) => false,
                [first, second] if self.form != Form::Words => (first.kind, second.kind) == (Kind::Date, Kind::Clock),
                _ => self.form == Form::Words,
            };
            is_split && Kind::of_most(rows.map(|row| Kind::of(&joined(row)))) == Kind::DateTime
        };
        let mut spans: Vec<Range<usize>> = Vec::new();
        for first in 0..cells {
            if spans.last().is_none_or(|span| span.end <= first) {
                let ends = (first + 2..=cells.min(first + MOST_WORDS_IN_A_TIME)).rev();
                spans.extend(ends.map(|end| first..end).find(|span| is_one_time(&self.columns[span.clone()])));
            }
        }
        for span in &spans {
            self.columns[span.clone()].iter_mut().for_each(|column| column.time_address = Address::Cells(span.clone()));
        }
        if !spans.is_empty() {
            self.take_samples();
        }
    }

    /// A column by its name, its position from 1, or its name in another case or spacing.
    pub fn find(&self, wanted: &str) -> Option<usize> {
        let loose = |name: &str| name.to_lowercase().replace(|character: char| !character.is_alphanumeric(), "");
        let named = |test: &dyn Fn(&str) -> bool| self.columns.iter().position(|column| test(&column.name));
        let (wanted, loosely) = (wanted.trim(), loose(wanted));
        named(&|name| name == wanted)
            .or_else(|| wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&position| position < self.columns.len()))
            .or_else(|| named(&|name| name.to_lowercase() == wanted.to_lowercase()))
            .or_else(|| named(&|name| !loosely.is_empty() && loose(name) == loosely))
            // A unit may follow the name, and a path may start inside the message.
            .or_else(|| {
                named(&|name| name.split_once(['(', '[', '（']).is_some_and(|(name, _)| loose(name) == loosely))
            })
            .or_else(|| {
                named(&|name| matches!(name.split_once('.'), Some(("value" | "payload", path)) if path == wanted))
            })
    }

    pub fn each_row(&self, addresses: &[Address], mut visit: impl FnMut(Picked<'_>) -> ControlFlow<()>) {
        let mut built = vec![String::new(); addresses.len()];
        let mut paths: FxHashMap<usize, FxHashMap<&str, Vec<usize>>> = FxHashMap::default();
        for (position, address) in addresses.iter().enumerate() {
            if let Address::Path(cell, path) = address {
                paths.entry(*cell).or_default().entry(path).or_default().push(position);
            }
        }
        let builds = addresses.iter().any(|address| !matches!(address, Address::Cell(_)));
        self.form.each_row(self.body, |RawRow { from, cells, mut fault }| {
            if builds {
                for (text, address) in built.iter_mut().zip(addresses) {
                    text.clear();
                    if let Address::Cells(span) = address {
                        text.extend(
                            span.clone().filter_map(|cell| cells.get(cell)).flat_map(|part| [" ", tidy(part)]).skip(1),
                        );
                    }
                }
                for (&cell, wanted) in &paths {
                    json::flatten(tidy(cells.get(cell).unwrap_or_default()), &mut |path, text| {
                        wanted
                            .get(path)
                            .into_iter()
                            .flatten()
                            .for_each(|&position| text.trim().clone_into(&mut built[position]));
                    });
                }
            }
            // An unquoted separator inside a cell has moved the cells after it.
            let is_delimited = matches!(self.form, Form::Delimited(_));
            if is_delimited
                && cells.len() > self.width
                && cells.iter().skip(self.width).any(|cell| !tidy(cell).is_empty())
            {
                fault = fault.or_else(|| Some(msg!("import-row-too-wide", found = cells.len(), expected = self.width)));
            }
            visit(Picked { offset: offset_in(self.text, from), fault, raw: cells, addresses, built: &built })
        });
    }
}
