//! Window assigners, triggers and evictors, and the calls that set up a window.

use super::{
    machine::Machine,
    value::{Amounts, Call, Stream, Value},
};
use crate::{
    reader::{
        amount::{Amount, Spelling},
        flow::{Flow, Step},
        job::CHARACTERISTIC_OPTION,
        remark::{Fault, Mark, Remark},
        tokens::{Kind, Syntax, flat, span_of},
    },
    scenario::{Clock, Evictor, EvictorRule, LateData, Setting, Stage, Trigger, TriggerRule, Windows},
    text::msg,
};

/// The lengths are filled in from the step's amounts.
pub const TUMBLING: Windows = Windows::Tumbling { size_ms: 1, offset_ms: 0 };
pub const SLIDING: Windows = Windows::Sliding { size_ms: 1, slide_ms: 1, offset_ms: 0 };
pub const SESSION: Windows = Windows::Session { gap_ms: 1 };

impl<'a> Machine<'a, '_> {
    /// A factory of an assigner, a trigger or an evictor. `None` for any other call.
    pub fn window_call(&mut self, class: &str, call: &Call<'a>) -> Option<Value<'a>> {
        let clock = if class.contains("ProcessingTime") { Clock::Processing } else { Clock::Event };
        let assigner = |windows, amounts| {
            Value::Assigner(Box::new(Step::new(Stage { clock, ..Stage::new(windows) }, call.whole)), amounts)
        };
        let trigger = |rule, amounts| Value::Trigger(Trigger { rule, ..Trigger::default() }, amounts);
        let is_after = matches!(call.arguments.last().map(|it| &it.value), Some(Value::Truth(true)));
        let evictor = |rule, amounts| Value::Evictor(Evictor { rule, after: is_after }, amounts);
        let count = |setting: fn(usize) -> Setting| vec![(setting, self.amount(call, 0))];
        // A threshold is no whole number, so only its fault is kept.
        let threshold = || {
            self.threshold(call).map_or_else(
                |fault| (0.0, vec![(Setting::TriggerCount as fn(_) -> _, Err(fault))]),
                |it| (it, Vec::new()),
            )
        };
        Some(match &*class.replace("ProcessingTime", "").replace("EventTime", "") {
            "TumblingWindows" | "TumblingTimeWindows"
                if call.arguments.len() < 3 || call.value(2)?.word() == "ALIGNED" =>
            {
                assigner(TUMBLING, self.durations(call, &[Setting::Size, Setting::Offset]))
            }
            "SlidingWindows" | "SlidingTimeWindows" => {
                assigner(SLIDING, self.durations(call, &[Setting::Size, Setting::Slide, Setting::Offset]))
            }
            "SessionWindows" if call.is("withgap") => assigner(SESSION, self.durations(call, &[Setting::Gap])),
            "SessionWindows" | "DynamicSessionWindows" => {
                assigner(SESSION, vec![(Setting::Gap, self.usual_gap(call)?)])
            }
            "GlobalWindows" if call.is("create") => assigner(Windows::Global, Vec::new()),
            "CountTumblingWindowAssigner" | "CountSlidingWindowAssigner" => {
                assigner(Windows::Count { size: 1, slide: None }, self.counts(call))
            }
            "Trigger" if class != "Trigger" => trigger(TriggerRule::Default, Vec::new()),
            "CountTrigger" => trigger(TriggerRule::Count { count: 1 }, count(Setting::TriggerCount)),
            "ContinuousTrigger" => trigger(
                TriggerRule::Continuous { clock, interval_ms: 1 },
                self.durations(call, &[Setting::TriggerInterval]),
            ),
            "DeltaTrigger" => {
                Some(threshold()).map(|(threshold, faults)| trigger(TriggerRule::Delta { threshold }, faults))?
            }
            "CountEvictor" => evictor(EvictorRule::Count { count: 1 }, count(Setting::EvictorCount)),
            "TimeEvictor" => evictor(EvictorRule::Time { keep_ms: 1 }, self.durations(call, &[Setting::EvictorKeep])),
            "DeltaEvictor" => {
                Some(threshold()).map(|(threshold, faults)| evictor(EvictorRule::Delta { threshold }, faults))?
            }
            "PurgingTrigger" | "outTrigger" => {
                let (mut inner, mut amounts) = match call.value(0)? {
                    Value::Trigger(inner, amounts) => (*inner, amounts.clone()),
                    own if own.word() == "NeverTrigger" => Default::default(),
                    own => return Some(own.clone()),
                };
                // The timeout's further arguments change what it does.
                let is_plain = matches!(
                    (call.value(2), call.value(3)),
                    (None, None) | (Some(Value::Truth(false)), Some(Value::Truth(true)))
                );
                match class {
                    "PurgingTrigger" => inner.purge = true,
                    _ if is_plain && amounts.len() < 4 => amounts.push((Setting::Timeout, self.duration(call, 1))),
                    _ => return None,
                }
                Value::Trigger(inner, amounts)
            }
            _ => return None,
        })
    }

    pub fn durations(&self, call: &Call<'a>, settings: &[fn(usize) -> Setting]) -> Amounts {
        let position = |setting: fn(usize) -> Setting, own| {
            call.arguments
                .iter()
                .position(|it| it.keyword.is_some_and(|name| setting(0).path().ends_with(name)))
                .unwrap_or(own)
        };
        let given = settings.iter().zip(0..call.arguments.len().max(1));
        given.map(|(&setting, own)| (setting, self.duration(call, position(setting, own)))).collect()
    }

    fn counts(&self, call: &Call<'a>) -> Amounts {
        let settings: [fn(usize) -> Setting; 2] = [Setting::CountSize, Setting::CountSlide];
        settings
            .into_iter()
            .zip(0..call.arguments.len().max(1))
            .map(|(setting, position)| (setting, self.amount(call, position)))
            .collect()
    }

    /// Where each event has its own gap, the constant that the function falls back on. Without one it is asked for.
    fn usual_gap(&mut self, call: &Call<'a>) -> Option<Result<Amount, Fault>> {
        let extractor = call.arguments.first()?;
        self.job.remark(Remark::new(Mark::Warning, call.at, msg!("reader-own-gaps")));
        let handed = if let Value::Object(object) = &extractor.value {
            object.arguments.first().map(|it| it.value.clone())
        } else {
            None
        };
        let code = self.function_code(extractor, "extract");
        let last = code.last().filter(|it| it.kind == Kind::Number && code.iter().any(|node| node.is("?")));
        Some(
            match handed
                .or_else(|| last.map(|it| self.evaluate(std::slice::from_ref(it))))
                .unwrap_or_else(|| self.named(self.open(call.at, ""), "gap"))
            {
                Value::Number(amount) | Value::Duration(amount) => Ok(amount),
                Value::Open(open) => Err(open.unknown.fault()),
                _ => return None,
            },
        )
    }

    /// `window`, `timeWindow`, `countWindow` and their unkeyed forms.
    pub fn open_window(&mut self, stream: &mut Stream<'a>, call: &Call<'a>) {
        let flow = &mut stream.relation.flow;
        let plain = |windows| Step::new(Stage::new(windows), call.at);
        let (mut step, amounts) = match call.value(0) {
            _ if call.method.starts_with("count") => {
                (plain(Windows::Count { size: 1, slide: None }), self.counts(call))
            }
            _ if call.method.starts_with("time") => {
                let mut step = plain(if call.arguments.len() > 1 { SLIDING } else { TUMBLING });
                step.stage.clock = self.clock_of_time_window(flow, call);
                (step, self.durations(call, &[Setting::Size, Setting::Slide]))
            }
            Some(Value::Assigner(step, amounts)) => ((**step).clone(), amounts.clone()),
            _ => {
                let name = call.arguments.first().map_or(call.name.to_owned(), |it| self.function_name(it));
                flow.fail(Fault::at(call.at, msg!("reader-own-assigner", name = name)));
                self.job.record(flow);
                (plain(Windows::Global), Vec::new())
            }
        };
        take_all(flow, &mut step, amounts);
        // A table's window has its keys from `partitionBy` or `groupBy`.
        if !step.is_of_table {
            step.stage.keyed = stream.joining.is_some()
                || !call.method.ends_with("all") && stream.key.as_ref().is_none_or(|key| !key.is_constant);
        }
        if flow.steps.is_empty() && step.stage.keyed {
            flow.fields.key = stream.key.clone().unwrap_or_default().fields;
        }
        step.lateness_spelling = Some((
            call.at.just_after(),
            match self.syntax {
                Syntax::Python => Spelling::Within(".allowed_lateness({})", &Spelling::Number(1)),
                _ if self.source(call.at).contains("Time.") => {
                    Spelling::Within(".allowedLateness({})", &Spelling::Time)
                }
                _ => Spelling::Within(".allowedLateness({})", &Spelling::JavaDuration),
            },
        ));
        stream.relation.window = Some(step);
    }

    /// `timeWindow` goes by the environment's clock, whose default changed in Flink 1.12.
    fn clock_of_time_window(&self, flow: &mut Flow, call: &Call<'a>) -> Clock {
        let has_watermarks = flow.inputs.iter().any(|input| input.strategy.is_some());
        match self.job.option(CHARACTERISTIC_OPTION).map(|it| &*it.string) {
            Some("EventTime") => Clock::Event,
            Some("ProcessingTime") => Clock::Processing,
            Some(_) => {
                flow.remark(Mark::Assumed, call.at, msg!("reader-ingestion-time"));
                Clock::Processing
            }
            None => {
                flow.remark(
                    Mark::Assumed,
                    call.at,
                    if has_watermarks {
                        msg!("reader-default-event-time")
                    } else {
                        msg!("reader-default-processing-time")
                    },
                );
                if has_watermarks { Clock::Event } else { Clock::Processing }
            }
        }
    }

    /// A call between a window and its function. Gives whether it was one.
    pub fn set_up_window(&mut self, flow: &mut Flow, step: &mut Step, call: &Call<'a>) -> bool {
        match (&*call.method, call.arguments.first()) {
            ("allowedlateness", _) if self.syntax == Syntax::Python => {
                take_all(flow, step, vec![(Setting::Lateness, self.amount(call, 0))])
            }
            ("allowedlateness", _) => take_all(flow, step, self.durations(call, &[Setting::Lateness])),
            ("sideoutputlatedata" | "sideoutputleftlatedata" | "sideoutputrightlatedata", _) => {
                step.stage.late = LateData::SideOutput;
                flow.remark(Mark::Read, call.at, msg!("reader-side-output"));
            }
            ("trigger" | "evictor", Some(argument)) => {
                let (at, name) = (span_of(argument.code), self.function_name(argument));
                match &argument.value {
                    Value::Trigger(trigger, amounts) => {
                        step.stage.trigger = *trigger;
                        take_all(flow, step, amounts.clone());
                        let other =
                            if step.stage.clock == Clock::Event { "ProcessingTimeTrigger" } else { "EventTimeTrigger" };
                        if flat(argument.code).any(|node| node.is(other)) {
                            flow.fail(Fault::unsupported(at, other));
                        }
                        flow.remark(Mark::Read, at, msg!("reader-trigger", name = name));
                    }
                    Value::Evictor(evictor, amounts) => {
                        step.stage.evictor = Some(*evictor);
                        take_all(flow, step, amounts.clone());
                        flow.remark(Mark::Read, at, msg!("reader-evictor", name = name));
                    }
                    own if own.word() == "NeverTrigger" && step.stage.windows == Windows::Global => {}
                    _ if call.is("trigger") => {
                        flow.remark(Mark::Warning, call.at, msg!("reader-own-trigger", name = name))
                    }
                    _ => flow.remark(Mark::Warning, call.at, msg!("reader-own-evictor", name = name)),
                }
                if flat(argument.code).any(|node| node.is_any("DeltaTrigger DeltaEvictor")) {
                    flow.remark(Mark::Assumed, at, msg!("reader-own-delta"));
                }
            }
            _ => return false,
        }
        true
    }
}

pub fn take_all(flow: &mut Flow, step: &mut Step, amounts: Amounts) {
    amounts.into_iter().for_each(|(setting, amount)| _ = flow.take(step, setting, amount));
}
