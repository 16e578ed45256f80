//! A row of cells, as any form gives it.

use smallvec::SmallVec;

use crate::text::Message;

/// Room for the cells of most rows without an allocation.
pub type Cells<'a> = SmallVec<[&'a str; 24]>;

pub struct RawRow<'a> {
    /// The file from the row's start on, perhaps with blank lines first.
    pub from: &'a str,
    pub cells: &'a [&'a str],
    pub fault: Option<Message>,
}

/// Whether a row has nothing, or only the rule that a database client draws under a header.
pub fn is_blank(cells: &[&str]) -> bool {
    cells.iter().flat_map(|cell| cell.chars()).all(|character| character.is_whitespace() || "-+=|:".contains(character))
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
