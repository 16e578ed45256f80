//! The rail on which a stage's results come out, each as a chip.

use super::layout::{Panel, name_strip, note_strip};
use crate::{
    explain::{Subject, names},
    run::{FiringId, StageRun, Step, Timing},
    scene::{
        frame::Frame,
        geometry::{Point, Rect, lerp},
        label::Label,
        marks::result_ink,
        palette::Ink,
        sample,
        shape::{Scene, Stroke, Style},
        tokens::{CORNER, SPACE, TEXT_BODY, TEXT_DISPLAY, TEXT_LARGE, TEXT_SMALL},
    },
    text::{format_number, msg},
};

/// The share of a firing's motion at which its chip leaves the window.
pub const CHIP_LEAVES: f64 = 0.5;
const MOST_KEY_PX: f64 = 84.0;
const ZOOM_BUTTONS_PX: f64 = 110.0;

/// Where the chips stand. All have one width, and a full rail scrolls to keep the latest in view.
pub struct Chips {
    first: Rect,
    pitch: f64,
}

impl Chips {
    pub fn new(frame: &Frame<'_>, panel: &Panel<'_>) -> Self {
        let (stage, rail) = (panel.stage, panel.results);
        let (height, count) = (rail.height() - lerp(4.0, 12.0, (rail.height() - 40.0) / 22.0), stage.firings().len());
        let ids: Vec<FiringId> =
            (0..count as FiringId).step_by(count / 24 + 1).chain((count as FiringId).checked_sub(1)).collect();
        let own_width = |id| {
            let [key, span, value] = labels(frame, stage, id, Rect::new(0.0, 0.0, 0.0, height), 1.0);
            key.width().max(span.width()) + value.width() + 26.0
        };
        let width = sample(std::iter::once(&ids[..]), 32).map(own_width).fold(60.0, f64::max).min(rail.width() - 16.0);
        let (pitch, fired) = (width + SPACE, stage.firings_by(frame.step()).len() as f64);
        let is_firing = matches!(frame.run.step(frame.step()), Step::Firing { stage: own, .. } if usize::from(own) == stage.position);
        // The rail makes room before the chip drops.
        let wanted = fired - if is_firing { 1.0 - frame.between(0.0, CHIP_LEAVES) } else { 0.0 };
        // Beside a prompt, the page has its zoom buttons at the end of this rail.
        let right = if frame.prompt_px > 0.0 { rail.right.min(frame.size.width - ZOOM_BUTTONS_PX) } else { rail.right };
        let scrolled = (wanted - ((right - rail.left - 16.0 + SPACE) / pitch).floor().max(1.0)).max(0.0);
        let center = Point::new(rail.left + 10.0 + width / 2.0 - scrolled * pitch, rail.center().y);
        Self { first: Rect::around(center, width / 2.0, height / 2.0), pitch }
    }

    pub fn rect(&self, id: FiringId) -> Rect {
        let shift = f64::from(id) * self.pitch;
        Rect { left: self.first.left + shift, right: self.first.right + shift, ..self.first }
    }
}

/// The key, the window and the value.
fn labels(frame: &Frame<'_>, stage: StageRun<'_>, id: FiringId, chip: Rect, opacity: f64) -> [Label; 3] {
    let (firing, ink) = (stage.firing(id), result_ink(frame, stage, id));
    let has_key = stage.settings.keyed && stage.keys().len() > 1;
    let line = |text: String, down: f64, ink: Ink| {
        Label::new(text, Point::new(chip.left + 9.0, chip.center().y + down), TEXT_SMALL, ink.at(opacity))
    };
    let key =
        if has_key { frame.wording.value(&names::key(stage, stage.window(firing.window).key)) } else { String::new() };
    let span = names::row_result(stage, id, |time_ms| frame.dated_time(time_ms)).unwrap_or_else(|| {
        match stage.settings.windows.has_bounds() {
            true => frame.window_name(firing.bounds),
            false => frame.say(&msg!("results-elements", elements = firing.elements)),
        }
    });
    let font_px = if chip.height() >= 42.0 { TEXT_DISPLAY } else { TEXT_LARGE };
    let value = Label::new(
        format_number(firing.value),
        Point::new(chip.right - 9.0, chip.center().y),
        font_px,
        ink.at(opacity),
    );
    [
        line(key, -7.5, ink).bold().cut_in_middle(MOST_KEY_PX),
        line(span, if has_key { 7.5 } else { 0.0 }, Ink::Muted),
        value.bold().right_aligned(),
    ]
}

