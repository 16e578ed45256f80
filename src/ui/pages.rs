//! The pages that the header leads to.

use yew::prelude::*;

use super::{data::YourData, lessons::Lessons, playground::Playground};
use crate::{
    scenario::{Named, link::Link, named_enum},
    text::{Message, msg},
};

named_enum!(Page { Playground = "playground", Lessons = "lessons", Data = "data" });

impl Page {
    pub fn of_link(link: &Link) -> Option<Self> {
        if link.get("lesson").is_some() { Some(Self::Lessons) } else { Self::from_name(link.get("page")?) }
    }

    pub fn title(self) -> Message {
        match self {
            Self::Playground => msg!("page-playground"),
            Self::Lessons => msg!("page-lessons"),
            Self::Data => msg!("page-data"),
        }
    }

    pub fn html(self) -> Html {
        match self {
            Self::Playground => html! { <Playground /> },
            Self::Lessons => html! { <Lessons /> },
            Self::Data => html! { <YourData /> },
        }
    }
}
