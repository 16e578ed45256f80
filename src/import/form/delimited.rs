//! The rows of CSV and its kin.

use std::ops::ControlFlow;

use csv::{ReaderBuilder, StringRecord};

use super::row::{Cells, RawRow};
use crate::text::msg;

/// It stays a function of its own: a browser optimises wasm only from a function's next call on.
type Visit<'a> = dyn FnMut(RawRow<'_>) -> ControlFlow<()> + 'a;

/// Up to the first quote, cells are slices of the text. The `csv` crate would copy each of them.
pub fn each_row(mut text: &str, separator: u8, visit: &mut Visit<'_>) {
    let mut cells = Vec::new();
    while !text.is_empty() {
        let Some(rest) = split_line(text, separator, &mut cells) else {
            return each_quoted_row(text, separator, visit);
        };
        if !matches!(cells[..], [""]) && visit(RawRow { from: text, cells: &cells, fault: None }).is_break() {
            return;
        }
        text = rest;
    }
}

/// Gives the text after the first line, unless that line has a quote.
#[inline(never)]
fn split_line<'a>(text: &'a str, separator: u8, cells: &mut Vec<&'a str>) -> Option<&'a str> {
    cells.clear();
    let (bytes, mut start) = (text.as_bytes(), 0);
    for word_start in (0..bytes.len()).step_by(8) {
        let mut suspects = suspects(&bytes[word_start..], separator);
        while suspects != 0 {
            let end = word_start + suspects.trailing_zeros() as usize / 8;
            suspects &= suspects - 1;
            match bytes.get(end) {
                Some(b'"') => return None,
                Some(&byte) if byte == separator || byte == b'\n' || byte == b'\r' => {
                    cells.push(&text[start..end]);
                    start = end + 1;
                    if byte != separator {
                        return Some(&text[start..]);
                    }
                }
                _ => {}
            }
        }
    }
    cells.push(&text[start..]);
    Some("")
}

/// Looks at eight bytes at once, and sets the top bit of each separator, quote and line break, and of a few others.
#[inline(always)]
fn suspects(bytes: &[u8], separator: u8) -> u64 {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let Some(&word) = bytes.first_chunk() else { return ONES << 7 };
    let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word & ONES << 7;
    let word = u64::from_le_bytes(word);
    below(word, b'"' + 1) | below(word ^ (ONES * u64::from(separator)), 1)
}

fn each_quoted_row(mut text: &str, separator: u8, visit: &mut Visit<'_>) {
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
            if visit(RawRow { from, cells: &Cells::from_iter(&cells), fault }).is_break() {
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

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    fn rows(each: fn(&str, u8, &mut Visit<'_>), text: &str) -> Vec<(usize, Vec<String>, bool)> {
        let mut rows = Vec::new();
        each(text, b',', &mut |RawRow { from, cells, fault }| {
            let left = from.trim_start_matches(['\n', '\r']).len();
            rows.push((left, cells.iter().map(|&cell| cell.to_owned()).collect(), fault.is_some()));
            ControlFlow::Continue(())
        });
        rows
    }

    #[test]
    fn slices_are_the_cells_that_the_csv_crate_reads() {
        const PIECES: [&str; 10] = ["-#", "1234567", "水", " ", ",", ",", "\n", "\r", "\r\n", "\""];
        let mut random = rand_pcg::Pcg32::seed_from_u64(1);
        for _ in 0..3000 {
            let text: String = (0..random.random_range(0..20)).map(|_| PIECES[random.random_range(0..10)]).collect();
            assert_eq!(rows(each_row, &text), rows(each_quoted_row, &text), "{text:?}");
        }
    }
}
