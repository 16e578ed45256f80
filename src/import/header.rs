//! Finds where the data of a table starts, below any title, and the header if it has one.

use super::{form::Form, kind::Kind, propose::is_time_name, table::MOST_COLUMNS};

#[derive(Default)]
pub struct Head {
    /// Empty if there is no header.
    pub names: Vec<String>,
    /// Where the header, or without one the data, starts.
    pub top: usize,
    pub data_start: usize,
    pub width: usize,
}

pub fn find(form: Form, text: &str) -> Head {
    let rows = form.first_rows(text);
    let lower = &rows[rows.len() / 2..];
    let mut widths: Vec<usize> = lower.iter().map(|(_, cells)| cells.len()).collect();
    widths.sort_unstable();
    let Some(&width) = widths.get(if form == Form::Words { widths.len().saturating_sub(1) } else { widths.len() / 2 })
    else {
        return Head::default();
    };
    let kind_at = |cells: &[String], column: usize| cells.get(column).map_or(Kind::Missing, |cell| Kind::of(cell));
    let kinds =
        (0..width.min(MOST_COLUMNS)).map(|column| Kind::of_most(lower.iter().map(|(_, cells)| kind_at(cells, column))));
    let typed: Vec<(usize, Kind)> = kinds.enumerate().filter(|(_, kind)| kind.is_typed()).collect();
    let count = |cells: &[String], test: fn(Kind) -> bool| {
        typed.iter().filter(|(column, _)| test(kind_at(cells, *column))).count()
    };
    let filled = |cells: &[String]| cells.iter().filter(|cell| !cell.is_empty()).count();
    let usual_filled = lower.iter().map(|(_, cells)| filled(cells)).min().unwrap_or(0).max(width.min(2));

    let start_of = |at: usize| rows.get(at).map_or(text.len(), |(start, _)| *start);
    if typed.is_empty() {
        // Nothing tells names from data, and the refusal that follows is clearer with names.
        let at = rows.iter().position(|(_, cells)| filled(cells) >= width.min(2)).unwrap_or(0);
        let names = rows[at].1.clone();
        return Head { top: start_of(at), data_start: start_of(at + 1), width: names.len(), names };
    }

    let is_data = |cells: &[String]| {
        let has_times =
            typed.iter().find(|(_, kind)| kind.is_time()).is_none_or(|(column, _)| kind_at(cells, *column).is_time());
        has_times && count(cells, Kind::is_typed) * 2 >= typed.len() && filled(cells) >= usual_filled
    };
    // One such row alone may be a title with the date of the export.
    let first_data =
        (0..rows.len()).find(|&at| rows[at..].iter().take(2).all(|(_, cells)| is_data(cells))).unwrap_or(rows.len());
    let candidates = rows[..first_data].iter().enumerate().filter_map(|(at, (_, cells))| {
        let names = uncommented(cells);
        let is_named = count(&names, |kind| kind == Kind::Text) * 2 > typed.len();
        let has_time_name = typed.iter().any(|(column, _)| names.get(*column).is_some_and(|name| is_time_name(name)));
        let fits =
            if form == Form::Words { has_time_name || names.len() == width } else { filled(&names) >= width.min(2) };
        (fits && (is_named || has_time_name && count(&names, Kind::is_time) == 0)).then_some((
            has_time_name,
            filled(&names).min(width),
            at,
            names,
        ))
    });
    match candidates.max() {
        Some((_, _, at, names)) => {
            let width = if form == Form::Words { width.max(names.len()) } else { names.len() };
            Head { top: start_of(at), data_start: start_of(at + 1), width, names }
        }
        None => {
            // What has a number or a date where the data has them is a faulty row, not a title.
            let top = start_of(rows.iter().position(|(_, cells)| count(cells, Kind::is_typed) > 0).unwrap_or(0));
            Head { names: Vec::new(), top, data_start: top, width }
        }
    }
}

/// A header may be written as a comment: `# time,key` or `#Fields: date time`.
fn uncommented(cells: &[String]) -> Vec<String> {
    let mut names = cells.to_vec();
    match names.first().map(String::as_str) {
        Some("#Fields:") => _ = names.remove(0),
        Some(first) if first.len() > 1 && first.starts_with('#') => names[0] = first[1..].trim().to_owned(),
        _ => {}
    }
    names
}
