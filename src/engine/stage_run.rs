//! One stage of a finished run: its records, windows and results, at any step.

use super::{
    Bounds, Fate, Firing, FiringId, Held, RecordId, Run, StepIndex, Timing, Window, WindowId,
    aggregate::Accumulator,
    effective_trigger,
    evictor::effective_evictor,
    index::{Groups, Lanes},
    log::StageLog,
};
use crate::{
    scenario::{Clock, EventId, Events, KeyId, Stage, Windows},
    text::NO_WATERMARK,
};

/// An input of a stage: an event, or a result of the stage before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    /// The empty key, if the stage is not keyed.
    pub key: KeyId,
    pub time_ms: i64,
    pub value: f64,
    pub gap_ms: Option<i64>,
    pub visitor: u32,
}

impl Record {
    /// `None` for a hand-placed watermark.
    #[inline]
    pub(super) fn of_event(events: &Events, id: EventId, stage: &Stage) -> Option<Self> {
        let key = events.key_id(id)?;
        Some(Self {
            key: if stage.keyed { key } else { 0 },
            time_ms: events.time_ms(id),
            value: events.value(id),
            gap_ms: events.gap_ms(id),
            visitor: events.visitor_id(id),
        })
    }

    pub(super) fn of_result(upstream: &StageLog, id: FiringId, stage: &Stage) -> Self {
        let firing = &upstream.firings[id as usize];
        let key = if stage.keyed { upstream.windows[firing.window as usize].key } else { 0 };
        Self { key, time_ms: firing.bounds.last_instant_ms(), value: firing.value, gap_ms: None, visitor: 0 }
    }
}

/// Where a window is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Unopened,
    Open,
    /// The watermark has passed its end, and it is kept for late events.
    Kept,
    Cleared,
    Merged,
}

#[derive(Debug)]
pub(super) struct StageData {
    pub log: StageLog,
    records: Lanes,
    windows: Lanes,
    firings_by_window: Groups,
    keys: Vec<KeyId>,
}

impl StageData {
    /// Indexes the log of the stage after those that `run` has.
    pub fn new(run: &Run, mut log: StageLog) -> Self {
        let (events, stage) = (&*run.scenario.events, &run.scenario.stages[run.stages.len()]);
        let (key_count, record_count) = (events.keys().count(), log.arrivals.len());
        let point = |time_ms: i64, id: RecordId| match stage.axis() {
            Clock::Event => (time_ms, time_ms),
            Clock::Processing => (run.clock_ms(log.arrivals[id as usize]), run.clock_ms(log.arrivals[id as usize])),
        };
        let records = match run.stages.last() {
            None => {
                let members =
                    run.order.iter().filter_map(|&id| Some((events.key_id(id)? * u32::from(stage.keyed), id)));
                Lanes::new(key_count, record_count, members, |id| point(events.time_ms(id), id))
            }
            Some(upstream) => {
                let record = |id| Record::of_result(&upstream.log, id, stage);
                let members = (0..record_count as RecordId).map(|id| (record(id).key, id));
                Lanes::new(key_count, record_count, members, |id| point(record(id).time_ms, id))
            }
        };
        let windows =
            Lanes::new(key_count, log.windows.len(), log.windows.iter().map(|window| window.key).zip(0..), |id| {
                let bounds = log.windows[id as usize].bounds;
                (bounds.start_ms, bounds.cleared_at_ms(stage))
            });
        let firings_by_window = Groups::new(log.windows.len(), log.firings.iter().map(|firing| firing.window).zip(0..));
        let keys = (0..key_count as KeyId).filter(|&key| !records.groups.get(key).is_empty()).collect();
        log.evictions.sort_by_key(|eviction| eviction.record);
        Self { log, records, windows, firings_by_window, keys }
    }
}

#[derive(Clone, Copy)]
pub struct StageRun<'a> {
    pub run: &'a Run,
    pub position: usize,
    pub settings: &'a Stage,
    pub(super) log: &'a StageLog,
    data: &'a StageData,
}

impl<'a> StageRun<'a> {
    pub(super) fn new(run: &'a Run, position: usize) -> Self {
        let data = &run.stages[position];
        Self { run, position, settings: &run.scenario.stages[position], log: &data.log, data }
    }

    pub fn upstream(self) -> Option<Self> {
        self.position.checked_sub(1).map(|position| self.run.stage(position))
    }

