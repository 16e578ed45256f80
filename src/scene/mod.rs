//! Geometry: what is drawn where, and what is under the pointer.
//!
//! A view is a pure function from a [`Frame`] to a [`Scene`], a list of shapes that the canvas and SVG both paint.
//! Motion is nothing but a fractional playhead. The cost of a scene follows its pixels, not its events.

mod axis;
mod camera;
pub mod compare;
pub mod dataflow;
pub mod describe;
mod frame;
mod geometry;
mod keys;
mod label;
pub mod meter;
mod palette;
mod ruler;
mod shape;
mod svg;
mod target;
pub mod timeline;
pub mod two_clocks;

#[cfg(test)]
mod view_tests;

pub use camera::{Camera, Cameras};
pub use frame::Frame;
pub use geometry::{Point, Rect, Size};
pub use keys::KeyChart;
pub use label::{Align, FONT_FAMILY, Label};
pub use palette::{Ink, Paint, Theme};
pub use ruler::{Ruler, TimeRange};
pub use shape::{Scene, Shape, Stroke, Style};
pub use svg::to_svg;
pub use target::{Axis, Slots, Target};
use timeline::{draw_dot, record_ink, sample};
