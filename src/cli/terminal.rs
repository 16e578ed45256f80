//! Text for a terminal.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

/// The text with control characters spelled out, so that a key cannot move the cursor or turn the line around.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Writes aligned columns. `rows` runs twice, so that a long table is never held whole.
pub fn write_table(out: &mut impl Write, rows: impl Iterator<Item = Vec<String>> + Clone) -> io::Result<()> {
    let mut widths = Vec::new();
    for row in rows.clone() {
        widths.resize(widths.len().max(row.len()), 0);
        widths.iter_mut().zip(&row).for_each(|(width, cell)| *width = printable(cell).width().max(*width));
    }
    for row in rows {
        let cells = row.iter().map(|cell| printable(cell)).zip(&widths);
        let line: String = cells.map(|(cell, width)| format!("  {cell}{}", " ".repeat(width - cell.width()))).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
