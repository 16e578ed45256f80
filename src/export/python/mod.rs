//! PyFlink's DataStream API, which has no joins, no evictors and few triggers.
#![deny(clippy::wildcard_enum_match_arm)]

mod job;
mod settings;

pub use job::job;
pub use settings::{assigner_name, duration, snippet, time};
