//! A lane with too many records to draw one by one.

use super::layout::{Lane, Panel};
use crate::scene::{frame::Frame, geometry::Rect, sample, shape::Scene};

pub const FUTURE_OPACITY: f64 = 0.15;
const BIN_PX: f64 = 3.0;
/// Of all lanes. Beyond this, every second, fourth, … record stands for its neighbours, so that the cost stays level.
const MOST_RECORDS_READ: usize = 8000;

pub fn draw(scene: &mut Scene, frame: &Frame<'_>, panel: &Panel<'_>, lane: &Lane) {
    let (stage, area, step, (from_ms, to_ms)) = (panel.stage, lane.records, frame.step(), panel.ruler.whole_range_ms());
    // For each bin: how many have arrived, and how many will have.
    let mut bins = vec![(0_u32, 0_u32); (area.width() / BIN_PX) as usize];
    let ids: Vec<_> =
        sample(stage.records_near(lane.key, from_ms, to_ms), MOST_RECORDS_READ / panel.lanes.len()).collect();
    let arrived = stage.arrived(&ids, step).len();
    let times_ms = stage.positions_ms(&ids);
    let (left_ms, bins_per_ms) = (panel.ruler.range.from_ms, area.width() / BIN_PX / panel.ruler.range.span_ms());
    for (position, time_ms) in times_ms.into_iter().enumerate() {
        let place = (time_ms as f64 - left_ms) * bins_per_ms;
        if let Some(bin) = bins.get_mut(place as usize).filter(|_| place >= 0.0) {
            *bin = (bin.0 + u32::from(position < arrived), bin.1 + 1);
        }
    }
    let fullest = f64::from(bins.iter().map(|bin| bin.1).max().unwrap_or(1));
    let bars = |count: fn(&(u32, u32)) -> u32| {
        let (mut rects, mut left) = (Vec::new(), area.left);
        // Neighbours of one height are one bar.
        for alike in bins.chunk_by(|one, next| count(one) == count(next)) {
            let (count, right) = (count(&alike[0]), left + alike.len() as f64 * BIN_PX);
            if count > 0 {
                rects.push(Rect::new(
                    left,
                    area.bottom - (area.height() * f64::from(count) / fullest).max(2.0),
                    right,
                    area.bottom,
                ));
            }
            left = right;
        }
        rects
    };
    if !frame.hides_future {
        scene.bars(bars(|bin| if bin.0 < bin.1 { bin.1 } else { 0 }), lane.ink.at(FUTURE_OPACITY));
    }
    scene.bars(bars(|bin| bin.0), lane.ink.at(0.7));
}
