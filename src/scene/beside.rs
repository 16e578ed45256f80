//! Where a card can stand beside the thing that it explains.

use super::{geometry::Rect, shape::Scene};
use crate::explain::Subject;

const MARGIN_PX: f64 = 14.0;

impl Scene {
    /// The left edge of a card that leaves `area` free. As far as there is room, it also leaves free what an answer
    /// speaks of: the windows over that place, and the watermark.
    pub fn left_beside(&self, area: Rect, card_px: f64) -> Option<f64> {
        let is_spoken_of = |rect: Rect, subject: Subject| match subject {
            Subject::Window { .. } => (rect.left..=rect.right).contains(&area.center().x),
            other => matches!(other, Subject::Watermark { .. }),
        };
        let subjects = self.targets.iter().filter_map(|&(rect, target)| Some((rect, target.subject()?)));
        let spoken_of: Vec<Rect> =
            subjects.filter(|&(rect, it)| is_spoken_of(rect, it)).map(|(rect, _)| rect).collect();
        let covered_px = |left: f64, rect: &Rect| (rect.right.min(left + card_px) - rect.left.max(left)).max(0.0);
        // Of places that cover as little, the nearest wins.
        let cost = |left: f64| {
            let away_px = (left - area.right).max(area.left - left - card_px);
            spoken_of.iter().map(|rect| covered_px(left, rect)).sum::<f64>() + away_px / 100.0
        };
        let sides =
            [&area].into_iter().chain(&spoken_of).flat_map(|it| [it.right + MARGIN_PX, it.left - MARGIN_PX - card_px]);
        let inside = sides.map(|left| left.min(self.size.width - card_px).max(0.0));
        inside.filter(|&left| covered_px(left, &area) == 0.0).min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
    }
}
