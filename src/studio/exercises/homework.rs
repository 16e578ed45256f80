//! A homework as its link has it, and a student's answers as the code that they hand in. Both formats are frozen.

use std::fmt;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};

use super::{exercise::Exercise, streams::Idea};
use crate::{
    scenario::{Named, fingerprint},
    text::plain_typing,
};

pub const MOST_QUESTIONS: u8 = 30;
pub const CODE_PREFIX: &str = "TM1-";
const MOST_NAME_CHARACTERS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Homework {
    /// One bit for each idea, from the first. All eight are taken, so a ninth idea needs a new form of link and code.
    ideas: u8,
    pub questions: u8,
    /// It makes this homework's streams differ from those of another with the same choices.
    pub number: u32,
}

/// What seeds a student's streams: their name, whatever its case, width and spacing.
pub fn plain_name(typed: &str) -> String {
    let name = plain_typing(typed).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    name.chars().filter(|it| !it.is_control()).take(MOST_NAME_CHARACTERS).collect()
}

impl Homework {
    pub fn new(ideas: &[Idea], questions: u8, number: u32) -> Option<Self> {
        Self { ideas: ideas.iter().fold(0, |bits, &idea| bits | 1 << idea as u8), questions, number }.checked()
    }

    fn checked(self) -> Option<Self> {
        Some(self).filter(|it| it.ideas > 0 && (1..=MOST_QUESTIONS).contains(&it.questions))
    }

    /// A link that is cut short fails its last part, and does not become another homework.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = text.split('-');
        let homework = Self {
            ideas: parts.next()?.parse().ok()?,
            questions: parts.next()?.parse().ok()?,
            number: parts.next()?.parse().ok()?,
        };
        homework.checked().filter(|it| it.to_string() == text)
    }

    pub fn ideas(self) -> Vec<Idea> {
        Idea::ALL.iter().copied().filter(|&idea| self.ideas >> idea as u8 & 1 == 1).collect()
    }

    fn bytes(self) -> impl Iterator<Item = u8> {
        [self.ideas, self.questions].into_iter().chain(self.number.to_be_bytes())
    }

    /// The ideas take turns.
    pub fn exercise(self, name: &str, position: u8) -> Exercise {
        let (ideas, seed) =
            (self.ideas(), fingerprint(self.bytes().chain([position]).chain(plain_name(name).into_bytes())));
        Exercise::new(ideas[usize::from(position) % ideas.len()], seed >> 8)
    }
}

impl fmt::Display for Homework {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}-{}-{}-{:02}", self.ideas, self.questions, self.number, fingerprint(self.bytes()) % 100)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct HandIn {
    pub homework: Homework,
    /// As it was typed.
    pub name: String,
    /// In the order of the questions. It is shorter while some are open.
    pub answers: Vec<i8>,
}

impl HandIn {
    pub fn new(homework: Homework, name: &str) -> Self {
        Self { homework, name: name.trim().chars().take(MOST_NAME_CHARACTERS).collect(), answers: Vec::new() }
    }

    pub fn code(&self) -> String {
        let answers = [self.answers.len() as u8].into_iter().chain(self.answers.iter().map(|&it| it as u8));
        let mut bytes: Vec<u8> = self.homework.bytes().chain(answers).chain(self.name.bytes()).collect();
        bytes.extend(fingerprint(bytes.clone()).to_be_bytes());
        format!("{CODE_PREFIX}{}", URL_SAFE_NO_PAD.encode(bytes))
    }

    /// `None` if it is damaged.
    pub fn parse(code: &str) -> Option<Self> {
        let bytes = URL_SAFE_NO_PAD.decode(code.strip_prefix(CODE_PREFIX)?).ok()?;
        let (body, _) =
            bytes.split_last_chunk().filter(|(body, check)| fingerprint(body.to_vec()).to_be_bytes() == **check)?;
        let (&[ideas, questions, ref number @ .., answered], rest) = body.split_first_chunk::<7>()?;
        let (answers, name) = rest.split_at_checked(answered.into()).filter(|_| answered <= questions)?;
        let homework = Homework { ideas, questions, number: u32::from_be_bytes(*number) }.checked()?;
        Some(Self {
            homework,
            name: String::from_utf8(name.to_vec()).ok()?,
            answers: answers.iter().map(|&it| it as i8).collect(),
        })
    }
}
