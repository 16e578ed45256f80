//! The languages, and the Fluent bundle of each.

use std::cell::OnceCell;

use fluent_bundle::{FluentBundle, FluentResource, FluentValue};

use super::format_count;

pub(super) type Bundle = FluentBundle<FluentResource>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    /// The name of its folder in `www/locales/`, and its value in a link.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    /// Reads a tag such as `zh-CN`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let primary = tag.split(['-', '_']).next()?;
        Self::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(primary))
    }

    pub(super) fn source(self) -> &'static str {
        match self {
            Self::English => include_str!(concat!(env!("OUT_DIR"), "/en.ftl")),
            Self::Chinese => include_str!(concat!(env!("OUT_DIR"), "/zh.ftl")),
        }
    }

    pub(super) fn with_bundle<T>(self, read: impl FnOnce(&Bundle) -> T) -> T {
        thread_local! {
            static BUNDLES: [OnceCell<Bundle>; Language::ALL.len()] = Default::default();
        }
        BUNDLES.with(|bundles| read(bundles[self as usize].get_or_init(|| self.load())))
    }

    fn load(self) -> Bundle {
        let mut bundle = Bundle::new(vec![self.code().parse().expect("codes are language tags")]);
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(|value, _| match value {
            FluentValue::Number(number) => Some(format_count(number.value as u64)),
            _ => None,
        }));
        let resource = FluentResource::try_new(self.source().to_owned()).unwrap_or_else(|(readable, _)| readable);
        bundle.add_resource_overriding(resource);
        bundle
    }
}