/// One that a later result has replaced is struck through.
pub fn draw_chip(scene: &mut Scene, frame: &Frame<'_>, stage: StageRun<'_>, id: FiringId, chip: Rect) {
    let is_replaced = stage.replacement(id).is_some_and(|later| later.step <= frame.step_from(1.0));
    let (ink, opacity) = (result_ink(frame, stage, id), if is_replaced { 0.6 } else { 1.0 });
    let outline = Stroke::new(ink.at(opacity), if is_replaced { 1.0 } else { 2.0 });
    let dash = if stage.firing(id).timing == Timing::Early { 4.0 } else { 0.0 };
    scene.rect(chip, CORNER, Style::filled(Ink::Paper).outlined(outline.dashed(dash)));
    let [key, span, value] = labels(frame, stage, id, chip, opacity);
    let (digits, room) = (value.rect(), value.rect().left - span.at.x - 3.0);
    scene.text(value.cut_to(chip.width() - 14.0));
    for label in [key, span].into_iter().filter(|label| !label.text.is_empty() && room > 20.0) {
        scene.text(label.cut_to(room));
    }
    if is_replaced {
        scene.horizontal(chip.center().y, digits.left - 5.0, digits.right + 4.0, Stroke::new(ink, 2.2));
    }
}

pub fn draw(scene: &mut Scene, frame: &Frame<'_>, panel: &Panel<'_>) {
    let (stage, rail, chips) = (panel.stage, panel.results, Chips::new(frame, panel));
    scene.rect(rail, CORNER + 5.0, Style::filled(Ink::Panel));
    name_strip(scene, frame, rail, &frame.say(&msg!("timeline-results-out")), Ink::Muted, true);
    let landed = stage.firings_by(frame.step_from(1.0)).len() as FiringId;
    let in_view = (0..landed).rev().take_while(|&id| chips.rect(id).right > rail.left + SPACE);
    if let Some(earlier) = in_view.clone().last().filter(|&first| first > 0) {
        note_strip(scene, frame, rail, frame.say(&msg!("timeline-earlier-results", results = earlier)));
    }
    scene.clip(rail);
    for id in in_view {
        let (chip, subject) = (chips.rect(id), Subject::Result { stage: stage.position, id });
        draw_chip(scene, frame, stage, id, chip);
        scene.reserve(chip);
        scene.target(chip, subject);
        if frame.selection == Some(subject) {
            scene.rect(chip.grown(1.5), CORNER + 1.5, Stroke::new(Ink::Text, 2.5));
        }
    }
    if let Some(latest) = landed.checked_sub(1).filter(|_| stage.firings_by(frame.step()).len() as FiringId == landed) {
        let ink = if stage.firing(latest).timing == Timing::Late { Ink::Warning } else { Ink::Muted };
        let is_usual = stage.firing(latest).timing == Timing::OnTime
            || (stage.firing(latest).timing == Timing::Untimed && names::race_winner(stage, latest).is_none());
        let at = Point::new(chips.rect(latest).right + SPACE, rail.center().y);
        scene.place(
            (!is_usual).then(|| Label::new(frame.say(&names::timing(stage, latest)), at, TEXT_BODY, ink).bold()),
        );
    }
    scene.clip(None);
}
