//! The clock. It moves from one thing that happens to the next, and gives each instant its order: arrivals, then
//! processing-time timers from the upstream stage down, then the watermark tick.

use super::{
    cumulating::Cumulating,
    estimate,
    log::{Log, Signal, SignalCause, SourceLog},
    meter::{Effort, Meter},
    operator::{Batch, Operator},
    plan::Plan,
    record::Record,
    rows::{DataStreamJoin, Over, Rows, SqlJoin, TemporalJoin, Top},
    running::Running,
    sources::{Generator, OnTick},
    steps::{Step, Steps},
    valve::{Combiner, Input, Valve},
    window::WindowOperator,
};
use crate::{
    scenario::{Api, End, Error, EventId, Scenario, SourcesAre},
    text::{END_OF_TIME, NO_WATERMARK},
};

/// `order` has the rows by arrival. `progress` is told the share that is done.
pub fn replay(
    scenario: &Scenario,
    order: &[EventId],
    effort: Effort,
    takes_shortcuts: bool,
    progress: &dyn Fn(f64),
) -> Result<Log, Error> {
    let plans: Vec<Plan> = (0..scenario.stages.len()).map(|stage| Plan::of(scenario, stage, takes_shortcuts)).collect();
    let meter = Meter::new(scenario, effort, progress);
    estimate::check(scenario, order, &plans, &meter)?;
    let operators = plans.into_iter().enumerate().map(|(stage, plan)| -> Box<dyn Operator> {
        let rows = || Rows::new(scenario, meter.for_stage(stage));
        match plan {
            Plan::Window(plan) => Box::new(WindowOperator::new(scenario, plan, meter.for_stage(stage))),
            Plan::Running { retention_ms } => Box::new(Running::new(scenario, retention_ms, meter.for_stage(stage))),
            Plan::Cumulating { size_ms, step_ms, offset_ms } => {
                Box::new(Cumulating::new(scenario, [size_ms, step_ms, offset_ms], meter.for_stage(stage)))
            }
            Plan::Top { count } => Box::new(Top::new(rows(), count)),
            Plan::Over(frame) => Box::new(Over::new(rows(), frame)),
            Plan::IntervalJoin(Api::DataStream) => Box::new(DataStreamJoin::new(rows())),
            Plan::IntervalJoin(Api::Sql) => Box::new(SqlJoin::new(rows())),
            Plan::TemporalJoin => Box::new(TemporalJoin::new(rows())),
        }
    });
    let start_ms = order.first().map_or(0, |&first| scenario.events.arrival_ms(first));
    let mut replay = Replay::new(scenario, operators.collect(), start_ms);
    let through_ms = if let Effort::Partial { through_ms } = effort { through_ms } else { END_OF_TIME };
    let (taken, skipped) = order.split_at(order.partition_point(|&id| scenario.events.arrival_ms(id) <= through_ms));
    let mut rest = taken;
    while let Some(&next) = rest.first() {
        replay.run_clock_through(scenario.events.arrival_ms(next) - 1)?;
        rest = &rest[replay.on_rows(rest)?..];
        meter.rows_done.set(taken.len() - rest.len());
    }
    let last_arrival_ms = order.last().map_or(0, |&last| scenario.events.arrival_ms(last));
    let until_ms = last_arrival_ms.max(scenario.until_ms.unwrap_or(i64::MIN));
    replay.run_clock_through(until_ms.min(through_ms))?;
    replay.steps.now_ms = until_ms;
    if scenario.end == End::Flush && until_ms <= through_ms {
        replay.flush()?;
    }
    let last_step = replay.steps.push(Step::Finish);
    let arrivals = &mut replay.operators[0].log().arrivals;
    skipped.iter().for_each(|&id| arrivals[id as usize] = last_step);
    let stages = replay.operators.into_iter().map(Operator::finish).collect();
    Ok(Log { marks: replay.steps.marks, sources: replay.sources, stages })
}

struct Replay<'a> {
    scenario: &'a Scenario,
    steps: Steps,
    generators: Vec<Generator>,
    sources: Vec<SourceLog>,
    valve: Valve,
    /// The one that the stages have.
    watermark_ms: i64,
    operators: Vec<Box<dyn Operator + 'a>>,
    /// The next tick that can change something. All others are skipped, so a long silence costs nothing.
    next_tick_ms: Option<i64>,
    last_tick_ms: i64,
    /// Whether `next_tick_ms` is the very next tick, as it must be after any arrival.
    is_tick_armed: bool,
    is_sent_by_events: bool,
}

