//! Paints a scene on a canvas.

use std::f64::consts::TAU;

use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d as Context, HtmlCanvasElement};

use crate::scene::{Align, FONT_FAMILY, Ink, Label, Paint, Scene, Shape, Stroke, Style, Theme};

/// `density` is the canvas's pixels for each of the scene's.
pub fn paint(canvas: &HtmlCanvasElement, scene: &Scene, theme: Theme, density: f64) {
    let (width, height) = ((scene.size.width * density).round() as u32, (scene.size.height * density) as u32);
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let Ok(Some(context)) = canvas.get_context("2d") else { return };
    let mut painter = Painter { context: context.unchecked_into(), theme, set: Settings::default() };
    // Only a value that is not finite can fail here, and then the rest of the picture is still worth having.
    _ = painter.context.set_transform(density, 0.0, 0.0, density, 0.0, 0.0);
    painter.context.set_line_join("round");
    painter.context.save();
    painter.fill_with(Ink::Paper.into());
    painter.context.fill_rect(0.0, 0.0, scene.size.width + 1.0, scene.size.height + 1.0);
    scene.shapes.iter().for_each(|shape| _ = painter.shape(shape));
    painter.context.restore();
}

/// What the context is set to. Each setting that is a text costs more than most shapes do.
#[derive(Default)]
struct Settings {
    fill: Option<Ink>,
    stroke: Option<Ink>,
    dash: f64,
    font: Option<(f64, bool)>,
    align: Option<Align>,
}

struct Painter {
    context: Context,
    theme: Theme,
    set: Settings,
}

impl Painter {
    fn shape(&mut self, shape: &Shape) -> Result<(), JsValue> {
        let context = &self.context;
        context.begin_path();
        match shape {
            Shape::Box { rect, radius, style } => {
                context.round_rect_with_f64(rect.left, rect.top, rect.width(), rect.height(), *radius)?;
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
                rects.iter().for_each(|rect| context.rect(rect.left, rect.top, rect.width(), rect.height()));
                self.finish(&Style::filled(*paint))
            }
            Shape::Text(label) => self.text(label),
            Shape::Clip(rect) => {
                context.restore();
                context.save();
                if let Some(rect) = rect {
                    context.rect(rect.left, rect.top, rect.width(), rect.height());
                    context.clip();
                }
                self.set = Settings::default();
                Ok(())
            }
        }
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
        if self.set.font.replace((label.font_px, label.bold)) != self.set.font {
            self.context.set_font(&format!(
                "{} {:.1}px {FONT_FAMILY}",
                if label.bold { 700 } else { 400 },
                label.font_px
            ));
        }
        if self.set.align.replace(label.align) != self.set.align {
            self.context.set_text_align(match label.align {
                Align::Left => "left",
                Align::Center => "center",
                Align::Right => "right",
            });
        }
        // The estimated width is the most that the layout has made room for, whatever the font.
        let (x, y, width) = (label.at.x, label.baseline_y(), label.width());
        if label.halo {
            self.stroke_with(Stroke::new(Ink::Paper.at(0.8 * label.paint.opacity), 3.0))?;
            self.context.stroke_text_with_max_width(&label.text, x, y, width)?;
        }
        self.fill_with(label.paint);
        self.context.fill_text_with_max_width(&label.text, x, y, width)
    }

    fn fill_with(&mut self, paint: Paint) {
        self.context.set_global_alpha(paint.opacity);
        if self.set.fill.replace(paint.ink) != self.set.fill {
            self.context.set_fill_style_str(paint.ink.color(self.theme));
        }
    }

    fn stroke_with(&mut self, stroke: Stroke) -> Result<(), JsValue> {
        self.context.set_global_alpha(stroke.paint.opacity);
        self.context.set_line_width(stroke.width);
        if self.set.stroke.replace(stroke.paint.ink) != self.set.stroke {
            self.context.set_stroke_style_str(stroke.paint.ink.color(self.theme));
        }
        if std::mem::replace(&mut self.set.dash, stroke.dash) != stroke.dash {
            let pattern: js_sys::Array = (stroke.dash > 0.0).then(|| JsValue::from(stroke.dash)).into_iter().collect();
            self.context.set_line_dash(&pattern)?;
        }
        Ok(())
    }
}
