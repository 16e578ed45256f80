//! Which of the user's events are a join's left side. Names settle it where the code has the same ones.

use super::{job::Job, names::plain, remark::Fault};
use crate::{scenario::Scenario, text::msg};

const LEFT: &str = "left";

/// With the left side as source 0. Named sides take the code's names, so that they turn round with an edited join.
pub fn with_sides(events: &Scenario, in_code: Option<&[String; 2]>, job: &Job) -> Result<Scenario, Fault> {
    let is_named = |source: usize, side: usize| {
        events.source_names.get(source).zip(in_code).is_some_and(|(name, in_code)| plain(name) == plain(&in_code[side]))
    };
    let (is_straight, is_crossed) = (is_named(0, 0) || is_named(1, 1), is_named(0, 1) || is_named(1, 0));
    let must_swap = match (&events.source_names[..], job.answer(LEFT)) {
        _ if events.sources != 2 => return Err(msg!("reader-needs-sides", sources = events.sources).into()),
        _ if is_straight != is_crossed => is_crossed,
        _ if events.is_join() => false,
        ([one, other], Some(answer)) if answer == one || answer == other => answer == other,
        ([one, other], _) => {
            let message = msg!("reader-which-side", one = one.as_str(), other = other.as_str());
            return Err(Fault { asks: Some(LEFT.to_owned()), ..message.into() });
        }
        _ => false,
    };
    let sided = if must_swap { events.with_sides_swapped() } else { events.clone() };
    let names = in_code.filter(|_| !events.source_names.is_empty()).map_or(sided.source_names.clone(), Vec::from);
    Ok(Scenario { source_names: names, ..sided })
}

#[cfg(test)]
mod tests {
    use crate::{
        import::{Choice, Options, Role, import},
        reader::{Request, read},
        run::simulate,
    };

    const CODE: &str = "first.keyBy(o -> o.id).intervalJoin(second.keyBy(i -> i.id))
        .between(Duration.ZERO, Duration.ofMinutes(10)).process(new Pairs());";

    fn imported(source: Choice) -> crate::scenario::Scenario {
        let mut options = Options::default();
        options.columns[Role::Source as usize] = source;
        import("topic,key,time\norders,a,1700000000\ninvoices,a,1700000060\n", &options, &mut |_| {}).1.unwrap()
    }

    #[test]
    fn sides_with_names_are_asked_for_and_one_side_is_refused() {
        let outcome = |source: Choice, answer: &str| {
            let events = imported(source);
            let request =
                Request { code: CODE.into(), answers: vec![("left".into(), answer.into())], ..Request::default() };
            let (reading, scenario) = read(&request, Some(&events));
            scenario.map(|it| simulate(&it).unwrap().summary().results).ok_or_else(|| reading.faults[0].message.id)
        };
        assert_eq!(outcome(Choice::Listed(0), ""), Err("reader-which-side"));
        assert_eq!(outcome(Choice::Listed(0), "order"), Err("reader-which-side"));
        assert_eq!(outcome(Choice::Listed(0), "orders"), Ok(1));
        assert_eq!(outcome(Choice::Listed(0), "invoices"), Ok(0));
        assert_eq!(outcome(Choice::None, ""), Err("reader-needs-sides"));
    }

    #[test]
    fn sides_follow_their_names_when_the_join_is_turned_round() {
        let table = |name| format!("CREATE TABLE {name} (id STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);");
        let sql = |from| {
            format!(
                "{} {} SELECT * FROM {from} ON o.id = i.id AND i.ts BETWEEN o.ts AND o.ts + INTERVAL '10' MINUTE;",
                table("orders"),
                table("invoices")
            )
        };
        let java = format!(
            "var orders = env.fromSource(a, WatermarkStrategy.forMonotonousTimestamps(), \"a\");\n{}",
            CODE.replace("first", "orders").replace("second", "invoices")
        );
        let mut events = imported(Choice::Listed(0));
        for (code, left) in [
            (sql("orders o JOIN invoices i"), "orders"),
            (sql("invoices i JOIN orders o"), "invoices"),
            (java, "orders"),
        ] {
            events = read(&Request { code, ..Request::default() }, Some(&events)).1.unwrap();
            assert_eq!((&*events.source_names[0], simulate(&events).unwrap().summary().results), (left, 1));
        }
    }
}
