//! Flink's window operator: it puts each record in its windows, asks the trigger, and fires and clears on timers.

use std::collections::BTreeMap;

use super::{
    Bounds, Cause, Fate, Firing, Held, NEVER, Record, RecordId, Step, StepIndex, Timing, Window, WindowId,
    aggregate::Accumulator,
    assign,
    contents::EMPTY,
    effective_trigger,
    evictor::{Element, effective_evictor, evict},
    log::{Eviction, Joined, StageLog, Steps},
    timers::{OwnTimers, Timers},
    trigger::{Context, Firer, TriggerState},
};
use crate::{
    scenario::{Clock, Error, Evictor, KeyId, Scenario, Stage, Windows, limits},
    text::{Message, NO_WATERMARK, msg},
};

/// An index into [`Operator::open`]. Slots are reused, window ids are not.
pub(super) type Slot = u32;
pub(super) const NO_SLOT: Slot = Slot::MAX;

/// A window that has been opened and not yet cleared.
#[derive(Default)]
pub(super) struct OpenWindow {
    pub id: WindowId,
    pub bounds: Bounds,
    pub head: u32,
    pub accumulator: Accumulator,
    /// Kept only for an evictor.
    pub elements: Vec<Element>,
    pub trigger: TriggerState,
    pub timers: OwnTimers,
}

pub(super) struct Operator {
    pub log: StageLog,
    pub stage: Stage,
    position: u8,
    pub firer: Firer,
    purges: bool,
    evictor: Option<Evictor>,
    pub timers: Timers,
    /// An empty list for the next merge, so that a growing session allocates nothing.
    pub spare_timers: OwnTimers,
    pub watermark_ms: i64,
    pub open: Vec<OpenWindow>,
    free_slots: Vec<Slot>,
    pub by_start: BTreeMap<(KeyId, i64), Slot>,
    /// By key: the open window that starts last, or none if that is not known. Most records belong there.
    pub newest: Vec<Slot>,
    pub held: Held,
    due_firings: Vec<(Slot, Cause)>,
    times_fired: usize,
    evictor_visits: usize,
    events: usize,
}

impl Operator {
    pub fn new(scenario: &Scenario, position: usize) -> Self {
        let (stage, events) = (scenario.stages[position], scenario.events.len());
        let mut log = StageLog::default();
        if position == 0 {
            log.arrivals = vec![NEVER; events];
            log.fates = vec![Fate::Accepted; events];
            log.contents.reserve(events);
            log.held.reserve(events + events / 8);
        }
        Self {
            log,
            stage,
            position: position as u8,
            firer: Firer::new(&stage),
            purges: effective_trigger(&stage).purge,
            evictor: effective_evictor(&stage),
            timers: Timers::default(),
            spare_timers: OwnTimers::default(),
            watermark_ms: NO_WATERMARK,
            open: Vec::new(),
            free_slots: Vec::new(),
            by_start: BTreeMap::new(),
            newest: vec![NO_SLOT; scenario.events.keys().count()],
            held: Held::default(),
            due_firings: Vec::new(),
            times_fired: 0,
            evictor_visits: 0,
            events,
        }
    }

    #[inline]
    pub fn on_record(&mut self, steps: &mut Steps, id: RecordId, record: &Record) -> Result<(), Error> {
        self.expire_before_record(steps)?;
        let step = steps.push(Step::Arrival { stage: self.position, record: id });
        let time_ms = if self.stage.is_event_time() { record.time_ms } else { steps.now_ms };
        let fate = if self.add_to_windows(steps, id, record, time_ms)? {
            Fate::Accepted
        } else if self.stage.is_event_time() && record.time_ms + self.stage.allowed_lateness_ms <= self.watermark_ms {
            self.log.late.push(id);
            Fate::Late
        } else {
            self.log.in_gap.push(id);
            Fate::InGap
        };
        if self.position == 0 {
            (self.log.arrivals[id as usize], self.log.fates[id as usize]) = (step, fate);
        } else {
            self.log.arrivals.push(step);
            self.log.fates.push(fate);
        }
        self.note_held(step);
        // After all the windows have the record, so that its arrival is one step and each firing another.
        for position in 0..self.due_firings.len() {
            let (slot, cause) = self.due_firings[position];
            self.fire(steps, slot, cause)?;
            self.note_held(steps.latest());
        }
        self.due_firings.clear();
        Ok(())
    }

    /// The caller has logged the step.
    pub fn on_watermark(&mut self, steps: &mut Steps, watermark_ms: i64) -> Result<(), Error> {
        self.watermark_ms = watermark_ms;
        self.log.watermarks.push((steps.latest(), watermark_ms));
        self.run_timers(steps, Clock::Event, watermark_ms)
    }

