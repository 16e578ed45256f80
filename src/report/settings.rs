//! The settings and their cost, before and after the fixes.

use crate::{
    diagnose::Cost,
    explain::names,
    run::Run,
    scenario::Setting,
    scene::describe,
    text::{Message, Wording, format_count, format_duration, msg},
    tune::Table,
};

pub fn table(before: &Run, after: Option<&Run>, wording: &Wording) -> Table {
    let columns: Vec<Vec<(Message, Option<String>)>> =
        [before].into_iter().chain(after).map(|run| column(run, wording)).collect();
    let row = |position: usize| {
        let cells: Vec<_> = columns.iter().map(|column| column[position].1.clone()).collect();
        let shown = cells.iter().map(|cell| cell.clone().unwrap_or_else(|| "–".to_owned()));
        cells
            .iter()
            .any(Option::is_some)
            .then(|| [wording.say(&columns[0][position].0)].into_iter().chain(shown).collect())
    };
    let names =
        [msg!("report-now"), msg!("report-fixed")].into_iter().take(columns.len()).map(|name| wording.say(&name));
    Table {
        header: [String::new()].into_iter().chain(names).collect(),
        rows: (0..columns[0].len()).filter_map(row).collect(),
    }
}

fn column(run: &Run, wording: &Wording) -> Vec<(Message, Option<String>)> {
    let (scenario, cost) = (run.scenario(), Cost::of(run));
    let count = |count: usize| Some(format_count(count as u64));
    let windows: Vec<String> = scenario.stages.iter().map(|stage| describe::windows(stage, wording)).collect();
    let settings = [
        Setting::Delay,
        Setting::EveryEvents,
        Setting::EveryMs,
        Setting::IdleAfter,
        Setting::Lateness(0),
        Setting::Timeout(0),
    ];
    let value = |setting| scenario.get(setting).map(|value| wording.value(&names::setting_value(setting, value)));
    let of_each_source = |own: fn(usize) -> Setting| {
        let named =
            |source| Some(format!("{}: {}", wording.say(&names::source_label(scenario, source)), value(own(source))?));
        (0..scenario.sources).filter_map(named).reduce(|all, next| format!("{all}, {next}"))
    };
    let setting = |setting| {
        let text = match setting {
            Setting::Delay if scenario.has_own_watermarks() => of_each_source(Setting::DelayOf),
            Setting::IdleAfter if scenario.has_own_watermarks() => of_each_source(Setting::IdleAfterOf),
            _ => value(setting),
        };
        (names::setting(setting), text)
    };
    let shape =
        [(msg!("controls-window"), Some(windows.join(" → "))), (msg!("controls-sources"), count(scenario.sources))];
    let (windows_held, rows_held) = run.stage(0_u8).most_held();
    let peak = match scenario.stages[0].windows.is_by_row() {
        true => (msg!("tune-peak-rows"), count(rows_held as usize)),
        false => (msg!("tune-peak"), count(windows_held as usize)),
    };
    let costs = [
        (msg!("cost-missing"), count(cost.missing)),
        (msg!("cost-live-results"), count(cost.live_results)),
        (msg!("tune-late-firings"), count(cost.late_updates)),
        (msg!("cost-median-wait"), cost.waits_ms.map(|waits_ms| format_duration(waits_ms[0]))),
        (msg!("cost-p99-wait"), cost.waits_ms.map(|waits_ms| format_duration(waits_ms[1]))),
        peak,
    ];
    shape.into_iter().chain(settings.map(setting)).chain(costs).collect()
}
