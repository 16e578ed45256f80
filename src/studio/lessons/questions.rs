//! Makes a question about something in the picture. The engine gives the right answer, and the wrong ones too.

use super::{check::run_of, texts::proposed};
use crate::{
    course::{Answer, Measure, Quantity, Question, Reading, State, Step, Value},
    explain::{Subject, caption, phrases},
    run::{Run, StepIndex},
    scenario::{Anchor, EventId, Named, Selection},
    sorting::SharedSort,
    studio::mistake::Mistake,
    text::{Arg, Message, SECOND_MS, msg},
};

const MOST_ANSWERS: usize = 4;

/// What can be asked about a thing.
pub fn askable(run: &Run, at: StepIndex, subject: Subject) -> Vec<Measure> {
    let (quantities, of): (&[Quantity], _) = match subject {
        Subject::Row(id) => (&[Quantity::Fate, Quantity::Windows], Some(Selection::Row(id))),
        Subject::Window { stage, id } if run.stage(stage).settings.windows.is_by_row() => {
            return askable(run, at, Subject::record(stage, run.stage(stage).row_of_window(id)));
        }
        Subject::Window { stage, id } => {
            (&[Quantity::FiredBy, Quantity::Result], Some(Selection::Window(run.stage(stage).window_name(id))))
        }
        Subject::Result { stage, id } => {
            return askable(run, at, Subject::Window { stage, id: run.stage(stage).firing(id).window });
        }
        Subject::Watermark { .. } => (&[Quantity::Watermark], None),
        Subject::Source(source) => (&[Quantity::Watermark], Some(Selection::Source(source))),
        Subject::Record { .. } => (&[], None),
        Subject::Pair(one, other) => (&[Quantity::Paired], Some(Selection::Pair(one, other))),
    };
    let measures = quantities.iter().map(|&quantity| Measure::new(quantity, of.clone()));
    measures.filter(|measure| ask(run, at, measure).is_some()).collect()
}

/// The row whose arrival decides the answer, and where that is then to be seen.
fn decision(run: &Run, at: StepIndex, measure: &Measure) -> Option<(EventId, Anchor)> {
    let (order, events) = (run.arrival_order(), &run.scenario().events);
    match measure.of.as_ref().map(|it| Subject::find(run, it, run.last_step())) {
        Some(Some(Subject::Row(id))) => Some((id, Anchor::Event(id))),
        Some(Some(Subject::Pair(one, other))) => {
            Some(([one, other].into_iter().max_by_key(|&id| run.step_of_row(id))?, Anchor::End))
        }
        Some(Some(Subject::Window { stage, id })) => {
            let stage = run.stage(stage);
            let step =
                stage.firings_of(id, run.last_step()).first().map_or(run.last_step(), |&it| stage.firing(it).step);
            Some((*run.arrived(step).last()?, run.anchor_of_step(step)))
        }
        // Not the last row, which the final watermark follows at once.
        None | Some(Some(Subject::Source(_))) if measure.quantity == Quantity::Watermark => {
            let place = run.arrived(at).len().min(order.len().checked_sub(2)?);
            let before_next_ms = events.arrival_ms(order[place + 1]) - 1;
            (before_next_ms >= events.arrival_ms(order[place]))
                .then_some((order[place], Anchor::Arrival(before_next_ms)))
        }
        _ => None,
    }
}

