//! The stream, as columns: 30 bytes a row, with texts interned.

use std::collections::BinaryHeap;

use super::{
    columns::columns,
    extremes::Extremes,
    names::Names,
    row::{Event, Row},
};

/// A row's position in the scenario's list.
pub type EventId = u32;
/// An index into [`Events::keys`]. The empty key is always 0.
pub type KeyId = u32;

/// A row without an arrival comes this long after the row before it; the first, this long after zero.
pub const DEFAULT_PACE_MS: i64 = 1000;

/// Stands in the key column for a hand-placed watermark.
const WATERMARK_ROW: KeyId = KeyId::MAX;

#[derive(Clone, Debug, Default)]
pub struct Events {
    arrivals_ms: Vec<i64>,
    times_ms: Vec<i64>,
    key_ids: Vec<KeyId>,
    values: Vec<f64>,
    sources: Vec<u16>,
    /// Rarely used, so these three end at the last row that has one. Zero: none.
    gaps_ms: Vec<i64>,
    visitor_ids: Vec<u32>,
    field_ends: Vec<usize>,
    /// The further fields of all rows, end to end.
    fields: String,
    /// The one that made the rows, until they are edited. A list, so that it travels with the columns.
    pub(super) recipe: Vec<super::recipe::Recipe>,
    keys: Names,
    visitors: Names,
    /// How many events each key has.
    key_counts: Vec<u32>,
    placed_ids: Vec<EventId>,
    /// A list too, which is empty while there is no row.
    extremes: Vec<Extremes>,
}

columns!(Events {
    columns: [
        arrivals_ms,
        times_ms,
        key_ids,
        values,
        sources,
        gaps_ms,
        visitor_ids,
        field_ends,
        fields,
        recipe,
        key_counts,
        placed_ids,
        extremes
    ],
    parts: [keys, visitors],
    left_out: []
});

impl Events {
    pub fn len(&self) -> usize {
        self.times_ms.len()
    }

    pub fn is_empty(&self) -> bool {
        self.times_ms.is_empty()
    }

    pub fn ids(&self) -> std::ops::Range<EventId> {
        0..self.len() as EventId
    }

    pub fn recipe(&self) -> Option<super::recipe::Recipe> {
        self.recipe.first().copied()
    }

    pub fn keys(&self) -> &Names {
        &self.keys
    }

    /// How many events have the key.
    pub fn key_count(&self, key: KeyId) -> u32 {
        self.key_counts.get(key as usize).copied().unwrap_or(0)
    }

    /// The keys with the most events, as many as fit in so many rows.
    pub fn busiest_keys(&self, most_rows: usize) -> Vec<KeyId> {
        let mut keys: BinaryHeap<_> =
            self.key_counts.iter().copied().zip(0..).filter(|&(count, _)| count > 0).collect();
        let mut rows = 0;
        std::iter::from_fn(|| keys.pop())
            .map_while(|(count, key)| {
                rows += count as usize;
                (rows <= most_rows).then_some(key)
            })
            .collect()
    }

    /// The rows that are hand-placed watermarks.
    pub fn placed_ids(&self) -> &[EventId] {
        &self.placed_ids
    }

    /// Arrivals, times, keys and values, for the engine's inner loop. A hand-placed watermark's key is no key's id.
    pub fn main_columns(&self) -> (&[i64], &[i64], &[KeyId], &[f64]) {
        (&self.arrivals_ms, &self.times_ms, &self.key_ids, &self.values)
    }

    // The page is built for size, and would otherwise make a call for each read in its passes over a column.
    #[inline(always)]
    pub fn arrival_ms(&self, id: EventId) -> i64 {
        self.arrivals_ms[id as usize]
    }

    #[inline(always)]
    pub fn time_ms(&self, id: EventId) -> i64 {
        self.times_ms[id as usize]
    }

    /// `None` for a hand-placed watermark.
    #[inline(always)]
    pub fn key_id(&self, id: EventId) -> Option<KeyId> {
        Some(self.key_ids[id as usize]).filter(|&key| key != WATERMARK_ROW)
    }

    #[inline(always)]
    pub fn value(&self, id: EventId) -> f64 {
        self.values[id as usize]
    }

    #[inline(always)]
    pub fn source(&self, id: EventId) -> u16 {
        self.sources[id as usize]
    }

    pub fn gap_ms(&self, id: EventId) -> Option<i64> {
        self.gaps_ms.get(id as usize).copied().filter(|&gap_ms| gap_ms != 0)
    }

    /// Equal for equal visitors; 0 for none.
    pub fn visitor_id(&self, id: EventId) -> u32 {
        self.visitor_ids.get(id as usize).copied().unwrap_or(0)
    }