    pub fn run_timers(&mut self, steps: &mut Steps, clock: Clock, through_ms: i64) -> Result<(), Error> {
        while let Some((due_ms, slot)) = self.timers.pop_due(clock, through_ms) {
            let (firer, window) = (self.firer, &mut self.open[slot as usize]);
            window.timers.forget(clock, due_ms);
            let (id, bounds) = (window.id, window.bounds);
            let before = steps.latest();
            if let Some(cause) = firer.on_timer(&mut self.context(slot, steps.now_ms), clock, due_ms) {
                self.fire(steps, slot, cause)?;
            }
            if self.clean_up_timer(bounds) == Some((clock, due_ms)) || self.stage.windows.is_running() {
                if steps.latest() == before {
                    steps.push(Step::Clearing { stage: self.position, window: id });
                }
                firer.clear(&mut self.context(slot, steps.now_ms));
                self.close(slot, steps.latest());
            }
            self.note_held(steps.latest());
        }
        Ok(())
    }

    pub fn finish(mut self) -> StageLog {
        for &slot in self.by_start.values() {
            let window = &self.open[slot as usize];
            self.log.windows[window.id as usize].head = window.head;
        }
        self.log
    }

    /// Whether any window took the record.
    #[inline]
    fn add_to_windows(&mut self, steps: &Steps, id: RecordId, record: &Record, time_ms: i64) -> Result<bool, Error> {
        let merges = matches!(self.stage.windows, Windows::Session { .. });
        let newest = self.newest[record.key as usize];
        let has_one_window = !merges && !matches!(self.stage.windows, Windows::Sliding { .. });
        // Spares most records the assigner's division.
        if let Some(window) = self.open.get(newest as usize).filter(|_| has_one_window)
            && window.bounds.contains(time_ms)
            && !self.is_expired(window.bounds)
        {
            self.add(steps.now_ms, newest, id, record);
            return Ok(true);
        }
        let mut is_taken = false;
        for bounds in assign(self.stage.windows, time_ms, record.gap_ms) {
            let slot = if merges {
                self.session_for(steps, record.key, bounds)
            } else {
                self.window_for(steps, record.key, bounds)
            };
            // The windows still to come end earlier, so they have expired too.
            let Some(slot) = slot else { break };
            self.add(steps.now_ms, slot, id, record);
            if merges {
                let window = &self.open[slot as usize];
                self.log.sessions.resize(self.log.sessions.len().max(id as usize + 1), Joined::default());
                self.log.sessions[id as usize] = Joined { window: window.id, bounds: window.bounds };
            }
            is_taken = true;
        }
        self.require_within(limits::WINDOWS, self.log.windows.len(), |limit| msg!("limit-windows", limit = limit))?;
        self.require_within(limits::MEMBERSHIPS, self.log.contents.len(), |limit| {
            msg!("limit-memberships", limit = limit)
        })?;
        Ok(is_taken)
    }

    pub fn is_expired(&self, bounds: Bounds) -> bool {
        self.stage.is_event_time() && bounds.cleared_at_ms(&self.stage) <= self.watermark_ms
    }

    /// The window with these bounds, opened if need be; `None` if it has expired.
    fn window_for(&mut self, steps: &Steps, key: KeyId, bounds: Bounds) -> Option<Slot> {
        if self.is_expired(bounds) {
            return None;
        }
        let known = self.by_start.get(&(key, bounds.start_ms)).copied();
        Some(known.unwrap_or_else(|| self.open_window(steps.latest(), key, bounds)))
    }

