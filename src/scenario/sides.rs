//! Puts streams and settings together: a join of a file's two sources or of two files, or a job with its events.

use super::{
    levels::levels_ms,
    model::{Guesses, Scenario, SourcesAre},
    row::Row,
    stage::Stage,
    windows::{Api, Join, Kind, Windows},
};
use crate::text::SECOND_MS;

impl Scenario {
    /// With a join as the first stage, as long as the present window. One that it has already stays.
    pub(crate) fn as_join(&self, kind: Kind) -> Self {
        if self.is_join() {
            return self.clone();
        }
        let size_ms = self.stages[0].windows.span_ms().unwrap_or(SECOND_MS);
        let windows = match kind {
            Kind::WindowJoin => Windows::Tumbling { size_ms, offset_ms: 0 },
            Kind::TemporalJoin => Windows::TemporalJoin,
            _ => Windows::IntervalJoin { lower_ms: 0, upper_ms: size_ms, api: Api::DataStream },
        };
        let stages = vec![Stage { join: Some(Join::Inner), ..Stage::new(windows) }];
        Self { stages, sources: 2, sources_are: SourcesAre::Subtasks, later_watermarks: Vec::new(), ..self.clone() }
    }

    /// These settings with the other's events and sources. Where it has more sources, they share the first's watermarks.
    pub(crate) fn with_stream_of(self, other: &Self) -> Self {
        let Self { stages, watermarks, mut later_watermarks, .. } = self.clone();
        let sources = if self.is_join() { self.sources } else { other.sources.max(later_watermarks.len() + 1) };
        if let Some(first) = watermarks.filter(|_| !later_watermarks.is_empty()) {
            later_watermarks.resize(sources - 1, first);
        }
        let sources_are = if self.is_join() { SourcesAre::Subtasks } else { other.sources_are };
        let zone = if other.zone == Default::default() { self.zone } else { other.zone.clone() };
        let guesses = Guesses { window_ms: None, ..other.guesses };
        Self { stages, watermarks, later_watermarks, sources, sources_are, zone, guesses, ..other.clone() }
    }

    /// Its two sources, in each other's place. The settings stay as they are.
    pub(crate) fn with_sides_swapped(&self) -> Self {
        let mut events = (*self.events).clone();
        events.renumber_sources(&[1, 0]);
        Self { source_names: self.source_names.iter().rev().cloned().collect(), ..self.with_events(events.into()) }
    }

    /// With the other's rows as source 1. All its own rows are source 0, or of a join those that were.
    pub(crate) fn with_right_side(&self, right: &Self) -> Self {
        // Paces that were guessed for each file alone would leave one side far behind the other.
        let left = self.rows_arriving(self.guesses.pace && !self.is_join());
        let left = left.filter(|row| !self.is_join() || row.source == 0).map(|row| Row { source: 0, ..row });
        let rows = left.chain(right.rows_arriving(right.guesses.pace).map(|row| Row { source: 1, ..row }));
        let guesses = Guesses { pace: self.guesses.pace || right.guesses.pace, ..self.guesses };
        Self { sources: 2, source_names: Vec::new(), guesses, ..self.with_rows(rows) }
    }

    fn rows_arriving(&self, by_time: bool) -> impl Iterator<Item = Row<'_>> {
        let levels_ms = by_time.then(|| levels_ms(&self.events, &vec![0; self.events.len()]));
        self.events.rows().enumerate().map(move |(id, row)| Row {
            arrival_ms: levels_ms.as_ref().map_or(row.arrival_ms, |levels_ms| levels_ms[id]),
            ..row
        })
    }
}