    pub fn fields(&self, id: EventId) -> &str {
        let Some(&end) = self.field_ends.get(id as usize) else { return "" };
        &self.fields[id.checked_sub(1).map_or(0, |before| self.field_ends[before as usize])..end]
    }

    pub fn row(&self, id: EventId) -> Row<'_> {
        let event = self.key_id(id).map(|key| Event {
            key: self.keys.get(key),
            value: self.value(id),
            gap_ms: self.gap_ms(id),
            visitor: self.visitors.get(self.visitor_id(id)),
            fields: self.fields(id),
        });
        Row { arrival_ms: self.arrival_ms(id), time_ms: self.time_ms(id), source: self.source(id), event }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.ids().map(|id| self.row(id))
    }

    /// Makes room, so that long columns are not copied as they grow.
    pub fn reserve(&mut self, rows: usize) {
        self.arrivals_ms.reserve(rows);
        self.times_ms.reserve(rows);
        self.key_ids.reserve(rows);
        self.values.reserve(rows);
        self.sources.reserve(rows);
    }

    pub fn push(&mut self, row: &Row<'_>) {
        self.push_inlined(row);
    }

    /// For a loop over millions of rows: what the caller's rows never have then costs nothing.
    #[inline(always)]
    pub fn push_inlined(&mut self, row: &Row<'_>) {
        let id = self.len();
        self.arrivals_ms.push(row.arrival_ms);
        self.times_ms.push(row.time_ms);
        self.sources.push(row.source);
        let key = row.event.as_ref().map(|event| self.keys.intern(event.key));
        self.key_ids.push(key.unwrap_or(WATERMARK_ROW));
        if self.key_counts.len() < self.keys.count() {
            self.key_counts.resize(self.keys.count(), 0);
        }
        match key {
            Some(key) => self.key_counts[key as usize] += 1,
            None => self.placed_ids.push(id as EventId),
        }
        self.values.push(row.event.as_ref().map_or(0.0, |event| event.value));
        if let Some(gap_ms) = row.event.as_ref().and_then(|event| event.gap_ms) {
            self.gaps_ms.resize(id, 0);
            self.gaps_ms.push(gap_ms);
        }
        if let Some(event) = row.event.as_ref().filter(|event| !event.visitor.is_empty()) {
            self.visitor_ids.resize(id, 0);
            self.visitor_ids.push(self.visitors.intern(event.visitor));
        }
        if let Some(event) = row.event.as_ref().filter(|event| !event.fields.is_empty()) {
            self.field_ends.resize(id, self.fields.len());
            self.fields.push_str(event.fields);
            self.field_ends.push(self.fields.len());
        }
        match self.extremes.first_mut() {
            Some(so_far) => *so_far = so_far.then(Extremes::of(row)),
            None => self.extremes.push(Extremes::of(row)),
        }
    }

    pub fn set_arrivals(&mut self, arrival_ms: impl Fn(EventId) -> i64) {
        self.arrivals_ms.iter_mut().zip(0..).for_each(|(slot, id)| *slot = arrival_ms(id));
        self.find_extremes();
    }

    /// `numbers` has each source's new number.
    pub fn renumber_sources(&mut self, numbers: &[u16]) {
        self.sources.iter_mut().for_each(|source| *source = numbers[usize::from(*source)]);
        self.find_extremes();
    }

    fn find_extremes(&mut self) {
        self.extremes = Vec::from_iter(self.rows().map(|row| Extremes::of(&row)).reduce(Extremes::then));
    }

    /// The ids by arrival. Equal arrivals keep list order.
    pub fn arrival_order(&self) -> Vec<EventId> {
        let mut order: Vec<EventId> = self.ids().collect();
        if self.extremes().is_some_and(|all| !all.is_in_order) {
            order.sort_by_key(|&id| self.arrival_ms(id));
        }
        order
    }

    /// The least and greatest time, hand-placed watermarks included.
    pub fn time_range_ms(&self) -> Option<(i64, i64)> {
        self.extremes().map(|all| all.times_ms).filter(|(first_ms, last_ms)| first_ms <= last_ms)
    }

    pub fn sources_used(&self) -> usize {
        self.extremes().map_or(0, |all| usize::from(all.last_source)) + 1
    }

    pub(super) fn extremes(&self) -> Option<&Extremes> {
        self.extremes.first()
    }
}

impl<'a> FromIterator<Row<'a>> for Events {
    fn from_iter<I: IntoIterator<Item = Row<'a>>>(rows: I) -> Self {
        let mut events = Self::default();
        rows.into_iter().for_each(|row| events.push(&row));
        events
    }
}

impl PartialEq for Events {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.rows().eq(other.rows())
    }
}

/// Saying so lets `Arc` compare shared events by address.
impl Eq for Events {}