    pub fn open_window(&mut self, step: StepIndex, key: KeyId, bounds: Bounds) -> Slot {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.open.push(OpenWindow::default());
            self.open.len() as Slot - 1
        });
        let window = &mut self.open[slot as usize];
        (window.id, window.bounds, window.head) = (self.log.windows.len() as WindowId, bounds, EMPTY);
        self.log.windows.push(Window { key, bounds, opened: step, closed: NEVER, merged_into: None, head: EMPTY });
        self.index(key, slot);
        slot
    }

    /// Makes the window findable under its present start.
    pub fn index(&mut self, key: KeyId, slot: Slot) {
        let start_ms = self.open[slot as usize].bounds.start_ms;
        self.by_start.insert((key, start_ms), slot);
        let is_newest = match self.open.get(self.newest[key as usize] as usize) {
            Some(newest) => newest.bounds.start_ms < start_ms,
            None => self.by_start.range((key, start_ms + 1)..=(key, i64::MAX)).next().is_none(),
        };
        if is_newest {
            self.newest[key as usize] = slot;
        }
    }

    pub fn close(&mut self, slot: Slot, step: StepIndex) {
        let window = &mut self.open[slot as usize];
        self.timers.orphan(&mut window.timers);
        let logged = &mut self.log.windows[window.id as usize];
        (logged.closed, logged.head) = (step, window.head);
        self.by_start.remove(&(logged.key, window.bounds.start_ms));
        if self.newest[logged.key as usize] == slot {
            self.newest[logged.key as usize] = NO_SLOT;
        }
        self.empty(slot);
        self.free_slots.push(slot);
    }

    #[inline]
    fn add(&mut self, now_ms: i64, slot: Slot, id: RecordId, record: &Record) {
        let window = &mut self.open[slot as usize];
        self.held.windows += u32::from(window.accumulator.count() == 0);
        self.held.elements += 1;
        window.head = self.log.contents.add(window.head, id);
        window.accumulator.add(self.stage.aggregate, record.value, record.visitor);
        if self.evictor.is_some() {
            let Record { time_ms, value, visitor, .. } = *record;
            window.elements.push(Element { record: id, link: window.head, time_ms, value, visitor });
        }
        let (firer, bounds) = (self.firer, window.bounds);
        let clean_up = self.clean_up_timer(bounds);
        let mut context = self.context(slot, now_ms);
        let cause = firer.on_element(&mut context, record.time_ms, record.value);
        if let Some((clock, due_ms)) = clean_up {
            context.set_timer(clock, due_ms);
        }
        self.renew_retention(slot, now_ms);
        if let Some(cause) = cause {
            self.due_firings.push((slot, cause));
        }
    }

    fn fire(&mut self, steps: &mut Steps, slot: Slot, cause: Cause) -> Result<(), Error> {
        // Firings of an empty window count too: they give no result, but could go on for ever.
        self.times_fired += 1;
        self.require_within(limits::RESULTS, self.times_fired, |limit| msg!("limit-results", limit = limit))?;
        let elements_before = self.open[slot as usize].accumulator.count();
        if elements_before == 0 {
            return Ok(());
        }
        let step = steps.push(Step::Firing { stage: self.position, firing: self.log.firings.len() as u32 });
        self.evict_if(false, slot, step)?;
        let window = &self.open[slot as usize];
        let mut firing = Firing {
            step,
            window: window.id,
            bounds: window.bounds,
            value: window.accumulator.result(self.stage.aggregate),
            elements: window.accumulator.count(),
            evicted: 0,
            cause,
            timing: self.timing(window.bounds, cause),
            head: window.head,
            floor: 0,
        };
        self.evict_if(true, slot, step)?;
        let window = &self.open[slot as usize];
        firing.evicted = elements_before - window.accumulator.count();
        firing.floor = window.elements.iter().map(|element| element.link).min().unwrap_or(0);
        if self.purges || window.accumulator.count() == 0 {
            self.empty(slot);
        }
        self.log.firings.push(firing);
        Ok(())
    }

    fn timing(&self, bounds: Bounds, cause: Cause) -> Timing {
        let is_past_end = self.stage.is_event_time() && bounds.last_instant_ms() <= self.watermark_ms;
        match cause {
            _ if !self.stage.windows.has_bounds() => Timing::Untimed,
            Cause::End(clock) if clock == self.stage.clock => Timing::OnTime,
            Cause::CleanUp if bounds.cleared_at_ms(&self.stage) == bounds.last_instant_ms() => Timing::OnTime,
            Cause::Interval { clock: Clock::Event, .. } => Timing::Early,
            _ if is_past_end => Timing::Late,
            _ => Timing::Early,
        }
    }

    fn evict_if(&mut self, after: bool, slot: Slot, step: StepIndex) -> Result<(), Error> {
        let Some(evictor) = self.evictor.filter(|evictor| evictor.after == after) else { return Ok(()) };
        let window = &mut self.open[slot as usize];
        self.evictor_visits += window.elements.len();
        evict(evictor.rule, &mut window.elements, |element| {
            self.log.contents.evict(element.link, step);
            self.log.evictions.push(Eviction { record: element.record, window: window.id, step });
            self.held.elements -= 1;
        });
        self.held.windows -= u32::from(window.elements.is_empty());
        let kept = window.elements.iter().map(|element| (element.value, element.visitor));
        window.accumulator = Accumulator::of(self.stage.aggregate, kept);
        self.require_within(limits::EVICTOR_VISITS, self.evictor_visits, |limit| {
            msg!("limit-evictor-visits", limit = limit)
        })
    }

    fn empty(&mut self, slot: Slot) {
        let window = &mut self.open[slot as usize];
        let elements = std::mem::take(&mut window.accumulator).count();
        self.held.windows -= u32::from(elements > 0);
        self.held.elements -= elements;
        window.elements.clear();
        window.head = EMPTY;
    }

    #[inline]
    fn note_held(&mut self, step: StepIndex) {
        if self.log.held.last().is_none_or(|last| Held { step: last.step, ..self.held } != *last) {
            self.log.held.push(Held { step, ..self.held });
        }
    }

    pub fn clean_up_timer(&self, bounds: Bounds) -> Option<(Clock, i64)> {
        self.stage.windows.has_bounds().then(|| (self.stage.clock, bounds.cleared_at_ms(&self.stage)))
    }

    #[inline]
    pub fn context(&mut self, slot: Slot, now_ms: i64) -> Context<'_> {
        let window = &mut self.open[slot as usize];
        Context {
            state: &mut window.trigger,
            own_timers: &mut window.timers,
            timers: &mut self.timers,
            owner: slot,
            last_instant_ms: window.bounds.last_instant_ms(),
            watermark_ms: self.watermark_ms,
            now_ms,
        }
    }

    fn require_within(
        &self,
        allowance: limits::Allowance,
        used: usize,
        refusal: impl Fn(usize) -> Message,
    ) -> Result<(), Error> {
        let limit = allowance.for_events(self.events);
        if used <= limit { Ok(()) } else { Err(Error::at(format!("windows[{}]", self.position), refusal(limit))) }
    }
}
