//! What is known while the program is followed: its scopes, its classes, and how much work is left to spend.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::value::{Code, Function, Open, ScopeId, Stream, Value};
use crate::{
    reader::{
        amount::{Amount, Unknown},
        job::Job,
        sql::Catalog,
        text::Text,
        tokens::{Span, Syntax},
    },
    text::{Message, parse_duration},
};

/// Enough for a file of the largest size. A program that calls itself without end runs out.
const FUEL: usize = 4_000_000;
/// Of expressions and calls within each other, so that the stack holds.
const MOST_DEPTH: usize = 80;

#[derive(Default)]
pub struct Scope<'a> {
    pub variables: BTreeMap<&'a str, Value<'a>>,
    pub functions: BTreeMap<&'a str, Vec<Function<'a>>>,
    pub parent: Option<ScopeId>,
    /// What `this` and `self` mean.
    pub is_object: bool,
}

#[derive(Clone, Copy)]
pub struct Class<'a> {
    /// All between its name and its body.
    pub header: Code<'a>,
    pub body: Code<'a>,
    pub outer: ScopeId,
    /// Its constants, once they have been worked out.
    pub statics: Option<ScopeId>,
}

/// The function that is being followed.
#[derive(Default)]
pub struct Frame<'a> {
    pub scope: ScopeId,
    /// Within a branch that may or may not be taken.
    pub is_conditional: bool,
    pub returned: Option<Value<'a>>,
    pub has_ended: bool,
}

pub struct Machine<'a, 'j> {
    pub text: &'a str,
    pub syntax: Syntax,
    pub job: &'j mut Job,
    pub catalog: Catalog,
    pub scopes: Vec<Scope<'a>>,
    pub frame: Frame<'a>,
    pub classes: BTreeMap<&'a str, Class<'a>>,
    /// In the order of the text.
    pub declared: Vec<Function<'a>>,
    /// Functions by where their bodies start: those that were ever called, and those that are under way.
    pub called: BTreeSet<usize>,
    pub under_way: Vec<usize>,
    /// For a fragment that stops short: a window without its function, and SQL that nothing executes.
    pub unfinished: Option<Stream<'a>>,
    pub unexecuted: BTreeMap<&'a str, Text>,
    /// How often each word stands in the text. A name that is declared and used once stands there twice.
    pub mentions: FxHashMap<&'a str, usize>,
    pub fuel: usize,
    pub failure: Option<Message>,
    depth: usize,
}

impl<'a, 'j> Machine<'a, 'j> {
    pub fn new(text: &'a str, syntax: Syntax, job: &'j mut Job) -> Self {
        let mut mentions = FxHashMap::default();
        for word in text.split(|it: char| !it.is_alphanumeric() && it != '_') {
            *mentions.entry(word).or_default() += 1;
        }
        Self {
            text,
            mentions,
            syntax,
            job,
            catalog: Catalog::default(),
            scopes: vec![Scope::default()],
            frame: Frame::default(),
            classes: BTreeMap::new(),
            declared: Vec::new(),
            called: BTreeSet::new(),
            under_way: Vec::new(),
            unfinished: None,
            unexecuted: BTreeMap::new(),
            fuel: FUEL,
            failure: None,
            depth: 0,
        }
    }

    /// Whether there was that much left.
    pub fn spend(&mut self, fuel: usize) -> bool {
        self.fuel = self.fuel.saturating_sub(fuel);
        self.fuel > 0
    }

    /// `None` past the limits, which ends the whole reading.
    pub fn deeper<T>(&mut self, fuel: usize, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if !self.spend(if self.depth < MOST_DEPTH { fuel + 1 } else { usize::MAX }) {
            return None;
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        Some(result)
    }

    pub fn new_scope(&mut self, parent: ScopeId, is_object: bool) -> ScopeId {
        self.spend(8);
        self.scopes.push(Scope { parent: Some(parent), is_object, ..Scope::default() });
        self.scopes.len() - 1
    }

    pub fn within<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame, Frame { scope, ..Frame::default() });
        let result = work(self);
        self.frame = outer;
        result
    }

    /// The innermost scope that meets the test, from that one outwards.
    pub fn scope_where(&self, from: ScopeId, test: impl Fn(&Scope<'a>) -> bool) -> Option<ScopeId> {
        std::iter::successors(Some(from), |&scope| self.scopes[scope].parent)
            .take(MOST_DEPTH)
            .find(|&scope| test(&self.scopes[scope]))
    }

    pub fn variable(&mut self, from: ScopeId, name: &str) -> Option<Value<'a>> {
        let scope = self.scope_where(from, |scope| scope.variables.contains_key(name))?;
        let value = self.scopes[scope].variables[name].clone();
        self.spend(value.weight());
        Some(value)
    }

    /// Of several with that name, one that takes so many arguments.
    pub fn function(&self, from: ScopeId, name: &str, arguments: usize) -> Option<Function<'a>> {
        let all = &self.scopes[self.scope_where(from, |scope| scope.functions.contains_key(name))?].functions[name];
        let commas = |function: &&Function<'a>| function.parameters.iter().filter(|node| node.is(",")).count();
        all.iter()
            .take(20)
            .find(|it| commas(it) + usize::from(!it.parameters.is_empty()) == arguments)
            .or(all.last())
            .copied()
    }

    pub fn source(&self, at: Span) -> &'a str {
        self.text.get(at.start..at.end).unwrap_or_default()
    }

    pub fn open(&self, at: Span, word: &'a str) -> Value<'a> {
        Value::Open(Open { unknown: Unknown::new(self.source(at), at), word, is_nameless: true })
    }

    /// The user's answer in place of an open value, if there is one.
    pub fn answered(&self, value: Value<'a>) -> Value<'a> {
        let Value::Open(Open { unknown, .. }) = &value else { return value };
        let Some(answer) = self.job.answer(&unknown.name) else { return value };
        match (answer.parse(), answer.parse(), parse_duration(answer, 1)) {
            (Ok(number), ..) => Value::Number(Amount::fixed(number, unknown.at)),
            (_, Ok(fraction), _) => Value::Fraction(fraction),
            (.., Ok(duration_ms)) => Value::Duration(Amount::fixed(duration_ms, unknown.at)),
            _ => Value::Text(Text::new(answer, unknown.at)),
        }
    }

    /// An open value or a stream takes the name of the first variable that holds it.
    pub fn named(&self, mut value: Value<'a>, name: &str) -> Value<'a> {
        if let Value::Open(open) = &mut value
            && std::mem::take(&mut open.is_nameless)
        {
            open.unknown.name = name.to_owned();
        }
        if let Value::Stream(stream) = &mut value {
            stream.relation.flow.name_input(name);
        }
        self.answered(value)
    }
}