    /// The keys that have records, in the order of the scenario's list.
    pub fn keys(self) -> &'a [KeyId] {
        &self.data.keys
    }

    pub fn key_name(self, key: KeyId) -> &'a str {
        self.run.scenario.events.keys().get(key)
    }

    pub fn watermark_ms(self, step: StepIndex) -> i64 {
        self.watermarks(step).last().map_or(NO_WATERMARK, |&(_, watermark_ms)| watermark_ms)
    }

    /// Each rise of the watermark up to a step.
    pub fn watermarks(self, step: StepIndex) -> &'a [(StepIndex, i64)] {
        &self.log.watermarks[..self.log.watermarks.partition_point(|&(risen, _)| risen <= step)]
    }

    pub fn held(self, step: StepIndex) -> Held {
        self.log.held[..self.log.held.partition_point(|held| held.step <= step)].last().copied().unwrap_or_default()
    }

    /// Each change of the stage's state.
    pub fn held_changes(self) -> &'a [Held] {
        &self.log.held
    }

    // Records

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
    pub fn position_ms(self, id: RecordId) -> i64 {
        match (self.settings.axis(), self.position) {
            (Clock::Event, 0) => self.run.scenario.events.time_ms(id),
            (Clock::Event, _) => self.record(id).time_ms,
            (Clock::Processing, _) => self.run.clock_ms(self.arrival_step(id)),
        }
    }

    pub fn fate(self, id: RecordId) -> Fate {
        self.log.fates[id as usize]
    }

    /// A key's records, by arrival.
    pub fn records_of(self, key: KeyId) -> &'a [RecordId] {
        self.data.records.groups.get(key)
    }

    /// Runs of a key's records that hold all those between two times on the stage's axis, and some others.
    pub fn records_near(self, key: KeyId, from_ms: i64, to_ms: i64) -> impl Iterator<Item = &'a [RecordId]> + Clone {
        self.data.records.near(key, from_ms, to_ms)
    }

    /// The least and the greatest position of any record.
    pub fn record_range_ms(self) -> Option<(i64, i64)> {
        self.data.records.range_ms()
    }

    /// The late records, by arrival.
    pub fn late(self) -> &'a [RecordId] {
        &self.log.late
    }

    /// The records that fell between sliding windows and were not late, by arrival.
    pub fn in_gap(self) -> &'a [RecordId] {
        &self.log.in_gap
    }

    /// The start of a list of records by arrival that has arrived.
    pub fn arrived(self, records: &'a [RecordId], step: StepIndex) -> &'a [RecordId] {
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

    // Windows

    /// In order of opening.
    pub fn windows(self) -> &'a [Window] {
        &self.log.windows
    }

    pub fn window(self, id: WindowId) -> &'a Window {
        &self.log.windows[id as usize]
    }

    /// Runs of a key's windows that hold all those that lie, with their lateness, between two times, and some others.
    pub fn windows_near(
        self,
        key: KeyId,
        from_ms: i64,
        to_ms: i64,
    ) -> impl DoubleEndedIterator<Item = &'a [WindowId]> + Clone {
        self.data.windows.near(key, from_ms, to_ms)
    }

    pub fn phase(self, id: WindowId, step: StepIndex) -> Phase {
        let window = self.window(id);
        if step < window.opened {
            Phase::Unopened
        } else if step >= window.closed {
            if window.merged_into.is_some() { Phase::Merged } else { Phase::Cleared }
        } else if self.settings.is_event_time()
            && self.settings.allowed_lateness_ms > 0
            && self.bounds_at(id, step).last_instant_ms() <= self.watermark_ms(step)
            // Between the watermark's step and its own, a window is still waiting to fire.
            && self.next_firing(id, step).is_none_or(|next| next.timing == Timing::Late || next.bounds != self.bounds_at(id, step))
        {
            Phase::Kept
        } else {
            Phase::Open
        }
    }

    /// A session grows; any other window keeps its bounds.
    pub fn bounds_at(self, id: WindowId, step: StepIndex) -> Bounds {
        let window = self.window(id);
        if !matches!(self.settings.windows, Windows::Session { .. }) || step >= window.closed {
            return window.bounds;
        }
        let step = step.max(window.opened);
        let mut own = self.log.contents.walk(self.head_after(id, step), 0, 0);
        match own.find(|&(record, _)| self.arrival_step(record) <= step) {
            Some((latest, _)) => self.log.sessions[latest as usize].bounds,
            None => self.firings_of(id, step).last().map_or(window.bounds, |&purge| self.firing(purge).bounds),
        }
    }

    /// The records that a window holds, roughly newest first.
    pub fn members_at(self, id: WindowId, step: StepIndex) -> impl Iterator<Item = RecordId> {
        let merges = matches!(self.settings.windows, Windows::Session { .. });
        let floor = match self.firings_of(id, step).last() {
            _ if step >= self.window(id).closed => u32::MAX,
            Some(&previous) if !merges => self.firing(previous).floor,
            _ => 0,
        };
        let linked = self.log.contents.walk(self.head_after(id, step), floor, step);
        linked
            .filter(move |&(record, evicted)| self.arrival_step(record) <= step && evicted > step)
            .map(|(record, _)| record)
    }

    /// The stage's aggregate over some records, and how many they are. `None` if there are none.
    pub fn aggregate(self, records: impl Iterator<Item = RecordId>) -> Option<(f64, u32)> {
        let inputs = records.map(|id| self.record(id)).map(|record| (record.value, record.visitor));
        let accumulator = Accumulator::of(self.settings.aggregate, inputs);
        (accumulator.count() > 0).then(|| (accumulator.result(self.settings.aggregate), accumulator.count()))
    }

    /// A chain that has all that the window held at the step, and what came after it before the next purge.
    fn head_after(self, id: WindowId, step: StepIndex) -> u32 {
        self.next_firing(id, step).map_or(self.window(id).head, |firing| firing.head)
    }

    // Results

    /// In order of firing.
    pub fn firings(self) -> &'a [Firing] {
        &self.log.firings
    }

    pub fn firings_by(self, step: StepIndex) -> &'a [Firing] {
        &self.log.firings[..self.log.firings.partition_point(|firing| firing.step <= step)]
    }

    pub fn firing(self, id: FiringId) -> &'a Firing {
        &self.log.firings[id as usize]
    }

    /// A window's firings up to a step.
    pub fn firings_of(self, id: WindowId, step: StepIndex) -> &'a [FiringId] {
        let all = self.data.firings_by_window.get(id);
        &all[..all.partition_point(|&firing| self.firing(firing).step <= step)]
    }

    pub fn next_firing(self, id: WindowId, step: StepIndex) -> Option<&'a Firing> {
        let next = self.data.firings_by_window.get(id).get(self.firings_of(id, step).len());
        next.map(|&firing| self.firing(firing))
    }

    /// The records behind a result, roughly newest first.
    pub fn members_of(self, id: FiringId) -> impl Iterator<Item = RecordId> {
        let firing = self.firing(id);
        let evicts_after = effective_evictor(self.settings).is_some_and(|evictor| evictor.after);
        let seen = self.log.contents.walk(firing.head, 0, firing.step);
        let seen = seen.filter(move |&(_, evicted)| evicted > firing.step || (evicts_after && evicted == firing.step));
        seen.map(|(record, _)| record).take(firing.elements as usize)
    }

    /// Whether an earlier result came from the same window, or from a session that has merged into it.
    pub fn is_update(self, id: FiringId) -> bool {
        let (firing, key) = (self.firing(id), self.window(self.firing(id).window).key);
        let has_fired = |window: WindowId| !self.firings_of(window, firing.step - 1).is_empty();
        let is_part = |window: &Window| {
            window.merged_into.is_some() && window.closed < firing.step && window.bounds.touches(firing.bounds)
        };
        let mut near = self.windows_near(key, firing.bounds.start_ms, firing.bounds.end_ms).flatten();
        has_fired(firing.window) || near.any(|&window| is_part(self.window(window)) && has_fired(window))
    }

    /// The later result that corrects this one: the same window's, or that of the session it merged into.
    /// Results of a window that purges or has no end each stand for themselves.
    pub fn replacement(self, id: FiringId) -> Option<&'a Firing> {
        if effective_trigger(self.settings).purge || !self.settings.windows.has_bounds() {
            return None;
        }
        let (mut window, mut step) = (self.firing(id).window, self.firing(id).step);
        loop {
            if let Some(next) = self.next_firing(window, step) {
                return Some(next);
            }
            (window, step) = (self.window(window).merged_into?, self.window(window).closed);
        }
    }
}
