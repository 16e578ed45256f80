//! Fits a scene to the page: its zoom, its scrolling, and where the page's own parts stand on it.

use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::{
    app::Model,
    scene::{Frame, Rect, Scene, Size},
};

/// The smallest text of a scene is then 18 px.
const PRESENTING_ZOOM: f64 = 1.5;
/// These three are the same as in the styles.
const LEAST_WIDTH_WITH_PROMPT: f64 = 740.0;
const PROMPT_EMS: f64 = 13.5;
const CARD_EMS: f64 = 22.0;

/// A picture is enlarged as a whole on a large screen. A presenter's goes by the screen alone, and so keeps its size.
fn zoom(model: &Model, size: Size) -> f64 {
    if !model.is_presenting {
        return (size.width / 1100.0).min(size.height / 560.0).clamp(1.0, 2.2);
    }
    let [width, height] = [window().inner_width(), window().inner_height()].map(|it| it.ok()?.as_f64());
    let scale = (width.unwrap_or_default() / 1280.0).min(height.unwrap_or_default() / 720.0);
    if scale < 0.7 { 1.0 } else { PRESENTING_ZOOM * scale.max(1.0) }
}

/// The frame for an element of this size, and its zoom.
pub fn frame(model: &Model, playhead: f64, size: Size, scroll_px: f64) -> (Frame<'_>, f64) {
    let zoom = zoom(model, size);
    let mut frame = model.frame(playhead, Size { width: size.width / zoom, height: size.height / zoom });
    frame.scroll_px = scroll_px / zoom;
    if model.has_prompt() && size.width >= LEAST_WIDTH_WITH_PROMPT {
        frame.prompt_px = (PROMPT_EMS + 0.7) * em_px(model, zoom) / zoom;
    }
    (frame, zoom)
}

fn em_px(model: &Model, zoom: f64) -> f64 {
    if model.is_presenting { (12.0 * zoom).max(18.0) } else { 14.0 }
}

/// Tells the styles where the rail is, and where the Why card can stand beside the selection without covering it.
pub fn tell_styles(picture: &HtmlElement, model: &Model, scene: &Scene, zoom: f64) {
    let Ok(Some(screen)) = picture.closest(".screen") else { return };
    let style = screen.unchecked_into::<HtmlElement>().style();
    let set = |name: &str, px: f64| {
        let value = format!("{px:.0}px");
        if style.get_property_value(name).is_ok_and(|old| old != value) {
            _ = style.set_property(name, &value);
        }
    };
    if let Some((first, last)) = scene.rails.first().zip(scene.rails.last()) {
        set("--rail-middle", first.center().y * zoom);
        set("--rails-bottom", (last.bottom + first.top) * zoom);
    }
    let Some(subject) = model.pictured_selection().filter(|_| model.asks_why) else { return };
    let (width, card) = (scene.size.width, CARD_EMS * em_px(model, zoom) / zoom);
    let area = scene.area_of(subject).unwrap_or(Rect::new(width, 60.0, width, 60.0));
    let scrolled = if scene.overflow_px > 0.0 { 0.0 } else { f64::from(picture.scroll_top()) };
    let (left, top) = match scene.left_beside(area, card) {
        Some(left) => (left, area.top - 12.0),
        // On a phone it takes the other half of the picture.
        None => ((width - card) / 2.0, if area.center().y < scene.size.height / 2.0 { area.bottom + 8.0 } else { 0.0 }),
    };
    set("--card-left", left.max(0.0) * zoom);
    set("--card-top", (top * zoom - scrolled).max(0.0) + f64::from(picture.offset_top()));
}

/// Scrolls as little as shows where the present step happens.
pub fn reveal_focus(picture: &HtmlElement, scene: &Scene, size: Size, zoom: f64) {
    let Some((top, bottom)) =
        scene.focus.filter(|_| (scene.size.height + scene.overflow_px) * zoom > size.height + 1.0)
    else {
        return;
    };
    let scrolled = f64::from(picture.scroll_top());
    picture.set_scroll_top(scrolled.max(bottom * zoom - size.height).min(top * zoom) as i32);
}
