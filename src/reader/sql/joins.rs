//! Tells which of Flink's joins two tables and a condition make.

use super::{
    catalog::Script,
    relation::Relation,
    terms::{column, comparisons, conjuncts, key_of, shifted},
};
use crate::{
    reader::{
        amount::Amount,
        flow::Step,
        remark::{Fault, Mark, shortened},
        tokens::{Node, Span},
    },
    scenario::{Api, Join, Setting, Stage, Windows},
    text::msg,
};

/// A table in a `FROM` clause.
pub struct Item<'a> {
    pub relation: Relation,
    pub names: Vec<&'a str>,
    /// The column after `FOR SYSTEM_TIME AS OF`.
    pub as_of: Option<&'a str>,
    pub at: Span,
}

impl Item<'_> {
    fn has(&self, (table, name): (Option<&str>, &str)) -> bool {
        let time = self.relation.flow.inputs[0].strategy.as_ref().and_then(|it| it.time.name.as_deref());
        table.map_or(time.is_some_and(|it| it.eq_ignore_ascii_case(name)), |table| {
            self.names.iter().any(|it| it.eq_ignore_ascii_case(table))
        })
    }
}

pub fn join<'a>(
    script: &mut Script<'_>,
    mut left: Item<'a>,
    mut right: Item<'a>,
    kind: Join,
    conditions: [&[Node<'_>]; 2],
) -> Item<'a> {
    let parts: Vec<_> = conditions.into_iter().flat_map(conjuncts).flat_map(comparisons).collect();
    let is_key = |side| column(side).is_some_and(|(_, name)| !left.relation.is_window_column(name));
    let equalities = parts.iter().filter(|it| it.1 == "=" && is_key(it.0) && is_key(it.2));
    let keys = key_of(script, &left.relation.flow, equalities.map(|it| it.0));
    let (at, name) = (right.at, shortened(right.names.first().copied().unwrap_or("JOIN")));
    let is_lookup = right
        .as_of
        .is_some_and(|time| left.relation.flow.is_processing_time(time) || time.eq_ignore_ascii_case("proctime"));
    let mut step = Step { is_of_table: true, ..Step::new(Stage::new(Windows::TemporalJoin), at) };
    let windows = match (left.relation.window.take(), &right.relation.window) {
        _ if is_lookup => None,
        _ if right.as_of.is_some() => Some(Windows::TemporalJoin),
        (Some(own), Some(other)) if own.stage == other.stage && own.stage.windows.suits_window_join() => {
            step = own;
            // Both sides state the window, so it cannot be changed in one place.
            step.amounts.iter_mut().for_each(|(_, amount)| amount.spellings.clear());
            Some(step.stage.windows)
        }
        (own, _) => {
            left.relation.window = own;
            bounds(script, &mut left, &right, &parts, &mut step)
        }
    };
    let flow = &mut left.relation.flow;
    match windows {
        None if is_lookup => {
            flow.remark(Mark::LeftOut, at, msg!("reader-lookup-join", table = name));
            script.job.amend(flow);
            script.job.passed_by = Some(Fault::unsupported(at, "JOIN … FOR SYSTEM_TIME AS OF PROCTIME()"));
        }
        None if !flow.steps.is_empty() => {
            for side in [flow, &mut right.relation.flow] {
                side.remark(Mark::LeftOut, at, msg!("reader-later-join", table = name.as_str()));
                script.job.amend(side);
            }
        }
        None => {
            flow.fail(Fault::at(at, msg!("reader-regular-join", table = name)));
            script.job.record(flow);
        }
        Some(windows) => {
            flow.fields.key = keys;
            flow.absorb(right.relation.flow, at, "JOIN");
            flow.push(Step { stage: Stage { windows, join: Some(kind), ..step.stage }, ..step });
            script.job.record(flow);
        }
    }
    left.names.extend(right.names.into_iter().take(usize::from(left.names.len() < 9)));
    left
}

/// `None` unless the right time less the left is bounded on both sides.
fn bounds(
    script: &Script<'_>,
    left: &mut Item<'_>,
    right: &Item<'_>,
    parts: &[(&[Node<'_>], &str, &[Node<'_>])],
    step: &mut Step,
) -> Option<Windows> {
    let (mut lower, mut upper) = (None::<Result<Amount, Fault>>, None::<Result<Amount, Fault>>);
    for &(one, sign, other) in parts.iter().filter(|(_, sign, _)| *sign != "=") {
        let (Some(one), Some(other)) = (shifted(script, one), shifted(script, other)) else { continue };
        let is_right = |column| right.has(column) && !left.has(column);
        let is_left = |column| left.has(column) && !right.has(column);
        // As: the right time, the sign, the left time + a bound.
        let (of_right, of_left, is_upper) =
            match (is_right(one.column) || is_left(other.column), is_left(one.column) || is_right(other.column)) {
                (true, false) => (one, other, sign.starts_with('<')),
                (false, true) => (other, one, sign.starts_with('>')),
                _ => continue,
            };
        if left.relation.flow.is_processing_time(of_left.column.1) {
            left.relation.flow.fail(Fault::unsupported(step.at, "JOIN … BETWEEN PROCTIME()"));
        }
        let nudge_ms = if sign.ends_with('=') {
            0
        } else if is_upper {
            -1
        } else {
            1
        };
        let bound = of_left.total(1).and_then(|added| {
            let mut terms: Vec<_> = added.into_iter().chain(of_right.total(-1)?).collect();
            let value = terms.iter().fold(nudge_ms, |sum: i64, term| sum.saturating_add(term.value));
            let at = terms.first().map_or(step.at, |term| term.at);
            Ok(terms.pop().filter(|only| terms.is_empty() && only.value == value).unwrap_or(Amount::fixed(value, at)))
        });
        let slot = if is_upper { &mut upper } else { &mut lower };
        let is_looser = |new: &Amount, old: &Amount| (new.value > old.value) == is_upper;
        if !matches!((&bound, &*slot), (Ok(new), Some(Ok(old))) if is_looser(new, old)) {
            *slot = Some(bound);
        }
    }
    let (flow, (lower, upper)) = (&mut left.relation.flow, lower.zip(upper)?);
    let (lower_ms, upper_ms) = (flow.take(step, Setting::Lower, lower), flow.take(step, Setting::Upper, upper));
    Some(Windows::IntervalJoin { lower_ms, upper_ms, api: Api::Sql })
}
