//! Carries what the user has tuned over to a new reading of the same job.

use serde_json::Value;

use crate::scenario::{Scenario, Setting, Watermarks};

/// `tuned` was made from the reading `before`. Its changes stay, except where `now` says something new in that place.
pub fn with_tuning(now: &Scenario, before: &Scenario, tuned: &Scenario) -> Scenario {
    let strategies = |scenario: &Scenario| {
        let mut all: Vec<Watermarks> = scenario.all_watermarks().collect();
        all.dedup();
        all
    };
    let mut kept = now.clone();
    let [now_file, before_file, tuned_file] =
        [now, before, tuned].map(|it| it.with_events(Default::default()).as_file());
    let mut file = now_file.clone();
    file["windows"] = merged(&now_file["windows"], &before_file["windows"], &tuned_file["windows"]);
    if let Ok(read) = Scenario::from_json(&file.to_string()) {
        kept.stages = read.stages;
    }
    if strategies(now) == strategies(before) {
        let later_sources = if tuned.has_own_watermarks() { 1..now.sources } else { 0..0 };
        kept.watermarks = tuned.watermarks;
        kept.later_watermarks = later_sources.filter_map(|source| tuned.watermarks_of(source)).collect();
    }

    let of_sources = match tuned.has_own_watermarks() {
        true => Vec::from_iter((0..now.sources).flat_map(|it| [Setting::DelayOf(it), Setting::IdleAfterOf(it)])),
        false => vec![Setting::Delay, Setting::IdleAfter],
    };
    for setting in of_sources.into_iter().chain([Setting::EveryMs]) {
        let was = before.get(setting);
        if let Some(value) = tuned.get(setting).filter(|&it| Some(it) != was && now.get(setting) == was) {
            kept = kept.with(setting, value);
        }
    }
    if kept.check().is_ok() { kept } else { now.clone() }
}

/// Field by field, as far down as all three are of one kind.
fn merged(now: &Value, before: &Value, tuned: &Value) -> Value {
    match (now, before, tuned) {
        _ if now == before => tuned.clone(),
        (Value::Array(now), Value::Array(before), Value::Array(tuned))
            if [before.len(), tuned.len()] == [now.len(); 2] =>
        {
            now.iter().zip(before).zip(tuned).map(|((now, before), tuned)| merged(now, before, tuned)).collect()
        }
        (Value::Object(own), Value::Object(_), Value::Object(other)) if tuned["type"] == before["type"] => {
            // A size means something else in another type of window, but a lateness does not.
            let is_shared = |name: &str| now["type"] == before["type"] || name == "allowed_lateness";
            let field = |name: &String| {
                if is_shared(name) { merged(&now[name], &before[name], &tuned[name]) } else { now[name].clone() }
            };
            let fields = own.keys().chain(other.keys()).map(|name| (name, field(name)));
            fields.filter(|(_, value)| !value.is_null()).collect()
        }
        _ => now.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn job(size_ms: i64, delay_ms: i64) -> Scenario {
        let (watermarks, window) = (
            format!(r#"{{"delay": {delay_ms}, "every_ms": 200}}"#),
            format!(r#"{{"type": "tumbling", "size": {size_ms}}}"#),
        );
        Scenario::from_json(&format!(r#"{{"events": [], "watermarks": {watermarks}, "windows": [{window}]}}"#)).unwrap()
    }

    #[test]
    fn changes_stay_unless_the_code_has_changed_the_same_setting() {
        let tuned = job(30, 25).with(Setting::Lateness(0), 4).with(Setting::IdleAfter, 900);
        assert_eq!(with_tuning(&job(30, 5), &job(30, 5), &tuned), tuned);
        assert_eq!(with_tuning(&job(60, 5), &job(30, 5), &tuned), tuned.with(Setting::Size(0), 60));
        assert_eq!(with_tuning(&job(30, 7), &job(30, 5), &tuned), tuned.with(Setting::Delay, 7));
    }

    #[test]
    fn any_field_of_a_stage_is_carried_over() {
        let job =
            |fields: &str| Scenario::from_json(&format!(r#"{{"events": [], "windows": [{{{fields}}}]}}"#)).unwrap();
        let before = job(r#""type": "count", "size": 3, "aggregate": "max""#);
        let tuned = job(r#""type": "count", "size": 5, "aggregate": "max", "keyed": false"#);
        let now = job(r#""type": "count", "size": 3, "aggregate": "min""#);
        assert_eq!(
            with_tuning(&now, &before, &tuned),
            job(r#""type": "count", "size": 5, "aggregate": "min", "keyed": false"#)
        );

        let before = job(r#""type": "tumbling", "size": 30"#);
        let tuned = job(r#""type": "tumbling", "size": 40, "allowed_lateness": 4"#);
        let now = job(r#""type": "session", "gap": 9"#);
        assert_eq!(with_tuning(&now, &before, &tuned), now.with(Setting::Lateness(0), 4));
    }
}
