//! Marks handed-in codes by making each student's exercises again.

use std::cmp::Reverse;

use super::{
    homework::{CODE_PREFIX, HandIn, Homework, plain_name},
    streams::Idea,
};
use crate::{
    explain::inert,
    scenario::Named,
    sorting::SharedSort,
    studio::mistake::Mistake,
    text::{Message, Wording, msg, plain_typing},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Student {
    pub name: String,
    /// Right answers and questions, for each of the homework's ideas.
    pub by_idea: Vec<(usize, usize)>,
    pub answered: usize,
    /// Whether the same name has another code, with other answers.
    pub is_in_doubt: bool,
}

/// One misconception in one idea, with an answer that shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Common {
    pub idea: Idea,
    /// `None`: wrong answers that no known misconception gives.
    pub mistake: Option<Mistake>,
    pub count: usize,
    pub seed: u32,
    pub answer: i8,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    Damaged { line: usize, text: String },
    OtherHomework { name: String },
    Repeated { name: String },
    Differs { name: String },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Marks {
    pub ideas: Vec<Idea>,
    pub students: Vec<Student>,
    /// The commonest first.
    pub mistakes: Vec<Common>,
    pub notes: Vec<Note>,
}

/// More than the longest name and the most answers need.
const MOST_CODE_BYTES: usize = 400;

/// Mail breaks a long code over several lines, and may quote each and put blank ones between.
const MOST_FURTHER_LINES: usize = 12;

fn is_in_code(character: char) -> bool {
    character.is_ascii_alphanumeric() || "-_".contains(character)
}

/// Undoes what chat programs do to a code: Markdown's escapes, invisible characters and other hyphens.
fn as_written(character: char) -> Option<char> {
    match character {
        '\\' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => None,
        '\u{2010}'..='\u{2013}' => Some('-'),
        other => Some(other),
    }
}

/// The code that a word starts, and how many of the next lines it takes. Its check tells where it ends, and that it is
/// whole even if its prefix has been cut or autocorrected.
fn code_from(word: &str, next_lines: &[String]) -> Option<(HandIn, usize)> {
    let parse = |text: &str| {
        (0..=CODE_PREFIX.len()).find_map(|start| HandIn::parse(&format!("{CODE_PREFIX}{}", text.get(start..)?)))
    };
    let mut joined = word.to_owned();
    let more = next_lines.iter().take(MOST_FURTHER_LINES).map(|line| line.trim_start_matches(['>', ' ']));
    let mut over_lines = [""].into_iter().chain(more).enumerate().filter_map(|(lines, line)| {
        joined.extend(line.chars().take_while(|&it| is_in_code(it)).take(MOST_CODE_BYTES));
        Some((parse(&joined)?, lines))
    });
    // Other text may touch its end.
    let start_of_word = || (0..word.len().min(MOST_CODE_BYTES)).find_map(|end| HandIn::parse(&word[..end]));
    over_lines.next().or_else(|| Some((start_of_word()?, 0)))
}

/// Each code in a text, wherever it stands in a line.
fn codes(text: &str) -> impl Iterator<Item = Result<HandIn, Note>> {
    const LEAST_CODE_BYTES: usize = 16;
    let lines: Vec<String> =
        text.lines().map(|line| plain_typing(line).chars().filter_map(as_written).collect()).collect();
    let (mut found, mut lines_read) = (Vec::new(), 0);
    for (at, line) in lines.iter().enumerate() {
        let is_continuation = at < lines_read;
        for word in line.split(|it| !is_in_code(it)) {
            let mut starts = Vec::from_iter(word.match_indices(CODE_PREFIX).map(|(start, _)| start));
            // One that has lost more than its prefix is known only as a long word alone.
            let starts_like_code = ["tm1-", "m1-"].iter().any(|it| word.to_lowercase().starts_with(it));
            let is_surely_code = word != CODE_PREFIX && (!starts.is_empty() || starts_like_code || word == line);
            starts.extend((starts.is_empty() && !is_continuation && word.len() >= LEAST_CODE_BYTES).then_some(0));
            for start in starts {
                let code = code_from(&word[start..], &lines[at + 1..]);
                lines_read = lines_read.max(code.as_ref().map_or(0, |(_, further)| at + 1 + further));
                let damaged = || Note::Damaged { line: at + 1, text: line.chars().take(40).collect() };
                found.extend(code.map(|(code, _)| Ok(code)).or_else(|| is_surely_code.then(|| Err(damaged()))));
            }
        }
    }
    found.dedup_by(|one, other| one.is_err() && one == other);
    found.into_iter()
}

impl Student {
    pub fn right(&self) -> usize {
        self.by_idea.iter().map(|&(right, _)| right).sum()
    }
}

impl Marks {
    /// The one that most of the codes in a text answer.
    pub fn homework_of(text: &str) -> Option<Homework> {
        let all: Vec<Homework> = codes(text).flatten().map(|it| it.homework).collect();
        all.iter().copied().rev().max_by_key(|one| all.iter().filter(|&it| it == one).count())
    }

    /// Whole or damaged.
    pub fn has_codes(text: &str) -> bool {
        codes(text).next().is_some()
    }

    pub fn of(homework: Homework, text: &str) -> Self {
        let (mut notes, mut taken) = (Vec::new(), Vec::<HandIn>::new());
        for code in codes(text) {
            let own = match code {
                Ok(own) if own.homework == homework => own,
                Ok(HandIn { name, .. }) => {
                    notes.push(Note::OtherHomework { name });
                    continue;
                }
                Err(note) => {
                    notes.push(note);
                    continue;
                }
            };
            let namesakes: Vec<usize> =
                (0..taken.len()).filter(|&it| plain_name(&taken[it].name) == plain_name(&own.name)).collect();
            // A code from half way agrees with the finished one.
            let agrees = |&&it: &&usize| taken[it].answers.iter().zip(&own.answers).all(|(one, other)| one == other);
            match namesakes.iter().find(agrees) {
                Some(&earlier) => {
                    notes.push(Note::Repeated { name: own.name.clone() });
                    if own.answers.len() > taken[earlier].answers.len() {
                        taken[earlier] = own;
                    }
                }
                None => {
                    notes.extend((!namesakes.is_empty()).then(|| Note::Differs { name: own.name.clone() }));
                    taken.push(own);
                }
            }
        }
        taken.order_by_key(|it| (it.name.parse::<u64>().ok(), plain_name(&it.name)));
        let mut marks = Self { ideas: homework.ideas(), students: Vec::new(), mistakes: Vec::new(), notes };
        for own in &taken {
            marks.add(own, taken.iter().filter(|it| plain_name(&it.name) == plain_name(&own.name)).count() > 1);
        }
        marks.mistakes.order_by_key(|it| (it.mistake.is_none(), Reverse(it.count)));
        marks
    }

    fn add(&mut self, own: &HandIn, is_in_doubt: bool) {
        let mut by_idea = vec![(0, 0); self.ideas.len()];
        for position in 0..own.homework.questions {
            let (exercise, answer) =
                (own.homework.exercise(&own.name, position), own.answers.get(usize::from(position)));
            let (right, questions) = &mut by_idea[usize::from(position) % self.ideas.len()];
            (*right, *questions) = (*right + usize::from(answer == Some(&exercise.right)), *questions + 1);
            let Some(&answer) = answer.filter(|&&it| it != exercise.right) else { continue };
            let (idea, mistake) = (exercise.idea, exercise.mistake(answer));
            match self.mistakes.iter_mut().find(|it| (it.idea, it.mistake) == (idea, mistake)) {
                Some(known) => known.count += 1,
                None => self.mistakes.push(Common { idea, mistake, count: 1, seed: exercise.seed, answer }),
            }
        }
        self.students.push(Student { name: own.name.clone(), by_idea, answered: own.answers.len(), is_in_doubt });
    }

    pub fn csv(&self, wording: &Wording) -> String {
        // The byte-order mark tells Excel that names are UTF-8.
        let mut file = csv::Writer::from_writer("\u{FEFF}".as_bytes().to_vec());
        let mut write = |cells: Vec<String>| file.write_record(cells).expect("memory takes all that is written");
        let header =
            ["student", "right", "questions", "answered"].into_iter().chain(self.ideas.iter().map(|it| it.name()));
        write(header.chain(["note"]).map(str::to_owned).collect());
        for student in &self.students {
            let totals = [student.right(), student.by_idea.iter().map(|it| it.1).sum(), student.answered];
            let numbers = totals.into_iter().chain(student.by_idea.iter().map(|it| it.0)).map(|it| it.to_string());
            let note = if student.is_in_doubt { wording.say(&msg!("marks-in-doubt")) } else { String::new() };
            write([inert(&student.name)].into_iter().chain(numbers).chain([note]).collect());
        }
        String::from_utf8(file.into_inner().expect("memory takes all that is written")).expect("every cell is text")
    }
}

impl Note {
    pub fn message(&self) -> Message {
        match self {
            Self::Damaged { line, text } => msg!("marks-damaged", line = *line, text = text.as_str()),
            Self::OtherHomework { name } => msg!("marks-other", name = name.as_str()),
            Self::Repeated { name } => msg!("marks-repeated", name = name.as_str()),
            Self::Differs { name } => msg!("marks-differs", name = name.as_str()),
        }
    }
}
