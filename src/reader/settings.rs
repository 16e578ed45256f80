//! Turns a flow and the job's configuration into a scenario's settings, and says where each came from.

use super::{
    amount::{Amount, Spelling},
    flow::{Flow, Input, Step, Strategy},
    job::{IDLE_OPTION, INTERVAL_OPTION, Job, MODE_OPTION, RETENTION_OPTION, ZONE_OPTION},
    remark::{Fault, Mark, Remark},
    sample::SAMPLE_DATE_MS,
    tokens::Span,
};
use crate::{
    explain::names,
    scenario::{
        Aggregate, Clock, DEFAULT_WATERMARK_INTERVAL_MS, Events, Formula, Scenario, Setting, Stage, TriggerRule,
        Watermarks, Windows,
    },
    text::{Arg, DAY_MS, MINUTE_MS, Message, Zone, msg},
};

pub struct Settings {
    /// Without events.
    pub scenario: Scenario,
    pub remarks: Vec<Remark>,
    /// With those that the code does not state, but has a place for.
    pub amounts: Vec<(Setting, Amount)>,
    pub has_partitions: bool,
}

impl Settings {
    pub fn of(flow: &Flow, job: &Job, events: Option<&Scenario>) -> Result<Self, Vec<Fault>> {
        let mut faults = flow.faults.clone();
        faults.extend(
            job.option(MODE_OPTION)
                .filter(|it| it.string.eq_ignore_ascii_case("batch"))
                .map(|it| Fault::at(it.whole(), msg!("reader-batch"))),
        );
        let Some(first) = flow.steps.first() else { return Err(faults) };
        let mut scenario = Scenario::new(Events::default(), None, first.stage);
        (scenario.stages, scenario.sources) = (flow.steps.iter().map(|step| step.stage).collect(), flow.inputs.len());
        let has_partitions = flow.inputs.iter().any(|input| input.partitions_at.is_some());
        let mut settings = Self { scenario, remarks: Vec::new(), amounts: Vec::new(), has_partitions };
        let time_ms = events.and_then(|it| it.events.time_range_ms()).map_or(SAMPLE_DATE_MS, |(first_ms, _)| first_ms);
        for (position, step) in flow.steps.iter().enumerate() {
            faults.extend(settings.stage(position, step, job, time_ms).err());
        }
        faults.extend(settings.watermarks(flow, job).err().unwrap_or_default());
        faults.dedup_by(|one, other| one.message == other.message);
        if !faults.is_empty() {
            return Err(faults);
        }
        settings.scenario.check_settings().map_err(|error| {
            let stated =
                settings.amounts.iter().find(|(setting, _)| settings.scenario.path_of(*setting) == error.field);
            vec![Fault { at: stated.map(|(_, amount)| amount.at), ..error.message().into() }]
        })?;
        Ok(settings)
    }

    fn remark(&mut self, mark: Mark, at: impl Into<Option<Span>>, message: Message) {
        self.remarks.push(Remark::new(mark, at, message));
    }

    fn note(&mut self, setting: Setting, amount: &Amount) {
        let mut name = names::setting(setting);
        if let Setting::DelayOf(source) | Setting::IdleAfterOf(source) = setting {
            name = msg!("reader-of-source", setting = name, source = names::source(&self.scenario, source));
        }
        let message = msg!("reader-setting", setting = name, value = names::setting_value(setting, amount.value));
        self.remarks.push(Remark { setting: Some(setting), ..Remark::new(Mark::Read, amount.at, message) });
        self.amounts.push((setting, amount.clone()));
    }

