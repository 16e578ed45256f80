//! Changes to the stream. Each gives a new scenario, not yet checked.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::{DEFAULT_PACE_MS, EventId, Row, Scenario};

impl Scenario {
    pub(crate) fn with_rows<'a>(&self, rows: impl Iterator<Item = Row<'a>>) -> Self {
        Self { events: std::sync::Arc::new(rows.collect()), ..self.clone() }
    }

    pub(crate) fn with_row(&self, id: EventId, row: &Row<'_>) -> Self {
        self.with_rows(self.events.ids().map(|other| if other == id { row.clone() } else { self.events.row(other) }))
    }

    pub(crate) fn without_row(&self, id: EventId) -> Self {
        self.with_rows(self.events.ids().filter(|&other| other != id).map(|other| self.events.row(other)))
    }

    /// Puts the list in order of arrival, with a row at `slot`, which is then its id. The row arrives halfway between
    /// its neighbours, or one pace beyond the only one.
    pub(crate) fn with_row_inserted(&self, slot: usize, row: Row<'_>) -> Self {
        let order = self.events.arrival_order();
        let (before, after) = order.split_at(slot.min(order.len()));
        let arrival = |id: Option<&EventId>| id.map(|&id| self.events.arrival_ms(id));
        let arrival_ms = match (arrival(before.last()), arrival(after.first())) {
            (Some(before_ms), Some(after_ms)) => before_ms.midpoint(after_ms),
            (None, Some(after_ms)) => after_ms - DEFAULT_PACE_MS,
            (before_ms, None) => before_ms.unwrap_or(0) + DEFAULT_PACE_MS,
        };
        let row_of = |&id: &EventId| self.events.row(id);
        self.with_rows(before.iter().map(row_of).chain([Row { arrival_ms, ..row }]).chain(after.iter().map(row_of)))
    }

    /// Moves a row to another slot in the order of arrival, which is then its id, and to a source.
    pub(crate) fn with_row_moved(&self, id: EventId, slot: usize, source: u16) -> Self {
        let moved = self.with_row(id, &Row { source, ..self.events.row(id) });
        let mut order = self.events.arrival_order();
        order.retain(|&other| other != id);
        order.insert(slot.min(order.len()), id);
        moved.arriving_in(&order)
    }

    /// Another order of arrival, in which no row is more than a few places from its turn by event time.
    pub(crate) fn shuffled(&self, seed: u64) -> Self {
        const MOST_PLACES_LATE: f64 = 7.0;
        let mut random = Pcg32::seed_from_u64(seed);
        let mut order: Vec<EventId> = self.events.ids().collect();
        order.sort_by_key(|&id| self.events.time_ms(id));
        let delayed =
            |(turn, id): (usize, EventId)| (turn as f64 + MOST_PLACES_LATE * random.random::<f64>().powi(3), id);
        let mut turns: Vec<_> = order.into_iter().enumerate().map(delayed).collect();
        turns.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.arriving_in(&turns.into_iter().map(|(_, id)| id).collect::<Vec<_>>())
    }

    /// The rows trade places; the times at which something arrives stay as they are.
    fn arriving_in(&self, order: &[EventId]) -> Self {
        let arrivals = self.events.arrival_order().into_iter().map(|id| self.events.arrival_ms(id));
        self.with_rows(order.iter().zip(arrivals).map(|(&id, arrival_ms)| Row { arrival_ms, ..self.events.row(id) }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stream() -> Scenario {
        let events = r#"[{"arrival": 30, "time": 3}, {"arrival": 10, "time": 1}, {"arrival": 10, "time": 2}]"#;
        Scenario::from_json(&format!(r#"{{"events": {events}, "windows": [{{"type": "global"}}]}}"#)).unwrap()
    }

    fn arrivals_and_times(scenario: &Scenario) -> Vec<(i64, i64)> {
        scenario.events.rows().map(|row| (row.arrival_ms, row.time_ms)).collect()
    }

    #[test]
    fn a_row_moves_even_among_equal_arrivals() {
        assert_eq!(arrivals_and_times(&stream().with_row_moved(2, 0, 0)), [(10, 2), (10, 1), (30, 3)]);
        assert_eq!(arrivals_and_times(&stream().with_row_moved(1, 9, 0)), [(10, 2), (10, 3), (30, 1)]);
    }

    #[test]
    fn a_new_row_arrives_between_its_neighbours() {
        let inserted = |slot| arrivals_and_times(&stream().with_row_inserted(slot, Row::watermark(0, 9)))[slot];
        assert_eq!([0, 2, 3].map(inserted), [(-990, 9), (20, 9), (1030, 9)]);
    }
}
