//! What the drawing of one lane's windows needs, and the marks that every kind of window shares.

use super::layout::{Lane, Panel};
use crate::{
    engine::Phase,
    explain::Subject,
    scene::{Frame, Ink, Label, Paint, Point, Rect, Scene, Stroke, Style},
};

pub struct Pen<'a> {
    pub scene: &'a mut Scene,
    pub frame: &'a Frame<'a>,
    pub panel: &'a Panel<'a>,
    pub lane: &'a Lane,
    pub dot_radius: f64,
    /// Written later, above the watermark's line.
    pub labels: &'a mut Vec<Label>,
}

impl Pen<'_> {
    /// A window's life reads without colour: a solid line while it is open, a heavy dashed one while it is kept for
    /// late events, a faint dashed one once it is cleared.
    pub fn outline(&mut self, area: Rect, phase: Phase, opacity: f64) {
        let ink = self.lane.ink;
        let style = match phase {
            Phase::Unopened | Phase::Merged => return,
            Phase::Open => Style::filled(ink.at(0.1 * opacity)).outlined(Stroke::new(ink.at(opacity), 1.6)),
            Phase::Kept => {
                Style::filled(ink.at(0.04 * opacity)).outlined(Stroke::new(ink.at(opacity), 2.0).dashed(7.0))
            }
            Phase::Cleared => Stroke::new(Ink::Muted.at(0.6 * opacity), 1.1).dashed(3.5).into(),
        };
        self.scene.rect(area, self.corner(), style);
    }

    /// Makes a box selectable, and rings it if it, or a result of it, is selected.
    pub fn stands_for(&mut self, area: Rect, subject: Subject) {
        let stage = self.panel.stage;
        let window_of_selected = match self.frame.selection {
            Some(Subject::Result { stage: position, id })
                if position == stage.position && stage.settings.windows.has_bounds() =>
            {
                Some(Subject::Window { stage: position, id: stage.firing(id).window })
            }
            _ => None,
        };
        if [self.frame.selection, window_of_selected].contains(&Some(subject)) {
            self.scene.rect(area.grown(1.5), self.corner() + 1.5, Stroke::new(Ink::Text, 2.5));
        }
        self.scene.target(self.visible(area), subject);
    }

    /// An empty label at the head of a box.
    pub fn label_in(&self, area: Rect, paint: impl Into<Paint>) -> Label {
        let (visible, encloses) = (self.visible(area), self.panel.rows == 0);
        let height = if encloses { self.lane.records.top - area.top } else { area.height() };
        let at = Point::new(
            visible.left + (0.1 * visible.width()).clamp(0.0, 8.0),
            area.top + height / 2.0 + f64::from(encloses),
        );
        Label::new("", at, (height - 2.0).clamp(9.0, 13.5), paint).bold()
    }

    /// Writes the first of the texts that fits in a box. They are worked out only if any could.
    pub fn write_in(&mut self, area: Rect, paint: impl Into<Paint>, texts: impl FnOnce() -> Vec<String>) {
        let label = self.label_in(area, paint);
        let room = self.visible(area).right - label.at.x - 2.0;
        let has_room = room > label.font_px && area.height() > label.font_px;
        let Some(label) = has_room.then(|| label.first_fitting(texts(), room)).flatten() else { return };
        // A new session can open where a cleared one lies, and the newer has the word.
        let is_covered = |older: &mut Label| {
            older.at.y == label.at.y && older.at.x < label.rect().right && label.at.x < older.rect().right
        };
        while self.labels.pop_if(is_covered).is_some() {}
        self.labels.push(label);
    }

    fn visible(&self, area: Rect) -> Rect {
        Rect { left: area.left.max(self.panel.plot.left), right: area.right.min(self.panel.plot.right), ..area }
    }

    fn corner(&self) -> f64 {
        if self.panel.rows == 0 { 8.0 } else { 5.0 }
    }
}