impl<'a> Replay<'a> {
    fn new(scenario: &'a Scenario, operators: Vec<Box<dyn Operator + 'a>>, start_ms: i64) -> Self {
        let mut steps = Steps::default();
        steps.now_ms = start_ms;
        steps.push(Step::Start);
        let mut replay = Self {
            scenario,
            steps,
            generators: (0..scenario.sources)
                .map(|source| Generator::new(scenario.watermarks_of(source).unwrap_or_default()))
                .collect(),
            sources: (0..scenario.sources).map(|_| SourceLog::default()).collect(),
            valve: Valve::new(Combiner::of(scenario), scenario.sources),
            operators,
            watermark_ms: NO_WATERMARK,
            next_tick_ms: None,
            last_tick_ms: i64::MIN,
            is_tick_armed: false,
            is_sent_by_events: scenario.all_watermarks().any(|it| it.every_events.is_some()),
        };
        replay.arm_tick();
        replay
    }

    /// Takes at least one row, and at most those up to the next thing that the clock or a source does.
    /// Says how many.
    fn on_rows(&mut self, rows: &[EventId]) -> Result<usize, Error> {
        let events = &*self.scenario.events;
        self.steps.now_ms = events.arrival_ms(rows[0]);
        if !self.is_tick_armed {
            self.arm_tick();
        }
        let timers_ms = self.operators.iter().filter_map(|operator| operator.next_timer_ms());
        let through_ms = timers_ms.chain(self.next_tick_ms).min().unwrap_or(END_OF_TIME);
        let most = match &self.generators[..] {
            [only] => only.events_until_sending().map_or(rows.len(), |events| events.min(rows.len())),
            _ if self.is_sent_by_events => 1,
            _ => rows.len(),
        };
        let batch = Batch { events, rows: &rows[..most], through_ms };
        let quiet = self.operators[0].on_batch(&mut self.steps, batch);
        self.show_sources(&rows[..quiet])?;
        match batch.rows.get(quiet) {
            Some(&id) if events.arrival_ms(id) <= through_ms => self.on_row(id).map(|()| quiet + 1),
            _ => Ok(quiet),
        }
    }

    fn on_row(&mut self, id: EventId) -> Result<(), Error> {
        let events = &*self.scenario.events;
        self.steps.now_ms = events.arrival_ms(id);
        let Some(record) = Record::of_event(events, id, &self.scenario.stages[0]) else {
            self.operators[0].log().arrivals[id as usize] = self.steps.latest() + 1;
            self.steps.pass_row();
            return self.send(events.source(id).into(), events.time_ms(id), SignalCause::Placed(id));
        };
        self.operators[0].on_record(&mut self.steps, id, &record)?;
        self.pass_on_from(0)?;
        self.show_sources(&[id])
    }

    /// Lets the sources see events that the first stage has taken. Only the last can make one send a watermark.
    #[inline]
    fn show_sources(&mut self, rows: &[EventId]) -> Result<(), Error> {
        let events = &*self.scenario.events;
        let has_one_source = self.sources.len() == 1;
        for rows in rows.chunk_by(|&one, &next| has_one_source || events.source(one) == events.source(next)) {
            let source = usize::from(events.source(rows[0]));
            let (generator, newest) = (&mut self.generators[source], &mut self.sources[source].newest);
            // Without a branch, which disorder would make the processor guess wrong.
            let (before, mut kept, mut newest_ms) = (newest.len(), 0, generator.newest_ms);
            newest.extend_from_slice(rows);
            let candidates = &mut newest[before..];
            for &id in rows {
                candidates[kept] = id;
                kept += usize::from(newest_ms < events.time_ms(id));
                newest_ms = newest_ms.max(events.time_ms(id));
            }
            newest.truncate(before + kept);
            if let Some(watermark_ms) = generator.on_events(rows.len(), newest_ms) {
                self.send(source, watermark_ms, SignalCause::Event)?;
            }
        }
        Ok(())
    }

    fn run_clock_through(&mut self, limit_ms: i64) -> Result<(), Error> {
        loop {
            let timers = self.operators.iter().enumerate();
            let timer = timers.filter_map(|(stage, at)| Some((at.next_timer_ms()?, stage))).min();
            let tick_ms = self.next_tick_ms.unwrap_or(END_OF_TIME);
            match timer {
                Some((due_ms, stage)) if due_ms <= tick_ms.min(limit_ms) => {
                    // A timer that was set for a time already past fires at the present clock.
                    self.steps.now_ms = self.steps.now_ms.max(due_ms);
                    self.operators[stage].on_timers(&mut self.steps, due_ms)?;
                    self.pass_on_from(stage)?;
                }
                _ if tick_ms <= limit_ms => self.tick(tick_ms)?,
                _ => return Ok(()),
            }
        }
    }

