//! Turns messages into text, in one language and one zone.

use fluent_bundle::FluentArgs;

use super::{
    Arg, END_OF_TIME, Language, Message, NO_WATERMARK, Zone, format_count, format_duration, format_number, msg,
};

/// Stands on both sides of a value's index while Fluent arranges the sentence, so that users' text never passes
/// through it and each value can be stressed afterwards.
const VALUE_MARK: char = '\u{E000}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    Plain,
    Value,
    Watermark,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub text: String,
    pub emphasis: Emphasis,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wording {
    pub language: Language,
    pub zone: Zone,
    /// Whether clock times need their date to be told apart.
    pub with_dates: bool,
}

impl Wording {
    pub fn say(&self, message: &Message) -> String {
        self.spans(message).into_iter().map(|span| span.text).collect()
    }

    /// The sentence in pieces, with the run's own numbers marked.
    pub fn spans(&self, message: &Message) -> Vec<Span> {
        let mut args = FluentArgs::new();
        for (index, (name, arg)) in message.args.iter().enumerate() {
            match arg {
                Arg::Count(count) => args.set(*name, *count),
                _ => args.set(*name, format!("{VALUE_MARK}{index}{VALUE_MARK}")),
            }
        }
        let sentence =
            self.language.with_bundle(|bundle| match bundle.get_message(message.id).and_then(|m| m.value()) {
                Some(pattern) => bundle.format_pattern(pattern, Some(&args), &mut Vec::new()).into_owned(),
                None => message.id.to_owned(),
            });
        let mut spans = Vec::new();
        for (position, piece) in sentence.split(VALUE_MARK).enumerate() {
            match piece.parse::<usize>().ok().filter(|_| position % 2 == 1).map(|index| &message.args[index].1) {
                Some(Arg::Message(inner)) => spans.extend(self.spans(inner)),
                Some(arg) => spans.push(Span { text: self.value(arg), emphasis: emphasis(arg) }),
                None if piece.is_empty() => {}
                None => spans.push(Span { text: piece.to_owned(), emphasis: Emphasis::Plain }),
            }
        }
        spans
    }

    pub fn value(&self, arg: &Arg) -> String {
        match arg {
            Arg::Key(key) if key.is_empty() => self.say(&msg!("empty-key")),
            Arg::Text(text) | Arg::Key(text) => text.clone(),
            Arg::Count(count) => format_count(*count),
            Arg::Number(number) => format_number(*number),
            Arg::Duration(duration_ms) => format_duration(*duration_ms),
            Arg::Time(time_ms) | Arg::Watermark(time_ms) => self.time(*time_ms),
            Arg::Window(start_ms, end_ms) => format!("[{}, {})", self.time(*start_ms), self.time(*end_ms)),
            Arg::Message(message) => self.say(message),
        }
    }

    pub fn time(&self, time_ms: i64) -> String {
        match time_ms {
            NO_WATERMARK => "−∞".to_owned(),
            END_OF_TIME => "+∞".to_owned(),
            _ => self.zone.format_time(time_ms, self.with_dates),
        }
    }
}

fn emphasis(arg: &Arg) -> Emphasis {
    match arg {
        Arg::Text(_) => Emphasis::Plain,
        Arg::Watermark(_) => Emphasis::Watermark,
        _ => Emphasis::Value,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_is_not_read_as_a_message() {
        let text = "{ $text } \u{E000}0\u{E000}";
        assert!(Wording::default().say(&msg!("typed-not-a-zone", text = text)).contains(text));
    }
}
