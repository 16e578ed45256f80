//! What an expression of the program stands for.

use std::rc::Rc;

use crate::{
    reader::{
        amount::{Amount, Unknown},
        flow::{Step, Strategy},
        key::KeyFields,
        remark::Fault,
        sql::Relation,
        text::Text,
        tokens::{Node, Span},
    },
    scenario::{Evictor, Setting, Trigger},
};

pub type Code<'a> = &'a [Node<'a>];
pub type ScopeId = usize;
/// Each by the constructor of its [`Setting`].
pub type Amounts = Vec<(fn(usize) -> Setting, Result<Amount, Fault>)>;

#[derive(Clone)]
pub enum Value<'a> {
    Open(Open<'a>),
    Truth(bool),
    Number(Amount),
    Fraction(f64),
    Duration(Amount),
    Text(Text),
    List(Rc<Vec<Value<'a>>>),
    Function(Function<'a>),
    Object(Rc<Object<'a>>),
    Strategy(Box<Strategy>),
    Assigner(Box<Step>, Amounts),
    Trigger(Trigger, Amounts),
    Evictor(Evictor, Amounts),
    Stream(Box<Stream<'a>>),
}

/// What the text does not define: a class of Flink's, an argument, the result of a call.
#[derive(Clone)]
pub struct Open<'a> {
    pub unknown: Unknown,
    /// The last part of a dotted name. Empty for any other expression.
    pub word: &'a str,
    /// An answer would stand for all of it, so the variable that takes it may lend its name.
    pub is_nameless: bool,
}

#[derive(Clone, Copy)]
pub struct Function<'a> {
    pub name: &'a str,
    pub parameters: Code<'a>,
    pub body: Code<'a>,
    pub scope: ScopeId,
}

pub struct Object<'a> {
    pub class: &'a str,
    pub arguments: Vec<Argument<'a>>,
    /// Of an anonymous class.
    pub body: Option<Code<'a>>,
    pub scope: ScopeId,
    pub at: Span,
}

/// A stream or a table.
#[derive(Clone, Default)]
pub struct Stream<'a> {
    pub relation: Relation,
    pub key: Option<Key>,
    /// What a table's `groupBy` has named, until its `select`.
    pub grouping: Option<Key>,
    /// A tuple's position that a `map` has filled with a literal. Keying by it makes one key.
    pub constant_field: Option<String>,
    /// The method that began a join which is not yet complete.
    pub joining: Option<&'a str>,
}

#[derive(Clone, Default)]
pub struct Key {
    pub fields: KeyFields,
    pub is_constant: bool,
}

#[derive(Clone)]
pub struct Argument<'a> {
    pub keyword: Option<&'a str>,
    pub value: Value<'a>,
    pub code: Code<'a>,
}

pub struct Call<'a> {
    pub name: &'a str,
    /// The name in lower case and without underscores, as it is in every language.
    pub method: String,
    pub arguments: Vec<Argument<'a>>,
    /// From the name on.
    pub at: Span,
    /// From the start of what it is called on.
    pub whole: Span,
}

impl<'a> Value<'a> {
    pub fn stream(stream: Stream<'a>) -> Self {
        Self::Stream(Box::new(stream))
    }

    /// The name of its class, or the name that it goes by.
    pub fn word(&self) -> &'a str {
        match self {
            Self::Open(open) => open.word,
            Self::Object(object) => object.class,
            Self::Function(function) => function.name,
            _ => "",
        }
    }

    pub fn string(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(&text.string) } else { None }
    }

    /// About how much work a copy takes.
    pub fn weight(&self) -> usize {
        match self {
            Self::Text(text) => text.weight(),
            Self::Stream(stream) => stream.relation.flow.weight(),
            _ => 1,
        }
    }
}

impl Open<'_> {
    /// It has gone into a larger value, which an answer would not stand for.
    pub fn passed_on(self) -> Self {
        Self { word: "", is_nameless: false, ..self }
    }
}

impl<'a> Call<'a> {
    /// `methods` has spaces between them.
    pub fn is(&self, methods: &str) -> bool {
        methods.split(' ').any(|method| method == self.method)
    }

    pub fn value(&self, position: usize) -> Option<&Value<'a>> {
        self.arguments.get(position).map(|argument| &argument.value)
    }

    pub fn streams(&self) -> impl Iterator<Item = Stream<'a>> {
        self.arguments
            .iter()
            .filter_map(|it| if let Value::Stream(stream) = &it.value { Some((**stream).clone()) } else { None })
    }
}
