//! Puts the engine's decisions into words, with the run's own numbers. It decides nothing itself.

mod caption;
pub mod names;
mod phrases;
mod subject;
mod waiting;

#[cfg(all(test, not(target_arch = "wasm32")))]
mod cases;

pub use caption::{Caption, Tone, caption};
pub use subject::Subject;
