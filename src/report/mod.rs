//! A report to hand over: one HTML page that needs nothing else, and prints well.

mod anonymous;
mod html;
mod settings;

#[cfg(test)]
mod tests;

use crate::{
    diagnose::{self, Cost, Diagnosis, Fix, diagnose_job},
    explain::{Link, Subject, phrases::first_sentence},
    export::{JobTerms, likely_dialect},
    reader::{self, Changes, Mark, Reading, Remark},
    run::{Run, simulate},
    scenario::{DEFAULT_PACE_MS, End, Error, Scenario},
    scene::{Frame, KeyChart, Scene, Size, Theme, lags, timeline, to_svg},
    text::{Arg, Language, Message, Wording, msg},
    tune::{SourceLags, Waits, profile},
};
use html::Page;

const PICTURE: Size = Size { width: 860.0, height: 470.0 };
/// Fixing one fault can bring another to light.
const MOST_FIXES: usize = 5;

/// With `is_anonymous`, keys get numbers in place of their names, and results count events in place of their values.
/// Otherwise the job's `code`, if the scenario was read from one, gives the changes as a diff of its own lines.
pub fn report(
    scenario: &Scenario,
    code: Option<&reader::Request>,
    language: Language,
    is_anonymous: bool,
) -> Result<String, Error> {
    if is_anonymous && anonymous::needs_values(scenario) {
        return Err(msg!("report-needs-values").into());
    }
    // The late event of a made-up stream is put there on purpose, and says nothing about the job.
    if code.and_then(|code| reader::read(code, None).1).is_some_and(|sample| sample.events == scenario.events) {
        return Err(msg!("report-needs-events").into());
    }
    let reading = code.map(|code| reader::read(code, Some(scenario)).0);
    let are_events_changed = code.is_some_and(|code| code.are_events_changed);
    let code = code.filter(|_| !is_anonymous);
    let scenario = if is_anonymous { anonymous::of(scenario) } else { scenario.clone() };
    let (run, wording) = (simulate(&scenario)?, scenario.wording(language));
    let mut terms = reading.as_ref().map_or_else(|| likely_dialect(&scenario).into(), |reading| reading.terms.clone());
    if is_anonymous {
        terms = terms.without_names();
    }
    let (diagnoses, before) = (diagnose_job(&run, &terms), Cost::of(&run));
    let (applied, fixed) = fix_all(&run, &diagnoses, &terms);
    let remarks = |are_urgent| reading.as_ref().map_or(Vec::new(), |reading| remarks(reading, code, are_urgent));

    let mut page = Page::new(&wording, &scenario.handout.title);
    page.verdict(&verdict(&run, &diagnoses, before, (&applied, fixed.as_ref())));
    if are_events_changed {
        page.paragraph(&msg!("job-events-changed"));
    }
    let warnings = remarks(true);
    if !warnings.is_empty() {
        page.heading(&msg!("report-code-warnings")).list(&warnings);
    }
    let best = fixed.as_ref().unwrap_or(&run).scenario();
    let changes = code.map(|code| reader::changes(code, best)).unwrap_or_default();
    write_changes(&mut page, &applied, &changes, best.events == scenario.events && best.end == scenario.end);
    if code.is_some_and(|code| reader::changes(code, &scenario).is_any()) {
        page.paragraph(&msg!("report-differs-from-code"));
    }
    for diagnosis in &diagnoses {
        page.heading(&diagnosis.title).paragraph(&diagnosis.evidence);
        if let Some(sight) = &diagnosis.sight {
            page.figure(&svg(&picture(&run, sight, &wording), &wording.say(&diagnosis.title)));
        }
        page.paragraph(&diagnosis.advice);
        // These were each worked out alone, and would contradict fixes that build on one another.
        for fix in diagnosis.fixes.iter().filter(|fix| applied.len() <= 1 && !applied.contains(fix)) {
            let label = fix.label.clone();
            let label = if applied.is_empty() {
                msg!("report-fix", label = label)
            } else {
                msg!("report-other-fix", label = label)
            };
            page.fix(&label, &fix.price, &fix.flink);
        }
    }
    if diagnoses.is_empty() {
        let end = Link {
            label: msg!("diagnosis-show"),
            subject: Subject::Watermark { stage: 0 },
            step: run.last_step_of_input(),
        };
        page.figure(&svg(&picture(&run, &end, &wording), &wording.say(&msg!("view-timeline"))));
    }
    page.heading(&if fixed.is_some() { msg!("report-before-and-after") } else { msg!("report-settings") });
    page.table(&settings::table(&run, fixed.as_ref(), &wording));
    if !applied.is_empty() {
        page.paragraph(&msg!("report-applied"));
    }
    if let Some(waits) = Waits::of(&run) {
        page.heading(&msg!("wait-title")).paragraph(&msg!("wait-hint")).table(&waits.table(&wording));
    }
    if let Some(lags) = SourceLags::of(&run) {
        page.heading(&msg!("wait-lags"))
            .figure(&svg(&lags::draw(&lags, &scenario, &wording), &wording.say(&msg!("wait-lags"))));
    }
    page.heading(&msg!("report-assumed")).list(&[assumptions(&run, is_anonymous), remarks(false)].concat());
    Ok(page.finish())
}

