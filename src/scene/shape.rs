//! The list of shapes that a view draws, bottom first.

use super::{
    geometry::{Point, Rect, Size},
    label::Label,
    palette::{Ink, Paint},
    target::{Axis, Slots, Target},
};
use crate::explain::Subject;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub paint: Paint,
    pub width: f64,
    /// The length of a dash and of a gap. Zero: solid.
    pub dash: f64,
}

impl Stroke {
    pub fn new(paint: impl Into<Paint>, width: f64) -> Self {
        Self { paint: paint.into(), width, dash: 0.0 }
    }

    pub fn dashed(self, dash: f64) -> Self {
        Self { dash, ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub fill: Option<Paint>,
    pub stroke: Option<Stroke>,
}

impl Style {
    pub fn filled(paint: impl Into<Paint>) -> Self {
        Self { fill: Some(paint.into()), stroke: None }
    }

    pub fn outlined(self, stroke: Stroke) -> Self {
        Self { stroke: Some(stroke), ..self }
    }
}

impl From<Stroke> for Style {
    fn from(stroke: Stroke) -> Self {
        Self::default().outlined(stroke)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Box {
        rect: Rect,
        radius: f64,
        style: Style,
    },
    Circle {
        center: Point,
        radius: f64,
        style: Style,
    },
    Path {
        points: Vec<Point>,
        style: Style,
    },
    /// Many small boxes in one colour, for the price of one.
    Bars {
        rects: Vec<Rect>,
        paint: Paint,
    },
    Text(Label),
    /// Confines the shapes that follow, until the next clip.
    Clip(Option<Rect>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// It may be taller than was asked for; the page then scrolls it.
    pub size: Size,
    pub shapes: Vec<Shape>,
    /// The later one wins where two overlap.
    pub targets: Vec<(Rect, Target)>,
    pub axes: Vec<Axis>,
    pub slots: Option<Slots>,
    /// How much of its lanes lies out of view. They scroll by [`Frame::scroll_px`](super::frame::Frame), and the rest stays.
    pub overflow_px: f64,
    /// The top and the bottom of where the present step happens, as if nothing were scrolled.
    pub focus: Option<(f64, f64)>,
    /// The rails of events. The page has its prompt beside the first, and on a phone its buttons under the last.
    pub rails: Vec<Rect>,
    clip: Option<Rect>,
    /// Where [`Self::place`] may not write.
    taken: Vec<Rect>,
}

impl Scene {
    pub fn new(size: Size) -> Self {
        Self { size, ..Self::default() }
    }

    pub fn rect(&mut self, rect: Rect, radius: f64, style: impl Into<Style>) {
        let radius = radius.min(rect.width() / 2.0).min(rect.height() / 2.0).max(0.0);
        self.shapes.push(Shape::Box { rect, radius, style: style.into() });
    }

    pub fn circle(&mut self, center: Point, radius: f64, style: impl Into<Style>) {
        self.shapes.push(Shape::Circle { center, radius: radius.max(0.0), style: style.into() });
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = Point>, style: impl Into<Style>) {
        self.shapes.push(Shape::Path { points: points.into_iter().collect(), style: style.into() });
    }

    pub fn line(&mut self, from: Point, to: Point, stroke: Stroke) {
        self.path([from, to], stroke);
    }

    pub fn vertical(&mut self, x: f64, top: f64, bottom: f64, stroke: Stroke) {
        self.line(Point::new(x, top), Point::new(x, bottom), stroke);
    }

    pub fn horizontal(&mut self, y: f64, left: f64, right: f64, stroke: Stroke) {
        self.line(Point::new(left, y), Point::new(right, y), stroke);
    }

    pub fn bars(&mut self, rects: Vec<Rect>, paint: impl Into<Paint>) {
        if !rects.is_empty() {
            self.shapes.push(Shape::Bars { rects, paint: paint.into() });
        }
    }

    /// A label that the clip would cut is left out.
    pub fn text(&mut self, label: impl Into<Option<Label>>) {
        if let Some(label) = label.into().filter(|label| self.clip.is_none_or(|clip| clip.encloses(label.rect()))) {
            self.taken.push(label.rect());
            self.shapes.push(Shape::Text(label));
        }
    }

    /// Keeps an area free of the labels that are placed later.
    pub fn reserve(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    /// Whether an area is wholly in view, and clear of all text so far.
    pub fn is_free(&self, rect: Rect) -> bool {
        self.clip.unwrap_or(Rect::new(0.0, 0.0, self.size.width, self.size.height)).encloses(rect)
            && !self.taken.iter().any(|taken| taken.overlaps(rect))
    }

    /// Writes the first of the labels that has room, and gives its box.
    pub fn place(&mut self, labels: impl IntoIterator<Item = Label>) -> Option<Rect> {
        let label = labels.into_iter().find(|label| self.is_free(label.rect()))?;
        let rect = label.rect();
        self.text(label);
        Some(rect)
    }

    /// Bold text on a rounded patch of colour, centred on a point but kept within the scene. Gives its box.
    pub fn pill(&mut self, text: String, center: Point, font_px: f64, fill: impl Into<Paint>) -> Rect {
        let fill = fill.into();
        let label = Label::new(text, center, font_px, Ink::Paper.at(fill.opacity)).bold().centered();
        let half_width = label.width() / 2.0 + 0.6 * font_px;
        let at = Point::new(center.x.min(self.size.width - half_width - 2.0).max(half_width + 2.0), center.y);
        let rect = Rect::around(at, half_width, 0.85 * font_px);
        self.rect(rect, font_px, Style::filled(fill));
        self.text(Label { at, ..label });
        self.reserve(rect);
        rect
    }

    /// Slanted stripes: something that is kept only just in case.
    pub fn hatch(&mut self, rect: Rect, paint: impl Into<Paint>) {
        const PITCH: f64 = 7.0;
        let stroke = Stroke::new(paint, 1.6);
        for stripe in 0..((rect.width() - rect.height()) / PITCH + 1.0) as usize {
            let x = rect.left + stripe as f64 * PITCH;
            self.line(Point::new(x, rect.bottom), Point::new(x + rect.height(), rect.top), stroke);
        }
    }

    /// The scene made taller by a paragraph under it.
    pub fn with_footnote(mut self, text: &str) -> Self {
        const MARGIN: f64 = 12.0;
        const LINE_HEIGHT: f64 = 22.0;
        let mut line = Label::new("", Point::new(MARGIN, self.size.height + LINE_HEIGHT), 15.0, Ink::Text);
        // Chinese has no spaces, and may break after any character.
        for word in text.split_inclusive(|character: char| character == ' ' || character >= '\u{3000}') {
            if (Label { text: format!("{}{word}", line.text), ..line.clone() }).width() > self.size.width - 2.0 * MARGIN
            {
                self.text(line.clone());
                line = Label { text: String::new(), at: line.at.offset(0.0, LINE_HEIGHT), ..line };
            }
            line.text += word;
        }
        self.size.height = line.at.y + LINE_HEIGHT;
        self.text(line);
        self
    }

    pub fn clip(&mut self, rect: impl Into<Option<Rect>>) {
        self.clip = rect.into();
        self.shapes.push(Shape::Clip(self.clip));
    }

    pub fn target(&mut self, rect: Rect, target: impl Into<Target>) {
        let visible = self.clip.map_or(Some(rect), |clip| clip.overlaps(rect).then(|| rect.within(clip)));
        self.targets.extend(visible.map(|rect| (rect, target.into())));
    }

    /// Where a thing is drawn. Of several places, the topmost in the order of drawing.
    pub fn area_of(&self, subject: Subject) -> Option<Rect> {
        self.targets.iter().rev().find(|(_, target)| target.subject() == Some(subject)).map(|&(rect, _)| rect)
    }

    /// A finger covers more than a point. This is the middle of the nearest small thing within its reach, or else the point.
    pub fn touched(&self, point: Point, reach_px: f64) -> Point {
        let is_small = |rect: &Rect| rect.width().min(rect.height()) < 2.0 * reach_px;
        let distance = |at: &Point| (at.x - point.x).hypot(at.y - point.y);
        let things = self.targets.iter().filter(|(rect, target)| target.subject().is_some() && is_small(rect));
        let reached = things.filter(|(rect, _)| rect.contains(point) || distance(&rect.center()) <= reach_px);
        let nearest =
            reached.map(|(rect, _)| rect).min_by(|a, b| distance(&a.center()).total_cmp(&distance(&b.center())));
        nearest.filter(|rect| !rect.contains(point)).map_or(point, |rect| rect.center())
    }

    /// What is at a point, topmost first.
    pub fn targets_at(&self, point: Point) -> impl Iterator<Item = Target> {
        self.targets.iter().rev().filter(move |(rect, _)| rect.contains(point)).map(|&(_, target)| target)
    }

    pub fn axes_at(&self, point: Point) -> impl Iterator<Item = &Axis> {
        self.axes.iter().filter(move |axis| axis.area.contains(point))
    }
}
