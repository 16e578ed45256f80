//! A scenario with nothing of the user's in it but times.

use crate::scenario::{Aggregate, Event, EvictorRule, Handout, Row, Scenario, TriggerRule};

pub fn of(scenario: &Scenario) -> Scenario {
    let events = &scenario.events;
    let names: Vec<String> =
        (0..events.keys().count()).map(|key| if key == 0 { String::new() } else { format!("#{key}") }).collect();
    let rows = events.ids().map(|id| {
        let row = events.row(id);
        let event = row.event.zip(events.key_id(id)).map(|(event, key)| Event {
            key: &names[key as usize],
            value: 1.0,
            visitor: "",
            fields: "",
            ..event
        });
        Row { event, ..row }
    });
    let mut anonymous = Scenario {
        handout: Handout::default(),
        field_types: Default::default(),
        source_names: Vec::new(),
        ..scenario.with_rows(rows)
    };
    if anonymous.stages[0].takes().aggregate {
        anonymous.stages[0].aggregate = Aggregate::Count;
    }
    anonymous
}

/// Whether values decide when a window fires or what it keeps, so that the run would be another without them.
pub fn needs_values(scenario: &Scenario) -> bool {
    scenario.stages.iter().any(|stage| {
        matches!(stage.trigger.rule, TriggerRule::Delta { .. })
            || stage.evictor.is_some_and(|it| matches!(it.rule, EvictorRule::Delta { .. }))
    })
}
