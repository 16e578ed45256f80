//! Ties between the store and the world outside the components.

mod address;
mod animation;
mod document;
mod keyboard;
mod size;

pub use address::{link_to, use_address};
pub use animation::use_animation;
pub use document::{Preferences, use_document};
pub use keyboard::use_keyboard;
pub use size::use_size;