pub fn question_text(run: &Run, at: StepIndex, measure: &Measure) -> Option<Message> {
    // These stand inside the question, where a name without a key must not start with a capital.
    let record = || {
        let (stage, id) = Subject::Row(decision(run, at, measure)?.0).as_record(run)?;
        Some(match stage.key_name(stage.record(id).key) {
            "" if stage.settings.join.is_some() => phrases::row(stage, id),
            "" => msg!("exercise-the-event", time = Arg::Time(stage.record(id).time_ms)),
            _ => phrases::record(stage, id),
        })
    };
    let window = || match Subject::find(run, measure.of.as_ref()?, run.last_step())? {
        Subject::Window { stage, id } => Some(phrases::keyed_window(
            run.stage(stage),
            run.stage(stage).window(id).key,
            run.stage(stage).window(id).bounds,
        )),
        _ => None,
    };
    Some(match (measure.quantity, &measure.of) {
        (Quantity::Fate, _) => msg!("ask-fate", record = record()?),
        (Quantity::Windows, _) if run.scenario().stages[0].windows.has_bounds() => {
            msg!("ask-windows", record = record()?)
        }
        (Quantity::Paired, &Some(Selection::Pair(one, other))) => {
            msg!("ask-paired", one = phrases::row(run.stage(0_u8), one), other = phrases::row(run.stage(0_u8), other))
        }
        (Quantity::FiredBy, _) => msg!("ask-fired-by", window = window()?),
        (Quantity::Result, _) => msg!("ask-result", window = window()?),
        (Quantity::Watermark, Some(Selection::Source(source))) => {
            msg!(
                "ask-source-watermark",
                record = record()?,
                source = crate::explain::names::source(run.scenario(), *source)
            )
        }
        (Quantity::Watermark, _) => msg!("ask-watermark", record = record()?),
        _ => return None,
    })
}

/// A step that asks it, no later than `at`, and before the answer shows. Its changes are left for the caller.
pub fn ask(run: &Run, at: StepIndex, measure: &Measure) -> Option<Step> {
    let (scenario, (row, reveal_at)) = (run.scenario(), decision(run, at, measure)?);
    let (asked_at, revealed_at) = (at.min(run.step_of_row(row) - 1), run.find_step(&reveal_at)?);
    let (text, right) = (proposed(scenario, &question_text(run, at, measure)?), measure.read(run, revealed_at)?);
    let mut answers = vec![(right.clone(), None)];
    for (reading, mistake) in mistaken(run, measure, &reveal_at)
        .map(|(it, mistake)| (it, Some(mistake)))
        .chain(nearby(run, measure, &right).map(|it| (it, None)))
    {
        let has_room = answers.len() < if mistake.is_some() { MOST_ANSWERS } else { MOST_ANSWERS - 1 };
        if has_room && answers.iter().all(|(known, _)| !known.is_same(&reading)) {
            answers.push((reading, mistake));
        }
    }
    // In their own order, so that the place of the right one tells nothing.
    answers.order_by_key(|(reading, _)| (reading.0.is_empty(), reading.0.iter().map(rank).collect::<Vec<_>>()));
    let answer = |(reading, mistake): (Reading, Option<Mistake>)| {
        let text = match (measure.quantity, &reading.0[..]) {
            (Quantity::FiredBy, []) => Some(msg!("answer-never")),
            (Quantity::FiredBy, &[Value::Time(time_ms)]) => Some(msg!("answer-event-at", time = Arg::Time(time_ms))),
            (Quantity::Fate, [Value::State(State::Counted)]) => Some(msg!("answer-counted")),
            (Quantity::Fate, [Value::State(State::Late)]) => Some(msg!("answer-too-late")),
            (_, []) => Some(msg!("answer-none")),
            _ => None,
        };
        let said = |message: Option<Message>| message.map(|it| proposed(scenario, &it)).unwrap_or_default();
        Answer { is: Some(reading), text: said(text), because: said(mistake.map(Mistake::correction)) }
    };
    let reveal = Step { text: proposed(scenario, &caption(run, revealed_at).brief), at: reveal_at, ..Step::default() };
    let question =
        Question { measure: measure.clone(), answers: answers.into_iter().map(answer).collect(), right, reveal };

    // A moment of the stream outlasts a change of settings, and the name of a watermark does not.
    let moment = Some(run.anchor_near_step(asked_at)).filter(|it| run.find_step(it) == Some(asked_at));
    let select = match &measure.of {
        Some(Selection::Window(_) | Selection::Pair(..)) => measure.of.clone(),
        _ => Some(Selection::Row(row)),
    };
    (question.answers.len() > 1).then(|| Step {
        text,
        at: moment.unwrap_or_else(|| run.anchor_of_step(asked_at)),
        select,
        question: Some(question.into()),
        ..Step::default()
    })
}

