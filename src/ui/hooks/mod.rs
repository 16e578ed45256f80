//! Ties between the store and the world outside the components.

mod address;
mod animation;
mod document;
mod job;
mod keyboard;
mod keydown;
mod large_runs;
mod of_run;
mod size;

pub use address::{link_to, use_address};
pub use animation::use_animation;
pub use document::{Preferences, use_document};
pub use job::{Request, Work, use_job};
pub use keyboard::use_keyboard;
pub use keydown::{is_pressed_in, use_keydown};
pub use large_runs::use_large_runs;
pub use of_run::{SameRun, use_of_run, use_of_settled_run};
pub use size::use_size;
