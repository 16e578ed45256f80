//! The menu of examples and the course of lessons. Both are data in `www/`; `docs/teaching.md` describes the files.

mod example;
mod files;
mod translated;

pub use example::{Example, examples};
