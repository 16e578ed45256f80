//! From the pasted text to a scenario, or to the reason why there is none.

use serde::{Deserialize, Serialize};

use super::{
    amount::Amount,
    columns::Columns,
    flow::Flow,
    host,
    job::Job,
    pitfalls::pitfalls,
    remark::{Fault, Mark, Remark, line_of},
    sample::with_sample,
    settings::Settings,
    sides::with_sides,
    sql::{self, Catalog},
    text::Text,
    time_unit::unit_ms,
    tokens::{Span, Syntax, nodes, syntax_of},
};
use crate::{
    explain::names,
    export::{Dialect, JobTerms, REPLAY_MARKS},
    scenario::{Edit, Scenario, Setting},
    text::{Message, msg},
};

pub const MAX_CODE_BYTES: usize = 2_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub code: String,
    /// Values that the code does not give, each under the name that it was asked by.
    pub answers: Vec<(String, String)>,
    /// From 0.
    pub pipeline: Option<usize>,
    /// The events are no longer those that the code would get from their file, as after a fix of their times.
    pub are_events_changed: bool,
}

impl Request {
    /// The message with the number of its line, if it has one.
    pub fn placed(&self, at: Option<Span>, message: Message) -> Message {
        match at {
            Some(at) => msg!("reader-in-line", line = line_of(&self.code, at).to_string(), message = message),
            None => message,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// Where each pipeline ends, and what it is. Empty unless there are several.
    pub pipelines: Vec<(Span, Message)>,
    pub remarks: Vec<Remark>,
    /// Empty if there is a scenario.
    pub faults: Vec<Fault>,
    pub columns: Columns,
    pub terms: JobTerms,
    #[serde(skip)]
    pub(super) amounts: Vec<(Setting, Amount)>,
}

/// The stream is that of `events`, or else one that is made up to show this job.
pub fn read(request: &Request, events: Option<&Scenario>) -> (Reading, Option<Scenario>) {
    let mut reading = Reading::default();
    let scenario = scenario(request, events, &mut reading).map_err(|faults| reading.faults = faults).ok();
    reading.remarks.sort_by_key(|remark| (remark.mark, remark.at.map_or(usize::MAX, |at| at.start)));
    (reading, scenario)
}

fn scenario(request: &Request, events: Option<&Scenario>, reading: &mut Reading) -> Result<Scenario, Vec<Fault>> {
    let mut job = Job::new(&request.answers);
    follow(&request.code, &mut job).map_err(|message| vec![message.into()])?;
    if let Some(fault) = job.passed_by.take().filter(|_| job.pipelines.is_empty()) {
        return Err(vec![fault]);
    }
    let flow = chosen(&job, request.pipeline, reading).map_err(|message| vec![message.into()])?;
    reading.remarks = [&flow.remarks[..], &job.remarks].concat();
    (reading.columns, reading.terms) = (Columns::of(&flow), terms(&request.code, &flow));
    let Settings { scenario, remarks, amounts, has_partitions } = Settings::of(&flow, &job, events)?;
    reading.remarks.extend(remarks.into_iter().chain(pitfalls(&flow, &job, &scenario)));
    reading.amounts = amounts;
    let [merged_at, computed_at] = [flow.merged_at(), flow.fields.key.computed_at].map(|at| events.and(at));
    reading.remarks.extend(computed_at.map(|at| Remark::new(Mark::Warning, at, msg!("reader-computed-key"))));
    reading.remarks.extend(merged_at.map(|at| Remark::new(Mark::Read, at, msg!("reader-one-watermark"))));
    let scenario = match events {
        Some(events) if scenario.is_join() => scenario
            .with_stream_of(&with_sides(events, reading.columns.sides.as_ref(), &job).map_err(|fault| vec![fault])?),
        Some(events) if merged_at.is_some() && events.sources > 1 => {
            scenario.with_stream_of(&Edit::MergeSources.apply(events).map_err(|error| vec![error.message().into()])?.0)
        }
        Some(events) => scenario.with_stream_of(events),
        None => {
            reading.remarks.push(Remark::new(Mark::Assumed, None, msg!("reader-sample")));
            with_sample(scenario, has_partitions)
        }
    };
    scenario.check().map_err(|error| vec![error.message().into()])?;
    Ok(scenario)
}

/// The dialect is that of the settings. Scala counts as Java, and tables as SQL.
fn terms(code: &str, flow: &Flow) -> JobTerms {
    let strategy = flow.inputs.iter().find_map(|input| input.strategy.as_ref());
    let is_of_table = strategy.map_or_else(|| flow.steps.iter().any(|step| step.is_of_table), |it| it.is_of_table);
    let dialect = match syntax_of(code) {
        Syntax::Jvm if !is_of_table => Dialect::Java,
        Syntax::Python if !is_of_table => Dialect::Python,
        _ => Dialect::Sql,
    };
    // A position in a tuple is no name.
    let name = strategy.and_then(|it| it.time.name.clone()).filter(|name| name.starts_with(char::is_alphabetic));
    let time_field = name.zip(strategy.and_then(|it| unit_ms(it.time.unit?)));
    JobTerms { dialect, is_from_code: true, rowtime: strategy.and_then(|it| it.rowtime.clone()), time_field }
}

fn follow(code: &str, job: &mut Job) -> Result<(), Message> {
    if code.len() > MAX_CODE_BYTES {
        return Err(msg!("reader-too-large", megabytes = MAX_CODE_BYTES / 1_000_000));
    }
    let code = without_replay(code);
    match syntax_of(&code) {
        Syntax::Sql => {
            sql::run(&Text::new(&code, Span { start: 0, end: code.len() }), job, &mut Catalog::default()).map(drop)
        }
        syntax => host::run(&code, &nodes(&code, 0, syntax)?, syntax, job),
    }?;
    if job.is_full() { Err(msg!("reader-too-involved")) } else { Ok(()) }
}

/// An exported job is read as the job for a real source. Spaces keep every other line in its place.
fn without_replay(code: &str) -> String {
    let mut is_in_replay = false;
    let line = |line: &str| {
        let comment = line.trim().strip_prefix(['/', '#', '-']).map(|rest| rest.trim_start_matches(['/', '-', ' ']));
        is_in_replay = comment == Some(REPLAY_MARKS[0]) || is_in_replay && comment != Some(REPLAY_MARKS[1]);
        if is_in_replay { " ".repeat(line.len() - 1) + "\n" } else { line.to_owned() }
    };
    code.split_inclusive('\n').map(line).collect()
}

fn chosen(job: &Job, wanted: Option<usize>, reading: &mut Reading) -> Result<Flow, Message> {
    let mut flows: Vec<_> = job
        .pipelines
        .iter()
        .filter(|(_, is_continued)| !is_continued)
        .map(|(flow, _)| (flow.summary(), flow))
        .collect();
    let end = |flow: &Flow| {
        flow.faults
            .iter()
            .find_map(|fault| fault.at)
            .filter(|_| flow.steps.is_empty())
            .or(flow.steps.last().map(|step| step.at))
            .unwrap_or_default()
    };
    flows.sort_by_key(|(_, flow)| end(flow).start);
    flows.dedup_by(|(one, _), (other, _)| one == other);
    if flows.len() > 1 {
        let name = |flow: &Flow| {
            let kinds = flow.steps.iter().map(|step| names::kind(step.stage.kind()));
            kinds
                .reduce(|first, next| msg!("reader-followed-by", first = first, next = next))
                .unwrap_or(msg!("reader-cannot-be-shown"))
        };
        reading.pipelines = flows.iter().map(|(_, flow)| (end(flow), name(flow))).collect();
    }
    match (flows.len(), wanted) {
        (0, _) => Err(msg!("reader-no-stage")),
        (1, None) => Ok(flows[0].1.clone()),
        (count, _) => wanted
            .and_then(|it| flows.get(it))
            .map(|(_, flow)| (*flow).clone())
            .ok_or(msg!("reader-which", pipelines = count)),
    }
}
