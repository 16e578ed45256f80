//! The figures of a profile and of a point, as the page and the command line both show them.

use super::{
    outliers::Outlier,
    point::Point,
    profile::{Lags, PERCENTILES},
    sweep::Knob,
};
use crate::{
    scenario::{Scenario, Stage},
    text::{Arg, Message, format_count, format_duration, format_number, msg},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    Lost,
    WrongWindows,
    WrongResults,
    Wait,
    PeakWindows,
    PeakRows,
    LateFirings,
    Results,
}

impl Figure {
    /// Those that say something about these points of a first stage.
    pub fn of(stage: &Stage, knob: Knob, points: &[Point]) -> Vec<Self> {
        // Lateness does not change the wait for a first result; it adds later ones.
        let cost = if knob == Knob::Delay { Self::Wait } else { Self::LateFirings };
        let (wrong, peak) = match stage.windows.is_by_row() {
            true => (Self::WrongResults, Self::PeakRows),
            false => (Self::WrongWindows, Self::PeakWindows),
        };
        let is_known = |figure: &Self| points.iter().any(|point| figure.at(point).is_some());
        [Self::Lost, wrong, cost, peak, Self::Results].into_iter().filter(is_known).collect()
    }

    pub fn name(self) -> Message {
        match self {
            Self::Lost => msg!("tune-lost"),
            Self::WrongWindows => msg!("tune-wrong"),
            Self::Wait => msg!("tune-wait"),
            Self::WrongResults => msg!("tune-wrong-results"),
            Self::PeakWindows => msg!("tune-peak"),
            Self::PeakRows => msg!("tune-peak-rows"),
            Self::LateFirings => msg!("tune-late-firings"),
            Self::Results => msg!("tune-results"),
        }
    }

    pub fn at(self, point: &Point) -> Option<i64> {
        Some(match self {
            Self::Lost => point.lost as i64,
            Self::WrongWindows | Self::WrongResults => point.wrong_windows as i64,
            Self::Wait => point.wait_ms?,
            Self::PeakWindows => point.peak_windows.into(),
            Self::PeakRows => point.peak_elements.into(),
            Self::LateFirings => point.late_firings as i64,
            Self::Results => point.results as i64,
        })
    }

    pub fn text(self, point: &Point) -> String {
        let format = |value| if self == Self::Wait { format_duration(value) } else { format_count(value as u64) };
        self.at(point).map_or_else(|| "–".to_owned(), format)
    }
}

impl Lags {
    pub fn summary(&self) -> Message {
        match self.out_of_order {
            0 => msg!("tune-in-order", events = self.events),
            behind => msg!(
                "tune-disorder",
                events = self.events,
                behind = behind,
                share = format_share(behind, self.events),
                lag = Arg::Duration(self.largest_ms)
            ),
        }
    }

    /// The header of [`Self::cells`].
    pub fn header() -> Vec<Message> {
        let percentiles = PERCENTILES.map(|thousandths| msg!("tune-percentile", percent = thousandths as f64 / 10.0));
        [msg!("tune-events"), msg!("tune-out-of-order")]
            .into_iter()
            .chain(percentiles)
            .chain([msg!("tune-largest")])
            .collect()
    }

    pub fn cells(&self) -> Vec<String> {
        let lags = self.percentiles_ms.into_iter().chain([self.largest_ms]).map(format_duration);
        [format_count(self.events as u64), format_share(self.out_of_order, self.events)]
            .into_iter()
            .chain(lags)
            .collect()
    }
}

impl Outlier {
    pub fn message(self, scenario: &Scenario) -> Message {
        let row = scenario.events.row(self.id);
        let key = Arg::Key(row.event.map_or("", |event| event.key).to_owned());
        let (id, time, off) = (self.id.to_string(), Arg::Time(row.time_ms), Arg::Duration(self.ahead_ms.abs()));
        if self.ahead_ms > 0 {
            msg!("tune-outlier-ahead", id = id, key = key, time = time, off = off)
        } else {
            msg!("tune-outlier-behind", id = id, key = key, time = time, off = off)
        }
    }
}

/// `16.1%`: three significant digits, and never rounded to none or to all.
pub fn format_share(part: usize, whole: usize) -> String {
    let percent = 100.0 * part as f64 / whole.max(1) as f64;
    let scale = if part == 0 { 1.0 } else { 10_f64.powi(2 - percent.log10().floor() as i32) };
    let rounded = (percent * scale).round() / scale;
    format!("{}%", format_number(if part < whole { rounded.min(99.9) } else { rounded }))
}
