//! The small parts of a statement: intervals, counts, columns and aggregates.

use super::catalog::Script;
use crate::{
    reader::{
        amount::{Amount, Spelling, unit_ms},
        flow::Flow,
        key::KeyFields,
        remark::Fault,
        tokens::{Kind, Node, Span, by_commas, span_of},
    },
    scenario::{Aggregate, Named},
    text::{DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS},
};

/// A hole among the nodes is the likely cause, and can be asked for.
pub fn unreadable(script: &Script<'_>, nodes: &[Node<'_>]) -> Fault {
    let (code, at) = (script.code(nodes), script.at(nodes));
    script.job.hole_in(code, at).map_or_else(|| Fault::unsupported(at, code), |unknown| unknown.fault())
}

/// `INTERVAL '5' MINUTE`, `INTERVAL '1:30' MINUTE TO SECOND`, or one of those times a number.
pub fn interval(script: &Script<'_>, nodes: &[Node<'_>]) -> Result<Amount, Fault> {
    let at = script.at(nodes);
    match nodes {
        [group] if group.kind == Kind::Round => return interval(script, &group.inside),
        [minus, rest @ ..] if minus.is("-") && rest.first().is_some_and(|it| it.is("interval")) => {
            return Ok(Amount::fixed(interval(script, rest)?.value.saturating_neg(), at));
        }
        [factor, times, rest @ ..] | [rest @ .., times, factor]
            if times.is("*") && factor.kind == Kind::Number && rest.len() < 8 =>
        {
            return Ok(Amount::fixed(
                (interval(script, rest)?.value as f64 * factor.number().unwrap_or(1.0)) as i64,
                at,
            ));
        }
        _ => {}
    }
    let value_ms = literal_ms(nodes).ok_or_else(|| unreadable(script, nodes))?;
    let mut amount = Amount::fixed(value_ms, at);
    if let [_, number, unit] = nodes
        && let (Some(unit_ms), Kind::Text) = (unit_ms(unit.text), number.kind)
    {
        let digits = script.unquoted(std::slice::from_ref(number));
        let whole = Span { start: 0, end: digits.string.len() };
        let fits = digits.is_as_written(whole) && !script.text.is_as_written(span_of(nodes));
        amount.spellings.extend(fits.then(|| (digits.origin(whole), Spelling::Number(unit_ms))));
    }
    amount.spellings.extend(script.text.is_as_written(span_of(nodes)).then_some((at, Spelling::Interval)));
    Ok(amount)
}

fn literal_ms(nodes: &[Node<'_>]) -> Option<i64> {
    let (sign, nodes) = match nodes.split_first().filter(|(first, _)| first.is("interval"))?.1 {
        [minus, rest @ ..] if minus.is("-") => (-1.0, rest),
        rest => (1.0, rest),
    };
    let [number, unit, rest @ ..] = nodes else { return None };
    rest.iter().all(|node| node.is("to") || node.kind == Kind::Round || unit_ms(node.text).is_some()).then_some(())?;
    let written = if number.kind == Kind::Text { number.content().0.trim() } else { number.text };
    let (sign, written) = written.strip_prefix('-').map_or((sign, written), |rest| (-sign, rest));
    let first_ms = unit_ms(unit.text)?;
    let mut units_ms =
        [first_ms].into_iter().chain([DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS].into_iter().filter(|&it| it < first_ms));
    let parts = written.split([' ', ':']).map(|part| Some(part.parse::<f64>().ok()? * units_ms.next()? as f64));
    Some((sign * parts.sum::<Option<f64>>()?).round() as i64)
}

pub fn count(script: &Script<'_>, nodes: &[Node<'_>]) -> Result<Amount, Fault> {
    let value = if let [only] = nodes { only.number() } else { None };
    Ok(Amount::new(value.ok_or_else(|| unreadable(script, nodes))? as i64, script.at(nodes), Spelling::Number(1)))
}

/// `name` or `table.name`, as the table and the name.
pub fn column<'a>(nodes: &[Node<'a>]) -> Option<(Option<&'a str>, &'a str)> {
    match nodes {
        [group] if group.kind == Kind::Round => column(&group.inside),
        [name] => Some((None, name.word()?)),
        [table, dot, name] if dot.is(".") => Some((table.word(), name.word()?)),
        _ => None,
    }
}

/// The source's fields behind some terms, which together are a key.
pub fn key_of<'n, 'a: 'n>(script: &Script<'_>, flow: &Flow, terms: impl Iterator<Item = &'n [Node<'a>]>) -> KeyFields {
    let mut key = KeyFields::default();
    for term in terms {
        let KeyFields { paths, computed_at } = KeyFields::of(term, script.at(term), true);
        key.computed_at = key.computed_at.or(computed_at);
        for path in paths {
            let is_named = |alias: &str| path.rsplit('.').next().is_some_and(|last| last.eq_ignore_ascii_case(alias));
            let aliased = flow.fields.aliases.iter().rfind(|(alias, _)| is_named(alias));
            key.add(aliased.map_or_else(|| KeyFields::named([path.clone()].into_iter()), |(_, fields)| fields.clone()));
        }
    }
    key
}

