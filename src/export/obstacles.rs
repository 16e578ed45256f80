//! What a language cannot say, and the nearest settings that it can.
#![deny(clippy::wildcard_enum_match_arm)]

use serde::{Deserialize, Serialize};

use super::{
    code::field,
    dialect::{Dialect, Feed},
    inputs::has_partitions,
    java::has_side_output,
    replay::has_own_gaps,
    sql::{LONGEST_INTERVAL_MS, is_on_wall_clock},
};
use crate::{
    explain::phrases,
    scenario::{
        Aggregate, Api, DEFAULT_WATERMARK_INTERVAL_MS, Edit, Join, Kind, LateData, Scenario, Setting, Stage, StageEdit,
        Trigger, TriggerRule, Windows,
    },
    text::{Arg, Message, msg},
};

/// Why there is no job in a language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    /// Each setting's path in the scenario file, and what is wrong with it.
    pub causes: Vec<(String, Message)>,
    /// The languages that can say the scenario as it is.
    pub others: Vec<Dialect>,
    /// The least change after which this language can, in words and as an edit.
    pub nearest: Option<(Message, Box<Edit>)>,
}

struct Obstacle {
    path: String,
    cause: Message,
    way_round: Option<(Message, Edit)>,
}

impl Refusal {
    pub(super) fn of(scenario: &Scenario, dialect: Dialect, feed: Feed) -> Option<Self> {
        let causes: Vec<_> = obstacles(scenario, dialect, feed).into_iter().map(|it| (it.path, it.cause)).collect();
        let others = Dialect::ALL.into_iter().filter(|&other| can_express(scenario, other, feed)).collect();
        let nearest = || nearest(scenario, dialect, feed).map(|(changes, edit)| (changes, Box::new(edit)));
        (!causes.is_empty()).then(|| Self { causes, others, nearest: nearest() })
    }

    pub fn sentences(&self) -> Vec<Message> {
        let causes =
            self.causes.iter().map(|(path, cause)| msg!("export-cannot", field = path.as_str(), cause = cause.clone()));
        let others = match self.others[..] {
            [] => msg!("export-no-other"),
            [only] => msg!("export-other", language = only.name()),
            [one, other, ..] => msg!("export-others", one = one.name(), other = other.name()),
        };
        let nearest = self.nearest.iter().map(|(changes, _)| msg!("export-nearest", changes = changes.clone()));
        causes.chain([others]).chain(nearest).collect()
    }

    pub fn message(&self) -> Message {
        self.sentences().into_iter().reduce(phrases::then).expect("it has a cause")
    }
}

/// One change at a time, since each may remove another obstacle or bring one to light.
fn nearest(scenario: &Scenario, dialect: Dialect, feed: Feed) -> Option<(Message, Edit)> {
    let (mut changed, mut changes, mut edits) = (scenario.clone(), Vec::new(), Vec::new());
    while let Some(obstacle) = obstacles(&changed, dialect, feed).into_iter().next() {
        let (change, edit) = obstacle.way_round.filter(|(_, edit)| !edits.contains(edit))?;
        changed = edit.apply(&changed).ok()?.0;
        changes.extend((!changes.contains(&change)).then_some(change));
        edits.push(edit);
    }
    changed.check().ok()?;
    Some((changes.into_iter().reduce(|first, next| msg!("export-and", first = first, next = next))?, Edit::All(edits)))
}

#[derive(Default)]
struct Obstacles(Vec<Obstacle>);

impl Obstacles {
    fn add(&mut self, applies: bool, path: String, cause: Message, way_round: Option<(Message, Edit)>) {
        self.0.extend(applies.then_some(Obstacle { path, cause, way_round }));
    }
}

pub(super) fn can_express(scenario: &Scenario, dialect: Dialect, feed: Feed) -> bool {
    obstacles(scenario, dialect, feed).is_empty()
}

