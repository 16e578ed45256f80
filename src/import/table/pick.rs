//! Takes the texts at some addresses out of each row.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::{
    import::form::{Form, RawRow, is_blank, json, kafka, tidy},
    text::{Message, msg},
};

/// Where a row has a column's text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Address {
    Cell(usize),
    /// A time that is spread over several cells, and what to put between them.
    Cells(Vec<usize>, char),
    /// A field of the JSON or CSV in a cell.
    Path(usize, String),
    /// The same, with a second field for rows that lack the first.
    PathOr(usize, String, String),
}

impl Address {
    /// No row has this cell, so it reads as empty.
    pub const NOWHERE: Self = Self::Cell(usize::MAX);
}

/// How the text of a file falls into rows.
pub struct Shape {
    pub form: Form,
    pub width: usize,
    /// The cell and the path of a list whose items are each a row, as those of a Canal message are.
    pub repeated: Option<(usize, String)>,
}

impl Shape {
    /// Calls `found` with the path and text of each field inside a cell.
    pub fn open(&self, cell: usize, text: &str, found: &mut dyn FnMut(&str, &str)) {
        let whole = self.repeated.as_ref().filter(|(own, _)| *own == cell).map(|(_, path)| path.as_str());
        if self.form.is_of_records() || text.starts_with('{') {
            json::flatten(text, "", whole, found);
        } else if matches!(self.form, Form::Kafka(_)) && cell == kafka::VALUE_CELL {
            json::split_payload(text, "", found);
        }
    }
}

/// One row, at the addresses that were asked for.
pub struct Picked<'a> {
    /// The file from the row's start on, perhaps with blank lines first.
    pub from: &'a str,
    pub fault: Option<&'a Message>,
    pub cells: &'a [&'a str],
    addresses: &'a [Address],
    built: &'a [String],
}

impl Picked<'_> {
    #[inline(always)]
    pub fn get(&self, position: usize) -> &str {
        match self.addresses[position] {
            Address::Cell(cell) => self.cells.get(cell).map_or("", |cell| tidy(cell)),
            Address::Cells(..) | Address::Path(..) | Address::PathOr(..) => &self.built[position],
        }
    }

    /// Whether a row that cannot be read is blank or a comment.
    pub fn is_filler(&self) -> bool {
        is_blank(self.cells) && self.fault.is_none() || self.from.trim_start().starts_with(['#', '`'])
    }
}

/// By path, the positions that want it, and whether only as their second choice.
type Wanted<'a> = FxHashMap<&'a str, Vec<(usize, bool)>>;

pub struct Picker<'a> {
    shape: &'a Shape,
    addresses: &'a [Address],
    by_cell: FxHashMap<usize, Wanted<'a>>,
    built: Vec<String>,
    builds: bool,
}

fn fill(built: &mut [String], wanted: &Wanted<'_>, path: &str, text: &str) {
    for &(position, is_second_choice) in wanted.get(path).into_iter().flatten() {
        if !text.is_empty() && (!is_second_choice || built[position].is_empty()) {
            text.trim().clone_into(&mut built[position]);
        }
    }
}

impl<'a> Picker<'a> {
    pub fn new(shape: &'a Shape, addresses: &'a [Address]) -> Self {
        let mut by_cell: FxHashMap<usize, Wanted<'_>> =
            shape.repeated.iter().map(|(cell, _)| (*cell, Wanted::default())).collect();
        for (position, address) in addresses.iter().enumerate() {
            if let Address::Path(cell, path) | Address::PathOr(cell, path, _) = address {
                by_cell.entry(*cell).or_default().entry(path).or_default().push((position, false));
            }
            if let Address::PathOr(cell, _, second) = address {
                by_cell.entry(*cell).or_default().entry(second).or_default().push((position, true));
            }
        }
        let builds = addresses.iter().any(|address| !matches!(address, Address::Cell(_)));
        Self { shape, addresses, by_cell, built: vec![String::new(); addresses.len()], builds }
    }

    #[inline(always)]
    pub fn pick(&mut self, row: RawRow<'_>, visit: &mut impl FnMut(Picked<'_>) -> ControlFlow<()>) -> ControlFlow<()> {
        let RawRow { from, cells, ref fault } = row;
        if self.builds || cells.len() > self.shape.width {
            return self.pick_with_care(row, visit);
        }
        visit(Picked { from, fault: fault.as_ref(), cells, addresses: self.addresses, built: &[] })
    }

    #[inline(never)]
    fn pick_with_care(
        &mut self,
        row: RawRow<'_>,
        visit: &mut impl FnMut(Picked<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (RawRow { from, cells, mut fault }, width) = (row, self.shape.width);
        // An unquoted separator inside a cell has moved the cells after it.
        if cells.len() > width
            && matches!(self.shape.form, Form::Delimited(_) | Form::Separated(_))
            && cells.iter().skip(width).any(|cell| !tidy(cell).is_empty())
        {
            fault = fault.or_else(|| Some(msg!("import-row-too-wide", found = cells.len(), expected = width)));
        }
        let list = if self.builds { self.build(cells) } else { String::new() };
        let (addresses, fault) = (self.addresses, fault.as_ref());
        let Some((cell, path)) = self.shape.repeated.as_ref().filter(|_| list.len() > "[]".len()) else {
            return visit(Picked { from, fault, cells, addresses, built: &self.built });
        };
        json::items(&list).unwrap_or_default().into_iter().try_for_each(|item| {
            let mut built = self.built.clone();
            json::flatten(item.get(), path, None, &mut |path, text| fill(&mut built, &self.by_cell[cell], path, text));
            visit(Picked { from, fault, cells, addresses, built: &built })
        })
    }

    /// Gives the list of repeated rows, if there is one.
    fn build(&mut self, cells: &[&str]) -> String {
        for (text, address) in self.built.iter_mut().zip(self.addresses) {
            text.clear();
            if let Address::Cells(parts, between) = address {
                for part in parts.iter().filter_map(|&cell| cells.get(cell)) {
                    text.extend((!text.is_empty()).then_some(between));
                    text.push_str(tidy(part));
                }
            }
        }
        let mut list = String::new();
        for (&cell, wanted) in &self.by_cell {
            self.shape.open(cell, tidy(cells.get(cell).unwrap_or(&"")), &mut |path, text| match &self.shape.repeated {
                Some((own, repeated)) if *own == cell && repeated == path => text.clone_into(&mut list),
                _ => fill(&mut self.built, wanted, path, text),
            });
        }
        list
    }
}
