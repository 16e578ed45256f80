mod labels;
mod partial_runs;
mod pictures;
mod timeline;
mod views;

use super::{Frame, KeyChart, Label, Scene, Shape, Size};
use crate::{run::Run, text::Language};

fn draw_at(run: &Run, playhead: f64, size: Size, language: Language, draw: impl Fn(&Frame<'_>) -> Scene) -> Scene {
    let (keys, wording) = (KeyChart::new(&run.scenario().events, ""), run.scenario().wording(language));
    draw(&Frame::new(run, playhead, size, &keys, &wording))
}

fn labels(scene: &Scene) -> impl Iterator<Item = &Label> {
    scene.shapes.iter().filter_map(|shape| if let Shape::Text(label) = shape { Some(label) } else { None })
}
