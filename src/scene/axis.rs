//! The marks and times along an axis.

use super::{Ink, Label, Point, Ruler, Scene, Stroke};
use crate::text::{DAY_MS, MINUTE_MS, SECOND_MS, Wording, format_duration};

pub const AXIS_HEIGHT: f64 = 30.0;
const FONT_PX: f64 = 12.5;

/// Round times along a ruler, far enough apart for their texts to stand side by side.
pub fn ticks(ruler: Ruler, wording: &Wording) -> Vec<(i64, String)> {
    let offset_ms = wording
        .zone
        .date_time(ruler.range.from_ms as i64)
        .map_or(0, |_| wording.zone.offset_ms(ruler.range.from_ms as i64));
    let mut least_px = 36.0;
    loop {
        let step_ms = ruler.round_step_ms(least_px);
        let ticks: Vec<_> =
            ruler.ticks_ms(step_ms, offset_ms).map(|tick_ms| (tick_ms, tick_text(tick_ms, step_ms, wording))).collect();
        let widths =
            ticks.iter().map(|(_, text)| Label::new(text, Point::default(), FONT_PX, Ink::Muted).bold().width());
        if ticks.len() < 2 || widths.fold(0.0, f64::max) + 12.0 <= ruler.length_px(step_ms) {
            return ticks;
        }
        least_px = ruler.length_px(step_ms) + 1.0;
    }
}

fn tick_text(tick_ms: i64, step_ms: i64, wording: &Wording) -> String {
    let Some(time) = wording.zone.date_time(tick_ms) else {
        let text = if step_ms < 100 { format_duration(tick_ms) } else { wording.time(tick_ms) };
        return text.replace(" s", "s");
    };
    let clock = format!("{:02}:{:02}", time.hour(), time.minute());
    match step_ms {
        DAY_MS.. => time.date().to_string(),
        MINUTE_MS.. if clock == "00:00" => format!("{:02}-{:02}", time.month(), time.day()),
        MINUTE_MS.. => clock,
        SECOND_MS.. => format!("{clock}:{:02}", time.second()),
        _ => format!("{clock}:{:02}.{:03}", time.second(), time.millisecond()),
    }
}

/// A horizontal axis whose line is at `y`. Times for which `is_stressed` holds are bold.
pub fn draw(scene: &mut Scene, ruler: Ruler, y: f64, wording: &Wording, is_stressed: impl Fn(i64) -> bool) {
    scene.horizontal(y, ruler.from_px, ruler.to_px, Stroke::new(Ink::Muted, 1.0));
    for (tick_ms, text) in ticks(ruler, wording) {
        let (x, bold) = (ruler.px(tick_ms), is_stressed(tick_ms));
        scene.vertical(x, y, y + if bold { 8.0 } else { 4.0 }, Stroke::new(Ink::Muted, 1.0));
        let label = Label {
            bold,
            ..Label::new(text, Point::new(x, y + 18.0), FONT_PX, if bold { Ink::Text } else { Ink::Muted })
        };
        if x + label.width() / 2.0 <= scene.size.width {
            scene.text(label.centered());
        }
    }
}
