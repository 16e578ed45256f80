//! The tables and views that have been declared, and the script that is being read.

use std::collections::BTreeMap;

use super::relation::Relation;
use crate::reader::{
    job::Job,
    text::Text,
    tokens::{Kind, Node, Span, span_of},
};

#[derive(Default)]
pub struct Catalog(BTreeMap<String, Relation>);

pub struct Script<'s> {
    pub text: &'s Text,
    pub job: &'s mut Job,
    pub catalog: &'s mut Catalog,
    /// Of queries within queries.
    pub depth: usize,
}

impl Catalog {
    pub fn insert(&mut self, name: &str, relation: Relation) {
        self.0.insert(name.to_lowercase(), relation);
    }

    /// One that is declared elsewhere is known by nothing but its name.
    pub fn get(&self, name: &str) -> Relation {
        let mut relation: Relation = self.0.get(&name.to_lowercase()).cloned().unwrap_or_default();
        relation.flow.name_input(name);
        relation
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

impl Script<'_> {
    /// Where those nodes stand in the pasted text.
    pub fn at(&self, nodes: &[Node<'_>]) -> Span {
        self.text.origin(span_of(nodes))
    }

    pub fn code(&self, nodes: &[Node<'_>]) -> &str {
        let Span { start, end } = span_of(nodes);
        &self.text.string[start..end]
    }

    pub fn unquoted(&self, nodes: &[Node<'_>]) -> Text {
        let Span { start, end } = match nodes {
            [only] if only.kind == Kind::Text => {
                let (content, start) = only.content();
                Span { start, end: start + content.len() }
            }
            _ => span_of(nodes),
        };
        let mut part = Text::default();
        part.push_part(self.text, start, end);
        part
    }
}
