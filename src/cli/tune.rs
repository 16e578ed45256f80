//! `tidemark tune`

use std::{
    io::{self, Write},
    iter::once,
    path::PathBuf,
};

use serde_json::{Value, json};

use super::{
    failure::Failure,
    input,
    terminal::{printable, write_table},
};
use crate::{
    diagnose::{Cost, Diagnosis},
    explain::names,
    run::simulate,
    scenario::Scenario,
    text::{Arg, Language, Message, Wording, format_duration, msg, parse_duration},
    tune::{
        Figure, Goal, Knob, Lags, Outlier, PERCENTILES, Point, Profile, Recommendation, SourceLags, Sweep, Target,
        Waits, faults_to_fix_first, fix_first, honest_goal, idle_table, idle_timeouts, profile, recommend, sweep,
        without,
    },
};

const KNOBS: [Knob; 2] = [Knob::Delay, Knob::Lateness];
const MOST_OUTLIERS_NAMED: usize = 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario file, such as `tidemark import` prints, or - for standard input
    file: PathBuf,
    /// Print JSON, with times in milliseconds
    #[arg(long)]
    json: bool,
    /// Find the smallest delay, and the smallest lateness, that lose at most this share or number of events
    #[arg(long, value_name = "0.1%|N")]
    target: Option<String>,
    /// Further delays and latenesses to try, such as 250ms,3s
    #[arg(long, value_delimiter = ',', value_name = "DURATIONS")]
    at: Vec<String>,
    /// With --target or by itself: recommend a delay, a lateness and an idle timeout under which 99% of results wait no longer
    #[arg(long, value_name = "DURATION")]
    max_wait: Option<String>,
    /// Fix the clocks that run ahead, and leave out the events whose times lie far from those around them
    #[arg(long)]
    without_outliers: bool,
}

struct Findings {
    profile: Profile,
    outliers: Vec<Outlier>,
    /// By [`KNOBS`].
    sweeps: Vec<Sweep>,
    /// The most events that the target lets go, and the goals.
    target: Option<(usize, Vec<Goal>)>,
    /// Wrong times, which --without-outliers has fixed.
    faults: Vec<Diagnosis>,
    present: Option<Point>,
    waits: Option<Waits>,
    lags: Option<SourceLags>,
    idle_timeouts: Vec<(Option<i64>, Cost)>,
    recommendation: Option<Recommendation>,
}

pub fn run(arguments: &Arguments, language: Language, out: &mut impl Write) -> Result<(), Failure> {
    let target = arguments.target.as_deref().map(Target::parse).transpose()?;
    let at_ms = arguments.at.iter().map(|text| parse_duration(text, 1)).collect::<Result<Vec<_>, _>>()?;
    let most_wait_ms = arguments.max_wait.as_deref().map(|text| parse_duration(text, 1)).transpose()?;
    let given = input::scenario(&arguments.file)?;
    let (mut scenario, mut disorder) = (given.clone(), profile(&given));
    let outliers = std::mem::take(&mut disorder.outliers);
    let (faults, fixed) = faults_to_fix_first(&given);
    if arguments.without_outliers {
        scenario = without(&fixed, &profile(&fixed).outliers);
        disorder = profile(&scenario);
    }
    let sweep_of = |knob: Knob| {
        let also_ms: Vec<i64> = at_ms.iter().copied().chain(scenario.get(knob.setting())).collect();
        sweep(&scenario, knob, &also_ms, &mut |_| {})
    };
    let goals = |allowed| {
        KNOBS
            .into_iter()
            .map(|knob| honest_goal(&scenario, knob, allowed, &mut |_| {}))
            .collect::<Result<_, _>>()
            .map(|goals| (allowed, goals))
    };
    let (run, sweeps) = (simulate(&scenario)?, KNOBS.into_iter().map(sweep_of).collect::<Result<Vec<_>, _>>()?);
    let most_lost = target.map_or(0, |target| target.allowed(disorder.all.events));
    let can_tune = scenario.watermarks.is_some() && scenario.stages[0].is_event_time();
    let is_present = |point: &&Point| Some(point.lateness_ms) == scenario.get(Knob::Lateness.setting());
    let findings = Findings {
        present: sweeps[1].points.iter().find(is_present).copied(),
        waits: Waits::of(&run),
        lags: SourceLags::of(&run),
        idle_timeouts: idle_timeouts(&scenario),
        recommendation: can_tune.then(|| recommend(&scenario, most_lost, most_wait_ms).ok()).flatten(),
        sweeps,
        faults,
        target: target.map(|target| goals(target.allowed(disorder.all.events))).transpose()?,
        profile: disorder,
        outliers,
    };
    let wording = given.wording(language).for_terminal();
    if arguments.json {
        return Ok(writeln!(out, "{:#}", as_json(&findings, &given, &wording))?);
    }
    Ok(write_report(&findings, &given, arguments.without_outliers, &wording, out)?)
}

