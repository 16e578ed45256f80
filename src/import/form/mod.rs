//! The forms that a file can have: which one it has, and how each falls into rows and cells.

mod delimited;
mod detect;
mod header;
pub mod json;
pub mod kafka;
mod logs;
mod row;
mod rows;

pub use detect::form_of;
pub use header::Head;
pub use row::{Cells, RawRow, is_blank, tidy};
pub use rows::{Form, MOST_COLUMNS};
