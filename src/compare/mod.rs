//! One stream under several settings: which settings, and where their results differ.

mod results;
mod variants;

pub use results::{Difference, Results, aligned_step, window_name};
pub use variants::{Comparison, MOST_VARIANTS, Preset};
