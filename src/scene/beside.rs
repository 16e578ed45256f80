//! Where a card can stand beside the thing that it explains.

use super::{geometry::Rect, shape::Scene, target::Target};
use crate::explain::Subject;

const MARGIN_PX: f64 = 14.0;
/// Among more, there is no free place to find.
const MOST_WEIGHED: usize = 120;

impl Scene {
    /// The left edge of a card that leaves `area` free. As far as there is room, it also leaves free what an answer
    /// speaks of: the windows over that place, the watermark, other events and the names of the lanes.
    pub fn left_beside(&self, area: Rect, card_px: f64) -> Option<f64> {
        let weight = |rect: Rect, subject: Subject| match subject {
            Subject::Window { .. } if (rect.left..=rect.right).contains(&area.center().x) => Some(1.0),
            Subject::Watermark { .. } => Some(1.0),
            // One of them may be a partner.
            Subject::Row(_) => Some(0.3),
            _ => None,
        };
        let names_of_lanes = Rect { left: 0.0, right: self.axes.first().map_or(0.0, |axis| axis.area.left), ..area };
        let mut wanted = vec![(area, 0.0), (names_of_lanes, 0.5)];
        for &(rect, target) in &self.targets {
            if let Target::Subject(subject) = target {
                wanted.extend(weight(rect, subject).map(|weight| (rect, weight)));
            }
        }
        wanted.truncate(MOST_WEIGHED);
        let covered_px = |left: f64, rect: &Rect| (rect.right.min(left + card_px) - rect.left.max(left)).max(0.0);
        // Of places that cover as little, the nearest wins.
        let cost = |left: f64| {
            let away_px = (left - area.right).max(area.left - left - card_px);
            wanted.iter().map(|(rect, weight)| weight * covered_px(left, rect)).sum::<f64>() + away_px / 100.0
        };
        let sides = wanted.iter().flat_map(|(it, _)| [it.right + MARGIN_PX, it.left - MARGIN_PX - card_px]);
        let inside = sides.map(|left| left.min(self.size.width - card_px).max(0.0));
        inside.filter(|&left| covered_px(left, &area) == 0.0).min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
    }
}
