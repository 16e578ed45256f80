//! A text of a data file, in every language.

use serde::Deserialize;

use crate::text::Language;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Translated {
    en: String,
    zh: String,
}

impl Translated {
    pub fn get(&self, language: Language) -> &str {
        match language {
            Language::English => &self.en,
            Language::Chinese => &self.zh,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Strong,
    Code,
}

/// A lesson's text in pieces: `**strong**` and `` `code` `` are its only markup.
pub fn styled(text: &str) -> impl Iterator<Item = (Style, &str)> {
    let pieces = text.split('`').zip([false, true].into_iter().cycle()).flat_map(|(piece, is_code)| {
        let styles = if is_code { [Style::Code; 2] } else { [Style::Plain, Style::Strong] };
        styles.into_iter().cycle().zip(piece.split("**"))
    });
    pieces.filter(|(_, piece)| !piece.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_split_off_and_html_stays_text() {
        let pieces: Vec<_> = styled("**Late** <b>data</b>: `drop`").collect();
        assert_eq!(pieces, [(Style::Strong, "Late"), (Style::Plain, " <b>data</b>: "), (Style::Code, "drop")]);
    }
}
