//! Event times in the few characters that a dot has room for. They are never rounded, and they tell neighbours apart.

use crate::{
    scenario::Events,
    text::{END_OF_TIME, HOUR_MS, MINUTE_MS, SECOND_MS, Wording, Zone, format_duration, is_date},
};

const MOST_SAMPLED: usize = 150;

/// One way of writing for a whole stream.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeNames {
    /// `7.5`, for the seconds that the axis shows.
    Seconds,
    /// `250ms`, `15m` or `3h`.
    Whole { unit_ms: i64, suffix: &'static str },
    /// `09:15`
    ToMinute,
    /// `09:15:02`
    ToSecond,
    /// `:02.350`, for several events a second.
    WithinMinute,
}

impl TimeNames {
    pub fn of(events: &Events) -> Self {
        let Some((first_ms, last_ms)) = events.time_range_ms() else { return Self::Seconds };
        let sample =
            || events.ids().step_by(events.len().div_ceil(MOST_SAMPLED)).filter(|&id| events.key_id(id).is_some());
        let are_whole = |unit_ms: i64| sample().all(|id| events.time_ms(id) % unit_ms == 0);
        let reach_ms = first_ms.abs().max(last_ms.abs());
        if is_date(events.time_ms(events.len() as u32 / 2)) {
            let shares_second =
                |id: u32| id > 0 && events.time_ms(id).abs_diff(events.time_ms(id - 1)) < SECOND_MS as u64;
            return match () {
                () if are_whole(MINUTE_MS) => Self::ToMinute,
                () if !are_whole(SECOND_MS) && sample().any(shares_second) => Self::WithinMinute,
                () => Self::ToSecond,
            };
        }
        match reach_ms {
            1..SECOND_MS => Self::Whole { unit_ms: 1, suffix: "ms" },
            _ if reach_ms >= 2 * HOUR_MS && are_whole(HOUR_MS) => Self::Whole { unit_ms: HOUR_MS, suffix: "h" },
            _ if reach_ms >= 5 * MINUTE_MS && are_whole(MINUTE_MS)
                || reach_ms >= 20 * MINUTE_MS && are_whole(SECOND_MS) =>
            {
                Self::Whole { unit_ms: MINUTE_MS, suffix: "m" }
            }
            _ => Self::Seconds,
        }
    }

    pub fn with_minutes(self) -> Self {
        if self == Self::WithinMinute { Self::ToSecond } else { self }
    }

    /// The seconds alone would not tell the ends of a long window apart.
    pub fn for_window(self, start_ms: i64, end_ms: i64) -> Self {
        match self {
            Self::WithinMinute | Self::ToSecond if start_ms % MINUTE_MS == 0 && end_ms % MINUTE_MS == 0 => {
                Self::ToMinute
            }
            _ if end_ms - start_ms >= MINUTE_MS => self.with_minutes(),
            _ => self,
        }
    }

    /// A time that the stream's way cannot hold, such as a watermark 1 ms short of a minute, is written out.
    pub fn name(self, time_ms: i64, zone: &Zone) -> String {
        if time_ms == END_OF_TIME {
            return "+∞".to_owned();
        }
        let Some(time) = zone.date_time(time_ms) else {
            let sign = if time_ms < 0 { "−" } else { "" };
            return match self {
                Self::Whole { unit_ms, suffix } if time_ms % unit_ms == 0 => {
                    format!("{sign}{}{suffix}", time_ms.abs() / unit_ms)
                }
                Self::Seconds => format!("{sign}{}", time_ms.abs() as f64 / SECOND_MS as f64),
                _ => format_duration(time_ms).replace(' ', ""),
            };
        };
        let (minute, second) = (format!("{:02}:{:02}", time.hour(), time.minute()), format!(":{:02}", time.second()));
        match (self, time.millisecond()) {
            (Self::WithinMinute, 0) => second,
            (Self::WithinMinute, fraction) => format!("{second}.{fraction:03}"),
            (Self::ToMinute, 0) if time.second() == 0 => minute,
            (_, 0) => minute + &second,
            (_, fraction) => format!("{minute}{second}.{fraction:03}"),
        }
    }
}

/// `03-04 08:00`, or at midnight `03-04`. `None` unless the stream needs its dates, and the time is a whole minute.
pub fn day_and_time(time_ms: i64, wording: &Wording) -> Option<String> {
    let time = wording.zone.date_time(time_ms).filter(|_| wording.with_dates && time_ms % MINUTE_MS == 0)?;
    let day = format!("{:02}-{:02}", time.month(), time.day());
    Some(if (time.hour(), time.minute()) == (0, 0) {
        day
    } else {
        format!("{day} {:02}:{:02}", time.hour(), time.minute())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Row;

    fn names(times_ms: &[i64]) -> Vec<String> {
        let events: Events = times_ms.iter().map(|&time_ms| Row::event(0, time_ms, "", 1.0)).collect();
        times_ms.iter().map(|&time_ms| TimeNames::of(&events).name(time_ms, &Zone::default())).collect()
    }

    #[test]
    fn names_are_short_exact_and_tell_events_apart() {
        assert_eq!(names(&[2000, 4999, -1500]), ["2", "4.999", "−1.5"]);
        assert_eq!(names(&[594_312, 600_100, 600_150]), ["594.312", "600.1", "600.15"]);
        assert_eq!(names(&[60_000, 900_000]), ["1m", "15m"]);
        let nine = 1_773_565_200_000;
        assert_eq!(names(&[nine, nine + 120_000]), ["09:00", "09:02"]);
        assert_eq!(names(&[nine + 2350, nine + 2400]), [":02.350", ":02.400"]);
    }

    #[test]
    fn the_ends_of_a_window_never_read_alike() {
        let nine = 1_773_565_200_000;
        let ends = |from_ms: i64, size_ms: i64| {
            let names = TimeNames::WithinMinute.for_window(nine + from_ms, nine + from_ms + size_ms);
            [from_ms, from_ms + size_ms].map(|it| names.name(nine + it, &Zone::default()))
        };
        assert_eq!(ends(0, 10_000), [":00", ":10"]);
        assert_eq!(ends(0, 60_000), ["09:00", "09:01"]);
        assert_eq!(ends(10_000, 60_000), ["09:00:10", "09:01:10"]);
    }
}
