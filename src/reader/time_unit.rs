//! The unit that an expression takes a time field to be in.

use super::tokens::{Node, flat};
use crate::import::Unit;

const UNITS: [(Unit, f64, &str); 4] = [
    (Unit::Seconds, 1e3, "SECONDS"),
    (Unit::Milliseconds, 1.0, "MILLISECONDS"),
    (Unit::Microseconds, 1e-3, "MICROSECONDS"),
    (Unit::Nanoseconds, 1e-6, "NANOSECONDS"),
];

/// One of the expression's result is `result_ms` long. So `time / 1000`, handed over as milliseconds, takes the field
/// to be in microseconds. `None` if its factors give no unit.
pub fn field_unit(expression: &[Node<'_>], result_ms: f64) -> Option<Unit> {
    let nodes: Vec<_> = flat(expression).collect();
    let is_sign = |at: Option<usize>, signs| at.and_then(|at| nodes.get(at)).is_some_and(|node| node.is_any(signs));
    let factor = |at: usize| match nodes[at].number() {
        Some(number) if is_sign(at.checked_sub(1), "/ //") => 1.0 / number,
        Some(number) if is_sign(at.checked_sub(1), "*") || is_sign(Some(at + 1), "*") => number,
        _ if is_sign(Some(at + 2), "toMillis") => UNITS.iter().find(|it| nodes[at].is(it.2)).map_or(1.0, |it| it.1),
        _ => 1.0,
    };
    // What is added, such as a zone's `8 * 3600 * 1000`, does not scale the field.
    let term = (0..nodes.len()).take_while(|&at| !is_sign(Some(at), "+ -"));
    let field_ms = result_ms * term.map(factor).product::<f64>();
    UNITS.into_iter().find(|(_, unit_ms, _)| (field_ms / unit_ms - 1.0).abs() < 1e-9).map(|(unit, ..)| unit)
}

pub fn unit_ms(unit: Unit) -> Option<f64> {
    UNITS.into_iter().find(|&(own, ..)| own == unit).map(|(_, unit_ms, _)| unit_ms)
}
