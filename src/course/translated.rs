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