    fn arm_tick(&mut self) {
        self.next_tick_ms = self.first_tick_from(self.steps.now_ms.max(self.last_tick_ms + 1));
        self.is_tick_armed = true;
    }

    fn first_tick_from(&self, time_ms: i64) -> Option<i64> {
        let every_ms = self.scenario.watermarks?.every_ms?;
        Some(time_ms + (-time_ms).rem_euclid(every_ms))
    }

    fn tick(&mut self, now_ms: i64) -> Result<(), Error> {
        (self.steps.now_ms, self.last_tick_ms, self.is_tick_armed) = (now_ms, now_ms, false);
        for source in 0..self.generators.len() {
            match self.generators[source].on_tick(now_ms) {
                OnTick::Send(watermark_ms) => self.send(source, watermark_ms, SignalCause::Tick)?,
                OnTick::GoIdle { quiet_since_ms } => {
                    let before = self.valve.inputs[source];
                    self.valve.on_idle(source);
                    self.signal(source, before, SignalCause::Idleness { quiet_since_ms })?;
                }
                OnTick::Nothing => {}
            }
        }
        self.valve.on_tick_end();
        let next_change_ms = self.generators.iter().filter_map(|generator| generator.next_change_ms(now_ms)).min();
        self.next_tick_ms = next_change_ms.and_then(|time_ms| self.first_tick_from(time_ms));
        self.raise_watermark()
    }

    fn flush(&mut self) -> Result<(), Error> {
        if self.scenario.sources_are == SourcesAre::Subtasks {
            return (0..self.sources.len())
                .try_for_each(|source| self.send(source, END_OF_TIME, SignalCause::EndOfInput));
        }
        // The one subtask sends it, for all its partitions at once.
        let step = self.steps.latest() + 1;
        for (source, input) in self.sources.iter_mut().zip(&self.valve.inputs) {
            source.signals.push(Signal {
                step,
                watermark_ms: END_OF_TIME,
                status: input.status,
                cause: SignalCause::EndOfInput,
            });
        }
        self.valve.output_ms = END_OF_TIME;
        self.raise_watermark()
    }

    fn send(&mut self, source: usize, watermark_ms: i64, cause: SignalCause) -> Result<(), Error> {
        let before = self.valve.inputs[source];
        self.valve.on_watermark(source, watermark_ms, cause == SignalCause::Tick);
        self.signal(source, before, cause)
    }

    /// Logs what the source did, if it changed anything or stands in the stream, and lets the stages follow.
    fn signal(&mut self, source: usize, before: Input, cause: SignalCause) -> Result<(), Error> {
        let after @ Input { watermark_ms, status } = self.valve.inputs[source];
        if after != before || matches!(cause, SignalCause::Placed(_)) {
            let step = self.steps.push(Step::Signal { source: source as u16 });
            self.sources[source].signals.push(Signal { step, watermark_ms, status, cause });
        }
        self.raise_watermark()
    }

    /// Takes the valve's watermark down the stages. Each passes its results on before the watermark.
    fn raise_watermark(&mut self) -> Result<(), Error> {
        let mut watermark_ms = self.valve.output_ms;
        if std::mem::replace(&mut self.watermark_ms, watermark_ms) == watermark_ms {
            return Ok(());
        }
        let latest = self.steps.latest();
        if let [only] = &self.sources[..]
            && only.signals.last().is_some_and(|signal| signal.step == latest && signal.watermark_ms == watermark_ms)
        {
            self.steps.pop();
        }
        for stage in 0..self.operators.len() {
            let step = self.steps.push(Step::Watermark { stage: stage as u8 });
            self.operators[stage].log().watermarks.push((step, watermark_ms));
            self.operators[stage].on_watermark(&mut self.steps, watermark_ms)?;
            self.pass_on_from(stage)?;
            if watermark_ms != END_OF_TIME {
                watermark_ms -= self.scenario.stages[stage].windows.holds_back_ms();
            }
        }
        Ok(())
    }

    /// Hands new results to the next stage, and so on down.
    #[inline]
    fn pass_on_from(&mut self, first: usize) -> Result<(), Error> {
        for stage in first + 1..self.operators.len() {
            let [.., upstream, operator] = &mut self.operators[..=stage] else { unreachable!("stage is at least 1") };
            for id in operator.log().arrivals.len() as u32..upstream.log().firings.len() as u32 {
                operator.on_record(
                    &mut self.steps,
                    id,
                    &Record::of_result(upstream.log(), id, &self.scenario.stages[stage]),
                )?;
            }
        }
        Ok(())
    }
}