/// What is about waiting.
fn waits_as_json(findings: &Findings, wording: &Wording) -> [(&'static str, Value); 4] {
    let waits = findings.waits.as_ref().map(|waits| {
        let mut parts: Value =
            waits.parts.iter().map(|part| (part.id, json!({"p50": part.median_ms, "p99": part.p99_ms}))).collect();
        parts["slowest_source"]["source"] = json!(waits.slowest_source);
        parts
    });
    let lags = findings.lags.as_ref().map(|lags| {
        let sources: Value =
            lags.lags_ms.iter().map(|(source, lags_ms)| json!({"source": source, "lag": lags_ms})).collect();
        json!({"at": lags.moments_ms, "sources": sources})
    });
    let timeout = |(timeout_ms, cost): &(Option<i64>, Cost)| {
        let [p50, p99] = [0, 1].map(|which| cost.waits_ms.map(|waits_ms| waits_ms[which]));
        json!({"idle_after": timeout_ms, "missing": cost.missing, "live_results": cost.live_results, "p50": p50, "p99": p99})
    };
    let recommended = findings.recommendation.as_ref().map(|Recommendation { text, settings }| {
json!({"text": wording.say(text), "delay": settings.map(|it| it.delay_ms), "allowed_lateness": settings.map(|it| it.lateness_ms),
"idle_after": settings.and_then(|it| Some(it.idle_and_timer_ms?.0))})
});
    [
        ("wait", json!(waits)),
        ("source_lags", json!(lags)),
        ("by_idle_timeout", findings.idle_timeouts.iter().map(timeout).collect()),
        ("recommended", json!(recommended)),
    ]
}

fn as_json(findings: &Findings, scenario: &Scenario, wording: &Wording) -> Value {
    let Findings { profile, outliers, sweeps, target, faults, .. } = findings;
    let lags = |lags: &Lags| {
        let percentiles = PERCENTILES
            .iter()
            .zip(lags.percentiles_ms)
            .map(|(thousandths, lag_ms)| (format!("p{}", *thousandths as f64 / 10.0), lag_ms));
        let lag: Value = percentiles.chain([("max".to_owned(), lags.largest_ms)]).collect();
        json!({"events": lags.events, "out_of_order": lags.out_of_order, "lag": lag})
    };
    let point = |point: &Point| {
        json!({
            "delay": point.delay_ms, "allowed_lateness": point.lateness_ms, "late": point.lost, "partly_late": point.partly_lost, "results": point.results,
            "late_firings": point.late_firings, "wrong_windows": point.wrong_windows, "wait": point.wait_ms,
            "peak_windows": point.peak_windows, "peak_elements": point.peak_elements,
        })
    };
    let mut all = lags(&profile.all);
    all["lossless_delay"] = json!(sweeps[0].lossless.value_ms());
    all["lossless_lateness"] = json!(sweeps[1].lossless.value_ms());
    all["by_delay"] = sweeps[0].points.iter().map(point).collect();
    all["by_lateness"] = sweeps[1].points.iter().map(point).collect();
    all["by_source"] = profile.by_source.iter().map(lags).collect();
    let period = |(start_ms, of_period): &(i64, Lags)| {
        let mut period = lags(of_period);
        period["from"] = json!(start_ms);
        period
    };
    all["over_time"] = profile.over_time.iter().map(period).collect();
    all["histogram"] =
        profile.histogram.iter().map(|(bound_ms, events)| json!({"up_to": bound_ms, "events": events})).collect();
    all["outliers"] = outliers.iter().map(|outlier| json!({"event": outlier.id, "ahead": outlier.ahead_ms})).collect();
    all["guessed"] = json!({"window": scenario.guessed_window_ms(), "pace": scenario.guesses.pace});
    all["fix_first"] = faults.iter().map(|fault| super::diagnose::as_json(fault, wording)).collect();
    waits_as_json(findings, wording).into_iter().for_each(|(name, value)| all[name] = value);
    if let Some((allowed, goals)) = target {
        all["target"] =
            json!({"late_at_most": allowed, "delay": goals[0].value_ms(), "allowed_lateness": goals[1].value_ms()});
    }
    all
}

fn write_report(
    findings: &Findings,
    scenario: &Scenario,
    is_cleaned: bool,
    wording: &Wording,
    out: &mut impl Write,
) -> io::Result<()> {
    let say = |message: &Message| printable(&wording.say(message)).into_owned();
    for fault in &findings.faults {
        writeln!(
            out,
            "{}",
            say(&if is_cleaned { msg!("tune-fixed-first", title = fault.title.clone()) } else { fix_first(fault) })
        )?;
    }
    if !is_cleaned && !findings.faults.is_empty() {
        writeln!(out, "{}", say(&msg!("tune-hint-without-outliers")))?;
    }
    let window = scenario
        .guessed_window_ms()
        .map(|size_ms| (msg!("tune-window-guessed", size = Arg::Duration(size_ms)), "--window"));
    for (cause, flag) in window.into_iter().chain(scenario.guesses.pace.then(|| (msg!("tune-needs-pace"), "--pace"))) {
        writeln!(out, "{}", say(&msg!("import-use-flag", cause = cause, flag = format!("tidemark import {flag}"))))?;
    }
    let firsts = findings.present.and_then(|point| point.warning()).into_iter();
    let recommended = findings.recommendation.as_ref().filter(|_| is_cleaned || findings.faults.is_empty());
    firsts.chain(recommended.map(|it| it.text.clone())).try_for_each(|line| writeln!(out, "{}", say(&line)))?;
    writeln!(out, "\n{}", say(&findings.profile.all.summary()))?;
    let header = once(String::new()).chain(Lags::header().iter().map(say)).collect();
    let sources = findings.profile.by_source.iter().enumerate();
    let rows = sources.map(|(source, lags)| once(say(&names::source(scenario, source))).chain(lags.cells()).collect());
    write_table(out, once(header).chain(rows))?;

    if !findings.outliers.is_empty() {
        let outliers = findings.outliers.len();
        let heading = if is_cleaned {
            msg!("tune-outliers-left-out", outliers = outliers)
        } else {
            msg!("tune-outliers-flag", outliers = outliers)
        };
        writeln!(out, "\n{}", say(&heading))?;
        let dated = Wording { with_dates: true, ..wording.clone() };
        write_table(
            out,
            findings
                .outliers
                .iter()
                .take(MOST_OUTLIERS_NAMED)
                .map(|outlier| vec![dated.say(&outlier.message(scenario))]),
        )?;
    }
    for (position, (knob, sweep)) in KNOBS.into_iter().zip(&findings.sweeps).enumerate() {
        writeln!(out, "\n{}", say(&sweep.lossless.message(scenario, knob, 0)))?;
        if let Some((allowed, goals)) = findings.target.as_ref().filter(|(allowed, goals)| {
            *allowed > 0 && (goals[position] != sweep.lossless || goals[position].value_ms().is_some())
        }) {
            writeln!(out, "{}", say(&goals[position].message(scenario, knob, *allowed)))?;
        }
        let figures = Figure::of(&scenario.stages[0], knob, &sweep.points);
        let header = once(names::setting(knob.setting()))
            .chain(figures.iter().map(|figure| figure.name()))
            .map(|name| say(&name));
        let row = |point| {
            once(format_duration(knob.value_ms(point))).chain(figures.iter().map(|figure| figure.text(point))).collect()
        };
        if !sweep.points.is_empty() {
            write_table(out, once(header.collect()).chain(sweep.points.iter().map(row)))?;
        }
    }
    let idle = (!findings.idle_timeouts.is_empty())
        .then(|| (msg!("wait-idle-title"), idle_table(&findings.idle_timeouts, wording)));
    for (title, table) in findings.waits.iter().map(|waits| (msg!("wait-title"), waits.table(wording))).chain(idle) {
        writeln!(out, "\n{}", say(&title))?;
        write_table(out, once(table.header).chain(table.rows))?;
    }
    Ok(())
}
