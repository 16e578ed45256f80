//! Ties the numbers in a teacher's sentence to what the engine reads, so that a later edit cannot make them false unseen.

use std::cmp::Reverse;

use super::challenges::settings_of;
use crate::{
    course::{Fact, Measure, Quantity, Translated},
    run::{Run, StepIndex},
    scenario::{Selection, Setting},
    sorting::SharedSort,
    text::{Language, plain_typing},
};

/// A word further than so many characters from a number is about another.
const NEAR: usize = 30;
const WATERMARK: &str = "watermark 水位线";

/// `4.999`, `08:00` and `1,000` are one number each.
pub fn numbers(text: &str) -> impl Iterator<Item = &str> {
    let is_joint = |character| matches!(character, '.' | ':' | ',');
    let words = text.split(move |character: char| !character.is_ascii_digit() && !is_joint(character));
    words.map(move |word| word.trim_matches(is_joint)).filter(|word| !word.is_empty())
}

/// What a sentence about this frame may be speaking of, the likeliest first, with the words that say so.
fn candidates(run: &Run, at: StepIndex, select: Option<&Selection>) -> Vec<(Measure, &'static str)> {
    let of = |quantity, of: &Selection, words| (Measure::new(quantity, Some(of.clone())), words);
    let of_row = |row: Selection| {
        [
            of(Quantity::Time, &row, "event click 事件"),
            of(Quantity::Windows, &row, "[ window 窗口"),
            of(Quantity::Holds, &row, "holds has 有"),
        ]
    };
    let settings = settings_of(run.scenario()).into_iter().filter(|it| !it.is_count()).map(|setting| {
        let words = match setting {
            Setting::Delay => "delay behind 延迟",
            Setting::Lateness(_) => "lateness 允许",
            Setting::Slide(_) => "slide every 步长",
            Setting::Gap(_) => "gap 间隔",
            Setting::IdleAfter => "idle timeout 空闲",
            _ => "size long windows 大小",
        };
        (Measure { path: setting.path(), ..Measure::new(Quantity::Setting, None) }, words)
    });
    let of_run = [
        (Quantity::Watermark, WATERMARK),
        (Quantity::Latest, "count sum result 计数 结果"),
        (Quantity::Late, "late dropped lost 迟到 丢"),
        (Quantity::Results, "results 个结果"),
    ];
    let sources = (0..run.scenario().sources).filter(|_| run.scenario().sources > 1);
    let selected = select
        .cloned()
        .into_iter()
        .flat_map(|it| [of(Quantity::Result, &it, "result count sum 结果")].into_iter().chain(of_row(it)));
    let later = run.arrival_order()[run.arrived(at).len()..].iter();
    let rows = run.arrived(at).iter().rev().take(30).chain(later.take(30)).flat_map(|&id| of_row(Selection::Row(id)));
    let of_sources = sources.map(|it| of(Quantity::Watermark, &Selection::Source(it), "source 数据源"));
    selected
        .chain(of_run.map(|(quantity, words)| (Measure::new(quantity, None), words)))
        .chain(settings)
        .chain(of_sources)
        .chain(rows)
        .collect()
}

/// Brings the facts of a text up to date with it. A fact stays, true or false, for as long as the text states its
/// number. Gives the numbers that the engine reads nowhere in this frame.
pub fn restate(facts: &mut Vec<Fact>, text: &str, run: &Run, at: StepIndex, select: Option<&Selection>) -> Vec<String> {
    let (text, wording) = (plain_typing(text).to_lowercase(), run.scenario().wording(Language::English));
    let states = |fact: &Fact, number: &str| numbers(&fact.is.text(&wording)).any(|it| it == number);
    facts.retain(|fact| numbers(&text).any(|number| states(fact, number)));
    let read = |(measure, words): (Measure, &'static str)| Some((Fact { is: measure.read(run, at)?, measure }, words));
    let candidates: Vec<(Fact, &str)> = candidates(run, at, select).into_iter().filter_map(read).collect();
    let (kept, mut unknown) = (facts.clone(), Vec::new());
    facts.retain(|fact| candidates.iter().all(|(true_one, _)| true_one != fact));
    for number in numbers(&text) {
        let start = number.as_ptr() as usize - text.as_ptr() as usize;
        let distance = |word: &str| {
            let between = |at: usize| {
                if at < start { &text[at + word.len()..start] } else { &text[(start + number.len()).min(at)..at] }
            };
            // A word after a number more often starts the next clause.
            text.match_indices(word).map(|(at, _)| between(at).chars().count() * if at < start { 1 } else { 3 }).min()
        };
        let nearness = |words: &str| words.split(' ').filter_map(distance).min().unwrap_or(NEAR).min(NEAR);
        let is_kept = facts.iter().any(|fact| kept.contains(fact) && states(fact, number));
        match candidates.iter().filter(|(fact, _)| states(fact, number)).min_by_key(|(_, words)| nearness(words)) {
            _ if is_kept => {}
            // In “the watermark is 9”, an event at 9 s does not make it true.
            Some((_, words)) if nearness(words) == NEAR && nearness(WATERMARK) <= " is at ".len() => {
                unknown.push(number.to_owned())
            }
            Some((fact, _)) if !facts.contains(fact) => facts.push(fact.clone()),
            Some(_) => {}
            None => unknown.push(number.to_owned()),
        }
    }
    unknown
}

/// Writes what the run now gives into a text, in place of the numbers of its false facts. A false fact stays if the
/// text lacks its number or has it twice, or if the unit or the sign has changed too. Says whether none stays.
pub fn correct(facts: &mut Vec<Fact>, text: &mut Translated, run: &Run, at: StepIndex) -> bool {
    let wording = run.scenario().wording(Language::English);
    let written = text.clone();
    let mut exchanges = [Vec::new(), Vec::new()];
    facts.retain(|fact| {
        let old = fact.is.text(&wording);
        let new = fact.measure.read(run, at).map(|it| it.text(&wording)).unwrap_or_default();
        let shape = |reading: &str| reading.replace(|it: char| it.is_ascii_digit() || it == '.', "");
        let is_alike = shape(&old) == shape(&new);
        let mut own = Vec::new();
        for (position, number) in numbers(&old).enumerate().filter(|_| old != new) {
            for (language, written) in [&written.en, &written.zh].into_iter().enumerate() {
                let found = Vec::from_iter(numbers(written).filter(|&it| it == number));
                match (&found[..], numbers(&new).nth(position).filter(|_| is_alike)) {
                    ([], _) if !numbers(&plain_typing(written)).any(|it| it == number) => {}
                    ([only], Some(new)) => {
                        let start = only.as_ptr() as usize - written.as_ptr() as usize;
                        own.push((language, start..start + only.len(), new.to_owned()));
                    }
                    _ => return true,
                }
            }
        }
        let stays = own.is_empty() && old != new;
        own.into_iter().for_each(|(language, place, new)| exchanges[language].push((place, new)));
        stays
    });
    for (text, mut exchanges) in [&mut text.en, &mut text.zh].into_iter().zip(exchanges) {
        // From the end, so that each leaves the places of the others as they are.
        exchanges.order_by_key(|(place, _)| Reverse(place.start));
        exchanges.dedup_by_key(|(place, _)| place.start);
        exchanges.into_iter().for_each(|(place, new)| text.replace_range(place, &new));
    }
    facts.is_empty()
}
