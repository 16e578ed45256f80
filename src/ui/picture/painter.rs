//! Paints a scene on a canvas.

use std::f64::consts::TAU;

use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlCanvasElement;

use super::context::{Context, Text};
use crate::scene::{Align, Ink, Label, Paint, Rect, Scene, Shape, Stroke, Style, Theme};

/// `density` is the canvas's pixels for each of the scene's.
pub fn paint(canvas: &HtmlCanvasElement, scene: &Scene, theme: Theme, density: f64) {
    let (width, height) = ((scene.size.width * density).round() as u32, (scene.size.height * density) as u32);
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let Ok(Some(context)) = canvas.get_context("2d") else { return };
    let mut painter = Painter { context: context.unchecked_into(), theme, density, set: Settings::default() };
    // Only a value that is not finite can fail here, and then the rest of the picture is still worth having.
    _ = painter.context.set_transform(density, 0.0, 0.0, density, 0.0, 0.0);
    painter.context.set_line_join("round");
    painter.context.save();
    painter.fill_with(Ink::Paper.into());
    painter.context.fill_rect(0.0, 0.0, scene.size.width + 1.0, scene.size.height + 1.0);
    scene.shapes.iter().for_each(|shape| _ = painter.shape(shape));
    painter.context.restore();
}

/// The start and the length of a stretch, in the canvas's pixels. Thin ones all get the same length, and wider
/// neighbours still meet.
// There are thousands in a frame, and a page built for size would make each a call.
#[inline(always)]
fn on_pixels(from: f64, to: f64, density: f64) -> (i32, i32) {
    let (start, exact) = ((from * density + 0.5).floor(), (to - from) * density);
    let length = match () {
        () if exact < 1.5 => 1.0,
        () if exact < 2.5 => 2.0,
        () => (to * density + 0.5).floor() - start,
    };
    (start as i32, length as i32)
}

/// What the context is set to. Each setting that is a text costs more than most shapes do.
#[derive(Default)]
struct Settings {
    fill: Option<Ink>,
    stroke: Option<Ink>,
    dash: f64,
    opacity: Option<f64>,
    line_width: Option<f64>,
    font: Option<Text>,
    align: Option<Align>,
}

struct Painter {
    context: Context,
    theme: Theme,
    density: f64,
    set: Settings,
}

impl Painter {
    fn shape(&mut self, shape: &Shape) -> Result<(), JsValue> {
        let context = &self.context;
        if !matches!(shape, Shape::Text(_)) {
            context.begin_path();
        }
        match shape {
            Shape::Box { rect, radius, style } => {
                context.rounded(rect.left, rect.top, rect.width(), rect.height(), radius.max(0.0));
                self.finish(style)
            }
            Shape::Circle { center, radius, style } => {
                context.arc(center.x, center.y, *radius, 0.0, TAU)?;
                self.finish(style)
            }
            Shape::Path { points, style } => {
                points.iter().for_each(|point| context.line_to(point.x, point.y));
                self.finish(style)
            }
            Shape::Bars { rects, paint } => {
                self.trace_on_pixels(rects);
                self.finish(&Style::filled(*paint))
            }
            Shape::Text(label) => self.text(label),
            Shape::Clip(rect) => {
                context.restore();
                context.save();
                if let Some(rect) = rect {
                    self.trace_on_pixels(&[*rect]);
                    context.clip();
                }
                self.set = Settings::default();
                Ok(())
            }
        }
    }

    /// Edges that fall between pixels are blurred, and without a GPU their blurring takes a quarter of a frame.
    fn trace_on_pixels(&self, rects: &[Rect]) {
        let density = self.density;
        self.context.save();
        self.context.in_own_pixels();
        for rect in rects {
            let ((left, width), (top, height)) =
                (on_pixels(rect.left, rect.right, density), on_pixels(rect.top, rect.bottom, density));
            self.context.whole_rect(left, top, width, height);
        }
        self.context.restore();
    }

    fn finish(&mut self, style: &Style) -> Result<(), JsValue> {
        if let Some(fill) = style.fill {
            self.fill_with(fill);
            self.context.fill();
        }
        if let Some(stroke) = style.stroke {
            self.stroke_with(stroke)?;
            self.context.stroke();
        }
        Ok(())
    }

    fn text(&mut self, label: &Label) -> Result<(), JsValue> {
        // A tick comes from another font than the words after it, and a new text in two fonts is slow to shape.
        if let Some(words) = label.text.strip_prefix("✓ ").filter(|_| label.align == Align::Left) {
            let tick = Label { text: "✓".to_owned(), ..*label };
            let at = label.at.offset(tick.width() + 0.2 * label.font_px, 0.0);
            return self.text(&tick).and_then(|()| self.text(&Label { text: words.to_owned(), at, ..*label }));
        }
        let font = Text::Font { tenths_px: (10.0 * label.font_px).round() as u16, is_bold: label.bold };
        if self.set.font.replace(font) != self.set.font {
            self.context.font(&font.in_js());
        }
        if self.set.align.replace(label.align) != self.set.align {
            self.context.align(&Text::Align(label.align).in_js());
        }
        // The estimated width is the most that the layout has made room for, whatever the font.
        let (x, y, width) = (label.at.x, label.baseline_y(), label.width());
        if label.halo {
            self.stroke_with(Stroke::new(Ink::Paper.at(0.8 * label.paint.opacity), 3.0))?;
            self.context.stroke_text_with_max_width(&label.text, x, y, width)?;
        }
        self.fill_with(label.paint);
        self.context.write(&label.text, x, y, width);
        Ok(())
    }

    fn set_opacity(&mut self, opacity: f64) {
        if self.set.opacity.replace(opacity) != self.set.opacity {
            self.context.set_global_alpha(opacity);
        }
    }

    fn fill_with(&mut self, paint: Paint) {
        self.set_opacity(paint.opacity);
        if self.set.fill.replace(paint.ink) != self.set.fill {
            self.context.fill_color(&Text::Color(paint.ink, self.theme).in_js());
        }
    }

    fn stroke_with(&mut self, stroke: Stroke) -> Result<(), JsValue> {
        self.set_opacity(stroke.paint.opacity);
        if self.set.line_width.replace(stroke.width) != self.set.line_width {
            self.context.set_line_width(stroke.width);
        }
        if self.set.stroke.replace(stroke.paint.ink) != self.set.stroke {
            self.context.stroke_color(&Text::Color(stroke.paint.ink, self.theme).in_js());
        }
        if std::mem::replace(&mut self.set.dash, stroke.dash) != stroke.dash {
            let pattern: js_sys::Array = (stroke.dash > 0.0).then(|| JsValue::from(stroke.dash)).into_iter().collect();
            self.context.set_line_dash(&pattern)?;
        }
        Ok(())
    }
}