    fn stage(&mut self, position: usize, step: &Step, job: &Job, time_ms: i64) -> Result<(), Fault> {
        let retention = job
            .option_duration(RETENTION_OPTION)
            .ok()
            .flatten()
            .filter(|it| step.is_of_table && it.value > 0 && step.stage.windows.updates_on_each_record());
        for (setting, amount) in step
            .amounts
            .iter()
            .map(|(setting, amount)| (setting(position), amount))
            .chain(retention.iter().map(|it| (Setting::Retention(position), it)))
        {
            self.scenario = self.scenario.with(setting, amount.value);
            self.note(setting, amount);
        }
        if let Some(spelling) = step.lateness_spelling.filter(|_| !step.is_of_table) {
            self.amounts.push((Setting::Lateness(position), Amount::new(0, spelling.0, spelling.1)));
        }
        let stage = &mut self.scenario.stages[position];
        if position > 0 && stage.aggregate == Aggregate::Distinct {
            stage.aggregate = Aggregate::Count;
            self.remarks.push(Remark::new(Mark::Assumed, step.at, msg!("reader-later-distinct")));
        }
        if stage.fitted().clock != stage.clock {
            return Err(Fault::at(step.at, msg!("reader-only-event-time", kind = names::kind(stage.kind()))));
        }
        // Dropping one of these would change the results, so the check must see them.
        if stage.fitted().trigger == stage.trigger && stage.fitted().evictor == stage.evictor {
            *stage = stage.fitted();
        }
        let (stage, kind) = (*stage, names::kind(stage.kind()));
        let described = match (
            stage.takes().aggregate && !stage.keyed,
            stage.windows.has_bounds() && stage.clock == Clock::Processing,
        ) {
            (false, false) => kind,
            (true, false) => msg!("reader-unkeyed", kind = kind),
            (false, true) => msg!("reader-on-processing-time", kind = kind),
            (true, true) => msg!("reader-unkeyed", kind = msg!("reader-on-processing-time", kind = kind)),
        };
        self.remark(Mark::Read, step.at, msg!("reader-stage", stage = names::stage(position), kind = described));
        if step.is_in_local_time { self.align_to_zone(position, step, job, time_ms) } else { Ok(()) }
    }

    /// SQL's windows on local times start at the zone's midnight.
    fn align_to_zone(&mut self, position: usize, step: &Step, job: &Job, time_ms: i64) -> Result<(), Fault> {
        let windows = self.scenario.stages[position].windows;
        let Some((period_ms, offset_ms)) = windows.grid_ms() else { return Ok(()) };
        let period_ms = self.scenario.get(Setting::Step(position)).and(windows.length_ms()).unwrap_or(period_ms).max(1);
        let Some(name) = job.option(ZONE_OPTION) else {
            if (30 * MINUTE_MS) % period_ms != 0 {
                self.remark(Mark::Assumed, step.at, msg!("reader-no-zone"));
            }
            return Ok(());
        };
        if let Some(unknown) = job.hole_in(&name.string, name.whole()) {
            return Err(unknown.fault());
        }
        let zone = Zone::parse(&name.string).map_err(|cause| Fault::at(name.whole(), cause))?;
        let shifted_ms = offset_ms.saturating_sub(zone.offset_ms(time_ms)) % period_ms;
        if shifted_ms != offset_ms {
            self.scenario = self.scenario.with(Setting::Offset(position), shifted_ms);
            self.remark(
                Mark::Read,
                name.whole(),
                msg!("reader-zone", zone = zone.name(), offset = Arg::Duration(shifted_ms)),
            );
        }
        if (zone.offset_ms(time_ms + 182 * DAY_MS) - zone.offset_ms(time_ms)) % period_ms != 0 {
            self.remark(Mark::Warning, name.whole(), msg!("reader-summer-time", zone = zone.name()));
        }
        self.scenario.zone = zone;
        Ok(())
    }