/// What the run does not show of the job. Without `code` to quote, a remark that may quote it gives way to a general one.
fn remarks(reading: &Reading, code: Option<&reader::Request>, are_urgent: bool) -> Vec<Message> {
    // The events that are counted as lost may be some that a filter removes.
    let is_urgent = |remark: &Remark| remark.mark == Mark::Warning || remark.message.id == "reader-filter";
    let mut said = Vec::new();
    for remark in reading.remarks.iter().filter(|it| it.mark != Mark::Read && is_urgent(it) == are_urgent) {
        let message = match code {
            Some(code) => code.placed(remark.at, remark.message.clone()),
            None if remark.at.is_some() && !remark.message.args.is_empty() => msg!("report-code-not-all-run"),
            None => remark.message.clone(),
        };
        if !said.contains(&message) {
            said.push(message);
        }
    }
    said
}

/// A fix's own lines are only examples, so they give way to a diff that has it all.
fn write_changes(page: &mut Page<'_>, applied: &[Fix], changes: &Changes, are_all_settings: bool) {
    let has_diff = !changes.hunks.is_empty();
    if applied.is_empty() && !has_diff {
        return;
    }
    page.heading(&msg!("report-changes"));
    let is_diff_enough = has_diff && !changes.is_partial && are_all_settings;
    for fix in applied {
        let example = if is_diff_enough { "" } else { &fix.flink };
        page.fix(&msg!("report-fix", label = fix.label.clone()), &fix.price, example);
    }
    if has_diff {
        page.diff(&if is_diff_enough { msg!("report-diff") } else { msg!("report-diff-partial") }, &changes.hunks);
    }
}

