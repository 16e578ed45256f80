//! What the user's own functions give away: a field, an aggregate, a timer. Their logic is never followed.

use super::{
    declarations::{function, returned, statements},
    machine::Machine,
    value::{Argument, Code, Key, Object, Value},
};
use crate::{
    reader::{
        key::KeyFields,
        names::{field_named, plain, suggested_aggregate},
        remark::shortened,
        tokens::{Kind, Node, by_commas, flat, span_of},
    },
    scenario::Aggregate,
};

impl<'a> Machine<'a, '_> {
    /// `names` has spaces between them.
    pub fn method_body(&self, object: &Object<'a>, names: &str) -> Option<Code<'a>> {
        let mut methods = statements(self.class_body(object)?, self.syntax).filter_map(function);
        methods.find(|(name, ..)| names.split(' ').any(|it| it == *name)).map(|(.., body)| body)
    }

    /// The code of a function that is handed over: a lambda, an object with one of those methods, or a reference.
    pub fn function_code(&mut self, argument: &Argument<'a>, methods: &str) -> Code<'a> {
        let code = match &argument.value {
            Value::Function(function) => function.body,
            Value::Object(object) => self.method_body(object, methods).or(self.class_body(object)).unwrap_or_default(),
            _ => argument.code,
        };
        self.spend(flat(code).count());
        code
    }

    pub fn function_name(&self, argument: &Argument<'a>) -> String {
        shortened(
            Some(argument.value.word()).filter(|word| !word.is_empty()).unwrap_or(self.source(span_of(argument.code))),
        )
    }

    /// Of `keyBy(e -> e.shop)`, and of the older `keyBy("shop", "region")`.
    pub fn key(&mut self, selector: &Argument<'a>, others: &[Argument<'a>]) -> Key {
        if let Some(field) = column_named(&selector.value) {
            let others = others.iter().filter_map(|it| column_named(&it.value));
            return Key { fields: KeyFields::named([field].into_iter().chain(others)), is_constant: false };
        }
        let code = returned(self.function_code(selector, "getKey get_key"), self.syntax);
        let is_constant = is_literal(code);
        let fields =
            if is_constant { KeyFields::default() } else { KeyFields::of(code, span_of(selector.code), false) };
        Key { fields, is_constant }
    }

    /// The first position, if the function always gives a tuple that starts with the same literal.
    pub fn constant_field(&mut self, mapper: &Argument<'a>) -> Option<String> {
        let body = self.function_code(mapper, "map");
        let (tuple, maker) = returned(body, self.syntax).split_last()?;
        let is_tuple =
            tuple.kind == Kind::Round && (maker.is_empty() || maker.iter().any(|node| node.text.starts_with("Tuple")));
        let has_branches = flat(body).any(|node| node.is_any("if case switch catch except"));
        (is_tuple && !has_branches && is_literal(by_commas(&tuple.inside).next()?)).then(|| "1".to_owned())
    }

    /// From the name of a function that is handed to it, its own name, or else its code.
    pub fn aggregate_of(&mut self, argument: &Argument<'a>) -> Option<Aggregate> {
        if let Value::Object(object) = &argument.value {
            let mut handed = object.arguments.iter().filter(|it| matches!(it.value, Value::Object(_)));
            let inner = self.deeper(1, |machine| handed.find_map(|it| machine.aggregate_of(it)))?;
            if let Some(aggregate) = inner.or(suggested_aggregate(object.class)) {
                // What is named a count often counts only what it has not yet seen.
                let is_of_unseen = aggregate == Aggregate::Count && keeps_a_set(self.function_code(argument, ""));
                return Some(if is_of_unseen { Aggregate::Distinct } else { aggregate });
            }
        }
        let code = self.function_code(argument, "");
        let has = |texts| flat(code).any(|node| node.is_any(texts));
        let adds_one =
            flat(code).zip(flat(code).skip(1)).any(|(sign, one)| sign.is_any("+ +=") && one.number() == Some(1.0));
        let adds =
            flat(code).zip(flat(code).skip(1)).any(|(sign, next)| sign.is_any("+ +=") && next.kind == Kind::Word)
                && !has("collect yield")
                || has("sum +=") && !adds_one;
        let counts = adds_one || has("++ size len count estimateSize getExactSizeIfKnown");
        let found = [
            (keeps_a_set(code), Aggregate::Distinct),
            (counts && adds && has("/") || has("average avg"), Aggregate::Avg),
            (adds, Aggregate::Sum),
            (has("max maxBy"), Aggregate::Max),
            (has("min minBy"), Aggregate::Min),
            (counts, Aggregate::Count),
        ];
        found.into_iter().find(|&(is_found, _)| is_found).map(|(_, aggregate)| aggregate)
    }

    pub fn sets_timers(&mut self, argument: &Argument<'a>) -> bool {
        let is_timer = |node: &Node<'_>| node.text.starts_with("register") && plain(node.text).ends_with("timetimer");
        matches!(argument.value, Value::Object(_)) && flat(self.function_code(argument, "")).any(is_timer)
    }
}

/// A text with values put into it is none.
fn is_literal(code: Code<'_>) -> bool {
    matches!(code, [only] if only.inside.is_empty() && matches!(only.kind, Kind::Text | Kind::Number) || only.is_any("true false"))
}

fn keeps_a_set(code: Code<'_>) -> bool {
    let has = |texts| flat(code).any(|node| node.is_any(texts));
    has("HashSet toSet distinct BloomFilter")
        || flat(code).any(|node| node.text == "Set")
        || has("set") && has("contains")
}

/// Of `"price"`, or of a tuple's position, which the importer counts from 1.
pub fn column_named(value: &Value<'_>) -> Option<String> {
    match value {
        Value::Number(position) => Some(position.value.saturating_add(1).to_string()),
        Value::Text(text) => Some(field_named(&text.string)),
        _ => None,
    }
}

/// The field that an expression reads: `event.ts`, `Event::getTs`, `json.getLong("ts")`, `row[2]` or `tuple.f2`.
pub fn field_in(code: Code<'_>) -> Option<String> {
    const PLUMBING: &str = "toLong toInt toString longValue intValue trim toInstant toEpochMilli toEpochSecond getEpochSecond \
        parseLong parseInt valueOf parse toMillis SECONDS UTC split timestamp_";
    let nodes: Vec<_> = flat(code).collect();
    let field = |at: usize| match (nodes[at].kind, at.checked_sub(1).map(|before| nodes[before])) {
        (Kind::Text, _) => Some(nodes[at].content().0.to_owned())
            .filter(|it| it.starts_with(char::is_alphabetic) && !it.contains("yyyy")),
        (Kind::Number, Some(before)) if before.inside.len() == 1 => Some((nodes[at].number()? + 1.0).to_string()),
        (Kind::Word, Some(before)) if before.is_any(". ::") && !nodes[at].is_any(PLUMBING) => {
            let is_of_date =
                nodes[at].is("getTime") && at >= 3 && (nodes[at - 3].is(".") || nodes[at - 2].kind == Kind::Round);
            (!is_of_date).then(|| field_named(nodes[at].text))
        }
        _ => None,
    };
    (0..nodes.len()).rev().find_map(field)
}
