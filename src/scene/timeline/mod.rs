//! The timeline, which reads from top to bottom: events in on a rail, each stage's windows along its clock, and results
//! out on a rail below them. One stage's results rail is the next one's input.

mod batches;
mod density;
mod dots;
mod frames;
mod late;
mod layout;
mod links;
mod motion;
mod panel;
mod pen;
mod rail;
mod ranking;
mod ranking_size;
mod reaches;
mod results;
mod spread;
mod totals;
mod watermark;
mod window_label;
mod windows;

use super::{frame::Frame, geometry::Size, shape::Scene};
use dots::Dots;
use layout::Layout;

pub fn draw(frame: &Frame<'_>) -> Scene {
    let layout = Layout::new(frame);
    let mut scene = Scene::new(Size { height: layout.height, ..frame.size });
    (scene.overflow_px, scene.rails) = (layout.overflow_px, layout.rails.clone());
    rail::draw(&mut scene, frame, &layout);
    let dots: Vec<Dots> = layout.panels.iter().map(|panel| Dots::place(frame, panel)).collect();
    motion::draw_beneath(&mut scene, frame, &layout, &dots);
    for (panel, dots) in layout.panels.iter().zip(&dots) {
        panel::draw(&mut scene, frame, panel, dots);
    }
    motion::draw(&mut scene, frame, &layout, &dots);
    scene
}
