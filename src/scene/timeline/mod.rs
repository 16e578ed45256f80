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

use super::{
    frame::Frame,
    geometry::{Rect, Size},
    palette::Ink,
    shape::{Scene, Style},
};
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
    draw_scrollbar(&mut scene, frame, &layout);
    motion::draw(&mut scene, frame, &layout, &dots);
    scene
}

/// Phones and Macs show no scrollbar of their own until one scrolls, so lanes out of view would go unnoticed.
fn draw_scrollbar(scene: &mut Scene, frame: &Frame<'_>, layout: &Layout<'_>) {
    const WIDTH_PX: f64 = 3.0;
    let Some(view) = layout.panels.first().map(|panel| panel.lanes_view).filter(|_| layout.overflow_px > 0.0) else {
        return;
    };
    let track = Rect { left: view.right, right: view.right + WIDTH_PX, ..view };
    let share = view.height() / (view.height() + layout.overflow_px);
    let top = view.top + share * frame.scroll_px.min(layout.overflow_px);
    scene.rect(track, WIDTH_PX, Style::filled(Ink::Muted.at(0.15)));
    scene.rect(Rect { top, bottom: top + share * view.height(), ..track }, WIDTH_PX, Style::filled(Ink::Muted.at(0.8)));
}