fn rank(value: &Value) -> i64 {
    match *value {
        Value::Number(number) => (number * 1000.0) as i64,
        Value::Time(ms) | Value::Duration(ms) | Value::Window(ms, _) => ms,
        Value::State(state) => state as i64,
    }
}

fn mistaken<'a>(
    run: &'a Run,
    measure: &'a Measure,
    reveal_at: &'a Anchor,
) -> impl Iterator<Item = (Reading, Mistake)> + 'a {
    let applies = move |mistake: &Mistake| match mistake {
        Mistake::BehindIsLate => measure.quantity == Quantity::Fate,
        Mistake::OldEventIgnored | Mistake::TouchingStaysApart => measure.quantity == Quantity::Result,
        Mistake::StartsAfresh | Mistake::EdgeLeftOut | Mistake::BoundsSwapped => {
            measure.quantity != Quantity::Watermark
        }
        Mistake::EndInside => measure.quantity != Quantity::Watermark,
        // Whoever expects a late event to count has usually gone by its event time.
        Mistake::ArrivalForEventTime => !matches!(measure.quantity, Quantity::FiredBy | Quantity::Fate),
        Mistake::LatenessPostpones => measure.quantity != Quantity::Watermark,
        Mistake::LatenessForgotten
        | Mistake::DelayForgotten
        | Mistake::IdlenessForgotten
        | Mistake::MaximumForMinimum => true,
    };
    Mistake::ALL.iter().copied().filter(applies).filter_map(move |mistake| {
        let imagined = run_of(&mistake.imagined(run.scenario())?).ok()?;
        let at = if matches!(measure.of, Some(Selection::Window(_))) {
            imagined.last_step()
        } else {
            imagined.find_step(reveal_at)?
        };
        let mut reading = measure.read(&imagined, at)?;
        // Its events were each moved back by a millisecond.
        if let (Mistake::EndInside, [Value::Time(time_ms)]) = (mistake, &mut reading.0[..]) {
            *time_ms += 1;
        }
        Some((reading, mistake))
    })
}

/// For where no misconception gives another answer.
fn nearby(run: &Run, measure: &Measure, right: &Reading) -> impl Iterator<Item = Reading> {
    let events = &run.scenario().events;
    let values: Vec<Value> = match (measure.quantity, right.0.first().copied()) {
        (Quantity::Fate, _) => vec![Value::State(State::Counted), Value::State(State::Late)],
        (Quantity::Paired, _) => vec![Value::State(State::Paired), Value::State(State::Apart)],
        (Quantity::FiredBy, _) => run.arrival_order().iter().rev().map(|&id| Value::Time(events.time_ms(id))).collect(),
        (_, Some(Value::Number(number))) => vec![Value::Number(number + 1.0), Value::Number(number - 1.0)],
        (_, Some(Value::Window(start_ms, end_ms))) => vec![Value::Window(end_ms, 2 * end_ms - start_ms)],
        (_, Some(Value::Time(time_ms))) if time_ms.checked_abs().is_some_and(|it| it < i64::MAX) => {
            vec![Value::Time(time_ms + SECOND_MS), Value::Time(time_ms - SECOND_MS)]
        }
        (Quantity::Watermark, _) => vec![Value::Time(0)],
        (Quantity::Windows, _) => {
            run.stage(0_u8).windows().iter().map(|it| Value::Window(it.bounds.start_ms, it.bounds.end_ms)).collect()
        }
        _ => vec![Value::Number(1.0)],
    };
    values.into_iter().map(|value| Reading(vec![value]))
}