/// What is wrong, what that costs, and what to do.
fn verdict(run: &Run, diagnoses: &[Diagnosis], cost: Cost, (applied, fixed): (&[Fix], Option<&Run>)) -> [Message; 3] {
    let Some(worst) = diagnoses.first() else {
        let waits = match cost.waits_ms {
            Some([_, p99_ms]) => msg!("tune-recommend-wait", wait = Arg::Duration(p99_ms)),
            None if run.scenario().guesses.pace => msg!("tune-needs-pace"),
            None if cost.live_results > 0 => msg!("wait-never"),
            None => msg!("wait-none"),
        };
        return [
            msg!("report-healthy"),
            msg!("brief-done", results = run.summary().results, late = run.summary().late),
            waits,
        ];
    };
    let cause = msg!("report-cause", title = worst.title.clone(), others = diagnoses.len() - 1);
    // One fix alone can make another fault worse, so the verdict names them all.
    let labels = applied
        .iter()
        .map(|fix| fix.label.clone())
        .reduce(|first, next| msg!("report-and", first = first, next = next));
    let labels = labels.or_else(|| Some(worst.fixes.first()?.label.clone()));
    let left = fixed.map(|it| Cost::of(it).missing).filter(|&left| left != cost.missing);
    let cure = labels.map_or(first_sentence(&worst.advice), |label| match left {
        Some(missing) => msg!("report-cure-leaving", label = label, missing = missing),
        None => msg!("report-cure", label = label),
    });
    let harm = match cost {
        Cost { missing: 1.., .. } => {
            msg!("report-harm-missing", missing = cost.missing, events = run.scenario().events.len())
        }
        Cost { live_results: 0, .. } => msg!("wait-none"),
        _ => first_sentence(&worst.evidence),
    };
    [cause, harm, cure]
}

/// The fixes that were made one after another, and the run with them all.
fn fix_all(run: &Run, diagnoses: &[Diagnosis], terms: &JobTerms) -> (Vec<Fix>, Option<Run>) {
    let (mut applied, mut fixed, mut left) = (Vec::new(), None::<Run>, diagnoses.to_vec());
    // One with no harm is a remark or a guess, and is the reader's to decide.
    while let Some(worst) =
        left.iter().find(|it| it.harm > 0 && !it.fixes.is_empty()).filter(|_| applied.len() < MOST_FIXES)
    {
        let scenario = diagnose::fixed(fixed.as_ref().unwrap_or(run).scenario(), worst);
        let Some(next) = scenario.and_then(|scenario| simulate(&scenario).ok()) else { break };
        applied.push(worst.fixes[0].clone());
        (left, fixed) = (diagnose_job(&next, terms), Some(next));
    }
    (applied, fixed)
}

fn picture(run: &Run, sight: &Link, wording: &Wording) -> Scene {
    let events = &run.scenario().events;
    let key = if let Subject::Row(id) = sight.subject { events.key_id(id) } else { None };
    let busiest = KeyChart::new(events, "");
    let keys = key
        .filter(|key| !busiest.shown.contains(key))
        .map_or(busiest, |key| KeyChart::new(events, events.keys().get(key)));
    let mut frame = Frame::new(run, sight.step.into(), PICTURE, &keys, wording);
    frame.selection = Some(sight.subject);
    // Paper does not scroll.
    frame.size.height += timeline::draw(&frame).overflow_px;
    timeline::draw(&frame)
}

fn svg(scene: &Scene, title: &str) -> String {
    to_svg(scene, Theme::Light, title)
}

fn assumptions(run: &Run, is_anonymous: bool) -> Vec<Message> {
    let (scenario, events) = (run.scenario(), &run.scenario().events);
    let is_paced = events.ids().all(|id| events.arrival_ms(id) == (i64::from(id) + 1) * DEFAULT_PACE_MS);
    let (first_ms, last_ms) = events.time_range_ms().unwrap_or_default();
    let (first, last) = (scenario.zone.format_time(first_ms, true), scenario.zone.format_time(last_ms, true));
    let always = [
        msg!("report-assumes-sample", events = events.len(), sources = scenario.sources, first = first, last = last),
        profile(scenario).all.summary(),
        if is_paced || scenario.guesses.pace { msg!("report-assumes-pace") } else { msg!("report-assumes-arrivals") },
        if scenario.end == End::Flush { msg!("report-assumes-end") } else { msg!("report-assumes-open") },
        msg!("report-assumes-flink", zone = scenario.zone.name()),
    ];
    let window = scenario.guessed_window_ms().map(|size_ms| msg!("import-note-window", size = Arg::Duration(size_ms)));
    always.into_iter().chain(window).chain(is_anonymous.then(|| msg!("report-assumes-anonymous"))).collect()
}