/// A column with intervals added to it or taken from it.
pub struct Shifted<'a> {
    pub column: (Option<&'a str>, &'a str),
    /// Each with its sign.
    pub shifts: Vec<(i64, Result<Amount, Fault>)>,
}

pub fn shifted<'a>(script: &Script<'_>, nodes: &[Node<'a>]) -> Option<Shifted<'a>> {
    match nodes {
        [group] if group.kind == Kind::Round => return shifted(script, &group.inside),
        // Blink's dialect, in milliseconds.
        [function, group] if function.is("withoffset") => {
            let [time, delay] = Vec::from_iter(by_commas(&group.inside))[..] else { return None };
            return Some(Shifted { column: column(time)?, shifts: vec![(-1, count(script, delay))] });
        }
        [function, group] if function.is("timestampadd") => {
            let [[unit], amount, time] = Vec::from_iter(by_commas(&group.inside))[..] else { return None };
            let amount_ms =
                script.code(amount).replace(' ', "").parse::<i64>().ok()?.saturating_mul(unit_ms(unit.text)?);
            return Some(Shifted {
                column: column(time)?,
                shifts: vec![(1, Ok(Amount::fixed(amount_ms, script.at(nodes))))],
            });
        }
        _ => {}
    }
    let mut terms = nodes.chunk_by(|last, next| !next.is_any("+ -") || last.is_any("interval + -"));
    let column = column(terms.next()?)?;
    let shift = |term: &[Node<'_>]| (if term[0].is("-") { -1 } else { 1 }, interval(script, &term[1..]));
    Some(Shifted { column, shifts: terms.map(shift).collect() })
}

impl Shifted<'_> {
    /// It can be changed in its place only if it is one interval.
    pub fn total(&self, sign: i64) -> Result<Option<Amount>, Fault> {
        let mut total: Option<Amount> = None;
        for (own_sign, shift) in &self.shifts {
            let (shift, sign) = (shift.clone()?, own_sign * sign);
            let value = shift.value.saturating_mul(sign);
            total = Some(match total {
                None if sign > 0 => shift,
                None => Amount::fixed(value, shift.at),
                Some(before) => Amount::fixed(before.value.saturating_add(value), before.at),
            });
        }
        Ok(total)
    }
}

pub fn aggregate_named(name: &str) -> Option<Aggregate> {
    Aggregate::from_name(&name.to_ascii_lowercase()).filter(|&it| it != Aggregate::Distinct)
}

/// Each call of an aggregate function, with its argument and what follows it.
pub fn aggregates<'n, 'a>(nodes: &'n [Node<'a>], found: &mut Vec<(Aggregate, &'n [Node<'a>])>) {
    for (at, node) in nodes.iter().enumerate() {
        match (node.word().and_then(aggregate_named), nodes.get(at + 1).filter(|next| next.kind == Kind::Round)) {
            (Some(Aggregate::Count), Some(call)) if call.inside.first().is_some_and(|it| it.is("distinct")) => {
                found.push((Aggregate::Distinct, &nodes[at..]));
            }
            (Some(aggregate), Some(_)) => found.push((aggregate, &nodes[at..])),
            _ => aggregates(&node.inside, found),
        }
    }
}

/// The parts of a condition that `AND` joins. That of a `BETWEEN` stays in its part.
pub fn conjuncts<'n, 'a>(nodes: &'n [Node<'a>]) -> Vec<&'n [Node<'a>]> {
    let mut is_in_between = false;
    let parts = nodes.split(|node| {
        is_in_between |= node.is("between");
        node.is("and") && !std::mem::take(&mut is_in_between)
    });
    let opened = |part: &'n [Node<'a>]| match part {
        [group] if group.kind == Kind::Round => conjuncts(&group.inside),
        _ => vec![part],
    };
    parts.flat_map(opened).filter(|part| !part.is_empty()).collect()
}

/// Each comparison that a part of a condition makes, as its left side, its sign and its right side.
pub fn comparisons<'n, 'a>(part: &'n [Node<'a>]) -> Vec<(&'n [Node<'a>], &'a str, &'n [Node<'a>])> {
    let Some(at) = part.iter().position(|node| node.is_any("between < <= > >= =")) else { return Vec::new() };
    let (left, right) = (&part[..at], &part[at + 1..]);
    match right.iter().position(|node| node.is("and")) {
        Some(and) => vec![(left, ">=", &right[..and]), (left, "<=", &right[and + 1..])],
        None => vec![(left, part[at].text, right)],
    }
}
