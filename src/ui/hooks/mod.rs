//! Ties between the store and the world outside the components.

mod animation;
mod document;
mod job;
mod keyboard;
mod keydown;
mod of_run;
mod size;
mod turn;

pub use animation::use_animation;
pub use document::use_document;
pub use job::{Request, Work, use_job};
pub use keyboard::use_keyboard;
pub use of_run::{SameRun, use_of_run, use_settled_run};
pub use size::use_size;
pub use turn::use_next_turn;
