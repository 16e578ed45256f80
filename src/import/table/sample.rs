//! Rows from all over a file, by which its columns are judged.

use std::ops::ControlFlow;

use csv::StringRecord;

use crate::import::form::{Form, RawRow, is_blank};

/// Neighbours stay together, so that the order of a column can be judged too.
const ROWS_IN_A_RUN: usize = 20;
const RUNS: usize = 100;

/// All the rows of a short file.
pub fn rows(form: &Form, body: &str, has_quotes: bool) -> Vec<StringRecord> {
    // Where no row spans lines, the text between two runs need not be read.
    let can_skip = form.has_a_row_a_line(has_quotes);
    let (mut rows, mut due_at, mut wanted, mut rest) = (Vec::new(), 0, 0, Some(body));
    while let Some(text) = rest.take() {
        form.each_row(text, |RawRow { from, cells, fault }| {
            if body.len() - from.len() >= due_at {
                (due_at, wanted) = (body.len() - from.len() + body.len() / RUNS, ROWS_IN_A_RUN);
            }
            if wanted == 0 && can_skip {
                let line_end = body.bytes().skip(due_at - 1).position(|byte| matches!(byte, b'\n' | b'\r'));
                rest = line_end.map(|after| &body[due_at + after..]);
                return ControlFlow::Break(());
            }
            if wanted > 0 && fault.is_none() && !is_blank(cells) {
                rows.push(cells.into());
                wanted -= 1;
            }
            ControlFlow::Continue(())
        });
    }
    rows
}
