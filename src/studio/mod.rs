//! The teacher's tools and the exercises, apart from their screens. None of it is in the first download.

pub mod exercises;
pub mod lessons;
mod mistake;
pub mod slides;

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use lessons::read_packed;
