//! Time to pixels and back, and round times to mark.

use super::geometry::lerp;
use crate::text::{DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeRange {
    pub from_ms: f64,
    pub to_ms: f64,
}

impl TimeRange {
    /// Wide enough to mark whole milliseconds, narrow enough to count in `i64`.
    const SPANS_MS: (f64, f64) = (4.0, 2e16);

    pub fn new(from_ms: f64, to_ms: f64) -> Self {
        let half_ms = (to_ms - from_ms).clamp(Self::SPANS_MS.0, Self::SPANS_MS.1) / 2.0;
        let middle_ms = from_ms.midpoint(to_ms).clamp(-Self::SPANS_MS.1, Self::SPANS_MS.1);
        Self { from_ms: middle_ms - half_ms, to_ms: middle_ms + half_ms }
    }

    pub fn span_ms(self) -> f64 {
        self.to_ms - self.from_ms
    }

    pub fn shifted(self, by_ms: f64) -> Self {
        Self::new(self.from_ms + by_ms, self.to_ms + by_ms)
    }

    /// `factor` times as long, with `fixed_ms` staying where it is.
    pub fn scaled(self, factor: f64, fixed_ms: f64) -> Self {
        Self::new(lerp(fixed_ms, self.from_ms, factor), lerp(fixed_ms, self.to_ms, factor))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruler {
    pub range: TimeRange,
    /// The pixels of the range's two ends. Upwards, `from_px` is the greater.
    pub from_px: f64,
    pub to_px: f64,
}

impl Ruler {
    /// Far-away times stop just outside the range, since painters fail on huge coordinates.
    pub fn px(self, time_ms: i64) -> f64 {
        const OVERHANG_PX: f64 = 40.0;
        let px = lerp(self.from_px, self.to_px, (time_ms as f64 - self.range.from_ms) / self.range.span_ms());
        px.clamp(self.from_px.min(self.to_px) - OVERHANG_PX, self.from_px.max(self.to_px) + OVERHANG_PX)
    }

    pub fn time_ms(self, px: f64) -> f64 {
        lerp(self.range.from_ms, self.range.to_ms, (px - self.from_px) / (self.to_px - self.from_px))
    }

    /// The round time nearest to a pixel, for what is dragged or placed by hand.
    pub fn snapped_ms(self, px: f64) -> i64 {
        let step_ms = self.round_step_ms(8.0);
        (self.time_ms(px) / step_ms as f64).round() as i64 * step_ms
    }

    pub fn shows(self, time_ms: i64) -> bool {
        (self.range.from_ms..=self.range.to_ms).contains(&(time_ms as f64))
    }

    pub fn whole_range_ms(self) -> (i64, i64) {
        (self.range.from_ms.ceil() as i64, self.range.to_ms.floor() as i64)
    }

    pub fn length_px(self, duration_ms: i64) -> f64 {
        duration_ms as f64 / self.range.span_ms() * (self.to_px - self.from_px).abs()
    }

    /// The shortest round duration that is at least this long on screen.
    pub fn round_step_ms(self, least_px: f64) -> i64 {
        let decades = |unit_ms: i64, count: u32| {
            (0..count).flat_map(move |power| [1, 2, 5].map(|digit| digit * unit_ms * 10_i64.pow(power)))
        };
        let sixties =
            [SECOND_MS, MINUTE_MS].into_iter().flat_map(|unit_ms| [1, 2, 5, 10, 15, 30].map(|count| count * unit_ms));
        let hours = [1, 2, 4, 6, 12].map(|count| count * HOUR_MS);
        let mut steps_ms = decades(1, 3).chain(sixties).chain(hours).chain(decades(DAY_MS, 9));
        steps_ms.find(|&step_ms| self.length_px(step_ms) >= least_px).unwrap_or(i64::MAX / 4)
    }

    /// The multiples of a step that are in range, on a clock that is `offset_ms` ahead.
    pub fn ticks_ms(self, step_ms: i64, offset_ms: i64) -> impl Iterator<Item = i64> {
        let (from_ms, to_ms) = self.whole_range_ms();
        let first_ms = from_ms + (-from_ms - offset_ms).rem_euclid(step_ms);
        std::iter::successors(Some(first_ms), move |tick_ms| Some(tick_ms + step_ms))
            .take_while(move |&tick_ms| tick_ms <= to_ms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ruler(from_ms: f64, to_ms: f64) -> Ruler {
        Ruler { range: TimeRange::new(from_ms, to_ms), from_px: 100.0, to_px: 900.0 }
    }

    #[test]
    fn a_time_comes_back_from_its_pixel_even_at_epoch_size() {
        let ruler = ruler(1.7e12, 1.7e12 + 20_000.0);
        for time_ms in [1_700_000_000_000, 1_700_000_008_999, 1_700_000_020_000] {
            assert_eq!(ruler.time_ms(ruler.px(time_ms)).round() as i64, time_ms);
        }
        assert_eq!([i64::MIN, i64::MAX].map(|time_ms| ruler.px(time_ms)), [60.0, 940.0]);
    }

    #[test]
    fn ticks_are_round_on_the_zones_clock() {
        let short = ruler(-1500.0, 6500.0);
        assert_eq!(short.ticks_ms(short.round_step_ms(150.0), 0).collect::<Vec<_>>(), [0, 2000, 4000, 6000]);
        let midnights: Vec<_> = ruler(0.0, 2.0 * DAY_MS as f64).ticks_ms(DAY_MS, 8 * HOUR_MS).collect();
        assert_eq!(midnights, [16 * HOUR_MS, 40 * HOUR_MS]);
    }
}