fn obstacles(scenario: &Scenario, dialect: Dialect, feed: Feed) -> Vec<Obstacle> {
    let mut found = Obstacles::default();
    for position in 0..scenario.stages.len() {
        match dialect {
            Dialect::Java => of_java_stage(&mut found, scenario, position),
            Dialect::Python => of_python_stage(&mut found, scenario, position),
            Dialect::Sql => of_sql_stage(&mut found, scenario, position),
        }
    }
    of_watermarks(&mut found, scenario, dialect, feed);
    found.0
}

fn of_watermarks(found: &mut Obstacles, scenario: &Scenario, dialect: Dialect, feed: Feed) {
    if !scenario.stages.iter().any(|stage| stage.is_event_time()) && scenario.watermarks.is_none() {
        return;
    }
    let is_real = feed == Feed::RealSource;
    found.add(is_real && scenario.watermarks.is_none(), "watermarks".into(), msg!("export-real-placed"), None);
    let every_ms = scenario.get(Setting::EveryMs);
    let (has_both, path) =
        (every_ms.is_some() && scenario.get(Setting::EveryEvents).is_some(), Setting::EveryEvents.path());
    let is_every_few = scenario.get(Setting::EveryEvents) > Some(1);
    let on_timer = Some((msg!("export-use-timer"), Edit::Sent(None, every_ms.or(Some(DEFAULT_WATERMARK_INTERVAL_MS)))));
    match dialect {
        Dialect::Java => {}
        Dialect::Python => {
            found.add(is_every_few || has_both, path, msg!("export-python-every-events"), on_timer);
            let shared = Some((msg!("export-share-watermarks"), Edit::OwnWatermarks(false)));
            found.add(scenario.has_own_watermarks(), "watermarks".into(), msg!("export-python-own-watermarks"), shared);
            let merged = Some((msg!("export-merge-sources"), Edit::MergeSources));
            found.add(has_partitions(scenario), "sources_are".into(), msg!("export-python-partitions"), merged);
        }
        Dialect::Sql => found.add(is_every_few, path, msg!("export-sql-every-events"), on_timer),
    }
    let is_long = dialect != Dialect::Java && scenario.get(Setting::Delay) > Some(LONGEST_INTERVAL_MS);
    found.add(is_long, Setting::Delay.path(), msg!("export-sql-long-interval"), None);
}

fn with_api(scenario: &Scenario, api: Api) -> Option<(Message, Edit)> {
    let Windows::IntervalJoin { lower_ms, upper_ms, .. } = scenario.stages[0].windows else { return None };
    let edit = Edit::Stage(0, StageEdit::Windows(Windows::IntervalJoin { lower_ms, upper_ms, api }));
    let loses_padding = api == Api::DataStream && scenario.stages[0].join != Some(Join::Inner);
    Some((if loses_padding { msg!("export-use-inner-join") } else { msg!("export-use-other-join") }, edit))
}

fn without_trigger(position: usize) -> Option<(Message, Edit)> {
    Some((msg!("export-drop-trigger"), Edit::Stage(position, StageEdit::Trigger(Trigger::default()))))
}

fn without_evictor(position: usize) -> Option<(Message, Edit)> {
    Some((msg!("export-drop-evictor"), Edit::Stage(position, StageEdit::Evictor(None))))
}

fn of_java_stage(found: &mut Obstacles, scenario: &Scenario, position: usize) {
    let stage = &scenario.stages[position];
    let (path, way_round) =
        if stage.kind() == Kind::IntervalJoin { ("api", with_api(scenario, Api::DataStream)) } else { ("type", None) };
    found.add(stage.is_only_in_sql(), field(position, path), msg!("export-only-sql"), way_round);
}

