//! The pages that the header leads to.

use yew::prelude::*;

use super::playground::Playground;
use crate::{
    scenario::{Named, link::Link, named_enum},
    text::{Message, msg},
};

named_enum!(Page { Playground = "playground" });

impl Page {
    pub fn of_link(link: &Link) -> Option<Self> {
        Self::from_name(link.get("page")?)
    }

    pub fn title(self) -> Message {
        match self {
            Self::Playground => msg!("page-playground"),
        }
    }

    pub fn html(self) -> Html {
        match self {
            Self::Playground => html! { <Playground /> },
        }
    }
}
