//! What the drawing of one lane's windows needs, and the marks that every kind of window shares.

use super::{
    dots::Dots,
    layout::{Lane, Panel},
};
use crate::{
    explain::Subject,
    run::{Bounds, Phase, RecordId},
    scene::{
        camera::is_long,
        frame::{Frame, LANDED},
        geometry::{Point, Rect},
        label::Label,
        palette::{Ink, Paint},
        shape::{Scene, Stroke, Style},
        tokens::{CORNER, TEXT_BODY, TEXT_LARGE, TEXT_SMALL},
    },
    sorting::SharedSort,
};

pub struct Pen<'a> {
    pub scene: &'a mut Scene,
    pub frame: &'a Frame<'a>,
    pub panel: &'a Panel<'a>,
    pub lane: &'a Lane,
    pub dots: &'a Dots,
    /// For each thing to be written, its choices. They are placed after the dots, in the room that those leave.
    pub labels: &'a mut Vec<Vec<Label>>,
}

impl Pen<'_> {
    /// Where a record of this lane stands, in view or not. Of its copies, the one in that window.
    pub fn spot(&self, id: RecordId, window: Option<Bounds>) -> Point {
        let dot = self.dots.of(id).find(|dot| dot.copy_in.is_none() || window.is_none() || dot.copy_in == window);
        let strip = if self.panel.has_sides() { self.lane.side(self.panel.stage.side(id)) } else { self.lane.records };
        // Far outside, it would only make lines slow to paint.
        let x = self.panel.ruler.px(self.panel.stage.position_ms(id)).clamp(-5000.0, 5000.0 + self.panel.plot.right);
        dot.map_or(Point::new(x, strip.center().y), |dot| dot.center)
    }

    /// The rows of this lane that the present step or the selection is about.
    pub fn told_rows(&self) -> Vec<RecordId> {
        let (stage, run) = (self.panel.stage, self.frame.run);
        let rows = |subject| match subject {
            Subject::Window { stage: own, id } if own == stage.position && stage.settings.windows.is_by_row() => {
                vec![stage.row_of_window(id)]
            }
            Subject::Result { stage: own, id } if own == stage.position && stage.settings.windows.is_by_row() => {
                vec![stage.row_of_window(stage.firing(id).window)]
            }
            Subject::Pair(one, _) if stage.position == 0 => vec![one],
            other => {
                Vec::from_iter(other.as_record(run).filter(|(own, _)| own.position == stage.position).map(|(_, id)| id))
            }
        };
        let all = self.frame.selection.into_iter().chain(Subject::of_step(run, self.frame.step())).flat_map(rows);
        all.filter(|&id| {
            stage.record(id).key == self.lane.key && stage.arrival_step(id) <= self.frame.step_from(LANDED)
        })
        .collect()
    }

    /// A window's life reads without colour: a solid line while it is open, a heavy dashed one while it is kept for
    /// late events, a faint dashed one once it is cleared.
    pub fn outline(&mut self, area: Rect, phase: Phase, opacity: f64) {
        let ink = self.lane.ink;
        let style = match phase {
            Phase::Unopened | Phase::Merged => return,
            Phase::Open => Style::filled(ink.at(0.08 * opacity)).outlined(Stroke::new(ink.at(opacity), 1.8)),
            Phase::Kept => {
                Style::filled(ink.at(0.04 * opacity)).outlined(Stroke::new(ink.at(opacity), 2.0).dashed(7.0))
            }
            // A long stream shows them by the dozen, and so many dashes are both clutter and slow to paint.
            Phase::Cleared if is_long(self.frame.run) => Style::filled(Ink::Muted.at(0.09 * opacity)),
            Phase::Cleared => Stroke::new(Ink::Muted.at(0.6 * opacity), 1.1).dashed(3.5).into(),
        };
        self.scene.rect(area, CORNER, style);
    }

    /// A heavy line, for a window to which something is happening.
    pub fn stress(&mut self, area: Rect, strength: f64) {
        if strength > 0.0 {
            self.scene.rect(area, CORNER, Stroke::new(self.lane.ink.at(strength), 4.0));
        }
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
            self.scene.rect(area.grown(1.5), CORNER + 1.5, Stroke::new(Ink::Text, 2.5));
        }
        self.scene.target(area, subject);
    }

    /// An empty label at the head of a box, or in a row at its left end.
    pub fn label_in(&self, area: Rect, paint: impl Into<Paint>) -> Label {
        let (visible, encloses) = (area.within(self.panel.plot), self.panel.rows == 0);
        let height = if encloses { self.lane.records.top - area.top } else { area.height() };
        let font_px = match height {
            26.0.. if encloses => TEXT_LARGE,
            19.0.. => TEXT_BODY,
            _ => TEXT_SMALL,
        };
        let y = area.top + height / 2.0 + if encloses { 0.1 * height } else { 0.0 };
        Label::new("", Point::new(visible.left + (0.1 * visible.width()).clamp(0.0, 10.0), y), font_px, paint).bold()
    }

    /// Writes the first of the texts that has room in a box. They are worked out only if any could have.
    pub fn write_in(&mut self, area: Rect, paint: impl Into<Paint>, texts: impl FnOnce() -> Vec<String>) {
        let (left, visible) = (self.label_in(area, paint), area.within(self.panel.plot));
        let room = visible.right - left.at.x - 2.0;
        if room <= left.font_px || area.height() <= left.font_px {
            return;
        }
        let texts = texts();
        let fitting =
            |font_px| Label { font_px, ..left.clone() }.reading(texts.clone()).filter(|it| it.width() <= room);
        let mut choices: Vec<Label> = fitting(left.font_px).chain(fitting(TEXT_SMALL)).collect();
        // A few words in small type say more than a bare number in large.
        choices.order_by_key(|label| texts.iter().position(|text| *text == label.text));
        if self.panel.has_copies() {
            // In a row the dots stand level with the label, which looks for a gap between them.
            let shifted = |label: Label| {
                let slack = (room - label.width() - 6.0).max(0.0);
                [0.0, 1.0, 0.2, 0.8, 0.4, 0.6, 0.1, 0.9, 0.3, 0.7, 0.5]
                    .map(|share| Label { at: label.at.offset(share * slack, 0.0), ..label.clone() })
            };
            choices = choices.into_iter().flat_map(shifted).collect();
        }
        self.labels.push(choices);
    }
}
