//! Finds the columns of a file, and judges what each holds.

use std::ops::ControlFlow;

use csv::StringRecord;
use rustc_hash::FxHashSet;

use super::{
    column::Column,
    pick::{Address, Picked, Picker, Shape},
    sample, split_times,
};
use crate::import::{
    cell::{Kind, Pattern},
    form::{Cells, Form, Head, MOST_COLUMNS, RawRow, json, tidy},
    options::Options,
};

pub struct Table<'a> {
    pub columns: Vec<Column>,
    pub has_names: bool,
    /// The user's time format.
    pub pattern: Option<Pattern>,
    /// The text from the first row of data on.
    pub body: &'a str,
    pub has_quotes: bool,
    shape: Shape,
    sampled: Vec<StringRecord>,
}

impl<'a> Table<'a> {
    pub fn new(form: Form, head: &Head, body: &'a str, options: &Options, pattern: Option<Pattern>) -> Self {
        let name = |cell: usize| head.names.get(cell).filter(|name| !name.is_empty()).cloned();
        let column = |cell| Column::new(name(cell).unwrap_or_else(|| (cell + 1).to_string()), Address::Cell(cell));
        let has_quotes = body.contains('"');
        let mut table = Self {
            has_quotes,
            columns: (0..head.width.min(MOST_COLUMNS)).map(column).collect(),
            has_names: form.is_of_records() || !head.names.is_empty(),
            pattern,
            body,
            sampled: sample::rows(&form, body, has_quotes),
            shape: Shape { form, width: head.width, repeated: None },
        };
        let cells = table.columns.len();
        table.add_sampled_fields();
        if let Some(repeated) = table.canal_rows() {
            table.shape.repeated = Some(repeated);
            table.columns.truncate(cells);
            table.add_sampled_fields();
        }
        table.take_samples();
        table.join_split_times(cells, options.year.is_some());
        table
    }

    pub fn form(&self) -> &Form {
        &self.shape.form
    }

    pub fn width(&self) -> usize {
        self.shape.width
    }

    /// Where the messages of a Canal log have their list of rows.
    fn canal_rows(&self) -> Option<(usize, String)> {
        let has = |address: Address| self.columns.iter().any(|column| column.address == address);
        self.columns.iter().find_map(|column| {
            let Address::Path(cell, path) = &column.address else { return None };
            let (prefix, _) = path.split_once("data.0.")?;
            let has_own = |field| has(Address::Path(*cell, format!("{prefix}{field}")));
            (has_own("es") && has_own("type")).then(|| (*cell, format!("{prefix}data")))
        })
    }

    fn add_sampled_fields(&mut self) {
        let mut known = FxHashSet::default();
        self.sampled
            .iter()
            .for_each(|cells| add_fields(&self.shape, &Cells::from_iter(cells), &mut self.columns, &mut known));
    }

    /// For a field that is too rare to be in the sample.
    pub fn add_all_fields(&mut self) {
        let mut known = self.columns.iter().map(|column| column.address.clone()).collect();
        self.shape.form.each_row(self.body, |row| {
            let before = self.columns.len();
            add_fields(&self.shape, row.cells, &mut self.columns, &mut known);
            self.sampled.extend((self.columns.len() > before).then(|| row.cells.into()));
            ControlFlow::Continue(())
        });
        self.take_samples();
    }

    fn take_samples(&mut self) {
        let addresses: Vec<Address> = self.columns.iter().map(|column| column.time_address.clone()).collect();
        let (mut samples, mut picker) = (vec![Vec::new(); addresses.len()], Picker::new(&self.shape, &addresses));
        for cells in &self.sampled {
            _ = picker.pick(RawRow { from: "", cells: &Cells::from_iter(cells), fault: None }, &mut |row| {
                let wanted = samples.iter_mut().enumerate().filter(|_| row.fault.is_none());
                wanted.for_each(|(position, sample)| sample.push(row.get(position).to_owned()));
                ControlFlow::Continue(())
            });
        }
        self.columns.iter_mut().zip(samples).for_each(|(column, sample)| column.sample = sample);
        let kinds = self.judge_kinds();
        // A row without any time, such as a total, says nothing of what the columns hold.
        let timed: Vec<&Vec<Kind>> =
            kinds.iter().zip(&self.columns).filter(|(_, it)| it.kind.is_time()).map(|(kinds, _)| kinds).collect();
        self.keep_sampled(|_, row| timed.is_empty() || timed.iter().any(|kinds| kinds[row].is_typed()));
    }