    fn watermarks(&mut self, flow: &Flow, job: &Job) -> Result<(), Vec<Fault>> {
        let heeds = |stage: &Stage| {
            stage.is_event_time() || matches!(stage.trigger.rule, TriggerRule::Continuous { clock: Clock::Event, .. })
        };
        let is_needed = self.scenario.stages.iter().any(heeds);
        let strategies: Option<Vec<_>> =
            flow.inputs.iter().map(|input| self.strategy(input, flow, job, is_needed)).collect();
        let interval = job.option_duration(INTERVAL_OPTION);
        let mut faults: Vec<_> = strategies.iter().flatten().flat_map(|it| it.faults.clone()).collect();
        let has_table = strategies.iter().flatten().any(|it| it.is_of_table);
        let idle_option = if has_table { job.option_duration(IDLE_OPTION) } else { Ok(None) };
        faults.extend([&interval, &idle_option].into_iter().filter_map(|it| it.clone().err()));
        if !faults.is_empty() {
            return if is_needed { Err(faults) } else { Ok(()) };
        }
        let Some(strategies) = strategies else { return Ok(()) };
        let (interval, idle_option) = (interval.ok().flatten(), idle_option.ok().flatten());
        let every_ms = Some(interval.as_ref().map_or(DEFAULT_WATERMARK_INTERVAL_MS, |it| it.value));
        let every_ms = every_ms.filter(|&it| it > 0 && !strategies.iter().all(|it| it.is_off_timer));
        let idle_after = |it: &Strategy| {
            it.idle_after.clone().or(idle_option.clone().filter(|_| it.is_of_table)).filter(|it| it.value > 0)
        };
        let all: Vec<_> = strategies
            .iter()
            .map(|it| Watermarks {
                delay_ms: it.delay.value,
                formula: it.formula,
                // With no timer, a table sends its watermark after each row.
                every_events: it.every_events.or((it.is_of_table && every_ms.is_none()).then_some(1)),
                every_ms,
                idle_after_ms: idle_after(it).map(|it| it.value).filter(|_| every_ms.is_some()),
            })
            .collect();
        if all.iter().any(|it| it.every_events.or(it.every_ms).is_none()) {
            self.remark(Mark::Warning, interval.map(|it| it.at), msg!("reader-never-sent"));
            return Ok(());
        }
        let has_own = self.scenario.is_join() || all.iter().any(|it| *it != all[0]);
        (self.scenario.watermarks, self.scenario.later_watermarks) =
            (Some(all[0]), if has_own { all[1..].to_vec() } else { Vec::new() });
        for (source, strategy) in strategies.iter().enumerate().take(if has_own { usize::MAX } else { 1 }) {
            let (delay, idle) = if has_own {
                (Setting::DelayOf(source), Setting::IdleAfterOf(source))
            } else {
                (Setting::Delay, Setting::IdleAfter)
            };
            if strategy.delay.at != Span::default() {
                self.note(delay, &strategy.delay);
            }
            match idle_after(strategy) {
                Some(timeout) if every_ms.is_none() => {
                    self.remark(Mark::Warning, timeout.at, msg!("reader-idle-without-timer"))
                }
                Some(timeout) => self.note(idle, &timeout),
                None => {
                    let as_option = (
                        Span::default(),
                        Spelling::Within("SET 'table.exec.source.idle-timeout' = '{}';\n", &Spelling::Option),
                    );
                    let (at, spelling) = strategy.idle_spelling.unwrap_or(as_option);
                    self.amounts.push((idle, Amount::new(0, at, spelling)));
                }
            }
            if let Some(at) = strategy.time.of_record_at.filter(|_| is_needed) {
                self.remark(Mark::Read, at, msg!("reader-record-time"));
            }
            if strategy.is_of_old_api && strategy.formula == Formula::Sql {
                self.remark(Mark::Read, strategy.delay.at, msg!("reader-old-formula"));
            }
        }
        match interval.filter(|_| every_ms.is_some()) {
            Some(interval) => self.note(Setting::EveryMs, &interval),
            None if every_ms.is_some() => self.remark(
                Mark::Assumed,
                None,
                msg!("reader-default-interval", interval = Arg::Duration(DEFAULT_WATERMARK_INTERVAL_MS)),
            ),
            None => {}
        }
        Ok(())
    }

    /// `None` if that input has no watermarks, which holds every other one back too.
    fn strategy(&mut self, input: &Input, flow: &Flow, job: &Job, is_needed: bool) -> Option<Strategy> {
        if input.strategy.is_some() || !is_needed {
            return input.strategy.clone();
        }
        let at = flow.steps[0].at;
        if input.is_whole {
            let pairs_at_once = matches!(flow.steps[0].stage.windows, Windows::IntervalJoin { .. });
            let message =
                if pairs_at_once { msg!("reader-join-without-watermarks") } else { msg!("reader-no-watermarks") };
            self.remark(Mark::Warning, at, message);
            return None;
        }
        let is_attached =
            |it: &Strategy| flow.inputs.iter().flat_map(|input| &input.strategy).any(|own| own.delay.at == it.delay.at);
        let unattached = job.strategies.iter().rfind(|it| !it.sends_none && !is_attached(it));
        match unattached {
            Some(strategy) => self.remark(Mark::Assumed, strategy.delay.at, msg!("reader-unattached")),
            None => self.remark(Mark::Warning, at, msg!("reader-unseen-watermarks")),
        }
        let is_of_table = flow.steps[0].is_of_table;
        let formula = if is_of_table { Formula::Sql } else { Formula::DataStream };
        Some(unattached.cloned().unwrap_or(Strategy { is_of_table, formula, ..Strategy::default() }))
    }
}
