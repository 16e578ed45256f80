//! A stage's records.

use super::{index::Block, stage::StageRun};
use crate::{
    engine::{Fate, Record, RecordId, StepIndex},
    scenario::{Clock, EventId, KeyId},
};

impl<'a> StageRun<'a> {
    /// # Panics
    /// On the id of a hand-placed watermark.
    pub fn record(self, id: RecordId) -> Record {
        match self.upstream() {
            None => Record::of_event(&self.run.scenario.events, id, self.settings).expect("a watermark is no record"),
            Some(upstream) => Record::of_result(upstream.log, id, self.settings),
        }
    }

    pub fn arrival_step(self, id: RecordId) -> StepIndex {
        self.log.arrivals[id as usize]
    }

    /// Where a record lies on the stage's [axis](Stage::axis).
    #[inline(always)]
    pub fn position_ms(self, id: RecordId) -> i64 {
        match (self.settings.axis(), self.position) {
            (Clock::Event, 0) => self.run.scenario.events.time_ms(id),
            (Clock::Event, _) => self.record(id).time_ms,
            (Clock::Processing, 0) => self.run.scenario.events.arrival_ms(id),
            (Clock::Processing, _) => self.run.clock_ms(self.arrival_step(id)),
        }
    }

    /// The same for many. They lie far apart in memory, and are read much sooner in a loop that does nothing else.
    pub fn positions_ms(self, ids: &[RecordId]) -> Vec<i64> {
        let (arrivals_ms, times_ms, ..) = self.run.scenario.events.main_columns();
        let column = match (self.settings.axis(), self.position) {
            (Clock::Event, 0) => times_ms,
            (Clock::Processing, 0) => arrivals_ms,
            _ => return ids.iter().map(|&id| self.position_ms(id)).collect(),
        };
        let mut all_ms = vec![0; ids.len()];
        for place in 0..ids.len() {
            all_ms[place] = column[ids[place] as usize];
        }
        all_ms
    }

    pub fn fate(self, id: RecordId) -> Fate {
        self.log.fates[id as usize]
    }

    /// A key's records, by arrival.
    pub fn records_of(self, key: KeyId) -> &'a [RecordId] {
        self.lanes.groups.get(key)
    }

    /// Runs of a key's records that hold all those between two times on the stage's axis, and some others.
    pub fn records_near(
        self,
        key: KeyId,
        from_ms: i64,
        to_ms: i64,
    ) -> impl DoubleEndedIterator<Item = &'a [RecordId]> + Clone {
        self.lanes.near(key, from_ms, to_ms)
    }

    /// A key has at least this many records between two times. None of them is read.
    pub fn fewest_between(self, key: KeyId, from_ms: i64, to_ms: i64) -> usize {
        let blocks = self.lanes.blocks_near(key, from_ms, to_ms);
        blocks
            .filter(|&((first_ms, last_ms), _)| from_ms <= first_ms && last_ms <= to_ms)
            .map(|(_, ids)| ids.len())
            .sum()
    }

    /// The least and the greatest position of any record.
    pub fn record_range_ms(self) -> Option<(i64, i64)> {
        self.lanes.range_ms()
    }

    /// The late records, by arrival.
    pub fn late(self) -> &'a [RecordId] {
        &self.log.late
    }

    /// Runs of late records, by arrival, that hold all those between two times. Each comes with its range of times.
    pub fn late_near(self, from_ms: i64, to_ms: i64) -> impl DoubleEndedIterator<Item = Block<'a>> {
        self.data.late.blocks_near(0, from_ms, to_ms)
    }

    /// The records that fell between sliding windows and were not late, by arrival.
    pub fn in_gap(self) -> &'a [RecordId] {
        &self.log.in_gap
    }

    /// The start of a list of records by arrival that has arrived.
    pub fn arrived(self, records: &[RecordId], step: StepIndex) -> &[RecordId] {
        &records[..records.partition_point(|&id| self.arrival_step(id) <= step)]
    }

    /// The sorted ids of the scenario's events behind some records, through all earlier stages.
    pub fn events_behind(self, mut ids: Vec<RecordId>) -> Vec<EventId> {
        ids.sort_unstable();
        ids.dedup();
        match self.upstream() {
            None => ids,
            Some(upstream) => {
                upstream.events_behind(ids.into_iter().flat_map(|firing| upstream.members_of(firing)).collect())
            }
        }
    }
}
