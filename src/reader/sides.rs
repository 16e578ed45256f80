//! Which of the user's events are a join's left side. Only numbers and a scenario that is a join say so themselves.

use super::{job::Job, remark::Fault};
use crate::{scenario::Scenario, text::msg};

const LEFT: &str = "left";

/// With the left side as source 0.
pub fn with_sides(events: &Scenario, job: &Job) -> Result<Scenario, Fault> {
    match (&events.source_names[..], job.answer(LEFT)) {
        _ if events.is_join() => Ok(events.clone()),
        _ if events.sources != 2 => Err(msg!("reader-needs-sides", sources = events.sources).into()),
        ([left, _], Some(answer)) if answer == left => Ok(events.clone()),
        ([_, left], Some(answer)) if answer == left => Ok(events.with_sides_swapped()),
        ([one, other], _) => {
            let message = msg!("reader-which-side", one = one.as_str(), other = other.as_str());
            Err(Fault { asks: Some(LEFT.to_owned()), ..message.into() })
        }
        _ => Ok(events.clone()),
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        import::{Choice, Options, Role, import},
        reader::{Request, read},
        run::simulate,
    };

    const CODE: &str = "orders.keyBy(o -> o.id).intervalJoin(invoices.keyBy(i -> i.id))
        .between(Duration.ZERO, Duration.ofMinutes(10)).process(new Pairs());";

    #[test]
    fn sides_with_names_are_asked_for_and_one_side_is_refused() {
        let outcome = |source: Choice, answer: &str| {
            let mut options = Options::default();
            options.columns[Role::Source as usize] = source;
            let file = "topic,key,time\norders,a,1700000000\ninvoices,a,1700000060\n";
            let events = import(file, &options, &mut |_| {}).1.unwrap();
            let request = Request { code: CODE.into(), answers: vec![("left".into(), answer.into())], pipeline: None };
            let (reading, scenario) = read(&request, Some(&events));
            scenario.map(|it| simulate(&it).unwrap().summary().results).ok_or_else(|| reading.faults[0].message.id)
        };
        assert_eq!(outcome(Choice::Listed(0), ""), Err("reader-which-side"));
        assert_eq!(outcome(Choice::Listed(0), "order"), Err("reader-which-side"));
        assert_eq!(outcome(Choice::Listed(0), "orders"), Ok(1));
        assert_eq!(outcome(Choice::Listed(0), "invoices"), Ok(0));
        assert_eq!(outcome(Choice::None, ""), Err("reader-needs-sides"));
    }
}
