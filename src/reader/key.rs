//! The fields that an expression puts together, as a key does: `e.seller.id`, `Tuple2.of(e.shop, e.region)` or
//! `CONCAT(shop, region)`.

use super::{
    names::field_named,
    tokens::{Kind, Node, Span, by_commas},
};

const MOST_FIELDS: usize = 12;
/// These keep different fields apart, so the result groups events as the fields do.
const JOINING: &str = "of format join concat concat_ws valueOf str int toString parseLong parseInt cast";
/// These give the field itself, in another type.
const CONVERTING: &str = "toString toLong toInt longValue intValue trim asText asLong asInt";

#[derive(Clone, Debug, Default)]
pub struct KeyFields {
    /// Each is a name, or names with dots between them. A tuple's position counts from 1.
    pub paths: Vec<String>,
    /// Where a part of the key is worked out in some other way, as `e.id % 2` is. That part has no path.
    pub computed_at: Option<Span>,
}

impl KeyFields {
    pub fn named(paths: impl Iterator<Item = String>) -> Self {
        Self { paths: paths.take(MOST_FIELDS).collect(), computed_at: None }
    }

    /// In a program, a path starts from a variable. In SQL, its first word is a column already, or a table.
    pub fn of(expression: &[Node<'_>], at: Span, is_sql: bool) -> Self {
        let mut walk = Walk { is_sql, paths: Vec::new() };
        match walk.expression(expression).filter(|()| !walk.paths.is_empty()) {
            Some(()) => Self::named(walk.paths.into_iter()),
            None => Self { paths: Vec::new(), computed_at: Some(at) },
        }
    }

    pub fn add(&mut self, other: Self) {
        self.paths.extend(other.paths);
        self.paths.truncate(MOST_FIELDS);
        self.computed_at = self.computed_at.or(other.computed_at);
    }

    pub fn is_empty(&self) -> bool {
        self.paths.is_empty() && self.computed_at.is_none()
    }
}

/// Each method gives `None` at anything that does more than put fields together.
struct Walk {
    is_sql: bool,
    paths: Vec<String>,
}

impl Walk {
    fn expression(&mut self, mut nodes: &[Node<'_>]) -> Option<()> {
        while let Some((first, rest)) = nodes.split_first() {
            nodes = rest;
            match first.kind {
                // The type of a cast follows.
                Kind::Word if first.is("as") => break,
                Kind::Word if first.is("new") => {}
                Kind::Word => nodes = self.chain(first.word()?, rest)?,
                Kind::Round | Kind::Square | Kind::Curly | Kind::Text => self.expression(&first.inside)?,
                // Those of `Tuple2<String, String>` too.
                _ => first.is_any(", + || ; < > <>").then_some(())?,
            }
        }
        Some(())
    }

    /// Takes a word with the fields and calls that follow it, and gives what is left.
    fn chain<'n, 'a>(&mut self, root: &str, mut nodes: &'n [Node<'a>]) -> Option<&'n [Node<'a>]> {
        let is_class =
            !self.is_sql && root.starts_with(char::is_uppercase) && !nodes.first().is_some_and(|it| it.is("::"));
        let (mut path, mut arguments) = (Vec::from_iter(self.is_sql.then(|| root.to_owned())), None);
        while arguments.is_none() {
            nodes = match nodes {
                [index, rest @ ..]
                    if !self.is_sql
                        && !is_class
                        && let Some(name) = name_in(index) =>
                {
                    path.push(name);
                    rest
                }
                [call, rest @ ..] if call.kind == Kind::Round => {
                    (is_class || JOINING.split(' ').any(|it| it.eq_ignore_ascii_case(root))).then_some(())?;
                    (path, arguments) = (Vec::new(), Some(call));
                    rest
                }
                [dot, name, call, rest @ ..] if dot.is(".") && call.kind == Kind::Round && !call.inside.is_empty() => {
                    match name_in(call).filter(|_| ["get", "opt", "path"].iter().any(|it| name.text.starts_with(it))) {
                        Some(field) => path.push(field),
                        None => arguments = Some(name.is_any(JOINING).then_some(call)?),
                    }
                    rest
                }
                [dot, name, rest @ ..] if dot.is_any(". ::") => {
                    let field = if self.is_sql { name.word()?.to_owned() } else { field_named(name.word()?) };
                    path.extend((!is_class && !name.is_any(CONVERTING)).then_some(field));
                    &rest[usize::from(rest.first().is_some_and(|it| it.kind == Kind::Round))..]
                }
                _ => break,
            };
        }
        // A variable alone could hold anything.
        (is_class || arguments.is_some() || !path.is_empty()).then_some(())?;
        self.paths.extend((!path.is_empty()).then(|| path.join(".")));
        arguments.map_or(Some(()), |call| self.expression(&call.inside))?;
        Some(nodes)
    }
}

/// Of `["shop"]`, `("shop", "unknown")` or `[0]`.
fn name_in(brackets: &Node<'_>) -> Option<String> {
    match by_commas(&brackets.inside).next().filter(|_| matches!(brackets.kind, Kind::Round | Kind::Square))? {
        [text] if text.kind == Kind::Text && text.inside.is_empty() => Some(text.content().0.to_owned()),
        [position] => Some((position.number()? + 1.0).to_string()),
        _ => None,
    }
}
