//! The state in a pretended browser: each known way of losing work, and then random ones.

mod addresses;
mod browser;
mod editing;
mod keeping;
mod lessons;
mod partial_runs;
mod presenting;
mod random;
