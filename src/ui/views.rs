//! The views of a run, which share one playhead and one selection.

use yew::prelude::*;

use super::timeline::Timeline;
use crate::{
    scenario::named_enum,
    text::{Message, msg},
};

named_enum!(View { Timeline = "timeline" });

impl View {
    pub fn title(self) -> Message {
        match self {
            Self::Timeline => msg!("view-timeline"),
        }
    }

    /// Whether it follows the playhead, and so has the caption and the transport under it.
    pub fn is_animated(self) -> bool {
        matches!(self, Self::Timeline)
    }

    pub fn html(self) -> Html {
        match self {
            Self::Timeline => html! { <Timeline /> },
        }
    }
}