    /// Gives the kind of each sampled cell too.
    fn judge_kinds(&mut self) -> Vec<Vec<Kind>> {
        let pattern = self.pattern.as_ref();
        let judge = |column: &mut Column| {
            let matching = column.filled().filter(|text| pattern.is_some_and(|it| it.parse(text).is_some())).count();
            column.has_pattern = 2 * matching > column.filled().count();
            let kinds: Vec<Kind> =
                column.sample.iter().map(|text| Kind::under(pattern.filter(|_| column.has_pattern), text)).collect();
            column.kind = Kind::of_most(kinds.iter().copied());
            kinds
        };
        self.columns.iter_mut().map(judge).collect()
    }

    /// Judges the columns by these of the sampled rows alone, if there are any.
    pub fn keep_sampled(&mut self, is_kept: impl Fn(&[Column], usize) -> bool) {
        let rows = self.columns.first().map_or(0, |column| column.sample.len());
        let kept: Vec<usize> = (0..rows).filter(|&row| is_kept(&self.columns, row)).collect();
        if !kept.is_empty() && kept.len() < rows {
            for column in &mut self.columns {
                column.sample = kept.iter().map(|&row| std::mem::take(&mut column.sample[row])).collect();
            }
            self.judge_kinds();
        }
    }

    /// Lets each part of a time stand for the whole. The user's format has the last word.
    fn join_split_times(&mut self, cells: usize, is_year_given: bool) {
        let (cells, form) = (&self.columns[..cells], &self.shape.form);
        let given =
            self.pattern.as_ref().map(|pattern| split_times::by_pattern(cells, form, pattern)).unwrap_or_default();
        let is_given = |cell: &usize| cells[*cell].has_pattern || given.iter().any(|it| parts(it).contains(cell));
        let mut all = split_times::by_content(cells, form, is_year_given);
        all.retain(|address| !parts(address).iter().any(is_given));
        all.extend(given);
        for address in &all {
            parts(address).iter().for_each(|&cell| self.columns[cell].time_address = address.clone());
        }
        if !all.is_empty() {
            self.take_samples();
        }
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    /// A column by its name, its position from 1, or its name in another case or spacing.
    pub fn find(&self, wanted: &str) -> Option<usize> {
        let loose = |name: &str| name.to_lowercase().replace(|character: char| !character.is_alphanumeric(), "");
        let named = |test: &dyn Fn(&str) -> bool| self.columns.iter().position(|column| test(&column.name));
        let wanted = if self.shape.repeated.is_some() { &wanted.replace("data.0.", "data.") } else { wanted };
        let (wanted, loosely) = (wanted.trim(), loose(wanted));
        let is_inside = |name: &str| {
            let messages = name.strip_suffix(wanted).and_then(|front| front.strip_suffix('.'));
            messages.is_some_and(|front| front.split('.').all(|part| matches!(part, "value" | "payload")))
        };
        self.named(wanted)
            .or_else(|| wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&position| position < self.columns.len()))
            .or_else(|| named(&|name| name.to_lowercase() == wanted.to_lowercase()))
            .or_else(|| named(&|name| !loosely.is_empty() && loose(name) == loosely))
            // A unit may follow the name, and a path may start inside the message.
            .or_else(|| {
                named(&|name| name.split_once(['(', '[', '（']).is_some_and(|(name, _)| loose(name) == loosely))
            })
            .or_else(|| named(&is_inside))
    }

    pub fn each_row(&self, addresses: &[Address], mut visit: impl FnMut(Picked<'_>) -> ControlFlow<()>) {
        let mut picker = Picker::new(&self.shape, addresses);
        self.shape.form.each_row(self.body, |row| picker.pick(row, &mut visit));
    }
}

fn parts(address: &Address) -> &[usize] {
    if let Address::Cells(parts, _) = address { parts } else { &[] }
}

/// Makes a column of each new field inside a row's cells.
fn add_fields(shape: &Shape, cells: &[&str], columns: &mut Vec<Column>, known: &mut FxHashSet<Address>) {
    for (cell, text) in cells.iter().copied().map(tidy).enumerate().take(shape.width.clamp(1, MOST_COLUMNS)) {
        let mut add = |path: &str| {
            let address = Address::Path(cell, path.to_owned());
            if columns.len() < MOST_COLUMNS && known.insert(address.clone()) {
                let holder = columns.get(cell).filter(|_| !shape.form.is_of_records());
                columns.push(Column::new(
                    holder.map_or_else(|| path.to_owned(), |it| format!("{}.{path}", it.name)),
                    address,
                ));
            }
        };
        shape.open(cell, text, &mut |path, text| match &shape.repeated {
            Some((_, repeated)) if repeated == path => {
                for item in json::items(text).unwrap_or_default() {
                    json::flatten(item.get(), path, None, &mut |path, _| add(path));
                }
            }
            _ => add(path),
        });
    }
}
