//! Puts the engine's decisions into words, with the run's own numbers. It decides nothing itself.

pub mod names;
mod subject;

pub use subject::Subject;
