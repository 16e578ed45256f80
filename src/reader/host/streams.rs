//! The DataStream API: sources, keys, joins, and the functions that end a window.

use super::{
    declarations::calls_of,
    functions::column_named,
    machine::Machine,
    table_api::column_in,
    value::{Argument, Call, Key, Stream, Value},
    windows::take_all,
};
use crate::{
    explain::names,
    reader::{
        amount::Amount,
        flow::{Flow, Input, Step, Strategy},
        key::KeyFields,
        names::{plain, words},
        remark::{Fault, Mark},
        sql::aggregate_named,
        tokens::{Kind, Span, flat},
    },
    scenario::{Aggregate, Api, Formula, Join, Setting, Stage, Windows},
    text::msg,
};

const SOURCES: &str = "addsource fromsource readtextfile readfile createinput sockettextstream fromelements fromcollection fromdata fromsequence generatesequence";
const ROLLING: &str = "sum min max minby maxby reduce";

impl<'a> Machine<'a, '_> {
    /// One that comes from outside the text.
    pub fn open_stream(&self, value: &Value<'a>, at: Span) -> Stream<'a> {
        let name = match value {
            Value::Stream(stream) => return (**stream).clone(),
            Value::Open(open) => &open.unknown.code,
            other => other.word(),
        };
        let input = Input { partitions_at: name.to_lowercase().contains("kafka").then_some(at), ..Input::default() };
        let is_variable = !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || it == '_');
        Stream {
            relation: Flow::of(Input { name: is_variable.then(|| name.to_owned()), ..input }).into(),
            ..Stream::default()
        }
    }

    pub fn source_call(&mut self, call: &Call<'a>) -> Option<Value<'a>> {
        let source = call.arguments.first().filter(|_| call.is(SOURCES))?;
        let mut stream = self.open_stream(&source.value, call.at);
        let sends_its_own =
            call.is("addsource") && flat(self.function_code(source, "")).any(|node| node.is("emitWatermark"));
        let (flow, name) = (&mut stream.relation.flow, self.function_name(source));
        (flow.inputs[0].name, flow.inputs[0].is_whole) = (None, !sends_its_own);
        if sends_its_own {
            flow.remark(Mark::Warning, call.at, msg!("reader-source-watermarks", name = name));
        }
        let given = call.arguments.iter().find(|it| it.keyword == Some("watermark_strategy")).or(call.arguments.get(1));
        if let Some(strategy) = given.filter(|_| call.is("fromsource")) {
            flow.inputs[0].strategy = self.attached(strategy, call);
        }
        Some(Value::stream(stream))
    }

    fn attached(&mut self, argument: &Argument<'a>, call: &Call<'a>) -> Option<Strategy> {
        let strategy = self.strategy(&argument.value, call.at);
        Some(strategy.unwrap_or_else(|| Strategy::delayed(Err(self.unreadable(argument)), Formula::DataStream)))
            .filter(|it| !it.sends_none)
    }

    pub fn call_on_stream(&mut self, mut stream: Stream<'a>, call: &Call<'a>) -> Value<'a> {
        self.spend(stream.relation.flow.weight());
        // Only a table has these, and the condition of its join is not read.
        if call.is("select groupby") && stream.joining.take().is_some() {
            self.decline(&mut stream.relation.flow, Fault::unsupported(call.at, "Table.join"));
        }
        if let Some(mut step) = stream.relation.window.take() {
            let is_done = if step.is_of_table {
                self.continue_table_window(&mut stream, &mut step, call)
            } else {
                self.continue_window(&mut stream, &mut step, call)
            };
            if is_done {
                return self.with_step(stream.relation.flow, step);
            }
            stream.relation.window = Some(step);
        } else if let Some(result) = self.call_without_window(&mut stream, call) {
            return result;
        }
        if stream.relation.window.is_some() {
            self.unfinished = Some(stream.clone());
        }
        Value::stream(stream)
    }

    pub fn with_step(&mut self, mut flow: Flow, step: Step) -> Value<'a> {
        flow.push(step);
        self.job.record(&mut flow);
        Value::stream(Stream { relation: flow.into(), ..Stream::default() })
    }

    /// Gives the call's result, unless that is the stream itself.
    fn call_without_window(&mut self, stream: &mut Stream<'a>, call: &Call<'a>) -> Option<Value<'a>> {
        let (flow, first) = (&mut stream.relation.flow, call.arguments.first());
        match &*call.method {
            "assigntimestampsandwatermarks" | "assignascendingtimestamps" => self.assign_watermarks(flow, call)?,
            "keyby" | "where" if stream.joining.is_some() == call.is("where") => {
                let key = self.key(first?, &call.arguments[1..]);
                let is_of_constant =
                    stream.constant_field.is_some() && key.fields.paths == stream.constant_field.as_slice();
                stream.key = Some(if is_of_constant { Key { is_constant: true, ..Key::default() } } else { key });
            }
            "groupby" if first.is_some() => {
                let fields = KeyFields::named(call.arguments.iter().filter_map(column_in));
                stream.grouping = Some(Key { fields, is_constant: false });
            }
            "select" => return self.running_select(flow.clone(), stream.grouping.take()?, call),
            "window" | "overwindow" | "windowall" | "timewindow" | "timewindowall" | "countwindow"
            | "countwindowall" => self.open_window(stream, call),
            "union" | "unionall" => call.arguments.iter().for_each(|other| {
                stream.constant_field = None;
                flow.absorb(self.open_stream(&other.value, call.at).relation.flow, call.at, call.name)
            }),
            "connect" if flow.steps.is_empty() && call.streams().any(|other| other.relation.flow.steps.is_empty()) => {
                flow.absorb(call.streams().next()?.relation.flow, call.at, call.name);
            }
            "join" | "cogroup" | "intervaljoin" => {
                flow.absorb(self.open_stream(&first?.value, call.at).relation.flow, call.at, call.name);
                stream.joining = Some(call.name);
            }
            "between" if stream.joining.is_some() => {
                let mut step = Step::new(
                    Stage::new(Windows::IntervalJoin { lower_ms: 0, upper_ms: 0, api: Api::DataStream }),
                    call.at,
                );
                take_all(flow, &mut step, self.durations(call, &[Setting::Lower, Setting::Upper]));
                flow.fields.key = stream.key.take().unwrap_or_default().fields;
                stream.relation.window = Some(step);
            }
            "inprocessingtime" | "iterate" | "leftouterjoin" | "rightouterjoin" | "fullouterjoin" => {
                self.decline(flow, Fault::unsupported(call.at, call.name))
            }
            "getsideoutput" if !flow.steps.is_empty() => return Some(self.open(call.whole, "")),
            "process" | "transform" => return self.process(stream, call),
            _ if call.is(ROLLING) && stream.key.is_some() => {
                let key = stream.key.take()?;
                let mut step = Step::new(
                    Stage { keyed: !key.is_constant, ..Stage::new(Windows::Running { retention_ms: None }) },
                    call.at,
                );
                if flow.fields.key.is_empty() {
                    flow.fields.key = key.fields;
                }
                step.stage.aggregate = self.aggregate(flow, call);
                return Some(self.with_step(flow.clone(), step));
            }
            "map" | "flatmap" | "filter" => {
                stream.key = None;
                if call.is("filter") {
                    flow.remark_on_filter(call.at, call.name);
                } else {
                    stream.constant_field = first.filter(|_| call.is("map")).and_then(|it| self.constant_field(it));
                    flow.remark(Mark::LeftOut, call.at, msg!("reader-passes-through", name = call.name));
                }
            }
            _ => {}
        }
        None
    }

    fn decline(&mut self, flow: &mut Flow, fault: Fault) {
        flow.fail(fault);
        self.job.record(flow);
    }

    fn assign_watermarks(&mut self, flow: &mut Flow, call: &Call<'a>) -> Option<()> {
        let argument = call.arguments.first()?;
        let mut strategy = match call.is("assignascendingtimestamps") {
            true => Some(Strategy {
                time: self.time_field(argument),
                is_of_old_api: true,
                ..Strategy::delayed(Ok(Amount::fixed(0, call.at)), Formula::DataStream)
            }),
            false => self.attached(argument, call),
        };
        if !flow.steps.is_empty() {
            flow.remark(Mark::Warning, call.at, msg!("reader-later-watermarks"));
            return None;
        }
        // Without an assigner of its own, it keeps the timestamps that the events have.
        if let Some((own, earlier)) = strategy.as_mut().zip(flow.inputs[0].strategy.as_ref())
            && own.time.of_record_at.is_some()
        {
            own.time = earlier.time.clone();
        }
        // One generator after the source sees all partitions together.
        let partitions_at = flow
            .inputs
            .iter()
            .filter(|input| !(input.is_whole && self.job.is_serial))
            .find_map(|input| input.partitions_at);
        let merged_at = (self.job.is_serial && flow.inputs.iter().all(|input| input.is_whole)).then_some(call.at);
        let name = flow.inputs[0].name.take();
        flow.inputs = vec![Input { name, strategy, is_whole: true, partitions_at, merged_at }];
        Some(())
    }

    /// Gives whether the call ends the window.
    fn continue_window(&mut self, stream: &mut Stream<'a>, step: &mut Step, call: &Call<'a>) -> bool {
        let flow = &mut stream.relation.flow;
        if call.is("lowerboundexclusive upperboundexclusive") {
            let (setting, inwards_ms) =
                if call.is("lowerboundexclusive") { (Setting::Lower(0), 1) } else { (Setting::Upper(0), -1) };
            for (_, bound) in step.amounts.iter_mut().filter(|(own, _)| own(0) == setting) {
                *bound = Amount::fixed(bound.value.saturating_add(inwards_ms), bound.at);
            }
        }
        if self.set_up_window(flow, step, call) || !(call.is(ROLLING) || call.is("aggregate process apply with fold")) {
            return false;
        }
        let Some(joining) = stream.joining else {
            step.stage.aggregate = self.aggregate(flow, call);
            return true;
        };
        let name = call.arguments.first().map(|it| self.function_name(it)).unwrap_or_default();
        let named = |word| words(&name).iter().any(|it| it == word) && name.len() < 40;
        let kinds = [("left", Join::Left), ("right", Join::Right), ("full", Join::Full)];
        let outer = kinds.into_iter().find(|&(word, _)| named(word)).map_or(Join::Full, |(_, kind)| kind);
        let is_co_group = plain(joining) == "cogroup";
        step.stage.join = Some(if is_co_group && !named("inner") { outer } else { Join::Inner });
        if is_co_group {
            flow.remark(
                Mark::Assumed,
                call.at,
                msg!("reader-co-group", join = names::join(step.stage.join.unwrap_or_default())),
            );
        }
        true
    }

    fn aggregate(&mut self, flow: &mut Flow, call: &Call<'a>) -> Aggregate {
        if let Some(aggregate) = aggregate_named(call.method.trim_end_matches("by")) {
            flow.remark(Mark::Read, call.at, msg!("reader-aggregate", aggregate = names::aggregate(aggregate)));
            if flow.steps.is_empty() {
                flow.fields.value = call.value(0).and_then(column_named);
            }
            return aggregate;
        }
        let function = call.arguments.first();
        let aggregate = function.and_then(|it| self.aggregate_of(it)).unwrap_or(if call.is("reduce") {
            Aggregate::Sum
        } else {
            Aggregate::Count
        });
        let name =
            function.filter(|it| !it.value.word().is_empty()).map_or(call.name.to_owned(), |it| self.function_name(it));
        flow.remark(
            Mark::Assumed,
            call.at,
            msg!("reader-own-function", name = name, aggregate = names::aggregate(aggregate)),
        );
        aggregate
    }

    /// A process function is a Top-N, a stage that Tidemark has exported, timers that it declines, or passed through.
    fn process(&mut self, stream: &mut Stream<'a>, call: &Call<'a>) -> Option<Value<'a>> {
        let (function, key, flow) = (
            call.arguments.last().filter(|_| call.is("transform")).or(call.arguments.first())?,
            stream.key.take(),
            &mut stream.relation.flow,
        );
        stream.constant_field = None;
        let is_keyed = key.is_some();
        let (name, code) = (self.function_name(function), self.function_code(function, ""));
        let handed = if let Value::Object(object) = &function.value { &object.arguments[..] } else { &[] };
        let is_by_window = key.as_ref().and_then(|key| key.fields.paths.last()).is_some_and(|field| {
            words(field).iter().any(|it| ["window", "end", "win"].contains(&&**it)) || field.parse::<u8>().is_ok()
        });
        let sorts = words(&name).iter().any(|it| it.starts_with("top"))
            || flat(code).any(|node| {
                node.kind == Kind::Word && (node.text.starts_with("sort") || node.is_any("TreeMap PriorityQueue"))
            });
        let mut step = Step::new(
            Stage {
                keyed: !key.is_some_and(|key| key.is_constant),
                ..Stage::new(Windows::Running { retention_ms: None })
            },
            call.at,
        );
        let amounts = match &*name {
            _ if is_by_window && sorts && !flow.steps.is_empty() => {
                step.stage = Stage::new(Windows::Top { count: 1 });
                flow.remark(Mark::Assumed, call.at, msg!("reader-top", name = name.as_str()));
                vec![(Setting::TopCount as fn(_) -> _, self.top_count(function, call))]
            }
            _ if self.sets_timers(function) => {
                self.decline(flow, Fault::at(call.at, msg!("reader-timers", name = name)));
                return None;
            }
            "RunningTotal" => {
                let nested = handed.iter().flat_map(|it| {
                    if let Value::Object(descriptor) = &it.value {
                        &descriptor.arguments[..]
                    } else {
                        std::slice::from_ref(it)
                    }
                });
                nested
                    .filter_map(|it| self.duration_of(it).ok().filter(|_| it.value.string().is_none()))
                    .map(|ttl| (Setting::Retention as fn(_) -> _, Ok(ttl)))
                    .collect()
            }
            "SlidingCount" if handed.len() == 4 => {
                step.stage.windows = Windows::Count { size: 1, slide: None };
                vec![
                    (Setting::CountSize as fn(_) -> _, self.amount_of(&handed[2])),
                    (Setting::CountSlide, self.amount_of(&handed[3])),
                ]
            }
            _ => {
                if is_keyed {
                    self.job.passed_by = Some(Fault::at(call.at, msg!("reader-only-function", name = name.as_str())));
                }
                flow.remark(Mark::LeftOut, call.at, msg!("reader-passes-through", name = name));
                self.job.amend(flow);
                return None;
            }
        };
        if step.stage.takes().aggregate {
            step.stage.aggregate = self.aggregate(flow, call);
        }
        take_all(flow, &mut step, amounts);
        Some(self.with_step(flow.clone(), step))
    }

    /// What the function is constructed with, or where its code cuts the list off.
    fn top_count(&mut self, function: &Argument<'a>, call: &Call<'a>) -> Result<Amount, Fault> {
        let mut candidates = Vec::new();
        if let Value::Object(object) = &function.value {
            candidates.extend(object.arguments.iter().map(|it| it.value.clone()));
            let (code, scope) = (self.function_code(function, ""), self.fields(object).unwrap_or_default());
            let cuts =
                calls_of(code, "take limit min subList").flat_map(|round| round.inside.split(|node| node.is(",")));
            let loops = calls_of(code, "for").filter_map(|round| {
                round.inside.split(|node| node.is_any("; &&")).find_map(|part| part.split(|it| it.is("<")).nth(1))
            });
            let limits: Vec<_> =
                cuts.chain(loops).take(9).map(|limit| self.within(scope, |machine| machine.evaluate(limit))).collect();
            candidates.extend(limits.into_iter().filter(|it| matches!(it, Value::Number(_))));
        }
        candidates.push(self.named(self.open(call.at, ""), "N"));
        let found = candidates.into_iter().find_map(|value| match value {
            Value::Number(count) if count.value > 0 => Some(Ok(count)),
            Value::Open(open) => Some(Err(open.unknown.fault())),
            _ => None,
        });
        found.unwrap_or_else(|| Err(Fault::unsupported(call.at, &self.function_name(function))))
    }

    /// What a fragment has begun and never ends.
    pub fn finish_fragment(&mut self) {
        let mut texts = Vec::from_iter(std::mem::take(&mut self.unexecuted).into_values());
        texts.sort_by_key(|text| text.origin(Span::default()).start);
        texts.iter().for_each(|text| _ = self.execute(text));
        if let Some(Stream { mut relation, joining, .. }) = self.unfinished.take()
            && let Some(mut step) = relation.window.take()
        {
            step.stage.join = joining.map(|_| Join::Inner);
            relation.flow.remark(Mark::Assumed, step.at, msg!("reader-no-aggregate"));
            self.with_step(relation.flow, step);
        }
    }
}