fn of_python_stage(found: &mut Obstacles, scenario: &Scenario, position: usize) {
    let (stage, at) = (&scenario.stages[position], |name| field(position, name));
    found.add(stage.join.is_some(), at("type"), msg!("export-python-join"), None);
    found.add(stage.join.is_none() && stage.is_only_in_sql(), at("type"), msg!("export-only-sql"), None);
    found.add(stage.evictor.is_some(), at("evictor"), msg!("export-python-evictor"), without_evictor(position));
    let is_sliding_count = matches!(stage.windows, Windows::Count { slide: Some(_), .. });
    let cause = match stage.trigger.rule {
        _ if is_sliding_count && stage.trigger != Trigger::default() => Some(msg!("export-python-evictor")),
        TriggerRule::Delta { .. } => Some(msg!("export-python-trigger")),
        TriggerRule::Continuous { .. } => Some(msg!("export-python-early-results")),
        TriggerRule::Default | TriggerRule::Count { .. } => {
            stage.trigger.timeout_ms.map(|_| msg!("export-python-trigger"))
        }
    };
    cause.into_iter().for_each(|cause| found.add(true, at("trigger"), cause, without_trigger(position)));
}

fn of_sql_stage(found: &mut Obstacles, scenario: &Scenario, position: usize) {
    let (stage, at) = (&scenario.stages[position], |name| field(position, name));
    match stage.windows {
        Windows::Count { .. } | Windows::Global => found.add(true, at("type"), msg!("export-sql-count"), None),
        Windows::Running { .. } => {
            found.add(stage.aggregate != Aggregate::Count, at("type"), msg!("export-sql-running"), None)
        }
        Windows::Sliding { size_ms, slide_ms, .. } => {
            let even_ms = ((size_ms + slide_ms / 2) / slide_ms).max(1) * slide_ms;
            let even =
                (msg!("export-use-size", size = Arg::Duration(even_ms)), Edit::Set(Setting::Size(position), even_ms));
            found.add(
                size_ms != even_ms,
                scenario.path_of(Setting::Slide(position)),
                msg!("export-sql-uneven-slide"),
                Some(even),
            );
        }
        Windows::Session { .. } => {
            found.add(stage.join.is_some(), at("window"), msg!("export-sql-session-join"), None);
            found.add(has_own_gaps(scenario, position), at("gap"), msg!("export-sql-own-gaps"), None);
        }
        Windows::IntervalJoin { api, .. } => {
            found.add(api != Api::Sql, at("api"), msg!("export-sql-datastream-join"), with_api(scenario, Api::Sql));
        }
        Windows::Tumbling { .. }
        | Windows::Cumulating { .. }
        | Windows::Top { .. }
        | Windows::Over(_)
        | Windows::TemporalJoin => {}
    }
    found.add(
        stage.trigger != Trigger::default(),
        at("trigger"),
        msg!("export-sql-trigger"),
        without_trigger(position),
    );
    found.add(stage.evictor.is_some(), at("evictor"), msg!("export-sql-evictor"), without_evictor(position));
    let no_lateness = Some((msg!("export-drop-lateness"), Edit::Set(Setting::Lateness(position), 0)));
    found.add(
        stage.is_event_time() && stage.allowed_lateness_ms > 0,
        at("allowed_lateness"),
        msg!("export-sql-lateness"),
        no_lateness,
    );
    let dropping = Some((msg!("export-drop-side-output"), Edit::Stage(position, StageEdit::Late(LateData::Drop))));
    found.add(has_side_output(stage), at("late"), msg!("export-sql-side-output"), dropping);
    let follows_wall_clock = stage.is_event_time() && scenario.stages[..position].iter().any(is_on_wall_clock);
    found.add(follows_wall_clock, at("clock"), msg!("export-sql-after-wall-clock"), None);
    let is_untimed = |it: &Stage| it.join == Some(Join::Full);
    found.add(position == 1 && is_untimed(&scenario.stages[0]), at("type"), msg!("export-sql-after-full-join"), None);
    found.add(stage.windows.span_ms() > Some(LONGEST_INTERVAL_MS), at("type"), msg!("export-sql-long-interval"), None);
}
