//! The calls to a canvas that a frame makes by the hundred. `web_sys` would decode a colour or a font anew each time, and
//! guard calls that cannot throw.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use crate::scene::{Align, FONT_FAMILY, Ink, Theme};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = CanvasRenderingContext2d)]
    pub type Context;
    #[wasm_bindgen(method, setter = font)]
    pub fn font(this: &Context, text: &JsValue);
    #[wasm_bindgen(method, setter = textAlign)]
    pub fn align(this: &Context, text: &JsValue);
    #[wasm_bindgen(method, setter = fillStyle)]
    pub fn fill_color(this: &Context, text: &JsValue);
    #[wasm_bindgen(method, setter = strokeStyle)]
    pub fn stroke_color(this: &Context, text: &JsValue);
    #[wasm_bindgen(method, js_name = fillText)]
    pub fn write(this: &Context, text: &str, x: f64, y: f64, most_width: f64);
    #[wasm_bindgen(method, js_name = resetTransform)]
    pub fn in_own_pixels(this: &Context);
    /// Whole numbers reach JavaScript without being allocated.
    #[wasm_bindgen(method, js_name = rect)]
    pub fn whole_rect(this: &Context, left: i32, top: i32, width: i32, height: i32);
    /// The radius must not be negative.
    #[wasm_bindgen(method, js_name = roundRect)]
    pub fn rounded(this: &Context, left: f64, top: f64, width: f64, height: f64, radius: f64);
}

#[derive(Clone, Copy, PartialEq)]
pub enum Text {
    Font { tenths_px: u16, is_bold: bool },
    Align(Align),
    Color(Ink, Theme),
}

impl Text {
    /// There are a few dozen in all.
    pub fn in_js(self) -> JsValue {
        thread_local! { static KNOWN: RefCell<Vec<(Text, JsValue)>> = RefCell::default(); }
        KNOWN.with_borrow_mut(|known| {
            let place = known.iter().position(|(text, _)| *text == self).unwrap_or_else(|| {
                known.push((self, self.spelled()));
                known.len() - 1
            });
            known[place].1.clone()
        })
    }

    fn spelled(self) -> JsValue {
        match self {
            Self::Font { tenths_px, is_bold } => {
                format!("{} {}.{}px {FONT_FAMILY}", if is_bold { 700 } else { 400 }, tenths_px / 10, tenths_px % 10)
                    .into()
            }
            Self::Align(Align::Left) => "left".into(),
            Self::Align(Align::Center) => "center".into(),
            Self::Align(Align::Right) => "right".into(),
            Self::Color(ink, theme) => ink.color(theme).into(),
        }
    }
}
