//! Text in a scene. Widths are estimated, a little generously, so that layout needs no browser.

use super::{
    geometry::{Point, Rect},
    palette::Paint,
};

pub const FONT_FAMILY: &str = "-apple-system, BlinkMacSystemFont, 'Segoe UI', 'Noto Sans', Arial, 'DejaVu Sans', 'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei', sans-serif";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    /// Its vertical middle, and the side that `align` names.
    pub at: Point,
    pub font_px: f64,
    pub paint: Paint,
    pub bold: bool,
    pub align: Align,
    /// An outline in the paper's colour, which keeps lines behind it from crossing the letters.
    pub halo: bool,
}

impl Label {
    pub fn new(text: impl Into<String>, at: Point, font_px: f64, paint: impl Into<Paint>) -> Self {
        Self { text: text.into(), at, font_px, paint: paint.into(), bold: false, align: Align::Left, halo: false }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub fn centered(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    pub fn right_aligned(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub fn with_halo(self) -> Self {
        Self { halo: true, ..self }
    }

    /// Painters place text by its baseline, the one line on which all fonts agree.
    pub fn baseline_y(&self) -> f64 {
        self.at.y + 0.36 * self.font_px
    }

    pub fn width(&self) -> f64 {
        let ems = |character: char| match character {
            ' ' | '.' | ',' | ':' | 'i' | 'j' | 'l' | '\'' => 0.3,
            'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '-' | '·' => 0.42,
            'm' | 'w' | 'M' | 'W' | '→' | '←' | '✓' | '✕' | '…' | '∞' | '↔' | '∅' => 0.92,
            // Hangul's parts, and all from the symbols on, which takes in emoji and Chinese.
            '\u{1100}'..='\u{11FF}' | '\u{2300}'.. => 1.0,
            _ if character.is_uppercase() => 0.68,
            _ => 0.57,
        };
        self.text.chars().map(ems).sum::<f64>() * self.font_px * if self.bold { 1.06 } else { 1.0 }
    }

    pub fn rect(&self) -> Rect {
        let half_width = self.width() / 2.0;
        let right = match self.align {
            Align::Left => half_width,
            Align::Center => 0.0,
            Align::Right => -half_width,
        };
        Rect::around(self.at.offset(right, 0.0), half_width, 0.55 * self.font_px)
    }

    /// Cut short with an ellipsis if it is wider than that.
    pub fn cut_to(mut self, width: f64) -> Self {
        if self.width() > width {
            self.text = self.text.chars().take((width / (0.3 * self.font_px)) as usize).collect();
            while self.width() + self.font_px > width && self.text.pop().is_some() {}
            self.text.push('…');
        }
        self
    }

    /// The same, but it keeps its end too. Long keys often differ only there.
    pub fn cut_in_middle(self, width: f64) -> Self {
        let characters: Vec<char> = self.text.chars().collect();
        let keeping = |kept: usize| {
            let (head, tail) = (&characters[..kept / 2], &characters[characters.len() - kept.div_ceil(2)..]);
            head.iter().chain(&['…']).chain(tail).collect()
        };
        let most = characters.len().min((width / (0.3 * self.font_px)) as usize);
        let texts = std::iter::once(self.text.clone()).chain((0..most).rev().map(keeping));
        self.clone().first_fitting(texts, width).unwrap_or(Self { text: String::new(), ..self })
    }

    /// Each of the texts, in this place.
    pub fn reading(self, texts: impl IntoIterator<Item = String>) -> impl Iterator<Item = Self> {
        texts.into_iter().map(move |text| Self { text, ..self.clone() })
    }

    /// With the first of the texts that fits, if any does.
    pub fn first_fitting(self, texts: impl IntoIterator<Item = String>, width: f64) -> Option<Self> {
        self.reading(texts).find(|label| label.width() <= width)
    }
}
