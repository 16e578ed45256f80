//! Geometry: what is drawn where, and what is under the pointer.
//!
//! A view is a pure function from a [`Frame`] to a [`Scene`], a list of shapes that the canvas and SVG both paint.
//! Motion is nothing but a fractional playhead. The cost of a scene follows its pixels, not its events.

mod axis;
mod beside;
mod camera;
pub mod compare;
pub mod dataflow;
pub mod describe;
mod frame;
mod geometry;
mod in_view;
mod keys;
mod label;
pub mod lags;
mod marks;
pub mod meter;
mod pace;
mod palette;
mod ruler;
mod sample;
mod shape;
mod svg;
mod target;
mod time_names;
pub mod timeline;
mod tokens;
pub mod two_clocks;

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use camera::is_long;
pub use camera::{Camera, Cameras};
pub use frame::Frame;
pub use geometry::{Point, Rect, Size};
pub use keys::KeyChart;
pub use label::{Align, FONT_FAMILY, Label};
pub use pace::Pace;
pub use palette::{Ink, Paint, Theme};
use sample::sample;
pub use shape::{Scene, Shape, Stroke, Style};
pub use svg::{escaped, to_svg};
pub use target::Target;
