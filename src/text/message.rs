//! A sentence as data: which one, and with which values.

use std::{cell::RefCell, collections::BTreeSet};

use serde::{Deserialize, Deserializer, Serialize};

/// A value in a message. Its kind decides how it is written and stressed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arg {
    /// Shown as it is, and never read as markup.
    Text(String),
    /// An event's key. The empty key gets a name.
    Key(String),
    /// The only kind on which a message can choose a plural.
    Count(u64),
    Number(f64),
    Duration(i64),
    Time(i64),
    Watermark(i64),
    /// `[start, end)`
    Window(i64, i64),
    Message(Box<Message>),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Message {
    pub id: &'static str,
    pub args: Vec<(&'static str, Arg)>,
}

/// For messages from a worker. Ids and names are literals of this program, so there are few to keep.
impl<'de> Deserialize<'de> for Message {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        thread_local! {
            static LITERALS: RefCell<BTreeSet<&'static str>> = RefCell::default();
        }
        let keep = |text: String| {
            LITERALS.with_borrow_mut(|literals| {
                let literal = literals.get(text.as_str()).copied().unwrap_or_else(|| text.leak());
                literals.insert(literal);
                literal
            })
        };
        let (id, args) = <(String, Vec<(String, Arg)>)>::deserialize(deserializer)?;
        Ok(Self { id: keep(id), args: args.into_iter().map(|(name, arg)| (keep(name), arg)).collect() })
    }
}

/// `msg!("caption-fired", window = Arg::Window(0, 5000), events = 3_usize)`
///
/// The id is a literal so that a test can check every use against the files of every language.
macro_rules! msg {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::Message { id: $id, args: vec![$((stringify!($name), $crate::text::Arg::from($value))),*] }
    };
}
pub(crate) use msg;

impl From<&str> for Arg {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Arg {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<u32> for Arg {
    fn from(count: u32) -> Self {
        Self::Count(count.into())
    }
}

impl From<u64> for Arg {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<usize> for Arg {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}

impl From<f64> for Arg {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<Message> for Arg {
    fn from(message: Message) -> Self {
        Self::Message(Box::new(message))
    }
}
